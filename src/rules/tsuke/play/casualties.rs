//! Death and capture, and what is lost with them (T29).

use super::{sightings, tell};
use crate::rules::tsuke::event::{CharacterNews, Resolution, TroopNews};
use crate::rules::tsuke::state::{
    Board, Knows, Person, PersonId, Rank, Spot, Status, Unit, Watcher,
};

/// Undoes a character's orders, offers, followers and command of troops.
pub fn cut_ties(board: &mut Board, id: PersonId) {
    let Person { team, spot, serves, .. } = board[id];
    let heir = serves.filter(|master| board[*master].spot == spot && board[*master].team == team);
    board.regroup(
        u32::MAX,
        |contingent| contingent.holder == Some(id),
        |contingent| contingent.holder = heir,
    );
    let master = serves.or(team.map(|team| board.leader(team).id)).filter(|master| *master != id);
    for follower in board.people.iter_mut().filter(|person| person.serves == Some(id)) {
        if follower.team.is_none() && follower.spot.town().is_none() {
            follower.spot = Spot::Nowhere;
        }
        follower.serves = follower.team.and(master);
    }
    (board[id].serves, board[id].bound) = (None, None);
    board.plans.retain(|plan| plan.unit != Unit::Person(id));
    board.offers.retain(|offer| offer.by != id && offer.ally != id);
    board.lures.retain(|(lurer, _)| *lurer != id);
}

/// Takes a character out of play.
pub fn remove(board: &mut Board, id: PersonId, status: Status) {
    cut_ties(board, id);
    board[id].status = status;
}

/// Slays or captures a character. The caller looks for a victory, since two may fall at once.
pub fn fall(board: &mut Board, who: PersonId, fate: Status, res: &mut Resolution) {
    let troops = board.disband(|contingent| contingent.source == Some(who));
    let is_famous = !board[who].is_follower();
    if is_famous {
        tell::public(res, || CharacterNews::Fell { who, fate });
    }
    if board[who].rank != Rank::Leader {
        let (had_secret, had_player) = (board[who].secret.is_some(), board[who].seat.is_some());
        tell::friends(res, board, who, || CharacterNews::Lost {
            who,
            fate,
            had_secret,
            had_player,
        });
    }
    if troops > 0 {
        tell::public(res, || TroopNews::Dispersed { ally: who, fate, troops });
    }
    remove(board, who, fate);
    if fate == Status::Slain {
        board[who].stats.body = 0;
    }
    for watcher in Watcher::ALL {
        if is_famous || troops > 0 {
            sightings::hear_of(board, who, watcher);
        } else if is_eyewitness(board, watcher, &board[who]) {
            sightings::witness(board, who, watcher, Knows::Name);
        }
    }
}

fn is_eyewitness(board: &Board, watcher: Watcher, fallen: &Person) -> bool {
    fallen.seen[watcher.index()].is_some_and(|seen| seen.now && seen.stats.is_some())
        && watcher.0.is_some_and(|team| board.senior_at(team, fallen.spot).is_some())
}
