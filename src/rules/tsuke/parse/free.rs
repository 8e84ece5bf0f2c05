//! Orders that cost no action: making a character, a stance, recruiting, and items.

use super::lookup;
use super::lookup::allowed;
use crate::rules::kit::fields::NONE;
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::check;
use crate::rules::tsuke::check::FreeError;
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Class, Person, Rank, RecruitOffer, Rolled, Stance, Status};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::SeatView;
use crate::text::{names, shorten, typed};

const MAX_NAME_CHARS: usize = 40;

pub fn roll(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    allowed(seat.view, check::may_roll(seat))?;
    let is_kept =
        |it: &Rolled| matches!(seat.board[it.person].status, Status::Active | Status::Gone);
    let usual = seat.player.rolled.filter(is_kept).map_or(Class::Samurai, |rolled| rolled.class);
    let find = |name| {
        names::find(Class::WHAT, name, seat.board.setting.classes())
            .or_else(|error| Class::parse(name).map_err(|_| error))
    };
    let class = command.get("class").map_or(Ok(usual), find)?;
    let name = command.get("name").map(|name| typed(&shorten(name, MAX_NAME_CHARS)));
    Ok(Order::Class { class, name })
}

pub fn pronouns(_: &SeatView, command: &Command) -> Result<Order, Refusal> {
    Ok(Order::Pronouns(Pronouns::parse(command.need("as")?)?))
}

pub fn point(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    allowed(seat.view, check::fresh_dice(seat))?;
    Ok(Order::Point(names::find(nouns::POINT, command.need("to")?, lookup::POINTS)?))
}

pub fn take_over(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    allowed(seat.view, check::may_roll(seat))?;
    let free = seat.board.free_bodyguards(seat.team).map(|it| (&it.name.full, it.id));
    Ok(Order::TakeOver(names::find(nouns::FREE_BODYGUARD, command.need("bodyguard")?, free)?))
}

/// What is not named stays as it was.
pub fn stance(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let is_reset = command.flag("reset")? == Some(true);
    let mut stance = if is_reset { Stance::default() } else { seat.player.stance.clone() };
    stance.withdraw_body = command.number("withdraw_body")?.or(stance.withdraw_body);
    stance.withdraw_troops = command.number("withdraw_troops")?.or(stance.withdraw_troops);
    stance.champion = lookup::champion(seat, command)?.or(stance.champion);
    match command.get("rearguard") {
        None => {}
        Some(none) if names::same(none, NONE) => {
            (stance.rearguard, stance.rearguard_troops) = (Vec::new(), 0);
        }
        Some(troops) if troops.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            stance.rearguard_troops = Command::parse_number("rearguard", troops)?;
        }
        Some(people) => {
            stance.rearguard = lookup::several(seat, people, |it| lookup::friend(seat, it))?
        }
    }
    Ok(Order::Stance(stance))
}

pub fn recruit(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (board, name) = (seat.board, command.need("ally")?);
    let find =
        |which: fn(&Person) -> bool| names::find(nouns::KNOWN_ENCOUNTER, name, board.roster(which));
    // An ally who is taken is found too, so that the refusal can say so.
    let ally = find(Person::is_free).or_else(|error| {
        let taken = find(|person| person.rank == Rank::Ally).map_err(|_| error)?;
        Err(refusals::explain(seat.view, FreeError::NotRecruitable(taken)))
    })?;
    let by = check::envoys(seat, &board[ally]).next().unwrap_or(seat.player.plays);
    let (gold, troops) = match (command.number("gold")?, command.number("troops")?) {
        (None, None) => board[ally].price().map_or((0, 0), |price| (price.gold, price.troops)),
        (gold, troops) => (gold.unwrap_or(0), troops.unwrap_or(0)),
    };
    Ok(Order::Recruit(RecruitOffer { by, ally, gold, troops }))
}

pub fn lure(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let by = check::lurers(seat).next();
    let by = by.ok_or_else(|| refusals::explain(seat.view, FreeError::NoLure))?;
    let known = seat.board.roster(|person| person.is_ally_of(seat.team.enemy()));
    let target = names::find(nouns::ENEMY_ALLY, command.need("ally")?, known)?;
    Ok(Order::Lure { by, target: Some(target) })
}

pub fn use_item(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let user = lookup::character(seat, command)?;
    let (by, slot) = lookup::item(seat.board, &check::holders(seat, user), command.need("item")?)?;
    let on = command.get("on").map_or(Ok(user), |name| lookup::friend(seat, name))?;
    Ok(Order::Use { by, slot, on })
}

/// A gift comes from whoever of the giver's party has it.
pub fn give(seat: &SeatView, command: &Command) -> Result<Order, Refusal> {
    let (board, giver) = (seat.board, lookup::character(seat, command)?);
    let to = lookup::friend(seat, command.need("to")?)?;
    let gold = command.number("gold")?.unwrap_or(0);
    let mut holders = check::holders(seat, giver);
    holders.retain(|id| *id != to);
    let item = command.get("item").map(|name| lookup::item(board, &holders, name)).transpose()?;
    let payer = holders.into_iter().find(|id| board[*id].gold >= gold).unwrap_or(giver);
    let (by, slot) = item.map_or((payer, None), |(by, slot)| (by, Some(slot)));
    Ok(Order::Give { by, to, gold, slot })
}
