//! A message's words, each with all that it could be.

use std::ops::Range;

use super::english::{self, Doubt, Role};
use super::lexicon::{Lexicon, Mention};
use super::words::{self, COLON, DASH, Word};
use crate::rules::seam::vocabulary::{Name, OWN, SIDE, Scope};

#[derive(Default)]
pub struct Tags {
    /// The phrases of English that start here, each with its number of words.
    pub roles: Vec<(usize, Role)>,
    pub mention: Option<Mention>,
    /// It continues a name or a set phrase, which is never cut.
    pub is_inside: bool,
    /// It starts a set phrase, and so is no verb and no name.
    pub is_idiom: bool,
    pub is_unknown: bool,
}

pub struct Text<'a> {
    pub lexicon: &'a Lexicon<'a>,
    typed: &'a str,
    pub words: Vec<Word>,
    pub tags: Vec<Tags>,
}

impl<'a> Text<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, typed: &'a str) -> Self {
        Self::of(lexicon, typed, words::cut(typed))
    }

    fn of(lexicon: &'a Lexicon<'a>, typed: &'a str, words: Vec<Word>) -> Self {
        let tags = words.iter().map(|_| Tags::default()).collect();
        let mut text = Self { lexicon, typed, words, tags };
        (0..text.words.len()).for_each(|at| text.tag(at));
        (0..text.words.len()).for_each(|at| text.words[at].is_item |= text.numbers_its_line(at));
        (1..text.words.len()).for_each(|at| text.tag_cry(at));
        (1..text.words.len()).for_each(|at| text.tag_own_title(at));
        text
    }

    /// "For the Reach!" or "men of the Reach" changes nothing, where that is the writer's own side.
    fn tag_cry(&mut self, at: usize) {
        let from = at - 1 - usize::from(at > 1 && self.key(at - 1) == "the");
        let end = self.name_end(at).filter(|_| self.names(at).any(|name| name.kind == SIDE));
        let Some(end) = end else { return };
        if self.key(from) == "of" && from > 0 && self.has_role(from - 1, Role::Address) {
            self.tags[from - 1].roles.push((end + 1 - from, Role::Address));
        }
        if ["for", "of"].contains(&self.key(from)) {
            self.tags[from].roles.push((end - from, Role::Courtesy));
        }
    }

    /// "The Prince" is "me" to his player.
    fn tag_own_title(&mut self, at: usize) {
        let end = self.name_end(at).filter(|_| self.names(at).any(|name| name.scope == Scope::Me));
        if let Some(end) = end.filter(|_| ["the", "my", "our"].contains(&self.key(at - 1))) {
            self.tags[at - 1].roles.push((end + 1 - at, Role::Myself));
        }
    }

    fn tag(&mut self, at: usize) {
        if self.tags[at].is_inside {
            return;
        }
        let (lexicon, words) = (self.lexicon, &self.words[at..]);
        let mut roles: Vec<_> = english::roles(words).collect();
        roles.extend(self.heading(at));
        let mention = lexicon.mention(words, self.typed);
        let named = mention.as_ref().map_or(0, |it| it.length);
        for name in mention.iter().flat_map(|it| &it.names).map(|name| lexicon.name(*name)) {
            roles.extend((name.scope == Scope::Me).then_some((named, Role::Myself)));
            roles.extend((name.kind == SIDE).then_some((named, Role::Opener)));
        }
        // After a piece's name, "go ahead" and "hold on" are meant as they stand.
        let follows_name =
            at > 0 && (self.tags[at - 1].mention.is_some() || self.tags[at - 1].is_inside);
        let longest = roles.iter().map(|(length, _)| *length).max().unwrap_or(0);
        let is_set = |(length, role): &(usize, Role)| match role {
            _ if *length < longest.max(2) || *length <= named => false,
            Role::Idiom | Role::Thanks | Role::Doubt(Doubt::Later) => true,
            Role::Doubt(Doubt::Talk) => !follows_name,
            _ => false,
        };
        let is_idiom = roles.iter().any(is_set);
        let is_unknown = roles.is_empty()
            && named == 0
            && !(words[0].is_mark() || words[0].is_number() || self.square(at).is_some())
            && !lexicon.is_known(&words[0].key);
        let held = if is_idiom { longest } else { named };
        let mention = mention.filter(|_| !is_idiom);
        self.tags[at] = Tags { roles, mention, is_inside: false, is_idiom, is_unknown };
        self.tags[at..].iter_mut().take(held).skip(1).for_each(|tags| tags.is_inside = true);
    }

    /// "Day 3" heads today's orders, or else those of another day.
    fn heading(&self, at: usize) -> Option<(usize, Role)> {
        let from = at + usize::from(self.key(at) == "for");
        let (noun, number) =
            (self.key(from), self.words.get(from + 1).filter(|it| it.is_number())?);
        let is_now = self.lexicon.is_now(noun, &number.key);
        let role = if is_now { Role::Courtesy } else { Role::Doubt(Doubt::Later) };
        ["day", "turn", "round"].contains(&noun).then_some((from + 2 - at, role))
    }

    /// Whether `1:` or `1 -` numbers a line. It names a piece if it can, unless the line names another.
    fn numbers_its_line(&self, at: usize) -> bool {
        let is_own = |at| self.names(at).any(|name| name.kind == OWN);
        (at == 0 || self.words[at - 1].ends_sentence())
            && self.words[at].is_number()
            && [COLON, DASH].contains(&self.key(at + 1))
            && (!is_own(at) || is_own(at + 2) && !self.words[at + 2].is_number())
    }

    /// These words again, with each that is not known taken for the `choice`th that it might be.
    pub fn corrected(&self, range: Range<usize>, choice: usize) -> Option<Self> {
        let (mut words, mut is_new) = (self.words[range.clone()].to_vec(), false);
        for (word, _) in words.iter_mut().zip(&self.tags[range]).filter(|(_, it)| it.is_unknown) {
            let near = self.lexicon.corrections(&word.key);
            is_new |= near.len() > choice;
            if let Some(key) = near.get(choice).or(near.first()) {
                word.key = key.clone();
            }
        }
        is_new.then(|| Self::of(self.lexicon, self.typed, words))
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Empty past the end.
    pub fn key(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.key)
    }

    /// Whether a phrase can end before this word.
    pub fn is_gap(&self, at: usize) -> bool {
        self.tags.get(at).is_none_or(|tags| !tags.is_inside)
    }

    /// Where each phrase of English that starts here ends, with its role.
    pub fn roles(&self, at: usize) -> impl Iterator<Item = (usize, Role)> {
        let roles = self.tags.get(at).into_iter().flat_map(|tags| &tags.roles);
        roles.map(move |(length, role)| (at + length, *role)).filter(|(end, _)| self.is_gap(*end))
    }

    pub fn has_role(&self, at: usize, wanted: Role) -> bool {
        self.roles(at).any(|(_, role)| role == wanted)
    }

    pub fn names(&self, at: usize) -> impl Iterator<Item = &'a Name> {
        let mention = self.tags.get(at).and_then(|tags| tags.mention.as_ref());
        mention.into_iter().flat_map(|it| &it.names).map(|name| self.lexicon.name(*name))
    }

    /// Where the name that starts here ends.
    pub fn name_end(&self, at: usize) -> Option<usize> {
        Some(at + self.tags.get(at)?.mention.as_ref()?.length)
    }

    /// The end and name of a square such as `C4`, or `C 4`.
    pub fn square(&self, at: usize) -> Option<(usize, String)> {
        let key = self.key(at);
        let letters = key.trim_end_matches(|it: char| it.is_ascii_digit());
        if !(1..=2).contains(&letters.len()) || !letters.bytes().all(|it| it.is_ascii_lowercase()) {
            return None;
        }
        if letters.len() < key.len() {
            return (key.len() <= 5).then(|| (at + 1, key.to_uppercase()));
        }
        // "a" and "I" are words.
        let row = self.words.get(at + 1).filter(|it| it.is_number() && !it.is_item)?;
        (key.len() == 1 && key != "a" && key != "i")
            .then(|| (at + 2, key.to_uppercase() + &row.key))
    }

    /// The bytes that these words were typed in.
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        let words = &self.words[range];
        words
            .first()
            .zip(words.last())
            .map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    /// These words, and all after them on their line. A command's last value may end in any sign.
    pub fn typed_in_line(&self, range: Range<usize>) -> &'a str {
        let Range { start, end } = self.span(range);
        let start = start - usize::from(self.typed[..start].ends_with('/'));
        let end = self.typed[end..].find(['\n', ';']).map_or(self.typed.len(), |more| end + more);
        self.typed[start..end].trim()
    }

    /// All that was typed from this word on.
    pub fn typed_after(&self, at: usize) -> &'a str {
        self.words.get(at).map_or("", |word| &self.typed[word.span.start..])
    }

    pub fn typed(&self, range: Range<usize>) -> &'a str {
        &self.typed[self.span(range)]
    }
}
