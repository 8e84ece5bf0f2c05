//! How a war swung, as its rule set's computer players would judge it with no fog.

use std::ops::Range;

use super::beats::SETBACK;
use crate::report::chronicle::{Beat, BeatKind, Chapter, Tide};
use crate::rules::seam::{Cues, Game, SideId};
use crate::text::{bold, plain};

/// The most sides that are followed.
pub const MAX_SIDES: usize = 8;
const MAX_STANDINGS: usize = 4;
const MAX_TURNING_POINTS: usize = 3;
/// A smaller change in a side's prospects turns nothing.
const LEAST_SWING: f64 = 0.02;
/// The rank among cues that a turn with no news is given.
const NO_NEWS: usize = 15;

/// How things stood at one moment.
pub struct Reading {
    /// For each side that is followed, unless the rule set cannot say.
    prospects: Option<Vec<f64>>,
    standings: Vec<String>,
}

impl Reading {
    pub fn of(game: &dyn Game, followed: &[SideId]) -> Self {
        let (sides, outcome) = (game.sides(), game.outcome());
        let prospects = |side: &SideId| match &outcome {
            Some(outcome) if outcome.winners.is_empty() => Some(1.0 / followed.len() as f64),
            Some(outcome) => Some(f64::from(u8::from(outcome.winners.contains(side)))),
            None => game.prospects(*side).filter(|it| it.is_finite()).map(|it| it.clamp(0.0, 1.0)),
        };
        let standings = game.reckoning().standings.into_iter().take(MAX_STANDINGS);
        let standing = |(side, has): (SideId, String)| {
            Some(format!("{}: {has}", bold(&sides.get(side.index())?.name)))
        };
        Self {
            prospects: followed.iter().map(prospects).collect(),
            standings: standings.filter_map(standing).collect(),
        }
    }
}

/// The one side that stands clearly best.
fn leader(prospects: &[f64]) -> Option<usize> {
    let leads = |at: &usize| {
        prospects
            .iter()
            .enumerate()
            .all(|(nth, it)| nth == *at || prospects[*at] - it > LEAST_SWING)
    };
    (0..prospects.len()).find(leads)
}

/// Tells whose good news a beat is.
pub struct Partisans {
    /// The names of the sides that are followed, and of their characters, with the place of their side.
    pub names: Vec<(String, usize)>,
    pub cues: Cues,
}

impl Partisans {
    fn is_against(&self, beat: &Beat, side: usize) -> bool {
        let BeatKind::News(rank) = beat.kind else { return false };
        let text = plain(&beat.text);
        let named = self.names.iter().filter_map(|(name, of)| Some((text.find(name)?, *of)));
        let is_setback = self.cues.news.get(rank).is_some_and(|cue| cue.starts_with(SETBACK));
        named.min().is_some_and(|(_, first)| (first == side) == is_setback)
    }
}

/// What changed between two readings.
struct Swing {
    /// Several, in a war too long to be read at every turn.
    chapters: Range<usize>,
    size: f64,
    /// The side that took the lead, or else that gained most.
    side: usize,
    takes_lead: bool,
}

impl Swing {
    /// The weightiest beat that is wanted, and its chapter.
    fn headline<'a>(
        &self,
        chapters: &'a [Chapter],
        is_wanted: impl Fn(&Beat) -> bool,
    ) -> Option<(usize, &'a Beat)> {
        let beats =
            self.chapters.clone().flat_map(|at| chapters[at].beats.iter().map(move |it| (at, it)));
        beats
            .filter(|(_, beat)| beat.kind < BeatKind::NearMiss && is_wanted(beat))
            .min_by_key(|(_, beat)| beat.kind)
    }

    /// A change of lead counts for more, and a drift with little to tell for less.
    fn weight(&self, chapters: &[Chapter]) -> f64 {
        let rank = match self.headline(chapters, |_| true).map(|(_, beat)| beat.kind) {
            Some(BeatKind::Betrayal) => 0,
            Some(BeatKind::News(rank)) => rank,
            _ => NO_NEWS,
        };
        self.size * if self.takes_lead { 2.0 } else { 1.0 } / (3 + rank) as f64
    }
}

