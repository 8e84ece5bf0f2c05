//! What a button asks before it stakes the war, or a life.

use super::plans;
use crate::rules::tsuke::odds;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Act, Answer, PersonId, Team, Unit};
use crate::rules::tsuke::text::limits::few;
use crate::rules::tsuke::view::SeatView;

pub fn warning(seat: &SeatView, order: &Order) -> Option<String> {
    let (board, leader) = (seat.board, seat.board.leader(seat.team));
    match order {
        &Order::Plan(Unit::Person(id), Act::Duel { champion: None, .. }) => duel(seat, id),
        Order::Plan(unit, act) => battle(seat, *unit, act),
        Order::Answer(Answer::Rearguard(guards)) => {
            let who = few(guards.iter().map(|id| board.name(*id)));
            let stake = if guards.contains(&leader.id) {
                format!(" If {} falls, you lose the war.", leader.name.short)
            } else {
                String::new()
            };
            Some(format!("{who} will fight to the death, and cannot be called back.{stake}"))
        }
        _ => None,
    }
}

/// T19, T30: a duel draws in any leader who is there.
fn duel(seat: &SeatView, challenger: PersonId) -> Option<String> {
    let (board, spot) = (seat.board, seat.board[challenger].spot);
    let leaders = Team::BOTH.map(|team| board.leader(team)).into_iter();
    let there = leaders.filter(|it| it.spot == spot && seat.view.sees_now(it));
    let names: Vec<_> = there.map(|it| &it.name.full).collect();
    (!names.is_empty()).then(|| {
        format!(
            "This duel can end the war: it may draw in {}, and a side whose leader is slain loses.",
            few(names)
        )
    })
}

/// T25, T33: only for a battle that the side's own leader is likely to lose.
fn battle(seat: &SeatView, unit: Unit, act: &Act) -> Option<String> {
    let (board, leader) = (seat.board, seat.board.leader(seat.team));
    let (town, going) = match *act {
        // A change of troops or pace has been asked about already.
        Act::March { march, .. }
            if board.plan(seat.team, unit).and_then(Act::route) == Some(march) =>
        {
            return None;
        }
        Act::March { march, troops, .. } if march.attack && unit == Unit::Person(leader.id) => {
            (march.to, plans::marchers(board, seat.team, unit, troops))
        }
        Act::Battle if board.spot_of(unit) == leader.spot => (leader.spot.town()?, 0),
        _ => return None,
    };
    let (mine, theirs) = odds::armies(seat, unit, town, Some(going));
    let fate = if seat.team == Team::Prince { "captured or routed" } else { "captured" };
    (mine < theirs).then(|| {
        format!(
            "{} would fight at {} with {mine} against {theirs}. If they are beaten and \
             {fate}, you lose the war.",
            leader.name.full,
            board.town(town)
        )
    })
}
