//! Computer players, and the advisor who borrows their judgement.

mod guess;
mod march;

pub use guess::guess;

use self::march::Survey;
use super::fight::{Kind, Melee};
use super::model::{
    Answer, Board, Class, ItemKind, Order, Person, PersonId, Phase, Rank, Spot, Team, Unit,
};
use super::play::View;
use super::read::{Asker, answers};
use crate::rules::dice::FastRng;

/// What a rich leader gives those who go looking for allies.
const PURSE: u32 = 7;

/// Close to the exact chance of winning a battle, and far quicker.
fn battle_chance(mine: u32, theirs: u32) -> f64 {
    let lead = (f64::from(mine) / f64::from(theirs).max(0.01)).min(10.0).powi(12);
    lead / (1.0 + lead)
}

fn prowess(person: &Person) -> u32 {
    person.stats.body * person.stats.damage()
}

pub fn greedy(view: &View, rng: &mut FastRng) -> Option<Order> {
    let asker = Asker::of(view)?;
    match view.board.phase {
        Phase::Closing => return answer(&asker).map(Order::Answer),
        Phase::Lobby | Phase::Over => return None,
        Phase::Orders => {}
    }
    if let Some(order) = free_order(&asker) {
        return Some(order);
    }
    let (mut survey, scout) = (None, scout(&asker).map(Unit::Person));
    let units =
        view.board.units(asker.player).into_iter().filter(|unit| needs_order(&asker, *unit));
    for unit in
        scout.filter(|scout| view.board.plan(asker.team, *scout).is_none()).into_iter().chain(units)
    {
        if let Some(act) = survey.get_or_insert_with(|| Survey::new(&asker)).best(unit, Some(rng)) {
            return Some(Order::Plan(unit, act));
        }
    }
    None
}

/// A leader with no retainer sends a bodyguard to look for allies, if that leaves him one.
fn scout(asker: &Asker) -> Option<PersonId> {
    let is_alone = asker.board.seated().filter(|player| player.team == asker.team).count() == 1;
    let spare = asker.board.free_bodyguards(asker.team).nth(1).filter(|_| is_alone)?;
    spare.spot.town().map(|_| spare.id)
}

/// What greedy would have a player's own character do today.
pub fn counsel(asker: &Asker) -> Option<Order> {
    let unit = Unit::Person(asker.player.plays);
    let act = (asker.me().is_active() && needs_order(asker, unit))
        .then(|| Survey::new(asker).best(unit, None))??;
    Some(Order::Plan(unit, act))
}

/// In a town, with no order or march, and not about to go with someone.
fn needs_order(asker: &Asker, unit: Unit) -> bool {
    let board = asker.board;
    let is_free = match unit {
        Unit::Person(id) => {
            board[id].spot.town().is_some()
                && board[id].bound.is_none()
                && board.follows(&board[id]).is_none()
        }
        Unit::Garrison(_) => true,
    };
    is_free && board.plan(asker.team, unit).is_none()
}

