//! Deciding which orders of a message are not taken, because of the words around them.

use std::ops::Range;

use super::clause::{self, Clause};
use super::commands;
use super::english::{self, Doubt, Role};
use super::pattern::Taken;
use super::pieces::{self, Piece};
use super::text::Text;
use super::words::{ASK, COLON, COMMA, LINE, QUOTE, Word};
use crate::rules::seam::usage::{Element, FROM, Takes, UNIT};
use crate::rules::seam::vocabulary::{Name, OWN, Scope};

/// What a piece that is no order is.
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

pub struct Verdict {
    pub aside: Option<Aside>,
    /// Why the piece is not taken as it stands.
    pub doubt: Option<Doubt>,
    /// The doubt comes from another line, so not even a label or a command is taken.
    pub is_from_outside: bool,
}

struct Judge<'a, 'b> {
    text: &'b Text<'a>,
    pieces: &'b [Piece<'a>],
    verdicts: Vec<Verdict>,
}

pub fn judge<'a>(text: &Text<'a>, pieces: &[Piece<'a>]) -> Vec<Verdict> {
    let verdict = |piece: &Piece<'a>| Verdict {
        aside: aside(text, piece),
        doubt: None,
        is_from_outside: false,
    };
    let mut judge = Judge { text, pieces, verdicts: pieces.iter().map(verdict).collect() };
    for line in runs(text, pieces, 0..pieces.len(), |key| key == LINE) {
        for sentence in runs(text, pieces, line.clone(), |key| key != COMMA) {
            judge.sentence(sentence, &line);
        }
        judge.line(line);
    }
    judge.message();
    judge.verdicts
}

/// The keys between a piece and the next.
pub fn joints<'b>(
    text: &'b Text,
    pieces: &[Piece],
    index: usize,
) -> impl Iterator<Item = &'b str> + use<'b> {
    let next = pieces.get(index + 1).map_or(text.len(), |next| next.range.start);
    text.words[pieces[index].range.end..next].iter().map(|word| word.key.as_str())
}

/// Cuts pieces into runs, at each end of a sentence that passes a test.
pub fn runs(
    text: &Text,
    pieces: &[Piece],
    all: Range<usize>,
    is_cut: fn(&str) -> bool,
) -> Vec<Range<usize>> {
    let (mut runs, mut from) = (Vec::new(), all.start);
    for index in all.clone() {
        let next = pieces.get(index + 1).map_or(text.len(), |next| next.range.start);
        let between = &text.words[pieces[index].range.end..next];
        let ends = between.iter().any(|word| word.ends_sentence() && is_cut(&word.key));
        if index + 1 == all.end || ends {
            runs.push(from..index + 1);
            from = index + 1;
        }
    }
    runs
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

/// Where a piece's own words start, after its number and courtesies.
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
        || text.lexicon.usages().any(|usage| clause::verb_ends(text, usage, at).next().is_some())
}

/// The own piece or number that a piece starts with.
pub fn starts_with_piece(text: &Text, range: &Range<usize>) -> Option<usize> {
    let at = opening(text, range);
    let is_numbered = text.lexicon.vocabulary.numbers_items && text.words[at].is_number();
    (is_numbered || text.names(at).any(|name| name.kind == OWN)).then_some(at)
}

/// The reading of some words as exactly one order.
fn as_order<'a>(text: &Text<'a>, range: Range<usize>) -> Option<Clause<'a>> {
    let clauses = clause::clauses(text, range.start, range.end, false).into_iter();
    let mut whole = clauses.filter(|it| it.end == range.end && !it.seen.has_unknown);
    whole.find(|it| !it.seen.is_incomplete || it.usage.needs.len() == 1 && !it.seen.has_part)
}

/// The order that "don't go to Sakai" negates.
fn negated<'a>(text: &Text<'a>, range: &Range<usize>) -> Option<Clause<'a>> {
    let is_not = |(end, role): (usize, Role)| (role == Role::Doubt(Doubt::Negation)).then_some(end);
    let (at, after) =
        range.clone().find_map(|at| Some((at, text.roles(at).filter_map(is_not).max()?)))?;
    let is_plain = (range.start..at).all(|at| !text.tags[at].is_unknown && !is_verb_at(text, at));
    as_order(text, after..range.end).filter(|_| is_plain && after < range.end)
}

