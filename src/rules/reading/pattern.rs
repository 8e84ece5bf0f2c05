//! Matching one pattern of a usage.

use super::english::Role;
use super::text::Text;
use super::words::{COLON, COMMA, DASH, Word};
use crate::rules::seam::usage::{Element, Takes};
use crate::rules::seam::vocabulary::{FOE, Name, OWN, Scope};
use crate::text::names::key;

/// A name that is not known runs to at most so many words.
const MAX_UNKNOWN_WORDS: usize = 2;
/// Before a name, as in "my brave old".
const MAX_LEADING: usize = 3;
const MAX_LISTED: usize = 20;

/// What an element took.
#[derive(Clone, Debug)]
pub enum Taken<'a> {
    /// Any one of these.
    Name(Vec<&'a Name>),
    /// A number or a square.
    Value(String),
    /// Words that are in no vocabulary. They may yet be the start of a name.
    Unknown(String),
}

impl Taken<'_> {
    /// Whether it is known, or a slip for something that is.
    pub fn is_near(&self, text: &Text) -> bool {
        match self {
            Self::Unknown(word) => !text.lexicon.corrections(&key(word)).is_empty(),
            Self::Name(_) | Self::Value(_) => true,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Match<'a> {
    pub end: usize,
    pub taken: Vec<Taken<'a>>,
    /// What comes first in it.
    pub opening: Opening,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    #[default]
    Nothing,
    /// A word that says what the part is.
    Word,
    Number,
    Name,
}

impl<'a> Match<'a> {
    fn then(
        &self,
        end: usize,
        opening: Opening,
        taken: impl IntoIterator<Item = Taken<'a>>,
    ) -> Self {
        let opening = if self.opening == Opening::Nothing { opening } else { self.opening };
        Self { end, taken: self.taken.iter().cloned().chain(taken).collect(), opening }
    }

    /// Whether each word that is not known is a slip for one that is.
    pub fn is_near(&self, text: &Text) -> bool {
        self.taken.iter().all(|taken| taken.is_near(text))
    }

    pub fn has_unknown(&self) -> bool {
        self.taken.iter().any(|taken| matches!(taken, Taken::Unknown(_)))
    }
}

/// Every way in which a pattern takes words from `at` on.
pub fn matches<'a>(text: &Text<'a>, pattern: &[Element], at: usize) -> Vec<Match<'a>> {
    let mut found = vec![Match { end: at, ..Match::default() }];
    for element in pattern {
        let mut next = Vec::new();
        for so_far in found {
            step(text, element, &so_far, &mut next);
            next.extend(element.is_optional.then_some(so_far));
        }
        found = next;
        if found.is_empty() {
            break;
        }
    }
    found.retain(|it| it.end > at);
    found
}

fn step<'a>(text: &Text<'a>, element: &Element, so_far: &Match<'a>, out: &mut Vec<Match<'a>>) {
    let mut at = so_far.end;
    if so_far.opening != Opening::Nothing && [COLON, DASH].contains(&text.key(at)) {
        at += 1;
    }
    let Takes::Words(phrases) = &element.takes else {
        let opening =
            if matches!(element.takes, Takes::Number) { Opening::Number } else { Opening::Name };
        let lists = items(text, &element.takes, element.is_list, at);
        return out.extend(lists.into_iter().map(|(end, taken)| so_far.then(end, opening, taken)));
    };
    for at in [Some(at), text.has_role(at, Role::Article).then_some(at + 1)].into_iter().flatten() {
        let fits = |phrase: &&Vec<String>| {
            phrase.iter().zip(at..).all(|(word, at)| text.key(at) == word)
                && text.is_gap(at + phrase.len())
        };
        let ends = phrases.iter().filter(fits).map(|phrase| at + phrase.len());
        out.extend(ends.map(|end| so_far.then(end, Opening::Word, None)));
    }
}

/// The own pieces that a sentence names as its subject: one, or each longer list.
pub fn subjects<'a>(text: &Text<'a>, at: usize) -> Vec<(usize, Vec<Taken<'a>>)> {
    let mut found = items(text, &Takes::Name(OWN.to_owned()), true, at);
    let is_piece = |taken: &Taken| match taken {
        Taken::Name(names) => names.iter().all(|name| name.scope != Scope::Me),
        Taken::Value(_) | Taken::Unknown(_) => false,
    };
    found.retain(|(_, all)| all.iter().all(is_piece));
    // The rule set says best why there is no such piece.
    if found.is_empty() && text.lexicon.vocabulary.numbers_items {
        found.extend(item(text, &Takes::Number, at).map(|(end, number)| (end, vec![number])));
    }
    found
}

/// One item, and for a list each longer run of them.
fn items<'a>(
    text: &Text<'a>,
    takes: &Takes,
    is_list: bool,
    at: usize,
) -> Vec<(usize, Vec<Taken<'a>>)> {
    let Some((mut end, first)) = item(text, takes, at) else {
        return if matches!(takes, Takes::Name(_)) { unknown_names(text, at) } else { Vec::new() };
    };
    let mut all = vec![first];
    let mut found = vec![(end, all.clone())];
    while is_list && all.len() < MAX_LISTED {
        let mut next = end + usize::from(text.key(end) == COMMA);
        next += usize::from(text.key(next) == "and");
        // Only squares can follow each other with nothing between them.
        let may_follow = next > end || matches!(takes, Takes::Square);
        let Some((after, one)) = item(text, takes, next).filter(|_| may_follow) else { break };
        all.push(one);
        end = after;
        found.push((end, all.clone()));
    }
    found
}

fn item<'a>(text: &Text<'a>, takes: &Takes, at: usize) -> Option<(usize, Taken<'a>)> {
    let word = text.words.get(at).filter(|word| !word.is_item)?;
    match takes {
        Takes::Name(kind) => {
            let named = |at| {
                let mut names: Vec<_> = text.names(at).filter(|name| name.kind == kind).collect();
                let mut end = text.name_end(at).filter(|_| !names.is_empty())?;
                // "The Household knights" names one piece twice.
                let is_again = |name: &&Name| text.names(end).any(|it| std::ptr::eq(it, *name));
                if !text.words.get(end).is_some_and(Word::is_number) && names.iter().any(is_again) {
                    names.retain(is_again);
                    end = text.name_end(end)?;
                }
                Some((end, Taken::Name(names)))
            };
            let leads = |at: &usize| {
                [Role::Article, Role::Epithet].iter().any(|role| text.has_role(*at, *role))
                    || text.has_role(*at, Role::Possessive) && kind != FOE
            };
            (at..=at + (at..at + MAX_LEADING).take_while(leads).count()).find_map(named)
        }
        Takes::Number => (word.is_number() && text.is_gap(at + 1))
            .then(|| (at + 1, Taken::Value(word.key.clone()))),
        Takes::Square => text.square(at).map(|(end, name)| (end, Taken::Value(name))),
        Takes::Words(_) => None,
    }
}

fn unknown_names<'a>(text: &Text<'a>, at: usize) -> Vec<(usize, Vec<Taken<'a>>)> {
    let at = at + usize::from(text.key(at) == "the");
    let is_unknown = |at: &usize| text.tags.get(*at).is_some_and(|tags| tags.is_unknown);
    let ends = (at..).take(MAX_UNKNOWN_WORDS).take_while(is_unknown).map(|last| last + 1);
    ends.map(|end| (end, vec![Taken::Unknown(text.typed(at..end).to_owned())])).collect()
}
