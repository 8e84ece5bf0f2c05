//! One way of putting an order in a sentence: a verb's synonyms, and the parts that go with it in any
//! order. A `reading::Phrasebook` makes these from a file.

use std::collections::{HashMap, HashSet};

/// The option that names the piece which an order is for.
pub(crate) const UNIT: &str = "unit";
/// Stands for an option where a part says where the piece is. The reader checks that itself, and
/// finds the piece by it.
pub(crate) const FROM: &str = "from";

#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// The command that it gives.
    pub verb: String,
    /// The phrases that say the verb: by each form of a first word, the words that may follow it.
    pub words: HashMap<String, Vec<Vec<String>>>,
    /// Every word of those phrases and of its patterns.
    pub known: HashSet<String>,
    pub parts: Vec<Part>,
    /// The option that takes the sentence's subject.
    pub subject: Option<&'static str>,
    pub needs: Vec<&'static str>,
    /// Options with the value that they have unless a part sets them.
    pub defaults: Vec<(String, String)>,
    /// A needed option that may be left out where only one value is legal.
    pub implied: Option<&'static str>,
    pub is_verb_optional: bool,
    /// It says where a piece is to be, so "1 in Akodo" is an order and no remark.
    pub is_placing: bool,
    /// A piece has one such order a turn, so a second would replace the first.
    pub is_once: bool,
    /// It is never guessed at, nor picked out of words that were not understood.
    pub is_grave: bool,
    /// It is an order only where nothing else is said, and talk where it is not legal: "ok".
    pub is_assent: bool,
    /// It changes an order that stands, unless its words can be part of the order before it.
    pub is_amendment: bool,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub pattern: Vec<Element>,
    /// Without one, the words are accounted for and change nothing.
    pub option: Option<&'static str>,
    /// The option's value, with `{}` for what the pattern takes.
    pub value: &'static str,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Anywhere,
    /// Before every other part, but after the subject.
    First,
    /// After all that is needed.
    Last,
    /// Anywhere. Its value goes at the end of the option's.
    Added,
}

#[derive(Debug)]
pub(crate) struct Element {
    pub takes: Takes,
    pub is_optional: bool,
    pub is_list: bool,
}

#[derive(Debug)]
pub(crate) enum Takes {
    Words(Vec<Vec<String>>),
    Name(String),
    Number,
    Square,
}
