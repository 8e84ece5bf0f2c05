//! What a button does, packed into its id so that it works after a restart.
//!
//! An id is `1|campaign|kind|detail`, with `0` for no campaign, and with `@menu` after the campaign
//! if a menu other than the top one is open. Buttons stay on Discord for ever, so this is a stored
//! format.

use std::fmt;

use crate::referee::ids::{CampaignId, stamp};
use crate::report::{Button, Item, Weight};
use crate::rules::seam::{Audience, MenuId};

pub const MAX_ID_LENGTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A command line. It names things as `#3`, so that it is short and holds nobody's words.
    Run(String),
    /// The order with this stamp, if it is still on offer.
    Order(String),
    /// The link to another menu with this stamp, if it is still on offer.
    Link(String),
    /// `/ready`, for the turn with this stamp.
    Ready(String),
    /// A page of the drop-down list whose heading has this stamp.
    Page(String, usize),
    /// An order that DM text may have meant, as `serve::sheet` packs it.
    Typed(String),
    /// A command line whose `text:` is that of the DM whose text has this stamp.
    Draft(String, String),
    /// The same as another, once its warning has been read.
    Confirmed(Box<Action>),
}

/// The campaign that a button belongs to, and the menu that was open when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub campaign: Option<CampaignId>,
    pub menu: MenuId,
}

impl Scope {
    pub const NONE: Self = Self { campaign: None, menu: MenuId::TOP };

    pub fn at(campaign: CampaignId, menu: &MenuId) -> Self {
        Self { campaign: Some(campaign), menu: menu.clone() }
    }

    fn parse(text: &str) -> Option<Self> {
        let (campaign, menu) = text.split_once('@').unwrap_or((text, ""));
        let campaign: i64 = campaign.parse().ok()?;
        Some(Self {
            campaign: (campaign != 0).then_some(CampaignId(campaign)),
            menu: MenuId::parse(menu)?,
        })
    }
}

impl From<CampaignId> for Scope {
    fn from(campaign: CampaignId) -> Self {
        Self::at(campaign, &MenuId::TOP)
    }
}

impl From<&Scope> for Scope {
    fn from(scope: &Scope) -> Self {
        scope.clone()
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.campaign.map_or(0, |campaign| campaign.0))?;
        if self.menu == MenuId::TOP { Ok(()) } else { write!(f, "@{}", self.menu) }
    }
}

impl Action {
    pub fn run(line: impl Into<String>) -> Self {
        Self::Run(line.into())
    }

    /// Runs a command with these options.
    pub fn command(path: &str, options: &[(impl fmt::Display, String)]) -> Self {
        let options: String =
            options.iter().map(|(name, value)| format!(" {name}:{value}")).collect();
        Self::run(format!("{path}{options}"))
    }

    pub fn id(&self, scope: impl Into<Scope>) -> String {
        let id = format!("1|{}|{}", scope.into(), self.packed());
        debug_assert!(id.len() < MAX_ID_LENGTH, "a button's id is too long: {id}");
        id
    }

    /// Whether its id is short enough for a button.
    pub fn fits(&self, scope: &Scope) -> bool {
        format!("1|{scope}|{}", self.packed()).len() < MAX_ID_LENGTH
    }

    fn packed(&self) -> String {
        match self {
            Self::Run(line) => format!("c|{line}"),
            Self::Order(stamp) => format!("o|{stamp}"),
            Self::Link(stamp) => format!("l|{stamp}"),
            Self::Ready(stamp) => format!("r|{stamp}"),
            Self::Page(stamp, page) => format!("m|{stamp}.{page}"),
            Self::Typed(order) => format!("t|{order}"),
            Self::Draft(message, line) => format!("d|{message}|{line}"),
            Self::Confirmed(action) => format!("y|{}", action.packed()),
        }
    }

    pub fn parse(id: &str) -> Option<(Scope, Self)> {
        let (scope, rest) = id.strip_prefix("1|")?.split_once('|')?;
        let action = match rest.strip_prefix("y|") {
            Some(rest) => Self::Confirmed(Box::new(Self::unpack(rest)?)),
            None => Self::unpack(rest)?,
        };
        Some((Scope::parse(scope)?, action))
    }

