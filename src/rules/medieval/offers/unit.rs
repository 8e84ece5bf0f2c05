//! The orders of one unit's menu.

use crate::rules::kit::named::Named;
use crate::rules::medieval::check::commands::{may_act, may_command};
use crate::rules::medieval::check::{legal, rights};
use crate::rules::medieval::order::{Action, Call, Mark, Order, UnitCheck};
use crate::rules::medieval::state::{
    Board, CommandKind, Facing, Factors, Formation, HOME_ROWS, Pathfinder, Phase, Retainer, Shape,
    Square, Unit, UnitId, movement,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;

/// The other squares that a unit might be deployed on or moved to, in no useful order.
pub fn destinations(view: &View, id: UnitId) -> Vec<Square> {
    let (board, unit) = (&view.board, &view.board[id]);
    if !board.is_grid() {
        Vec::new()
    } else if board.phase == Phase::Muster {
        Square::all().filter(|at| at.is_home_of(id.side) && *at != unit.at).collect()
    } else {
        Pathfinder::new(board, id.side).moves(id, unit.pace()).collect()
    }
}

/// The legal orders for one of the seat's own units. `squares` are among its [`destinations`], and
/// `factors` go with its checks at a real table.
pub fn orders(view: &View, id: UnitId, squares: Vec<Square>, factors: Factors) -> Vec<Order> {
    if view.board.phase == Phase::Muster {
        deployments(view, id, squares)
    } else if rights::in_go(view).is_err() {
        Vec::new()
    } else if view.board.is_grid() {
        grid_orders(view, id, squares)
    } else {
        table_orders(view, id, factors)
    }
}

/// The legal orders that are of little use: holding back troops that would stay anyway.
pub fn unusual_orders(view: &View, unit: UnitId) -> Vec<Order> {
    legal(view, [Order::Command { unit, action: Action::Hold, by: None }])
}

/// Whether a unit is likely to be deployed here: in the front row, or in its own column.
pub fn is_likely_deployment(unit: &Unit, side: SideId, at: Square) -> bool {
    at.seen_by(side).y == HOME_ROWS - 1 || at.x == unit.at.x
}

fn deployments(view: &View, id: UnitId, mut squares: Vec<Square>) -> Vec<Order> {
    let unit = &view.board[id];
    // Row by row from the front, each from west to east.
    squares.sort_by_key(|at| (-at.seen_by(id.side).y, at.x));
    let deploy = |at, formation| Order::Deploy { unit: id, at, facing: unit.facing, formation };
    let moves = squares.into_iter().map(|at| deploy(at, unit.formation));
    let forms = other_formations(unit).map(|formation| deploy(unit.at, formation));
    let banner = (!view.board.bears_banner(id)).then_some(Order::Banner(id));
    legal(view, moves.chain(forms).chain(banner).chain(rides(&view.board, id)))
}

fn other_formations(unit: &Unit) -> impl Iterator<Item = Formation> {
    let shapes = Shape::ALL.iter().filter(|shape| **shape != unit.formation.shape);
    shapes.map(|shape| Formation::of(*shape, unit.stands))
}

fn rides(board: &Board, unit: UnitId) -> impl Iterator<Item = Order> {
    let who = board.commander(unit);
    let now = (board[who].with, board[who].leading);
    let changes = [true, false].into_iter().filter(move |leading| (unit.n, *leading) != now);
    changes.map(move |leading| Order::Ride { who, unit, leading })
}

/// Shots, charges and the like, which need no square to be chosen. Not all are legal.
pub fn quick_actions(board: &Board, id: UnitId) -> impl Iterator<Item = Action> {
    let shots = board.enemies(id).map(|(foe, _)| Action::Shoot(foe, None));
    let charges = board.enemies(id).map(|(foe, _)| Action::Charge(foe));
    let hold = movement::impetuous_target(board, id).map(|_| Action::Hold);
    [Action::Reorder].into_iter().chain(shots).chain(charges).chain(hold)
}

/// Those of `actions` that can be ordered in a go: by card, or failing that by `spare`. It asks
/// what `check` asks, but lays out the table's paths only once.
pub fn commands(
    view: &View,
    paths: &Pathfinder,
    unit: UnitId,
    actions: impl Iterator<Item = Action>,
    spare: Option<Retainer>,
) -> Vec<Order> {
    let senders = [CommandKind::Manoeuvre, CommandKind::Shoot, CommandKind::Reorder]
        .map(|kind| sender(view, unit, kind, spare));
    let orders = actions.filter_map(|action| {
        let by = senders[action.kind() as usize]?;
        may_act(&view.board, paths, unit, action).ok()?;
        Some(Order::Command { unit, action, by })
    });
    orders.collect()
}

/// The `by` of a legal command of this kind, if there is one.
fn sender(
    view: &View,
    id: UnitId,
    kind: CommandKind,
    spare: Option<Retainer>,
) -> Option<Option<Retainer>> {
    [None, spare].into_iter().find(|by| may_command(&view.board, &view.held, id, kind, *by).is_ok())
}

fn grid_orders(view: &View, id: UnitId, mut squares: Vec<Square>) -> Vec<Order> {
    let (board, unit) = (&view.board, &view.board[id]);
    let (paths, spare) = (Pathfinder::new(board, id.side), board.best_retainer(id));
    let mut orders = commands(view, &paths, id, quick_actions(board, id), spare);
    // The squares come from the search that `may_act` would repeat for each.
    if let Some(by) = sender(view, id, CommandKind::Manoeuvre, spare) {
        squares.sort_by_key(|at| {
            let (ahead, right) = unit.at.bearing(unit.facing, *at);
            (-ahead, right.abs(), right)
        });
        let moves =
            squares.into_iter().map(|at| Action::Move(at, movement::facing_after(board, id, at)));
        orders.extend(moves.map(|action| Order::Command { unit: id, action, by }));
    }
    let facings = Facing::ALL.iter().filter(|facing| **facing != unit.facing);
    let turns = facings.map(|facing| Action::Move(unit.at, *facing));
    let forms = other_formations(unit).map(|formation| Action::Form(formation, unit.at));
    orders.extend(commands(view, &paths, id, turns.chain(forms), spare));
    orders.extend(legal(view, rides(board, id)));
    orders
}

fn table_orders(view: &View, unit: UnitId, factors: Factors) -> Vec<Order> {
    let (board, paths) = (&view.board, Pathfinder::new(&view.board, unit.side));
    let declared = CommandKind::ALL.iter().map(|kind| Action::Declare(*kind));
    let mut orders = commands(view, &paths, unit, declared, board.best_retainer(unit));

    let (stands, is_disordered) = (board[unit].stands, board[unit].is_disordered());
    let enemies = || board.enemies(unit).map(|(foe, _)| foe);
    let mut tests = vec![UnitCheck::Morale];
    tests.extend(is_disordered.then_some(UnitCheck::Reorder));
    tests.extend(enemies().map(|foe| UnitCheck::Shooting(foe, None)));
    tests.extend(enemies().map(|foe| UnitCheck::Melee(foe, None)));
    let mut calls: Vec<_> =
        tests.into_iter().map(|test| Call::Test { test, unit, factors, modifier: 0 }).collect();

    calls.push(Call::Person(board.commander(unit), Mark::Unbidden));
    calls.push(Call::Unit(unit, if is_disordered { Mark::Steady } else { Mark::Disordered }));
    calls.extend((1..=stands).map(|stands| Call::Loss { unit, stands, by: None }));
    calls.push(Call::Unit(unit, Mark::Restored));
    // Who beats a unit matters only if it has a banner to lose (M30).
    if board.bears_banner(unit) {
        calls.extend(enemies().map(|foe| Call::Loss { unit, stands, by: Some(foe) }));
    }
    orders.extend(legal(view, calls.into_iter().map(Order::Umpire)));
    orders
}
