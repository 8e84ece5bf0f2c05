//! Which steps fit each moment of a turn: the defence, a proposal, or the actions (S4).

use super::actions::{plan_castle, plan_meditation, plan_move};
use super::attack::{plan_attack, plan_tunnel};
use super::illegal::Illegal;
use super::powers::check_power;
use super::sectors::check_sectors;
use super::ultimate::{check_ultimate, plan_ride};
use crate::rules::skyrim::order::TurnStep;
use crate::rules::skyrim::state::combat::saving_powers;
use crate::rules::skyrim::state::movement::may_reroll;
use crate::rules::skyrim::state::{Proposal, Purpose, War};

/// Whether the player of the present turn may take this step now.
pub fn check_step(war: &War, step: &TurnStep) -> Result<(), Illegal> {
    let hold = war.turn.hold;
    if war.turn.defending && !matches!(step, TurnStep::Defend | TurnStep::Power(_)) {
        return Err(Illegal::DefendFirst(saving_powers(war)));
    }
    if let Some(proposal) = &war.turn.proposal {
        return check_answer(war, proposal, step);
    }
    match step {
        TurnStep::Ultimate { .. } | TurnStep::Power(_) | TurnStep::Capital(_)
            if war.is_bent(hold) =>
        {
            Err(Illegal::Bent)
        }
        TurnStep::Move { to, unit } => plan_move(war, *to, *unit).map(drop),
        TurnStep::Attack { target, unit } => plan_attack(war, *target, *unit).map(drop),
        TurnStep::Castle { leader } => plan_castle(war, *leader).map(drop),
        TurnStep::Meditate { leader, at } => plan_meditation(war, *leader, *at).map(drop),
        TurnStep::Ultimate { sectors } => check_ultimate(war, sectors),
        TurnStep::Ride { leader, to } => plan_ride(war, *leader, *to).map(drop),
        TurnStep::Power(usage) => check_power(war, usage),
        TurnStep::Capital(to) if war[hold].uproar => {
            check_sectors(war, Purpose::Capital, to.as_slice())
        }
        TurnStep::Capital(_) => Err(Illegal::NoUproar),
        TurnStep::Defend if war.turn.defending => Ok(()),
        TurnStep::Defend => Err(Illegal::NothingToDefend),
        TurnStep::Accept
        | TurnStep::Claim(_)
        | TurnStep::Pick(_)
        | TurnStep::Reroll
        | TurnStep::Tunnel(_)
        | TurnStep::Cancel => Err(Illegal::NothingProposed),
    }
}

fn check_answer(war: &War, proposal: &Proposal, step: &TurnStep) -> Result<(), Illegal> {
    let purpose = proposal.purpose;
    match step {
        TurnStep::Accept => Ok(()),
        TurnStep::Claim(sectors) if !sectors.is_empty() => check_sectors(war, purpose, sectors),
        TurnStep::Pick(sector) => {
            check_sectors(war, purpose, &[proposal.picks(), &[*sector]].concat())
        }
        TurnStep::Tunnel(target) => plan_tunnel(war, *target).map(drop),
        TurnStep::Reroll if may_reroll(war) => Ok(()),
        TurnStep::Reroll => Err(Illegal::NoReroll),
        TurnStep::Cancel if purpose.is_revocable() => Ok(()),
        TurnStep::Cancel => Err(Illegal::CannotPutBack(purpose, proposal.sectors.clone())),
        _ => Err(Illegal::ProposalPending(proposal.sectors.clone())),
    }
}
