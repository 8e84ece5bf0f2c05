//! Opening a campaign whose text and records cannot be taken on trust: one that the first release
//! stored, or an import.
//!
//! That release let a scenario spell the key of someone's words, which it then filled in. The log
//! cannot be changed, so such a key is withheld from it for good.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::sight;
use super::state::CampaignState;
use super::user_text::UserText;
use crate::ledger::{Act, Entry};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::rules::Registry;
use crate::rules::seam::Game;
use crate::store::{Connection, inherited};
use crate::text::clean::{self, Document, NO_WORDS, Words};
use crate::text::words;

/// More rows of words than any campaign will write.
const ROOM_FOR_WORDS: i64 = 1 << 32;

/// The field that a `desk` has once it has been cleaned.
#[derive(Deserialize)]
struct Cleaned {
    withheld: Option<BTreeSet<String>>,
}

/// The acts that [`Inherited`] needs, unless the campaign with this stored `desk` is clean.
pub async fn acts_if_unclean(
    db: &mut Connection,
    id: CampaignId,
    desk: &str,
) -> Result<Option<Vec<Act>>, Failure> {
    // Within a string these quotes would be escaped.
    if desk.contains(r#""withheld":"#) {
        return Ok(None);
    }
    acts_with(db, id, &sight::SIGNS_IN_THE_LOG).await.map(Some)
}

async fn acts_with(
    db: &mut Connection,
    id: CampaignId,
    signs: &[&'static str],
) -> Result<Vec<Act>, Failure> {
    let bodies = inherited::entries_with(db, id.0, signs).await?;
    let act = |body: &String| serde_json::from_str(body).map(|entry: Entry| entry.act);
    Ok(bodies.iter().map(act).collect::<Result<_, _>>()?)
}

/// The keys that must be withheld from a queued post, found without opening its campaign.
pub async fn withheld_from(
    db: &mut Connection,
    registry: &Registry,
    id: CampaignId,
    post: &str,
) -> Result<BTreeSet<String>, Failure> {
    let has_rows = words::keys(post).any(|key| number(key).is_some());
    let desk = if has_rows { inherited::desk(db, id.0).await? } else { None };
    let Some(desk) = desk else { return Ok(BTreeSet::new()) };
    match serde_json::from_str::<Cleaned>(&desk)?.withheld {
        Some(withheld) => Ok(withheld),
        None => Ok(forged_keys(registry, &acts_with(db, id, &[]).await?)),
    }
}

/// The keys that a log's scenario spells.
fn forged_keys(registry: &Registry, acts: &[Act]) -> BTreeSet<String> {
    match acts.first() {
        Some(Act::Create { scenario, .. }) => registry.keys_spelt_by(scenario),
        _ => BTreeSet::new(),
    }
}

/// Whether [`Inherited`] needs an act of the log.
pub fn is_needed(act: &Act) -> bool {
    matches!(act, Act::Create { .. } | Act::Letter { .. }) || sight::is_telling(act)
}

/// A campaign as it is stored, with keys in place of people's words.
pub struct Inherited<'a> {
    pub rules: &'a str,
    pub desk: Value,
    pub game: Value,
    /// Of its log, at least those that are [needed](is_needed). A stored one's may lack the letters.
    pub acts: &'a [Act],
}

impl Inherited<'_> {
    /// Cleans its text, puts people's words in, and works out who may have seen what.
    pub fn open(
        mut self,
        registry: &Registry,
        text: &UserText,
    ) -> serde_json::Result<(CampaignState, Box<dyn Game>)> {
        let mut withheld = Cleaned::deserialize(&self.desk)?
            .withheld
            .unwrap_or_else(|| forged_keys(registry, self.acts));
        let mut used: BTreeSet<i64> = text.rows().collect();
        for json in [self.desk.to_string(), self.game.to_string()] {
            used.extend(words::keys(&json).filter_map(number));
        }
        used.extend(withheld.iter().filter_map(|key| number(key)));

        self.fill(text, &withheld);
        let mut state = CampaignState::deserialize(&self.desk)?;
        let game = registry.load(self.rules, &self.game.to_string())?;
        // No key that is there already may come to stand for words that are written later, so those
        // with no row yet need no withholding.
        withheld.retain(|key| number(key).is_some_and(|row| row < state.counts.words));
        state.counts.words = first_free_row(state.counts.words, &used);
        state.withheld = Some(withheld);
        sight::add_from_log(&mut state, self.acts);
        Ok((state, game))
    }

    /// Gives each part of the state only the words that belong there.
    fn fill(&mut self, text: &UserText, withheld: &BTreeSet<String>) {
        let letters = self.acts.iter().filter_map(|act| match act {
            Act::Letter { text, .. } => words::keys(text).next().and_then(number),
            _ => None,
        });
        let letters: BTreeSet<i64> = letters.collect();
        let is_letter = |key: &str| number(key).is_some_and(|row| letters.contains(&row));
        // Where no scenario reaches, a withheld key is honest. It gets another spelling.
        let own = |key: &str| {
            let mut key = key.to_owned();
            while withheld.contains(&key) && number(&key).is_some() {
                key.insert(0, '0');
            }
            text.marked(&key)
        };
        let own_but_letters = |key: &str| own(key).filter(|_| !is_letter(key));
        let shared = |key: &str| text.shown(key, withheld).filter(|_| !is_letter(key));

        clean::value("", &mut self.game, Document::State, &shared);
        let has_own_name = self.desk.get("name") != self.desk.get("scenario");
        for (field, value) in self.desk.as_object_mut().into_iter().flatten() {
            let words: Words = match field.as_str() {
                // They are the bot's own, and an import drops them.
                "alerts" => continue,
                "letters" => &own,
                "name" if has_own_name => &own_but_letters,
                "stories" | "stories_told" | "applicants" | "epilogue" => &own_but_letters,
                "cast" | "inbox" | "scenes" | "speech" | "treaties" => &own_but_letters,
                "outcome" => &shared,
                _ => NO_WORDS,
            };
            clean::value(field, value, Document::State, words);
        }
    }
}

fn number(key: &str) -> Option<i64> {
    key.parse().ok()
}

/// The first number from `next` on with a long run of unused ones after it.
fn first_free_row(next: i64, used: &BTreeSet<i64>) -> i64 {
    let next = next.clamp(0, i64::MAX / 2);
    used.range(next..)
        .fold(next, |free, row| if row - free < ROOM_FOR_WORDS { row + 1 } else { free })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_words_get_numbers_that_no_key_has() {
        let free = |next, used: &[i64]| first_free_row(next, &used.iter().copied().collect());
        assert_eq!([free(3, &[0, 2]), free(3, &[3, 90]), free(-7, &[i64::MAX])], [3, 91, 0]);
    }
}
