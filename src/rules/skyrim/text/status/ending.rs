//! How the Holds stand when the war is over.

use std::cmp::Reverse;

use super::seat_title;
use crate::rules::seam::{Cues, Reckoning};
use crate::rules::skyrim::state::{Hold, Status, War};
use crate::text::count;

const CUES: Cues = Cues {
    betrayals: &[" ends its alliance with "],
    news: &[
        "! Its land lies unclaimed.",
        " takes capital ",
        "A capital has fallen",
        " holds the Throat of the World",
        "🚩 * takes * more.",
        "🚩 ",
        "!💀 ",
        " are now allies.",
        "🏰 ",
        "✨ ",
        " claims * sectors.",
    ],
};

pub fn reckoning(war: &War) -> Reckoning {
    let mut holds = war.order.clone();
    holds.sort_by_key(|hold| Reverse(war.size_of(*hold)));
    let is_out = |hold: &&Hold| war[**hold].status == Status::Out;
    let deposed = |hold: &Hold| format!("{}, deposed", seat_title(war, *hold));
    Reckoning {
        standings: holds.iter().map(|hold| (war.side(*hold), holdings(war, *hold))).collect(),
        fallen: holds.iter().filter(is_out).map(deposed).collect(),
        fates: holds.iter().filter_map(|hold| Some((war[*hold].seat?, fate(war, *hold)))).collect(),
        loss_noun: "Leader",
        place_noun: "sector",
        cues: CUES,
    }
}

fn holdings(war: &War, hold: Hold) -> String {
    if !war.is_playing(hold) {
        return "out of the war".to_owned();
    }
    let land = count(war.size_of(hold), "sector");
    match war.castles.iter().filter(|castle| war.owns(hold, **castle)).count() {
        0 => land,
        castles => format!("{land}, {}", count(castles, "castle")),
    }
}

fn fate(war: &War, hold: Hold) -> String {
    if war.is_playing(hold) {
        let (capital, land) = (war.map.name(war[hold].capital), count(war.size_of(hold), "sector"));
        format!("You still rule {hold} from {capital}, with {land}.")
    } else {
        format!("{hold} went out of the war, and you lost all its land.")
    }
}
