//! The small words of English that go round an order, whatever the game.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::words::{COMMA, Word};

/// Where the same words could have two, the first that may stand is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It may stand anywhere, and changes nothing.
    Courtesy,
    Thanks,
    Greeting,
    /// Talk in which a verb is no verb: "well done".
    Idiom,
    /// It leads up to an order.
    Opener,
    /// It calls on those who are to obey.
    Address,
    /// It leads up to a verb or a piece: "have Tomoe rest", but not "I have Sakai".
    Causative,
    /// It follows an order.
    Closer,
    /// "I", before the verb.
    Person,
    /// "me" or "my men", anywhere.
    Myself,
    /// It stands between the subject and the verb. Before the subject it makes a question.
    Helper,
    /// As that, but it needs a verb after it.
    Being,
    /// It follows a subject: "1 and 2 both", "I spend the day".
    Each,
    /// What follows replaces what came before.
    Correction,
    /// The same, before or after.
    Instead,
    Article,
    Possessive,
    /// It adorns a name.
    Epithet,
    /// It joins two orders, or two parts of one.
    Joint,
    /// What follows gives the reason for an order.
    Reason,
    /// It points at another sentence.
    Pointer,
    /// It leans on the order before: "2 goes there too".
    Likewise,
    Doubt(Doubt),
}

/// Why words that look like an order may be none. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Doubt {
    Question,
    Condition,
    Negation,
    /// It is a joke, a musing, or what someone else said.
    Talk,
    /// It is for another time.
    Later,
    /// It leaves a choice open.
    Choice,
    /// Two orders of it cannot both stand.
    Conflict,
    /// Some of its words were not understood.
    Unknown,
}

#[derive(Deserialize)]
struct English {
    words: HashMap<String, String>,
    roles: BTreeMap<Role, String>,
    doubts: BTreeMap<Doubt, String>,
}

static ENGLISH: LazyLock<English> =
    LazyLock::new(|| toml::from_str(include_str!("english.toml")).expect("english.toml is valid"));

/// A list of phrases that any phrasebook may use.
pub fn words(name: &str) -> &'static str {
    &ENGLISH.words[name]
}

type Phrases = HashMap<&'static str, Vec<(Vec<&'static str>, Role)>>;

/// By first word.
static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let mut all = Phrases::new();
    let doubts = ENGLISH.doubts.iter().map(|(doubt, phrases)| (Role::Doubt(*doubt), phrases));
    for (role, phrases) in
        ENGLISH.roles.iter().map(|(role, phrases)| (*role, phrases)).chain(doubts)
    {
        for phrase in phrases.split(',') {
            let words: Vec<&str> =
                phrase.split_whitespace().map(|it| if it == ";" { COMMA } else { it }).collect();
            all.entry(words[0]).or_default().push((words, role));
        }
    }
    all
});

/// The phrases that these words start with, each with its number of words.
pub fn roles(words: &[Word]) -> impl Iterator<Item = (usize, Role)> {
    let phrases = words.first().and_then(|word| PHRASES.get(word.key.as_str()));
    let fits = move |phrase: &[&str]| {
        phrase.len() <= words.len() && phrase.iter().zip(words).all(|(it, word)| *it == word.key)
    };
    let fitting = phrases.into_iter().flatten().filter(move |(phrase, _)| fits(phrase));
    fitting.map(|(phrase, role)| (phrase.len(), *role))
}

/// Whether a word only links or points, as "of" and "them" do.
pub fn is_link(key: &str) -> bool {
    const LINKS: &str = "to of in on at by for from with as up out off it him her them you here there \
        back the a an my our his and is will just only all go going no";
    LINKS.split(' ').any(|link| link == key)
}

/// Whether a word is one of these by itself, or a link. It is then no part of a name.
pub fn is_small(key: &str) -> bool {
    let is_alone = |(phrase, role): &(Vec<&str>, Role)| {
        phrase.len() == 1 && !matches!(role, Role::Epithet | Role::Address | Role::Likewise)
    };
    PHRASES.get(key).into_iter().flatten().any(is_alone) || is_link(key)
}

/// A verb's stem, and each way in which it might take -s or -ing. The past tense tells, and does not
/// order.
pub fn forms_of(stem: &str) -> Vec<String> {
    let mut forms = vec![stem.to_owned()];
    if let Some(last) = stem.chars().last().filter(|_| stem.len() > 1) {
        forms.extend(
            ["s", "es", "ing", &format!("{last}ing")].map(|ending| format!("{stem}{ending}")),
        );
        forms.extend(stem.strip_suffix('e').map(|stem| format!("{stem}ing")));
        forms.extend(stem.strip_suffix('y').map(|stem| format!("{stem}ies")));
    }
    forms
}
