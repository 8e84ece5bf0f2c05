//! Answers in a live fight (T26).

use super::{ENOUGH_OFFERS, MAX_CHOICES};
use crate::rules::tsuke::check;
use crate::rules::tsuke::state::{Answer, FightKind, Melee};
use crate::rules::tsuke::view::SeatView;

/// What a player's buttons offer, unless they have answered.
pub fn answers(seat: &SeatView) -> Vec<Answer> {
    let Some((fight, camp)) = seat.fight() else { return Vec::new() };
    if fight.asked_of(seat.player.seat).is_some_and(|asked| asked.answer.is_some()) {
        return Vec::new();
    }
    let (mut out, melee) = (vec![Answer::FightOn, Answer::Withdraw], Melee::of(seat.board, fight));
    match fight.kind {
        FightKind::Battle => {
            let troops = fight.camps[camp].strength(seat.board);
            let mut sizes = vec![1, troops / 4, troops / 2];
            sizes.retain(|size| *size > 0);
            sizes.dedup();
            out.extend(sizes.into_iter().map(Answer::RearguardTroops));
        }
        FightKind::Duel => {
            out.extend(
                melee.0[camp].iter().take(MAX_CHOICES).map(|it| Answer::Rearguard(vec![it.id])),
            );
            if let Some(friend) = seat.striker(&melee, camp) {
                let foes = melee.0[camp.other()].iter().take(MAX_CHOICES);
                out.extend(foes.map(|foe| Answer::Pair(friend, foe.id)));
            }
        }
    }
    out.retain(|answer| check::answer(seat, answer).is_ok());
    out
}

/// Those, and then the pairs for the side's other characters.
pub fn all_answers(seat: &SeatView) -> Vec<Answer> {
    let mut out = answers(seat);
    if !out.is_empty()
        && let Some((fight, camp)) = seat.fight()
    {
        let melee = Melee::of(seat.board, fight);
        let striker = seat.striker(&melee, camp);
        let friends = melee.0[camp].iter().filter(|friend| Some(friend.id) != striker);
        let foes = &melee.0[camp.other()];
        let pairs = friends.flat_map(|it| foes.iter().map(|foe| Answer::Pair(it.id, foe.id)));
        out.extend(pairs.take(ENOUGH_OFFERS));
    }
    out
}
