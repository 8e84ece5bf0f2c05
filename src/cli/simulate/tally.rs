//! What came of many games. It holds only whole numbers, so the order of adding never matters.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::time::Duration;

use crate::rules::computer::{Played, Strength};
use crate::rules::seam::SideId;

/// Games won, of games played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub won: u64,
    pub played: u64,
}

impl Score {
    pub fn share(self) -> f64 {
        self.won as f64 / self.played.max(1) as f64
    }

    /// Wilson's 95% interval for the chance of a win, which holds for few games and for shares near
    /// 0 or 1.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        if self.played == 0 {
            return (0.0, 1.0);
        }
        let (games, share) = (self.played as f64, self.share());
        let middle = share + Z * Z / (2.0 * games);
        let reach = Z * ((share * (1.0 - share) + Z * Z / (4.0 * games)) / games).sqrt();
        let bound = |at: f64| (at / (1.0 + Z * Z / games)).clamp(0.0, 1.0);
        (bound(middle - reach), bound(middle + reach))
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.won += other.won;
        self.played += other.played;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub finished: u64,
    pub draws: u64,
    /// Games with several winners, each of whom counts a win.
    pub shared: u64,
    pub orders: u64,
    /// The time in games, summed over all cores.
    pub busy: Duration,
    pub sides: BTreeMap<SideId, Score>,
    /// A strength wins a game if any side that it plays does.
    pub strengths: BTreeMap<&'static str, Score>,
    /// How many finished games lasted so many rounds.
    pub lengths: BTreeMap<u32, u64>,
    /// Whether a round has several turns.
    pub takes_turns: bool,
    pub endings: BTreeMap<String, u64>,
}

impl Tally {
    pub(super) fn of(
        game: &Played,
        sides: &[SideId],
        strengths: &[Strength],
        busy: Duration,
    ) -> Self {
        let mut tally = Self {
            games: 1,
            orders: game.orders,
            busy,
            takes_turns: game.turns > game.rounds,
            ..Self::default()
        };
        let winners = game.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
        for (side, strength) in sides.iter().zip(strengths) {
            let score = Score { won: winners.contains(side).into(), played: 1 };
            tally.sides.insert(*side, score);
            tally.strengths.entry(strength.name()).or_insert(score).won |= score.won;
        }
        if let Some(outcome) = &game.outcome {
            (tally.finished, tally.draws, tally.shared) =
                (1, winners.is_empty().into(), (winners.len() > 1).into());
            tally.lengths.insert(game.rounds, 1);
            tally.endings.insert(outcome.how.clone(), 1);
        }
        tally
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        fn add<K: Ord, V: AddAssign + Default>(sums: &mut BTreeMap<K, V>, more: BTreeMap<K, V>) {
            more.into_iter().for_each(|(key, value)| *sums.entry(key).or_default() += value);
        }
        self.games += other.games;
        self.finished += other.finished;
        self.draws += other.draws;
        self.shared += other.shared;
        self.orders += other.orders;
        self.busy += other.busy;
        self.takes_turns |= other.takes_turns;
        add(&mut self.sides, other.sides);
        add(&mut self.strengths, other.strengths);
        add(&mut self.lengths, other.lengths);
        add(&mut self.endings, other.endings);
        self
    }

    pub fn orders_per_core_second(&self) -> f64 {
        self.orders as f64 / self.busy.as_secs_f64().max(1e-9)
    }

    pub fn mean_length(&self) -> Option<f64> {
        let rounds: f64 =
            self.lengths.iter().map(|(rounds, games)| f64::from(*rounds) * *games as f64).sum();
        (self.finished > 0).then(|| rounds / self.finished as f64)
    }

    /// The length that `percent` of the finished games did not exceed: 0 gives the shortest, 50 the
    /// median.
    pub fn length(&self, percent: u64) -> Option<u32> {
        let mut seen = 0;
        self.lengths.iter().find_map(|(rounds, games)| {
            seen += games;
            (seen * 100 >= self.finished * percent).then_some(*rounds)
        })
    }
}
