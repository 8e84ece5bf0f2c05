//! What the heading of a column may mean.

use super::Dialect;
use crate::text::names::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Type,
    Stands,
    Grade,
    Quality,
    Mercenary,
    Commander,
    Rank,
    Extras,
    /// A morale value, or a grade and a quality in one cell.
    Morale,
    /// How many such units there are.
    Copies,
}

pub const COLUMNS: usize = Column::Copies as usize + 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Is(Column),
    /// The first of these that no other column is, and that its cells fit.
    MayBe(&'static [Column]),
    /// Words for people, which could still hold something of the rules.
    Notes,
    /// What the bill works out itself, or what its author says to leave.
    Spare,
    /// What no rule knows of, or only the domain decides.
    Aside,
    Unknown,
}

/// In the rulebook's order, which a list without a header keeps.
pub const HEADINGS: [(Column, &[&str]); 9] = [
    (Column::Name, &["name", "names", "unit", "unitname"]),
    (Column::Type, &["type", "types", "troop", "troops", "trooptype", "unittype"]),
    (Column::Stands, &["stands", "stand", "bases", "noofstands", "numberofstands"]),
    (Column::Grade, &["grade", "training"]),
    (Column::Quality, &["quality"]),
    (Column::Mercenary, &["mercenary", "mercenaries", "merc"]),
    (Column::Commander, &["commander", "commandedby", "battleline"]),
    (Column::Rank, &["rank", "socialrank"]),
    (Column::Extras, &["extras", "extra"]),
];

/// Headings that may only number the rows.
pub const NUMBERS: [&str; 7] = ["#", "no", "nr", "num", "number", "n", "ndeg"];

#[rustfmt::skip]
const USUAL: [(&[Column], &[&str]); 16] = {
    use Column::*;
    [
        (&[Name, Type], &["unit", "regiment", "company", "contingent", "formation"]),
        (&[Name, Type, Copies], &["units"]),
        (&[Name], &["nameleader", "leadername", "unitleader", "leaderunit", "personality"]),
        (&[Type, Name], &["troop", "troops"]),
        (&[Type], &["kind", "code", "typecode", "arm", "role", "category", "classification"]),
        (&[Stands], &NUMBERS),
        (&[Stands], &["qty", "quantity", "count", "amount", "size", "base", "elements", "std", "stds"]),
        (&[Grade, Morale], &["mg", "moralegrade", "moraleclass", "drill"]),
        (&[Quality, Morale], &["tq", "q", "qual", "experience", "moralequality"]),
        (&[Morale, Grade, Quality], &["morale", "mv", "moralevalue", "mgtq", "gradequality"]),
        (&[Morale, Grade, Quality, Type], &["class", "rating"]),
        (&[Mercenary], &["mercs", "hired"]),
        (&[Commander], &["leader", "ledby", "general", "command", "cmdr", "cdr", "lord", "under"]),
        (&[Rank], &["sr", "status", "leaderrank", "commanderrank"]),
        (&[Extras], &["options", "upgrades", "equipment", "special", "specials", "specialrules"]),
        (&[Copies], &["copies", "times", "noofunits", "numberofunits", "unitcount"]),
    ]
};

/// Words that add nothing to a heading, as in "Troop Quality" and "Number of bases".
const FILLERS: [&str; 12] =
    ["unit", "troop", "troops", "social", "no", "number", "of", "the", "per", "in", "is", "level"];

/// A heading with one of these may matter whatever else it says, as "Army commander" does.
#[rustfmt::skip]
const RULES_WORDS: [&str; 12] = [
    "commander", "leader", "quality", "grade", "morale", "rank", "mercenary", "merc", "hired",
    "extra", "extras", "stakes",
];

#[rustfmt::skip]
const BY_ANY_WORD: [(Meaning, &[&str]); 3] = [
    (Meaning::Spare, &[
        "ignore", "cost", "costs", "points", "point", "pts", "ap", "price", "total", "subtotal",
    ]),
    (Meaning::Notes, &[
        "note", "notes", "remark", "remarks", "comment", "comments", "description", "history",
        "background", "info", "memo",
    ]),
    (Meaning::Aside, &[
        "colour", "colours", "color", "colors", "livery", "badge", "banner", "flag", "heraldry",
        "paint", "painted", "painting", "based", "basing", "figures", "figs", "models", "minis",
        "miniatures", "maker", "manufacturer", "scale", "box", "tray", "owner", "player",
        "side", "army", "faction", "date", "photo", "link", "source", "id", "ref", "index", "row",
        "move", "movement", "range",
    ]),
];

/// A heading without what it has in brackets.
pub fn key(cell: &str) -> String {
    words(cell).replace(' ', "")
}

fn words(cell: &str) -> String {
    fold(cell.split('(').next().unwrap_or(cell))
}

pub fn meaning(cell: &str, dialect: Dialect) -> Meaning {
    let named = |key: &str| {
        let found = HEADINGS.iter().find(|(_, keys)| keys.contains(&key));
        found.map(|(column, _)| Meaning::Is(*column))
    };
    if dialect == Dialect::Released {
        return named(&key(cell)).unwrap_or(Meaning::Spare);
    }
    let usual = |key: &str| {
        let found = USUAL.iter().find(|(_, keys)| keys.contains(&key));
        found.map(|(columns, _)| Meaning::MayBe(columns))
    };
    let words = words(cell);
    let whole = words.replace(' ', "");
    let bare: String = words.split(' ').filter(|word| !FILLERS.contains(word)).collect();
    let by_a_word = || {
        let has_one = |keys: &[&str]| words.split(' ').any(|word| keys.contains(&word));
        let may_matter = has_one(&RULES_WORDS);
        let found = BY_ANY_WORD.iter().find(|(_, keys)| has_one(keys) && !may_matter);
        found.map(|(meaning, _)| *meaning)
    };
    let known = [&whole, &bare].into_iter().find_map(|key| usual(key).or_else(|| named(key)));
    match known.or_else(by_a_word) {
        _ if cell.is_empty() => Meaning::Notes,
        found => found.unwrap_or(Meaning::Unknown),
    }
}
