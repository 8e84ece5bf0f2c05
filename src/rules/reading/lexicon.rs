//! All that one seat's message is read by: its game's usages and names, and its card's labels.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::english;
use super::referee::{self, LABEL};
use super::words::{self, Word};
use crate::rules::seam::vocabulary::Name;
use crate::rules::seam::{Info, Usage, Vocabulary};
use crate::text::names::is_numbered;
use crate::text::plain;

/// The steps of matching that one message may take. An ordinary order takes a few hundred.
const MAX_STEPS: u32 = 400_000;
/// The words of one message that are looked up as slips, and the words that each might be.
const MAX_CORRECTED: usize = 32;
pub const MAX_CORRECTIONS: usize = 3;
/// Any other label is understood only on a line of its own.
const MAX_LABELS: usize = 100;
/// A name that has more words is found by its first ones.
const MAX_NAME_WORDS: usize = 12;
/// Words that fit more names than this name none of them.
const MAX_NAMESAKES: usize = 12;

/// The fewest letters in each half of a word such as "swordsmith".
const MIN_STEM: usize = 5;

/// One spelling of a name.
struct Form {
    name: usize,
    keys: Vec<String>,
    is_alias: bool,
    has_marks: bool,
}

/// The names that some words stand for.
#[derive(Clone, Debug)]
pub struct Mention {
    pub length: usize,
    /// Positions in the vocabulary.
    pub names: Vec<usize>,
}

pub struct Lexicon<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The present turn's title and number, which a heading may repeat.
    now: Vec<String>,
    labels: Vec<Usage>,
    commands: Vec<&'static str>,
    forms: Vec<Form>,
    /// Each word of a name, with the forms that have it and where.
    index: HashMap<String, Vec<(usize, usize)>>,
    corrected: RefCell<HashMap<String, Vec<String>>>,
    steps: Cell<u32>,
}

impl<'a> Lexicon<'a> {
    /// `labels` are those of the orders on the seat's card.
    pub fn new(vocabulary: &'a Vocabulary, now: &str, labels: &[String]) -> Self {
        let label = |text: &String| {
            let keys = words::keys(&plain(text));
            let phrase =
                keys.split_first().map(|(first, rest)| (first.clone(), vec![rest.to_vec()]));
            Usage {
                verb: LABEL.to_owned(),
                words: phrase.into_iter().collect(),
                defaults: vec![(LABEL.to_owned(), text.clone())],
                ..Usage::default()
            }
        };
        let mut lexicon = Self {
            vocabulary,
            now: words::keys(&plain(now)),
            labels: labels.iter().take(MAX_LABELS).map(label).collect(),
            commands: Vec::new(),
            forms: Vec::new(),
            index: HashMap::new(),
            corrected: RefCell::default(),
            steps: Cell::new(MAX_STEPS),
        };
        for (index, name) in vocabulary.names.iter().enumerate() {
            lexicon.add_form(index, &name.value, false);
            name.aliases.iter().for_each(|alias| lexicon.add_form(index, alias, true));
        }
        lexicon
    }

    /// Adds the names of a game's commands, some of which may have no usage.
    pub fn with_commands(self, info: &Info) -> Self {
        let own = info.verbs.iter().map(|verb| verb.name);
        Self { commands: info.shared.iter().map(|it| it.verb).chain(own).collect(), ..self }
    }

    pub fn is_command(&self, key: &str) -> bool {
        self.commands.contains(&key)
    }

    fn add_form(&mut self, name: usize, text: &str, is_alias: bool) {
        let words = words::cut(&plain(text));
        let has_marks = words.iter().any(Word::is_mark);
        let keys = words.into_iter().filter(|word| !word.is_mark()).map(|word| word.key);
        let keys: Vec<String> = keys.take(MAX_NAME_WORDS).collect();
        for (at, key) in keys.iter().enumerate().take(if is_alias { 1 } else { keys.len() }) {
            self.index.entry(key.clone()).or_default().push((self.forms.len(), at));
        }
        self.forms.push(Form { name, keys, is_alias, has_marks });
    }

