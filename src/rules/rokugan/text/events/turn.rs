//! The map room's report of a close.

use crate::rules::rokugan::event::{Attempt, MarchResult, Obstacle, TurnSummary};
use crate::rules::rokugan::state::{Land, Public};
use crate::rules::rokugan::text::{army_list, clan_list, standings_text};
use crate::rules::seam::Card;
use crate::text::bold;

pub fn card(public: &Public, summary: &TurnSummary, results: Vec<MarchResult>) -> Card {
    let land = &*public.land;
    let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
    let quiet = results.is_empty().then(|| "Every army stands.".to_owned());
    let (mut captures, mut moves, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for result in results {
        match result {
            MarchResult::Captured { army, at, from } => {
                let from = from.map(|clan| format!(" from {}", land.clan_name(clan)));
                let (army, at, from) = (name(army), bold(place(at)), from.unwrap_or_default());
                captures.push(format!("{army} takes {at}{from}."));
            }
            MarchResult::Moved { army, from, to } => {
                moves.push(format!("{}: {} → {}", name(army), place(from), place(to)));
            }
            MarchResult::Returned(army) => {
                moves.push(format!("{} Returns at {}", name(army), place(land.capital_of(army))));
            }
            MarchResult::Failed { army, attempt, why } => {
                let (attempt, why) = (attempt_text(land, attempt), obstacle_text(land, why));
                failures.push(format!("{} does not {attempt}: {why}.", name(army)));
            }
            MarchResult::NotUnderstood(army) => {
                failures.push(format!("{} stands: its order was not understood.", name(army)));
            }
        }
    }
    let held = summary.held.iter().map(|(at, armies)| {
        format!("{}: {}", bold(place(*at)), army_list(land, armies.iter().copied()))
    });
    Card::new(format!("Turn {}: the orders are carried out", summary.turn))
        .lines(quiet)
        .field("Captures", captures)
        .field("Moves", moves)
        .field("Orders that failed", failures)
        .field("Held", held)
        .field("Provinces", [standings_text(public, &summary.standings, summary.provinces_to_win)])
}

fn attempt_text(land: &Land, attempt: Attempt) -> String {
    match attempt {
        Attempt::Capture(at) => format!("capture {}", land.province_name(at)),
        Attempt::Move(to) => format!("move to {}", land.province_name(to)),
        Attempt::Return => "Return".to_owned(),
    }
}

fn obstacle_text(land: &Land, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::OffMap => "it is off the map".to_owned(),
        Obstacle::Held => "it was held at the close".to_owned(),
        Obstacle::Elsewhere => "it is no longer there".to_owned(),
        Obstacle::NotCapturable => "the province is not there for the taking".to_owned(),
        Obstacle::NotAdjacent => "it no longer stands next to it".to_owned(),
        Obstacle::NotDue => "it is not due back".to_owned(),
        Obstacle::Vetoed(clans) => format!("vetoed by {}", clan_list(land, clans)),
        Obstacle::RivalCapture => "another clan claims it too".to_owned(),
        Obstacle::LostSwap { blocker, roll } => {
            format!("{} came the other way first (1d2: {roll})", land.army_name(blocker))
        }
    }
}
