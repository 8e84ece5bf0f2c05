//! Taking people's words out of JSON before it is stored, and putting them back.
//!
//! A key is the number of a row of words, `m3` for a member's name, or `p3` for their id.

use std::collections::HashMap;

use super::members::{Member, nameless};
use crate::store::people::{self, WordsRow};
use crate::store::{self, Connection};
use crate::text::words;

pub struct Phrasebook(HashMap<String, String>);

impl Phrasebook {
    /// Reads the words that these texts refer to.
    pub async fn fetch<'a>(
        db: &mut Connection,
        campaign: i64,
        members: &[Member],
        texts: impl IntoIterator<Item = &'a String>,
    ) -> store::Result<Self> {
        let mut numbers: Vec<i64> = Vec::new();
        for text in texts {
            numbers.extend(words::keys(text).filter_map(|key| key.parse::<i64>().ok()));
        }
        numbers.sort_unstable();
        numbers.dedup();
        Ok(Self::new(members, people::words(db, campaign, &numbers).await?))
    }

    pub fn new(members: &[Member], rows: Vec<WordsRow>) -> Self {
        let mut known: HashMap<String, String> =
            rows.into_iter().map(|row| (row.number.to_string(), row.body)).collect();
        for member in members {
            known.insert(format!("m{}", member.number), member.name.clone());
            known.insert(format!("p{}", member.number), member.person.clone());
        }
        Self(known)
    }

    pub fn fill(&self, json: &str) -> String {
        words::rewrite(json, |key, _| {
            let text = self.0.get(key).cloned().unwrap_or_else(|| erased(key));
            let quoted = serde_json::Value::from(text).to_string();
            (key.to_owned(), quoted[1..quoted.len() - 1].to_owned())
        })
    }
}

/// Each is different, so that pieces which bore erased names can still be told apart.
fn erased(key: &str) -> String {
    match key.split_at_checked(1) {
        Some(("p", _)) => String::new(),
        Some(("m", number)) => nameless(number.parse().unwrap_or(0)),
        _ => format!("[erased {}]", &crate::ledger::digest(key)[..4]),
    }
}

/// Gives new words their rows, within one transaction.
pub struct Scribe {
    author: i64,
    /// The number of the next row.
    pub next: i64,
    pub rows: Vec<WordsRow>,
}

impl Scribe {
    pub fn new(author: Option<u32>, next: i64) -> Self {
        Self { author: author.map_or(-1, i64::from), next, rows: Vec::new() }
    }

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
        self.rows.push(WordsRow { number: self.next, member: self.author, body });
        self.next += 1;
        (self.next - 1).to_string()
    }
}
