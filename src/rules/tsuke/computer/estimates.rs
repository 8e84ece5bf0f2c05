//! Quick estimates of strength and worth.

use crate::rules::tsuke::state::{Board, Person, PersonId, Rank, Spot, Team};
use crate::rules::tsuke::view::SeatView;

/// Close to the exact chance of winning a battle, and far quicker.
pub fn battle_chance(board: &Board, mine: u32, theirs: u32) -> f64 {
    let lead = (f64::from(mine) / f64::from(theirs).max(0.01)).min(10.0).powi(steepness(board));
    lead / (1.0 + lead)
}

/// How much numbers count: the more, the less a round's luck changes. It is 12 in the original.
fn steepness(board: &Board) -> i32 {
    let table = board.options.losses();
    let [winner, loser] = [table.winner.0[9], table.loser.0[9]].map(f64::from);
    let luck = (winner - loser).abs().max(0.5) / (winner + loser).sqrt();
    (7.6 / luck).round().clamp(2.0, 40.0) as i32
}

fn prowess(person: &Person) -> u32 {
    person.stats.body * person.stats.damage()
}

/// What an ally is worth, in troops.
pub fn ally_worth(ally: &Person) -> f64 {
    let arts = ally.profile.as_ref().map_or(0, |profile| {
        u32::from(profile.spy) + 4 * u32::from(profile.lure) + u32::from(profile.knows_secret)
    });
    f64::from(ally.own_troops + arts) + f64::from(prowess(ally)) / 50.0
}

/// The enemy here whom a character's side would clearly beat in a duel, a leader if there is one.
pub fn prey(seat: &SeatView, id: PersonId) -> Option<PersonId> {
    let (board, spot) = (seat.board, seat.board[id].spot);
    let foes = || board.members_at(seat.team.enemy(), spot).filter(|it| seat.faces(id, it.id));
    let target = foes().min_by_key(|it| it.seniority())?;
    let (ours, theirs): (u32, u32) =
        (board.members_at(seat.team, spot).map(prowess).sum(), foes().map(prowess).sum());
    let margin = if board[id].rank == Rank::Leader {
        1.6
    } else if target.rank == Rank::Leader {
        0.8
    } else {
        1.2
    };
    (f64::from(ours) > margin * f64::from(theirs)).then_some(target.id)
}

/// From 0 to 1: troops count most, then towns, the capital's guard, and the clock.
pub fn score(board: &Board, team: Team) -> f64 {
    let [prince, lord] = Team::BOTH.map(|team| {
        let (troops, gold): (u32, u32) =
            (board.total(team), board.members(team).map(|it| it.gold.min(20)).sum());
        let main = board.armies(team).into_iter().map(|(_, troops)| troops).max().unwrap_or(0);
        1.0 + f64::from(troops) + 0.4 * f64::from(main) + 0.25 * f64::from(gold)
    });
    let towns = f64::from(board.towns_held(Team::Prince)) / f64::from(board.options.towns_to_win);
    let spent = f64::from(board.day) / f64::from(board.options.days);
    let (capital, leader) = (board.land.capital, board.leader(Team::Prince));
    let storm = battle_chance(
        board,
        board.troops_with(leader.id),
        board.troops_at(Team::Lord, Spot::Town(capital)) + 1,
    );
    let nearness = 1.0 / f64::from(1 + board.land.days_to(capital)(leader.spot).min(100));
    let lead = 2.2 * (prince / lord).ln() + 2.5 * (towns - 0.5) + 2.0 * storm * nearness
        - 2.5 * spent.powi(3)
        + 0.6;
    let chance = 1.0 / (1.0 + (-lead).exp());
    if team == Team::Prince { chance } else { 1.0 - chance }
}
