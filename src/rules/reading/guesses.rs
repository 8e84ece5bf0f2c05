//! The best readings of words that were not understood. They are only ever offered.

use std::ops::Range;

use super::clause::{Clause, cost};
use super::commands::{self, Context, Reading};
use super::english::{Doubt, Role};
use super::lexicon::MAX_CORRECTIONS;
use super::segments;
use super::text::Text;
use super::walk;

/// A guess is made at no longer a segment.
const MAX_WORDS: usize = 24;

pub fn guesses<'a>(
    text: &Text<'a>,
    range: Range<usize>,
    context: &Context<'a>,
) -> Vec<Reading<'a>> {
    let mut found = Vec::new();
    if range.len() > MAX_WORDS {
        return found;
    }
    let mut add = |text: &Text<'a>, clause: &Clause<'a>| {
        let is_safe = !clause.usage.is_grave
            && (!clause.seen.is_incomplete || clause.seen.names_piece())
            && !clause.usage.is_assent
            && !clause.seen.has_unknown;
        found.extend(
            commands::readings(text, clause, context).into_iter().flatten().filter(|_| is_safe),
        );
    };
    let mut is_mended = false;
    for corrected in (0..MAX_CORRECTIONS).map_while(|choice| text.corrected(range.clone(), choice))
    {
        let segments = segments::cut(&corrected);
        if segments.iter().all(|segment| {
            segment.is_talk || segment.clause().is_some_and(|it| !it.seen.has_unknown)
        }) {
            is_mended = true;
            segments
                .iter()
                .flat_map(|segment| &segment.clauses)
                .for_each(|clause| add(&corrected, clause));
        }
    }
    let is_against = |at| {
        [Doubt::Negation, Doubt::Condition]
            .map(Role::Doubt)
            .iter()
            .any(|role| text.has_role(at, *role))
    };
    if !is_mended && !range.clone().any(is_against) {
        among_other_words(text, range).iter().for_each(|clause| add(text, clause));
    }
    found
}

/// The order that is left when the fewest words are passed over, if it is more than a stray verb.
fn among_other_words<'a>(text: &Text<'a>, range: Range<usize>) -> Vec<Clause<'a>> {
    let mut clauses = walk::clauses(text, range.start, range.end, true);
    let cost =
        |clause: &Clause| clause.seen.cost + (range.end - clause.end) as u32 * cost::SKIPPED_WORD;
    clauses.retain(|clause| {
        let is_full = clause.seen.verb.is_some() && clause.seen.has_part;
        !clause.seen.is_incomplete
            && (is_full || cost(clause) <= 2 * cost::SKIPPED_WORD + cost::IMPLIED)
    });
    let least = clauses.iter().map(cost).min();
    clauses.retain(|clause| Some(cost(clause)) == least);
    clauses
}
