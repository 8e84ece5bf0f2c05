//! The picture on a player's card: their squad and its nearest enemies, to be read on a phone.

use super::layout::{HEADING, drawn_in, places};
use super::{LEGIBLE, ground, melee, squads};
use crate::rules::gor::check;
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{Phase, Place, SIDES, Squad, SquadId, Target, War, Zone, enemy_of};
use crate::rules::gor::text::map::{self as words, Tie};
use crate::rules::gor::view::View;
use crate::rules::kit::canvas::colour::{DANGER, GOLD, INK, WHITE};
use crate::rules::kit::canvas::{Arrow, Canvas, Lettering, Rect, WIDTH, pt};
use crate::rules::seam::{Drawing, SideId};

/// The most plates in a row.
const PER_ROW: usize = 4;
/// A name shrinks no further: unframed, this is still 9 px on a phone.
const LEAST: f64 = 38.5;
/// The most rows of enemies, each in a place of its own, and of a side's own squads.
const MAX_ROWS: usize = 2;
const PLATE: Rect = Rect::new(0.0, 0.0, 296.0, 130.0);
/// The strip beside an enemy's plate that says what it has to do with the viewer.
const TAG: f64 = 46.0;
/// Room for an arrow, between the viewer and an enemy in the same place.
const GAP: f64 = 70.0;
/// It is painted at every tap, so it is small.
const PIXELS: f64 = 720.0;

pub fn draw(view: &View, me: SquadId) -> Drawing {
    let is_fighting = view.war.phase == Phase::Battle && view.war[me].in_battle();
    if is_fighting { surroundings(view, me) } else { own_side(view, me) }
}

/// Outside a battle: the viewer's squad, and then those of its side that are free.
fn own_side(view: &View, me: SquadId) -> Drawing {
    let (war, side) = (&*view.war, view.war[me].side);
    let mut ids: Vec<_> = war.squads_of(side).collect();
    ids.sort_by_key(|id| (*id != me, !war[*id].is_free()));
    let per_row = per_row(view, side);
    ids.truncate(MAX_ROWS * per_row);
    let rows = ids.len().div_ceil(per_row);
    let top = HEADING + 12.0;
    let mut map = Canvas::new("", "", top + PLATE.height * rows as f64 + 12.0);
    let heading = Lettering::new(LEGIBLE).serif().within(WIDTH - 32.0).least(LEGIBLE);
    map.text(pt(WIDTH / 2.0, top / 2.0 + 4.0), &words::roll_title(war, side, ids.len()), heading);
    for (nth, ids) in ids.chunks(ids.len().div_ceil(rows)).enumerate() {
        for (id, cell) in ids.iter().zip(row(ids.len(), top + PLATE.height * nth as f64)) {
            squads::plate(&mut map, view, *id, cell, LEAST);
        }
    }
    map.finish_unframed(PIXELS, &words::named_group(view, side, &ids))
}

fn surroundings(view: &View, me: SquadId) -> Drawing {
    let war = &*view.war;
    let enemies = nearest_enemies(view, me);
    let (bands, cells) = lay_out(war, me, &enemies);
    let height = bands.last().map_or(0.0, |(_, band)| band.bottom());
    let mut map = Canvas::new("", "", height);
    ground::under(&mut map, war, &bands);
    for &(place, band) in &bands {
        // Scenery would only crowd a picture this small.
        ground::draw(&mut map, war, place, band, &[band]);
        if place == Place::Wall {
            ground::label(&mut map, war, place, band, &[]);
        } else {
            ground::name(&mut map, war, place, band, (WIDTH * 0.33, LEGIBLE));
            head_count(&mut map, war, place, band);
        }
    }
    squads::plate(&mut map, view, me, cells[me.0], LEAST);
    for &(tie, id) in &enemies {
        let cell = cells[id.0];
        squads::plate(&mut map, view, id, cell, LEAST);
        let y = if is_north(&war[id]) { cell.y - 16.0 } else { cell.bottom() + 16.0 };
        let ground = match tie {
            Tie::Target => GOLD,
            Tie::Exchange | Tie::Attacker => DANGER,
            Tie::Struck | Tie::InReach => INK,
            Tie::Threat | Tie::Distant => WHITE,
        };
        map.pill(pt(cell.centre().x, y), tie.label(), Lettering::new(LEGIBLE), ground);
    }
    order_arrow(&mut map, view, me, &bands, &cells);
    map.finish_unframed(PIXELS, &words::surroundings(view, me, &enemies))
}

