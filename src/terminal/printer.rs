//! Printing what is said at the table, and saving its pictures.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::{Said, Table};
use crate::picture::Picture;
use crate::report::{Attachment, File, styled_transcript, transcript};
use crate::text::faces;

#[derive(Debug, Default)]
pub struct Printer {
    /// Where pictures and files are saved. Without it, they are only named.
    pub folder: Option<PathBuf>,
    /// Begins the name of each saved file.
    pub prefix: String,
    /// Print only what this person can read.
    pub only_for: Option<String>,
    pub with_buttons: bool,
    pub printed: usize,
}

impl Printer {
    /// Prints what has been said since the last call.
    pub async fn catch_up(&mut self, table: &Table) {
        for (number, said) in table.said.iter().enumerate().skip(self.printed) {
            if self.only_for.as_ref().is_none_or(|person| said.is_for(person)) {
                self.print(table, said, number).await;
            }
        }
        self.printed = table.said.len();
    }

    async fn print(&self, table: &Table, said: &Said, number: usize) {
        let has_styles = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let write = if has_styles { styled_transcript } else { transcript };
        let mut lines = write(&said.message, said.at);
        for attachment in said.message.attachments.iter().chain(&self.uploads(table, said).await) {
            lines.push(format!("[{}]", self.attach(table, attachment, number).await));
        }
        let labels: Vec<String> =
            said.controls().into_iter().map(|(label, _)| format!("[{label}]")).collect();
        if self.with_buttons && !labels.is_empty() {
            lines.push(labels.join(" "));
        }
        say(&format!("  {}\n    {}", said.place, lines.join("\n    ")));
    }

    /// The portraits and pictures of its cards, if they are to be saved.
    async fn uploads(&self, table: &Table, said: &Said) -> Vec<Attachment> {
        let cards = said.message.cards.iter().filter(|_| self.folder.is_some());
        let texts = cards.flat_map(|card| card.lines.iter().chain([&card.title]));
        let names: Vec<String> = texts.flat_map(|text| faces::names_in(text)).collect();
        let mut found = table.referee.uploaded(&names, usize::MAX).await.unwrap_or_default();
        let file = |Picture { name, bytes }| Attachment::File(File { name, bytes, caption: None });
        names.iter().filter_map(|name| found.remove(name)).map(file).collect()
    }

    async fn attach(&self, table: &Table, attachment: &Attachment, number: usize) -> String {
        let Some(folder) = &self.folder else {
            return match attachment {
                Attachment::Drawing(drawing) => format!("map: {}", drawing.caption),
                Attachment::Map { .. } => "map".to_owned(),
                Attachment::Chronicle { .. } => "chronicle".to_owned(),
                Attachment::Animation { .. } => "animated map".to_owned(),
                Attachment::File(file) => file.name.clone(),
            };
        };
        let saved = async {
            let file = table.referee.render(attachment).await?;
            let path = folder.join(format!("{}{number:03}-{}", self.prefix, file.name));
            std::fs::create_dir_all(folder)?;
            std::fs::write(&path, file.bytes)?;
            anyhow::Ok(path)
        };
        saved.await.map_or_else(
            |error| format!("not saved: {error}"),
            |path| format!("saved as {}", path.display()),
        )
    }
}

/// Prints a line, and does not mind a reader who has stopped reading.
pub fn say(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}
