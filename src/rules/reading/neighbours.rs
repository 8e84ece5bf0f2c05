//! How one segment of a message bears on those beside it.

use std::ops::Range;

use super::asides::{is_verb_at, starts_with_piece};
use super::clause::Clause;
use super::commands;
use super::english::{self, Doubt, Role};
use super::pattern::Taken;
use super::segments::{Segment, joints};
use super::text::Text;
use super::words::{COMMA, QUOTE, Word};
use crate::rules::seam::usage::{Element, FROM, Takes, UNIT};
use crate::rules::seam::vocabulary::{Name, OWN, Scope};

/// Its functions take segments by their positions.
#[derive(Clone, Copy)]
pub struct Message<'a, 'b> {
    pub text: &'b Text<'a>,
    pub segments: &'b [Segment<'a>],
}

impl Message<'_, '_> {
    pub fn is_joined_by(&self, index: usize, key: &str) -> bool {
        joints(self.text, self.segments, index).any(|it| it == key)
    }

    pub fn words(&self, segments: &Range<usize>) -> Range<usize> {
        self.segments[segments.start].range.start..self.segments[segments.end - 1].range.end
    }

    /// Whether a sentence has an order of its own, for its doubts to be about.
    pub fn has_own_order(&self, sentence: &Range<usize>) -> bool {
        let (text, words) = (self.text, self.words(sentence));
        let has_verb = || words.clone().any(|at| is_verb_at(text, at));
        let is_conditional = text.has_role(words.start, Role::Doubt(Doubt::Condition));
        sentence.clone().any(|index| self.segments[index].clause().is_some())
            || text.key(words.start) == QUOTE
            || starts_with_piece(text, &words).is_some()
            || has_verb() && !is_conditional
            || is_conditional && words.clone().skip(2).any(|at| text.has_role(at, Role::Person))
    }

    /// Words that only lead up to an order: "I am hurt, so rest", "Sound the drums, we march!"
    pub fn explains(&self, index: usize, sentence: &Range<usize>) -> bool {
        let Some(next) = self.segments[..sentence.end].get(index + 1).and_then(Segment::clause)
        else {
            return false;
        };
        let range = self.segments[index].range.clone();
        // "In Bob's place, I march" is about something else.
        let sets_scene =
            ["in", "on", "at", "as", "for", "with", "by"].contains(&self.text.key(range.start));
        let is_foreign =
            |at| self.text.name_end(at).is_some() && !self.text.has_role(at, Role::Myself);
        let is_bare = !range.clone().any(is_foreign);
        let is_own = self.text.has_role(range.start, Role::Person);
        let is_full = next.seen.has_person || next.seen.names_piece() || next.seen.has_part;
        let leads_on =
            self.is_joined_by(index, COMMA) && is_full || self.is_joined_by(index, "and") && is_own;
        (next.seen.verb.is_some() || next.seen.has_subject)
            && !next.usage.is_grave
            && !sets_scene
            && !self.qualifies(index, next)
            && (self.is_joined_by(index, "so") || is_bare && leads_on)
    }

    /// Whether a segment has a word of one of an order's amounts and manners, or names the piece that it lacks.
    pub fn qualifies(&self, index: usize, order: &Clause) -> bool {
        let usage = order.usage;
        let is_manner = |option| option != FROM && option != UNIT && !usage.needs.contains(&option);
        let parts = || usage.parts.iter().filter(|part| part.option.is_some_and(is_manner));
        let is_of_manner = |word: &Word| {
            let has_it = |element: &Element| match &element.takes {
                Takes::Words(phrases) => {
                    phrases.iter().any(|phrase| *phrase == [word.key.as_str()])
                }
                Takes::Number => word.is_number() && !word.is_item,
                Takes::Name(_) | Takes::Square => false,
            };
            !english::is_link(&word.key) && parts().flat_map(|part| &part.pattern).any(has_it)
        };
        let range = self.segments[index].range.clone();
        let is_piece = |at| self.text.names(at).any(|it| it.kind == OWN && it.scope != Scope::Me);
        let lacks_piece = usage.subject.is_some()
            && commands::subject(order).is_empty()
            && !order.seen.has_origin
            && !order.seen.has_person;
        lacks_piece && range.clone().any(is_piece)
            || self.text.words[range].iter().any(is_of_manner)
    }

    /// Whether no order stands between a word and a segment.
    pub fn is_alone_from(&self, word: usize, index: usize) -> bool {
        let before = self.segments[..index].iter().filter(|segment| segment.range.start >= word);
        before.into_iter().all(|segment| segment.clause().is_none())
    }

    /// "A4 instead of B2" changes a list, and does not give one.
    pub fn takes_list(&self, index: usize) -> bool {
        self.segments[index].clause().is_some_and(|order| {
            let parts =
                order.parts.iter().filter(|(part, _)| part.option.is_some_and(|it| it != UNIT));
            parts.flat_map(|(part, _)| &part.pattern).any(|element| element.is_list)
        })
    }

    /// "Charge with the spears, not the knights" only stresses what the order has said.
    pub fn names_another(&self, index: usize, sentence: &Range<usize>) -> bool {
        let (text, range) = (self.text, &self.segments[index].range);
        let Some(order) = self.segments[sentence.start..index].last().and_then(Segment::clause)
        else {
            return false;
        };
        let is_not = |(end, role)| (role == Role::Doubt(Doubt::Negation)).then_some(end);
        let Some(at) = text.roles(range.start).filter_map(is_not).max() else { return false };
        let at = at + usize::from(text.key(at) == "the");
        let taken = order.subject.iter().chain(order.parts.iter().flat_map(|(_, taken)| taken));
        let said =
            taken.flat_map(|taken| if let Taken::Name(names) = taken { &names[..] } else { &[] });
        let said: Vec<_> = said.collect();
        let is_other =
            |name: &Name| said.iter().any(|it| it.kind == name.kind && it.scope == Scope::One);
        text.name_end(at) == Some(range.end)
            && text.names(at).any(is_other)
            && text.names(at).all(|name| said.iter().all(|it| it.value != name.value))
    }

    /// In `1 Ikoma, 2 Shiba if it is empty, 3 stand` the condition is on one order.
    pub fn is_own_condition(&self, index: usize, sentence: &Range<usize>) -> bool {
        let names_piece = |index: usize| {
            sentence.contains(&index)
                && self.segments[index].clause().is_some_and(|it| it.seen.names_piece())
        };
        index > 0
            && names_piece(index - 1)
            && names_piece(index + 1)
            && joints(self.text, self.segments, index - 1).next().is_none()
            && !sentence.clone().any(|index| self.is_joined_by(index, "and"))
    }
}
