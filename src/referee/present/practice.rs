//! What is shown of a practice game: its mark, the coach, and its own buttons.

use super::buttons::{Action, Scope};
use crate::referee::campaign::{Campaign, Clock, Status};
use crate::referee::ids::CampaignId;
use crate::report::{Button, Message, Row, Weight};
use crate::rules::dice::FastRng;
use crate::rules::seam::{Card, DynView, Effort, Seat, Strength, Window};
use crate::text::{bold, italic, small};

/// Later on, only a short window is coached, since the first fight may come late.
const COACHED_ROUNDS: u32 = 3;

/// Marks a player's card as one of a practice game, if it is, and coaches them.
pub fn add_to(card: &mut Card, campaign: &Campaign, seat: Seat, view: &dyn DynView) {
    if !campaign.is_practice() {
        return;
    }
    card.title = "🎓 Practice".to_owned();
    if campaign.state.status != Status::Running {
        return;
    }
    match campaign.windows().into_iter().find(|(window, clock)| is_awaited(window, clock, seat)) {
        Some((window, _)) if !window.is_turn() || campaign.game.round() <= COACHED_ROUNDS => {
            let tip = view.coach().or_else(|| computers_way(campaign, &window, seat, view));
            card.lines.extend(tip.map(|tip| format!("💡 {tip}")));
        }
        Some(_) => {}
        None => card.lines.push(italic("The computer is playing.")),
    }
    if is_by_buttons_alone(campaign) {
        card.lines.push(small("Buttons only: what you type here is kept for your real war."));
    }
    if campaign.card_holder(seat).is_none() {
        card.lines.push(small(
            "Orders brings this card up to date. History, under Status, tells what you missed.",
        ));
    }
}

fn is_awaited(window: &Window, clock: &Clock, seat: Seat) -> bool {
    window.waits_for.contains(&seat) && !clock.ready.contains(&seat)
}

/// Whether what its player types goes to a real war.
pub fn is_by_buttons_alone(campaign: &Campaign) -> bool {
    let played = campaign.state.practice.as_ref().map_or(0, |practice| practice.played);
    campaign.members.iter().any(|member| member.at_war_until > played)
}

/// A tip for a rule set that gives none. It is made from the seat's view, and so tells no secret.
fn computers_way(
    campaign: &Campaign,
    window: &Window,
    seat: Seat,
    view: &dyn DynView,
) -> Option<String> {
    // Seeded by the turn, so that a card that is drawn again gives the same tip.
    let mut rng = FastRng::new(campaign.game.turn().into());
    let Some(choice) = view.think(seat, Strength::Greedy, Effort::samples(0), &mut rng) else {
        return window.is_turn().then(|| "The computer would now press the green button.".into());
    };
    let menu = choice.label.menu.map(|menu| format!("{}: ", menu.trim_end_matches('…')));
    let order = bold(menu.unwrap_or_default() + &choice.label.text);
    Some(format!("The computer would choose {order}."))
}

/// The button that a practice game adds to its player's card.
pub fn card_button(campaign: &Campaign, seat: Seat) -> Option<Button> {
    match campaign.state.status {
        _ if !campaign.is_practice() => None,
        // The ending has this button, and comes by DM.
        Status::Ended => campaign.card_holder(seat).is_none().then(|| again_button(campaign)),
        _ => Some(end_button(campaign.id)),
    }
}

/// Gives a post of the ending a button to play again, in place of its Rematch.
pub fn ending(campaign: &Campaign, mut message: Message) -> Message {
    let rematch = Action::run("campaign rematch").id(campaign.id);
    for row in &mut message.rows {
        if let Row::Buttons(buttons) = row
            && let Some(index) = buttons.iter().position(|button| button.id == rematch)
        {
            buttons.splice(index..=index, [again_button(campaign), menu_button()]);
        }
    }
    message
}

pub fn again_button(campaign: &Campaign) -> Button {
    let scenario = campaign.state.practice.as_ref().map_or("", |practice| &practice.built_in);
    start(scenario).button(campaign.id, "Play again", Weight::Go)
}

pub fn start(scenario: &str) -> Action {
    Action::run(format!("practice scenario:{scenario}"))
}

pub fn end() -> Action {
    Action::run("practice end:true")
}

pub fn end_button(game: CampaignId) -> Button {
    end().button(game, "End practice", Weight::Quiet)
}

pub fn card_link(game: CampaignId, label: &str) -> Button {
    Action::run("orders").button(game, label, Weight::Main)
}

pub fn menu_button() -> Button {
    Action::run("practice").button(Scope::NONE, "Pick a practice game", Weight::Quiet)
}
