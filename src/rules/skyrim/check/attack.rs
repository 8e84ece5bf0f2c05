//! Which attacks may be made: over land (S8), across a river (S7) or through a tunnel (S18).

use super::actions::ready_unit;
use super::illegal::{Illegal, IllegalAttack};
use crate::rules::skyrim::state::combat::attackers;
use crate::rules::skyrim::state::movement::tunnels_open;
use crate::rules::skyrim::state::passage::{bordering, frontier};
use crate::rules::skyrim::state::setting::MAX_DICE;
use crate::rules::skyrim::state::{AttackPlan, FirstDie, Hold, Rivers, Sector, Terrain, Unit, War};

/// The target's owner, unless something forbids any attack on it.
fn defender_of(war: &War, target: Sector) -> Result<Hold, Illegal> {
    let (hold, refuse) = (war.turn.hold, |why| Err(Illegal::Attack(target, why)));
    let defender = match war.map.owner(target) {
        Some(owner) if owner != hold => owner,
        _ if war.map.is_unclaimed(target) => return refuse(IllegalAttack::Unclaimed),
        _ => return refuse(IllegalAttack::NotAnEnemy),
    };
    if war.turn.targets.contains(&target) {
        return refuse(IllegalAttack::AlreadyAttacked);
    }
    if let Some(&(by, turns)) = war[hold].charmed.iter().find(|(by, _)| *by == defender) {
        return refuse(IllegalAttack::Charmed { by, turns });
    }
    if war.map.terrain(target) == Terrain::Throat && war[hold].sent_dragon {
        return Err(Illegal::ThroatForbidden);
    }
    Ok(defender)
}

/// The attack that would be made, which crosses a river only if it must.
pub fn plan_attack(war: &War, target: Sector, unit: Option<Unit>) -> Result<AttackPlan, Illegal> {
    let defender = defender_of(war, target)?;
    let named = unit.map(|unit| ready_unit(war, unit).map(|at| (unit, at))).transpose()?;
    lead_attack(war, target, defender, named)
        .unwrap_or_else(|| Err(out_of_reach(war, target, named)))
}

/// `None` if no unit can lead it.
fn lead_attack(
    war: &War,
    target: Sector,
    defender: Hold,
    named: Option<(Unit, Sector)>,
) -> Option<Result<AttackPlan, Illegal>> {
    let throat = war.map.terrain(target) == Terrain::Throat;
    for rivers in [Rivers::Barred, Rivers::Fordable] {
        let sectors = attackers(war, target, rivers);
        let leaders = war.free_leaders().map(|(index, at)| (Unit::Leader(index), at));
        let plain = sectors
            .iter()
            .map(|at| (Unit::Sector(*at), *at))
            .filter(|(unit, _)| war.may_act(*unit));
        let leads = |found: &(Unit, Sector)| {
            sectors.contains(&found.1) && named.is_none_or(|named| named == *found)
        };
        let Some((unit, from)) = leaders.chain(plain).find(leads) else { continue };
        let need = match rivers {
            Rivers::Fordable if throat => {
                return Some(Err(Illegal::Attack(target, IllegalAttack::ThroatAcrossRiver)));
            }
            Rivers::Fordable => FirstDie::Low,
            Rivers::Barred if throat => FirstDie::Six,
            Rivers::Barred => FirstDie::Any,
        };
        return Some(Ok(AttackPlan {
            unit,
            target,
            defender,
            from,
            dice: sectors.len().min(MAX_DICE),
            need,
            tunnel: false,
        }));
    }
    None
}

/// One attack on each sector that can be attacked now.
pub fn attack_plans(war: &War) -> Vec<AttackPlan> {
    let plan = |target| lead_attack(war, target, defender_of(war, target).ok()?, None)?.ok();
    frontier(war, war.turn.hold, Rivers::Fordable).into_iter().filter_map(plan).collect()
}

/// Why no unit can lead an attack on the target.
fn out_of_reach(war: &War, target: Sector, named: Option<(Unit, Sector)>) -> Illegal {
    if !war.has_action() {
        return Illegal::NoAction;
    }
    let hold = war.turn.hold;
    let mut near = bordering(war, hold, target, Rivers::Fordable);
    near.retain(|sector| war.owns(hold, *sector));
    let barred =
        |over| war.map.terrain(over) == Terrain::River && war.hinders(Hold::Haafingar, hold, over);
    let why = match named {
        _ if near.is_empty() && war.map.around(target).any(barred) => IllegalAttack::HaafingarRiver,
        _ if near.is_empty() => IllegalAttack::NotBordering,
        Some((unit, at)) if !near.contains(&at) => IllegalAttack::UnitNotBordering(unit),
        None if !attackers(war, target, Rivers::Fordable).is_empty() => IllegalAttack::NoFreeSector,
        _ => IllegalAttack::TooNew,
    };
    Illegal::Attack(target, why)
}

/// The attack that a move of 3 may become.
pub fn plan_tunnel(war: &War, target: Sector) -> Result<AttackPlan, Illegal> {
    let hold = war.turn.hold;
    let roll = war.move_roll().filter(|roll| tunnels_open(war, roll.die()));
    let gate = war.map.owned(hold, Terrain::Dwemer).next();
    let (Some(roll), Some(from), Terrain::Dwemer) = (roll, gate, war.map.terrain(target)) else {
        return Err(Illegal::Attack(target, IllegalAttack::NoTunnel));
    };
    let dice =
        (1 + attackers(war, target, Rivers::Barred).iter().filter(|near| **near != from).count())
            .min(MAX_DICE);
    Ok(AttackPlan {
        unit: roll.unit,
        target,
        defender: defender_of(war, target)?,
        from,
        dice,
        need: FirstDie::Any,
        tunnel: true,
    })
}

/// The Dwemer holds that the proposed move could attack.
pub fn tunnels(war: &War) -> Vec<Sector> {
    if !war.move_roll().is_some_and(|roll| tunnels_open(war, roll.die())) {
        return Vec::new();
    }
    war.map.all(Terrain::Dwemer).filter(|gate| plan_tunnel(war, *gate).is_ok()).collect()
}
