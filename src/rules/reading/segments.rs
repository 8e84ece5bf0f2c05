//! Cutting a message into orders and the rest, so that as much as possible is understood.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::clause::{Clause, cost};
use super::commands;
use super::english::{Doubt, Role};
use super::referee::READY;
use super::text::Text;
use super::walk;
use super::words::{COLON, COMMA, DASH};
use crate::rules::seam::usage::{Position, UNIT};

#[derive(Clone)]
pub struct Segment<'a> {
    pub range: Range<usize>,
    /// The equally good readings of it as an order.
    pub clauses: Vec<Clause<'a>>,
    /// It is only thanks, a greeting or the like.
    pub is_talk: bool,
    /// The words before it could as well be cut another way.
    pub is_tied: bool,
}

impl<'a> Segment<'a> {
    pub fn clause(&self) -> Option<&Clause<'a>> {
        self.clauses.first()
    }
}

/// Where a segment starts, and whether it follows an order with nothing between them.
type Start = (usize, Glue);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glue {
    Apart,
    AfterOrder,
    /// The order named its piece, as in `1 Ikoma 2 Shiba`.
    AfterPiece,
}

/// The best way found to read all before some start.
struct Way<'a> {
    cost: u32,
    /// A hash of its commands.
    meaning: u64,
    last: Option<(Start, Segment<'a>)>,
}

pub fn cut<'a>(text: &Text<'a>) -> Vec<Segment<'a>> {
    let first = (after_joints(text, 0), Glue::Apart);
    let mut ways = BTreeMap::from([(first, Way { cost: 0, meaning: 0, last: None })]);
    let mut next = Some(first);
    while let Some(start @ (at, glue)) = next.filter(|(at, _)| *at < text.len()) {
        let (so_far, meant) = (ways[&start].cost, ways[&start].meaning);
        let mut segments = orders_at(text, at, glue);
        segments.extend((glue == Glue::Apart).then(|| unread(text, at)));
        for (segment, cost) in segments {
            let mut hasher = DefaultHasher::new();
            (meant, segment.clauses.iter().map(commands::meaning).collect::<Vec<_>>())
                .hash(&mut hasher);
            let (cost, meaning) =
                (so_far + cost, if segment.is_talk { meant } else { hasher.finish() });
            let end = following(text, &segment);
            match ways.get_mut(&end) {
                Some(way) if way.cost == cost => {
                    way.last.iter_mut().for_each(|(_, it)| it.is_tied |= way.meaning != meaning)
                }
                Some(way) if way.cost < cost => {}
                _ => drop(ways.insert(end, Way { cost, meaning, last: Some((start, segment)) })),
            }
        }
        next = ways.range(start..).nth(1).map(|(start, _)| *start);
    }
    let (mut segments, mut end) = (Vec::new(), (text.len(), Glue::Apart));
    while let Some((start, segment)) = ways.remove(&end).and_then(|way| way.last) {
        segments.push(segment);
        end = start;
    }
    segments.reverse();
    segments
}

/// For each place where an order from `at` could end, its best readings and their cost.
fn orders_at<'a>(text: &Text<'a>, at: usize, glue: Glue) -> Vec<(Segment<'a>, u32)> {
    let may_follow = |clause: &Clause| match glue {
        Glue::Apart => true,
        _ if clause.usage.verb == READY || text.has_role(at, Role::Correction) => true,
        Glue::AfterOrder => false,
        Glue::AfterPiece => clause.seen.names_piece(),
    };
    let mut best = BTreeMap::<usize, Vec<Clause>>::new();
    for clause in walk::clauses(text, at, text.len(), false).into_iter().filter(may_follow) {
        let rivals = best.entry(clause.end).or_default();
        rivals.retain(|rival| rival.seen.cost <= clause.seen.cost);
        if rivals.iter().all(|rival| rival.seen.cost == clause.seen.cost) {
            rivals.push(clause);
        }
    }
    let extra = cost::ORDER + u32::from(glue != Glue::Apart) * cost::COMMA;
    let segment = |(end, clauses): (usize, Vec<Clause<'a>>)| {
        let cost = extra + clauses[0].seen.cost;
        // "Ok" is an answer, and not mere talk, where the game asks for one.
        let cost = if clauses[0].usage.is_assent { cost::TALK - 1 } else { cost };
        (Segment { range: at..end, clauses, is_talk: false, is_tied: false }, cost)
    };
    let may_end = |(end, clauses): &(usize, Vec<Clause>)| {
        is_break(text, *end) || !clauses[0].usage.is_assent && is_sound(text, &clauses[0])
    };
    best.into_iter().filter(may_end).map(segment).collect()
}

