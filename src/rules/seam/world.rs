//! What a GM can rename in a rule set's scenario file, as data.
//!
//! A path is keys with dots between them, and `*` for each item of a list. The log names a part by
//! its name and an entry by its position, so both are a stored format.

use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct World {
    pub(crate) parts: &'static [Part],
    /// Texts that mention names, besides the header's and each [`Field::Text`].
    pub(crate) prose: &'static [&'static str],
}

impl World {
    /// Only the war's name and blurb can be changed.
    pub(crate) const BARE: Self = Self { parts: &[], prose: &[] };

    pub(crate) fn titles(&self) -> impl Iterator<Item = &Word> {
        self.parts.iter().flat_map(|part| match part.entries {
            Entries::Titles(words) => words,
            _ => &[],
        })
    }
}

/// One kind of thing, which has a form of its own.
#[derive(Debug)]
pub(crate) struct Part {
    pub name: &'static str,
    pub entries: Entries,
    /// Each with its path from the entry, which is empty for the entry itself.
    pub fields: &'static [(Field, &'static str)],
    /// The values that name one of its entries. A path that ends in `.` means a table's keys.
    pub references: &'static [&'static str],
    /// For entries with no name: the keys that tell them apart.
    pub labels: &'static [&'static str],
    /// A key that is given an entry's first name when it is renamed, since the rules go by that.
    pub first_name: Option<&'static str>,
    /// Whether only a GM who sees every secret may read it.
    pub is_secret: bool,
}

impl Part {
    /// The part whose entries are the game's sides.
    pub const SIDES: &str = "sides";
    /// The reference of a part whose entries can have portraits.
    pub const CAST: &str = "cast.*.name";

    pub const fn new(name: &'static str, entries: Entries) -> Self {
        let fields: &[_] = match entries {
            Entries::Titles(_) | Entries::Rows(..) => &[(Field::Name, "")],
            Entries::Listed(_) | Entries::Fixed(..) => &[(Field::Name, "name")],
        };
        Self {
            name,
            entries,
            fields,
            references: &[],
            labels: &[],
            first_name: None,
            is_secret: false,
        }
    }

    pub fn key(&self, field: Field) -> Option<&'static str> {
        self.fields.iter().find(|(known, _)| *known == field).map(|(_, key)| *key)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entries {
    /// The tables at a path.
    Listed(&'static str),
    /// The tables with these keys in a table, any of which the file may lack.
    Fixed(&'static str, &'static [Word]),
    /// The keys of `[titles]`.
    Titles(&'static [Word]),
    /// The names in the CSV texts at a path: of the rows that have one of these cells, or with
    /// `false` of those that have none.
    Rows(&'static str, bool, &'static [&'static str]),
}

/// A key, and what the game says where a file lacks it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word(pub &'static str, pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Field {
    Name,
    Short,
    /// What a side's leader is called in sentences. Without it, that is the side's name.
    Title,
    Pronouns,
    Colour,
    Text,
}
