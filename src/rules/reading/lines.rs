//! A message as lines of orders, doubts and talk.

use std::ops::Range;

use super::asides::{self, Aside};
use super::clause::Clause;
use super::commands::{self, Context, Reading};
use super::doubts::{self, Verdict};
use super::english::{Doubt, Role};
use super::guesses::guesses;
use super::lexicon::Lexicon;
use super::referee::{READY, UNDO};
use super::segments::{self, Segment};
use super::text::Text;
use super::words::{ASK, COMMA, LINE};
use crate::rules::seam::usage::UNIT;
use crate::rules::seam::vocabulary::OWN;
use crate::text::plain;

pub struct Line<'a> {
    pub typed: &'a str,
    /// Whether it may be taken for a label or a command, if it is exactly one.
    pub may_be_exact: bool,
    pub items: Vec<Item<'a>>,
}

/// One order for one piece, or a run of words that is none.
pub struct Item<'a> {
    pub typed: &'a str,
    pub sense: Sense<'a>,
    /// What to offer if it is not taken.
    pub guesses: Vec<Reading<'a>>,
}

pub enum Sense<'a> {
    /// It is one of these, if only one is legal.
    Order(Vec<Reading<'a>>),
    /// It was surely meant as an order, for this piece if it names one.
    Garbled(Option<String>),
    Doubtful(Doubt),
    Talk(Talk),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Talk {
    Thanks,
    Greeting,
    Yes,
    Other,
}

/// Reads a message whose markup has been taken off. `None` if it is too long and tangled to read.
pub fn read<'a>(lexicon: &'a Lexicon<'a>, typed: &'a str) -> Option<Vec<Line<'a>>> {
    let text = Text::new(lexicon, typed);
    let segments = segments::cut(&text);
    let verdicts = doubts::judge(&text, &segments);
    if lexicon.is_spent() {
        return None;
    }
    let numbers_items = lexicon.vocabulary.numbers_items && !is_plain_list(&text, &segments);
    let context = Context { subject: Vec::new(), numbers_items, ordered: Some(Vec::new()) };
    let mut reader = Reader { text: &text, segments: &segments, verdicts: &verdicts, context };
    let mut lines: Vec<Range<usize>> = Vec::new();
    for line in segments::runs(&text, &segments, 0..segments.len(), |key| key == LINE) {
        // "Then rest" goes on from the line before.
        let goes_on = |last: &&mut Range<usize>| {
            segments::joints(&text, &segments, last.end - 1).last() == Some("then")
        };
        match lines.last_mut().filter(goes_on) {
            Some(last) => last.end = line.end,
            None => lines.push(line),
        }
    }
    Some(lines.into_iter().map(|line| reader.line(line)).collect())
}

/// Whether some item of a list is for a piece that has another number, as in `1. Army 2 to Shiba`.
fn is_plain_list(text: &Text, segments: &[Segment]) -> bool {
    segments.iter().filter_map(Segment::clause).any(|clause| {
        let Some(item) = clause.seen.item.filter(|_| clause.seen.names_piece()) else {
            return false;
        };
        let is_numbered_so = |unit: &str| {
            let mut names =
                text.lexicon.vocabulary.names.iter().filter(|name| plain(&name.value) == unit);
            names.any(|name| name.aliases.iter().any(|alias| alias == text.key(item)))
        };
        let readings = commands::readings(text, clause, &Context::default()).into_iter().flatten();
        !readings.into_iter().any(|reading| reading.command.get(UNIT).is_some_and(is_numbered_so))
    })
}

/// Whether two orders are for one piece, which can have only one of them.
fn conflict(earlier: &[Reading], later: &[Reading]) -> bool {
    let is_once = |readings: &[Reading]| readings.iter().any(|it| it.usage.is_once);
    let is_same = || earlier[0].command == later[0].command;
    is_once(earlier) && is_once(later) && unit(earlier) == unit(later) && !is_same()
}

fn unit<'b>(readings: &'b [Reading]) -> Option<&'b str> {
    readings.first()?.command.get(UNIT)
}

struct Reader<'a, 'b> {
    text: &'b Text<'a>,
    segments: &'b [Segment<'a>],
    verdicts: &'b [Verdict],
    context: Context<'a>,
}

