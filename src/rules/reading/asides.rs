//! What the words that are no order are: talk, a doubt, or an order gone wrong.

use std::ops::Range;

use super::clause::Clause;
use super::english::{Doubt, Role};
use super::segments::Segment;
use super::text::Text;
use super::walk;
use crate::rules::seam::vocabulary::OWN;

/// What a segment that is no order is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    /// It says nothing against the orders near it.
    Harmless,
    Doubt(Doubt),
    /// "No, wait", with nothing after it.
    SecondThoughts,
    /// An order for another piece, or one with a slip in it.
    BadOrder,
    /// It starts with a verb, so it may qualify the order before it.
    Sequel,
    Prose,
}

pub fn aside(text: &Text, segment: &Segment) -> Option<Aside> {
    let range = segment.range.clone();
    if let Some(clause) = segment.clause() {
        return (clause.seen.is_incomplete && !clause.seen.names_piece()).then_some(Aside::Sequel);
    }
    let is_slip = || {
        let corrected = text.corrected(range.clone(), 0);
        corrected
            .is_some_and(|it| as_order(&it, 0..it.len()).is_some_and(|it| !it.seen.is_incomplete))
    };
    let is_correction =
        |at| text.has_role(at, Role::Correction) || text.has_role(at, Role::Instead);
    let is_known = range.clone().all(|at| !text.tags[at].is_unknown);
    let is_reason = text.has_role(range.start, Role::Reason);
    Some(match doubt_in(text, range.clone()) {
        _ if segment.is_talk => Aside::Harmless,
        Some(Doubt::Negation | Doubt::Talk) | None if is_reason => Aside::Harmless,
        Some(doubt) => Aside::Doubt(doubt),
        None if is_known && (is_correction(range.start) || text.key(range.start) == "wait") => {
            Aside::SecondThoughts
        }
        None if starts_with_piece(text, &range).is_some() || is_slip() => Aside::BadOrder,
        None if is_verb_at(text, opening(text, &range)) => Aside::Sequel,
        None => Aside::Prose,
    })
}

/// The gravest doubt that these words raise. The longest phrase at each word counts.
fn doubt_in(text: &Text, range: Range<usize>) -> Option<Doubt> {
    let (mut at, mut found) = (range.start, Vec::new());
    while at < range.end {
        let roles = || text.roles(at).filter(|(end, _)| *end <= range.end);
        let end = roles().map(|(end, _)| end).chain(text.name_end(at)).fold(at + 1, usize::max);
        found.extend(roles().filter_map(|(its_end, role)| match role {
            Role::Doubt(doubt) if its_end == end => Some(doubt),
            _ => None,
        }));
        at = end;
    }
    found.into_iter().min()
}

/// Where a segment's own words start, after its number and courtesies.
fn opening(text: &Text, range: &Range<usize>) -> usize {
    let mut at = range.start;
    loop {
        let leads = |role| {
            matches!(
                role,
                Role::Courtesy
                    | Role::Opener
                    | Role::Person
                    | Role::Helper
                    | Role::Article
                    | Role::Possessive
            )
        };
        let end = text.roles(at).filter(|(_, role)| leads(*role)).map(|(end, _)| end).max();
        let is_number = text.words[at].is_item && !text.lexicon.vocabulary.numbers_items;
        match end
            .or(is_number.then_some(at + 1))
            .filter(|end| *end < range.end && text.name_end(at).is_none())
        {
            Some(end) => at = end,
            None => return at,
        }
    }
}

pub fn is_verb_at(text: &Text, at: usize) -> bool {
    text.lexicon.is_command(text.key(at))
        || text.lexicon.usages().any(|usage| walk::verb_ends(text, usage, at).next().is_some())
}

/// The own piece or number that a segment starts with.
pub fn starts_with_piece(text: &Text, range: &Range<usize>) -> Option<usize> {
    let at = opening(text, range);
    let is_numbered = text.lexicon.vocabulary.numbers_items && text.words[at].is_number();
    (is_numbered || text.names(at).any(|name| name.kind == OWN)).then_some(at)
}

/// The reading of some words as exactly one order.
fn as_order<'a>(text: &Text<'a>, range: Range<usize>) -> Option<Clause<'a>> {
    let clauses = walk::clauses(text, range.start, range.end, false).into_iter();
    let mut whole = clauses.filter(|it| it.end == range.end && !it.seen.has_unknown);
    whole.find(|it| !it.seen.is_incomplete || it.usage.needs.len() == 1 && !it.seen.has_part)
}

/// The order that "don't go to Sakai" negates.
pub fn negated<'a>(text: &Text<'a>, range: &Range<usize>) -> Option<Clause<'a>> {
    let is_not = |(end, role): (usize, Role)| (role == Role::Doubt(Doubt::Negation)).then_some(end);
    let (at, after) =
        range.clone().find_map(|at| Some((at, text.roles(at).filter_map(is_not).max()?)))?;
    let is_plain = (range.start..at).all(|at| !text.tags[at].is_unknown && !is_verb_at(text, at));
    as_order(text, after..range.end).filter(|_| is_plain && after < range.end)
}
