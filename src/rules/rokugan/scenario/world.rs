//! What a GM can rename.

use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::view::View;
use crate::rules::seam::world::Field::{Colour, Name, Short};
use crate::rules::seam::world::{Entries, Part, Word, World};
use crate::rules::skeleton::Wording;
use crate::text::glossary::Glossary;

pub const TITLES: &[Word] = &[
    Word("daimyo", "Daimyo"),
    Word("karo", "Karo"),
    Word("warlord", "Warlord"),
    Word("clan", "clan"),
    Word("province", "province"),
];

const PARTS: &[Part] = &[
    Part {
        fields: &[(Name, "name"), (Colour, "colour")],
        references: &["provinces.*.clan", "barriers.*.sides.*.*"],
        ..Part::new(Part::SIDES, Entries::Listed("clans.*"))
    },
    Part::new("titles", Entries::Titles(TITLES)),
    Part {
        fields: &[(Name, "name"), (Short, "label")],
        references: &[
            "clans.*.capital",
            "provinces.*.borders.*",
            "barriers.*.sides.*.*",
            "barriers.*.gaps.*.*",
            "map.pins.",
            "map.water.*.points.*",
        ],
        ..Part::new("places", Entries::Listed("provinces.*"))
    },
    Part::new("barriers", Entries::Listed("barriers.*")),
];

impl Wording for Rokugan {
    const WORLD: &'static World = &World { parts: PARTS, prose: &[] };

    fn glossary(&self) -> Option<&Glossary> {
        Some(&self.public.land.titles)
    }

    fn glossary_in(view: &View) -> Option<&Glossary> {
        Some(&view.public.land.titles)
    }
}
