//! Sorting a log's entries into turns and chapters.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::beats;
use crate::ledger::{Act, Entry};
use crate::referee::campaign::Campaign;
use crate::referee::present::ending::{EPILOGUE, LAST_WORDS};
use crate::referee::present::past::{actor_name, gm_act, turn_name, without_copies};
use crate::referee::present::treaties::{Annal, AnnalKind, annals};
use crate::report::chronicle::{Beat, BeatKind, Chapter, Letter, Order, Told, Turn};
use crate::rules::seam::{Audience, Card, Cues, Event, Tone};
use crate::text::faces::{pictures_in, speaker_in};
use crate::text::{Piece, list, pieces, plain, prose, prose_in, shorten, words};

/// A longer opening of the rules' own explains them, and sets no scene.
const MAX_OPENING_BYTES: usize = 600;
const MAX_TERMS_CHARS: usize = 140;

/// A log as far as it has been read.
pub struct Sorted<'a> {
    campaign: &'a Campaign,
    cues: Cues,
    pub turns: Vec<Turn>,
    pub chapters: Vec<Chapter>,
    /// The game's turn that each chapter tells, and the number of its first entry.
    pub starts: Vec<(u32, i64)>,
    /// The entries that an undo took back.
    undone: Vec<Range<i64>>,
    /// Each speaker's latest.
    pub last_words: Vec<Card>,
    /// As prose. A chapter shows them as they were sent, and not again as they arrive.
    letters: HashSet<String>,
    has_ended: bool,
}

/// Each card once, with its hearers. People's words are logged once for each.
fn gathered(events: Vec<Event>) -> Vec<(Event, Vec<Audience>)> {
    let key = |card: &Card| (card.title.clone(), card.lines.clone(), card.footer.clone());
    let mut hearers = HashMap::<_, BTreeSet<Audience>>::new();
    for event in events.iter().filter(|event| is_passage(&event.card)) {
        hearers.entry(key(&event.card)).or_default().insert(event.to);
    }
    let with_hearers = |event: Event| {
        let all = if is_passage(&event.card) {
            hearers.remove(&key(&event.card))?
        } else {
            [event.to].into()
        };
        Some((event, all.into_iter().collect()))
    };
    without_copies(events).into_iter().filter_map(with_hearers).collect()
}

/// Whether it has speech, a picture, or prose that someone wrote during the war. A scenario's own
/// prose comes with routine reports.
fn is_passage(card: &Card) -> bool {
    let is_story = |line: &String| {
        prose_in(line).flat_map(words::keys).chain(pictures_in(line)).next().is_some()
    };
    speaker_in(&card.title).is_some() || card.lines.iter().any(is_story)
}

/// The first release logged the GM's story with no mark of prose.
fn mark_story(act: &Act, card: &mut Card) {
    let is_story =
        card.tone == Tone::Opening || (card.tone == Tone::Story && matches!(act, Act::Gm { .. }));
    let is_only_words = |line: &str| {
        words::keys(line).next().is_some_and(|key| line == words::keyed(key, &plain(line)))
    };
    if let [line] = &mut card.lines[..]
        && is_story
        && is_only_words(line)
    {
        *line = prose(&*line);
    }
}

impl<'a> Sorted<'a> {
    pub fn of(campaign: &'a Campaign, cues: Cues, entries: Vec<(i64, Entry)>) -> Self {
        let (mut undone, mut last_close) = (Vec::new(), 0);
        for (number, entry) in &entries {
            if entry.checkpoint {
                last_close = *number;
            } else if matches!(entry.act, Act::Undo) {
                undone.push(last_close..*number);
            }
        }
        let mut sorted = Self {
            campaign,
            cues,
            turns: Vec::new(),
            chapters: Vec::new(),
            starts: Vec::new(),
            undone,
            last_words: Vec::new(),
            letters: HashSet::new(),
            has_ended: false,
        };
        let mut entries = entries.into_iter().peekable();
        while let Some((number, entry)) = entries.next() {
            sorted.enter(entry.turn, number);
            let next = entries.peek().map(|(number, next)| (next.turn, *number));
            sorted.add(number, entry, next);
        }
        sorted.add_treaties();
        sorted.chapters.iter_mut().for_each(|chapter| beats::trim(&mut chapter.beats));
        sorted
    }

