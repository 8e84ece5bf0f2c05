//! `/gm desk`: the GM's commands as buttons.

use crate::referee::campaign::{Campaign, Status};
use crate::referee::commands::shared_verbs;
use crate::referee::present::buttons::{Action, Pick, buttons_where};
use crate::referee::present::{cards, inbox, joining, length, options};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::request::guards::gm_viewer;
use crate::report::{Button, Message, Weight};
use crate::rules::seam::Refusal;

pub fn desk(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let (state, id) = (&campaign.state, campaign.id);
    let sees_all = request.caller.sees_all(campaign);
    let (on, over) = (state.status.is_in_play(), state.status == Status::Ended);
    let spawns = shared_verbs::use_in(campaign.game.info(), &shared_verbs::SPAWN).is_some();
    let clock = buttons_where(
        id,
        &[
            (!state.started && !over, "campaign start", "Start", Weight::Go),
            (
                on && campaign.turn_window().is_none(),
                "gm close window:?",
                "Close a window…",
                Weight::Go,
            ),
            (on, "gm extend by:?", "Extend…", Weight::Quiet),
            (state.status == Status::Running, "gm pause", "Pause", Weight::Quiet),
            (state.status == Status::Paused, "gm resume", "Resume", Weight::Go),
            (state.can_undo, "gm undo", "Undo the last close", Weight::Danger),
        ],
    );
    let waiting =
        request.caller.member(campaign).map_or(0, |gm| inbox::waiting(campaign, gm).len());
    let inbox_label = if waiting > 0 { format!("Inbox ({waiting})") } else { "Inbox".to_owned() };
    let story = buttons_where(
        id,
        &[
            (true, "gm inbox", &inbox_label, Weight::Main),
            (true, "gm post", "Tell the story…", Weight::Main),
            (true, "gm say", "Speak as…", Weight::Main),
            (!over, "gm whisper", "Whisper…", Weight::Main),
            (on && spawns && sees_all, "gm spawn encounter:? at:?", "Spawn…", Weight::Main),
        ],
    );
    let view = buttons_where(
        id,
        &[
            (on && sees_all, "gm orders", "All orders", Weight::Quiet),
            (on && sees_all, "gm preview", "Preview", Weight::Quiet),
            (state.started && sees_all, "gm view seat:?", "See as…", Weight::Quiet),
            (true, "map", "Map", Weight::Quiet),
            (!over, "gm edit", "Edit…", Weight::Quiet),
        ],
    );
    let upkeep = buttons_where(
        id,
        &[
            (!over, "gm computer side:?", "Add a computer…", Weight::Quiet),
            (!over, "campaign option", "Options", Weight::Quiet),
            (sees_all, "campaign export", "Export", Weight::Quiet),
            (true, "campaign doctor", "Doctor", Weight::Quiet),
            (true, "help topic:gm", "All GM commands", Weight::Quiet),
        ],
    );
    let more = buttons_where(
        id,
        &[
            (!over, "campaign world", "The world…", Weight::Quiet),
            (true, "gm character", "Characters…", Weight::Quiet),
            (true, "gm remove", "Remove…", Weight::Quiet),
            (!over, "gm watcher", "Watchers…", Weight::Quiet),
        ],
    );
    let in_lobby = state.status == Status::Lobby;
    let card = cards::inbox_card(campaign)
        .lines(cards::clocks(campaign, gm_viewer(campaign, &request.caller)))
        .lines(in_lobby.then(|| length::line(campaign)));
    let asking = joining::applicants_button(campaign, "Who asks to join…").filter(|_| !over);
    let clock = close_button(campaign).into_iter().chain(clock).chain(asking).collect();
    let mut message = Message::card(card.footer(&state.name));
    message.rows.extend(in_lobby.then(|| options::pace_menu(campaign)));
    let rows: [Vec<Button>; 5] = [clock, story, view, upkeep, more];
    // The lobby's menu of paces takes a row, and it has fewer buttons.
    let message = match in_lobby {
        true => message.with_buttons(rows.concat()),
        false => rows.into_iter().fold(message, Message::with_buttons),
    };
    // In a DM, the button may be on a player's card.
    Ok(Reply { replaces: request.caller.channel().is_some(), ..message.into() })
}

/// It names the turn, so that a second tap cannot close the next one.
fn close_button(campaign: &Campaign) -> Option<Button> {
    let name = cards::window_name(campaign, &campaign.turn_window()?.0);
    let action = Action::run(format!("gm close window:{}", Pick::of(&name)));
    Some(action.button(campaign.id, format!("Close {name} now"), Weight::Go))
}
