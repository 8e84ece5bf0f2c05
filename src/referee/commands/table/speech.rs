//! The rows for speech.

use crate::referee::commands::row::Completer::InCampaign;
use crate::referee::commands::row::Handler::{Read, Write, WriteDb};
use crate::referee::commands::row::{CommandOption, CommandRow, boxed, row};
use crate::referee::commands::{blocks, speech};
use crate::rules::seam::Kind::{Flag, Lines, Name, Text};
use crate::rules::seam::Who::{Anyone, Player};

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
        row(Anyone, "block", "Stop another player's speech and letters from reaching you",
            Write(blocks::block), [
            optional(Name, "player", "Whom").complete(InCampaign(blocks::speakers)),
            optional(Name, "lift", "Someone to hear again")
                .complete(InCampaign(blocks::blocked_names))
                .handled_by(Write(blocks::lift)),
        ]),
        row(Anyone, "report", "Show the GM what another player last said or wrote to you",
            WriteDb(boxed!(blocks::report: referee, db, tx, request)), [
            CommandOption::required(Name, "speaker", "Who said it")
                .complete(InCampaign(blocks::speakers)),
            optional(Flag, "send", "Send it, without being shown it first"),
            optional(Text, "said", "Which of their speeches; a button fills this in"),
        ]),
    ]
}
