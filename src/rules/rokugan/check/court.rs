//! What a Daimyo may order (R5 to R11, R18).

use super::illegal::{Illegal, require};
use super::{fight, seat};
use crate::rules::rokugan::state::{
    ARMIES, ArmyId, Clans, March, Phase, Plan, ProvinceId, RESOURCES, Sealed,
};
use crate::rules::rokugan::view::Daimyo;
use crate::rules::seam::{Seat, SideId};

/// That one Daimyo may call in a war, since each is a channel (R3).
const MAX_COUNCILS: usize = 3;

fn own(daimyo: &Daimyo, army: ArmyId) -> Result<(), Illegal> {
    require(army.clan() == daimyo.clan, Illegal::NotOwnArmy)
}

pub fn deploying(daimyo: &Daimyo) -> Result<(), Illegal> {
    require(daimyo.public.phase == Phase::Deploy, Illegal::AlreadyDeployed)
}

/// The plans of the clan's two other armies.
fn other_plans(daimyo: &Daimyo, army: ArmyId) -> impl Iterator<Item = (ArmyId, Plan)> + use<> {
    let plans = ArmyId::of(daimyo.clan).into_iter().zip(daimyo.court.plans);
    plans.filter(move |(other, _)| *other != army)
}

/// R5.
pub fn start(daimyo: &Daimyo, army: ArmyId, at: ProvinceId) -> Result<(), Illegal> {
    deploying(daimyo)?;
    own(daimyo, army)?;
    require(daimyo.land.province(at).home == Some(daimyo.clan), Illegal::NotHome(daimyo.clan))?;
    if !daimyo.land.clan(daimyo.clan).doubles_up()
        && let Some((by, _)) = other_plans(daimyo, army).find(|(_, plan)| plan.at == Some(at))
    {
        return Err(Illegal::StartTaken { by, at });
    }
    Ok(())
}

/// R6.
pub fn share(daimyo: &Daimyo, army: ArmyId, resources: u32) -> Result<(), Illegal> {
    let shared = other_plans(daimyo, army).filter_map(|(_, plan)| plan.resources).sum();
    let left = RESOURCES.saturating_sub(shared);
    require(resources <= left, Illegal::ShareTooLarge { left })
}

pub fn shares(daimyo: &Daimyo, shares: [u32; ARMIES]) -> Result<(), Illegal> {
    deploying(daimyo)?;
    require(shares.into_iter().fold(0, u32::saturating_add) == RESOURCES, Illegal::SharesDoNotAddUp)
}

pub fn appoint(daimyo: &Daimyo, army: ArmyId, warlord: Seat) -> Result<(), Illegal> {
    own(daimyo, army)?;
    let mut commanders = daimyo.public.commanders(daimyo.clan);
    require(commanders.any(|member| member.seat == warlord), Illegal::NotCommander)?;
    require(!daimyo.board.token(army).held, Illegal::AppointWhileHeld(army))
}

pub fn taking_orders(daimyo: &Daimyo) -> Result<(), Illegal> {
    require(daimyo.public.phase != Phase::Deploy, Illegal::NotDeployed)?;
    require(daimyo.public.phase == Phase::Orders, Illegal::OrdersSealed)
}

/// Where an army stands, if it is on the map (R15).
pub fn position(daimyo: &Daimyo, army: ArmyId) -> Result<ProvinceId, Illegal> {
    let token = daimyo.board.token(army);
    token.at.ok_or(Illegal::OffMap { army, returns: token.returns.max(daimyo.public.turn) })
}

/// R7. A held army may be given any order, which counts if it is free by the close (R9).
pub fn march(daimyo: &Daimyo, army: ArmyId, march: March) -> Result<(), Illegal> {
    taking_orders(daimyo)?;
    own(daimyo, army)?;
    let step =
        |from, to| require(daimyo.land.touches(from, to), Illegal::NotAdjacent { army, from, to });
    match march {
        March::Stand => Ok(()),
        March::Return if daimyo.board.token(army).may_return(daimyo.public.turn) => Ok(()),
        March::Return => Err(Illegal::NeedsNoReturn { army, at: position(daimyo, army)? }),
        March::Move(to) => step(position(daimyo, army)?, to),
        March::Capture { at: named, then } => {
            let (at, board) = (position(daimyo, army)?, daimyo.board);
            require(named == at, Illegal::CaptureElsewhere { army, at })?;
            if board.can_capture(daimyo.public, daimyo.clan, at) {
                then.map_or(Ok(()), |to| step(at, to))
            } else if board.owner(at) == Some(daimyo.clan) {
                Err(Illegal::OwnProvince { army, at })
            } else {
                Err(Illegal::UnplayedProvince(at))
            }
        }
    }
}

