//! What a scenario calls things, where that differs from the original, and the GM's own text for a
//! place.

use serde::{Deserialize, Serialize};

use super::{Class, TownId};
use crate::rules::kit::named::{Named, named};
use crate::rules::seam::Seat;

/// The places that the GM may rewrite in one war.
pub const MAX_RETOLD: usize = 200;
/// Of her text for a place or an ally.
pub const MAX_TEXT_CHARS: usize = 1_500;

named! {
    pub enum Title("title") {
        Leader = ["leader"],
        Retainer = ["retainer"],
        Bodyguard = ["bodyguard"],
        Advisor = ["advisor"],
        /// Who sends aid when the days run out (T34).
        Overlord = ["overlord"],
        Realm = ["realm"],
    }
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideLook {
    pub name: Option<String>,
    /// What its leader is called, with no article.
    #[serde(rename = "label")]
    pub title: Option<String>,
    pub colour: Option<u32>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renamed<T> {
    pub of: T,
    pub name: String,
}

/// Its strings are stored under the names by which `text::clean` bounds them.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub sides: [SideLook; 2],
    pub titles: Vec<Renamed<Title>>,
    pub classes: Vec<Renamed<Class>>,
    /// For retainers who bring no name.
    #[serde(rename = "name")]
    pub retainers: Vec<String>,
    /// For days that have no story.
    #[serde(rename = "text")]
    pub weather: Vec<String>,
}

fn renamed<T: PartialEq>(all: &[Renamed<T>], of: T) -> Option<&str> {
    all.iter().find(|it| it.of == of).map(|it| it.name.as_str())
}

impl Setting {
    pub fn title(&self, title: Title) -> &str {
        renamed(&self.titles, title).unwrap_or(match title {
            Title::Overlord => "Shogun",
            Title::Realm => "province",
            _ => title.name(),
        })
    }

    pub fn class(&self, class: Class) -> &str {
        renamed(&self.classes, class).unwrap_or(class.name())
    }

    pub fn classes(&self) -> impl Iterator<Item = (&str, Class)> {
        Class::ALL.iter().map(|class| (self.class(*class), *class))
    }
}

/// A place's text as the GM has rewritten it (T36).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retold {
    pub town: TownId,
    pub text: String,
    /// The seats that have been shown it, and have had someone there ever since.
    pub shown_to: Vec<Seat>,
}