fn swings(readings: &[(usize, Reading)], chapters: usize) -> Vec<Swing> {
    let (mut all, mut led) = (Vec::new(), None);
    for ((from, before), (to, after)) in readings.iter().zip(readings.iter().skip(1)) {
        let Some((before, after)) = before.prospects.as_ref().zip(after.prospects.as_ref()) else {
            continue;
        };
        let gains = before.iter().zip(after).map(|(before, after)| after - before);
        let size = gains.clone().map(f64::abs).fold(0.0, f64::max);
        let gainer = gains.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(side, _)| side);
        led = leader(before).or(led);
        let new_leader = leader(after).filter(|now| led.is_some_and(|led| led != *now));
        let (chapters, takes_lead) = (*from..chapters.min(*to), new_leader.is_some());
        all.extend(new_leader.or(gainer).map(|side| Swing { chapters, size, side, takes_lead }));
    }
    all.retain(|swing| swing.size >= LEAST_SWING && !swing.chapters.is_empty());
    all
}

/// Fills in the sides' tides, and the chapters' standings, swings and turning points. Each reading
/// comes with the chapter that it opens, in rising order.
pub fn follow(
    readings: &[(usize, Reading)],
    partisans: &Partisans,
    chapters: &mut [Chapter],
    tides: &mut Vec<Tide>,
) {
    for (nth, (at, reading)) in readings.iter().enumerate() {
        let prospects = reading.prospects.iter().flatten();
        tides.iter_mut().zip(prospects).for_each(|(tide, it)| tide.points.push((*at, *it)));
        if let Some(ended) =
            at.checked_sub(1).and_then(|at| chapters.get_mut(at)).filter(|_| nth > 0)
        {
            ended.standings.clone_from(&reading.standings);
        }
    }
    tides.retain(|tide| !tide.points.is_empty());
    let weighed = |swing: Swing| (swing.weight(chapters), swing);
    let mut swings: Vec<_> = swings(readings, chapters.len()).into_iter().map(weighed).collect();
    swings.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (nth, (_, swing)) in swings.iter().enumerate() {
        chapters[swing.chapters.clone()].iter_mut().for_each(|it| it.swing = swing.size);
        let Some(tide) = tides.get(swing.side).filter(|_| nth < MAX_TURNING_POINTS) else {
            continue;
        };
        let headline = swing.headline(chapters, |beat| !partisans.is_against(beat, swing.side));
        let side = bold(&tide.side);
        let what = match (swing.takes_lead, headline) {
            (true, Some((_, beat))) => format!("{side} takes the lead. {}", beat.text),
            (true, None) => format!("{side} takes the lead."),
            (false, Some((_, beat))) => beat.text.clone(),
            (false, None) => format!("{side} gains ground."),
        };
        let at = headline.map_or(swing.chapters.end - 1, |(at, _)| at);
        chapters[at].turning = Some(what);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_swings_are_the_turning_points_and_are_told_by_the_gainers_news() {
        let reading =
            |it: f64| Reading { prospects: Some(vec![it, 1.0 - it]), standings: Vec::new() };
        let readings: Vec<_> =
            [0.4, 0.4, 0.2, 0.25, 0.7, 1.0].map(reading).into_iter().enumerate().collect();
        let mut chapters = vec![Chapter::default(); 5];
        let beat =
            |(rank, text): (usize, &str)| Beat { kind: BeatKind::News(rank), text: text.into() };
        chapters[3].beats =
            [(0, "Blue takes a farm."), (1, "Red falls."), (1, "Blue falls.")].map(beat).into();
        let partisans = Partisans {
            names: vec![("Red".into(), 0), ("Blue".into(), 1)],
            cues: Cues { betrayals: &[], news: &[" takes ", "! falls."] },
        };
        let tide = |side: &str| Tide { side: side.into(), colour: 0, points: Vec::new() };
        follow(&readings, &partisans, &mut chapters, &mut vec![tide("Red"), tide("Blue")]);
        let told: Vec<_> =
            chapters.iter().map(|it| plain(it.turning.as_deref().unwrap_or(""))).collect();
        assert_eq!(
            told,
            ["", "Blue gains ground.", "", "Red takes the lead. Blue falls.", "Red gains ground."]
        );
    }
}
