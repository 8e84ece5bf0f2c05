//! What is counted for the casualties and the honours at the end.

use crate::rules::seam::Score;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::Resolution;
use crate::rules::tsuke::state::{Board, CampId, Fight, PersonId, Spot, Team, TownId};

/// Credits a side, and whoever answers for the character who led it.
pub fn add(
    board: &Board,
    (team, chief): (Team, Option<PersonId>),
    score: Score,
    amount: u32,
    res: &mut Resolution,
) {
    if res.is_watched() {
        res.tally(team.side(), chief.and_then(|id| board.commander(id)), score, amount);
    }
}

pub fn fight(board: &Board, fight: &Fight, res: &mut Resolution) {
    let lost = fight.losses(board.options.losses());
    let victor = fight.victor(fight.camps.each_ref().map(|camp| camp.strength(board)));
    for (id, camp) in CampId::BOTH.into_iter().zip(&fight.camps) {
        let Some(team) = camp.team else { continue };
        let who = (team, camp.chief);
        add(board, who, Score::Lost, lost[id], res);
        add(board, who, Score::Felled, lost[id.other()], res);
        add(board, who, Score::FightsWon, u32::from(victor == Some(id)), res);
    }
}

/// The towns that each side holds, and those that it held until the enemy came today.
pub fn holdings(game: &Tsuke) -> [Vec<TownId>; 2] {
    Team::BOTH.map(|team| {
        let arrivals = game.pending.arrivals.iter();
        let beset = arrivals.filter(|it| it.team != team && it.against_holders).map(|it| it.leg.to);
        let mut towns = game.board.controlled(team);
        towns.extend(beset);
        towns.sort_unstable();
        towns
    })
}

/// Counts the towns that have been taken since those holdings.
pub fn towns_taken(board: &Board, before: &[Vec<TownId>; 2], res: &mut Resolution) {
    for (team, held) in Team::BOTH.into_iter().zip(before) {
        let is_new =
            |town: &TownId| !board.land[*town].village && held.binary_search(town).is_err();
        for town in board.controlled(team).into_iter().filter(is_new) {
            add(board, (team, board.senior_at(team, Spot::Town(town))), Score::PlacesTaken, 1, res);
        }
    }
}
