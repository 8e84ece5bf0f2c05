//! What a button does, packed into its id so that it works after a restart.

use crate::ledger::digest;
use crate::report::{Button, Item, Weight};
use crate::text::plain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A command line. It names things as `#3`, so that it is short and holds nobody's words.
    Run(String),
    /// The order with this stamp, if it is still on offer.
    Order(String),
    /// `/ready`, for the turn with this stamp.
    Ready(String),
    /// A page of the menu with this stamp.
    Menu(String, usize),
}

/// Stands for no campaign in an id.
pub const NO_CAMPAIGN: i64 = 0;

impl Action {
    pub fn run(line: impl Into<String>) -> Self {
        Self::Run(line.into())
    }

    pub fn id(&self, campaign: i64) -> String {
        match self {
            Self::Run(line) => format!("1|{campaign}|c|{line}"),
            Self::Order(stamp) => format!("1|{campaign}|o|{stamp}"),
            Self::Ready(stamp) => format!("1|{campaign}|r|{stamp}"),
            Self::Menu(stamp, page) => format!("1|{campaign}|m|{stamp}.{page}"),
        }
    }

    pub fn parse(id: &str) -> Option<(i64, Self)> {
        let (campaign, rest) = id.strip_prefix("1|")?.split_once('|')?;
        let action = match rest.split_once('|')? {
            ("c", line) => Self::run(line),
            ("o", stamp) => Self::Order(stamp.to_owned()),
            ("r", stamp) => Self::Ready(stamp.to_owned()),
            ("m", menu) => menu
                .split_once('.')
                .and_then(|(stamp, page)| Some(Self::Menu(stamp.into(), page.parse().ok()?)))?,
            _ => return None,
        };
        Some((campaign.parse().ok()?, action))
    }

    pub fn button(&self, campaign: i64, label: impl Into<String>, weight: Weight) -> Button {
        Button { id: self.id(campaign), label: label.into(), weight }
    }

    pub fn item(&self, campaign: i64, label: impl Into<String>, detail: Option<String>) -> Item {
        Item { id: self.id(campaign), label: label.into(), detail }
    }
}

/// A button for each `(shown, command line, label, weight)` that is shown.
pub fn buttons_where(campaign: i64, all: &[(bool, &str, &str, Weight)]) -> Vec<Button> {
    let shown = all.iter().filter(|(shown, ..)| *shown);
    shown
        .map(|(_, line, label, weight)| Action::run(*line).button(campaign, *label, *weight))
        .collect()
}

/// A short fingerprint.
pub fn stamp(text: &str) -> String {
    digest(&plain(text))[..16].to_owned()
}

/// The number in a button's `#3`.
pub fn reference(value: &str) -> Option<usize> {
    value.strip_prefix('#')?.parse().ok()
}
