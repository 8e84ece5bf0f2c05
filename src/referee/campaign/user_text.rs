//! Taking people's words out of JSON before it is stored, and putting them back.
//!
//! A key is the number of a row of words, `m3` for a member's name, or `p3` for their id.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::erased::stand_in;
use super::members::{Member, placeholder_name};
use crate::referee::ids::{CampaignId, MemberId};
use crate::store::people::{self, WordsRow};
use crate::store::{self, Connection};
use crate::text::clean::{self, Document, MAX_FILLED_BYTES, MAX_TYPED_CHARS};
use crate::text::{shorten, words};

/// The author in a row of words that no member typed.
const NO_AUTHOR: i64 = -1;
/// A longer key is none that the bot wrote.
const MAX_KEY_BYTES: usize = 40;

/// People's words, by key.
pub struct UserText(HashMap<String, String>);

impl UserText {
    /// Reads the words that these texts refer to.
    pub async fn fetch(
        db: &mut Connection,
        campaign: CampaignId,
        members: &[Member],
        texts: &[&str],
    ) -> store::Result<Self> {
        let keys = texts.iter().flat_map(|text| words::keys(text));
        let numbers = keys.filter_map(|key| key.parse().ok()).collect();
        Ok(Self::new(members, people::only_words(db, campaign.0, &numbers).await?))
    }

    pub fn new(members: &[Member], rows: Vec<WordsRow>) -> Self {
        let bounded = |row: WordsRow| (row.number.to_string(), shorten(&row.body, MAX_TYPED_CHARS));
        let mut known: HashMap<String, String> = rows.into_iter().map(bounded).collect();
        for member in members {
            known.insert(format!("m{}", member.id), member.name.clone());
            known.insert(format!("p{}", member.id), member.person.0.clone());
        }
        Self(known)
    }

    /// The numbers of the rows that it has.
    pub fn rows(&self) -> impl Iterator<Item = i64> {
        self.0.keys().filter_map(|key| key.parse().ok())
    }

    /// Puts the words back into JSON that is known to be clean.
    pub fn fill(&self, json: &str) -> String {
        let mut bytes = 0;
        words::rewrite(json, |key, _| {
            let text = if bytes < MAX_FILLED_BYTES { self.get(key) } else { String::new() };
            bytes += text.len();
            let quoted = Value::from(text).to_string();
            (key.to_owned(), quoted[1..quoted.len() - 1].to_owned())
        })
    }

    /// Puts them back into JSON of any age or origin, and cleans it.
    pub fn fill_and_clean(
        &self,
        json: &str,
        document: Document,
        withheld: &BTreeSet<String>,
    ) -> serde_json::Result<String> {
        let mut value: Value = serde_json::from_str(json)?;
        clean::value("", &mut value, document, &|key| self.shown(key, withheld));
        Ok(value.to_string())
    }

    /// A key's words as marked text, unless it is withheld.
    pub fn shown(&self, key: &str, withheld: &BTreeSet<String>) -> Option<String> {
        if withheld.contains(key) { None } else { self.marked(key) }
    }

    /// A key's words as marked text, unless it is malformed.
    pub fn marked(&self, key: &str) -> Option<String> {
        let is_key = (1..=MAX_KEY_BYTES).contains(&key.len())
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_key.then(|| words::keyed(key, &self.get(key)))
    }

    /// A row's number may have zeros in front.
    fn get(&self, key: &str) -> String {
        let respelt = || self.0.get(&key.parse::<i64>().ok()?.to_string());
        self.0.get(key).or_else(respelt).cloned().unwrap_or_else(|| erased(key))
    }
}

/// What stands in for erased words of any kind.
fn erased(key: &str) -> String {
    match key.split_at_checked(1) {
        Some(("p", _)) => String::new(),
        Some(("m", number)) => placeholder_name(MemberId(number.parse().unwrap_or(0))),
        _ => stand_in(key),
    }
}

/// Gives new words their rows, within one transaction.
pub struct UserTextWriter {
    author: i64,
    /// The number of the next row.
    pub next: i64,
    pub rows: Vec<WordsRow>,
}

impl UserTextWriter {
    pub fn new(author: Option<MemberId>, next: i64) -> Self {
        Self { author: author.map_or(NO_AUTHOR, |author| author.0.into()), next, rows: Vec::new() }
    }

    /// Leaves only the keys of the words.
    pub fn strip(&mut self, json: &str) -> String {
        words::rewrite(json, |key, text| {
            (if key.is_empty() { self.row_for(text) } else { key.to_owned() }, String::new())
        })
    }

    fn row_for(&mut self, escaped: &str) -> String {
        let body: String = serde_json::from_str(&format!("\"{escaped}\"")).unwrap_or_default();
        if let Some(row) = self.rows.iter().find(|row| row.body == body) {
            return row.number.to_string();
        }
        self.add(body).0.to_string()
    }

    /// Makes a new row, and gives its number and its author.
    pub fn add(&mut self, body: String) -> (i64, i64) {
        self.rows.push(WordsRow { number: self.next, member: self.author, body });
        self.next += 1;
        (self.next - 1, self.author)
    }
}
