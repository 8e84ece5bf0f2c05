//! Words that are stored in the state, so that a replay must give them exactly: how a war ended,
//! and the names that the game makes up.

use crate::rules::kit::named::Named;
use crate::rules::seam::Outcome;
use crate::rules::tsuke::event::Ending;
use crate::rules::tsuke::state::{Board, Team, Title};
use crate::rules::tsuke::text;
use crate::text::{capital, count};

/// Someone whom a guess makes up.
pub const STRANGER: &str = "A stranger";
const RETAINER_NAMES: [&str; 16] = [
    "Saburo", "Akane", "Daigo", "Chiyo", "Heizo", "Kaede", "Isamu", "Natsu", "Kyuzo", "Ran",
    "Masato", "Sayuri", "Rokuro", "Umeko", "Tadashi", "Yae",
];

/// For a retainer who brings no name, after so many others.
pub fn retainer_name(board: &Board, others: usize) -> String {
    match board.setting.retainers.as_slice() {
        [] => RETAINER_NAMES[others % RETAINER_NAMES.len()].to_owned(),
        own => own[others % own.len()].clone(),
    }
}

pub fn outcome(board: &Board, ending: Ending) -> Outcome {
    let how = match ending {
        Ending::BothLeadersFell => "both leaders fell",
        Ending::LeaderFell(team) => {
            &format!("{} {}", board.side(team), board.leader(team).status.name())
        }
        Ending::CapitalTaken => "capital taken",
        Ending::TownsHeld(_) => "towns held",
        Ending::PrinceBeaten | Ending::PrinceOutnumbered => {
            &format!("{} routed", board.side(Team::Prince))
        }
        Ending::TimeRanOut => "time ran out",
        Ending::Conceded(_) => "conceded",
    };
    let winners = ending.winner().map(Team::side).into_iter().collect();
    Outcome { winners, how: how.to_owned(), story: story(board, ending) }
}

fn story(board: &Board, ending: Ending) -> String {
    let [prince, lord] = board.leaders.map(|id| board.name(id));
    let [realm, overlord] = [Title::Realm, Title::Overlord].map(|title| board.title(title));
    let pronouns = |team: Team| board.pronouns(board.leader(team).id);
    let rout = |how: &str| {
        let (left, against) = (count(board.total(Team::Prince), "troop"), board.total(Team::Lord));
        format!("{prince} {how}, with {left} left against {against}. The rising is over.")
    };
    match ending {
        Ending::BothLeadersFell => {
            format!("{prince} and {lord} fall together, and the {realm} is left to the crows.")
        }
        Ending::LeaderFell(team) => {
            let leader = board.leader(team);
            let (fate, place) = (leader.status.name(), text::place(board, leader.spot));
            let sequel = match team {
                Team::Prince => format!("The rising ends with {}.", pronouns(team).them()),
                Team::Lord => format!(
                    "{} captains lay down their arms, and the {realm} is {}'s.",
                    capital(pronouns(team).their()),
                    text::the(board, Team::Prince)
                ),
            };
            format!("{} is {fate} {place}. {sequel}", leader.name.full)
        }
        Ending::CapitalTaken => {
            let capital = board.town(board.land.capital);
            let their = pronouns(Team::Prince).their();
            format!(
                "{prince} rides into {capital} at the head of {their} troops, and rules from it."
            )
        }
        Ending::TownsHeld(towns) => {
            let towns = count(towns, "town");
            format!("{prince} holds {towns}. The {realm} has chosen, and {lord} rules no more.")
        }
        Ending::PrinceBeaten => rout("is beaten in the field"),
        Ending::PrinceOutnumbered => rout("is hopelessly outnumbered"),
        Ending::TimeRanOut => format!(
            "After {} the {overlord} sends aid, and the rising is put down. It is a hollow win: the \
             {overlord} then retires {lord}.",
            count(board.day, "day")
        ),
        Ending::Conceded(team) => {
            let [beaten, victor] = [team, team.enemy()].map(|team| &board.leader(team).name.full);
            format!("{beaten} lays down {} sword before {victor}.", pronouns(team).their())
        }
    }
}
