//! Finding units, characters, towns and items by the names that were typed.

use std::collections::BTreeSet;

use crate::rules::kit::fields::NONE;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::check;
use crate::rules::tsuke::check::{Illegal, UnitError};
use crate::rules::tsuke::order::Spawn;
use crate::rules::tsuke::state::{
    Board, MAX_NAMED, Person, PersonId, Point, RecruitOffer, Spot, TownId, Unit,
};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::{SeatView, View};
use crate::text::names;
use crate::text::names::NameError;

pub const ALL: &str = "all";
/// Options that only the reader of sentences gives: the troops to leave behind, and that the order is
/// the march which is planned already.
pub const LEAVE: &str = "leave";
pub const PLANNED: &str = "planned";
pub const POINTS: [(&str, Option<Point>); 3] =
    [("body", Some(Point::ToBody)), ("damage", Some(Point::ToDamage)), (NONE, None)];

pub const ANSWERS: [(&str, bool); 2] = [("accept", true), ("decline", false)];

/// Refuses at once, where a broken rule says more than a name that is then not found.
pub fn allowed<T>(view: &View, verdict: Result<T, Illegal>) -> Result<T, Refusal> {
    verdict.map_err(|illegal| refusals::explain(view, illegal))
}

pub fn garrison_name(board: &Board, town: TownId) -> String {
    format!("{} garrison", board.town(town))
}

/// The unit that `unit:` names, else the player's own character, if the player may order it (T7).
pub fn unit(seat: &SeatView, command: &Command) -> Result<Unit, Refusal> {
    let unit = command.get("unit").map_or(Ok(seat.own_unit()), |typed| named_unit(seat, typed))?;
    allowed(seat.view, check::orderable(seat, unit))?;
    Ok(unit)
}

fn named_unit(seat: &SeatView, typed: &str) -> Result<Unit, NameError> {
    let board = seat.board;
    let people = seat.friends().into_iter().map(|(name, id)| (name, Unit::Person(id)));
    let garrisons = board.garrisons(seat.team).into_iter();
    let garrisons = garrisons.map(|town| (garrison_name(board, town), Unit::Garrison(town)));
    names::find(nouns::UNIT, typed, people.chain(garrisons))
        .or_else(|error| board.land.find(typed).map(Unit::Garrison).map_err(|_| error))
}

pub fn character(seat: &SeatView, command: &Command) -> Result<PersonId, Refusal> {
    allowed(seat.view, check::character(unit(seat, command)?))
}

pub fn friend(seat: &SeatView, typed: &str) -> Result<PersonId, Refusal> {
    Ok(names::find(nouns::FRIEND, typed, seat.friends())?)
}

pub fn foe(seat: &SeatView, typed: &str) -> Result<PersonId, Refusal> {
    names::find(nouns::FOE, typed, seat.foes()).map_err(|error| {
        friend(seat, typed).map_or(error.into(), |id| refusals::on_your_side(&seat.board[id]))
    })
}

/// "none" and the player's own name both mean that nobody stands in.
pub fn champion(seat: &SeatView, command: &Command) -> Result<Option<PersonId>, Refusal> {
    match command.get("champion") {
        None => Ok(None),
        Some(typed) if names::same(typed, NONE) => Ok(Some(seat.player.plays)),
        Some(typed) => friend(seat, typed).map(Some),
    }
}

/// A town, by its own name or that of an enemy who is seen there.
pub fn battlefield(seat: &SeatView, typed: &str) -> Result<TownId, Refusal> {
    let board = seat.board;
    board.land.find(typed).or_else(|error| {
        let enemies = board.roster(|person| person.fights_for(seat.team.enemy()));
        let enemy = &board[names::find(nouns::TOWN, typed, enemies).map_err(|_| error)?];
        match enemy.spot {
            Spot::Town(town) if enemy.is_in_sight_of(seat.team) => Ok(town),
            _ => Err(refusals::seen_in_no_town(enemy)),
        }
    })
}

/// The items of these characters by name, each as holder and slot. Of namesakes, the first.
pub fn items<'a>(board: &'a Board, holders: &[PersonId]) -> Vec<(&'a str, (PersonId, usize))> {
    let (all, mut seen) = (board.carried(holders).into_iter(), BTreeSet::new());
    let named = all.map(|(by, slot, item)| (item.name.as_str(), (by, slot)));
    named.filter(|(name, _)| seen.insert(*name)).collect()
}

pub fn item(
    board: &Board,
    holders: &[PersonId],
    typed: &str,
) -> Result<(PersonId, usize), Refusal> {
    Ok(names::find(nouns::ITEM_AT_HAND, typed, items(board, holders))?)
}

/// Several names, with commas or "and" between them, unless the whole is one name.
pub fn several<T: PartialEq>(
    seat: &SeatView,
    typed: &str,
    find: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let not_one = match find(typed) {
        Ok(one) => return Ok(vec![one]),
        Err(refusal) => refusal,
    };
    let (mut all, mut named) = (Vec::new(), 0);
    let parts = typed.split([',', '+', '&']).flat_map(|part| part.split(" and "));
    for name in parts.filter(|name| !name.trim().is_empty()) {
        let word_by_word = |refusal| {
            name.split_whitespace()
                .take(MAX_NAMED + 1)
                .map(&find)
                .collect::<Result<Vec<_>, _>>()
                .map_err(|_| refusal)
        };
        for one in find(name).map(|one| vec![one]).or_else(word_by_word)? {
            named += 1;
            if named > MAX_NAMED {
                return Err(refusals::explain(seat.view, UnitError::TooManyNamed));
            }
            if !all.contains(&one) {
                all.push(one);
            }
        }
    }
    if all.is_empty() { Err(not_one) } else { Ok(all) }
}

/// Each encounter that `/gm spawn` can name.
pub fn templates(board: &Board) -> Vec<(String, PersonId)> {
    board.roster(|person| check::is_template(board, person))
}

pub fn spawn_places(board: &Board) -> Vec<(String, Spawn)> {
    let travellers = board.roster(Person::is_traveller).into_iter();
    let towns = board.land.ids().map(|town| (board.town(town).to_owned(), Spawn::In(town)));
    travellers.map(|(name, id)| (name, Spawn::On(id))).chain(towns).collect()
}

/// What the GM calls a waiting offer.
pub fn offer_name(board: &Board, offer: RecruitOffer) -> String {
    format!("{} ({})", board.name(offer.ally), board.name(offer.by))
}
