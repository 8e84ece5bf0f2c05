//! A place in a typed roll.

use super::notation::{Cause, Test};
use crate::text::shorten;

/// A copy is a place to go back to.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a str,
}

/// A character as notation has it: in lower case, and with one form of each sign.
pub fn plainly(c: char) -> char {
    match c {
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '÷' => '/',
        // The full-width forms of East Asian keyboards.
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8).to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<char> {
        self.rest.chars().next().map(plainly)
    }

    /// Says whether there were any.
    pub fn skip_spaces(&mut self) -> bool {
        !self.take_while(char::is_whitespace).is_empty()
    }

    pub fn spaced(mut self) -> Self {
        self.skip_spaces();
        self
    }

    /// The next character, if it is one of `any`.
    pub fn take(&mut self, any: &str) -> Option<char> {
        let found = self.peek().filter(|c| any.contains(*c))?;
        self.rest = &self.rest[self.rest.chars().next()?.len_utf8()..];
        Some(found)
    }

    /// As it was typed.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        let end = self.rest.find(|c| !wanted(plainly(c))).unwrap_or(self.rest.len());
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    pub fn word(&mut self) -> String {
        self.take_while(char::is_alphabetic).chars().map(plainly).collect()
    }

    /// Reads something, and stays in place if it is not there.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn number(&mut self) -> Option<i64> {
        self.attempt(|at| {
            let digits: String =
                at.take_while(|c| c.is_ascii_digit()).chars().map(plainly).collect();
            digits.parse::<u32>().ok().map(i64::from)
        })
    }

    /// `>3`, `<=2` or `=6`.
    pub fn comparison(&mut self) -> Option<Test> {
        self.attempt(|at| {
            let sign = at.take("<>=≤≥")?;
            let step = i64::from(at.take("=").is_none() && "<>".contains(sign));
            at.skip_spaces();
            let number = at.number()?;
            Some(match sign {
                '<' | '≤' => Test::AtMost(number - step),
                '>' | '≥' => Test::AtLeast(number + step),
                _ => Test::Is(number),
            })
        })
    }

    /// The `d` of `2d6`, or its German or Russian letter.
    pub fn die_letter(&mut self) -> Option<char> {
        self.take("dwкд")
    }

    /// Whether `2d6`, `d%` or the like comes next.
    pub fn is_at_dice(mut self) -> bool {
        self.number();
        self.die_letter().is_some()
            && (self.number().is_some() || self.peek() == Some('%') || self.word() == "f")
    }

    pub fn stuck(self) -> Cause {
        match self.rest.trim() {
            "" => "The roll stops short.".to_owned(),
            rest => format!("The bot does not understand \"{}\" here.", shorten(rest, 40)),
        }
    }
}
