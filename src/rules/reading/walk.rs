//! Reading words as one order: a usage's verb and parts in any order, with every word accounted for.

use super::clause::{Clause, Seen, cost};
use super::english::Role;
use super::pattern::{self, Match, Opening};
use super::referee::LABEL;
use super::text::Text;
use super::words::{ASK, COLON, COMMA, DASH};
use crate::rules::seam::Usage;
use crate::rules::seam::usage::{FROM, Part, Position};

const MAX_WORDS: usize = 48;

/// Every way to read an order that starts at `from` and ends by `to`. If it is `lenient`, words that
/// are no verb and no name may be passed over.
pub fn clauses<'a>(text: &Text<'a>, from: usize, to: usize, lenient: bool) -> Vec<Clause<'a>> {
    let (to, mut found) = (to.min(from + MAX_WORDS), Vec::new());
    for usage in text.lexicon.usages() {
        if usage.is_verb_optional
            || (from..to).any(|at| verb_ends(text, usage, at).next().is_some())
        {
            let draft = Clause {
                usage,
                end: from,
                seen: Seen::default(),
                subject: Vec::new(),
                parts: Vec::new(),
            };
            Walk { text, to, lenient, draft, found: &mut found }.on(from, Seen::default());
        }
    }
    text.lexicon.spend(to - from);
    found
}

/// Where each of a usage's verbs that starts at `at` ends.
pub fn verb_ends(text: &Text, usage: &Usage, at: usize) -> impl Iterator<Item = usize> {
    let is_label = usage.verb == LABEL;
    let end = move |rest: &Vec<String>| {
        let mut end = Some(at + 1).filter(|_| !text.tags[at].is_idiom)?;
        for word in rest {
            while is_label && [COMMA, COLON, DASH].contains(&text.key(end)) {
                end += 1;
            }
            end = Some(end + 1).filter(|_| text.key(end) == word)?;
        }
        text.is_gap(end).then_some(end)
    };
    usage.words.get(text.key(at)).into_iter().flatten().filter_map(end)
}

