//! The one test of legality. Each `plan_` function also says who would act, for those who go on to
//! carry the step out or to describe it.

pub mod actions;
pub mod attack;
mod illegal;
pub mod powers;
pub mod sectors;
pub mod step;
pub mod ultimate;

use self::actions::check_land;
pub use self::illegal::{
    Illegal, IllegalAlliance, IllegalAttack, IllegalPower, IllegalSectors, IllegalUltimate,
    IllegalUnit,
};
use self::powers::check_aim;
use self::step::check_step;
use super::Skyrim;
use super::order::{Order, TurnStep};
use super::state::attack::MAX_PENDING;
use super::state::secrets::{MAX_QUEUED, MAX_TERMS};
use super::state::{Hold, Power, Status, War};
use super::view::View;
use crate::rules::skeleton::Check;
use crate::text::plain;

impl Check for Skyrim {
    fn check(view: &View, order: &Order) -> Result<(), Illegal> {
        let (war, me) = (&*view.war, own_hold(view)?);
        if !matches!(order, Order::Talent(_)) {
            check_started(war)?;
        }
        match order {
            Order::Play(step) => {
                check_turn(war, me)?;
                check_step(war, step)?;
                check_attack_room(war, step)
            }
            Order::Queue(step) => check_queue(view, me, step),
            Order::Unqueue(Some(step)) if view.secrets.queue(me).all(|queued| queued != step) => {
                Err(Illegal::NotQueued)
            }
            Order::Unqueue(_) => Ok(()),
            Order::Talent(_) => match war[me].talent {
                Some(own) if war.has_started() => Err(Illegal::TalentFixed(own)),
                _ => Ok(()),
            },
            Order::Drop(power) if droppable(war, me)?.contains(power) => Ok(()),
            Order::Drop(_) => Err(Illegal::NothingToDrop),
            Order::Choose(power) if choosable(war, me)?.contains(power) => Ok(()),
            Order::Choose(power) => Err(Illegal::NotAShout(*power)),
            Order::Ally { with, terms } => {
                check_ally(view, me, *with, terms.as_deref()).map_err(Illegal::Alliance)
            }
            Order::Break(with) if view.secrets.partners(war, me).contains(with) => Ok(()),
            Order::Break(_) => Err(Illegal::Alliance(IllegalAlliance::NoneToBreak)),
        }
    }
}

/// The viewer's Hold, while it is in the war.
pub fn own_hold(view: &View) -> Result<Hold, Illegal> {
    match view.me {
        _ if view.war.outcome.is_some() => Err(Illegal::WarOver),
        None => Err(Illegal::NoHold),
        Some(me) if view.war[me].status == Status::Out => Err(Illegal::HoldOut(me)),
        Some(me) => Ok(me),
    }
}

pub fn check_started(war: &War) -> Result<(), Illegal> {
    if war.has_started() { Ok(()) } else { Err(Illegal::NotStarted) }
}

/// The powers of which a Hold may drop one (S23).
pub fn droppable(war: &War, me: Hold) -> Result<Vec<Power>, Illegal> {
    let surplus: Vec<Power> = war[me].surplus().collect();
    if surplus.is_empty() { Err(Illegal::NothingToDrop) } else { Ok(surplus) }
}

/// The shouts of which a Hold may choose one (S16).
pub fn choosable(war: &War, me: Hold) -> Result<[Power; 6], Illegal> {
    if war[me].choices.is_empty() { Err(Illegal::NoShoutToChoose) } else { Ok(Power::SHOUTS) }
}

fn check_turn(war: &War, me: Hold) -> Result<(), Illegal> {
    let (hold, player) = (war.turn.hold, war.player());
    if player == me { Ok(()) } else { Err(Illegal::NotYourTurn { hold, player }) }
}

/// Refuses only what could never be played. The rest is checked when its turn comes (S4).
fn check_queue(view: &View, me: Hold, step: &TurnStep) -> Result<(), Illegal> {
    match step {
        TurnStep::Move { to, .. }
        | TurnStep::Attack { target: to, .. }
        | TurnStep::Ride { to, .. } => check_land(&view.war, *to)?,
        TurnStep::Power(usage) => check_aim(usage)?,
        TurnStep::Castle { .. } | TurnStep::Meditate { .. } | TurnStep::Ultimate { .. } => {}
        TurnStep::Capital(_)
        | TurnStep::Defend
        | TurnStep::Accept
        | TurnStep::Claim(_)
        | TurnStep::Pick(_)
        | TurnStep::Reroll
        | TurnStep::Tunnel(_)
        | TurnStep::Cancel => return Err(Illegal::NotQueueable),
    }
    check_attack_room(&view.war, step)?;
    check_queue_room(view, me)
}

/// It is no part of `check_step`, which replays also go through.
pub fn check_attack_room(war: &War, step: &TurnStep) -> Result<(), Illegal> {
    let is_attack = matches!(step, TurnStep::Attack { .. } | TurnStep::Tunnel(_));
    if is_attack && war.attacks.len() >= MAX_PENDING {
        Err(Illegal::TooManyAttacks)
    } else {
        Ok(())
    }
}

pub fn check_queue_room(view: &View, me: Hold) -> Result<(), Illegal> {
    if view.secrets.queue(me).count() < MAX_QUEUED { Ok(()) } else { Err(Illegal::QueueFull) }
}

fn check_ally(
    view: &View,
    me: Hold,
    with: Hold,
    terms: Option<&str>,
) -> Result<(), IllegalAlliance> {
    let war = &*view.war;
    if me == with || !war.is_playing(with) {
        return Err(IllegalAlliance::NotARival);
    }
    if war[me].allies.has(with) {
        return Err(IllegalAlliance::AlreadyAllied(with));
    }
    if !war.map.land_of(me).any(|own| war.map.around(own).any(|near| war.owns(with, near))) {
        return Err(IllegalAlliance::NotTouching(with));
    }
    match terms.map(plain) {
        Some(terms) if terms.chars().count() > MAX_TERMS => {
            Err(IllegalAlliance::TermsTooLong(terms))
        }
        None if view.secrets.has_offered(me, with) => Err(IllegalAlliance::AlreadyOffered(with)),
        _ => Ok(()),
    }
}
