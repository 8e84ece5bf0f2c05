//! How the war stands at its end.

use std::cmp::Reverse;

use crate::rules::gor::state::{SIDES, Squad, SquadId, Status, War, enemy_of};
use crate::rules::gor::text::some_of;
use crate::rules::seam::{Cues, Reckoning, SideId};
use crate::text::count;

/// The most squads of one side that are named for one fate.
const MAX_NAMED: usize = 4;

const CUES: Cues = Cues {
    betrayals: &[" defects to ", "Came over:"],
    news: &[
        " wins battle ",
        "The walls fall!",
        "! falls to ",
        " executes its prisoner",
        "! surrenders, and is ",
        "Captured:",
        " has the better of it.",
        "Neither side gains much.",
        "\nEach side loses ",
        "\nThe walls of * lose ",
    ],
};

pub fn of(war: &War) -> Reckoning {
    let has_won = |side| war.outcome.as_ref().is_some_and(|end| end.winners.contains(&side));
    let mut sides = SIDES;
    sides.sort_by_key(|side| Reverse((has_won(*side), war.free_strength(*side))));
    let names = war.names();
    Reckoning {
        standings: sides.map(|side| (side, standing(war, side))).into(),
        fallen: sides.into_iter().flat_map(|side| fallen(war, &names, side)).collect(),
        fates: war.squads.iter().map(|squad| (squad.seat, fate(war, squad))).collect(),
        loss_noun: "Blood Point",
        place_noun: "city",
        cues: CUES,
    }
}

/// "3 of 5 squads, 96 Blood Points, 1 battle won".
fn standing(war: &War, side: SideId) -> String {
    let free = war.squads_of(side).filter(|id| war[*id].is_free()).count();
    let all = count(war.squads_of(side).count(), "squad");
    let left = format!("{free} of {all}, {}", count(war.free_strength(side), "Blood Point"));
    match war.city(enemy_of(side)).defeats {
        0 => left,
        won => format!("{left}, {} won", count(won, "battle")),
    }
}

/// A side's dead and its captives, the highest in rank first.
fn fallen(war: &War, names: &[String], side: SideId) -> Vec<String> {
    let name = |id: SquadId| {
        if war[id].is_ubar() { format!("the Ubar {}", names[id.0]) } else { names[id.0].clone() }
    };
    let line = |(status, heading): (Status, &str)| {
        let mut ids: Vec<_> = war.squads_of(side).filter(|id| war[*id].status == status).collect();
        ids.sort_by_key(|id| Reverse(war.size(&war[*id])));
        let who = some_of(ids.iter().copied().map(name).collect(), MAX_NAMED);
        (!ids.is_empty()).then(|| format!("{heading} of {}: {who}", war.side_name(side)))
    };
    [(Status::Dead, "Dead"), (Status::Captured, "Captives")].into_iter().filter_map(line).collect()
}

fn fate(war: &War, squad: &Squad) -> String {
    let left = format!("{} of your {} Blood Points", squad.blood, war.size(squad));
    match squad.status {
        Status::Fighting | Status::Absent => format!("You stand at the end, with {left}."),
        Status::Retreated => format!("You got away from the last battle, with {left}."),
        Status::Captured => {
            format!("You end the war a prisoner of {}.", war.side_name(enemy_of(squad.side)))
        }
        Status::Dead => format!("You died for {}.", war.side_name(squad.side)),
        Status::Scattered => "Your squad was scattered, and you came to no harm.".to_owned(),
    }
}
