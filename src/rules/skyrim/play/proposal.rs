//! Whenever sectors are to be chosen, the bot proposes some, and the player accepts or picks others
//! (S6).

use super::land::move_capital;
use super::movement::finish_move;
use super::powers::finish_power;
use super::sprint::longest_chain;
use super::ultimate::finish_ultimate;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::check::attack::tunnels;
use crate::rules::skyrim::check::powers::can_still_pay;
use crate::rules::skyrim::event::Event;
use crate::rules::skyrim::state::movement::may_reroll;
use crate::rules::skyrim::state::pool::{limit, may_follow};
use crate::rules::skyrim::state::worth::ranked;
use crate::rules::skyrim::state::{Proposal, Purpose, Sector, War};

/// A proposal of the player's picks, filled up with the best of the rest.
fn draft(war: &War, purpose: Purpose, toward: Sector, picks: &[Sector]) -> Proposal {
    let (pool, mut sectors) = (ranked(war, purpose, toward), picks.to_vec());
    if let Purpose::Sprint { die } = purpose {
        sectors = longest_chain(war, die, &pool, picks);
    }
    while sectors.len() < limit(war, purpose, &sectors) {
        let next = pool.iter().copied().position(may_follow(war, purpose, &sectors));
        let Some(next) = next else { break };
        sectors.push(pool[next]);
    }
    Proposal { purpose, toward, sectors, picked: picks.len() }
}

/// Opens a proposal, and settles it at once if it leaves nothing to decide.
pub fn propose(war: &mut War, purpose: Purpose, toward: Sector, res: &mut Resolution<Event>) {
    let proposal = draft(war, purpose, toward, &[]);
    let empty = proposal.sectors.is_empty();
    war.turn.proposal = Some(proposal);
    if empty && !may_reroll(war) && tunnels(war).is_empty() {
        accept(war, res);
    }
}

/// Carries a purpose out on the sectors named, or else proposes some.
pub fn settle_or_propose(
    war: &mut War,
    purpose: Purpose,
    sectors: &[Sector],
    res: &mut Resolution<Event>,
) {
    let toward = war.nearest_rival(war.turn.hold);
    if sectors.is_empty() {
        propose(war, purpose, toward, res)
    } else {
        carry_out(war, purpose, toward, sectors, res)
    }
}

/// Puts a sector into the proposal. The pick that fills it settles it.
pub fn pick(war: &mut War, sector: Sector, res: &mut Resolution<Event>) {
    let Some(old) = war.turn.proposal.take() else { return };
    let new = draft(war, old.purpose, old.toward, &[old.picks(), &[sector]].concat());
    let full = new.picked == new.sectors.len();
    war.turn.proposal = Some(new);
    if full {
        accept(war, res);
    }
}

/// Drafts the proposal afresh, after the map has changed under it.
pub fn redraft(war: &mut War) {
    if let Some(old) = war.turn.proposal.take() {
        let new = draft(war, old.purpose, old.toward, &[]);
        let void = old.purpose.is_revocable()
            && (new.sectors.is_empty() || !can_still_pay(war, old.purpose));
        war.turn.proposal = (!void).then_some(new);
    }
}

pub fn accept(war: &mut War, res: &mut Resolution<Event>) {
    if let Some(Proposal { purpose, toward, sectors, .. }) = war.turn.proposal.take() {
        carry_out(war, purpose, toward, &sectors, res);
    }
}

/// Settles the proposal with these sectors in place of its own.
pub fn claim(war: &mut War, sectors: &[Sector], res: &mut Resolution<Event>) {
    if let Some(proposal) = war.turn.proposal.take() {
        carry_out(war, proposal.purpose, proposal.toward, sectors, res);
    }
}

fn carry_out(
    war: &mut War,
    purpose: Purpose,
    toward: Sector,
    sectors: &[Sector],
    res: &mut Resolution<Event>,
) {
    match purpose {
        Purpose::Move(roll) => finish_move(war, roll, toward, sectors, res),
        Purpose::Ultimate(_) => finish_ultimate(war, sectors, res),
        Purpose::Capital => sectors.iter().for_each(|sector| move_capital(war, *sector, res)),
        Purpose::Sprint { .. }
        | Purpose::Steed
        | Purpose::Thief
        | Purpose::Marked
        | Purpose::Force
        | Purpose::Dragon { .. } => finish_power(war, purpose, sectors, res),
    }
}
