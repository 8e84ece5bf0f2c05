//! The keys of a scenario file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::rules::tsuke::state::{DefaultStance, ItemKind, Options};

pub type Text = Spanned<String>;
pub type Number = Spanned<u32>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub stance: DefaultStance,
    pub towns: Vec<TownEntry>,
    #[serde(default)]
    pub roads: Vec<RoadEntry>,
    pub characters: Vec<CharacterEntry>,
    #[serde(default)]
    pub encounters: Vec<EncounterEntry>,
    #[serde(default)]
    pub items: Vec<ItemEntry>,
    #[serde(default)]
    pub story: Vec<StoryEntry>,
    #[serde(default)]
    pub sides: Sides,
    #[serde(default)]
    pub titles: BTreeMap<String, Text>,
    #[serde(default)]
    pub retainers: Vec<Text>,
    #[serde(default)]
    pub weather: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sides {
    #[serde(alias = "Prince")]
    pub prince: SideEntry,
    #[serde(alias = "Lord")]
    pub lord: SideEntry,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    pub name: Option<Text>,
    pub title: Option<Text>,
    pub colour: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownEntry {
    pub name: Text,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub capital: bool,
    #[serde(default)]
    pub village: bool,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub garrison_prince: Option<Number>,
    pub garrison_lord: Option<Number>,
    pub gold: Option<Number>,
    pub levy: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadEntry {
    pub between: Spanned<Vec<Text>>,
    pub days: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterEntry {
    pub name: Text,
    pub short: Option<String>,
    pub pronouns: Option<Text>,
    pub side: Text,
    #[serde(default)]
    pub leader: bool,
    #[serde(default)]
    pub ally: bool,
    #[serde(default)]
    pub spy: bool,
    pub at: Text,
    pub body: Number,
    pub damage: Number,
    pub gold: Option<Number>,
    pub troops: Option<Number>,
    #[serde(default)]
    pub items: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterEntry {
    pub name: Text,
    pub short: Option<String>,
    pub pronouns: Option<Text>,
    #[serde(default)]
    pub about: String,
    pub at: Option<Text>,
    pub body: Option<Number>,
    pub damage: Option<Number>,
    pub gold: Option<Number>,
    pub troops: Option<Number>,
    #[serde(default)]
    pub items: Vec<Text>,
    pub price: Option<PriceEntry>,
    #[serde(default)]
    pub hostile: bool,
    #[serde(default)]
    pub temper: bool,
    #[serde(default)]
    pub gift: bool,
    #[serde(default)]
    pub spy: bool,
    #[serde(default)]
    pub lure: bool,
    pub secret: Option<SecretEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PriceEntry {
    pub gold: Option<Number>,
    pub troops: Option<Number>,
    pub hold: Option<Text>,
    pub visit: Option<Text>,
    pub slay: Option<Text>,
    pub item: Option<Text>,
    pub favour: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecretEntry {
    pub text: String,
    #[serde(default)]
    pub reveals: Vec<Text>,
    #[serde(default)]
    pub watches: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemEntry {
    pub name: Text,
    #[serde(default)]
    pub kind: ItemKind,
    #[serde(default)]
    pub body: i8,
    #[serde(default)]
    pub damage: i8,
    #[serde(default)]
    pub heal: u16,
    #[serde(default)]
    pub scry: bool,
    #[serde(default)]
    pub lifts: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryEntry {
    pub day: u32,
    pub side: Option<Text>,
    pub text: String,
}
