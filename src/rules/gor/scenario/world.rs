//! What a GM can rename.

use crate::rules::gor::Gor;
use crate::rules::gor::view::View;
use crate::rules::seam::world::Field::{Colour, Name};
use crate::rules::seam::world::{Entries, Part, Word, World};
use crate::rules::skeleton::Wording;
use crate::text::glossary::Glossary;

pub const TITLES: &[Word] = &[
    Word("ubar", "Ubar"),
    Word("master", "Master Warrior"),
    Word("registered", "registered Warrior"),
    Word("unregistered", "unregistered Warrior"),
    Word("civilian", "civilian"),
    Word("blood", "Blood Point"),
];

const PARTS: &[Part] = &[
    Part {
        fields: &[(Name, "name"), (Colour, "colour")],
        references: &["options.homeland"],
        ..Part::new(Part::SIDES, Entries::Listed("sides.*"))
    },
    Part::new("titles", Entries::Titles(TITLES)),
];

impl Wording for Gor {
    const WORLD: &'static World = &World { parts: PARTS, prose: &[] };

    fn glossary(&self) -> Option<&Glossary> {
        Some(&self.war.scenario.titles)
    }

    fn glossary_in(view: &View) -> Option<&Glossary> {
        Some(&view.war.scenario.titles)
    }
}
