//! The rows for characters' descriptions and portraits, and for removing what people have sent.

use crate::referee::commands::row::Completer::InCampaign;
use crate::referee::commands::row::Handler::{Read, Write, WriteDb};
use crate::referee::commands::row::{CommandOption, CommandRow, boxed, row};
use crate::referee::commands::{character, remove};
use crate::rules::seam::Kind::{File, Lines, Name, Number, Text};
use crate::rules::seam::Who::{Anyone, Gm};

/// The option of a post.
pub fn picture() -> CommandOption {
    CommandOption::optional(File, "picture", "A PNG, JPEG or WebP picture to go with it")
}

fn changes() -> [CommandOption; 3] {
    let optional = CommandOption::optional;
    [
        optional(Lines, "description", "What others see and know of them"),
        optional(File, "portrait", "A PNG, JPEG or WebP picture of their face"),
        optional(Name, "change", "Open the form for the description, or drop it or the portrait")
            .complete(InCampaign(character::changes)),
    ]
}

#[rustfmt::skip]
pub fn playing() -> Vec<CommandRow> {
    let [description, portrait, change] = changes();
    vec![
        row(Anyone, "character", "Your character's description and portrait, or a look at another",
            Write(character::own), [
            description,
            portrait,
            CommandOption::optional(Name, "of", "Someone to look at")
                .complete(InCampaign(character::in_sight))
                .handled_by(Read(character::look_at)),
            change,
        ]),
    ]
}

#[rustfmt::skip]
pub fn game_master() -> Vec<CommandRow> {
    let (optional, [description, portrait, change]) = (CommandOption::optional, changes());
    vec![
        row(Gm, "character", "Give any character a description and a portrait",
            Write(character::any), [
            optional(Name, "name", "Whose; a new name makes a character for you to speak as")
                .heading("Whose")
                .complete(InCampaign(character::all)),
            description,
            portrait,
            change,
        ]),
        row(Gm, "remove", "Erase a text or a picture, on the record; alone, it lists the latest",
            WriteDb(boxed!(remove::remove: referee, db, tx, request)), [
            optional(Text, "what", "Some of its words, to find it by"),
            optional(Number, "turn", "The last turn to look in; by default this one"),
            optional(Number, "page", "Which page of the list"),
        ]),
    ]
}
