//! A file that is attached to a DM.

use super::answer::{Answer, Submitted};
use super::upload::{self, Held};
use crate::discord::Bot;
use crate::discord::incoming::{Attachment, Message};
use crate::picture::is_picture;
use crate::referee::Input;
use crate::rules::seam::Refusal;
use crate::text::{code, unmarked};

/// The endings of the files that are worth fetching.
const TABLES: [&str; 8] = ["csv", "tsv", "txt", "md", "xlsx", "xlsm", "xls", "ods"];

fn is_table(file: &&Attachment) -> bool {
    !file.filename.contains('.') || upload::has_ending(file, &TABLES)
}

/// What a DM submits, unless that is only its text. Words that come with a picture are still orders.
pub async fn input(bot: &Bot, message: &Message, held: &mut Held) -> Option<Submitted> {
    let words = unmarked(message.content.trim());
    if let [file] = &message.attachments[..]
        && words.is_empty()
        && upload::is_named_as_picture(file)
    {
        let fetched = upload::fetch_for_dm(bot, message.author.id, file, held).await;
        if fetched.as_ref().ok().is_none_or(|file| is_picture(&file.bytes)) {
            return Some(fetched.map(|file| (Input::attached(file, ""), Vec::new())));
        }
    }
    let tables: Vec<_> = message.attachments.iter().filter(is_table).collect();
    let why = match tables[..] {
        [file] => {
            let fetched = upload::fetch_for_dm(bot, message.author.id, file, held).await;
            return Some(fetched.map(|file| (Input::attached(file, &words), Vec::new())));
        }
        [] if message.attachments.is_empty() || !words.is_empty() => return None,
        [] => format!(
            "The bot cannot read that kind of file here. It takes typed orders, a portrait as \
             PNG, JPEG or WebP, and a list as .xlsx, .ods, CSV or text. A scenario goes with {} in \
             a server.",
            code("/campaign create")
        ),
        _ => "Nothing was taken, since the bot reads one file at a time. Send just one.".to_owned(),
    };
    Some(Err(Refusal::unreadable(why)))
}

/// Says so if a message's words were read and its files were not.
pub fn note_unread(message: &Message, answer: &mut Answer) {
    let (files, has_words) = (&message.attachments, !message.content.trim().is_empty());
    if let Some(last) = answer.parts.last_mut()
        && has_words
        && !files.is_empty()
        && !files.iter().any(|file| is_table(&file))
    {
        last.add_note(if files.iter().all(upload::is_named_as_picture) {
            "Your file was not read. To make a picture your portrait, send it with no text."
        } else {
            "Your file was not read. A list can be .xlsx, .ods, CSV or text."
        });
    }
}
