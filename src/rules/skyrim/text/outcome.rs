//! How a war ended. These words are stored in the state, so a change alters how old games replay.

use crate::rules::seam::Outcome;
use crate::rules::skyrim::event::Defeat;
use crate::rules::skyrim::state::{Hold, War};
use crate::text::{count, list};

pub fn last_capital(war: &War, winner: Hold, last_defeat: Defeat) -> Outcome {
    let how = match last_defeat {
        Defeat::CapitalTaken => "last capital",
        Defeat::Conceded => "conceded",
        Defeat::ByGm => "put out by the GM",
    };
    let story = format!("{winner} holds the last capital, after {}.", count(war.round, "round"));
    Outcome { winners: vec![war.side(winner)], how: how.to_owned(), story }
}

pub fn most_land(war: &War, winners: &[Hold], sectors: usize) -> Outcome {
    let (rounds, land) = (count(war.round, "round"), count(sectors, "sector"));
    Outcome {
        winners: winners.iter().map(|hold| war.side(*hold)).collect(),
        how: "most land".to_owned(),
        story: format!("After {rounds} the most land, {land}, belongs to {}.", list(winners)),
    }
}
