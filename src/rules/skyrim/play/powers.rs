//! What stones (S22), shouts (S23) and the dragon (S20) do.

use super::audience::{announce, note_force, tell_all, tell_losers};
use super::building::raise_castle;
use super::dice::{d6, note_luck};
use super::land::{lay_waste, seize};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::check::powers::victim;
use crate::rules::skyrim::event::{Clearing, Effect, Event, Loss, PowerEvent};
use crate::rules::skyrim::order::PowerUse;
use crate::rules::skyrim::state::power::LOVER_TURNS;
use crate::rules::skyrim::state::{Hold, Power, Purpose, Sector, Terrain, War};

/// Carries out a power that needs no sectors.
pub fn apply_effect(war: &mut War, usage: &PowerUse, res: &mut Resolution<Event>) {
    let (hold, power, now) = (war.turn.hold, usage.power, war.turn.number);
    let victim = if power.names_enemy() { victim(war, usage).ok() } else { None };
    let effect = match (power, victim) {
        (Power::Lover, Some(enemy)) => {
            war[enemy].charmed.retain(|(by, _)| *by != hold);
            war[enemy].charmed.push((hold, LOVER_TURNS));
            Effect::Charmed(enemy)
        }
        (Power::Serpent, Some(enemy)) => {
            war[enemy].skips = war[enemy].skips.saturating_add(1);
            Effect::Skips(enemy)
        }
        (Power::BendWill, Some(enemy)) => {
            war[enemy].bent_by = Some(hold);
            Effect::Bent(enemy)
        }
        (Power::Shadow, _) => {
            war.turn.shadow = true;
            for attack in war.attacks.iter_mut().filter(|attack| attack.turn == now) {
                attack.shadow = true;
            }
            Effect::PassesAll
        }
        (Power::Warrior, _) => {
            war.turn.warrior = war.turn.warrior.saturating_add(1).min(9);
            for attack in war.attacks.iter_mut().filter(|attack| attack.turn == now) {
                attack.bonus = (attack.bonus + 1).min(10);
            }
            Effect::AttacksRaised
        }
        (Power::Ethereal, _) => {
            war[hold].ethereal = true;
            if war.turn.defending { Effect::EtherealNow } else { Effect::EtherealNextTurn }
        }
        (Power::SlowTime, _) => {
            for other in war.playing().filter(|other| *other != hold).collect::<Vec<_>>() {
                war[other].skips = war[other].skips.saturating_add(1);
            }
            Effect::OthersSkip
        }
        (Power::Lover | Power::Serpent | Power::BendWill, None)
        | (
            Power::Steed
            | Power::Thief
            | Power::Marked
            | Power::Force
            | Power::Sprint
            | Power::Dragon,
            _,
        ) => return,
    };
    // The Lover only keeps its victim from attacking.
    note_force(war, res, victim.filter(|_| power != Power::Lover));
    announce(war, res, [hold].into_iter().chain(victim), || PowerEvent::Used {
        hold,
        power,
        effect,
    });
}

/// Carries out a power on the sectors that were chosen for it.
pub fn finish_power(
    war: &mut War,
    purpose: Purpose,
    sectors: &[Sector],
    res: &mut Resolution<Event>,
) {
    let (hold, Some(power)) = (war.turn.hold, purpose.power()) else { return };
    if purpose.is_revocable() {
        war[hold].spend(power);
    }
    let marked = sectors.iter().filter(|_| purpose == Purpose::Marked);
    announce(war, res, marked.filter_map(|at| war.map.owner(*at)).chain([hold]), || {
        let sectors = sectors.to_vec();
        let effect = match purpose {
            Purpose::Sprint { die } => {
                Effect::Sprinted { die, bonus: war[hold].fury.into(), claimed: sectors }
            }
            Purpose::Thief => Effect::Stole(sectors),
            Purpose::Dragon { leader } => Effect::DragonSent { leader, against: sectors },
            _ => Effect::AimedAt(sectors),
        };
        PowerEvent::Used { hold, power, effect }
    });
    match (purpose, sectors) {
        (Purpose::Steed, &[at]) => raise_castle(war, at, res),
        (Purpose::Marked, &[at]) => {
            war.marks.retain(|(marked, _)| *marked != at);
            war.marks.push((at, hold));
        }
        (Purpose::Force, &[at]) => {
            let blasted = war.map.around(at).filter(|near| !war.owns(hold, *near)).collect();
            lay_waste(war, Clearing::Force, blasted, res);
        }
        (Purpose::Dragon { leader }, &[at]) => send_dragon(war, leader, at, res),
        (Purpose::Thief, _) => {
            tell_losers(war, res, Some(hold), Loss::Thief(hold), sectors);
            seize(war, hold, sectors, res);
        }
        (Purpose::Sprint { .. }, _) => {
            seize(war, hold, sectors, res);
        }
        // The others work on exactly one sector.
        _ => {}
    }
}

/// The dragon burns enemies first, the nearest to their capital first, and its sender last.
fn send_dragon(war: &mut War, leader: u8, target: Sector, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    war[hold].withdraw_leader(leader, 0);
    war[hold].sent_dragon = true;
    let (die, bonus) = (d6(res, "dragon", hold), war[hold].fury);
    note_luck(war, hold, &[die], res);
    let around = war
        .map
        .around(target)
        .filter(|near| war.map.terrain(*near).is_land() && !war.is_capital(*near));
    let mut burnt: Vec<Sector> = around.collect();
    burnt.sort_by_key(|near| match war.map.owner(*near) {
        Some(owner) if war.is_enemy(hold, owner) => {
            (0, war.map.distance(*near, war[owner].capital))
        }
        None => (1, 0),
        Some(owner) => (2, u32::from(owner == hold)),
    });
    burnt.truncate(usize::from(die) + usize::from(bonus));
    burnt.insert(0, target);
    lay_waste(war, Clearing::Dragon { die, bonus: bonus.into() }, burnt, res);
    let throats = war.map.all(Terrain::Throat).filter(|throat| war.owns(hold, *throat));
    let summit =
        throats.flat_map(|throat| [throat].into_iter().chain(war.map.around(throat))).collect();
    lay_waste(war, Clearing::DragonLeavingThroat, summit, res);
}

pub fn drop_power(war: &mut War, hold: Hold, power: Power, res: &mut Resolution<Event>) {
    war[hold].spend(power);
    tell_all(res, || PowerEvent::Dropped { hold, power });
}

/// Settles Hjaalmarch's choice. Meditating on that sector gives the same shout from then on.
pub fn choose_shout(war: &mut War, hold: Hold, power: Power, res: &mut Resolution<Event>) {
    let realm = &mut war[hold];
    let Some(sector) = realm.choices.pop() else { return };
    realm.visited.iter_mut().filter(|(at, _)| *at == sector).for_each(|(_, given)| *given = power);
    realm.powers.push(power);
    tell_all(res, || PowerEvent::Chosen { hold, power });
}
