//! One way of putting an order in a sentence: a verb's synonyms, and the parts that go with it in
//! any order.
//!
//! A pattern is a row of elements with spaces between them, such as `with [just|only] # men`:
//!
//! | Element | Takes |
//! | --- | --- |
//! | `to\|up_to` | Any of these words, in lower case, with numbers as digits and `_` for a space |
//! | `<place>` | A name of that kind |
//! | `#` | A number |
//! | `@` | A square of a grid, such as `C4` |
//! | `[...]` | The same, or nothing |
//! | `<own>+`, `@+` | One or more |

/// The option that names the piece which an order is for.
pub(crate) const UNIT: &str = "unit";
/// Stands for an option where a part says where the piece is. The reader checks that itself, and
/// finds the piece by it.
pub(crate) const FROM: &str = "from";

/// The verbs of going somewhere, in any game.
pub(crate) const GO: &str = "move|mv|go|march|head|advance|proceed|travel|walk|ride|run|send|bring|\
    lead|push|enter|off|set out|set off|set forth|head out|head off|head over|move out|move on|\
    move over|move up|march out|march off|march on|push on|press on|ride out|go over|go back|\
    head back|move back|march back|relocate|shift|onward|onwards|\
    pull|pull back|journey|trek|continue|carry on|cross|dispatch|direct|redeploy|redirect|reroute|divert|transfer|get|\
    go with|make for|bound|en route|on my way|on our way|destination|next stop|set course|strike out";
/// The links that lead to a destination.
pub(crate) const TO: &str = "to|toward|towards|into|onto|in|on|for|upon|unto|over_to|back_to|out_to|\
    out_into|out_onto|up_to|down_to|on_to|in_to|straight_to|straight_for|in_the_direction_of";

#[derive(Debug, Default)]
pub(crate) struct Usage {
    /// The command that it gives.
    pub verb: String,
    /// The phrases that say the verb. The first word of each may end in -s or -ing.
    pub words: Vec<Vec<String>>,
    pub parts: Vec<Part>,
    /// The option that takes the sentence's subject.
    pub subject: Option<&'static str>,
    pub needs: Vec<&'static str>,
    /// Options with the value that they have unless a part sets them.
    pub defaults: Vec<(&'static str, String)>,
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

fn phrases(text: &str) -> Vec<Vec<String>> {
    let words = |phrase: &str| phrase.split([' ', '_']).map(str::to_owned).collect();
    text.split('|').filter(|phrase| !phrase.is_empty()).map(words).collect()
}

fn element(text: &str) -> Element {
    let inner = text.trim_matches(['[', ']']);
    let takes = match inner.trim_end_matches('+') {
        "#" => Takes::Number,
        "@" => Takes::Square,
        name if name.starts_with('<') => Takes::Name(name.trim_matches(['<', '>']).to_owned()),
        words => Takes::Words(phrases(words)),
    };
    Element { takes, is_optional: inner != text, is_list: inner.ends_with('+') }
}

impl Usage {
    /// `words` has `|` between its phrases.
    pub fn new(verb: &str, words: &str) -> Self {
        Self { verb: verb.to_owned(), words: phrases(words), ..Self::default() }
    }

    fn part(
        mut self,
        option: Option<&'static str>,
        value: &'static str,
        pattern: &str,
        position: Position,
    ) -> Self {
        let pattern = pattern.split(' ').map(element).collect();
        self.parts.push(Part { pattern, option, value, position });
        self
    }

    /// The sentence may start with the pieces that it is for.
    pub fn by_unit(self) -> Self {
        self.by(UNIT)
    }

    pub fn by(self, option: &'static str) -> Self {
        Self { subject: Some(option), ..self }
    }

    /// Where the piece stands: a bare place that comes first, or one with a word before it.
    pub fn from(self, first: &str, anywhere: &str) -> Self {
        self.takes_first(FROM, first).takes(FROM, anywhere)
    }

    pub fn takes_first(self, option: &'static str, pattern: &str) -> Self {
        self.part(Some(option), "{}", pattern, Position::First)
    }

    pub fn takes(self, option: &'static str, pattern: &str) -> Self {
        self.sets(option, "{}", pattern)
    }

    pub fn takes_last(self, option: &'static str, pattern: &str) -> Self {
        self.part(Some(option), "{}", pattern, Position::Last)
    }

    pub fn needs(self, option: &'static str, pattern: &str) -> Self {
        self.takes(option, pattern).must_have(option)
    }

    pub fn must_have(mut self, option: &'static str) -> Self {
        self.needs.push(option);
        self
    }

    pub fn sets(self, option: &'static str, value: &'static str, pattern: &str) -> Self {
        self.part(Some(option), value, pattern, Position::Anywhere)
    }

    pub fn adds(self, option: &'static str, value: &'static str, pattern: &str) -> Self {
        self.part(Some(option), value, pattern, Position::Added)
    }

    pub fn allows(self, pattern: &str) -> Self {
        self.part(None, "", pattern, Position::Anywhere)
    }

    pub fn with(mut self, option: &'static str, value: &str) -> Self {
        self.defaults.push((option, value.to_owned()));
        self
    }

    pub fn implies(self, option: &'static str) -> Self {
        Self { implied: Some(option), ..self }
    }

    pub fn or_no_verb(self) -> Self {
        Self { is_verb_optional: true, ..self }
    }

    pub fn placing(self) -> Self {
        Self { is_placing: true, ..self }
    }

    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    pub fn grave(self) -> Self {
        Self { is_grave: true, ..self }
    }

    pub fn amendment(self) -> Self {
        Self { is_amendment: true, ..self }
    }

    pub fn assent(self) -> Self {
        Self { is_assent: true, ..self }
    }
}
