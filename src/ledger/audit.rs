//! The audit of an export, in one pass over its log: the chain, the dice, a replay, and then the two
//! states that the log must lead to.

use std::collections::HashSet;
use std::time::Instant;

use super::desk::{Desk, Known};
use super::findings::Findings;
use super::json::{Canonical, take_value};
use super::reader::{ExportFile, FileError, Header, Limits, Link, WordSizes};
use super::replay::{Replay, without_words};
use super::tally::Tally;
use super::throws::Throws;
use super::world::Edits;
use super::{Act, AuditError, Entry, link, read_head};
use crate::picture::Picture;
use crate::rules::Registry;
use crate::rules::seam::{Game, source};
use crate::store::pictures::PictureRow;
use crate::text::{MAX_FILE_BYTES, clean, shorten, unmarked, words};

/// An order is read as a `Value`, so it is bounded more tightly than the rest of its entry.
const MAX_ACT_VALUES: usize = 50_000;
/// The most that a member's name or id adds where its key stands.
const MAX_NAME_BYTES: usize = 400;
const MAX_WORDS_KEY: i64 = 1 << 30;
const MAX_PICTURES: usize = 20_000;
const MAX_LABEL_BYTES: usize = 1000;
const NO_CREATION: &str = "the log does not begin with a campaign's creation";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Rejected {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Wrong(#[from] AuditError),
}

/// Checks an export. `each` gets every entry with its number, and the game after it if the log can be
/// replayed.
pub(crate) fn audit(
    file: &ExportFile,
    registry: &Registry,
    posted_head: Option<&str>,
    mut each: impl FnMut(usize, Entry, Option<&dyn Game>),
) -> Result<Findings, Rejected> {
    let (began, limits) = (Instant::now(), file.limits);
    let posted = posted_head.map(read_head).transpose().map_err(AuditError::general)?;
    let (header, words) = file.header()?;
    let mut auditor = Auditor {
        throws: Throws::new(header.seed.as_deref()),
        registry,
        limits,
        header,
        words,
        posted,
        head: String::new(),
        entries: 0,
        rules_version: 0,
        next_words: 0,
        unmeasured: 0,
        tally: Tally::default(),
        replay: None,
        scenario: String::new(),
        pictures: HashSet::new(),
        edits: Edits::default(),
    };
    let mut pieces = file.pieces();
    while let Some(piece) = pieces.next()? {
        if began.elapsed() >= limits.time {
            let why = format!("checking it takes over the limit of {} s", limits.time.as_secs());
            return Err(FileError::TooLarge(why).into());
        }
        if piece.key == "log" {
            let number = auditor.entries;
            let entry =
                auditor.follow(piece.link()?).map_err(|what| AuditError::at(number, what))?;
            each(number, entry, auditor.replay.as_ref().map(|(_, replay)| replay.game.as_ref()));
        } else if piece.key == "pictures" {
            auditor.check_picture(&piece.picture()?).map_err(AuditError::general)?;
        }
    }
    Ok(auditor.finish()?)
}

struct Auditor<'a> {
    registry: &'a Registry,
    limits: Limits,
    header: Header,
    words: WordSizes,
    posted: Option<String>,
    /// The next four are of the entries so far.
    head: String,
    entries: usize,
    rules_version: u32,
    next_words: i64,
    /// The bytes of log that have been replayed since the game was last measured.
    unmeasured: usize,
    throws: Throws,
    tally: Tally,
    replay: Option<(source::Header, Replay)>,
    scenario: String,
    /// The numbers of the pictures so far.
    pictures: HashSet<i64>,
    edits: Edits,
}

/// An error of serde's, which may quote the file.
fn unreadable(error: serde_json::Error) -> String {
    format!("cannot be read: {}", shorten(&unmarked(&error.to_string()), 200))
}