/// R8. Any words may be sealed, but what they are taken to mean must be a legal order.
pub fn sealed(daimyo: &Daimyo, sealed: &Sealed) -> Result<(), Illegal> {
    taking_orders(daimyo)?;
    require(daimyo.public.options.strict_orders, Illegal::NotStrict)?;
    match (sealed.army, &sealed.reading) {
        (Some(army), Ok(meaning)) => march(daimyo, army, *meaning),
        (Some(army), Err(_)) => own(daimyo, army),
        (None, Ok(_)) => Err(Illegal::NotOwnArmy),
        (None, Err(_)) => Ok(()),
    }
}

fn before_the_close(daimyo: &Daimyo) -> Result<(), Illegal> {
    require(daimyo.public.phase != Phase::Veto, Illegal::OrdersSealed)
}

pub fn cancel(daimyo: &Daimyo, army: ArmyId) -> Result<(), Illegal> {
    before_the_close(daimyo)?;
    own(daimyo, army)?;
    let court = daimyo.court;
    let stands = !court.plan(army).is_empty() || court.orders[army.slot()].is_some();
    require(stands, Illegal::NothingToCancel)
}

/// R11. Before the close, an answer may be lodged wherever the clan could have a veto (R10, R16).
pub fn answer(daimyo: &Daimyo, at: ProvinceId) -> Result<(), Illegal> {
    let Daimyo { view, land, clan, board, .. } = *daimyo;
    if daimyo.public.phase == Phase::Veto {
        return require(view.questions.iter().any(|it| it.at == at), Illegal::NotAsked(at));
    }
    let has_army = ArmyId::of(clan).iter().any(|army| board.token(*army).at == Some(at));
    let is_rival_capital = land.is_capital(at) && land.clan(clan).capital != at;
    require(has_army || is_rival_capital && board.owner(at) == Some(clan), Illegal::NoVeto(at))
}

pub fn cancel_answer(daimyo: &Daimyo, at: ProvinceId) -> Result<(), Illegal> {
    before_the_close(daimyo)?;
    require(daimyo.court.answer(at).is_some(), Illegal::NothingToCancel)
}

pub fn talk(daimyo: &Daimyo, clan: SideId) -> Result<(), Illegal> {
    seat::other_clan(daimyo.view, clan)?;
    require(!daimyo.court.talks.has(clan), Illegal::TalksOpen(Clans::from_iter([clan])))
}

pub fn council(daimyo: &Daimyo, with: Clans) -> Result<(), Illegal> {
    let Daimyo { view, clan, court, .. } = *daimyo;
    with.iter().try_for_each(|other| seat::other_clan(view, other))?;
    require(court.partners(clan).all(|open| open != with), Illegal::TalksOpen(with))?;
    let called = court.councils.iter().filter(|council| council.by == clan).count();
    require(with.count() > 1 && called < MAX_COUNCILS, Illegal::TooManyCouncils(MAX_COUNCILS))
}

pub fn dealing(daimyo: &Daimyo) -> Result<(), Illegal> {
    require(daimyo.public.phase != Phase::Deploy, Illegal::ResourcesBeforeDeployment)
}

/// R18: Resources go only to and from an army that is on the map and free.
fn within_reach(daimyo: &Daimyo, army: ArmyId) -> Result<(), Illegal> {
    dealing(daimyo)?;
    own(daimyo, army)?;
    let token = daimyo.board.token(army);
    require(!token.held, Illegal::ResourcesWhileHeld(army))?;
    require(token.at.is_some(), Illegal::ResourcesOffMap(army))
}

pub fn deal(daimyo: &Daimyo, army: ArmyId, count: u32) -> Result<(), Illegal> {
    within_reach(daimyo, army)?;
    require(count > 0, Illegal::ZeroResources)?;
    require(count <= daimyo.court.reserve, Illegal::ReserveHasOnly(daimyo.court.reserve))
}

/// Resources may be called back from an army that has no other Warlord to send them.
pub fn recall(daimyo: &Daimyo, army: ArmyId, count: u32) -> Result<(), Illegal> {
    within_reach(daimyo, army)?;
    let is_unled = daimyo.public.leader(army).is_none();
    require(is_unled || daimyo.view.leads(army), Illegal::NotRecallable(army))?;
    fight::can_spare(daimyo.view, army, count)
}
