//! What a rule set declares about itself. Slash commands, help and docs are all made from it.

use super::{Card, Refusal};

#[derive(Debug)]
pub struct Info {
    /// The value of `rules` in a scenario, and the name of its own slash command.
    pub name: &'static str,
    pub about: &'static str,
    /// Goes up whenever the same orders and dice would give another result.
    pub version: u32,
    /// Its page of the manual, which `/rules` shows: `## Sections`, and rules as `- **T1** ...`.
    pub rulebook: &'static str,
    /// A few lines that get a newcomer through a first turn, each in Markdown.
    pub primer: &'static str,
    pub scenarios: &'static [BuiltIn],
    /// Every role of `/join`.
    pub roles: &'static [&'static str],
    /// "Day", "Turn" or "Round".
    pub turn_word: &'static str,
    /// The turn's length where neither the GM nor the scenario gives one.
    pub default_turn: &'static str,
    /// Which of `move`, `rest`, `duel`, `battle`, `attack` and the GM's `spawn` it takes.
    pub shared: &'static [Shared],
    /// The subcommands of its own slash command; at most 25.
    pub verbs: &'static [Verb],
    pub calculators: &'static [Calculator],
}

impl Info {
    /// The usual heading of a turn, such as "Day 3".
    pub(crate) fn title(&self, turn: u32) -> String {
        match turn {
            0 => "Setting up".to_owned(),
            turn => format!("{} {turn}", self.turn_word),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

/// A rule set's use of a shared verb. The referee refuses the verbs and options not listed.
#[derive(Debug)]
pub struct Shared {
    pub verb: &'static str,
    /// In DM text, the first is the one whose name may be left out.
    pub options: &'static [&'static str],
    /// What it does in this game.
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anyone,
    Player,
    Gm,
    /// A seat's order if the person has one, else the GM's.
    PlayerOrGm,
}

#[derive(Clone, Copy, Debug)]
pub struct Verb {
    pub name: &'static str,
    /// At most 100 characters.
    pub about: &'static str,
    pub who: Who,
    /// The required ones first.
    pub params: &'static [Param],
    /// Given with no option, it opens a form with its first five that are no file.
    pub form: bool,
}

impl Verb {
    pub const fn new(
        who: Who,
        name: &'static str,
        about: &'static str,
        params: &'static [Param],
    ) -> Self {
        Self { name, about, who, params, form: false }
    }

    pub const fn with_form(mut self) -> Self {
        self.form = true;
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The name of something, with autocomplete.
    Name,
    /// Free text on one line.
    Text,
    /// Free text, which a form takes on many lines.
    Lines,
    Number,
    Flag,
    File,
    /// A member of the server.
    Person,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    /// At most 100 characters.
    pub about: &'static str,
    pub kind: Kind,
    pub required: bool,
}

impl Param {
    pub const fn required(kind: Kind, name: &'static str, about: &'static str) -> Self {
        Self { name, about, kind, required: true }
    }

    pub const fn optional(kind: Kind, name: &'static str, about: &'static str) -> Self {
        Self { name, about, kind, required: false }
    }
}

/// Exact odds from typed numbers alone: `/odds of:duel mine:20 4 theirs:18 5`.
#[derive(Debug)]
pub struct Calculator {
    /// Unique over all rule sets.
    pub name: &'static str,
    /// What the numbers mean, with an example.
    pub usage: &'static str,
    pub work: fn(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal>,
}
