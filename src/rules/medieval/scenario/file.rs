//! The keys of a scenario file.

use serde::Deserialize;
use toml::Spanned;

use crate::rules::kit::titles::TitleKeys;
use crate::rules::medieval::state::Options;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub titles: TitleKeys,
    pub sides: Spanned<Vec<SideKeys>>,
    pub domain: Option<Spanned<DomainKeys>>,
    pub terrain: Option<TerrainKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideKeys {
    pub name: Spanned<String>,
    pub colour: Option<Spanned<String>>,
    /// The built-in side whose armies it has if it lists none. By default that is its name.
    pub house: Option<String>,
    #[serde(default)]
    pub armies: Vec<ArmyKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyKeys {
    pub points: Spanned<u32>,
    pub list: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DomainKeys {
    pub name: String,
    #[serde(default)]
    pub terrain_pieces: u8,
    pub troops: Vec<TroopKeys>,
    #[serde(default)]
    pub extras: Vec<ExtraKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopKeys {
    #[serde(rename = "type")]
    pub troop: Spanned<String>,
    pub grade: Option<Spanned<String>>,
    #[serde(rename = "move")]
    pub inches: Option<Spanned<i64>>,
    pub range: Option<Spanned<i64>>,
    pub shoots: Option<Spanned<i64>>,
    pub melee: Option<Spanned<i64>>,
    pub cost: Option<Spanned<f64>>,
    pub least: Option<Spanned<i64>>,
    pub most: Option<Spanned<i64>>,
    pub armour: Option<bool>,
    #[serde(default)]
    pub herce: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraKeys {
    pub name: Spanned<String>,
    pub cost: u8,
    pub types: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainKeys {
    pub hills: Vec<Spanned<String>>,
    pub woods: Vec<Spanned<String>>,
    pub marsh: Vec<Spanned<String>>,
    pub streams: Vec<Spanned<String>>,
}
