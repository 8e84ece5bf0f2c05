//! `/gm desk`: the GM's commands as buttons.

use super::Ask;
use crate::referee::action::{Action, buttons_where};
use crate::referee::campaign::{Campaign, Status};
use crate::referee::{Reply, cards, guide};
use crate::report::{Button, Message, Weight};
use crate::rules::seam::{Card, Viewer};
use crate::text::code;

pub fn desk_button(campaign: i64) -> Button {
    Action::run("gm desk").button(campaign, "GM's desk", Weight::Quiet)
}

/// It names the turn, so that a second tap cannot close the next one.
fn close_button(campaign: &Campaign) -> Option<Button> {
    let name = cards::window_name(campaign, &campaign.turn_window()?.0);
    let action = Action::run(format!("gm close window:{}", guide::picked(&name)));
    Some(action.button(campaign.id, format!("Close {name} now"), Weight::Go))
}

/// What waits for a GM's eye.
pub fn in_tray(campaign: &Campaign) -> Card {
    let desk = &campaign.desk;
    let asking = desk
        .applicants
        .iter()
        .map(|one| format!("{} ({})", campaign.name_of(one.member), code("/gm seat")));
    let stories = desk
        .stories
        .iter()
        .map(|story| format!("{} {}", campaign.game.info().turn_word, story.turn));
    let card =
        Card::new("📋 GM's desk").field("Asking to join", asking).field("Queued story", stories);
    card.field("Recent trouble", desk.alerts.iter().cloned())
}

pub fn desk(campaign: &Campaign, ask: &Ask) -> Reply {
    let (desk, id) = (&campaign.desk, campaign.id);
    let sees_all = super::need_full_sight(campaign, ask).is_ok();
    let (on, over) = (desk.status.is_on(), desk.status == Status::Ended);
    let spawns = campaign.game.info().shared.iter().any(|shared| shared.verb == "spawn");
    let clock = buttons_where(
        id,
        &[
            (!desk.started && !over, "campaign start", "Start", Weight::Go),
            (
                on && campaign.turn_window().is_none(),
                "gm close window:?",
                "Close a window…",
                Weight::Go,
            ),
            (on, "gm extend by:?", "Extend…", Weight::Quiet),
            (desk.status == Status::Running, "gm pause", "Pause", Weight::Quiet),
            (desk.status == Status::Paused, "gm resume", "Resume", Weight::Go),
            (desk.can_undo, "gm undo", "Undo the last close", Weight::Danger),
        ],
    );
    let story = buttons_where(
        id,
        &[
            (true, "gm post", "Tell the story…", Weight::Main),
            (true, "gm say", "Speak as…", Weight::Main),
            (on && spawns && sees_all, "gm spawn encounter:? at:?", "Spawn…", Weight::Main),
        ],
    );
    let sight = buttons_where(
        id,
        &[
            (on && sees_all, "gm orders", "All orders", Weight::Quiet),
            (on && sees_all, "gm preview", "Preview", Weight::Quiet),
            (desk.started && sees_all, "gm view seat:?", "See as…", Weight::Quiet),
            (true, "map", "Map", Weight::Quiet),
        ],
    );
    let upkeep = buttons_where(
        id,
        &[
            (!over, "gm computer side:?", "Add a computer…", Weight::Quiet),
            (!over, "campaign option", "Options", Weight::Quiet),
            (sees_all, "campaign export", "Export", Weight::Quiet),
            (true, "help topic:gm", "All GM commands", Weight::Quiet),
        ],
    );
    let card = in_tray(campaign)
        .lines(cards::clocks(campaign, if sees_all { Viewer::Gm } else { Viewer::Public }));
    let clock = close_button(campaign).into_iter().chain(clock).collect();
    [clock, story, sight, upkeep]
        .into_iter()
        .fold(Message::card(card.footer(&desk.name)), Message::with_buttons)
        .into()
}
