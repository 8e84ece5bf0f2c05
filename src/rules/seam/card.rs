//! What a rule set says and draws. All strings are [marked text](crate::text).

use serde::{Deserialize, Serialize};

use super::Audience;

/// The colour of a card's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Story,
    /// The bot's own opening story, which gives way to the GM's if there is one for that audience.
    Opening,
    Fight,
    Good,
    Warning,
    Victory,
    /// 0xRRGGBB, such as a side's.
    Colour(u32),
}

/// One embed. Length is no concern: front ends split what is too long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub lines: Vec<String>,
    /// Headed paragraphs below the lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<(String, String)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub footer: String,
    pub tone: Tone,
}

impl Card {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// The size of all its text.
    pub(crate) fn bytes(&self) -> usize {
        let fields = self.fields.iter().flat_map(|(heading, text)| [heading, text]);
        self.lines.iter().chain(fields).chain([&self.title, &self.footer]).map(String::len).sum()
    }

    /// One line with no title. Notes that follow each other are posted as one card.
    pub fn note(line: impl Into<String>) -> Self {
        Self::default().line(line)
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    pub fn lines(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// Adds a headed paragraph, unless it would be empty.
    pub fn field(
        mut self,
        heading: impl Into<String>,
        lines: impl IntoIterator<Item = String>,
    ) -> Self {
        let body = lines.into_iter().collect::<Vec<_>>().join("\n");
        if !body.is_empty() {
            self.fields.push((heading.into(), body));
        }
        self
    }

    pub fn footer(mut self, footer: impl Into<String>) -> Self {
        self.footer = footer.into();
        self
    }

    pub fn tone(mut self, tone: Tone) -> Self {
        self.tone = tone;
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub to: Audience,
    pub card: Card,
}

/// A picture, before it is painted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub svg: String,
    /// What it shows, in plain text, for screen readers and the terminal.
    pub caption: String,
}
