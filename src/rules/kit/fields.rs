//! The fields that `/gm edit` reads and sets: one row each, so that none can lack its getter or setter.

use std::ops::RangeInclusive;

use crate::rules::seam::{Command, Piece, Refusal};
use crate::rules::skeleton::{Resolution, RuleSet};
use crate::text::{bold, code, names};

/// How an empty field is shown and typed.
pub(crate) const NONE: &str = "none";

type Getter<G, Id> = fn(&G, Id) -> String;
type Setter<G, Id> =
    fn(&mut G, Id, Typed, &mut Resolution<<G as RuleSet>::Event>) -> Result<(), Refusal>;

/// One field of a kind of piece, whose ids are `Id`, in the game `G`.
pub(crate) struct Field<G: RuleSet, Id> {
    name: &'static str,
    get: Getter<G, Id>,
    set: Setter<G, Id>,
}

impl<G: RuleSet, Id> Field<G, Id> {
    pub(crate) const fn new(name: &'static str, get: Getter<G, Id>, set: Setter<G, Id>) -> Self {
        Self { name, get, set }
    }

    pub(crate) const fn read_only(name: &'static str, get: Getter<G, Id>) -> Self {
        Self::new(name, get, |_, _, _, _| {
            Err(Refusal::not_now("That follows from play, and cannot be edited."))
        })
    }
}

/// All the fields of a kind of piece. Keep it in a `static`.
pub(crate) struct Fields<G: RuleSet, Id, const N: usize> {
    names: [&'static str; N],
    rows: [Field<G, Id>; N],
}

impl<G: RuleSet, Id, const N: usize> Fields<G, Id, N> {
    pub(crate) const fn new(rows: [Field<G, Id>; N]) -> Self {
        let (mut names, mut index) = ([""; N], 0);
        while index < N {
            names[index] = rows[index].name;
            index += 1;
        }
        Self { names, rows }
    }

    pub(crate) fn piece(&'static self, name: impl Into<String>, id: G::Piece) -> Piece<G::Piece> {
        Piece { name: name.into(), id, fields: &self.names }
    }

    pub(crate) fn get(&self, game: &G, id: Id, field: &str) -> String {
        self.row(field).map(|row| (row.get)(game, id)).unwrap_or_default()
    }

    pub(crate) fn set(
        &self,
        game: &mut G,
        id: Id,
        field: &str,
        text: &str,
        res: &mut Resolution<G::Event>,
    ) -> Result<(), Refusal> {
        let row = self.row(field)?;
        (row.set)(game, id, Typed { field: row.name, text }, res)
    }

    fn row(&self, field: &str) -> Result<&Field<G, Id>, Refusal> {
        let row = self.rows.iter().find(|row| row.name == field);
        row.ok_or_else(|| Refusal::unreadable("No piece has that field."))
    }
}

/// The value that the GM typed for a field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed<'a> {
    pub(crate) field: &'static str,
    pub(crate) text: &'a str,
}

impl Typed<'_> {
    pub(crate) fn number(self, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
        let number =
            Command::parse_number(self.field, self.text).ok().filter(|n| range.contains(n));
        number.ok_or_else(|| {
            self.must_be(format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(crate) fn flag(self) -> Result<bool, Refusal> {
        Command::parse_flag(self.field, self.text)
    }

    pub(crate) fn is_none(self) -> bool {
        names::same(self.text, NONE)
    }

    pub(crate) fn must_be(self, wanted: impl Into<String>) -> Refusal {
        Refusal::value(self.field, self.text, wanted)
    }
}

/// A field's value, where it may have none or several.
pub(crate) fn or_none<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { NONE.to_owned() } else { items.join(", ") }
}

/// How every game tells of an edit.
pub(crate) fn announcement(piece: &str, field: &str, value: &str) -> String {
    format!("The GM sets {}'s {} to {value}.", bold(piece), code(field))
}