struct Walk<'a, 'b> {
    text: &'b Text<'a>,
    to: usize,
    lenient: bool,
    draft: Clause<'a>,
    found: &'b mut Vec<Clause<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn on(&mut self, at: usize, seen: Seen) {
        if at > self.to || !self.text.lexicon.spend(1) {
            return;
        }
        self.note(at, seen);
        let text = self.text;
        let Some(word) = text.words[..self.to].get(at) else { return };
        let has_begun = seen.has_content() || seen.names_piece();
        if word.is_item {
            if !has_begun {
                self.on(at + 1, Seen { item: Some(at), ..seen });
            } else if !text.lexicon.vocabulary.numbers_items {
                self.on(at + 1, seen);
            }
        } else if word.ends_sentence() {
            if word.key != ASK && has_begun {
                let goes_on = seen.after_comma || text.key(at + 1) == "then";
                let cost = seen.cost + if goes_on { cost::COMMA } else { cost::FULL_STOP };
                self.on(at + 1, Seen { cost, after_comma: true, ..seen });
            }
        } else if word.is_mark() {
            let is_comma = word.key == COMMA;
            let cost = seen.cost + u32::from(is_comma && has_begun) * cost::COMMA;
            self.on(at + 1, Seen { cost, after_comma: seen.after_comma || is_comma, ..seen });
        } else {
            let is_small = self.small_words(at, seen);
            self.subject(at, seen);
            let is_verb = self.verb(at, seen);
            self.parts(at, seen);
            let is_name = text.name_end(at).is_some() || text.square(at).is_some();
            if self.lenient && !(is_small || is_verb || is_name) {
                self.on(
                    at + 1,
                    Seen { cost: seen.cost + cost::SKIPPED_WORD, is_open: false, ..seen },
                );
            }
        }
    }

    /// Keeps the reading that ends here, if it is one.
    fn note(&mut self, end: usize, mut seen: Seen) {
        let usage = self.draft.usage;
        self.draft.seen = seen;
        let lacks = self.draft.lacks();
        let stands =
            seen.verb.is_some() || usage.is_verb_optional && !seen.needs_verb && lacks.is_none();
        if !stands || !seen.has_content() || seen.is_open || seen.after_comma {
            return;
        }
        seen.is_incomplete = lacks.is_some() && (lacks != usage.implied || seen.is_on_me);
        seen.cost +=
            lacks.map_or(0, |_| if seen.is_incomplete { cost::INCOMPLETE } else { cost::IMPLIED });
        seen.cost += u32::from(usage.verb == LABEL) * cost::LABEL;
        seen.cost += u32::from(usage.is_amendment) * cost::AMENDMENT;
        self.found.push(Clause { end, seen, ..self.draft.clone() });
    }

    /// Goes on past each phrase of English that may stand here, and says whether any could.
    fn small_words(&mut self, at: usize, seen: Seen) -> bool {
        let text = self.text;
        let (early, mut went) = (!seen.has_content(), Vec::new());
        // "Go to Sakai, and I will take 3 men."
        let resumes = !early && (seen.after_comma || seen.is_open);
        let passed = Seen { after_comma: seen.after_comma && early, ..seen };
        let is_named = seen.has_person || seen.names_piece();
        // "With 3 men, I march on Sakai."
        let awaits_verb = seen.verb.is_none() && !seen.has_object && !seen.is_closed;
        let to = (text.key(at) == "to" && early && (seen.has_lead || is_named)).then_some(at + 1);
        let should = (text.key(at) == "should" && early && seen.names_piece()).then_some(at + 1);
        for end in to
            .or(should)
            .into_iter()
            .filter(|end| verb_ends(text, self.draft.usage, *end).next().is_some())
        {
            self.on(end, passed);
            went.push((end, Role::Helper));
        }
        for (end, role) in text.roles(at) {
            let next = match role {
                // "I have Sakai" presses no button.
                Role::Causative | Role::Being if self.draft.usage.verb == LABEL => continue,
                Role::Courtesy | Role::Thanks => passed,
                Role::Greeting if early => passed,
                Role::Address if self.is_set_off(at, end) => passed,
                Role::Opener if early => Seen { has_lead: true, ..passed },
                Role::Closer if !early && !seen.is_open => Seen { is_closed: true, ..passed },
                Role::Causative if early => Seen { has_lead: true, needs_verb: true, ..passed },
                Role::Correction if early && !seen.names_piece() => {
                    Seen { corrects: true, ..passed }
                }
                Role::Instead => Seen { corrects: true, ..passed },
                Role::Each
                    if early && is_named
                        || text.key(at) == "both" && text.name_end(end).is_some() =>
                {
                    passed
                }
                Role::Joint if early && !is_named => passed,
                Role::Joint if !early => Seen { is_open: true, ..seen },
                Role::Person if awaits_verb && !seen.names_piece() && !seen.is_inverted => {
                    let needs_verb = seen.needs_verb || !early;
                    Seen { has_person: true, needs_verb, after_comma: false, ..seen }
                }
                Role::Myself if !seen.has_subject && !seen.is_inverted && !seen.is_open => {
                    Seen { has_person: true, has_me: true, is_on_me: !early, ..passed }
                }
                Role::Article
                    if early && seen.has_lead && seen.needs_verb && text.key(at - 1) == "is" =>
                {
                    passed
                }
                Role::Helper | Role::Being if early || awaits_verb && is_named => Seen {
                    is_inverted: !is_named && !text.key(at).starts_with("wa"),
                    needs_verb: seen.needs_verb || role == Role::Being,
                    has_lead: true,
                    ..passed
                },
                Role::Person | Role::Helper | Role::Being | Role::Correction if resumes => {
                    Seen { is_open: true, ..seen }
                }
                _ => continue,
            };
            // The same words in two roles would double the work that follows.
            if !went.iter().any(|(other, _)| *other == end) {
                went.push((end, role));
                self.on(end, next);
            }
        }
        !went.is_empty()
    }

    /// Whether "men" calls on them, and does not count them.
    fn is_set_off(&self, at: usize, end: usize) -> bool {
        let is_mark = |at: usize| self.text.words.get(at).is_none_or(|word| word.is_mark());
        is_mark(end) && !at.checked_sub(1).is_some_and(|at| self.text.words[at].is_number())
    }

    fn subject(&mut self, at: usize, seen: Seen) {
        let follows = seen.has_person || seen.verb.is_some();
        if self.draft.usage.subject.is_none()
            || seen.names_piece()
            || seen.has_part
            || self.draft.parts.iter().any(|(part, _)| part.position != Position::First)
            || seen.has_me
            || seen.is_inverted
            || seen.is_open
            || seen.after_comma && follows
        {
            return;
        }
        for (end, pieces) in pattern::subjects(self.text, at) {
            self.draft.subject = pieces;
            self.on(end, Seen { has_subject: true, needs_verb: false, after_comma: false, ..seen });
        }
        self.draft.subject.clear();
    }

    /// Goes on past a verb that starts here, and says whether one does.
    fn verb(&mut self, at: usize, seen: Seen) -> bool {
        let text = self.text;
        let may_stand = match seen.verb {
            None => !seen.has_object && !seen.is_closed,
            // "Rest and heal."
            Some(end) => at == end || at == end + 1 && text.key(end) == "and",
        };
        let mut is_verb = false;
        for end in verb_ends(text, self.draft.usage, at) {
            is_verb = true;
            if may_stand {
                self.on(end, Seen { verb: Some(end), after_comma: false, is_open: false, ..seen });
            }
        }
        is_verb
    }

    fn parts(&mut self, at: usize, seen: Seen) {
        for part in &self.draft.usage.parts {
            self.draft.seen = seen;
            let is_used = self.draft.parts.iter().any(|(used, _)| std::ptr::eq(*used, part));
            let is_free = !is_used
                && (part.position == Position::Added
                    || part.option.is_none_or(|it| !self.draft.has(it)));
            let may_stand = match part.position {
                Position::Anywhere | Position::Added => true,
                Position::First => !seen.has_part && !seen.is_inverted,
                Position::Last => {
                    self.draft.lacks().is_none_or(|it| Some(it) == part.option)
                        && seen.has_content()
                }
            };
            if is_free && may_stand {
                for found in pattern::matches(self.text, &part.pattern, at) {
                    // "For Sakai!" is a cry, and "on the field" a remark.
                    let is_cry = ["for", "in", "on", "upon"].contains(&self.text.key(at))
                        && self.text.key(at + 1) != "to";
                    let needs_verb = seen.needs_verb
                        || is_cry
                            && self.draft.usage.needs.first().copied() == part.option
                            && !self.draft.usage.is_placing;
                    self.part(part, found, Seen { needs_verb, ..seen });
                }
            }
        }
    }

    fn part(&mut self, part: &'a Part, found: Match<'a>, seen: Seen) {
        let (is_origin, is_unknown) = (part.option == Some(FROM), found.has_unknown());
        let is_first = is_origin || part.position == Position::First;
        let is_bare = found.opening == Opening::Name && part.option.is_some();
        // A word that is not known is taken for a name only where a name is due.
        let is_due = || {
            part.option.is_some()
                && !is_first
                && !seen.has_unknown
                && !seen.after_comma
                && !self.lenient
                && (seen.verb.is_some()
                    || seen.names_piece() && (!is_bare || found.is_near(self.text)))
        };
        if (seen.is_open || seen.is_closed) && found.opening != Opening::Word
            || is_unknown && !is_due()
        {
            return;
        }
        let next = Seen {
            cost: seen.cost
                + u32::from(is_unknown) * cost::UNKNOWN_NAME
                + u32::from(part.option.is_none()) * cost::IDLE_PART,
            has_origin: seen.has_origin || is_origin,
            has_part: seen.has_part || !is_first && (part.option.is_some() || seen.verb.is_some()),
            has_object: seen.has_object || is_bare && !is_first,
            has_unknown: seen.has_unknown || is_unknown,
            after_comma: false,
            is_open: false,
            ..seen
        };
        self.draft.parts.push((part, found.taken));
        self.on(found.end, next);
        self.draft.parts.pop();
    }
}
