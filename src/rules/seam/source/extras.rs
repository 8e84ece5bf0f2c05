//! The keys that dress any game: `[map]` and `[[cast]]`.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

pub(super) const EXTRA_KEYS: [&str; 2] = ["map", "cast"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Extras {
    pub map: MapKeys,
    pub cast: Vec<CastKeys>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MapKeys {
    pub picture: Option<Spanned<PictureKey>>,
    /// What pins and water are measured in, if not the picture's own pixels.
    pub size: Option<Spanned<[u32; 2]>>,
    pub pins: BTreeMap<String, Spanned<Position>>,
    pub water: Vec<WaterKeys>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a picture is the name of its file, in double quotes")]
pub(crate) enum PictureKey {
    File(String),
    /// As the referee writes it once it has the picture, so that the text alone replays the game.
    Taken {
        file: String,
        size: [u32; 2],
        id: String,
    },
}

impl PictureKey {
    pub fn file(&self) -> &str {
        let (Self::File(file) | Self::Taken { file, .. }) = self;
        file
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a position is two numbers in square brackets, such as [120, 340]")]
pub(crate) enum Position {
    Place(String),
    At(Measure, Measure),
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Measure {
    Number(f64),
    /// A quoted number, or a share such as "40%".
    Text(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WaterKeys {
    pub kind: Spanned<WaterKind>,
    #[serde(default)]
    pub name: String,
    pub edge: Option<Edge>,
    #[serde(default)]
    pub points: Vec<Spanned<Position>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WaterKind {
    Sea,
    Lake,
    River,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edge {
    North,
    East,
    South,
    West,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CastKeys {
    pub name: Spanned<String>,
    pub portrait: Option<Spanned<String>>,
    pub description: Option<Spanned<String>>,
}
