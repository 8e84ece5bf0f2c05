//! Who may give orders, and when.

use super::illegal::{TurnError, Verdict, require};
use crate::rules::tsuke::state::Phase;
use crate::rules::tsuke::view::{Perspective, SeatView, View};

/// When a player's order may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Always,
    LobbyOrDay,
    Day,
    /// Between the rounds of a live fight that the player is in.
    Fight,
}

pub fn war_goes_on(view: &View) -> Verdict {
    require(view.board.phase != Phase::Over, TurnError::WarOver)
}

pub fn seated(view: &View) -> Verdict<SeatView<'_>> {
    require(view.perspective != Perspective::Gm, TurnError::OnlyPlayers)?;
    Ok(SeatView::of(view).ok_or(TurnError::NoSeat)?)
}

pub fn timing(seat: &SeatView, when: Timing) -> Verdict {
    let (phase, is_fighting) = (seat.board.phase, seat.fight().is_some());
    match when {
        Timing::Always => Ok(()),
        Timing::Fight => require(is_fighting, TurnError::NoFight),
        Timing::LobbyOrDay | Timing::Day => {
            require(!is_fighting, TurnError::InFight)?;
            require(phase != Phase::Closing, TurnError::DayClosing)?;
            require(phase != Phase::Lobby || when == Timing::LobbyOrDay, TurnError::NotStarted)
        }
    }
}
