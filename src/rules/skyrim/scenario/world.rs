//! What a GM can rename.

use crate::rules::seam::world::Field::{Colour, Name};
use crate::rules::seam::world::{Entries, Part, Word, World};
use crate::rules::skeleton::Wording;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::view::View;
use crate::text::glossary::Glossary;

/// In the order of `Hold`.
pub const HOLDS: &[Word] = &[
    Word("haafingar", "Haafingar"),
    Word("reach", "The Reach"),
    Word("hjaalmarch", "Hjaalmarch"),
    Word("whiterun", "Whiterun"),
    Word("falkreath", "Falkreath"),
    Word("pale", "The Pale"),
    Word("winterhold", "Winterhold"),
    Word("eastmarch", "Eastmarch"),
    Word("rift", "The Rift"),
];

pub const TITLES: &[Word] = &[
    Word("jarl", "Jarl"),
    Word("hold", "Hold"),
    Word("king", "High King"),
    Word("throat", "Throat"),
    Word("dwemer", "Dwemer"),
];

const PARTS: &[Part] = &[
    Part {
        fields: &[(Name, "name"), (Colour, "colour")],
        ..Part::new(Part::SIDES, Entries::Fixed("sides", HOLDS))
    },
    Part::new("titles", Entries::Titles(TITLES)),
];

impl Wording for Skyrim {
    const WORLD: &'static World = &World { parts: PARTS, prose: &[] };

    fn glossary(&self) -> Option<&Glossary> {
        Some(&self.war.titles)
    }

    fn glossary_in(view: &View) -> Option<&Glossary> {
        Some(&view.war.titles)
    }
}
