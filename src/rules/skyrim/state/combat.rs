//! What each side brings to a fight (S8 to S10).

use super::attack::{Attack, AttackPlan};
use super::building::may_place_castle;
use super::hold::{Hold, Talent};
use super::map::{Rivers, Sector, Terrain};
use super::passage::bordering;
use super::power::Power;
use super::war::{Options, War};

/// How an attack comes, where that weakens the defence.
#[derive(Clone, Copy)]
pub struct Approach {
    pub shadow: bool,
    pub tunnel: bool,
}

/// The sectors that would attack a target.
pub fn attackers(war: &War, target: Sector, rivers: Rivers) -> Vec<Sector> {
    let mut sectors = bordering(war, war.turn.hold, target, rivers);
    let too_new = |sector: &Sector| war.is_capital(target) && war.turn.fresh.contains(sector);
    sectors.retain(|sector| war.owns(war.turn.hold, *sector) && !too_new(sector));
    sectors
}

pub fn attack_bonus(war: &War) -> u8 {
    war.turn.warrior + u8::from(war[war.turn.hold].fury)
}

pub fn joins_ally(war: &War, plan: &AttackPlan, earlier: &Attack) -> bool {
    earlier.target == plan.target && war[war.turn.hold].allies.has(earlier.attacker)
}

/// What is added to every die that defends a sector (S5, S13, S17, S18).
pub fn guard(war: &War, target: Sector, approach: Approach) -> i8 {
    let Approach { shadow, tunnel } = approach;
    let fury = war.map.owner(target).is_some_and(|owner| war[owner].fury);
    let castle = !shadow && war.castles.contains(&target);
    let Options { leader_guard, castle_guard, .. } = war.options;
    let stands =
        u32::from(war.has_leader(target)) * leader_guard + u32::from(castle) * castle_guard;
    stands as i8 + i8::from(fury) - i8::from(tunnel)
}

/// The extra defence dice, from talent 2 and the Throat.
pub fn extra_dice(war: &War, defender: Hold, target: Sector) -> usize {
    let guardian = war.has_talent(defender, Talent::Guardian) && war.has_leader(target);
    usize::from(guardian) + usize::from(war.owns_a(defender, Terrain::Throat))
}

pub fn guard_against(war: &War, attack: &Attack) -> i8 {
    guard(war, attack.target, Approach { shadow: attack.shadow, tunnel: attack.tunnel })
}

/// The defender's powers that would change the outcome of the rolled defence (S10).
pub fn saving_powers(war: &War) -> Vec<Power> {
    let Some((attack, defence)) = war.rolled_defence() else { return Vec::new() };
    let held = &war[attack.defender].powers;
    if held.is_empty() {
        return Vec::new();
    }
    let guard = guard_against(war, attack);
    let falls = !defence.holds(attack, guard);
    let kills = defence.is_fatal(attack) && war.has_leader(attack.target);
    let castle_saves = falls
        && !attack.shadow
        && may_place_castle(war, attack.target)
        && defence.holds(attack, guard + war.options.castle_guard as i8);
    [(Power::Steed, castle_saves), (Power::Ethereal, falls || kills)]
        .into_iter()
        .filter(|(power, saves)| *saves && held.contains(power))
        .map(|(power, _)| power)
        .collect()
}
