//! Resting (T14) and recalling troops (T15).

use super::{scores, tell};
use crate::rules::seam::Score;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{CharacterNews, Resolution, TroopNews};
use crate::rules::tsuke::state::{Act, Board, Contingent, PersonId, Spot, Team, TownId, Unit};

pub fn rest(game: &mut Tsuke, head: PersonId, res: &mut Resolution) {
    let (board, fought) = (&mut game.board, &game.pending.fought);
    let (Some(team), Some(town)) = (board[head].team, board[head].spot.town()) else { return };
    let Some(Act::Rest { recall: from, troops }) = board.plan(team, Unit::Person(head)).cloned()
    else {
        return;
    };
    if fought.contains(&head) {
        return tell::friends(res, board, head, || CharacterNews::RestCancelled(head));
    }
    for who in board.party(head) {
        if board[who].stats.wounds() == 0 || fought.contains(&who) {
            continue;
        }
        let healing = board.options.healing;
        let roll = healing.throw(|sides| res.roll(sides, "rest", who.piece()));
        if let (least, span @ 1..) = healing.spread() {
            tell::luck(res, board, who, 0.5, f64::from(roll - least) / f64::from(span));
        }
        board[who].stats.heal(healing.total(roll));
        let stats = board[who].stats;
        tell::friends(res, board, who, || CharacterNews::Rested { who, roll, stats });
    }
    if !from.is_empty() {
        recall(board, head, team, town, &from, troops.unwrap_or(u32::MAX), res);
    }
}

fn recall(
    board: &mut Board,
    by: PersonId,
    team: Team,
    to: TownId,
    from: &[TownId],
    most: u32,
    res: &mut Resolution,
) {
    let open = board.recallable(team, to);
    let (mut called, mut troops, mut sources) = (Vec::new(), 0, Vec::new());
    for &town in from {
        if open.binary_search(&town).is_err() {
            tell::friends(res, board, by, || TroopNews::RecallFailed(town));
        } else if troops < most {
            called.extend(board.detach(most - troops, |contingent| contingent.guards(team, town)));
            troops = called.iter().map(|contingent| contingent.troops).sum();
            sources.push(town);
        }
    }
    let lost = board.options.stragglers(troops);
    let mut to_lose = lost;
    for contingent in called.iter_mut().rev() {
        let losing = to_lose.min(contingent.troops);
        (contingent.troops, to_lose) = (contingent.troops - losing, to_lose - losing);
    }
    for contingent in called {
        let arrived = Contingent::new(team, Spot::Town(to), Some(by), contingent.troops);
        board.enlist(Contingent {
            source: contingent.source,
            weary: Contingent::WEARY_CLOSES,
            ..arrived
        });
    }
    if troops > 0 {
        tell::public(res, || TroopNews::Recalled { by, from: sources, to, troops, lost });
        scores::add(board, (team, Some(by)), Score::Lost, lost, res);
    }
}
