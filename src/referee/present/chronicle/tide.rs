//! How a war swung, as its rule set's computer players would judge it with no fog.

use crate::report::chronicle::{Chapter, Tide};
use crate::rules::seam::{Game, SideId};
use crate::text::bold;

/// The most sides that are followed.
pub const MAX_SIDES: usize = 8;
const MAX_STANDINGS: usize = 4;
const MAX_TURNING_POINTS: usize = 3;
/// A smaller change in a side's prospects turns nothing.
const LEAST_SWING: f64 = 0.02;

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

/// Fills in the sides' tides, and the chapters' standings, swings and turning points. Each reading
/// comes with the chapter that it opens, in rising order.
pub fn follow(readings: &[(usize, Reading)], chapters: &mut [Chapter], tides: &mut Vec<Tide>) {
    for (at, prospects) in
        readings.iter().filter_map(|(at, it)| Some((*at, it.prospects.as_ref()?)))
    {
        tides.iter_mut().zip(prospects).for_each(|(tide, it)| tide.points.push((at, *it)));
    }
    tides.retain(|tide| !tide.points.is_empty());
    let (mut turns, mut led) = (Vec::new(), None);
    for ((from, before), (to, after)) in readings.iter().zip(readings.iter().skip(1)) {
        let to = chapters.len().min(*to);
        let Some(last) = (*from..to).next_back() else { continue };
        chapters[last].standings.clone_from(&after.standings);
        let Some((before, after)) = before.prospects.as_ref().zip(after.prospects.as_ref()) else {
            continue;
        };
        let gains = before.iter().zip(after).map(|(before, after)| after - before);
        let swing = gains.clone().map(f64::abs).fold(0.0, f64::max);
        let Some((gainer, _)) = gains.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            continue;
        };
        // A long war is not read at every turn, so the swing goes to the turn with the most news.
        let headlines = (*from..to).filter_map(|at| Some((at, chapters[at].headline()?)));
        let headline = headlines.min_by_key(|(_, beat)| beat.kind);
        led = leader(before).or(led);
        let new_leader = leader(after).filter(|now| led.is_some_and(|led| led != *now));
        let side = |at: usize| bold(tides.get(at).map_or("", |tide| &tide.side));
        let what = match (new_leader, headline) {
            (Some(now), Some((_, beat))) => format!("{} takes the lead. {}", side(now), beat.text),
            (Some(now), None) => format!("{} takes the lead.", side(now)),
            (None, Some((_, beat))) => beat.text.clone(),
            (None, None) => format!("{} gains ground.", side(gainer)),
        };
        // A change of lead counts for more, and a drift with nothing to tell for less.
        let weight = swing
            * if new_leader.is_some() { 2.0 } else { 1.0 }
            * if headline.is_some() { 1.0 } else { 0.3 };
        let at = headline.map_or(last, |(at, _)| at);
        chapters[at].swing = swing;
        turns.extend((swing >= LEAST_SWING).then_some((weight, at, what)));
    }
    turns.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, at, what) in turns.into_iter().take(MAX_TURNING_POINTS) {
        chapters[at].turning = Some(what);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::chronicle::{Beat, BeatKind};
    use crate::text::plain;

    #[test]
    fn the_largest_swings_are_the_turning_points() {
        let reading =
            |it: f64| Reading { prospects: Some(vec![it, 1.0 - it]), standings: Vec::new() };
        let readings: Vec<_> =
            [0.4, 0.4, 0.2, 0.25, 0.7, 1.0].map(reading).into_iter().enumerate().collect();
        let mut chapters = vec![Chapter::default(); 5];
        chapters[3].beats.push(Beat { kind: BeatKind::News(0), text: "The ford falls.".into() });
        let tide = |side: &str| Tide { side: side.into(), colour: 0, points: Vec::new() };
        follow(&readings, &mut chapters, &mut vec![tide("Red"), tide("Blue")]);
        let told: Vec<_> =
            chapters.iter().map(|it| plain(it.turning.as_deref().unwrap_or(""))).collect();
        assert_eq!(
            told,
            [
                "",
                "Blue gains ground.",
                "",
                "Red takes the lead. The ford falls.",
                "Red gains ground."
            ]
        );
    }
}