/// The enemies to show, the closest ties first: a row of them in each of a few places.
fn nearest_enemies(view: &View, me: SquadId) -> Vec<(Tie, SquadId)> {
    let war = &*view.war;
    let places = places(war);
    let level = |id: SquadId| places.iter().position(|it| *it == war[id].place()).unwrap_or(0);
    let enemies = war.squads_of(enemy_of(war[me].side));
    let mut all: Vec<_> = enemies.filter_map(|id| Some((tie(view, me, id)?, id))).collect();
    all.sort_by_key(|(tie, id)| (*tie, level(*id).abs_diff(level(me)), war[*id].blood));
    // Those who have nothing to do with the viewer are shown only for want of others.
    let has_ties = all.iter().any(|(tie, _)| *tie != Tie::Distant);
    all.retain(|(tie, _)| !has_ties || *tie != Tie::Distant);
    let per_row = per_row(view, enemy_of(war[me].side));
    let (most_rows, mut rows) = (if has_ties { MAX_ROWS } else { 1 }, Vec::<(Place, usize)>::new());
    all.retain(|(_, id)| {
        let place = war[*id].place();
        if rows.len() < most_rows && rows.iter().all(|(known, _)| *known != place) {
            rows.push((place, 0));
        }
        rows.iter_mut().find(|(known, _)| *known == place).is_some_and(|(_, shown)| {
            *shown += 1;
            *shown <= per_row
        })
    });
    all
}

/// `None` for a squad that is neither in the battle nor has just fallen fighting the viewer's.
fn tie(view: &View, me: SquadId, id: SquadId) -> Option<Tie> {
    let war = &*view.war;
    let is_target = [Action::Attack(Target::Squad(id)), Action::Capture(id)]
        .into_iter()
        .any(|action| view.sheet.action == Some(action));
    if drawn_in(&war[id]) != Some(war[id].place()) {
        return None;
    }
    match (melee::opponent(war, id) == Some(me), melee::opponent(war, me) == Some(id)) {
        _ if is_target => Some(Tie::Target),
        (true, true) => Some(Tie::Exchange),
        (true, false) => Some(Tie::Attacker),
        (false, true) => Some(Tie::Struck),
        _ if !war[id].in_battle() => None,
        _ if check::reaches(war, me, id) => Some(Tie::InReach),
        _ if check::reaches(war, id, me) => Some(Tie::Threat),
        _ => Some(Tie::Distant),
    }
}

/// The bands from north to south, with a rear only if it is stood in, and the cells by squad.
fn lay_out(war: &War, me: SquadId, enemies: &[(Tie, SquadId)]) -> (Vec<(Place, Rect)>, Vec<Rect>) {
    let (mut bands, mut cells) = (Vec::new(), vec![Rect::default(); war.squads.len()]);
    let mut top = 0.0;
    for place in places(war) {
        let mut ids: Vec<_> =
            enemies.iter().map(|(_, id)| *id).filter(|id| war[*id].place() == place).collect();
        // In the order of joining, so that an order does not shuffle them.
        ids.sort_by_key(|id| id.0);
        let own = if war[me].place() == place { vec![me] } else { Vec::new() };
        let mut ranks = if is_north(&war[me]) { vec![own, ids] } else { vec![ids, own] };
        ranks.retain(|ids| !ids.is_empty());
        if ranks.is_empty() && matches!(place, Place::Rear(_)) {
            continue;
        }
        // A lone plate stands beside the band's name.
        let is_beside = place != Place::Wall && ranks.first().is_some_and(|ids| ids.len() == 1);
        let mut y = top + if is_beside { 12.0 } else { HEADING };
        for (nth, ids) in ranks.iter().enumerate() {
            let tag = if ids[0] == me { 0.0 } else { TAG };
            let above = if is_north(&war[ids[0]]) { tag } else { 0.0 };
            y += if nth > 0 { GAP } else { 0.0 };
            for (id, cell) in ids.iter().zip(row(ids.len(), y + above)) {
                cells[id.0] = cell;
            }
            y += PLATE.height + tag;
        }
        bands.push((place, Rect::new(0.0, top, WIDTH, y + 12.0 - top)));
        top = y + 12.0;
    }
    (bands, cells)
}