impl<'a> Reader<'a, '_> {
    fn words(&self, segments: &Range<usize>) -> Range<usize> {
        self.segments[segments.start].range.start..self.segments[segments.end - 1].range.end
    }

    fn line(&mut self, line: Range<usize>) -> Line<'a> {
        let (text, mut items) = (self.text, Vec::new());
        for sentence in segments::runs(text, self.segments, line.clone(), |key| key != COMMA) {
            self.context.subject.clear();
            let mut from = sentence.start;
            while from < sentence.end {
                let is_held = |index: &usize| self.verdicts[*index].doubt.is_some();
                let held = (from..sentence.end).take_while(is_held).count();
                match held {
                    0 => self.segment(from, &mut items),
                    _ => items.push(self.held(from..from + held)),
                }
                from += held.max(1);
            }
        }
        // Ready may close the turn, so it waits for the rest of its line.
        items.sort_by_key(
            |item| matches!(&item.sense, Sense::Order(all) if all[0].usage.verb == READY),
        );
        let words = self.words(&line);
        let asks = line
            .clone()
            .any(|index| segments::joints(text, self.segments, index).any(|key| key == ASK));
        let verdicts = &self.verdicts[line.clone()];
        let is_read =
            self.segments[line].iter().all(|segment| segment.is_talk || segment.clause().is_some());
        let is_held = verdicts.iter().any(|it| it.is_from_outside || is_read && it.doubt.is_some());
        let first = words.start
            + usize::from(text.words[words.start].is_item && !self.context.numbers_items);
        Line { typed: text.typed_in_line(first..words.end), may_be_exact: !asks && !is_held, items }
    }

    /// Segments that are not taken, with what they would have meant.
    fn held(&mut self, run: Range<usize>) -> Item<'a> {
        let doubt = run
            .clone()
            .filter_map(|index| self.verdicts[index].doubt)
            .min()
            .unwrap_or(Doubt::Unknown);
        let mut found = Vec::new();
        for segment in &self.segments[run.clone()] {
            let is_sound = |clause: &&Clause| !clause.seen.has_unknown && !clause.usage.is_grave;
            for clause in segment.clauses.iter().filter(is_sound) {
                found.extend(
                    commands::readings(self.text, clause, &self.context).into_iter().flatten(),
                );
            }
            if !segment.is_talk && segment.clause().is_none_or(|clause| clause.seen.has_unknown) {
                found.extend(guesses(self.text, segment.range.clone(), &self.context));
            }
            self.note_subject(segment);
        }
        self.context.ordered = None;
        // "I never wanted this war" negates no order.
        let words = self.words(&run);
        let is_of_orders = words
            .clone()
            .any(|at| asides::is_verb_at(self.text, at) || self.text.name_end(at).is_some());
        let is_prose =
            !is_of_orders && words.len() > 2 && doubt != Doubt::Question && doubt != Doubt::Unknown;
        let doubt = if is_prose { Doubt::Talk } else { doubt };
        found.retain(|_| ![Doubt::Negation, Doubt::Later].contains(&doubt));
        Item {
            typed: self.text.typed(self.words(&run)),
            sense: Sense::Doubtful(doubt),
            guesses: found,
        }
    }

    /// "Tomoe goes to Sakai and rests" is all for Tomoe.
    fn note_subject(&mut self, segment: &Segment<'a>) {
        if let Some(clause) =
            segment.clause().filter(|it| it.seen.has_person || it.seen.names_piece())
        {
            self.context.subject = clause.subject.clone();
        }
    }

    fn segment(&mut self, index: usize, items: &mut Vec<Item<'a>>) {
        let (text, segment) = (self.text, &self.segments[index]);
        let (range, aside) = (segment.range.clone(), self.verdicts[index].aside);
        let typed = text.typed(range.clone());
        let Some(first) = segment.clause().filter(|_| aside != Some(Aside::Harmless)) else {
            let sense = self.sense_of(range.clone(), aside);
            let is_talk = matches!(sense, Sense::Talk(_)) || aside == Some(Aside::SecondThoughts);
            let guesses = if is_talk { Vec::new() } else { guesses(text, range, &self.context) };
            self.context.ordered.take_if(|_| !is_talk);
            return items.push(Item { typed, sense, guesses });
        };
        self.note_subject(segment);
        let mut orders: Vec<Vec<Reading>> = Vec::new();
        for clause in &segment.clauses {
            for (at, readings) in
                commands::readings(text, clause, &self.context).into_iter().enumerate()
            {
                match orders.get_mut(at) {
                    Some(rivals) => rivals.extend(readings),
                    None => orders.push(readings),
                }
            }
        }
        orders.retain(|readings| !readings.is_empty());
        if orders.is_empty() {
            return items.push(Item {
                typed,
                sense: Sense::Doubtful(Doubt::Unknown),
                guesses: Vec::new(),
            });
        }
        let last_order = items.iter().rposition(|item| matches!(item.sense, Sense::Order(_)));
        if let Some(last) = last_order.filter(|_| first.usage.verb == UNDO) {
            // "Go to Sakai. No, scratch that."
            items[last].sense = Sense::Doubtful(Doubt::Negation);
            return;
        }
        let guesses =
            if first.seen.has_unknown { guesses(text, range, &self.context) } else { Vec::new() };
        for readings in orders {
            self.note_order(&readings);
            let item = Item { typed, sense: Sense::Order(readings), guesses: guesses.clone() };
            add_order(items, item, first.seen.corrects);
        }
    }

    fn note_order(&mut self, readings: &[Reading]) {
        let is_certain = readings.iter().all(|it| it.command.get(UNIT) == unit(readings));
        match (unit(readings).filter(|_| is_certain), &mut self.context.ordered) {
            _ if !readings[0].usage.is_once => {}
            (Some(unit), Some(ordered)) => ordered.push(unit.to_owned()),
            (_, ordered) => *ordered = None,
        }
    }

    fn sense_of(&self, range: Range<usize>, aside: Option<Aside>) -> Sense<'a> {
        let text = self.text;
        let has = |role| range.clone().any(|at| text.has_role(at, role));
        match aside {
            Some(Aside::Harmless) if has(Role::Thanks) => Sense::Talk(Talk::Thanks),
            Some(Aside::Harmless) if has(Role::Greeting) => Sense::Talk(Talk::Greeting),
            Some(Aside::Harmless)
                if ["yes", "yeah", "yep", "yup"].contains(&text.key(range.start)) =>
            {
                Sense::Talk(Talk::Yes)
            }
            Some(Aside::Harmless) => Sense::Talk(Talk::Other),
            Some(Aside::SecondThoughts) => Sense::Doubtful(Doubt::Negation),
            Some(Aside::BadOrder | Aside::Sequel) => {
                let named = |at| {
                    text.names(at).find(|name| name.kind == OWN).map(|name| plain(&name.value))
                };
                let numbered =
                    |at: usize| text.words[at].is_number().then(|| text.key(at).to_owned());
                Sense::Garbled(
                    asides::starts_with_piece(text, &range)
                        .and_then(|at| named(at).or(numbered(at))),
                )
            }
            Some(Aside::Doubt(doubt)) => Sense::Doubtful(doubt),
            Some(Aside::Prose) | None => Sense::Doubtful(Doubt::Unknown),
        }
    }
}

