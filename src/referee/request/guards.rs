//! The refusals that many requests share.

use super::caller::Caller;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::present::cards;
use crate::rules::seam::{Choice, Refusal, Viewer};
use crate::text::code;

/// Refuses before the start and after the end.
pub fn need_in_play(campaign: &Campaign) -> Result<(), Refusal> {
    match campaign.state.status {
        Status::Lobby => Err(Refusal::not_now(format!(
            "The war has not started. The GM starts it with {}.",
            code("/campaign start")
        ))),
        _ => need_not_ended(campaign),
    }
}

pub fn need_not_ended(campaign: &Campaign) -> Result<(), Refusal> {
    match campaign.state.status {
        Status::Ended => Err(Refusal::not_now(format!(
            "This war is over. For another, use {}.",
            code("/campaign rematch")
        ))),
        _ => Ok(()),
    }
}

pub fn need_sees_all(campaign: &Campaign, caller: &Caller) -> Result<(), Refusal> {
    if caller.sees_all(campaign) {
        return Ok(());
    }
    Err(Refusal::not_yours(format!(
        "A GM with a seat sees no secrets until the end. \
         To have them, and have everyone told, use {}.",
        code("/campaign option name:gm_sees_all value:true")
    )))
}

/// Whose eyes a GM's command is answered for.
pub fn gm_viewer(campaign: &Campaign, caller: &Caller) -> Viewer {
    if caller.sees_all(campaign) { Viewer::Gm } else { caller.viewer(campaign) }
}

/// Refuses what was sent before the present turn opened.
pub fn need_in_time(campaign: &Campaign, caller: &Caller) -> Result<(), Refusal> {
    if caller.sent < campaign.turn_opened() { Err(too_late(campaign)) } else { Ok(()) }
}

pub fn too_late(campaign: &Campaign) -> Refusal {
    let now = campaign.game.title();
    Refusal::not_now(format!(
        "That came too late: the turn that it was meant for has closed. \
         If you still want it for {now}, send it again."
    ))
}

/// Refuses an answer that was sent before its short window opened, and so was meant for another.
pub fn need_own_window(
    campaign: &Campaign,
    caller: &Caller,
    choice: &Choice,
) -> Result<(), Refusal> {
    match campaign.windows().into_iter().find(|(window, _)| Some(window.id) == choice.label.window)
    {
        Some((window, clock)) if caller.sent < clock.opened => {
            let name = cards::window_name(campaign, &window);
            Err(Refusal::not_now(format!(
                "That came too late, and a new window is open: {name}. \
                 If you still want it, send it again."
            )))
        }
        _ => Ok(()),
    }
}
