//! Answers in a live fight (T26).

use super::lookup;
use super::lookup::allowed;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::check;
use crate::rules::tsuke::check::TurnError;
use crate::rules::tsuke::state::{Answer, CampId, Fight, FightKind, Melee, PersonId};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::SeatView;
use crate::text::names;

fn duelist(
    seat: &SeatView,
    melee: &Melee,
    camp: CampId,
    what: &'static str,
    typed: &str,
) -> Result<PersonId, Refusal> {
    Ok(names::find(what, typed, seat.board.roster(|person| melee.includes(camp, person.id)))?)
}

/// With a target in a duel it picks a pair. Otherwise it fights on.
pub fn attack(
    seat: &SeatView,
    fight: &Fight,
    camp: CampId,
    command: &Command,
) -> Result<Answer, Refusal> {
    if fight.kind == FightKind::Duel && command.get("target").is_some() {
        duel(seat, fight, camp, command)
    } else {
        Ok(Answer::FightOn)
    }
}

pub fn duel(
    seat: &SeatView,
    fight: &Fight,
    camp: CampId,
    command: &Command,
) -> Result<Answer, Refusal> {
    let (FightKind::Duel, Some(target)) = (fight.kind, command.get("target")) else {
        return Err(refusals::explain(seat.view, TurnError::InFight));
    };
    let melee = Melee::of(seat.board, fight);
    let foe = duelist(seat, &melee, camp.other(), nouns::ENEMY_IN_DUEL, target)?;
    let friend = match command.get("unit") {
        Some(typed) => Some(duelist(seat, &melee, camp, nouns::FRIEND_IN_DUEL, typed)?),
        None => seat.striker(&melee, camp),
    };
    if let Some(friend) = friend {
        if melee.picker().is_some() {
            return Ok(Answer::Pair(friend, foe));
        }
        allowed(seat.view, check::in_front(&melee, camp, friend))?;
    }
    // With one pair there is nothing to pick, but those named must be that pair.
    allowed(seat.view, check::in_front(&melee, camp.other(), foe))?;
    Ok(Answer::FightOn)
}

pub fn rearguard(
    seat: &SeatView,
    fight: &Fight,
    camp: CampId,
    command: &Command,
) -> Result<Answer, Refusal> {
    allowed(seat.view, check::may_leave(seat, fight, camp))?;
    let typed = command.need("who")?;
    match fight.kind {
        FightKind::Battle => Command::parse_number("who", typed)
            .map(Answer::RearguardTroops)
            .map_err(|_| refusals::rearguard_size(typed, fight.camps[camp].strength(seat.board))),
        FightKind::Duel => {
            let melee = Melee::of(seat.board, fight);
            let find = |name: &str| duelist(seat, &melee, camp, nouns::FRIEND_IN_DUEL, name);
            lookup::several(seat, typed, find).map(Answer::Rearguard)
        }
    }
}
