//! Items, potions, spells and curses (T4).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::PersonId;
use crate::rules::kit::named::named;

named! {
    #[derive(Default)]
    #[serde(rename_all = "lowercase")]
    pub enum ItemKind("kind of item") {
        #[default]
        Item = ["item"],
        Potion = ["potion"],
        Spell = ["spell"],
        Curse = ["curse"],
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    pub body: i32,
    pub damage: i32,
    pub heal: u32,
    /// Shows where every enemy character is (T11).
    pub scry: bool,
    /// Lifts curses.
    pub lifts: bool,
}

impl Item {
    /// Potions and spells work once, when used. The rest work while they are carried.
    pub fn is_used_up(&self) -> bool {
        matches!(self.kind, ItemKind::Potion | ItemKind::Spell)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldItem {
    pub by: PersonId,
    pub item: Arc<Item>,
}