/// What costs no action: a new character, a recruit, a lure, an item.
fn free_order(asker: &Asker) -> Option<Order> {
    let (board, me) = (asker.board, asker.me());
    if !me.is_active() {
        return asker.may_roll().then_some(Order::Class { class: Class::Samurai, name: None });
    }
    if me.rank == Rank::Leader && me.gold >= 2 * PURSE {
        let scout = scout(asker);
        let mut seekers = board
            .members_at(asker.team, me.spot)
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
    let mut offers = Vec::new();
    asker.recruits(&mut offers);
    let worth = |order: &Order| match order {
        Order::Recruit(offer) if board.meets_price(*offer) => {
            let spares = offer.troops == 0 || board.troops_with(offer.by) > 3 * offer.troops;
            let gain = march::ally_worth(&board[offer.ally])
                - f64::from(offer.troops)
                - 0.6 * f64::from(offer.gold);
            if spares { gain } else { 0.0 }
        }
        _ => 0.0,
    };
    if let Some(best) =
        offers.into_iter().filter(|it| worth(it) > 0.0).max_by(|a, b| worth(a).total_cmp(&worth(b)))
    {
        return Some(best);
    }
    if let Some(by) = asker.lurer().filter(|by| board.lures.iter().all(|(lurer, _)| lurer != by)) {
        let known = board
            .people
            .iter()
            .filter(|it| asker.can_be_lured(it) && board.troops_with(it.id) >= 3);
        if let Some(prize) = known.max_by_key(|it| board.troops_with(it.id)) {
            return Some(Order::Lure { by, target: Some(prize.id) });
        }
    }
    let is_cursed = board.things_of(me.id).any(|item| item.kind == ItemKind::Curse);
    let slot = board.things_of(me.id).position(|item| {
        let helps =
            item.heal > 0 && me.stats.wounds() >= item.heal.min(me.stats.max_body() / 2).max(1);
        item.is_used_up() && (helps || item.lifts && is_cursed || item.body + 4 * item.damage > 0)
    });
    slot.map(|slot| Order::Use { by: me.id, slot, on: me.id })
}

fn answer(asker: &Asker) -> Option<Answer> {
    let (open, (fight, camp)) = (answers(asker), asker.fight()?);
    let [mine, theirs] = match fight.kind {
        Kind::Battle => [camp, 1 - camp].map(|camp| fight.camps[camp].strength(asker.board)),
        Kind::Duel => {
            let melee = Melee::of(asker.board, fight);
            [camp, 1 - camp].map(|camp| melee.0[camp].iter().map(|it| it.body * it.damage).sum())
        }
    };
    let wanted =
        if battle_chance(mine, theirs) < 0.25 { Answer::Withdraw } else { Answer::FightOn };
    open.iter().find(|answer| **answer == wanted).or(open.first()).cloned()
}

/// The enemy here whom a character's side would clearly beat in a duel, a leader for choice.
fn prey(asker: &Asker, id: PersonId) -> Option<PersonId> {
    let (board, spot) = (asker.board, asker.board[id].spot);
    let foes = || board.members_at(asker.team.enemy(), spot).filter(|it| asker.faces(id, it.id));
    let target = foes().min_by_key(|it| it.seniority())?;
    let (ours, theirs): (u32, u32) =
        (board.members_at(asker.team, spot).map(prowess).sum(), foes().map(prowess).sum());
    let margin = if board[id].rank == Rank::Leader {
        1.6
    } else if target.rank == Rank::Leader {
        0.8
    } else {
        1.2
    };
    (f64::from(ours) > margin * f64::from(theirs)).then_some(target.id)
}

/// The other things that the same unit could do: each road with all or most of its troops, or stay.
pub fn alternatives(view: &View, greedy: &Order) -> Vec<Order> {
    let Some(asker) = Asker::of(view) else { return Vec::new() };
    match greedy {
        Order::Answer(_) => answers(&asker).into_iter().map(Order::Answer).collect(),
        Order::Plan(unit, _) => Survey::new(&asker)
            .options(*unit)
            .into_iter()
            .map(|act| Order::Plan(*unit, act))
            .collect(),
        _ => Vec::new(),
    }
}

/// From 0 to 1: troops count most, then towns, the capital's guard, and the clock.
pub fn score(board: &Board, team: Team) -> f64 {
    let [prince, lord] = Team::BOTH.map(|team| {
        let (troops, gold): (u32, u32) =
            (board.total(team), board.members(team).map(|it| it.gold.min(20)).sum());
        let main = board
            .camps(team)
            .into_iter()
            .map(|spot| board.troops_at(team, spot))
            .max()
            .unwrap_or(0);
        1.0 + f64::from(troops) + 0.4 * f64::from(main) + 0.25 * f64::from(gold)
    });
    let towns = f64::from(board.towns_held(Team::Prince)) / f64::from(board.options.towns_to_win);
    let spent = f64::from(board.day) / f64::from(board.options.days);
    let (capital, leader) = (board.land.capital, board.leader(Team::Prince));
    let storm = battle_chance(
        board.troops_with(leader.id),
        board.troops_at(Team::Lord, Spot::Town(capital)) + 1,
    );
    let nearness = 1.0 / f64::from(1 + board.land.days_to(leader.spot, capital).min(100));
    let lead = 2.2 * (prince / lord).ln() + 2.5 * (towns - 0.5) + 2.0 * storm * nearness
        - 2.5 * spent.powi(3)
        + 0.6;
    let chance = 1.0 / (1.0 + (-lead).exp());
    if team == Team::Prince { chance } else { 1.0 - chance }
}