    fn add_treaties(&mut self) {
        for Annal { turn, kind, line, terms } in annals(self.campaign) {
            let Some(at) = self.starts.iter().rposition(|(of, _)| *of == turn) else { continue };
            let beat = match kind {
                AnnalKind::Broken => {
                    let terms = shorten(&plain(&terms).replace('\n', " "), MAX_TERMS_CHARS);
                    Beat {
                        kind: BeatKind::Betrayal,
                        text: format!("{line} The terms were: “{terms}”"),
                    }
                }
                _ => Beat { kind: BeatKind::Treaty, text: line },
            };
            self.chapters[at].beats.push(beat);
        }
    }

    pub fn is_undone(&self, entry: i64) -> bool {
        let after = self.undone.partition_point(|range| range.end <= entry);
        self.undone.get(after).is_some_and(|range| range.contains(&entry))
    }

    /// After an undo a turn comes round again, and is told again.
    fn enter(&mut self, turn: u32, number: i64) {
        if self.starts.last().is_none_or(|(current, _)| *current != turn) {
            self.turns.push(Turn { title: turn_name(self.campaign, turn), ..Turn::default() });
            self.chapters.push(Chapter::default());
            self.starts.push((turn, number));
        }
    }

    fn add(&mut self, number: i64, entry: Entry, next: Option<(u32, i64)>) {
        let Entry { act, turn, mut events, .. } = entry;
        events.iter_mut().for_each(|event| mark_story(&act, &mut event.card));
        self.add_act(&act);
        // The page has its own words for these.
        let is_announced = matches!(act, Act::Edit { .. } | Act::End { .. });
        let stands = !self.is_undone(number);
        for (event, hearers) in gathered(events) {
            // A close logs the next turn's Opening Post, which belongs to that turn.
            if let Some((next, number)) = next.filter(|(next, _)| *next > turn)
                && event.card.tone == Tone::Opening
            {
                self.enter(next, number);
            }
            if !is_announced || event.card.tone == Tone::Story {
                let is_story = !matches!(act, Act::End { .. });
                self.add_event(event, &hearers, is_story, stands);
            }
        }
    }

    fn add_act(&mut self, act: &Act) {
        let (campaign, Some(turn)) = (self.campaign, self.turns.last_mut()) else { return };
        turn.acts.extend(gm_act(act));
        match act {
            Act::Order { by, text, .. } => {
                turn.orders.push(Order { giver: actor_name(campaign, *by), text: text.clone() });
            }
            Act::Letter { from, to, text } => {
                let (from, to) = (campaign.title_of(*from), campaign.title_of(*to));
                self.letters.insert(prose(text));
                turn.letters.push(Letter { from, to, text: prose(text) });
            }
            Act::End { .. } => self.has_ended = true,
            _ => {}
        }
    }

    fn add_event(&mut self, event: Event, hearers: &[Audience], may_be_story: bool, stands: bool) {
        let Some((turn, chapter)) = self.turns.last_mut().zip(self.chapters.last_mut()) else {
            return;
        };
        let mut names: Vec<String> =
            hearers.iter().map(|to| self.campaign.audience_name(*to)).collect();
        let is_speaker = |name: &String| speaker_in(&event.card.title) == Some(name);
        if !names.iter().all(is_speaker) {
            names.retain(|name| !is_speaker(name));
        }
        let told = match event.to {
            _ if hearers.contains(&Audience::All) => Told::All,
            Audience::Chronicle => Told::Nobody,
            _ => Told::Only(list(names)),
        };
        let card = &event.card;
        let speaker = speaker_in(&card.title);
        if self.has_ended && speaker.is_some() && card.footer.starts_with(LAST_WORDS) {
            self.last_words
                .retain(|said| said.footer != card.footer || speaker_in(&said.title) != speaker);
            self.last_words.push(card.clone());
        } else if is_passage(card) {
            let is_told_elsewhere =
                card.title == EPILOGUE || card.lines.iter().any(|line| self.letters.contains(line));
            // A warning, such as of a broken treaty, only quotes them.
            if may_be_story
                && !is_told_elsewhere
                && (speaker.is_some() || card.tone != Tone::Warning)
            {
                return chapter.passages.push((told, event.card));
            }
        } else if card.tone == Tone::Opening {
            let text = card.lines.join("\n");
            let sets_scene = prose_in(&text).next().is_some()
                || (text.len() <= MAX_OPENING_BYTES && !pieces(&text).contains(&Piece::Command));
            if told == Told::All && sets_scene {
                chapter.opening = text;
            }
        } else if stands {
            chapter.beats.extend(beats::of(&event, &turn.title, self.cues));
        }
        turn.cards.push((told, event.card));
    }
}
