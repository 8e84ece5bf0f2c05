//! What only the map room sees: armies, and their last moves or their orders.

use super::ground::Ground;
use crate::rules::kit::canvas::{
    Arrow, Canvas, Icon, Key, Lettering, Pen, Point, Rect, WIDTH, colour, pt,
};
use crate::rules::rokugan::state::{ArmyId, Board, Land, Phase, ProvinceId, Public, Trail};
use crate::rules::rokugan::text::map::legend;
use crate::rules::rokugan::view::View;
use crate::rules::seam::SideId;
use crate::text::plain;

/// The room that an army's plate takes.
const STRIDE: Point = pt(78.0, 43.0);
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

/// Two letters that no other clan's name gives: the first two, or else the first and a later one.
fn initials(land: &Land, clan: SideId) -> String {
    let letters = |clan| {
        plain(land.clan_name(clan)).chars().filter(|c| c.is_alphanumeric()).collect::<Vec<char>>()
    };
    let own = letters(clan);
    let others: Vec<Vec<char>> =
        land.clan_ids().filter(|other| *other != clan).map(letters).collect();
    let differs = |at: &usize| {
        others.iter().all(|other| other.first() != own.first() || other.get(*at) != own.get(*at))
    };
    let second = (1..own.len()).find(differs).unwrap_or(1);
    own.first().into_iter().chain(own.get(second)).collect()
}

/// "Li2".
fn tag(land: &Land, army: ArmyId) -> String {
    format!("{}{}", initials(land, army.clan()), army.slot() + 1)
}

/// How many of these armies stand abreast, and the box that they fill.
fn formation(centre: Point, armies: usize) -> (usize, Rect) {
    let abreast = if armies == 4 { 2 } else { armies.clamp(1, 3) };
    let (width, height) = (abreast as f64 * STRIDE.x, armies.div_ceil(abreast) as f64 * STRIDE.y);
    (abreast, Rect::new(centre.x - width / 2.0, centre.y + 1.0, width, height))
}

/// How far an arrow must keep from a province's middle, to clear its name and its armies.
fn clearance(board: &Board, at: ProvinceId, centre: Point, towards: Point) -> f64 {
    let count = board.armies_at(at).count();
    let name = Rect::around(centre - pt(0.0, if count > 0 { 16.0 } else { 2.0 }), 130.0, 38.0);
    let armies = formation(centre, count).1.inset(-4.0);
    let covered = |distance: &f64| {
        let point = centre + (towards - centre).unit() * *distance;
        name.contains(point) || count > 0 && armies.contains(point)
    };
    (0..40).map(|step| f64::from(step) * 4.0).rfind(covered).unwrap_or(0.0) + 4.0
}

pub fn arrows(canvas: &mut Canvas, ground: &Ground, public: &Public, marking: &Marking) {
    let board = &marking.board;
    for (index, trail) in board.trails.iter().enumerate() {
        let (Some(from), Some(to)) = (ground.centre(trail.from), ground.centre(trail.to)) else {
            continue;
        };
        let twins = board.trails[..index]
            .iter()
            .filter(|other| (other.from, other.to) == (trail.from, trail.to));
        let arrow = Arrow::new(public.livery(trail.army.clan()).shade()).width(11.0);
        let arrow = arrow
            .clear(clearance(board, trail.from, from, to), clearance(board, trail.to, to, from));
        let crossed =
            board.trails.iter().any(|other| (other.to, other.from) == (trail.from, trail.to));
        let arrow = arrow.bent(if crossed { 0.22 } else { 0.08 } + 0.25 * twins.count() as f64);
        let middle = canvas.arrow(from, to, if trail.stopped { arrow.dashed() } else { arrow });
        if trail.stopped {
            canvas.icon(Icon::Failed, middle, 30.0, colour::DANGER);
        }
    }
}

pub fn armies(canvas: &mut Canvas, ground: &Ground, public: &Public, marking: &Marking) {
    let board = &marking.board;
    for at in public.land.province_ids() {
        let armies: Vec<ArmyId> = board.armies_at(at).collect();
        let (Some(centre), [_, ..]) = (ground.centre(at), &armies[..]) else { continue };
        let (abreast, bounds) = formation(centre, armies.len());
        if armies.iter().any(|army| board.token(*army).held) {
            canvas.rounded(bounds.inset(-4.0), 15.0, HELD);
        }
        for (row, rank) in armies.chunks(abreast).enumerate() {
            for (file, army) in rank.iter().enumerate() {
                let across = (file as f64 - (rank.len() - 1) as f64 / 2.0) * STRIDE.x;
                let spot = pt(centre.x + across, bounds.y + (row as f64 + 0.5) * STRIDE.y);
                let (plate, ground) =
                    (Rect::around(spot, STRIDE.x, STRIDE.y).inset(2.0), public.colour(army.clan()));
                canvas.rounded(plate, 11.0, Pen::fill(ground).edge(colour::INK, 3.0));
                let lettering = Lettering::new(32.0).bold().colour(colour::readable_on(ground));
                canvas.text(spot, &tag(&public.land, *army), lettering.within(plate.width - 10.0));
                if marking.captures.contains(army) {
                    canvas.icon(
                        Icon::Banner,
                        pt(plate.right() + 6.0, plate.y + 8.0),
                        36.0,
                        colour::WHITE,
                    );
                }
            }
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
