//! The rows for a GM's own world.

use crate::referee::commands::campaign::world;
use crate::referee::commands::row::Completer::InCampaign;
use crate::referee::commands::row::Handler::WriteDb;
use crate::referee::commands::row::{CommandOption, CommandRow, boxed, row};
use crate::rules::seam::Kind::{Lines, Name, Number, Text};
use crate::rules::seam::Who::Gm;

#[rustfmt::skip]
pub fn campaigns() -> Vec<CommandRow> {
    let optional = CommandOption::optional;
    vec![
        row(Gm, "world", "Rename sides, titles, people and places before the start, by forms",
            WriteDb(boxed!(world::world: referee, db, tx, request)), [
            optional(Name, "part", "What to change; alone, it opens that form")
                .complete(InCampaign(world::parts)),
            optional(Lines, "names", "Old name = New name; and so on"),
            optional(Lines, "short", "Name = Short name"),
            optional(Lines, "titles", "Side = What its leader is called"),
            optional(Lines, "pronouns", "Name = he, she or they"),
            optional(Lines, "colours", "Side = green, or #0072B2"),
            optional(Lines, "texts", "Name = What is told of it"),
            optional(Text, "name", "The war's name"),
            optional(Lines, "about", "The war's blurb"),
            optional(Lines, "notice", "The content notice, or none"),
            optional(Number, "page", "Which form, if the part has several"),
        ]),
    ]
}
