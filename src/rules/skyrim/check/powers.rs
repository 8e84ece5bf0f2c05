//! When a stone (S22), a shout (S23) or the dragon (S20) may be used.

use super::illegal::{Illegal, IllegalPower};
use super::sectors::check_sectors;
use crate::rules::skyrim::order::PowerUse;
use crate::rules::skyrim::state::combat::saving_powers;
use crate::rules::skyrim::state::{Hold, Power, Purpose, Unit, War};

pub fn check_power(war: &War, usage: &PowerUse) -> Result<(), Illegal> {
    let (hold, power) = (war.turn.hold, usage.power);
    let refuse = |why| Err(Illegal::Power(power, why));
    check_aim(usage)?;
    let held = war.powers_of(hold);
    if !held.contains(&power) {
        return refuse(IllegalPower::NotHeld(held));
    }
    if war[hold].surplus().any(|surplus| surplus == power) {
        return refuse(IllegalPower::DropFirst);
    }
    if let Some((attack, _)) = war.rolled_defence() {
        let saving = saving_powers(war);
        let saves =
            saving.contains(&power) && usage.sectors.iter().all(|sector| *sector == attack.target);
        return if saves { Ok(()) } else { Err(Illegal::DefendFirst(saving)) };
    }
    match power {
        Power::Steed | Power::Thief | Power::Marked | Power::Force | Power::Dragon => {
            match purpose_of(war, usage) {
                Some(purpose) => check_sectors(war, purpose, &usage.sectors),
                None => refuse(IllegalPower::NeedsLeader),
            }
        }
        Power::Sprint if usage.sectors.len() > 1 => refuse(IllegalPower::OneGoalOnly),
        Power::Sprint => check_sectors(war, Purpose::Sprint { die: 1 }, &[]),
        Power::Shadow if war.turn.shadow => refuse(IllegalPower::AlreadyHidden),
        Power::Ethereal if war[hold].ethereal => refuse(IllegalPower::AlreadyEthereal),
        Power::Shadow | Power::Ethereal | Power::Warrior | Power::SlowTime => Ok(()),
        Power::BendWill => match victim(war, usage)? {
            enemy if war[enemy].bent_by.is_some() => refuse(IllegalPower::AlreadyBent(enemy)),
            _ => Ok(()),
        },
        Power::Lover | Power::Serpent => victim(war, usage).map(drop),
    }
}

pub fn check_takes_target(power: Power) -> Result<(), Illegal> {
    let takes_one = power.names_enemy() || power.names_sectors();
    if takes_one { Ok(()) } else { Err(Illegal::Power(power, IllegalPower::TakesNoTarget)) }
}

/// Whether the target, if there is one, is of the kind that the power takes.
pub fn check_aim(usage: &PowerUse) -> Result<(), Illegal> {
    let power = usage.power;
    if usage.enemy.is_some() && !power.names_enemy()
        || !usage.sectors.is_empty() && !power.names_sectors()
    {
        check_takes_target(power)?;
        return Err(Illegal::Power(power, IllegalPower::WrongKindOfTarget));
    }
    Ok(())
}

/// The enemy named, or the only one.
pub fn victim(war: &War, usage: &PowerUse) -> Result<Hold, Illegal> {
    let enemies: Vec<Hold> = war.enemies(war.turn.hold).collect();
    match (usage.enemy, &enemies[..]) {
        (Some(enemy), _) if enemies.contains(&enemy) => Ok(enemy),
        (None, [only]) => Ok(*only),
        _ => Err(Illegal::Power(usage.power, IllegalPower::NeedsEnemy(enemies))),
    }
}

/// The Leader to give up for the dragon: the one named, or else one who has acted, if any has.
fn dragon_leader(war: &War, named: Option<u8>) -> Option<u8> {
    let leaders = war[war.turn.hold]
        .leaders_on_map()
        .map(|(index, _)| index)
        .filter(|index| named.is_none_or(|named| named == *index));
    leaders.min_by_key(|index| war.may_act(Unit::Leader(*index)))
}

/// What the power chooses sectors for, if it does so before any roll.
pub fn purpose_of(war: &War, usage: &PowerUse) -> Option<Purpose> {
    match usage.power {
        Power::Steed => Some(Purpose::Steed),
        Power::Thief => Some(Purpose::Thief),
        Power::Marked => Some(Purpose::Marked),
        Power::Force => Some(Purpose::Force),
        Power::Dragon => dragon_leader(war, usage.leader).map(|leader| Purpose::Dragon { leader }),
        _ => None,
    }
}

/// Whether what a proposal would spend is still there.
pub fn can_still_pay(war: &War, purpose: Purpose) -> bool {
    let has_leader = match purpose {
        Purpose::Dragon { leader } => dragon_leader(war, Some(leader)).is_some(),
        _ => true,
    };
    has_leader && purpose.power().is_none_or(|power| war.powers_of(war.turn.hold).contains(&power))
}

/// Each way to use a power, legal or not, before any sectors are chosen.
pub fn ways_to_use(war: &War, power: Power) -> Vec<PowerUse> {
    let (hold, bare) = (war.turn.hold, || PowerUse::of(power));
    if power == Power::Dragon {
        war[hold]
            .leaders_on_map()
            .map(|(index, _)| PowerUse { leader: Some(index), ..bare() })
            .collect()
    } else if power.names_enemy() {
        war.enemies(hold).map(|enemy| PowerUse { enemy: Some(enemy), ..bare() }).collect()
    } else {
        vec![bare()]
    }
}

/// The legal uses of powers that would do something now. A turn with one does not end itself (S4).
pub fn useful_powers(war: &War) -> Vec<PowerUse> {
    let hold = war.turn.hold;
    if war.is_bent(hold) {
        return Vec::new();
    }
    let has_attacked = || war.attacks.iter().any(|attack| attack.turn == war.turn.number);
    let is_useful = |power: &Power| match power {
        _ if war.turn.defending => true,
        // It is better kept until the defence dice are seen.
        Power::Ethereal => false,
        Power::Warrior | Power::Shadow => war.has_action() || has_attacked(),
        _ => true,
    };
    let powers = war.powers_of(hold).into_iter().filter(is_useful);
    powers
        .flat_map(|power| ways_to_use(war, power))
        .filter(|usage| check_power(war, usage).is_ok())
        .collect()
}