impl Auditor<'_> {
    fn follow(&mut self, Link { salt, hash, body }: Link) -> Result<Entry, String> {
        self.head = link(&self.head, &salt, &body);
        let entry = read_entry(&body);
        if self.head != hash {
            let turn = entry.map(|entry| format!(" (turn {})", entry.turn)).unwrap_or_default();
            return Err(format!("it has been changed, moved or inserted{turn}"));
        }
        let (entry, number) = (entry?, self.entries);
        self.next_words =
            self.next_words.max(self.weigh(&body).map_err(|why| format!("it {why}"))?);
        self.unmeasured += body.len();
        drop(body);
        if self.posted.as_ref().is_some_and(|posted| hash.starts_with(posted)) {
            self.throws.audit.head_at = Some(number);
        }
        if !(self.rules_version..=self.header.rules_version).contains(&entry.rules_version) {
            return Err("its version of the rules does not fit the others".into());
        }
        self.rules_version = entry.rules_version;
        if number == 0 {
            self.open(&entry)?;
        }
        self.throws.follow(number, &salt, &entry)?;
        self.tally.follow(number, &entry)?;
        if let Some((header, replay)) = &mut self.replay {
            replay.follow(&entry)?;
            let source = (self.registry, self.scenario.as_str());
            if let Some(edited) = self.edits.follow(source, &entry.act, &mut replay.game)? {
                *header = edited;
            }
            if entry.act == Act::Undo {
                self.tally.undo_to(replay.game.as_ref());
            }
            let most = self.limits.piece_bytes;
            if self.unmeasured > most / 4 {
                self.unmeasured = 0;
                if replay.game.save().is_ok_and(|state| state.len() > most) {
                    return Err("the game is larger here than any may be".into());
                }
            }
        }
        self.entries += 1;
        Ok(entry)
    }

    fn check_picture(&mut self, row: &PictureRow) -> Result<(), String> {
        let PictureRow { number, member, name, label, body } = row;
        if self.pictures.len() == MAX_PICTURES {
            return Err(format!("it has over {MAX_PICTURES} pictures"));
        }
        let is_listed_well = (0..MAX_WORDS_KEY).contains(number)
            && self.pictures.insert(*number)
            && *member >= -1
            && label.len() <= MAX_LABEL_BYTES
            && unmarked(label) == *label;
        if !is_listed_well || !Picture::is_sound(name, body) {
            return Err(format!("the picture {number} has been changed or damaged"));
        }
        self.next_words = self.next_words.max(number + 1);
        self.words.last_author = self.words.last_author.max(*member);
        Ok(())
    }

    /// Starts the replay, if the whole log was written under the rules that this program has.
    fn open(&mut self, first: &Entry) -> Result<(), String> {
        let Act::Create { scenario, .. } = &first.act else { return Err(NO_CREATION.into()) };
        if scenario.chars().count() > MAX_FILE_BYTES {
            return Err("its scenario is larger than any may be".into());
        }
        self.scenario.clone_from(scenario);
        let Header { rules, rules_version, .. } = &self.header;
        let ours = self.registry.infos().find(|info| info.name == rules).map(|info| info.version);
        if first.rules_version == 0 && ours > Some(0) {
            return Err("there is no version 0 of the rules".into());
        }
        let is_ours = ours == Some(first.rules_version) && ours == Some(*rules_version);
        match self.registry.open(scenario) {
            Ok((_, game)) if game.info().name != rules => {
                let name = game.info().name;
                return Err(format!("its scenario plays {name}, and the export names other rules"));
            }
            Ok((scenario, game)) if is_ours => self.replay = Some((scenario, Replay::new(game))),
            Err(_) if is_ours => return Err("its scenario cannot be opened".into()),
            _ => {}
        }
        Ok(())
    }

    /// Refuses JSON that would be too large with people's words put in. Gives the number that
    /// follows its keys: words that are typed later must not show where an older key stands.
    fn weigh(&self, json: &str) -> Result<i64, &'static str> {
        let (sizes, mut bytes, mut next) = (&self.words.sizes, json.len(), 0);
        for key in words::keys(json) {
            bytes += match key.parse::<i64>() {
                Ok(MAX_WORDS_KEY..) => return Err("has a key to words that nobody typed"),
                Ok(number) => {
                    next = next.max(number + 1);
                    let found = sizes.binary_search_by_key(&number, |(number, _)| *number);
                    found.map_or(0, |index| sizes[index].1)
                }
                Err(_) => MAX_NAME_BYTES,
            };
        }
        if bytes > self.limits.piece_bytes {
            Err("is too large with its words in")
        } else {
            Ok(next)
        }
    }

    fn finish(mut self) -> Result<Findings, AuditError> {
        if self.entries == 0 {
            return Err(AuditError::at(0, NO_CREATION));
        }
        let is_decided = self.replay.as_ref().is_some_and(|(_, replay)| replay.outcome().is_some());
        if self.head != self.header.head || (is_decided && !self.tally.ended) {
            return Err(AuditError::at(self.entries, "the log has been cut short here"));
        }
        self.check_seed_and_head().map_err(AuditError::general)?;
        for state in [&self.header.desk, &self.header.game] {
            let next =
                self.weigh(state).map_err(|why| AuditError::general(format!("its state {why}")))?;
            self.next_words = self.next_words.max(next);
        }
        self.throws.audit.replayed = self.replay.is_some();
        let replayed =
            self.replay.as_ref().map(|(scenario, replay)| (scenario, replay.game.as_ref()));
        if replayed.is_some_and(|(_, game)| self.is_exported(game) != Some(true)) {
            return Err(AuditError::general(
                "the exported state is not the one that the log leads to",
            ));
        }
        let (header, words, entries) = (&self.header, &self.words, self.entries);
        let known = Known {
            header,
            words,
            entries,
            tally: &self.tally,
            audit: &self.throws.audit,
            replayed,
        };
        let desk: Desk = serde_json::from_str(&header.desk)
            .map_err(|error| AuditError::general(format!("its desk {}", unreadable(error))))?;
        let was_cleaned = || self.registry.needs_cleaning(&self.scenario);
        if let Some(part) = desk.fault(&known, was_cleaned) {
            return Err(AuditError::general(format!(
                "its {part} is not one that the log leads to"
            )));
        }
        Ok(Findings {
            unlogged_options: desk.unlogged_options(&known),
            reworded: self.replay.map_or(0, |(_, replay)| replay.reworded),
            audit: self.throws.audit,
            header: self.header,
            next_words: self.next_words,
            entries,
        })
    }

    fn check_seed_and_head(&self) -> Result<(), &'static str> {
        match (self.header.seed.is_some(), self.tally.ended) {
            (true, _) if !self.throws.has_the_seed() => {
                Err("the seed is not the one whose hash was published")
            }
            (true, false) => Err("it holds the seed, yet the war has not ended"),
            (false, true) => Err("the war has ended, yet the seed has been taken out"),
            _ if self.posted.is_some() && self.throws.audit.head_at.is_none() => {
                Err("the posted head is nowhere in this chain")
            }
            _ => Ok(()),
        }
    }

    fn is_exported(&self, game: &dyn Game) -> Option<bool> {
        let ours = game.save().ok()?;
        // What is loaded can take far more memory than its text, so it must be about the right size.
        if values_in(&self.header.game)? > 2 * values_in(&ours)? + 1000 {
            return Some(false);
        }
        // Loading it gives the fields that have been added since their defaults.
        let theirs = self.registry.load(&self.header.rules, &self.header.game).ok()?.save().ok()?;
        let [ours, theirs] = [ours, theirs].map(|json| without_words(&json));
        let sorted = |json: &str| serde_json::from_str(json).ok().map(|Canonical(text)| text);
        if ours == theirs || sorted(&ours)? == sorted(&theirs)? {
            return Some(true);
        }
        // The first release stored a scenario's text as it was written.
        Some(
            self.registry.needs_cleaning(&self.scenario)
                && clean::are_alike([ours.parse().ok()?, theirs.parse().ok()?]),
        )
    }
}

/// About how many values the JSON at the start of this text holds.
fn values_in(json: &str) -> Option<usize> {
    Some(take_value(&mut json.as_bytes(), usize::MAX).ok()??.values)
}

fn read_entry(body: &str) -> Result<Entry, String> {
    // Its keys are sorted.
    match body.strip_prefix(r#"{"act":"#).and_then(values_in) {
        Some(..=MAX_ACT_VALUES) => {
            serde_json::from_str(body).map_err(|error| format!("it {}", unreadable(error)))
        }
        _ => Err("it cannot be read: its act is missing, or larger than any may be".into()),
    }
}