fn is_north(squad: &Squad) -> bool {
    squad.side == SIDES[0]
}

/// A side with long names gets fewer and wider plates.
fn per_row(view: &View, side: SideId) -> usize {
    let fits = |id| squads::holds_name(PLATE.width, view.name(id), LEAST);
    if view.war.squads_of(side).all(fits) { PER_ROW } else { PER_ROW - 1 }
}

/// The cells of a centred row. The fewer they are, the wider.
fn row(plates: usize, y: f64) -> impl Iterator<Item = Rect> {
    let width = if plates < PER_ROW { PLATE.width * 1.3 } else { PLATE.width };
    let left = (WIDTH - width * plates as f64) / 2.0;
    (0..plates).map(move |nth| Rect { x: left + width * nth as f64, y, width, ..PLATE })
}

/// How many squads of each side are in a place, whether they are shown or not.
fn head_count(map: &mut Canvas, war: &War, place: Place, band: Rect) {
    let mut at = pt(WIDTH - 16.0, ground::level(band));
    for side in SIDES.into_iter().rev() {
        let squads = war.army(side).filter(|id| war[*id].place() == place).count();
        if squads > 0 {
            let lettering = Lettering::new(LEGIBLE).bold().right().halo();
            at.x = map.text(at, &format!("×{squads}"), lettering).x - 26.0;
            map.marker(war.scenario.livery(side), at, 40.0, "");
            at.x -= 44.0;
        }
    }
}

/// Points to what the viewer's order aims at, or to where their crossing leads.
fn order_arrow(
    map: &mut Canvas,
    view: &View,
    me: SquadId,
    bands: &[(Place, Rect)],
    cells: &[Rect],
) {
    let (squad, cell) = (&view.war[me], cells[me.0]);
    let crossing = squad.record.crossing.map(|crossing| Action::Move(crossing.to));
    let arrow = Arrow::new(GOLD).width(16.0);
    let zone = match view.sheet.action.or(crossing) {
        Some(Action::Attack(Target::Squad(id)) | Action::Capture(id)) => {
            // The GM may have taken the target off the ground since the order was given.
            if let Some(target) = cells.get(id.0).filter(|target| target.width > 0.0) {
                let along = ((target.centre().x - cell.x) / cell.width).clamp(0.1, 0.9);
                let from = melee::edge(cell, *target, along);
                map.arrow(from, melee::edge(*target, cell, 0.5), arrow);
            }
            return;
        }
        Some(Action::Attack(Target::Walls)) => Zone::Wall,
        Some(Action::Move(to)) => to,
        Some(Action::Hold | Action::Retreat | Action::Surrender | Action::Defect) | None => return,
    };
    let goal = Squad { zone, ..squad.clone() }.place();
    if let Some((_, band)) = bands.iter().find(|(place, _)| *place == goal && goal != squad.place())
    {
        // It leaves by the plate's side, since the next band may be too near for an arrow.
        let from = pt(cell.right(), cell.centre().y);
        let to = pt(cell.right() + 90.0, band.y + HEADING * 0.7);
        map.arrow(from, to, arrow.bent(if to.y > from.y { -0.25 } else { 0.25 }));
        if zone != Zone::Wall || view.war.defends(squad.side) {
            // Without the word, it might seem to attack the plate that it ends near.
            let beside = from + pt(110.0, 30.0);
            map.pill(beside, words::MOVE, Lettering::new(LEGIBLE).left(), GOLD);
        }
    }
}
