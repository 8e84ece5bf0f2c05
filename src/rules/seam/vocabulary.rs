//! What the reader of typed orders needs of a rule set: how its orders are put, and what things are
//! called.

use super::Usage;

/// The kind of a piece that the viewer can order.
pub(crate) const OWN: &str = "own";
/// The kind of a piece that is against the viewer.
pub(crate) const FOE: &str = "foe";
pub(crate) const PLACE: &str = "place";
/// The kind of the viewer's own side, which a message may name in passing.
pub(crate) const SIDE: &str = "side";

/// With [`Vocabulary::takes_as_written`], the option of a command that holds the order as it was
/// typed.
pub(crate) const WRITTEN: &str = "written";
/// The option that then says why the order could not be read.
pub(crate) const UNREADABLE: &str = "unreadable";

/// Made from one view, so that no reading can depend on a secret. With the default, orders are
/// still read as commands and by their buttons' labels.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// Where several fit and none is legal, the first gives the refusal.
    pub(crate) usages: Vec<&'static Usage>,
    pub(crate) names: Vec<Name>,
    /// An order that could be given now, for someone whose words were not understood.
    pub(crate) example: Option<String>,
    /// In `1. Ikoma` the number is a piece's, unless the item names another.
    pub(crate) numbers_items: bool,
    /// An order is taken whether or not it can be read, and nothing is suggested.
    pub(crate) takes_as_written: bool,
    /// The usages say all that `Rules::read_line` would, so it is not asked.
    pub(crate) is_whole: bool,
}

/// Something that a message can name, in full or by any of its words.
#[derive(Debug, Default)]
pub(crate) struct Name {
    /// What a [`Usage`]'s patterns call it.
    pub kind: &'static str,
    /// As a command takes it.
    pub value: String,
    /// These must be typed in full.
    pub aliases: Vec<String>,
    /// The place where a piece stands, as its [`value`](Self::value).
    pub at: Option<String>,
    pub scope: Scope,
}

/// Which pieces a name stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    #[default]
    One,
    /// The piece that "I" means, and that an order is for unless it names another.
    Me,
    /// Every one of its kind.
    All,
    /// Every one of its kind that the message has not given an order yet.
    Others,
}

impl Name {
    pub fn new(kind: &'static str, value: impl Into<String>) -> Self {
        Self { kind, value: value.into(), ..Self::default() }
    }

    /// Adds aliases, with `|` between them.
    pub fn or(mut self, aliases: &str) -> Self {
        self.aliases.extend(aliases.split('|').map(str::to_owned));
        self
    }

    /// Adds `2`, `2nd`, and with each noun `army 2`, `army number 2` and `2nd army`.
    pub fn numbered(self, number: usize, nouns: &str) -> Self {
        let ordinal = match (number % 10, number / 10 % 10) {
            (1, tens) if tens != 1 => format!("{number}st"),
            (2, tens) if tens != 1 => format!("{number}nd"),
            (3, tens) if tens != 1 => format!("{number}rd"),
            _ => format!("{number}th"),
        };
        let bare = self.or(&format!("{number}|{ordinal}|number {number}"));
        nouns.split('|').fold(bare, |name, noun| {
            let numbers = ["", "number", "no", "nr"].map(|sign| format!("{noun} {sign} {number}"));
            name.or(&numbers.join("|")).or(&format!("{ordinal} {noun}"))
        })
    }

    pub fn at(self, place: Option<impl Into<String>>) -> Self {
        Self { at: place.map(Into::into), ..self }
    }

    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}
