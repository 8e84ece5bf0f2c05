//! Why something was declined.

use std::fmt;

use crate::text::names::NameError;
use crate::text::{DecodeError, code};

/// A declined command. The game is as it was, and no die was rolled. Each sentence should say what
/// to do instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    File(#[from] DecodeError),
    #[error("That needs {} as well.", code(format!("{}:", .0)))]
    Missing(String),
    #[error("{} must be {wanted}, not \"{typed}\".", code(option))]
    Value { option: String, typed: String, wanted: String },
    /// A numbered rule forbids it.
    #[error("{why} ({rule})")]
    Rule { rule: &'static str, why: String },
    /// It may be possible at another time.
    #[error("{0}")]
    NotNow(String),
    /// It is for somebody else to do.
    #[error("{0}")]
    NotYours(String),
    /// It makes no sense as it was typed.
    #[error("{0}")]
    Unreadable(String),
    #[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
    Faults(Vec<Diagnostic>),
}

impl Refusal {
    pub fn rule(rule: &'static str, why: impl Into<String>) -> Self {
        Self::Rule { rule, why: why.into() }
    }

    pub fn not_now(why: impl Into<String>) -> Self {
        Self::NotNow(why.into())
    }

    pub fn not_yours(why: impl Into<String>) -> Self {
        Self::NotYours(why.into())
    }

    pub fn unreadable(why: impl Into<String>) -> Self {
        Self::Unreadable(why.into())
    }

    pub fn value(option: &str, typed: &str, wanted: impl Into<String>) -> Self {
        Self::Value {
            option: option.into(),
            typed: crate::text::shorten(typed, 60),
            wanted: wanted.into(),
        }
    }
}

/// An error in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: Option<usize>,
    /// A sentence.
    pub cause: String,
    /// A hint at the fix, as a sentence.
    pub mend: String,
}

impl Diagnostic {
    pub fn new(line: Option<usize>, cause: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), mend: mend.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "Line {line}: ")?;
        }
        f.write_str(format!("{} {}", self.cause, self.mend).trim_end())
    }
}
