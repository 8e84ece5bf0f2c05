//! How the battle stands at its end.

use crate::rules::medieval::state::{Board, Player, SIDES};
use crate::rules::medieval::text::fate_text;
use crate::rules::seam::{Cues, Reckoning, SideId};
use crate::text::{count, list};

const CUES: Cues = Cues {
    betrayals: &[],
    news: &[
        "! is dead.",
        "! is captured by ",
        "! is swept",
        "! are routed",
        "! are destroyed",
        " take *'s banner.",
        " is in the camp of ",
        "! is wounded.",
        "! lose * left).",
        "The armies have met",
    ],
};

pub fn of(board: &Board) -> Reckoning {
    let has_lost = |side| board.outcome.as_ref().is_some_and(|it| !it.winners.contains(&side));
    let mut sides = SIDES;
    sides.sort_by(|a, b| {
        has_lost(*a).cmp(&has_lost(*b)).then(board.loss_share(*a).total_cmp(&board.loss_share(*b)))
    });
    let persons = SIDES.into_iter().flat_map(|side| board.persons(side));
    let fallen = persons.filter(|(_, person)| !person.is_free());
    Reckoning {
        standings: sides.map(|side| (side, standing(board, side))).into(),
        fallen: fallen.map(|(who, person)| fate_text(board, who, person.fate)).collect(),
        fates: board.players.iter().map(|player| (player.seat, fate(board, player))).collect(),
        loss_noun: "stand",
        place_noun: "camp",
        cues: CUES,
    }
}

fn standing(board: &Board, side: SideId) -> String {
    if !board.has_army(side) {
        return "no army raised".to_owned();
    }
    let units = count(board.units(side).count(), "unit");
    format!("{units} left, {} of {} points lost", board.lost(side), board.army(side).break_point)
}

fn fate(board: &Board, player: &Player) -> String {
    let is_own = |who| board.seat_of(who) == Some(player.seat);
    let persons: Vec<_> = board.persons(player.side).filter(|(who, _)| is_own(*who)).collect();
    if persons.is_empty() {
        return "You had no battle line to command.".to_owned();
    }
    let units = board.units(player.side).filter(|(id, _)| is_own(board.commander(*id)));
    let (units, stands) = units
        .fold((0, 0), |(units, stands), (_, unit)| (units + 1, stands + u32::from(unit.stands)));
    let troops = if units == 0 {
        "You have no unit left on the field".to_owned()
    } else {
        format!("You end the day with {} in {}", count(stands, "stand"), count(units, "unit"))
    };
    let lost = persons.iter().filter(|(_, person)| !person.is_free());
    let lost = list(lost.map(|(who, person)| fate_text(board, *who, person.fate)));
    if lost.is_empty() { format!("{troops}.") } else { format!("{troops}; {lost}.") }
}
