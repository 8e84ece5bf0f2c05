//! Deciding which orders of a message are not taken, because of the words around them.

use std::ops::Range;

use super::asides::{Aside, aside, negated, starts_with_piece};
use super::clause::Clause;
use super::commands;
use super::english::{Doubt, Role};
use super::neighbours::Message;
use super::segments::{self, Segment, runs};
use super::text::Text;
use super::words::{ASK, COLON, COMMA, LINE};
use crate::rules::seam::vocabulary::OWN;

pub struct Verdict {
    pub aside: Option<Aside>,
    /// Why the segment is not taken as it stands.
    pub doubt: Option<Doubt>,
    /// The doubt comes from another line, so not even a label or a command is taken.
    pub is_from_outside: bool,
}

struct Judge<'a, 'b> {
    text: &'b Text<'a>,
    segments: &'b [Segment<'a>],
    verdicts: Vec<Verdict>,
}

pub fn judge<'a>(text: &Text<'a>, segments: &[Segment<'a>]) -> Vec<Verdict> {
    let verdict = |segment: &Segment<'a>| Verdict {
        aside: aside(text, segment),
        doubt: None,
        is_from_outside: false,
    };
    let mut judge = Judge { text, segments, verdicts: segments.iter().map(verdict).collect() };
    for line in runs(text, segments, 0..segments.len(), |key| key == LINE) {
        for sentence in runs(text, segments, line.clone(), |key| key != COMMA) {
            judge.sentence(sentence, &line);
        }
        judge.line(line);
    }
    judge.assents();
    judge.verdicts
}

impl<'a, 'b> Judge<'a, 'b> {
    fn message(&self) -> Message<'a, 'b> {
        Message { text: self.text, segments: self.segments }
    }

    fn hold(&mut self, indexes: impl IntoIterator<Item = usize>, doubt: Doubt) {
        for index in indexes {
            let held = &mut self.verdicts[index].doubt;
            *held = Some(held.map_or(doubt, |it| it.min(doubt)));
        }
    }

    /// Holds all that is in the message, since a line that says nothing itself speaks of the others.
    fn hold_all(&mut self, line: &Range<usize>, doubt: Doubt) {
        self.hold(0..self.segments.len(), doubt);
        let others =
            self.verdicts.iter_mut().enumerate().filter(|(index, _)| !line.contains(index));
        others.for_each(|(_, verdict)| verdict.is_from_outside = true);
    }

