//! The computer that takes what looks best now.

use super::estimates::{ally_worth, battle_chance};
use super::marching::{self, Breadth};
use super::survey::Survey;
use crate::rules::dice::FastRng;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Answer, Class, FightKind, Melee, PersonId, Phase, Rank, Unit};
use crate::rules::tsuke::view::SeatView;
use crate::rules::tsuke::{check, offers};

/// What a rich leader gives those who go looking for allies.
const PURSE: u32 = 7;

pub fn order(seat: &SeatView, rng: &mut FastRng) -> Option<Order> {
    match seat.board.phase {
        Phase::Closing => return answer(seat).map(Order::Answer),
        Phase::Lobby | Phase::Over => return None,
        Phase::Orders => {}
    }
    if let Some(order) = free_order(seat) {
        return Some(order);
    }
    let (mut survey, scout) = (None, scout(seat).map(Unit::Person));
    let units = seat.board.units(seat.player).into_iter().filter(|unit| needs_order(seat, *unit));
    let scout = scout.filter(|scout| seat.board.plan(seat.team, *scout).is_none());
    let weighed = scout.into_iter().chain(units).take(Breadth::of(&seat.board.land).units);
    for unit in weighed.filter(|unit| check::room_for_order(seat, *unit).is_ok()) {
        let survey = survey.get_or_insert_with(|| Survey::new(seat));
        if let Some(act) = marching::best(survey, unit, Some(rng)) {
            return Some(Order::Plan(unit, act));
        }
    }
    None
}

/// A leader with no retainer sends a bodyguard to look for allies, if that leaves him one.
fn scout(seat: &SeatView) -> Option<PersonId> {
    let is_alone = seat.board.seated().filter(|player| player.team == seat.team).count() == 1;
    let spare = seat.board.free_bodyguards(seat.team).nth(1)?;
    (is_alone && spare.spot.town().is_some()).then_some(spare.id)
}

/// What greedy would have a player's own character do today.
pub fn counsel(seat: &SeatView) -> Option<Order> {
    let unit = Unit::Person(seat.player.plays);
    let act = (seat.me().is_active() && needs_order(seat, unit))
        .then(|| marching::best(&Survey::new(seat), unit, None))??;
    Some(Order::Plan(unit, act))
}

/// In a town, with no order or march, and not about to go with someone.
fn needs_order(seat: &SeatView, unit: Unit) -> bool {
    let board = seat.board;
    let is_free = match unit {
        Unit::Person(id) => {
            board[id].spot.town().is_some()
                && board[id].bound.is_none()
                && board.follows(&board[id]).is_none()
        }
        Unit::Garrison(_) => true,
    };
    is_free && board.plan(seat.team, unit).is_none()
}

/// What costs no action: a new character, a recruit, a lure, an item.
fn free_order(seat: &SeatView) -> Option<Order> {
    let (board, me) = (seat.board, seat.me());
    if !me.is_active() {
        return check::may_roll(seat)
            .is_ok()
            .then_some(Order::Class { class: Class::Samurai, name: None });
    }
    if me.rank == Rank::Leader && me.gold >= 2 * PURSE {
        let scout = scout(seat);
        let mut seekers = board
            .members_at(seat.team, me.spot)
            .filter(|it| it.seat.is_some() || Some(it.id) == scout);
        if let Some(poor) = seekers.find(|person| person.gold < PURSE) {
            return Some(Order::Give {
                by: me.id,
                to: poor.id,
                gold: PURSE - poor.gold,
                slot: None,
            });
        }
    }
    best_recruit(seat).or_else(|| best_lure(seat)).or_else(|| useful_item(seat))
}

fn best_recruit(seat: &SeatView) -> Option<Order> {
    let board = seat.board;
    let mut offers = Vec::new();
    offers::free::recruits(seat, &mut offers);
    let worth = |order: &Order| match order {
        Order::Recruit(offer) if board.meets_price(*offer) => {
            let spares = offer.troops == 0 || board.troops_with(offer.by) > 3 * offer.troops;
            let gain = ally_worth(&board[offer.ally])
                - f64::from(offer.troops)
                - 0.6 * f64::from(offer.gold);
            if spares { gain } else { 0.0 }
        }
        _ => 0.0,
    };
    offers.into_iter().filter(|it| worth(it) > 0.0).max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

fn best_lure(seat: &SeatView) -> Option<Order> {
    let board = seat.board;
    let by =
        check::lurers(seat).next().filter(|by| board.lures.iter().all(|(lurer, _)| lurer != by))?;
    let known = board.people.iter().filter(|it| it.is_ally_of(seat.team.enemy()));
    let prizes = known.map(|it| (board.troops_with(it.id), it.id));
    let (_, prize) = prizes.max().filter(|(troops, _)| *troops >= 3)?;
    Some(Order::Lure { by, target: Some(prize) })
}

fn useful_item(seat: &SeatView) -> Option<Order> {
    let (board, me) = (seat.board, seat.me());
    let is_cursed = board.is_cursed(me.id);
    let slot = board.items_of(me.id).position(|item| {
        let helps =
            item.heal > 0 && me.stats.wounds() >= item.heal.min(me.stats.max_body() / 2).max(1);
        item.is_used_up() && (helps || item.lifts && is_cursed || item.body + 4 * item.damage > 0)
    });
    slot.map(|slot| Order::Use { by: me.id, slot, on: me.id })
}

fn answer(seat: &SeatView) -> Option<Answer> {
    let (open, (fight, camp)) = (offers::fight::answers(seat), seat.fight()?);
    let [mine, theirs] = match fight.kind {
        FightKind::Battle => {
            [camp, camp.other()].map(|camp| fight.camps[camp].strength(seat.board))
        }
        FightKind::Duel => {
            let melee = Melee::of(seat.board, fight);
            [camp, camp.other()]
                .map(|camp| melee.0[camp].iter().map(|it| it.body * it.damage).sum())
        }
    };
    let wanted = if battle_chance(seat.board, mine, theirs) < 0.25 {
        Answer::Withdraw
    } else {
        Answer::FightOn
    };
    open.iter().find(|answer| **answer == wanted).or(open.first()).cloned()
}
