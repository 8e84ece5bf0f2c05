//! A tally, for people and as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde_json::{Value, json};

use super::{Score, Tally, Trial};
use crate::text::{count, list};

pub struct Summary {
    pub scenario: String,
    /// Each side's name, by its id.
    pub names: Vec<String>,
    /// "day", "turn" or "round".
    pub turn_word: String,
    pub trial: Trial,
    pub tally: Tally,
    pub seconds: f64,
}

impl Summary {
    fn sides(&self) -> Vec<(&str, Score)> {
        self.tally
            .sides
            .iter()
            .filter_map(|(side, score)| Some((self.names.get(side.index())?.as_str(), *score)))
            .collect()
    }

    fn strengths(&self) -> Vec<(&str, Score)> {
        self.tally.strengths.iter().map(|(name, score)| (*name, *score)).collect()
    }

    fn players(&self) -> Vec<&str> {
        self.trial.players.iter().map(|strength| strength.name()).collect()
    }

    pub fn json(&self) -> Value {
        let tally = &self.tally;
        let wins: BTreeMap<&str, u64> =
            self.sides().into_iter().map(|(name, score)| (name, score.won)).collect();
        let scores = |scores: Vec<(&str, Score)>| -> Value {
            let detail = |score: Score| json!({ "played": score.played, "won": score.won, "share": score.share(), "interval": score.interval() });
            scores.into_iter().map(|(name, score)| (name, detail(score))).collect()
        };
        json!({
            "scenario": self.scenario,
            "seed": self.trial.seed,
            "players": self.players(),
            "games": tally.games,
            "finished": tally.finished,
            "draws": tally.draws,
            "shared": tally.shared,
            "orders": tally.orders,
            "seconds": self.seconds,
            "orders_per_core_second": tally.orders_per_core_second().round(),
            "wins": wins,
            "sides": scores(self.sides()),
            "strengths": scores(self.strengths()),
            "length": {
                "shortest": tally.length(0),
                "median": tally.length(50),
                "mean": tally.mean_length(),
                "longest": tally.length(100),
            },
            "endings": tally.endings,
        })
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (low, high) = self.interval();
        write!(f, "{:5.1}%  ({:.1} to {:.1})", 100.0 * self.share(), 100.0 * low, 100.0 * high)
    }
}

fn table(f: &mut fmt::Formatter, heading: &str, rows: &[(&str, Score)]) -> fmt::Result {
    let width =
        rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).max(heading.len());
    writeln!(f, "\n{heading:width$}  {:>7}  {:>7}   Share  (95% interval)", "Played", "Won")?;
    rows.iter().try_for_each(|(name, score)| {
        writeln!(f, "{name:width$}  {:>7}  {:>7}  {score}", score.played, score.won)
    })
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (tally, trial) = (&self.tally, &self.trial);
        let (games, players) = (count(tally.games, "game"), list(self.players()));
        let swapped = if trial.swap { ", sides swapped" } else { "" };
        writeln!(
            f,
            "{}: {games} of {players} players{swapped}, seed {}",
            self.scenario, trial.seed
        )?;
        table(f, "Side", &self.sides())?;
        if tally.strengths.len() > 1 {
            table(f, "Player", &self.strengths())?;
        }

        writeln!(f, "\nHow games ended")?;
        let mut endings: Vec<(&str, u64)> =
            tally.endings.iter().map(|(how, games)| (how.as_str(), *games)).collect();
        endings.sort_by_key(|(_, games)| std::cmp::Reverse(*games));
        endings.extend(
            (tally.finished < tally.games).then(|| ("did not end", tally.games - tally.finished)),
        );
        for (how, games) in endings {
            writeln!(f, "{games:>7}  {:5.1}%  {how}", 100.0 * games as f64 / tally.games as f64)?;
        }

        writeln!(
            f,
            "\nFinished: {} of {}, with {}.",
            tally.finished,
            tally.games,
            count(tally.draws, "draw")
        )?;
        if tally.shared > 0 {
            writeln!(f, "Shared wins: {}, counted for each winner.", tally.shared)?;
        }
        if let ([Some(least), Some(median), Some(most)], Some(mean)) =
            ([0, 50, 100].map(|at| tally.length(at)), tally.mean_length())
        {
            let longest = count(most, if tally.takes_turns { "round" } else { &self.turn_word });
            match least == most {
                true => writeln!(f, "Length: {longest}.")?,
                false => {
                    writeln!(f, "Length: {least} to {longest}; median {median}, mean {mean:.1}.")?
                }
            }
        }
        let (orders, speed) = (count(tally.orders, "order"), tally.orders_per_core_second());
        writeln!(f, "Speed: {orders} in {:.2} s; {speed:.0} a second a core.", self.seconds)
    }
}
