//! `/status` and `/map`. Each answer is made from one viewer's view.

use crate::referee::campaign::{Campaign, Status};
use crate::referee::present::buttons::{Scope, buttons_where, desk_button};
use crate::referee::present::{cards, joining};
use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::report::{Attachment, Message, Weight};
use crate::rules::seam::{Card, Refusal, Viewer};

pub fn status(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let caller = &request.caller;
    let (viewer, is_gm) = (caller.viewer(campaign), caller.is_gm(campaign));
    let view = caller.view(campaign, viewer);
    let mut message = Message::cards(cards::overview(campaign, viewer, view.as_ref()));
    if is_gm {
        message
            .cards
            .extend(Some(cards::inbox_card(campaign)).filter(|card| !card.fields.is_empty()));
    }
    if campaign.state.status == Status::Lobby {
        return Ok(joining::with_join_controls(message, campaign).into());
    }
    let plays = matches!(viewer, Viewer::Seat(_)) && campaign.state.status.is_in_play();
    let watches = caller.member(campaign).is_some_and(|it| campaign.state.watchers.has(it));
    let may_watch = viewer == Viewer::Public && campaign.state.status.is_in_play();
    let lines = [
        (viewer != Viewer::Public && !watches, "orders", "My orders", Weight::Main),
        (viewer == Viewer::Gm && watches, "watch orders:true", "All orders", Weight::Main),
        (true, "map", "Map", Weight::Quiet),
        (true, "history", "History", Weight::Quiet),
        (plays, "odds", "Odds", Weight::Quiet),
        (plays, "letter", "Write a letter…", Weight::Quiet),
        (!plays && campaign.state.started, "treaty", "Treaties", Weight::Quiet),
        (may_watch && !watches, "watch", "Watch", Weight::Quiet),
        (watches, "watch stop:true", "Stop watching", Weight::Quiet),
        (true, "help", "How to play", Weight::Quiet),
    ];
    let mut buttons = buttons_where(Scope::at(campaign.id, &caller.scope.menu), &lines);
    buttons.extend(is_gm.then(|| desk_button(campaign.id)));
    Ok(in_place_of_card(message.with_buttons(buttons), plays, request))
}

pub fn map(campaign: &Campaign, request: &ParsedRequest) -> Result<Reply, Refusal> {
    let view = request.caller.view(campaign, request.caller.map_viewer(campaign));
    let drawing = view.map(request.command.get("near"))?;
    let card = Card::new(format!("🗺️ {}", campaign.game.title())).footer(&campaign.state.name);
    let message = Message::card(card).with(Attachment::Drawing(drawing));
    let plays = matches!(request.caller.viewer(campaign), Viewer::Seat(_))
        && campaign.state.status.is_in_play();
    let back = buttons_where(
        Scope::at(campaign.id, &request.caller.scope.menu),
        &[(plays && request.caller.pressed(), "orders", "My orders", Weight::Main)],
    );
    Ok(in_place_of_card(message.with_buttons(back), plays, request))
}

/// A player's tap turns their card over, and My orders turns it back.
fn in_place_of_card(message: Message, plays: bool, request: &ParsedRequest) -> Reply {
    Reply { replaces: plays && request.caller.pressed(), ..message.into() }
}
