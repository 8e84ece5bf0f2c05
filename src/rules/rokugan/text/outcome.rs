//! How a war ends (R22). These sentences are stored in the state, so a replay needs them unchanged.

use crate::rules::rokugan::state::Land;
use crate::rules::seam::{Outcome, SideId};
use crate::text::{count, list};

fn won_by(winner: SideId, how: &str, story: String) -> Outcome {
    Outcome { winners: vec![winner], how: how.to_owned(), story }
}

pub fn provinces_taken(land: &Land, winner: SideId, provinces: u32) -> Outcome {
    let (name, provinces) = (land.clan_name(winner), count(provinces, "province"));
    won_by(winner, "provinces taken", format!("{name} controls {provinces}, and takes the throne."))
}

pub fn most_provinces(land: &Land, winner: SideId, provinces: u32, turn: u32) -> Outcome {
    let (name, provinces) = (land.clan_name(winner), count(provinces, "province"));
    let story = format!("After turn {turn}, {name} controls the most land: {provinces}.");
    won_by(winner, "most provinces", story)
}

pub fn most_capitals(land: &Land, winner: SideId, provinces: u32, capitals: usize) -> Outcome {
    let (provinces, capitals) = (count(provinces, "province"), count(capitals, "capital"));
    let story =
        format!("Level on {provinces}, {} prevails with {capitals}.", land.clan_name(winner));
    won_by(winner, "most capitals", story)
}

pub fn shared_win(land: &Land, winners: Vec<SideId>, provinces: u32, capitals: usize) -> Outcome {
    let names = list(winners.iter().map(|clan| land.clan_name(*clan)));
    let (provinces, capitals) = (count(provinces, "province"), count(capitals, "capital"));
    let story = format!("{names} each control {provinces} and {capitals}, and share the realm.");
    Outcome { winners, how: "shared win".to_owned(), story }
}

pub fn concession(land: &Land, winner: SideId, loser: SideId) -> Outcome {
    let [loser, name] = [loser, winner].map(|clan| land.clan_name(clan));
    won_by(winner, "concession", format!("{loser} concedes, and {name} stands alone."))
}