fn aside(text: &Text, piece: &Piece) -> Option<Aside> {
    let range = piece.range.clone();
    if let Some(clause) = piece.clause() {
        return (clause.seen.is_incomplete && !clause.seen.names_piece()).then_some(Aside::Sequel);
    }
    let is_slip = || {
        let corrected = text.corrected(range.clone(), 0);
        corrected
            .is_some_and(|it| as_order(&it, 0..it.len()).is_some_and(|it| !it.seen.is_incomplete))
    };
    let is_correction =
        |at| text.has_role(at, Role::Correction) || text.has_role(at, Role::Instead);
    let is_reason = text.has_role(range.start, Role::Reason);
    Some(match doubt_in(text, range.clone()) {
        _ if piece.is_talk => Aside::Harmless,
        Some(Doubt::Negation | Doubt::Talk) | None if is_reason => Aside::Harmless,
        Some(doubt) => Aside::Doubt(doubt),
        None if is_correction(range.start) || text.key(range.start) == "wait" => {
            Aside::SecondThoughts
        }
        None if starts_with_piece(text, &range).is_some() || is_slip() => Aside::BadOrder,
        None if is_verb_at(text, opening(text, &range)) => Aside::Sequel,
        None => Aside::Prose,
    })
}

impl<'a> Judge<'a, '_> {
    fn hold(&mut self, indexes: impl IntoIterator<Item = usize>, doubt: Doubt) {
        for index in indexes {
            let held = &mut self.verdicts[index].doubt;
            *held = Some(held.map_or(doubt, |it| it.min(doubt)));
        }
    }

    /// Holds all that is in the message, since a line that says nothing itself speaks of the others.
    fn hold_all(&mut self, line: &Range<usize>, doubt: Doubt) {
        self.hold(0..self.pieces.len(), doubt);
        let others =
            self.verdicts.iter_mut().enumerate().filter(|(index, _)| !line.contains(index));
        others.for_each(|(_, verdict)| verdict.is_from_outside = true);
    }

    fn is_joined_by(&self, index: usize, key: &str) -> bool {
        joints(self.text, self.pieces, index).any(|it| it == key)
    }

    fn words(&self, pieces: &Range<usize>) -> Range<usize> {
        self.pieces[pieces.start].range.start..self.pieces[pieces.end - 1].range.end
    }

    /// Whether a sentence has an order of its own, for its doubts to be about.
    fn has_own_order(&self, sentence: &Range<usize>) -> bool {
        let (text, words) = (self.text, self.words(sentence));
        let has_verb = || words.clone().any(|at| is_verb_at(text, at));
        let is_conditional = text.has_role(words.start, Role::Doubt(Doubt::Condition));
        sentence.clone().any(|index| self.pieces[index].clause().is_some())
            || text.key(words.start) == QUOTE
            || starts_with_piece(text, &words).is_some()
            || has_verb() && !is_conditional
            || is_conditional && words.clone().skip(2).any(|at| text.has_role(at, Role::Person))
    }

    fn sentence(&mut self, sentence: Range<usize>, line: &Range<usize>) {
        let (text, words) = (self.text, self.words(&sentence));
        let is_short =
            words.clone().all(|at| !text.tags[at].is_unknown && text.name_end(at).is_none());
        let points = words.clone().any(|at| text.has_role(at, Role::Pointer));
        let has_own_order = self.has_own_order(&sentence);
        let asks = self.is_joined_by(sentence.end - 1, ASK);
        if asks {
            self.hold(sentence.clone(), Doubt::Question);
        }
        let is_open =
            |index: usize| self.verdicts[index].aside == Some(Aside::Doubt(Doubt::Question));
        let is_question = asks || sentence.clone().any(is_open);
        // "Is this legal?", and "Right?"
        if is_question && !has_own_order && (points || is_short && words.len() < 3) {
            self.hold_all(line, Doubt::Question);
        }
        for index in sentence.clone() {
            if self.pieces[index].is_tied {
                self.hold(sentence.start..=index, Doubt::Unknown);
            }
            let (before, after) =
                (index.saturating_sub(1).max(sentence.start)..index, index + 1..sentence.end);
            let aside = self.verdicts[index].aside;
            match aside {
                None | Some(Aside::Harmless) => {}
                Some(Aside::Doubt(Doubt::Negation))
                    if before.clone().any(|it| self.takes_list(it)) =>
                {
                    self.hold(sentence.clone(), Doubt::Unknown)
                }
                Some(Aside::Doubt(Doubt::Negation)) if self.names_another(index, &sentence) => {
                    self.verdicts[index].aside = Some(Aside::Harmless)
                }
                Some(Aside::Doubt(Doubt::Negation)) if self.negates_an_order(index, &sentence) => {}
                Some(Aside::Doubt(Doubt::Condition)) if self.is_own_condition(index, &sentence) => {
                    self.hold(index - 1..=index, Doubt::Condition)
                }
                Some(Aside::Doubt(doubt)) => {
                    self.hold(sentence.clone(), doubt);
                    let is_remark = doubt == Doubt::Question
                        || doubt == Doubt::Negation && !is_short && !points && words.len() > 3;
                    if !has_own_order && !is_remark {
                        self.hold_all(line, doubt);
                    }
                }
                Some(Aside::SecondThoughts) if !after.is_empty() => {
                    self.hold(sentence.clone(), Doubt::Unknown)
                }
                Some(Aside::SecondThoughts) => self.hold(0..index, Doubt::Talk),
                Some(Aside::BadOrder) => {
                    let shares_subject = |index: &usize| {
                        self.pieces[*index].clause().is_some_and(|it| {
                            it.usage.subject.is_some()
                                && !it.seen.names_piece()
                                && !it.seen.has_person
                        })
                    };
                    let is_named = starts_with_piece(text, &self.pieces[index].range).is_some();
                    let sharing: Vec<_> =
                        after.clone().take_while(shares_subject).filter(|_| is_named).collect();
                    self.hold(sharing, Doubt::Unknown);
                    // "Go to Sakai, Tomoe too."
                    let is_alone = self.pieces[index].range.len() == 1;
                    self.hold(before.chain(after.take(1)).filter(|_| is_alone), Doubt::Unknown);
                }
                Some(Aside::Prose) if self.explains(index, &sentence) => {
                    self.verdicts[index].aside = Some(Aside::Harmless)
                }
                Some(Aside::Sequel) => self.hold(before, Doubt::Unknown),
                Some(Aside::Prose) => self.hold(sentence.clone(), Doubt::Unknown),
            }
            if aside.is_some_and(|it| it != Aside::Harmless) && self.verdicts[index].aside == aside
            {
                let mut words = self.pieces[index].range.clone();
                // In "swap 1 and 3 to Akodo" the second is no order by itself.
                let ends_in_piece = words.clone().any(|at| {
                    text.name_end(at) == Some(words.end) && text.names(at).any(|it| it.kind == OWN)
                });
                if ends_in_piece && self.is_joined_by(index, "and") {
                    self.hold(index + 1..sentence.end.min(index + 2), Doubt::Unknown);
                }
                if words.any(|at| text.has_role(at, Role::Likewise)) {
                    self.hold(sentence.start..index, Doubt::Unknown);
                }
                self.hold_what_it_qualifies(index);
            }
        }
    }

    /// Words that only lead up to an order: "I am hurt, so rest", "Sound the drums, we march!"
    fn explains(&self, index: usize, sentence: &Range<usize>) -> bool {
        let Some(next) = self.pieces[..sentence.end].get(index + 1).and_then(Piece::clause) else {
            return false;
        };
        let range = self.pieces[index].range.clone();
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

    /// Whether a piece has a word of one of an order's amounts and manners, or names the piece that it lacks.
    fn qualifies(&self, index: usize, order: &Clause) -> bool {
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
        let range = self.pieces[index].range.clone();
        let is_piece = |at| self.text.names(at).any(|it| it.kind == OWN && it.scope != Scope::Me);
        let lacks_piece = usage.subject.is_some()
            && commands::subject(order).is_empty()
            && !order.seen.has_origin
            && !order.seen.has_person;
        lacks_piece && range.clone().any(is_piece)
            || self.text.words[range].iter().any(is_of_manner)
    }

    /// Whether no order stands between a word and a piece.
    fn is_alone_from(&self, word: usize, index: usize) -> bool {
        let before = self.pieces[..index].iter().filter(|piece| piece.range.start >= word);
        before.into_iter().all(|piece| piece.clause().is_none())
    }

    /// "March on Sakai. Leave the wounded men behind."
    fn hold_what_it_qualifies(&mut self, index: usize) {
        let start = self.pieces[index].range.start;
        let line = self.text.words[..start]
            .iter()
            .rposition(|word| word.key == LINE)
            .map_or(0, |at| at + 1);
        let line = line + usize::from(self.text.words[line].is_item);
        let is_order = self.text.lexicon.is_command(self.text.key(line))
            && self.is_alone_from(line, index)
            || self.verdicts[index].aside == Some(Aside::BadOrder)
                && self.text.words[start].is_number()
            || negated(self.text, &self.pieces[index].range)
                .is_some_and(|it| !it.usage.is_amendment);
        let is_qualified = |other: &usize| {
            let order = self.pieces.get(*other).and_then(Piece::clause);
            !is_order && order.is_some_and(|order| self.qualifies(index, order))
        };
        let near: Vec<usize> =
            index.checked_sub(1).into_iter().chain([index + 1]).filter(is_qualified).collect();
        self.hold(near, Doubt::Unknown);
    }

    /// "A4 instead of B2" changes a list, and does not give one.
    fn takes_list(&self, index: usize) -> bool {
        self.pieces[index].clause().is_some_and(|order| {
            let parts =
                order.parts.iter().filter(|(part, _)| part.option.is_some_and(|it| it != UNIT));
            parts.flat_map(|(part, _)| &part.pattern).any(|element| element.is_list)
        })
    }

    /// "Charge with the spears, not the knights" only stresses what the order has said.
    fn names_another(&self, index: usize, sentence: &Range<usize>) -> bool {
        let (text, range) = (self.text, &self.pieces[index].range);
        let Some(order) = self.pieces[sentence.start..index].last().and_then(Piece::clause) else {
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

    /// "Don't rest, go to Sakai" leaves the other order standing. Holds what the negation may reach.
    fn negates_an_order(&mut self, index: usize, sentence: &Range<usize>) -> bool {
        let Some(negated) = negated(self.text, &self.pieces[index].range) else { return false };
        let meaning = commands::meaning(&negated);
        let is_same = |other: &usize| {
            self.pieces[*other].clause().is_some_and(|it| {
                commands::meaning(it) == meaning
                    || it.usage.verb == negated.usage.verb && !negated.seen.has_part
            })
        };
        let mut reached: Vec<usize> = (0..index).filter(is_same).chain([index]).collect();
        let next = self.pieces[..sentence.end].get(index + 1).and_then(Piece::clause);
        let stands = |next: &Clause| {
            next.seen.verb.is_some() || next.seen.corrects || negated.seen.verb.is_none()
        };
        if self.is_joined_by(index, "and") || !next.is_none_or(stands) {
            reached.extend(index + 1..sentence.end);
        }
        self.hold(reached, Doubt::Negation);
        true
    }

    /// In `1 Ikoma, 2 Shiba if it is empty, 3 stand` the condition is on one order.
    fn is_own_condition(&self, index: usize, sentence: &Range<usize>) -> bool {
        let names_piece = |index: usize| {
            sentence.contains(&index)
                && self.pieces[index].clause().is_some_and(|it| it.seen.names_piece())
        };
        index > 0
            && names_piece(index - 1)
            && names_piece(index + 1)
            && joints(self.text, self.pieces, index - 1).next().is_none()
            && !sentence.clone().any(|index| self.is_joined_by(index, "and"))
    }

    fn is_unread(&self, index: usize) -> bool {
        let verdict = &self.verdicts[index];
        verdict.doubt.is_some() || verdict.aside.is_some_and(|it| it != Aside::Harmless)
    }

    fn line(&mut self, line: Range<usize>) {
        let is_prose = |index: usize| {
            let (start, aside) = (self.pieces[index].range.start, self.verdicts[index].aside);
            let opens_sentence = start > 0 && self.text.words[start - 1].ends_sentence();
            matches!(aside, Some(Aside::Prose | Aside::Doubt(_)))
                || opens_sentence && aside.is_some() && self.text.has_role(start, Role::Reason)
        };
        let is_negated_order =
            |index: usize| negated(self.text, &self.pieces[index].range).is_some();
        let has_prose = line.clone().any(|index| is_prose(index) && !is_negated_order(index));
        let is_wary =
            |it: &Verdict| matches!(it.aside, Some(Aside::Doubt(_) | Aside::SecondThoughts));
        let has_unread =
            line.clone().any(|index| self.is_unread(index)) || self.verdicts.iter().any(is_wary);
        // "Hold! Who goes there?"
        let is_doubtful = |index: &usize| {
            self.pieces[*index].clause().is_some_and(|Clause { usage, seen, .. }| {
                let is_full =
                    seen.names_piece() || seen.verb.is_some() && (seen.has_person || seen.has_part);
                let after = self.text.typed_after(self.pieces[*index].range.end);
                let trails_off =
                    *index + 1 == line.end && (after.starts_with("..") || after.starts_with('…'));
                let piece = self.pieces[*index].range.clone();
                let hesitates = piece.len() == 1
                    && self.text.key(piece.start) == "wait"
                    && usage.verb != "wait";
                hesitates
                    || usage.is_grave && (has_unread || trails_off)
                    || !is_full && (has_prose || trails_off)
            })
        };
        let doubtful: Vec<usize> = line.clone().filter(is_doubtful).collect();
        self.hold(doubtful, Doubt::Unknown);
        // An amount that is part of no order beside it puts them in doubt.
        let amends =
            |index: usize| self.pieces[index].clause().is_some_and(|it| it.usage.is_amendment);
        let is_once =
            |index: &usize| self.pieces[*index].clause().is_some_and(|it| it.usage.is_once);
        if line.clone().any(amends) && line.clone().any(|index| is_once(&index)) {
            self.hold(line.clone(), Doubt::Unknown);
        }
        // "What Bob would do:"
        let last = line.end - 1;
        let heads = self.text.key(self.pieces[last].range.end - 1) == COLON;
        if heads && self.is_unread(last) && self.pieces[last].clause().is_none() {
            let doubt = self.verdicts[last].doubt.unwrap_or(Doubt::Unknown);
            self.hold(line.end..self.pieces.len(), doubt);
            self.verdicts[line.end..].iter_mut().for_each(|verdict| verdict.is_from_outside = true);
        }
    }

    /// "Ok" answers the game only where nothing else is said.
    fn message(&mut self) {
        let is_assent = |piece: &Piece| piece.clause().is_some_and(|it| it.usage.is_assent);
        let has = |role| (0..self.text.len()).any(|at| self.text.has_role(at, role));
        let has_thanks = has(Role::Thanks) || has(Role::Idiom);
        let says_more = self
            .pieces
            .iter()
            .any(|piece| !is_assent(piece) && !pieces::is_ready(piece) && !piece.is_talk);
        for index in (0..self.pieces.len()).filter(|index| is_assent(&self.pieces[*index])) {
            let is_repeated = self.pieces[..index].iter().any(is_assent);
            if says_more || is_repeated {
                self.verdicts[index].aside = Some(Aside::Harmless);
            } else if has_thanks {
                self.hold([index], Doubt::Talk);
            }
        }
    }
}
