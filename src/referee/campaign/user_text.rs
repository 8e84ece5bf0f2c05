//! Taking people's words out of JSON before it is stored, and putting them back.
//!
//! A key is the number of a row of words, `m3` for a member's name, or `p3` for their id.

use std::collections::HashMap;

use super::members::{Member, placeholder_name};
use crate::ledger::digest;
use crate::referee::ids::{CampaignId, MemberId};
use crate::store::people::{self, WordsRow};
use crate::store::{self, Connection};
use crate::text::words;

/// The author in a row of words that no member typed.
const NO_AUTHOR: i64 = -1;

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
        let mut known: HashMap<String, String> =
            rows.into_iter().map(|row| (row.number.to_string(), row.body)).collect();
        for member in members {
            known.insert(format!("m{}", member.id), member.name.clone());
            known.insert(format!("p{}", member.id), member.person.0.clone());
        }
        Self(known)
    }

    /// Puts the words back in.
    pub fn fill(&self, json: &str) -> String {
        words::rewrite(json, |key, _| {
            let text = self.0.get(key).cloned().unwrap_or_else(|| erased(key));
            let quoted = serde_json::Value::from(text).to_string();
            (key.to_owned(), quoted[1..quoted.len() - 1].to_owned())
        })
    }
}

/// What stands in for erased words. Each differs, so that pieces named by them can be told apart.
fn erased(key: &str) -> String {
    match key.split_at_checked(1) {
        Some(("p", _)) => String::new(),
        Some(("m", number)) => placeholder_name(MemberId(number.parse().unwrap_or(0))),
        _ => format!("[erased {}]", &digest(key)[..4]),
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
        self.rows.push(WordsRow { number: self.next, member: self.author, body });
        self.next += 1;
        (self.next - 1).to_string()
    }
}
