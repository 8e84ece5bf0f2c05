//! Drawing an army up, with its banners and its camp (M13, M14, M24).

use std::cmp::Reverse;
use std::sync::Arc;

use crate::rules::medieval::check::muster::{banner_square, may_camp, may_deploy};
use crate::rules::medieval::state::{
    Army, ArmyList, Banner, Board, Facing, Formation, HOME_ROWS, PersonId, Personality, Square,
    Troop, Unit, UnitId, WIDTH,
};
use crate::rules::seam::SideId;

/// Gives a side this army, soundly deployed, in place of any that it had.
pub fn raise(board: &mut Board, side: SideId, list: ArmyList, total: u32) {
    let terms = board.terms(total);
    let units: Vec<Unit> = list.units.iter().map(|entry| Unit::new(entry, terms, side)).collect();
    let persons = list.persons.iter().zip(0..).map(|(entry, index)| {
        let line = units.iter().zip(0..).filter(|(unit, _)| unit.commander == index);
        let bearer = line.min_by_key(|(unit, _)| {
            (unit.shoots(), !unit.troop().is_formed(), Reverse(unit.morale))
        });
        let new = if index == 0 { Personality::warlord } else { Personality::leader };
        new(entry.rank, bearer.map_or(0, |(_, n)| n))
    });
    *board.army_mut(side) = Army {
        persons: persons.collect(),
        units,
        cost: list.cost(terms),
        break_point: list.break_point(terms),
        list: Arc::new(list),
        chosen: board.army(side).chosen.clone(),
        ..Army::default()
    };
    draw_up(board, side);
    pitch_camp(board, side);
}

/// Puts a unit on a square. One that stands there takes its place.
pub fn deploy(board: &mut Board, id: UnitId, at: Square, facing: Facing, formation: Formation) {
    if let Some(other) = board.unit_at(at) {
        board[other].at = board[id].at;
    }
    (board[id].at, board[id].facing, board[id].formation) = (at, facing, formation);
    keep_camp_legal(board, id.side);
}

pub fn give_banner(board: &mut Board, unit: UnitId) {
    let commander = board.commander(unit);
    board[commander].banner = Banner::With(unit.n);
    keep_camp_legal(board, unit.side);
}

/// Changes a side's camp or its chosen terrain.
pub fn rearrange(board: &mut Board, side: SideId, change: impl FnOnce(&mut Army)) {
    change(board.army_mut(side));
    keep_camp_legal(board, side);
}

fn keep_camp_legal(board: &mut Board, side: SideId) {
    if !may_camp(board, side, board.army(side).camp) {
        pitch_camp(board, side);
    }
}

/// Puts the camp behind the Warlord's banner.
fn pitch_camp(board: &mut Board, side: SideId) {
    let behind = Square { y: 0, ..banner_square(board, side).seen_by(side) }.seen_by(side);
    let near = Square::all().filter(|at| at.distance(behind) <= 3 && may_camp(board, side, *at));
    let spread =
        |corner: &Square| corner.camp_squares().map(|at| at.distance_squared(behind)).sum::<i32>();
    if let Some(corner) = near.min_by_key(|corner| (spread(corner), corner.seen_by(side).x)) {
        board.army_mut(side).camp = corner;
    }
}

/// Places the Warlord's line in the centre and the Leaders' to either hand.
fn draw_up(board: &mut Board, side: SideId) {
    let mut order: Vec<UnitId> = Vec::new();
    for (who, _) in board.persons(side) {
        let line = line_from_centre(board, who);
        if who.n % 2 == 1 {
            order.extend(line);
        } else {
            order.splice(..0, line.into_iter().rev());
        }
    }
    let start = (i32::from(WIDTH) - order.len() as i32) / 2;
    let mut taken = Vec::new();
    for (id, x) in order.into_iter().zip(start..) {
        let wanted = Square { x: x.clamp(0, i32::from(WIDTH) - 1) as i8, y: HOME_ROWS - 2 };
        let home = Square::all().take_while(|at| at.y < HOME_ROWS).map(|at| at.seen_by(side));
        let free = home.filter(|at| !taken.contains(at) && may_deploy(board, id, *at).is_ok());
        let at =
            free.min_by_key(|at| at.distance_squared(wanted.seen_by(side))).unwrap_or_default();
        taken.push(at);
        board[id].at = at;
    }
}

/// A battle line in order: foot and archers by turns, and then horse and guns on its outer end.
fn line_from_centre(board: &Board, who: PersonId) -> Vec<UnitId> {
    let of = |wanted: fn(&Unit) -> bool| {
        board.line(who).filter(move |(_, unit)| wanted(unit)).map(|(id, _)| id)
    };
    let mut archers = of(|unit| !unit.is_mounted() && unit.shoots() && unit.troop() != Troop::Art);
    let mut line = Vec::new();
    for foot in of(|unit| !unit.is_mounted() && !unit.shoots()) {
        line.push(foot);
        line.extend(archers.next());
    }
    line.extend(archers.chain(of(Unit::is_mounted)).chain(of(|unit| unit.troop() == Troop::Art)));
    line
}
