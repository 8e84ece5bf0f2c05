//! What a GM can rename.

use crate::rules::kit::named::Named;
use crate::rules::seam::world::Field::{Colour, Name, Pronouns, Short, Text, Title};
use crate::rules::seam::world::{Entries, Part, Word, World};
use crate::rules::skeleton::Wording;
use crate::rules::tsuke::{Tsuke, state};

const SIDES: &[Word] = &[Word("prince", "Prince"), Word("lord", "Lord")];

const TITLES: &[Word] = &[
    Word("leader", "leader"),
    Word("retainer", "retainer"),
    Word("bodyguard", "bodyguard"),
    Word("advisor", "advisor"),
    Word("overlord", "Shogun"),
    Word("realm", "province"),
    Word("samurai", "samurai"),
    Word("ronin", "ronin"),
    Word("bushi", "bushi"),
    Word("monk", "monk"),
    Word("ninja", "ninja"),
    Word("scout", "scout"),
    Word("bandit", "bandit"),
    Word("spy", "spy"),
    Word("merchant", "merchant"),
];

const PEOPLE: &[&str] = &["encounters.*.price.slay", "encounters.*.secret.reveals.*", Part::CAST];

const PARTS: &[Part] = &[
    Part {
        fields: &[(Name, "name"), (Title, "title"), (Colour, "colour")],
        references: &["characters.*.side", "story.*.side"],
        ..Part::new(Part::SIDES, Entries::Fixed("sides", SIDES))
    },
    Part::new("titles", Entries::Titles(TITLES)),
    Part {
        fields: &[(Name, "name"), (Short, "short"), (Pronouns, "pronouns")],
        references: PEOPLE,
        ..Part::new("people", Entries::Listed("characters.*"))
    },
    Part {
        fields: &[(Name, "name"), (Text, "about")],
        references: &[
            "roads.*.between.*",
            "characters.*.at",
            "encounters.*.at",
            "encounters.*.price.hold",
            "encounters.*.price.visit",
            "encounters.*.secret.watches.*",
            "map.pins.",
            "map.water.*.points.*",
        ],
        ..Part::new("places", Entries::Listed("towns.*"))
    },
    Part {
        fields: &[(Name, "name"), (Short, "short"), (Pronouns, "pronouns"), (Text, "about")],
        references: PEOPLE,
        is_secret: true,
        ..Part::new("encounters", Entries::Listed("encounters.*"))
    },
    Part {
        references: &["characters.*.items.*", "encounters.*.items.*", "encounters.*.price.item"],
        is_secret: true,
        ..Part::new("items", Entries::Listed("items.*"))
    },
    Part {
        fields: &[(Text, "secret.text")],
        labels: &["name"],
        is_secret: true,
        ..Part::new("secrets", Entries::Listed("encounters.*"))
    },
    Part {
        fields: &[(Text, "text")],
        labels: &["day", "side"],
        is_secret: true,
        ..Part::new("story", Entries::Listed("story.*"))
    },
];

impl Wording for Tsuke {
    const WORLD: &'static World =
        &World { parts: PARTS, prose: &["encounters.*.price.favour", "weather.*"] };

    fn role_title(&self, role: &str) -> Option<String> {
        let title = self.board.title(state::Title::parse(role).ok()?);
        (title != role).then(|| title.to_owned())
    }
}
