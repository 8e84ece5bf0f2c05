//! The rows for treaties and watchers.

use crate::referee::commands::row::Completer::{Anywhere, InCampaign};
use crate::referee::commands::row::Handler::{Read, Write};
use crate::referee::commands::row::{CommandOption, CommandRow, row};
use crate::referee::commands::{treaties, watchers};
use crate::rules::seam::Kind::{Flag, Lines, Name, Number, Person};
use crate::rules::seam::Who::{Anyone, Gm};

#[rustfmt::skip]
pub fn playing() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    let treat = |kind, name, about| optional(kind, name, about).handled_by(Write(treaties::treat));
    vec![
        row(Anyone, "treaty", "A leader offers or answers a treaty; alone, it lists those that you know of",
            Read(treaties::list), [
            treat(Name, "with", "A side, or several with commas between")
                .heading("Which one")
                .complete(InCampaign(treaties::parties)),
            treat(Lines, "terms", "What each side promises, in up to 2000 characters"),
            treat(Number, "turns", "How many turns it lasts; by default it is open-ended"),
            treat(Flag, "proclaim", "Make it known once all accept; by default it is secret"),
            treat(Name, "answer", "accept, decline, counter, reply, withdraw, renounce or show")
                .complete(Anywhere(treaties::answers)),
            treat(Lines, "text", "A word to all parties of an offer or a treaty"),
        ]).asks_first(treaties::warning),
        row(Anyone, "watch", "Follow all that is public in this campaign, by silent DMs",
            Write(watchers::watch), [
            optional(Flag, "stop", "Stop watching"),
            optional(Flag, "orders", "Show all orders, if the GM lets you see everything")
                .handled_by(Read(watchers::orders)),
        ]),
    ]
}

#[rustfmt::skip]
pub fn game_master() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    vec![
        row(Gm, "watcher", "Let someone with no seat see every secret; alone, it lists who watches",
            Read(watchers::roll), [
            optional(Person, "player", "Who; everyone is told").handled_by(Write(watchers::watcher)),
            optional(Flag, "remove", "End their watching instead"),
        ]).asks_first(watchers::warning),
    ]
}
