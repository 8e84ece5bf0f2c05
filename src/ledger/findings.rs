//! What is known of an export that has passed its audit, and what is not.

use super::Audit;
use super::reader::Header;
use crate::text::list;

pub(crate) struct Findings {
    /// Without the entries.
    pub audit: Audit,
    pub header: Header,
    pub entries: usize,
    /// No key to words in the export is as high as this.
    pub next_words: i64,
    /// How many entries report something other than the replay does.
    pub reworded: usize,
    /// As `name = value`: house options that neither the scenario nor the log accounts for.
    pub unlogged_options: Vec<String>,
}

impl Findings {
    /// A sentence for each thing that could not be checked, the gravest first. They hold no secret,
    /// and so no count.
    pub fn unchecked(&self) -> Vec<String> {
        let audit = &self.audit;
        let options = format!(
            "House options that differ from the scenario's with nothing in the log to say so, \
             as after a rematch: {}.",
            list(&self.unlogged_options)
        );
        let all = [
            (
                !audit.replayed,
                "The orders, the position and the winner. It was played under other rules than \
                 this gunbai has, so it could not be replayed.",
            ),
            (
                audit.head_at.is_none(),
                "That this is the log that was played. It was compared with no posted log head, \
                 so whoever had the file could have rewritten it all to fit.",
            ),
            (
                audit.head_at.is_some_and(|entry| entry + 1 < self.entries),
                "That the entries after the posted head are the ones that were played.",
            ),
            (
                audit.sealed_rolls > 0 || self.header.seed.is_none(),
                "Rolls made under a seed that has not been revealed.",
            ),
            (audit.rehearsal, "Set dice. It was played in a rehearsal, where anyone can set them."),
            (
                self.reworded > 0,
                "The text of some reports, which this gunbai would word otherwise.",
            ),
            (!self.unlogged_options.is_empty(), options.as_str()),
            (
                true,
                "What is outside the log: people's names and words, pictures, who is GM, who has left a seat \
                 or waits for one, who has seen secrets, queued story, and the tally of casualties \
                 and honours.",
            ),
        ];
        all.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
    }
}