/// Whether another order may follow this one directly. In `2 supports 1 to Ikoma` none does.
fn is_sound(text: &Text, clause: &Clause) -> bool {
    let is_near = clause.parts.iter().flat_map(|(_, taken)| taken).all(|taken| taken.is_near(text));
    // In `to Ikoma, 2 stand` the 2 is not the first order's.
    let ends_in_piece = clause
        .parts
        .last()
        .is_some_and(|(part, _)| part.position == Position::Last && part.option == Some(UNIT));
    is_near && !ends_in_piece && !clause.seen.is_incomplete
}

/// The words up to the next break, as no order.
fn unread<'a>(text: &Text<'a>, at: usize) -> (Segment<'a>, u32) {
    let mut end = at;
    while end == at || end < text.len() && !is_joint(text, end) {
        // "If that is ok" and "go ahead and" are not cut.
        end = text.roles(end).map(|(end, _)| end).fold(end + 1, usize::max).min(text.len());
        end -= usize::from(
            end > at + 1 && text.words[end - 1].is_mark() && text.key(end - 1) == COMMA,
        );
    }
    let is_talk = is_talk(text, at..end);
    let cost =
        if is_talk { cost::TALK } else { cost::UNREAD + cost::UNREAD_WORD * (end - at) as u32 };
    (Segment { range: at..end, clauses: Vec::new(), is_talk, is_tied: false }, cost)
}

fn is_talk(text: &Text, range: Range<usize>) -> bool {
    let is_idle = |role| {
        matches!(
            role,
            Role::Courtesy
                | Role::Thanks
                | Role::Greeting
                | Role::Idiom
                | Role::Opener
                | Role::Closer
                | Role::Address
        )
    };
    let mut at = range.start;
    while at < range.end {
        let end = text.roles(at).filter(|(_, role)| is_idle(*role)).map(|(end, _)| end).max();
        let word = &text.words[at];
        let Some(end) = end.or((word.is_mark() || word.is_item).then_some(at + 1)) else {
            return false;
        };
        at = end;
    }
    true
}

fn is_joint(text: &Text, at: usize) -> bool {
    let word = &text.words[at];
    let joins = text.has_role(at, Role::Joint) && !text.has_role(at, Role::Reason);
    text.is_gap(at) && (word.ends_sentence() || word.key == COMMA || joins)
}

/// Whether an order can end here whatever follows.
fn is_break(text: &Text, at: usize) -> bool {
    let starts_aside = |(_, role)| match role {
        Role::Reason | Role::Doubt(Doubt::Condition | Doubt::Choice) => true,
        Role::Doubt(Doubt::Negation) => ["not", "instead", "rather"].contains(&text.key(at)),
        _ => false,
    };
    at == text.len()
        || is_joint(text, at)
        || text.roles(at).any(starts_aside)
        || text.key(at) == DASH && is_spaced_aside(text, at + 1)
}

/// Whether what follows a dash is a remark of its own: "rest - I am hurt".
fn is_spaced_aside(text: &Text, at: usize) -> bool {
    text.has_role(at, Role::Person) || text.has_role(at, Role::Thanks)
}

fn after_joints(text: &Text, mut at: usize) -> usize {
    while at < text.len() && (is_joint(text, at) || [DASH, COLON].contains(&text.key(at))) {
        at += 1;
    }
    at
}

fn following(text: &Text, segment: &Segment) -> Start {
    let end = segment.range.end;
    match segment.clause().filter(|_| !is_break(text, end)) {
        None => (after_joints(text, end), Glue::Apart),
        Some(clause) if clause.seen.names_piece() => (end, Glue::AfterPiece),
        Some(_) => (end, Glue::AfterOrder),
    }
}

pub fn is_ready(segment: &Segment) -> bool {
    segment.clause().is_some_and(|clause| clause.usage.verb == READY)
}

/// The keys between a segment and the next.
pub fn joints<'b>(
    text: &'b Text,
    segments: &[Segment],
    index: usize,
) -> impl Iterator<Item = &'b str> + use<'b> {
    let next = segments.get(index + 1).map_or(text.len(), |next| next.range.start);
    text.words[segments[index].range.end..next].iter().map(|word| word.key.as_str())
}

/// Cuts segments into runs, at each end of a sentence that passes a test.
pub fn runs(
    text: &Text,
    segments: &[Segment],
    all: Range<usize>,
    is_cut: fn(&str) -> bool,
) -> Vec<Range<usize>> {
    let (mut runs, mut from) = (Vec::new(), all.start);
    for index in all.clone() {
        let next = segments.get(index + 1).map_or(text.len(), |next| next.range.start);
        let between = &text.words[segments[index].range.end..next];
        let ends = between.iter().any(|word| word.ends_sentence() && is_cut(&word.key));
        if index + 1 == all.end || ends {
            runs.push(from..index + 1);
            from = index + 1;
        }
    }
    runs
}
