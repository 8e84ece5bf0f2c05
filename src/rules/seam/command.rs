//! A command as it was typed, whichever front end it came through.

use super::Refusal;
use crate::text::names::fold;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// To the referee the whole name, such as `gm close`. A rule set gets the last word alone.
    pub verb: String,
    pub options: Vec<(String, String)>,
    pub file: Option<Upload>,
}

impl Command {
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.to_owned(), ..Self::default() }
    }

    pub fn with(mut self, option: &str, value: impl ToString) -> Self {
        self.options.retain(|(name, _)| name != option);
        self.options.push((option.to_owned(), value.to_string()));
        self
    }

    /// An option's value, unless it is absent or blank.
    pub fn get(&self, option: &str) -> Option<&str> {
        let value = self.options.iter().find(|(name, _)| name == option)?.1.trim();
        (!value.is_empty()).then_some(value)
    }

    pub fn need(&self, option: &str) -> Result<&str, Refusal> {
        self.get(option).ok_or_else(|| Refusal::Missing(option.to_owned()))
    }

    pub fn number(&self, option: &str) -> Result<Option<u32>, Refusal> {
        self.get(option).map(|typed| Self::parse_number(option, typed)).transpose()
    }

    pub fn flag(&self, option: &str) -> Result<Option<bool>, Refusal> {
        self.get(option).map(|typed| Self::parse_flag(option, typed)).transpose()
    }

    /// No count in any game comes near the bound, and sums of such numbers cannot overflow.
    pub fn parse_number(option: &str, typed: &str) -> Result<u32, Refusal> {
        let number = typed.trim().parse().ok().filter(|n| *n <= 1_000_000);
        number.ok_or_else(|| Refusal::value(option, typed, "a whole number from 0 to 1000000"))
    }

    pub fn parse_flag(option: &str, typed: &str) -> Result<bool, Refusal> {
        match fold(typed).as_str() {
            "true" | "yes" | "y" | "on" | "1" => Ok(true),
            "false" | "no" | "n" | "off" | "0" => Ok(false),
            _ => Err(Refusal::value(option, typed, "true or false")),
        }
    }
}