    fn sentence(&mut self, sentence: Range<usize>, line: &Range<usize>) {
        let (text, words) = (self.text, self.message().words(&sentence));
        let is_short =
            words.clone().all(|at| !text.tags[at].is_unknown && text.name_end(at).is_none());
        let points = words.clone().any(|at| text.has_role(at, Role::Pointer));
        let has_own_order = self.message().has_own_order(&sentence);
        let asks = self.message().is_joined_by(sentence.end - 1, ASK);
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
            let Some(doubt) = self.segment(index, &sentence) else { continue };
            self.hold(sentence.clone(), doubt);
            let is_remark = doubt == Doubt::Question
                || doubt == Doubt::Negation && !is_short && !points && words.len() > 3;
            if !has_own_order && !is_remark {
                self.hold_all(line, doubt);
            }
        }
    }

    /// Holds the orders that a segment bears on, and returns any doubt that it casts on its whole sentence.
    fn segment(&mut self, index: usize, sentence: &Range<usize>) -> Option<Doubt> {
        let (text, mut cast) = (self.text, None);
        if self.segments[index].is_tied {
            self.hold(sentence.start..=index, Doubt::Unknown);
        }
        let (before, after) =
            (index.saturating_sub(1).max(sentence.start)..index, index + 1..sentence.end);
        let aside = self.verdicts[index].aside;
        match aside {
            None | Some(Aside::Harmless) => {}
            Some(Aside::Doubt(Doubt::Negation))
                if before.clone().any(|it| self.message().takes_list(it)) =>
            {
                self.hold(sentence.clone(), Doubt::Unknown)
            }
            Some(Aside::Doubt(Doubt::Negation))
                if self.message().names_another(index, sentence) =>
            {
                self.verdicts[index].aside = Some(Aside::Harmless)
            }
            Some(Aside::Doubt(Doubt::Negation)) if self.negates_an_order(index, sentence) => {}
            Some(Aside::Doubt(Doubt::Condition))
                if self.message().is_own_condition(index, sentence) =>
            {
                self.hold(index - 1..=index, Doubt::Condition)
            }
            Some(Aside::Doubt(doubt)) => cast = Some(doubt),
            Some(Aside::SecondThoughts) if !after.is_empty() => {
                self.hold(sentence.clone(), Doubt::Unknown)
            }
            Some(Aside::SecondThoughts) => self.hold(0..index, Doubt::Talk),
            Some(Aside::BadOrder) => {
                let shares_subject = |index: &usize| {
                    self.segments[*index].clause().is_some_and(|it| {
                        it.usage.subject.is_some() && !it.seen.names_piece() && !it.seen.has_person
                    })
                };
                let is_named = starts_with_piece(text, &self.segments[index].range).is_some();
                let sharing: Vec<_> =
                    after.clone().take_while(shares_subject).filter(|_| is_named).collect();
                self.hold(sharing, Doubt::Unknown);
                // "Go to Sakai, Tomoe too."
                let is_alone = self.segments[index].range.len() == 1;
                self.hold(before.chain(after.take(1)).filter(|_| is_alone), Doubt::Unknown);
            }
            Some(Aside::Prose) if self.message().explains(index, sentence) => {
                self.verdicts[index].aside = Some(Aside::Harmless)
            }
            Some(Aside::Sequel) => self.hold(before, Doubt::Unknown),
            Some(Aside::Prose) => self.hold(sentence.clone(), Doubt::Unknown),
        }
        if aside.is_some_and(|it| it != Aside::Harmless) && self.verdicts[index].aside == aside {
            let mut words = self.segments[index].range.clone();
            // In "swap 1 and 3 to Akodo" the second is no order by itself.
            let ends_in_piece = words.clone().any(|at| {
                text.name_end(at) == Some(words.end) && text.names(at).any(|it| it.kind == OWN)
            });
            if ends_in_piece && self.message().is_joined_by(index, "and") {
                self.hold(index + 1..sentence.end.min(index + 2), Doubt::Unknown);
            }
            if words.any(|at| text.has_role(at, Role::Likewise)) {
                self.hold(sentence.start..index, Doubt::Unknown);
            }
            self.hold_what_it_qualifies(index);
        }
        cast
    }

    /// "March on Sakai. Leave the wounded men behind."
    fn hold_what_it_qualifies(&mut self, index: usize) {
        let start = self.segments[index].range.start;
        let line = self.text.words[..start]
            .iter()
            .rposition(|word| word.key == LINE)
            .map_or(0, |at| at + 1);
        let line = line + usize::from(self.text.words[line].is_item);
        let is_order = self.text.lexicon.is_command(self.text.key(line))
            && self.message().is_alone_from(line, index)
            || self.verdicts[index].aside == Some(Aside::BadOrder)
                && self.text.words[start].is_number()
            || negated(self.text, &self.segments[index].range)
                .is_some_and(|it| !it.usage.is_amendment);
        let is_qualified = |other: &usize| {
            let order = self.segments.get(*other).and_then(Segment::clause);
            !is_order && order.is_some_and(|order| self.message().qualifies(index, order))
        };
        let near: Vec<usize> =
            index.checked_sub(1).into_iter().chain([index + 1]).filter(is_qualified).collect();
        self.hold(near, Doubt::Unknown);
    }

    /// "Don't rest, go to Sakai" leaves the other order standing. Holds what the negation may reach.
    fn negates_an_order(&mut self, index: usize, sentence: &Range<usize>) -> bool {
        let Some(negated) = negated(self.text, &self.segments[index].range) else { return false };
        let meaning = commands::meaning(&negated);
        let is_same = |other: &usize| {
            self.segments[*other].clause().is_some_and(|it| {
                commands::meaning(it) == meaning
                    || it.usage.verb == negated.usage.verb && !negated.seen.has_part
            })
        };
        let mut reached: Vec<usize> = (0..index).filter(is_same).chain([index]).collect();
        let next = self.segments[..sentence.end].get(index + 1).and_then(Segment::clause);
        let stands = |next: &Clause| {
            next.seen.verb.is_some() || next.seen.corrects || negated.seen.verb.is_none()
        };
        if self.message().is_joined_by(index, "and") || !next.is_none_or(stands) {
            reached.extend(index + 1..sentence.end);
        }
        self.hold(reached, Doubt::Negation);
        true
    }

    fn is_unread(&self, index: usize) -> bool {
        let verdict = &self.verdicts[index];
        verdict.doubt.is_some() || verdict.aside.is_some_and(|it| it != Aside::Harmless)
    }

    fn line(&mut self, line: Range<usize>) {
        let is_prose = |index: usize| {
            let (start, aside) = (self.segments[index].range.start, self.verdicts[index].aside);
            let opens_sentence = start > 0 && self.text.words[start - 1].ends_sentence();
            matches!(aside, Some(Aside::Prose | Aside::Doubt(_)))
                || opens_sentence && aside.is_some() && self.text.has_role(start, Role::Reason)
        };
        let is_negated_order =
            |index: usize| negated(self.text, &self.segments[index].range).is_some();
        let has_prose = line.clone().any(|index| is_prose(index) && !is_negated_order(index));
        let is_wary =
            |it: &Verdict| matches!(it.aside, Some(Aside::Doubt(_) | Aside::SecondThoughts));
        let has_unread =
            line.clone().any(|index| self.is_unread(index)) || self.verdicts.iter().any(is_wary);
        // "Hold! Who goes there?"
        let is_doubtful = |index: &usize| {
            self.segments[*index].clause().is_some_and(|Clause { usage, seen, .. }| {
                let is_full =
                    seen.names_piece() || seen.verb.is_some() && (seen.has_person || seen.has_part);
                let after = self.text.typed_after(self.segments[*index].range.end);
                let trails_off =
                    *index + 1 == line.end && (after.starts_with("..") || after.starts_with('…'));
                let segment = self.segments[*index].range.clone();
                let hesitates = segment.len() == 1
                    && self.text.key(segment.start) == "wait"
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
            |index: usize| self.segments[index].clause().is_some_and(|it| it.usage.is_amendment);
        let is_once =
            |index: &usize| self.segments[*index].clause().is_some_and(|it| it.usage.is_once);
        if line.clone().any(amends) && line.clone().any(|index| is_once(&index)) {
            self.hold(line.clone(), Doubt::Unknown);
        }
        // "What Bob would do:"
        let last = line.end - 1;
        let heads = self.text.key(self.segments[last].range.end - 1) == COLON;
        if heads && self.is_unread(last) && self.segments[last].clause().is_none() {
            let doubt = self.verdicts[last].doubt.unwrap_or(Doubt::Unknown);
            self.hold(line.end..self.segments.len(), doubt);
            self.verdicts[line.end..].iter_mut().for_each(|verdict| verdict.is_from_outside = true);
        }
    }

    /// "Ok" answers the game only where nothing else is said.
    fn assents(&mut self) {
        let is_assent = |segment: &Segment| segment.clause().is_some_and(|it| it.usage.is_assent);
        let has = |role| (0..self.text.len()).any(|at| self.text.has_role(at, role));
        let has_thanks = has(Role::Thanks) || has(Role::Idiom);
        let says_more = self
            .segments
            .iter()
            .any(|segment| !is_assent(segment) && !segments::is_ready(segment) && !segment.is_talk);
        for index in (0..self.segments.len()).filter(|index| is_assent(&self.segments[*index])) {
            let is_repeated = self.segments[..index].iter().any(is_assent);
            if says_more || is_repeated {
                self.verdicts[index].aside = Some(Aside::Harmless);
            } else if has_thanks {
                self.hold([index], Doubt::Talk);
            }
        }
    }
}
