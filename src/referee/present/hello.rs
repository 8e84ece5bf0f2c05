//! What the bot says to a server that it has just joined.

use super::buttons::{Action, Scope};
use crate::report::{Button, Message, Weight};
use crate::rules::seam::{Card, Tone};

pub fn hello() -> Message {
    let card = Card::new("🎌 Hello! I referee war games")
        .tone(Tone::Story)
        .line("You give secret orders. I roll the dice, keep the clock and post what happened.")
        .line("Start a campaign in this channel, or practise against the computer in your DMs.");
    let help = Action::run("help").button(Scope::NONE, "Help", Weight::Quiet);
    Message::card(card).with_buttons([create_button(), practice_button(), help])
}

pub fn create_button() -> Button {
    Action::run("campaign create").button(Scope::NONE, "Start a campaign", Weight::Go)
}

pub fn practice_button() -> Button {
    Action::run("practice").button(Scope::NONE, "Practise alone", Weight::Main)
}
