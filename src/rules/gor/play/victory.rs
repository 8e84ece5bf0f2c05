//! How battles and wars end (G25, G27, G28).

use crate::rules::gor::event::{BattleEnd, Event, WarEnd};
use crate::rules::gor::state::{Phase, QUIET_ROUNDS, SIDES, Status, War, Zone, enemy_of};
use crate::rules::gor::text::outcome;
use crate::rules::seam::{Audience, Score, SideId};
use crate::rules::skeleton::Resolution;

/// G28: the loss of an Ubar is judged before that of a city or a battle.
pub fn judge(war: &mut War, res: &mut Resolution<Event>) {
    if let Some(end) = lost_ubars(war) {
        end_war(war, end, res);
    } else if let Some(cause) = battle_end(war) {
        end_battle(war, cause, res);
    }
}

/// How the war ends, if an Ubar has been lost.
pub fn lost_ubars(war: &War) -> Option<WarEnd> {
    match SIDES.map(|side| war.ubar(side).filter(|ubar| !war[*ubar].is_free())) {
        [None, None] => None,
        [Some(_), Some(_)] => Some(WarEnd::BothUbarsLost),
        [Some(ubar), None] | [None, Some(ubar)] => {
            let loser = war[ubar].side;
            Some(if war[ubar].status == Status::Captured {
                WarEnd::UbarCaptured { loser, ubar }
            } else {
                WarEnd::UbarKilled { loser, ubar }
            })
        }
    }
}

fn has_quit(war: &War, side: SideId) -> bool {
    war.army(side).next().is_none()
}

/// G27: why the battle is over, if it is.
fn battle_end(war: &War) -> Option<BattleEnd> {
    match SIDES.map(|side| has_quit(war, side)) {
        [true, true] => Some(BattleEnd::BothQuit),
        [true, false] => Some(BattleEnd::NoSquadLeft { loser: SIDES[0] }),
        [false, true] => Some(BattleEnd::NoSquadLeft { loser: SIDES[1] }),
        [false, false] => {
            (war.battle.quiet_rounds >= QUIET_ROUNDS).then_some(BattleEnd::Standstill)
        }
    }
}

/// Counts the defeat, and then ends the war or makes camp.
fn end_battle(war: &mut War, cause: BattleEnd, res: &mut Resolution<Event>) {
    let victor = match cause {
        BattleEnd::NoSquadLeft { loser } => Some(enemy_of(loser)),
        BattleEnd::BothQuit | BattleEnd::Standstill => war.favoured(),
    };
    let Some(victor) = victor else { return end_war(war, WarEnd::Undecided(cause), res) };
    let loser = enemy_of(victor);
    let was_last_stand = war.is_last_stand(loser);
    war.city_mut(loser).defeats += 1;
    res.emit(Audience::All, || Event::BattleWon { victor, number: war.battle.number, cause });
    if war.is_besieged(loser) {
        res.tally(victor, war.ubar(victor).map(|ubar| war[ubar].seat), Score::PlacesTaken, 1);
        end_war(war, WarEnd::CityTaken { loser }, res);
    } else if was_last_stand {
        end_war(war, WarEnd::BattlesLost { loser }, res);
    } else {
        // Judged for both sides first, since freed prisoners count as being in the battle.
        let retreated: Vec<_> = SIDES.into_iter().filter(|side| has_quit(war, *side)).collect();
        for captor in retreated {
            free_prisoners_of(war, captor, res);
        }
        stop_fighting(war, Phase::Camp { victor });
    }
}

pub fn end_war(war: &mut War, end: WarEnd, res: &mut Resolution<Event>) {
    if let Some(loser) = end.loser() {
        free_prisoners_of(war, loser, res);
    }
    war.outcome = Some(outcome::outcome(war, end));
    stop_fighting(war, Phase::Over);
}

/// Enters the next phase, in which nobody is absent or crossing.
fn stop_fighting(war: &mut War, next: Phase) {
    war.phase = next;
    for squad in war.squads.iter_mut().filter(|squad| squad.in_battle()) {
        squad.set_status(Status::Fighting);
    }
}

/// G25.
fn free_prisoners_of(war: &mut War, captor: SideId, res: &mut Resolution<Event>) {
    let squads: Vec<_> = war.prisoners_of(captor).collect();
    for &id in &squads {
        war[id].set_status(Status::Fighting);
        war[id].zone = Zone::Line;
    }
    if !squads.is_empty() {
        res.emit(Audience::All, || Event::PrisonersFreed { captor, squads });
    }
}