    pub fn name(&self, index: usize) -> &'a Name {
        &self.vocabulary.names[index]
    }

    /// The game's first, since its own word for something comes before the referee's.
    pub fn usages(&self) -> impl Iterator<Item = &Usage> {
        let own = self.vocabulary.usages.iter().copied();
        own.chain(referee::usages().map(|usage| -> &Usage { usage })).chain(&self.labels)
    }

    /// Takes steps from the message's budget, and says whether any were left.
    pub fn spend(&self, steps: usize) -> bool {
        let steps = u32::try_from(steps).unwrap_or(u32::MAX);
        self.steps.set(self.steps.get().saturating_sub(steps));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.steps.get() == 0
    }

    /// Whether "day 3" is now.
    pub fn is_now(&self, noun: &str, number: &str) -> bool {
        self.now.windows(2).any(|pair| pair[0] == noun && pair[1] == number)
            || self.now.last().is_some_and(|last| last == number)
    }

    /// Whether a word is a verb by itself.
    pub fn is_verb(&self, key: &str) -> bool {
        let is_alone = |usage: &&Usage| {
            usage.words.get(key).is_some_and(|rests| rests.iter().any(Vec::is_empty))
        };
        self.vocabulary.usages.iter().any(is_alone)
    }

    pub fn is_known(&self, key: &str) -> bool {
        english::is_small(key)
            || self.usages().any(|usage| usage.known.contains(key))
            || self.is_verb(key)
    }

    /// The most of these words, from the first on, that name something. A whole name beats a part of
    /// one, and one that is typed exactly beats one that only folds alike.
    pub fn mention(&self, words: &[Word], text: &str) -> Option<Mention> {
        let first = words.first().filter(|word| !word.is_item)?.key.as_str();
        let others = [first.strip_suffix('s').map(str::to_owned), Some(format!("{first}s"))];
        let spellings = [first.to_owned()].into_iter().chain(others.into_iter().flatten());
        let mut starts: Vec<_> =
            spellings.filter_map(|key| self.index.get(&key)).flatten().collect();
        if starts.is_empty()
            && first.len() >= MIN_STEM
            && !self.is_known(first)
            && self.spend(self.index.len() / 32)
        {
            let compounds = self.index.iter().filter(|(key, _)| is_last_stem(first, key));
            starts.extend(compounds.flat_map(|(_, forms)| forms));
            starts.sort_unstable();
        }
        if !self.spend(starts.len() / 2) {
            return None;
        }
        let is_loose = |key: &str| english::is_small(key) || key.parse::<u32>().is_ok();
        let may_be_part = !is_loose(first) && first.len() > 1;
        let is_verb = self.is_verb(first);
        let (mut best, mut names) = ((0, false), Vec::new());
        for &&(form, from) in &starts {
            let form = &self.forms[form];
            let (matched, length) = shared_length(form, from, words);
            let is_whole = matched == form.keys.len() && !is_last_stem(first, &form.keys[0]);
            let is_part = !form.is_alias && may_be_part && !(matched == 1 && is_verb);
            if matched == 0 || !is_whole && !is_part {
                continue;
            }
            // A part of a name ends in a word that tells something.
            let rank = if is_whole || !is_loose(&words[length - 1].key) {
                (length, is_whole)
            } else {
                (1, false)
            };
            if rank > best {
                (best, names) = (rank, Vec::new());
            }
            if rank == best && names.len() <= MAX_NAMESAKES && !names.contains(&form.name) {
                names.push(form.name);
            }
        }
        let typed =
            text[words[0].span.start..words[best.0.checked_sub(1)?].span.end].to_lowercase();
        let is_exact = |name: &usize| plain(&self.name(*name).value).to_lowercase() == typed;
        let exact: Vec<_> =
            names.iter().copied().filter(is_exact).map(|it| self.name(it).kind).collect();
        names.retain(|name| is_exact(name) || !exact.contains(&self.name(*name).kind));
        for name in names.iter_mut().filter(|name| best.1 && !is_exact(name)) {
            let is_twin = |other: &usize| {
                let other = self.name(*other);
                other.kind == self.name(*name).kind && is_numbered(&other.value, &typed)
            };
            let others = starts.iter().take(MAX_NAMESAKES).map(|(form, _)| self.forms[*form].name);
            *name = others
                .into_iter()
                .find(is_twin)
                .filter(|_| !self.name(*name).aliases.iter().any(|it| it.to_lowercase() == typed))
                .unwrap_or(*name);
        }
        (names.len() <= MAX_NAMESAKES).then_some(Mention { length: best.0, names })
    }

    /// The words of verbs and names that a word may be a slip or a shortening of, the likeliest first.
    pub fn corrections(&self, key: &str) -> Vec<String> {
        let mut done = self.corrected.borrow_mut();
        if !done.contains_key(key) && done.len() < MAX_CORRECTED && (3..=24).contains(&key.len()) {
            done.insert(key.to_owned(), self.near(key));
        }
        done.get(key).cloned().unwrap_or_default()
    }

    fn near(&self, key: &str) -> Vec<String> {
        let most = if key.len() < 6 { 1 } else { 2 };
        let distance = |word: &str| {
            let is_near = word.len() > 2 && word.len().abs_diff(key.len()) <= most;
            let slips = is_near.then(|| strsim::osa_distance(key, word)).filter(|it| *it <= most);
            slips.or(word.starts_with(key).then_some(most))
        };
        let words = self
            .index
            .keys()
            .chain(self.usages().flat_map(|usage| &usage.known))
            .map(String::as_str);
        let mut near: Vec<_> = words.filter_map(|word| Some((distance(word)?, word))).collect();
        near.sort_by_key(|(slips, word)| (*slips, !self.index.contains_key(*word), *word));
        near.dedup();
        near.into_iter().take(MAX_CORRECTIONS).map(|(_, word)| word.to_owned()).collect()
    }
}

/// How many of a form's keys these words match from `from` on, and how many words that takes.
fn shared_length(form: &Form, from: usize, words: &[Word]) -> (usize, usize) {
    // "Edward's", and "archer" for "Archers".
    let is_plural =
        |long: &str, short: &str| short.len() > 3 && long.strip_suffix('s') == Some(short);
    let (mut matched, mut length) = (0, 0);
    for (at, word) in words.iter().enumerate().take(2 * MAX_NAME_WORDS) {
        let Some(key) = form.keys.get(from + matched) else { break };
        if word.key == *key
            || is_plural(&word.key, key)
            || is_plural(key, &word.key)
            || at == 0 && is_last_stem(&word.key, key)
        {
            (matched, length) = (matched + 1, at + 1);
        } else if !(word.is_mark()
            && (form.has_marks || at > 0 && ["no", "nr"].contains(&words[at - 1].key.as_str())))
        {
            break;
        }
    }
    (matched, length)
}

fn is_last_stem(stem: &str, word: &str) -> bool {
    stem.len() >= MIN_STEM && word.strip_suffix(stem).is_some_and(|start| start.len() >= MIN_STEM)
}
