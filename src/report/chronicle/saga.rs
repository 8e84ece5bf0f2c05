//! What makes a story of a war's log.

use std::collections::BTreeMap;

use super::Told;
use crate::rules::seam::Card;

/// All that the page tells beyond a [`Chronicle`](super::Chronicle).
#[derive(Debug, Default)]
pub(crate) struct Saga {
    /// One for each turn.
    pub chapters: Vec<Chapter>,
    pub tides: Vec<Tide>,
    /// Such as the standings. Each is a heading and its lines.
    pub lists: Vec<(String, String)>,
    /// Characters who describe themselves, as speech.
    pub cast: Vec<Card>,
    pub last_words: Vec<Card>,
    /// Each picture as a `data:` URI, by its name.
    pub pictures: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chapter {
    /// How the rules set the scene.
    pub opening: String,
    /// People's story and speech, in order. The turn's log does not have them again.
    pub passages: Vec<(Told, Card)>,
    pub beats: Vec<Beat>,
    /// What each side had at its end.
    pub standings: Vec<String>,
    /// How far it moved any side's prospects, from 0 to 1.
    pub swing: f64,
    /// What happened, if it was a turning point.
    pub turning: Option<String>,
}

/// Something that mattered, in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Beat {
    pub kind: BeatKind,
    pub text: String,
}

/// The lesser, the more it matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BeatKind {
    Betrayal,
    /// With its rank among the rule set's cues.
    News(usize),
    Treaty,
    NearMiss,
}

/// A side's prospects through the war.
#[derive(Debug)]
pub(crate) struct Tide {
    pub side: String,
    pub colour: u32,
    /// From 0 to 1, as each of these chapters opened.
    pub points: Vec<(usize, f64)>,
}

impl Chapter {
    /// What mattered most.
    pub fn headline(&self) -> Option<&Beat> {
        self.beats.iter().min_by_key(|beat| beat.kind)
    }
}

impl Saga {
    /// The cards that may have a portrait or a picture.
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        let passages = self.chapters.iter().flat_map(|chapter| &chapter.passages);
        self.cast.iter().chain(&self.last_words).chain(passages.map(|(_, card)| card))
    }
}
