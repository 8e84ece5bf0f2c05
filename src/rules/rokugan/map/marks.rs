//! What only the map room sees: armies, their plans, and the score.

use super::ground::Ground;
use super::names::tag;
use crate::rules::kit::canvas::{
    Arrow, Canvas, Icon, Key, Lettering, Pen, Point, Rect, WIDTH, colour, pt,
};
use crate::rules::rokugan::state::{ArmyId, Board, Phase, ProvinceId, Public, Trail};
use crate::rules::rokugan::text::map::legend;
use crate::rules::rokugan::view::View;
use crate::rules::seam::SideId;

/// The room that an army's plate takes.
const STRIDE: Point = pt(92.0, 48.0);
const MAX_ABREAST: usize = 4;
const FLAG: f64 = 44.0;
const HELD: Pen = Pen::fill(colour::WHITE).edge(colour::DANGER, 6.0);
/// The height of the row of clans below the land.
pub const TALLY: f64 = 62.0;

/// The board to draw.
pub struct Marking {
    pub board: Board,
    /// Its armies or its trails are the viewer's own secret plans.
    pub planned: bool,
    /// Where the viewer's armies are ordered to capture.
    captures: Vec<ArmyId>,
}

impl Marking {
    /// Plans take the place of the last moves. An order that is sealed is not drawn, since that
    /// would explain it (R8).
    pub fn of(view: &View) -> Option<Self> {
        let mut marking = Self { board: view.board.clone()?, planned: false, captures: Vec::new() };
        // The arrow of an army that has since fallen or fallen back would point at another.
        let Board { trails, tokens, .. } = &mut marking.board;
        trails.retain(|it| {
            tokens[it.army.index()].at == Some(if it.stopped { it.from } else { it.to })
        });
        let mut ordered = Vec::new();
        for (clan, court) in &view.courts {
            for army in ArmyId::of(*clan) {
                let token = marking.board.token_mut(army);
                if let Some(at) = court.plan(army).at {
                    (token.at, marking.planned) = (Some(at), true);
                }
                let (Some(from), Some(march), None) =
                    (token.at, court.orders[army.slot()], court.sealed_for(army))
                else {
                    continue;
                };
                ordered.extend(march.destination().map(|to| Trail {
                    army,
                    from,
                    to,
                    stopped: false,
                }));
                marking.captures.extend(march.is_capture().then_some(army));
            }
        }
        if !ordered.is_empty() || !marking.captures.is_empty() {
            (marking.board.trails, marking.planned) = (ordered, true);
        }
        (marking.planned || view.public.is_deployed()).then_some(marking)
    }
}

/// The armies in one province, as they stand on the sheet.
pub struct Camp {
    pub at: ProvinceId,
    /// The middle of each army's plate.
    pub plates: Vec<(ArmyId, Point)>,
    flag: Option<Point>,
    /// Around the plates and the flag.
    pub bounds: Rect,
}

impl Camp {
    pub fn plate_of(&self, army: ArmyId) -> Option<Point> {
        self.plates.iter().find(|(own, _)| *own == army).map(|(_, spot)| *spot)
    }
}

/// Each army stands on the side that its arrow is on, so that no arrow has to cross a plate.
pub fn camps(ground: &Ground, marking: &Marking) -> Vec<Camp> {
    let (board, mut camps) = (&marking.board, Vec::new());
    for (at, region) in ground.in_view() {
        let lean = |army: &ArmyId| {
            let trail = board.trails.iter().find(|trail| trail.army == *army);
            let far =
                trail.and_then(|it| ground.centre(if it.from == at { it.to } else { it.from }));
            far.map_or(0.0, |far| far.x - region.centre.x)
        };
        let mut armies: Vec<ArmyId> = board.armies_at(at).collect();
        if armies.is_empty() {
            continue;
        }
        armies.sort_by(|a, b| lean(a).total_cmp(&lean(b)));
        let has_flag = armies.iter().any(|army| marking.captures.contains(army));
        let abreast = armies.len().div_ceil(armies.len().div_ceil(MAX_ABREAST));
        let width = abreast as f64 * STRIDE.x + if has_flag { FLAG } else { 0.0 };
        let height = armies.len().div_ceil(abreast) as f64 * STRIDE.y;
        let left = (region.centre.x - width / 2.0).min(WIDTH - width - 6.0).max(6.0);
        let top = (region.centre.y + 15.0).min(ground.height - height - 2.0);
        let bounds = Rect::new(left, top, width, height);
        // The flag stands on the side that the arrows leave free.
        let flag_is_left = has_flag && armies.iter().map(lean).sum::<f64>() > 0.0;
        let (first, flag) =
            if flag_is_left { (left + FLAG, left) } else { (left, bounds.right() - FLAG) };
        let plate = |(index, army): (usize, ArmyId)| {
            let (file, rank) = ((index % abreast) as f64 + 0.5, (index / abreast) as f64 + 0.5);
            (army, pt(first + file * STRIDE.x, top + rank * STRIDE.y))
        };
        let flag = has_flag.then(|| pt(flag + FLAG / 2.0, top + STRIDE.y / 2.0));
        camps.push(Camp {
            at,
            plates: armies.into_iter().enumerate().map(plate).collect(),
            flag,
            bounds,
        });
    }
    camps
}

