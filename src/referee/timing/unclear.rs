//! Why a time was not taken, and what may have been meant.

use crate::rules::seam::Refusal;
use crate::text::{code, either, shorten};

/// An option that holds a time, as a refusal names it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub option: &'a str,
    pub typed: &'a str,
    /// What it must be.
    pub wanted: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unclear {
    pub refusal: Box<Refusal>,
    /// The option, and each value that it may have been meant to have.
    pub option: String,
    pub readings: Vec<String>,
}

impl Field<'_> {
    pub fn must_be(self, wanted: &str) -> Unclear {
        self.unclear(Refusal::value(self.option, self.typed, wanted), Vec::new())
    }

    /// `cause` is a sentence.
    pub fn refuse(self, cause: &str) -> Unclear {
        let text = format!("{cause} {} must be {}.", code(self.option), self.wanted);
        self.unclear(Refusal::unreadable(text), Vec::new())
    }

    pub fn unknown(self, word: &str) -> Unclear {
        self.refuse(&format!("The bot does not understand \"{}\" here.", shorten(word, 40)))
    }

    pub fn ask(self, cause: &str, readings: Vec<String>) -> Unclear {
        let text = format!("{cause} Do you mean {}?", either(readings.iter().map(code)));
        self.unclear(Refusal::unreadable(text), readings)
    }

    /// Asks about all that was typed.
    pub fn ask_which(self, readings: Vec<String>) -> Unclear {
        let typed = shorten(self.typed.trim(), 60);
        self.ask(&format!("\"{typed}\" can be read in more than one way."), readings)
    }

    fn unclear(self, refusal: Refusal, readings: Vec<String>) -> Unclear {
        Unclear { refusal: Box::new(refusal), option: self.option.to_owned(), readings }
    }
}

impl From<Unclear> for Refusal {
    fn from(unclear: Unclear) -> Self {
        *unclear.refusal
    }
}

impl From<Refusal> for Unclear {
    fn from(refusal: Refusal) -> Self {
        Self { refusal: Box::new(refusal), option: String::new(), readings: Vec::new() }
    }
}
