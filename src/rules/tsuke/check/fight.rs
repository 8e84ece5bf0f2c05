//! Answers in a live fight (T26).

use super::illegal::{FightError, TurnError, Verdict, require, require_distinct};
use crate::rules::tsuke::state::{Answer, CampId, Fight, FightKind, Melee, PersonId};
use crate::rules::tsuke::view::SeatView;

pub fn answer(seat: &SeatView, answer: &Answer) -> Verdict {
    let (fight, camp) = seat.fight().ok_or(TurnError::NoFight)?;
    let require_kind = |kind| require(fight.kind == kind, TurnError::InFight);
    match *answer {
        Answer::FightOn => Ok(()),
        Answer::Withdraw => may_leave(seat, fight, camp),
        Answer::Pair(friend, foe) => {
            require_kind(FightKind::Duel)?;
            let melee = Melee::of(seat.board, fight);
            in_front(&melee, camp, friend)?;
            in_front(&melee, camp.other(), foe)?;
            require(melee.picker() == Some(camp), FightError::NotPicking)
        }
        Answer::Rearguard(ref guards) => {
            require_kind(FightKind::Duel)?;
            may_leave(seat, fight, camp)?;
            rearguard(&Melee::of(seat.board, fight), camp, guards)
        }
        Answer::RearguardTroops(troops) => {
            require_kind(FightKind::Battle)?;
            may_leave(seat, fight, camp)?;
            let most = fight.camps[camp].strength(seat.board);
            require((1..=most).contains(&troops), FightError::RearguardSize { troops, most })
        }
    }
}

/// T20, T21, T24: whether a camp can withdraw or leave a rearguard now.
pub fn may_leave(seat: &SeatView, fight: &Fight, camp: CampId) -> Verdict {
    let own = &fight.camps[camp];
    require(fight.round > 0, FightError::FirstRound)?;
    require(!own.rearguard, FightError::IsRearguard)?;
    let has_refuge = || seat.board.refuge(seat.team, own.spot, None).is_some();
    require(fight.kind == FightKind::Duel || has_refuge(), FightError::NoRefuge)
}

/// T18.
pub fn in_front(melee: &Melee, camp: CampId, id: PersonId) -> Verdict {
    require(melee.includes(camp, id), FightError::NotInDuel(id))?;
    require(melee.front(camp).iter().any(|it| it.id == id), FightError::BehindChampion(id))
}

/// T21.
fn rearguard(melee: &Melee, camp: CampId, guards: &[PersonId]) -> Verdict {
    require(!guards.is_empty(), FightError::EmptyRearguard)?;
    require_distinct(guards)?;
    for &id in guards {
        require(melee.includes(camp, id), FightError::NotInDuel(id))?;
    }
    require(guards.len() < melee.0[camp].len(), FightError::EveryoneStays)
}