pub fn armies(canvas: &mut Canvas, public: &Public, marking: &Marking, camps: &[Camp]) {
    for camp in camps {
        if camp.plates.iter().any(|(army, _)| marking.board.token(*army).held) {
            canvas.rounded(camp.bounds.inset(-4.0), 15.0, HELD);
        }
        for &(army, spot) in &camp.plates {
            let (plate, ground) =
                (Rect::around(spot, STRIDE.x, STRIDE.y).inset(2.0), public.colour(army.clan()));
            canvas.rounded(plate, 11.0, Pen::fill(ground).edge(colour::INK, 3.0));
            let lettering = Lettering::new(40.0).bold().colour(colour::readable_on(ground));
            canvas.text(spot, &tag(&public.land, army), lettering.within(plate.width - 6.0));
        }
        if let Some(flag) = camp.flag {
            canvas.icon(Icon::Banner, flag, FLAG, colour::WHITE);
        }
    }
}

/// A tile for each clan that plays: how its land looks, and on a marked map its provinces, the most
/// first.
pub fn tally(canvas: &mut Canvas, top: f64, public: &Public, board: Option<&Board>) {
    let playing = public
        .land
        .clan_ids()
        .filter(|clan| public.phase == Phase::Lobby || public.played.has(*clan));
    let clans: Vec<(SideId, Option<u32>)> = match board {
        Some(board) => board
            .standings(public)
            .into_iter()
            .map(|(clan, provinces)| (clan, Some(provinces)))
            .collect(),
        None => playing.map(|clan| (clan, None)).collect(),
    };
    let lettering = Lettering::new(32.0).bold().least(20.0);
    // Each tile is as wide as its name needs, and a share of what is left.
    let need = |clan: SideId| lettering.within(200.0).width(public.land.clan_name(clan)) + 64.0;
    let stretch = WIDTH / clans.iter().map(|(clan, _)| need(*clan)).sum::<f64>();
    let mut left = 0.0;
    for (clan, provinces) in clans {
        let tile = Rect::new(left, top, need(clan) * stretch, TALLY);
        canvas.rect(tile, Pen::land(public.livery(clan)).edge(colour::INK, 3.0));
        let mut room = tile.inset(7.0);
        if let Some(provinces) = provinces {
            let (plate, ground) =
                (Rect { x: room.right() - 44.0, width: 44.0, ..room }, public.colour(clan));
            canvas.rounded(plate, 11.0, Pen::fill(ground).edge(colour::INK, 3.0));
            let figure = lettering.colour(colour::readable_on(ground)).within(plate.width - 5.0);
            canvas.text(plate.centre(), &provinces.to_string(), figure);
            room.width -= plate.width + 3.0;
        }
        canvas.text(room.centre(), public.land.clan_name(clan), lettering.within(room.width));
        left = tile.right();
    }
}

pub fn legend(canvas: &mut Canvas, public: &Public, marking: Option<&Marking>) {
    if public.phase != Phase::Lobby && !public.land.clan_ids().all(|clan| public.played.has(clan)) {
        canvas.key(Key::Swatch(Pen::fill(colour::SAND).edge(colour::FADED, 2.0)), legend::UNPLAYED);
    }
    let Some(Marking { board, planned, .. }) = marking else { return };
    if !public.is_deployed() {
        return;
    }
    canvas.key(Key::Swatch(HELD), legend::HELD);
    let arrow = if *planned { legend::ORDER } else { legend::LAST_MOVE };
    canvas.key(Key::Arrow(Arrow::new(colour::FADED)), arrow);
    if *planned {
        canvas.key(Key::Icon(Icon::Banner, colour::WHITE), legend::TO_CAPTURE);
    } else {
        canvas.key(Key::Icon(Icon::Failed, colour::DANGER), legend::STOPPED);
    }
    let gone = public.armies().filter(|army| board.token(*army).at.is_none());
    let gone: Vec<String> = gone.map(|army| tag(&public.land, army)).collect();
    if !gone.is_empty() {
        canvas.key(Key::Icon(Icon::Skull, colour::WHITE), &legend::gone(&gone));
    }
}
