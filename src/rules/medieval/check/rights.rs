//! Whose order it is to give, and whether this is the time for it.

use super::illegal::{Illegal, require};
use crate::rules::medieval::state::{PersonId, Phase, Question, UnitId};
use crate::rules::medieval::view::View;
use crate::rules::seam::SideId;

pub fn own_side(view: &View) -> Result<SideId, Illegal> {
    view.side.ok_or(Illegal::NoSide)
}

pub fn plays(view: &View, who: PersonId) -> Result<(), Illegal> {
    require(view.side == Some(who.side), Illegal::NotOwnSide)?;
    require(view.plays(who), Illegal::OthersLine(who))
}

pub fn commands_unit(view: &View, unit: UnitId) -> Result<(), Illegal> {
    // First, since the view may have no enemy army to look in.
    require(view.side == Some(unit.side), Illegal::NotOwnSide)?;
    plays(view, view.board.commander(unit))
}

pub fn may_buy(view: &View) -> Result<(), Illegal> {
    match view.board.phase {
        Phase::Lobby => Err(Illegal::BuyingTooEarly),
        Phase::Muster => require(view.is_warlord(), Illegal::NotWarlord),
        Phase::Between | Phase::Go | Phase::Over => Err(Illegal::BuyingTooLate),
    }
}

/// Requires that the viewer can see an army of this side.
pub fn sees_army(view: &View, side: SideId) -> Result<(), Illegal> {
    if view.board.has_army(side) {
        return Ok(());
    }
    require(view.side.is_none_or(|own| own == side), Illegal::EnemyHidden)?;
    require(view.board.phase != Phase::Lobby, Illegal::NotStarted)?;
    Err(Illegal::NoArmy)
}

pub fn on_grid(view: &View) -> Result<(), Illegal> {
    require(view.board.is_grid(), Illegal::GridOnly)
}

/// Requires that a go is open, of either side, and waits for no answer.
pub fn in_go(view: &View) -> Result<(), Illegal> {
    if let Some(question) = view.board.question {
        return Err(Illegal::WaitingForRetainers(question.who));
    }
    match view.board.phase {
        Phase::Go => Ok(()),
        Phase::Over => Err(Illegal::Over),
        Phase::Lobby | Phase::Muster | Phase::Between => Err(Illegal::NotMet),
    }
}

pub fn in_own_go(view: &View) -> Result<(), Illegal> {
    in_go(view)?;
    require(view.side == Some(view.board.active), Illegal::EnemyGo)
}

pub fn in_own_grid_go(view: &View) -> Result<(), Illegal> {
    on_grid(view)?;
    in_own_go(view)
}

/// Requires that a go is open in a battle with real figures.
pub fn in_table_go(view: &View) -> Result<(), Illegal> {
    require(!view.board.is_grid(), Illegal::TableOnly)?;
    in_go(view)
}

/// The question that waits for this seat's answer.
pub fn own_question(view: &View) -> Result<Question, Illegal> {
    view.board.question.filter(|question| view.plays(question.who)).ok_or(Illegal::NoQuestion)
}
