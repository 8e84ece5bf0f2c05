//! A scenario's own titles in all that a rule set says.
//!
//! A rule set's `text` is written with the original words. They are replaced here, on the way out.

use super::RuleSet;
use crate::rules::seam::world::World;
use crate::rules::seam::{
    Card, Drawing, Given, Label, MenuEntry, Offer, Outcome, Reckoning, Refusal, Room, SeatInfo,
    Target, Telling,
};
use crate::text::glossary::Glossary;
use crate::text::names::NameError;

pub trait Wording: RuleSet {
    const WORLD: &'static World;

    fn glossary(&self) -> Option<&Glossary> {
        None
    }

    fn glossary_in(_view: &Self::View) -> Option<&Glossary> {
        None
    }

    /// A role's key in `[titles]` is its name.
    fn role_title(&self, role: &str) -> Option<String> {
        let usual = Self::WORLD.titles().find(|word| word.0 == role)?.1;
        Some(self.glossary()?.word(usual)).filter(|title| *title != usual).map(str::to_owned)
    }
}

pub(super) fn reworded<T: Reword>(glossary: Option<&Glossary>, mut said: T) -> T {
    if let Some(glossary) = glossary.filter(|glossary| !glossary.is_empty()) {
        said.reword(glossary);
    }
    said
}

/// Writes the functions that one part has under the same name and signature, and that say something.
macro_rules! in_own_words {
    ($part:ident: $(fn $name:ident(&self $(, $arg:ident: $kind:ty)*) -> $out:ty;)*) => {
        $(fn $name(&self $(, $arg: $kind)*) -> $out {
            reworded(self.glossary(), $part::$name(self $(, $arg)*))
        })*
    };
    ($part:ident: $(fn $name:ident($view:ident: $seen:ty $(, $arg:ident: $kind:ty)*) -> $out:ty;)*) => {
        $(fn $name($view: $seen $(, $arg: $kind)*) -> $out {
            reworded(Self::glossary_in($view), <Self as $part>::$name($view $(, $arg)*))
        })*
    };
}
pub(super) use in_own_words;

pub(super) trait Reword {
    fn reword(&mut self, glossary: &Glossary);
}

impl Reword for String {
    fn reword(&mut self, glossary: &Glossary) {
        *self = glossary.apply(self);
    }
}

impl<T: Reword> Reword for Vec<T> {
    fn reword(&mut self, glossary: &Glossary) {
        self.iter_mut().for_each(|item| item.reword(glossary));
    }
}

impl<T: Reword> Reword for Option<T> {
    fn reword(&mut self, glossary: &Glossary) {
        self.iter_mut().for_each(|item| item.reword(glossary));
    }
}

impl<T: Reword> Reword for Result<T, Refusal> {
    fn reword(&mut self, glossary: &Glossary) {
        match self {
            Ok(said) => said.reword(glossary),
            Err(refusal) => refusal.reword(glossary),
        }
    }
}

/// Names the fields of each type that hold words.
macro_rules! words_in {
    ($($name:ident $(<$order:ident>)?: $($field:ident),+;)*) => {
        $(impl$(<$order>)? Reword for $name$(<$order>)? {
            fn reword(&mut self, glossary: &Glossary) {
                $(self.$field.reword(glossary);)+
            }
        })*
    };
}

words_in! {
    Drawing: caption;
    Given<O>: text;
    Label: text, menu, detail;
    Offer<O>: piece, target;
    Outcome: story;
    Room: topic, badges;
    SeatInfo: title, badge;
    Telling: card;
}

impl Reword for Card {
    fn reword(&mut self, glossary: &Glossary) {
        let fields = self.fields.iter_mut().flat_map(|(heading, text)| [heading, text]);
        let all = self.lines.iter_mut().chain(fields).chain([&mut self.title, &mut self.footer]);
        all.for_each(|text| text.reword(glossary));
    }
}

impl Reword for Reckoning {
    fn reword(&mut self, glossary: &Glossary) {
        let standings = self.standings.iter_mut().map(|(_, text)| text);
        let fates = self.fates.iter_mut().map(|(_, text)| text);
        standings.chain(fates).chain(&mut self.fallen).for_each(|text| text.reword(glossary));
    }
}

impl Reword for Target {
    fn reword(&mut self, glossary: &Glossary) {
        let (Self::Place(name) | Self::Piece(name) | Self::Word(name)) = self;
        name.reword(glossary);
    }
}

impl<O> Reword for MenuEntry<O> {
    fn reword(&mut self, glossary: &Glossary) {
        if let Self::Link(link) = self {
            link.label.reword(glossary);
            link.heading.reword(glossary);
        }
    }
}

impl Reword for Refusal {
    fn reword(&mut self, glossary: &Glossary) {
        match self {
            Self::Rule { why, .. }
            | Self::Value { wanted: why, .. }
            | Self::NotNow(why)
            | Self::NotYours(why)
            | Self::Unreadable(why) => why.reword(glossary),
            // What was sought is a fixed text, so it can only be left unsaid.
            Self::Name(NameError::Unknown { what, .. }) if glossary.apply(what) != *what => {
                *what = "one";
            }
            Self::Faults(faults) => {
                let texts = faults.iter_mut().flat_map(|it| [&mut it.cause, &mut it.mend]);
                texts.for_each(|text| text.reword(glossary));
            }
            Self::Name(_) | Self::File(_) | Self::Missing(_) => {}
        }
    }
}

/// The same for a result whose success has no words.
pub(super) fn refused<T>(
    glossary: Option<&Glossary>,
    result: Result<T, Refusal>,
) -> Result<T, Refusal> {
    result.map_err(|refusal| reworded(glossary, refusal))
}
