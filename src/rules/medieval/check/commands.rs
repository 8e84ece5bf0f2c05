//! Commands to units: who can be given one, and what the table allows (M7, M17, M19, M25, M26).

use super::illegal::{Illegal, require};
use super::rights;
use crate::rules::medieval::order::Action;
use crate::rules::medieval::state::{
    Board, CommandKind, Grade, HeldCard, Pathfinder, Restriction, Retainer, Shape, Terrain, UnitId,
    combat, credit, movement,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;

pub fn command(
    view: &View,
    id: UnitId,
    action: Action,
    by: Option<Retainer>,
) -> Result<(), Illegal> {
    let board = &view.board;
    rights::in_go(view)?;
    rights::commands_unit(view, id)?;
    if matches!(action, Action::Declare(_)) {
        rights::in_table_go(view)?;
    } else {
        rights::on_grid(view)?;
    }
    action.targets().try_for_each(|foe| target(board, id.side, foe))?;
    if let Action::Shoot(first, Some(second)) = action {
        require(first != second, Illegal::NamedTwice(first))?;
    }
    may_command(board, &view.held, id, action.kind(), by)
        .and_then(|()| may_act(board, &Pathfinder::new(board, id.side), id, action))
        .map_err(|why| Illegal::Unit(id, why))
}

/// Requires that `side` has this enemy on the table.
pub fn target(board: &Board, side: SideId, foe: UnitId) -> Result<(), Illegal> {
    require(foe.side != side, Illegal::NotAnEnemy)?;
    on_table(board, foe)
}

pub fn on_table(board: &Board, id: UnitId) -> Result<(), Illegal> {
    require(board[id].is_on_table(), Illegal::Unit(id, Restriction::OffTable))
}

/// Whether a unit can be given one of the three commands now, by card or by retainer.
pub fn may_command(
    board: &Board,
    held: &[HeldCard],
    id: UnitId,
    kind: CommandKind,
    by: Option<Retainer>,
) -> Result<(), Restriction> {
    let (unit, commander) = (&board[id], &board[board.commander(id)]);
    let (is_own_go, is_reorder) = (board.active == id.side, kind == CommandKind::Reorder);
    require(unit.is_on_table(), Restriction::OffTable)?;
    require(commander.commands(), Restriction::NoCommander)?;
    require(!unit.has_done(kind), Restriction::AlreadyPerformed)?;
    require(kind != CommandKind::Shoot || unit.shoots(), Restriction::NoMissiles)?;
    require(!is_reorder || unit.is_disordered() || !board.is_grid(), Restriction::InGoodOrder)?;
    let Some(retainer) = by else {
        require(is_own_go, Restriction::EnemyGo)?;
        return require(commander.cards > 0 || credit(held, board, id) > 0, Restriction::NoCard);
    };
    require(commander.retainers[retainer as usize], Restriction::RetainerGone)?;
    let is_by_melee = || !board.is_grid() || unit.turn.fought || board.is_engaged(id);
    require(!is_reorder || is_own_go || is_by_melee(), Restriction::ReorderInEnemyGo)
}

/// Whether the table allows it.
pub fn may_act(
    board: &Board,
    paths: &Pathfinder,
    id: UnitId,
    action: Action,
) -> Result<(), Restriction> {
    let unit = &board[id];
    let reaches = |pace, to| to == unit.at || paths.moves(id, pace).any(|at| at == to);
    match action {
        Action::Move(to, _) => require(reaches(unit.pace(), to), Restriction::OutOfReach(to)),
        Action::Form(formation, to) => {
            let is_block = formation.shape == Shape::Block;
            let keeps_half = is_block && unit.profile.grade != Grade::Untrained;
            let pace = if keeps_half { unit.pace() / 2 } else { 0 };
            unit.may_form(formation.shape)?;
            require(formation.suits(unit.stands), Restriction::UnsoundFormation)?;
            require(!board.is_engaged(id), Restriction::FormingInContact)?;
            require(reaches(pace, to), Restriction::FormingTooFar)?;
            require(!is_block || board.land.at(to) == Terrain::Open, Restriction::BlockGround)
        }
        Action::Charge(foe) => paths.charge(id, foe).map(drop),
        Action::Shoot(_, second) => {
            require(
                second.is_none() || unit.formation.shape == Shape::Herce,
                Restriction::SplitFire,
            )?;
            action.targets().try_for_each(|foe| combat::shot(board, id, foe).map(drop))
        }
        Action::Hold | Action::Reorder | Action::Declare(_) => Ok(()),
    }
}

pub fn advance(view: &View, units: &[UnitId], squares: u8) -> Result<(), Illegal> {
    rights::in_own_grid_go(view)?;
    for (index, &id) in units.iter().enumerate() {
        rights::commands_unit(view, id)?;
        on_table(&view.board, id)?;
        require(!units[..index].contains(&id), Illegal::NamedTwice(id))?;
    }
    let groups = movement::groups(&view.board, units.iter().copied());
    require(next_group(&view.board, &view.held, &groups, squares).is_some(), Illegal::NoAdvance)
}

/// The position of the first of the active side's groups that can be paid for and go ahead, and
/// how many squares it goes.
pub fn next_group(
    board: &Board,
    held: &[HeldCard],
    groups: &[Vec<UnitId>],
    max: u8,
) -> Option<(usize, u8)> {
    let paths = Pathfinder::new(board, board.active);
    let is_paid = |id: UnitId| may_command(board, held, id, CommandKind::Manoeuvre, None).is_ok();
    let paid = groups.iter().enumerate().filter(|(_, group)| is_paid(group[0]));
    paid.map(|(index, group)| (index, paths.advance(group, max))).find(|(_, squares)| *squares > 0)
}

pub fn volley(view: &View) -> Result<(), Illegal> {
    rights::in_own_grid_go(view)?;
    let can_shoot = |id| volley_target(&view.board, &view.held, id).is_some();
    require(view.own_units().any(can_shoot), Illegal::NoVolley)
}

/// Whom a unit would shoot at, if all were told to shoot.
pub fn volley_target(board: &Board, held: &[HeldCard], id: UnitId) -> Option<UnitId> {
    may_command(board, held, id, CommandKind::Shoot, None).ok()?;
    combat::easiest_shot(board, id)
}
