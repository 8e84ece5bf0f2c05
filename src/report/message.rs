//! A reply or a post, before a front end gives it a shape. All strings are marked text.

use serde::{Deserialize, Serialize};

use crate::rules::seam::{Card, Drawing, Viewer};

pub(crate) const MAX_ROWS: usize = 5;
pub const BUTTONS_IN_A_ROW: usize = 5;
pub const ITEMS_IN_A_MENU: usize = 25;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// Stands above the cards, and is what a phone's notification shows.
    pub text: String,
    /// The ids of the people to ping, as erasable words: blank once someone is forgotten.
    pub pings: Vec<String>,
    pub cards: Vec<Card>,
    /// A picture goes in the last card.
    pub attachments: Vec<Attachment>,
    /// At most five rows, each of up to [`BUTTONS_IN_A_ROW`] buttons or a menu of up to
    /// [`ITEMS_IN_A_MENU`] items. Front ends shorten labels, but do not check these counts.
    pub rows: Vec<Row>,
}

impl Message {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn cards(cards: impl IntoIterator<Item = Card>) -> Self {
        Self { cards: cards.into_iter().collect(), ..Self::default() }
    }

    pub fn card(card: Card) -> Self {
        Self::cards([card])
    }

    /// Adds buttons in new rows. A message has room for five rows, so any more are dropped, with a
    /// warning in the log.
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.rows.extend(buttons.chunks(BUTTONS_IN_A_ROW).map(|row| Row::Buttons(row.to_vec())));
        if self.rows.len() > MAX_ROWS {
            tracing::warn!(rows = self.rows.len(), "a message has too many rows of buttons");
            self.rows.truncate(MAX_ROWS);
        }
        self
    }

    /// Whether there is nothing in it to show.
    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn with(mut self, attachment: Attachment) -> Self {
        self.attachments.push(attachment);
        self
    }
}

/// Something that is made outside the transaction, by `Referee::render`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attachment {
    Map {
        campaign: i64,
        snapshot: i64,
        viewer: Viewer,
    },
    Chronicle {
        campaign: i64,
    },
    Animation {
        campaign: i64,
    },
    /// In replies only.
    #[serde(skip)]
    Drawing(Drawing),
    /// In replies only.
    #[serde(skip)]
    File(File),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Plain ASCII, with an extension.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Present for a picture: what it shows, in plain text.
    pub caption: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    Buttons(Vec<Button>),
    Menu(Menu),
}

/// Ids are at most 100 ASCII characters, unique in their message, and come back as `Input::Press`.
/// Only the referee reads them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub id: String,
    pub label: String,
    pub weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weight {
    Main,
    Quiet,
    Go,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    /// Only has to be unique in its message: it is the picked item's id that comes back.
    pub id: String,
    pub heading: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub label: String,
    pub detail: Option<String>,
}

/// A dialog of up to five boxes, which comes back as `Input::Form`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub boxes: Vec<FormBox>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormBox {
    pub name: String,
    pub hint: String,
    pub value: Option<String>,
    pub many_lines: bool,
    pub required: bool,
}

/// The cards, with each run of untitled notes made into one.
pub fn merged(cards: impl IntoIterator<Item = Card>) -> Vec<Card> {
    let mut out: Vec<Card> = Vec::new();
    for card in cards {
        match out.last_mut() {
            Some(last)
                if last.title.is_empty()
                    && card.title.is_empty()
                    && last.fields.is_empty()
                    && last.footer.is_empty()
                    && last.tone == card.tone =>
            {
                last.lines.extend(card.lines);
                (last.fields, last.footer) = (card.fields, card.footer);
            }
            _ => out.push(card),
        }
    }
    out
}
