//! The rows for deeds and the GM's answers.

use crate::referee::commands::row::Completer::InCampaign;
use crate::referee::commands::row::Handler::{Read, Write};
use crate::referee::commands::row::{CommandOption, CommandRow, row};
use crate::referee::commands::{deeds, gm};
use crate::rules::seam::Kind::{Flag, Lines, Name, Text};
use crate::rules::seam::Who::{Anyone, Gm, Player};

#[rustfmt::skip]
pub fn playing() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    let cancel = optional(Name, "cancel", "A deed or a question to take back")
        .complete(InCampaign(deeds::own_names))
        .handled_by(Write(deeds::cancel));
    let share = optional(Name, "share", "One that a GM who has a seat may read")
        .complete(InCampaign(deeds::own_names))
        .handled_by(Write(deeds::share));
    vec![
        row(Player, "act", "Tell the GM of a deed that the rules do not cover; alone, it opens a form",
            Write(deeds::act), [optional(Lines, "text", "What you do, or try"), cancel, share])
            .with_form(),
        row(Anyone, "ask", "Ask the GM a question; alone, it opens a form",
            Write(deeds::ask), [optional(Lines, "text", "Your question"), cancel, share])
            .with_form(),
    ]
}

#[rustfmt::skip]
pub fn game_master() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    let items = InCampaign(gm::inbox::item_names);
    vec![
        row(Gm, "inbox", "Deeds, offers, applications, questions and reports that wait for you",
            Read(gm::inbox::show), [
            optional(Name, "item", "One to open: its number, or who sent it")
                .heading("Which item")
                .complete(items),
            optional(Name, "dismiss", "One to close with no answer")
                .complete(items)
                .handled_by(Write(gm::inbox::dismiss)),
            optional(Flag, "narrate", "Whether you are told when a fight or a meeting starts")
                .handled_by(Write(gm::inbox::switch_cues)),
        ]),
        row(Gm, "answer", "Answer a deed or a question, with dice and changes; alone, it opens a form",
            Write(gm::answer::answer), [
            optional(Name, "item", "Its number, or who sent it; needed if several wait")
                .complete(items),
            optional(Lines, "text", "Your answer; leave it out to roll first"),
            optional(Text, "roll", "Such as 2d6+1; it goes into the log"),
            optional(Lines, "changes", "Such as: Yotaro.gold += 3; Yotaro.at = Ford"),
            optional(Name, "to", "the player, those with them, their side, everyone, or a name")
                .complete(InCampaign(gm::answer::audiences)),
            optional(Name, "when", "now, or close; by default now")
                .complete(InCampaign(gm::answer::times)),
        ]).with_form(),
        row(Gm, "whisper", "Speak to one player, a place or a room, on the record",
            Write(gm::whisper::whisper), [
            optional(Name, "to", "A player, a place, a room or a side")
                .complete(InCampaign(gm::whisper::audiences))
                .asked_first(),
            optional(Lines, "text", "The words"),
        ]).with_form(),
    ]
}
