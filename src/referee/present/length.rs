//! How long a war takes in real time, if every turn runs to its deadline.

use crate::referee::campaign::{Campaign, MAX_PLAYERS, options};
use crate::referee::timing::{Schedule, roughly};
use crate::rules::seam::{Extent, Game};

/// What the figures leave out.
pub const CAVEAT: &str =
    "A turn closes early once everyone is ready. Pauses and questions to players add time.";

/// A war's length in turns, as far as it is known.
pub struct Turns {
    most: Option<u64>,
    usual: Option<u64>,
    /// The number of players that it holds for, if each has a turn of their own.
    players: Option<u32>,
}

impl Turns {
    pub fn of(campaign: &Campaign) -> Self {
        // The usual length was measured with the scenario's own rules.
        let originals = &campaign.state.hosting.originals;
        let is_as_measured = originals.iter().all(|(name, _)| options::is_referees(name));
        let usual = campaign.state.hosting.usual_rounds.filter(|_| is_as_measured);
        Self::new(campaign.game.as_ref(), usual, campaign.seats().count())
    }

    /// Until enough are seated to start, it counts on a full table.
    pub fn new(game: &dyn Game, usual_rounds: Option<u32>, seated: usize) -> Self {
        let extent = game.extent();
        let players = if seated < 2 { most_players(&extent) } else { seated as u32 };
        let each = u64::from(extent.turns_a_round.unwrap_or(players));
        let turns = |rounds: u32| u64::from(extent.setup_turns) + u64::from(rounds) * each;
        Self {
            most: extent.most_rounds.map(turns),
            usual: usual_rounds.map(turns),
            players: extent.turns_a_round.is_none().then_some(players),
        }
    }

    /// "up to 30 days, usually about 25 days".
    pub fn at(&self, pace: Schedule) -> String {
        let time = |turns| real_time(turns, pace);
        let length = match (self.most.map(time), self.usual.map(time)) {
            (Some(most), Some(usual)) if most != usual => {
                format!("up to {most}, usually about {usual}")
            }
            (Some(most), _) => format!("up to {most}"),
            (None, Some(usual)) => format!("usually about {usual}, with no fixed end"),
            (None, None) => "no fixed end".to_owned(),
        };
        match self.players {
            Some(players) => format!("with {players} players, {length}"),
            None => length,
        }
    }

    /// "about 25 days at 1 day a turn".
    pub fn in_brief(&self, pace: Schedule) -> String {
        let time = |turns| real_time(turns, pace);
        match (self.usual, self.most) {
            (Some(usual), _) => format!("about {} at {}", time(usual), pace.phrase()),
            (None, Some(most)) => format!("up to {} at {}", time(most), pace.phrase()),
            (None, None) => pace.phrase(),
        }
    }
}

fn real_time(turns: u64, pace: Schedule) -> String {
    roughly(pace.time_for(turns))
}

pub fn most_players(extent: &Extent) -> u32 {
    extent.most_players.unwrap_or(u32::MAX).min(MAX_PLAYERS as u32)
}

/// How many rounds a built-in scenario usually lasts.
pub fn usual_rounds(game: &dyn Game, built_in: &str) -> Option<u32> {
    let all = game.extent().usual_rounds;
    all.iter().find(|(name, _)| *name == built_in).map(|(_, rounds)| *rounds)
}

/// "⏳ 24h a turn: up to 30 days, usually about 25 days."
pub fn line(campaign: &Campaign) -> String {
    let pace = campaign.state.pace;
    format!("⏳ {}: {}.", pace.phrase(), Turns::of(campaign).at(pace))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Registry;

    #[test]
    fn the_usual_lengths_are_the_measured_ones() {
        let (registry, figures) = (Registry::standard(), include_str!("../../../docs/figures.md"));
        for scenario in registry.built_ins() {
            let start = format!("| `{}` |", scenario.name);
            let row = figures.lines().find(|line| line.starts_with(&start)).unwrap();
            let median = row.rsplit('|').nth(1).unwrap().trim().parse().unwrap();
            let (_, game) = registry.open(scenario.text).unwrap();
            assert_eq!(usual_rounds(game.as_ref(), scenario.name), Some(median), "{row}");
        }
    }
}
