//! What a GM can rename.

use crate::rules::medieval::Medieval;
use crate::rules::medieval::view::View;
use crate::rules::seam::world::Field::{Colour, Name};
use crate::rules::seam::world::{Entries, Part, Word, World};
use crate::rules::skeleton::Wording;
use crate::text::glossary::Glossary;

pub const TITLES: &[Word] =
    &[Word("warlord", "Warlord"), Word("leader", "Leader"), Word("marshal", "Marshal")];

const LISTS: &str = "sides.*.armies.*.list";
/// The types of the rows that are no units.
const POSTS: &[&str] = &["warlord", "leader"];

const PARTS: &[Part] = &[
    Part {
        fields: &[(Name, "name"), (Colour, "colour")],
        first_name: Some("house"),
        ..Part::new(Part::SIDES, Entries::Listed("sides.*"))
    },
    Part::new("titles", Entries::Titles(TITLES)),
    Part { references: &[Part::CAST], ..Part::new("people", Entries::Rows(LISTS, true, POSTS)) },
    Part::new("units", Entries::Rows(LISTS, false, POSTS)),
];

impl Wording for Medieval {
    const WORLD: &'static World = &World { parts: PARTS, prose: &[] };

    fn glossary(&self) -> Option<&Glossary> {
        Some(&self.board.scenario.titles)
    }

    fn glossary_in(view: &View) -> Option<&Glossary> {
        Some(&view.board.scenario.titles)
    }
}
