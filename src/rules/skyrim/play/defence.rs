//! Defending at the start of a turn (S9 to S12).

use super::audience::{announce, tally};
use super::dice::{d6, note_luck};
use super::land::{kill_on, seize};
use super::victory::put_out;
use super::world::event_after_fall;
use crate::rules::seam::{Audience, Score};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::event::{Defeat, Event, FightEvent, FightResult};
use crate::rules::skyrim::state::attack::defence_dice;
use crate::rules::skyrim::state::combat::{extra_dice, guard_against, saving_powers};
use crate::rules::skyrim::state::{Attack, Defence, Sector, Talent, Terrain, War};

/// Settles every attack on the Hold whose turn it is, and uses no power.
pub fn defend_all(war: &mut War, res: &mut Resolution<Event>) {
    while roll_next_defence(war, res) {
        settle_defence(war, res);
    }
}

/// Settles those attacks in order, but stops at one that a power could change.
pub fn defend_until_choice(war: &mut War, res: &mut Resolution<Event>) {
    while roll_next_defence(war, res) && saving_powers(war).is_empty() {
        settle_defence(war, res);
    }
}

/// Rolls against the next attack that stands, unless that is done, and tells whether there is one.
fn roll_next_defence(war: &mut War, res: &mut Resolution<Event>) -> bool {
    let hold = war.turn.hold;
    while war.outcome.is_none()
        && let Some(attack) = war.next_attack()
    {
        let Attack { attacker, target, .. } = *attack;
        if !war.owns(hold, target) {
            announce(war, res, [hold, attacker], || FightEvent::Lapsed { attacker, target });
        } else if war[hold].ethereal {
            announce(war, res, [hold, attacker], || FightEvent::Cancelled { attacker, target });
        } else {
            if war.turn.defence.is_none() {
                war.turn.defence = Some(roll_defence(war, attack, res));
            }
            return true;
        }
        take_next_attack(war);
    }
    false
}

fn roll_defence(war: &War, attack: &Attack, res: &mut Resolution<Event>) -> Defence {
    let hold = attack.defender;
    let mut roll = |dice: usize| (0..dice).map(|_| d6(res, "defence", hold)).collect();
    let defence = Defence {
        dice: roll(defence_dice(attack.dice.len())),
        extras: roll(extra_dice(war, hold, attack.target)),
    };
    note_luck(war, hold, &defence.dice, res);
    defence
}

fn take_next_attack(war: &mut War) -> Option<(Attack, Option<Defence>)> {
    let index = war.attacks.iter().position(|attack| attack.defender == war.turn.hold)?;
    Some((war.attacks.remove(index), war.turn.defence.take()))
}

/// Lets the rolled defence stand, with all that follows from it.
pub fn settle_defence(war: &mut War, res: &mut Resolution<Event>) {
    let Some((attack, Some(defence))) = take_next_attack(war) else { return };
    let Attack { attacker, defender, target, .. } = attack;
    let (guard, was_capital) = (guard_against(war, &attack), war.is_capital(target));
    let held = defence.holds(&attack, guard);
    let result = if !held {
        FightResult::Taken { spoils: spoils(war, &attack) }
    } else if defence.is_fatal(&attack) && war.has_leader(target) {
        FightResult::HeldButLeaderDies
    } else {
        FightResult::Held
    };
    announce(war, res, [defender, attacker], || FightEvent::Defended {
        attack: attack.clone(),
        defence: defence.clone(),
        guard,
        on_capital: was_capital,
        result: result.clone(),
    });
    tally(war, res, if held { defender } else { attacker }, Score::FightsWon);
    if held && was_capital && !defence.holds(&attack, guard - 1) {
        res.emit(Audience::Chronicle, || {
            FightEvent::CapitalHeldByOne { attacker, defender }.into()
        });
    }
    let slew = match result {
        FightResult::Held => false,
        FightResult::HeldButLeaderDies => kill_on(war, target, attacker, res),
        FightResult::Taken { spoils } => {
            seize(war, attacker, &[&[target], &spoils[..]].concat(), res)
        }
    };
    if slew && attack.leader && war.has_talent(attacker, Talent::Slayer) {
        war[attacker].fury = true;
        announce(war, res, [attacker], || FightEvent::FuryEarned(attacker));
    }
    if was_capital && !held {
        put_out(war, defender, Defeat::CapitalTaken, res);
        if war.outcome.is_none() {
            event_after_fall(war, res);
        }
    }
}

/// What a winning attack takes besides its target (S11). Talent 1's sector may lie one step further
/// if none is left around the target.
fn spoils(war: &War, attack: &Attack) -> Vec<Sector> {
    let Attack { attacker, defender, target, .. } = *attack;
    let around = |centres: &[Sector]| {
        let spared = |sector: Sector| {
            matches!(war.map.terrain(sector), Terrain::Capital | Terrain::Throat)
                || war.has_leader(sector)
                || !attack.shadow && war.castles.contains(&sector)
        };
        let near = centres.iter().flat_map(|centre| war.map.around(*centre));
        let near = near
            .filter(|sector| *sector != target && !centres.contains(sector) && !spared(*sector));
        let mut near: Vec<Sector> = near
            .filter(|sector| war.owns(defender, *sector) || war.map.is_unclaimed(*sector))
            .collect();
        near.sort_by_key(|sector| {
            (
                !war.owns(defender, *sector),
                war.map.distance(*sector, war[defender].capital),
                *sector,
            )
        });
        near
    };
    let lowest = usize::from(attack.dice.iter().copied().min().unwrap_or(0));
    let conqueror = attack.leader && war.has_talent(attacker, Talent::Conqueror);
    let mut spoils = around(&[target]);
    if conqueror && spoils.len() <= lowest {
        let further = around(&spoils).first().copied();
        spoils.extend(further);
    }
    spoils.truncate(lowest + usize::from(conqueror));
    spoils
}
