//! The rows for speech.

use crate::referee::commands::row::Completer::InCampaign;
use crate::referee::commands::row::Handler::{Read, Write};
use crate::referee::commands::row::{CommandOption, CommandRow, row};
use crate::referee::commands::speech;
use crate::rules::seam::Kind::{Lines, Name};
use crate::rules::seam::Who::Player;

#[rustfmt::skip]
pub fn playing() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    vec![
        row(Player, "story", "Who is with you, and buttons to speak and act",
            Read(speech::story), []),
        row(Player, "say", "Speak in character to those who are with you", Write(speech::say), [
            optional(Lines, "text", "What your character says"),
            optional(Name, "to", "Just one of them, or one of your places")
                .heading("To whom")
                .complete(InCampaign(speech::hearers)),
        ]).with_form(),
        row(Player, "words", "Give your last order a pose or a battle cry", Write(speech::words), [
            optional(Lines, "text", "What those who see it happen are shown"),
        ]).with_form(),
    ]
}