/// Adds an order to its line. It replaces one that it corrects. If it would merely undo one, neither is
/// taken.
fn add_order<'a>(items: &mut Vec<Item<'a>>, mut item: Item<'a>, corrects: bool) {
    let Sense::Order(later) = &item.sense else { return };
    let is_rival = |earlier: &Item| match &earlier.sense {
        Sense::Order(earlier) if corrects => unit(later).is_none_or(|it| unit(earlier) == Some(it)),
        Sense::Order(earlier) => conflict(earlier, later),
        Sense::Doubtful(Doubt::Conflict) => conflict(&earlier.guesses, later),
        Sense::Garbled(_) | Sense::Doubtful(_) | Sense::Talk(_) => false,
    };
    let Some(rival) = items.iter().rposition(is_rival) else { return items.push(item) };
    // Of a list, it cannot be told which part is corrected.
    let is_list = |it: &Reading| it.command.options.iter().any(|(_, value)| value.contains(", "));
    let was_list = matches!(&items[rival].sense, Sense::Order(all) if is_list(&all[0]));
    if !corrects || was_list && !is_list(&later[0]) {
        let earlier = std::mem::replace(&mut items[rival].sense, Sense::Doubtful(Doubt::Conflict));
        if let Sense::Order(earlier) = earlier {
            items[rival].guesses = earlier;
        }
        return items[rival].guesses.extend(later.iter().cloned());
    }
    // "Tomoe to Sakai with 3. No, wait: Momiji" is still for Tomoe, and with 3.
    if let (Sense::Order(earlier), Sense::Order(later)) =
        (items.remove(rival).sense, &mut item.sense)
    {
        let earlier = &earlier[0].command;
        for later in later {
            let is_kept = |(option, _): &&(String, String)| {
                let is_for_it =
                    later.command.verb == earlier.verb || later.usage.subject == Some(option);
                is_for_it && later.command.get(option).is_none()
            };
            let kept: Vec<_> = earlier.options.iter().filter(is_kept).cloned().collect();
            later.command.options.splice(..0, kept);
        }
    }
    items.push(item);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seam::Vocabulary;
    use crate::rules::seam::vocabulary::{Name, PLACE};

    #[test]
    fn reading_stops_when_its_steps_are_spent() {
        let names = (0..5000).map(|number| Name::new(PLACE, format!("Fort {number}"))).collect();
        let vocabulary = Vocabulary { names, ..Vocabulary::default() };
        let is_read = |text: &str| read(&Lexicon::new(&vocabulary, "", &[]), text).is_some();
        assert!(is_read(&"Fort 7, ".repeat(60)));
        assert!(!is_read(&"Fort ".repeat(400)));
    }
}
