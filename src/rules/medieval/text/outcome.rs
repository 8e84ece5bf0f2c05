//! Words that the state stores: how a battle ended, and the names in an army that nobody wrote.
//! Replays compare them, so they cannot be reworded.

use crate::rules::kit::named::Named;
use crate::rules::medieval::event::Ending;
use crate::rules::medieval::state::{Board, SIDES, Troop};
use crate::rules::seam::{Outcome, SideId};
use crate::text::capital;

pub fn of(board: &Board, winner: Option<SideId>, ending: Ending) -> Outcome {
    let name = |side| board.side_name(side);
    let (how, mut story) = match ending {
        Ending::Conceded(loser) => {
            ("conceded", format!("{} lowers its banners and quits the field.", name(loser)))
        }
        Ending::LastPersonalityLost(loser) => (
            "last personality lost",
            format!("{} has no one left to follow, and its army melts away.", name(loser)),
        ),
        Ending::BrokenInCamp(loser) => (
            "army broken",
            format!("With the enemy in its camp, the army of {} breaks and flees.", name(loser)),
        ),
        Ending::Broken(loser) => {
            ("army broken", format!("The army of {} breaks and flees the field.", name(loser)))
        }
        Ending::BothBroken => ("both armies broken", "Both armies break at once.".into()),
        Ending::Apart => (
            "armies apart",
            "For three turns the armies have kept their distance, and the day is over.".into(),
        ),
        Ending::NoCombat => {
            ("no combat", "For five turns no blow has been struck, and the day is over.".into())
        }
    };
    if !matches!(ending, Ending::Conceded(_)) {
        let [south, north] = SIDES.map(|side| {
            format!("{} lost {} of {}", name(side), board.lost(side), board.army(side).break_point)
        });
        story += &format!(" {south}, and {north}.");
    }
    Outcome { winners: winner.into_iter().collect(), how: how.to_owned(), story }
}

pub fn warlord_name(side: &str) -> String {
    format!("Warlord of {side}")
}

pub fn leader_name(side: &str) -> String {
    format!("Marshal of {side}")
}

pub fn unit_name(side: &str, troop: Troop) -> String {
    format!("{side} {}", capital(troop.name()))
}

/// For a unit that is added to make up the domain's least stands.
pub fn added_unit_name(troop: Troop) -> String {
    unit_name("Muster", troop)
}
