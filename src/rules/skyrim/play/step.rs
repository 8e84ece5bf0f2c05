//! Carrying out one step of a turn.

use super::attack::launch;
use super::building::{build, meditate};
use super::defence::settle_defence;
use super::dice::{d6, note_luck};
use super::movement::roll_move;
use super::powers::apply_effect;
use super::proposal::{accept, claim, pick, propose, settle_or_propose};
use super::ultimate::{ride, use_ultimate};
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::check::Illegal;
use crate::rules::skyrim::check::actions::{plan_castle, plan_meditation, plan_move};
use crate::rules::skyrim::check::attack::{plan_attack, plan_tunnel};
use crate::rules::skyrim::check::powers::purpose_of;
use crate::rules::skyrim::check::ultimate::plan_ride;
use crate::rules::skyrim::event::Event;
use crate::rules::skyrim::order::{PowerUse, TurnStep};
use crate::rules::skyrim::state::{MoveRoll, Power, Purpose, Sector, Unit, War};

/// Carries out a step that has passed `check_step`.
pub fn play_step(
    war: &mut War,
    step: &TurnStep,
    res: &mut Resolution<Event>,
) -> Result<(), Illegal> {
    war.turn.played = true;
    match step {
        TurnStep::Move { to, unit } => start_move(war, *to, plan_move(war, *to, *unit)?, res),
        TurnStep::Attack { target, unit } => launch(war, plan_attack(war, *target, *unit)?, res),
        TurnStep::Tunnel(target) => launch(war, plan_tunnel(war, *target)?, res),
        TurnStep::Castle { leader } => {
            let (index, at) = plan_castle(war, *leader)?;
            build(war, index, at, res);
        }
        TurnStep::Meditate { leader, at } => {
            let (index, shout) = plan_meditation(war, *leader, *at)?;
            meditate(war, index, shout, res);
        }
        TurnStep::Ultimate { sectors } => {
            if let Some(purpose) = use_ultimate(war, sectors, res) {
                settle_or_propose(war, purpose, sectors, res);
            }
        }
        TurnStep::Ride { leader, to } => ride(war, plan_ride(war, *leader, *to)?, *to, res),
        TurnStep::Power(usage) => use_power(war, usage, res),
        TurnStep::Capital(to) => settle_or_propose(war, Purpose::Capital, to.as_slice(), res),
        TurnStep::Defend => settle_defence(war, res),
        TurnStep::Accept => accept(war, res),
        TurnStep::Claim(sectors) => claim(war, sectors, res),
        TurnStep::Pick(sector) => pick(war, *sector, res),
        TurnStep::Reroll => reroll(war, res),
        TurnStep::Cancel => war.turn.proposal = None,
    }
    Ok(())
}

fn start_move(war: &mut War, to: Sector, unit: Unit, res: &mut Resolution<Event>) {
    let Some(from) = war.place_of(unit) else { return };
    war.spend_action(unit);
    let roll = MoveRoll { unit, from, dice: roll_move(war, res), replaced: None };
    propose(war, Purpose::Move(roll), to, res);
}

fn reroll(war: &mut War, res: &mut Resolution<Event>) {
    if let (Some(roll), Some(proposal)) = (war.move_roll(), war.turn.proposal.take()) {
        let roll = MoveRoll { dice: roll_move(war, res), replaced: Some(roll.die()), ..roll };
        propose(war, Purpose::Move(roll), proposal.toward, res);
    }
}

fn use_power(war: &mut War, usage: &PowerUse, res: &mut Resolution<Event>) {
    let hold = war.turn.hold;
    if let Some(purpose) = purpose_of(war, usage) {
        let besieged = war.rolled_defence().map(|(attack, _)| vec![attack.target]);
        return settle_or_propose(war, purpose, besieged.as_ref().unwrap_or(&usage.sectors), res);
    }
    war[hold].spend(usage.power);
    if usage.power != Power::Sprint {
        return apply_effect(war, usage, res);
    }
    let die = d6(res, "sprint", hold);
    note_luck(war, hold, &[die], res);
    let toward = usage.sectors.first().copied().unwrap_or_else(|| war.nearest_rival(hold));
    propose(war, Purpose::Sprint { die }, toward, res);
}