    fn unpack(packed: &str) -> Option<Self> {
        Some(match packed.split_once('|')? {
            ("c", line) => Self::run(line),
            ("o", stamp) => Self::Order(stamp.to_owned()),
            ("l", stamp) => Self::Link(stamp.to_owned()),
            ("r", stamp) => Self::Ready(stamp.to_owned()),
            ("t", order) => Self::Typed(order.to_owned()),
            ("d", draft) => {
                let (message, line) = draft.split_once('|')?;
                Self::Draft(message.to_owned(), line.to_owned())
            }
            ("m", page) => {
                let (stamp, page) = page.split_once('.')?;
                Self::Page(stamp.to_owned(), page.parse().ok()?)
            }
            _ => return None,
        })
    }

    pub fn button(
        &self,
        scope: impl Into<Scope>,
        label: impl Into<String>,
        weight: Weight,
    ) -> Button {
        Button { id: self.id(scope), label: label.into(), weight }
    }

    pub fn item(
        &self,
        scope: impl Into<Scope>,
        label: impl Into<String>,
        detail: Option<String>,
    ) -> Item {
        Item { id: self.id(scope), label: label.into(), detail }
    }
}

/// A button for each `(shown, command line, label, weight)` that is shown.
pub fn buttons_where(scope: impl Into<Scope>, all: &[(bool, &str, &str, Weight)]) -> Vec<Button> {
    let (scope, shown) = (scope.into(), all.iter().filter(|(shown, ..)| *shown));
    shown
        .map(|(_, line, label, weight)| Action::run(*line).button(&scope, *label, *weight))
        .collect()
}

/// The buttons under a post that many read: each opens the presser's own view.
pub fn post_buttons(campaign: CampaignId) -> [Button; 3] {
    let view = |line, label| Action::run(line).button(campaign, label, Weight::Quiet);
    [orders_button(campaign), view("map", "Map"), view("status", "Status")]
}

pub fn orders_button(campaign: CampaignId) -> Button {
    Action::run("orders").button(campaign, "My orders", Weight::Main)
}

/// Leads to what a turn's report leaves out. In a room that may be a list of moves.
pub fn detail_button(campaign: CampaignId, turn: u32, to: Audience) -> Button {
    let label = if to == Audience::All { "Every die" } else { "Full report" };
    Action::run(format!("history turn:{turn}")).button(campaign, label, Weight::Quiet)
}

pub fn desk_button(campaign: CampaignId) -> Button {
    Action::run("gm desk").button(campaign, "GM's desk", Weight::Quiet)
}

/// In a button's command line, the value of an option that is still to be picked from a list, or
/// that has been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// `?`, and the page of the list unless it is the first.
    Open(usize),
    /// `?=` and the name's stamp. The button works only while that name is on offer.
    Made(String),
}

impl Pick {
    pub fn of(name: &str) -> Self {
        Self::Made(stamp(name))
    }

    pub fn parse(value: &str) -> Option<Self> {
        let rest = value.strip_prefix('?')?;
        Some(match rest.strip_prefix('=') {
            Some(stamp) => Self::Made(stamp.to_owned()),
            None => Self::Open(rest.parse().unwrap_or(0)),
        })
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(page) => write!(f, "?{page}"),
            Self::Made(stamp) => write!(f, "?={stamp}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_ids_read_and_write_as_they_did() {
        let war = || Scope::from(CampaignId(7));
        for (id, scope, action) in [
            ("1|0|c|rules game:x topic:#2", Scope::NONE, Action::run("rules game:x topic:#2")),
            ("1|7|o|0123abcd", war(), Action::Order("0123abcd".into())),
            ("1|7|r|3.0", war(), Action::Ready("3.0".into())),
            ("1|7|m|0123abcd.2", war(), Action::Page("0123abcd".into(), 2)),
        ] {
            assert_eq!(action.id(&scope), id);
            assert_eq!(Action::parse(id), Some((scope, action)));
        }
    }

    #[test]
    fn an_id_carries_a_menu_of_four_large_numbers() {
        let scope = Scope::at(CampaignId(i64::MAX), &MenuId::new([u32::MAX; 4]));
        let stamp = || stamp("any");
        for action in [Action::Order(stamp()), Action::Link(stamp()), Action::Page(stamp(), 99_999)]
        {
            let id = action.id(&scope);
            assert!(id.len() < MAX_ID_LENGTH && !id.contains("|c|"), "{id}");
            assert_eq!(Action::parse(&id), Some((scope.clone(), action)));
        }
        assert_eq!(Action::parse("1|7@x|o|0123abcd"), None);
    }
}
