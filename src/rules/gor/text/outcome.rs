//! How the war ended, in words. They are stored in the state, so a replay must give the same ones.

use crate::rules::gor::event::{BattleEnd, WarEnd};
use crate::rules::gor::state::{War, enemy_of};
use crate::rules::seam::Outcome;
use crate::text::count;

pub fn outcome(war: &War, end: WarEnd) -> Outcome {
    let name = |side| war.side_name(side);
    let (how, story) = match end {
        WarEnd::UbarCaptured { loser, ubar } => (
            "Ubar captured",
            format!("{}, the Ubar of {}, is captured.", war[ubar].name, name(loser)),
        ),
        WarEnd::UbarKilled { loser, ubar } => {
            ("Ubar killed", format!("{}, the Ubar of {}, has fallen.", war[ubar].name, name(loser)))
        }
        WarEnd::CityTaken { loser } => {
            let winner = name(enemy_of(loser));
            ("city taken", format!("{winner} has taken the city of {}.", name(loser)))
        }
        WarEnd::BattlesLost { loser } => {
            let battles = count(war.city(loser).defeats, "battle");
            ("battles lost", format!("{} has lost {battles}, and sues for peace.", name(loser)))
        }
        WarEnd::Conceded { loser } => ("conceded", format!("{} lays down its arms.", name(loser))),
        WarEnd::BothUbarsLost => {
            ("both Ubars lost", "Both Ubars were lost in the same round.".to_owned())
        }
        WarEnd::Undecided(cause) => {
            ("standstill", format!("{} Neither side has the upper hand.", battle_end(war, cause)))
        }
    };
    let winners = end.loser().map(enemy_of).into_iter().collect();
    Outcome { winners, how: how.to_owned(), story }
}

/// Why a battle ended, as a sentence.
pub fn battle_end(war: &War, cause: BattleEnd) -> String {
    match cause {
        BattleEnd::NoSquadLeft { loser } => {
            format!("{} has no squad left in the battle.", war.side_name(loser))
        }
        BattleEnd::BothQuit => "Both sides have quit the battle.".to_owned(),
        BattleEnd::Standstill => "Three rounds have passed with no damage and no move.".to_owned(),
    }
}
