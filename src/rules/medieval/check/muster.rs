//! The orders of turn 0: buying, deploying, the camp and the ground (M8, M13, M24).

use std::ops::Range;

use super::illegal::{Illegal, require};
use super::{army_list, rights};
use crate::rules::medieval::state::{
    ArmyList, Banner, Board, Formation, HOME_ROWS, PersonId, Phase, Restriction, Shape, Square,
    Terrain, UnitId,
};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;

/// The rows, counted from 0 at a side's own edge, where its Warlord places terrain.
const TERRAIN_ROWS: Range<i8> = HOME_ROWS..7;
/// The 6 inches of M13, in squares.
const CAMP_REACH: u8 = 2;

pub fn buy(view: &View, side: SideId, list: &ArmyList) -> Result<(), Illegal> {
    rights::may_buy(view)?;
    let violations = army_list::violations(list, view.terms(side));
    require(violations.is_empty(), Illegal::BadList(violations))
}

/// Requires that the seat may still set this unit up.
pub fn set_up(view: &View, unit: UnitId) -> Result<(), Illegal> {
    rights::on_grid(view)?;
    rights::commands_unit(view, unit)?;
    require(view.board.phase == Phase::Muster, Illegal::AlreadyDeployed)
}

pub fn deploy(view: &View, id: UnitId, at: Square, formation: Formation) -> Result<(), Illegal> {
    set_up(view, id)?;
    let (board, unit) = (&view.board, &view.board[id]);
    let swapped = board.unit_at(at).filter(|other| *other != id);
    swapped.map_or(Ok(()), |other| rights::commands_unit(view, other))?;
    for (id, at) in [(id, at)].into_iter().chain(swapped.map(|other| (other, unit.at))) {
        may_deploy(board, id, at).map_err(|why| Illegal::Unit(id, why))?;
    }
    unit.may_form(formation.shape).map_err(|why| Illegal::Unit(id, why))?;
    let is_sound = formation == unit.formation || formation.suits(unit.stands);
    require(is_sound, Illegal::Unit(id, Restriction::UnsoundFormation))?;
    require(
        formation.shape != Shape::Block || board.land.at(at) == Terrain::Open,
        Illegal::BlockOnRoughGround,
    )
}

pub fn may_deploy(board: &Board, id: UnitId, at: Square) -> Result<(), Restriction> {
    require(at.is_on_table() && at.is_home_of(id.side), Restriction::OutsideHomeRows)?;
    require(board[id].cost_of(board.land.at(at)).is_some(), Restriction::ImpassableGround)
}

/// Requires that the seat may place its side's camp and terrain.
pub fn choose_ground(view: &View, side: SideId) -> Result<(), Illegal> {
    rights::on_grid(view)?;
    rights::may_buy(view)?;
    rights::sees_army(view, side)
}

pub fn camp(view: &View, side: SideId, corner: Square) -> Result<(), Illegal> {
    choose_ground(view, side)?;
    require(corner.is_on_table() && may_camp(&view.board, side, corner), Illegal::BadCamp)
}

pub fn may_camp(board: &Board, side: SideId, corner: Square) -> bool {
    let is_fit = |at: &Square| at.is_home_of(side) && !board.land.at(*at).is_rough();
    let banner = banner_square(board, side);
    corner.camp_squares().filter(is_fit).count() == 4
        && corner.camp_squares().any(|at| at.distance(banner) <= CAMP_REACH)
}

/// Where the Warlord's banner stands, which the camp must be near.
pub fn banner_square(board: &Board, side: SideId) -> Square {
    match board[PersonId { side, n: 0 }].banner {
        Banner::With(n) => board[UnitId { side, n }].at,
        Banner::Taken(_) | Banner::Fallen => Square::default().seen_by(side),
    }
}

pub fn terrain(view: &View, side: SideId, kind: Terrain, at: Square) -> Result<(), Illegal> {
    choose_ground(view, side)?;
    let (board, chosen) = (&view.board, &view.board.army(side).chosen);
    let is_free = |square: &Square| {
        let mut taken = chosen.iter().flat_map(|(_, piece)| piece.terrain_squares());
        board.land.at(*square) == Terrain::Open && taken.all(|other| other != *square)
    };
    require(kind != Terrain::Open, Illegal::OpenTerrain)?;
    require(chosen.len() < board.scenario.domain.terrain_pieces.into(), Illegal::NoTerrainLeft)?;
    require(at.is_on_table() && TERRAIN_ROWS.contains(&at.seen_by(side).y), Illegal::TerrainRows)?;
    require(at.terrain_squares().filter(is_free).count() == 2, Illegal::TerrainNotOpen)
}
