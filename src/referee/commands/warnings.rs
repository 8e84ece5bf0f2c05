//! What a command's button asks before it does what cannot be taken back.

use super::social;
use crate::referee::campaign::{Campaign, Status};
use crate::referee::request::ParsedRequest;

type Warning = Option<(&'static str, String)>;

pub fn draw(campaign: &Campaign, request: &ParsedRequest) -> Warning {
    let side = social::led_side(campaign, request).ok()?;
    let others = social::undecided(campaign).into_iter().filter(|other| *other != side).count();
    let why = if others == 0 {
        "This ends the war at once, and nobody wins."
    } else {
        "If the others agree too before this turn closes, the war ends and nobody wins."
    };
    let is_open = !campaign.state.draw.is_empty() && !campaign.state.draw.contains(&side);
    is_open.then(|| ("agree to a draw", why.to_owned()))
}

pub fn undo(campaign: &Campaign, _: &ParsedRequest) -> Warning {
    let why = format!(
        "The war goes back to just before the last close. Every order given in {} is lost, and the \
         dice fall anew.",
        campaign.game.title()
    );
    campaign.state.can_undo.then_some(("undo", why))
}

pub fn clear(campaign: &Campaign, _: &ParsedRequest) -> Warning {
    let why = "The private rooms are deleted, with all that the players wrote in them.";
    (campaign.state.status == Status::Ended).then(|| ("delete the rooms", why.to_owned()))
}
