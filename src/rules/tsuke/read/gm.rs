//! The GM's own verbs (T4, T27).

use std::sync::Arc;

use super::free::find_item;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::model::{
    Board, Favour, Gift, Invention, Item, ItemKind, MAX_BODY, MAX_PEOPLE, Order, Person, PersonId,
    Price, Spawn, Status,
};
use crate::rules::tsuke::play::View;
use crate::text::{code, names, shorten, typed};

const MAX_NAME_CHARS: usize = 60;
const MAX_CHANGE: i32 = 99;

pub fn read(view: &View, command: &Command) -> Result<Order, Refusal> {
    let board = &view.board;
    match command.verb.as_str() {
        "spawn" => spawn(board, command),
        "invent" => invent(board, command),
        "claim" => {
            let encounter = names::find(
                "free encounter",
                command.need("encounter")?,
                board.roster(Person::is_free),
            )?;
            Ok(Order::Claim { encounter, claimed: !command.flag("release")?.unwrap_or(false) })
        }
        "accept" | "refuse" => judge(board, command),
        "grant" | "give" => grant(view, command),
        "take" => {
            let from = character(board, command.need("from")?)?;
            Ok(Order::Take { from, slot: find_item(board, &[from], command.need("item")?)?.1 })
        }
        _ => Err(Refusal::not_yours(format!(
            "That is a player's order. Change a piece with {}.",
            code("/gm edit")
        ))),
    }
}

fn character(board: &Board, name: &str) -> Result<PersonId, Refusal> {
    Ok(names::find("character", name, board.roster(Person::is_active))?)
}

/// Each encounter once: copies of a hostile one share its name.
pub(super) fn templates(board: &Board) -> Vec<(String, PersonId)> {
    let is_copy = |it: &Person| {
        board.people.iter().take(it.id.index()).any(|first| it.hostile && first.name == it.name)
    };
    board.roster(|person| person.tale.is_some() && !is_copy(person))
}

pub(super) fn places(board: &Board) -> Vec<(String, Spawn)> {
    let travellers = board.roster(|person| person.is_active() && person.team.is_some());
    let towns = board.land.ids().map(|town| (board.town(town).to_owned(), Spawn::In(town)));
    travellers.into_iter().map(|(name, id)| (name, Spawn::On(id))).chain(towns).collect()
}

fn check_room(board: &Board, troops: u32) -> Result<(), Refusal> {
    let everyone =
        board.count(|_| true) + board.people.iter().map(|person| person.host).sum::<u32>();
    if board.people.len() >= MAX_PEOPLE - 100
        || troops > MAX_TROOPS
        || everyone + troops > 3 * MAX_TROOPS
    {
        return Err(Refusal::not_now(
            "The province has no room for that many more. Spawn one that is there already.",
        ));
    }
    Ok(())
}

fn spawn(board: &Board, command: &Command) -> Result<Order, Refusal> {
    let encounter = &board[names::find("encounter", command.need("encounter")?, templates(board))?];
    let at = names::find("town or traveller", command.need("at")?, places(board))?;
    if encounter.is_spent_template() {
        check_room(board, encounter.tale.as_ref().map_or(0, |tale| tale.mould.0))?;
    } else if !encounter.is_free() {
        let fate =
            if encounter.status == Status::Active { "recruited" } else { encounter.status.name() };
        let why = format!(
            "{} is {fate}. Only a hostile encounter comes again; make another with {}.",
            encounter.name.full,
            code("/tsuke invent")
        );
        return Err(Refusal::rule("T28", why));
    }
    Ok(Order::Spawn { encounter: encounter.id, at })
}

fn judge(board: &Board, command: &Command) -> Result<Order, Refusal> {
    let offer = match (command.get("encounter"), board.offers.as_slice()) {
        (_, []) => return Err(Refusal::not_now("No offer is waiting for an answer.")),
        (None, [only]) => *only,
        _ => {
            let named = board.offers.iter().map(|offer| {
                (format!("{} ({})", board.name(offer.ally), board.name(offer.by)), *offer)
            });
            names::find("offer", command.need("encounter")?, named)?
        }
    };
    let accept = command.verb == "accept";
    if accept && !board.can_pay(offer) {
        return Err(Refusal::not_now(format!(
            "{} has left, or can no longer pay. Refuse the offer.",
            board.name(offer.by)
        )));
    }
    Ok(Order::Judge { offer, accept, words: command.get("words").map(typed) })
}

fn grant(view: &View, command: &Command) -> Result<Order, Refusal> {
    let to = character(&view.board, command.need("to")?)?;
    let change = |option: &str| {
        let read = |typed: &str| {
            let number = typed
                .parse::<i32>()
                .ok()
                .filter(|number| (-MAX_CHANGE..=MAX_CHANGE).contains(number));
            number.ok_or_else(|| {
                Refusal::value(option, typed, format!("from -{MAX_CHANGE} to +{MAX_CHANGE}"))
            })
        };
        command.get(option).map_or(Ok(0), read)
    };
    let (body, damage, heal) =
        (change("body")?, change("damage")?, command.number("heal")?.unwrap_or(0).min(MAX_BODY));
    let kinds = [
        ("item", ItemKind::Item),
        ("potion", ItemKind::Potion),
        ("spell", ItemKind::Spell),
        ("curse", ItemKind::Curse),
    ];
    let kind =
        command.get("kind").map(|kind| names::find("kind of item", kind, kinds)).transpose()?;
    let is_new = kind.is_some() || body != 0 || damage != 0 || heal > 0;
    let gold = command.number("gold")?.unwrap_or(0);
    let item = match command.get("item") {
        None if gold > 0 && !is_new => None,
        None => return Err(Refusal::Missing("item".into())),
        Some(name) if is_new => {
            let kind = kind.unwrap_or(if heal > 0 { ItemKind::Potion } else { ItemKind::Item });
            let item = Item {
                name: typed(&shorten(name, MAX_NAME_CHARS)),
                kind,
                body,
                damage,
                heal,
                ..Item::default()
            };
            if heal > 0 && !item.is_used_up() {
                return Err(Refusal::rule("T4", "Only a potion or a spell can heal."));
            }
            Some(Arc::new(item))
        }
        Some(name) => {
            let known = names::find("item", name, view.items.iter().map(|item| (&item.name, item)));
            let mend = format!(
                "To make a new one, add {}, {} or {}.",
                code("body:"),
                code("damage:"),
                code("heal:")
            );
            Some(known.map_err(|error| Refusal::unreadable(format!("{error} {mend}")))?.clone())
        }
    };
    Ok(Order::Grant { to, gift: Gift { gold, item } })
}

fn invent(board: &Board, command: &Command) -> Result<Order, Refusal> {
    let name = command.need("name")?;
    let strength = command.get("strength").unwrap_or("10 2");
    let numbers: Vec<&str> = strength
        .split(|c: char| !c.is_ascii_digit() && c != '-')
        .filter(|it| !it.is_empty())
        .collect();
    let numbers: Option<Vec<u32>> = numbers.into_iter().map(|number| number.parse().ok()).collect();
    let (body, damage, troops) = match numbers.as_deref() {
        Some(&[body @ 1..=MAX_BODY, damage @ 1..=MAX_BODY]) => (body, damage, 0),
        Some(&[body @ 1..=MAX_BODY, damage @ 1..=MAX_BODY, troops]) => (body, damage, troops),
        _ => {
            return Err(Refusal::value(
                "strength",
                strength,
                "Body, Damage and any troops, such as 12 3 or 12 3 4",
            ));
        }
    };
    check_room(board, troops)?;
    let is_threat = command.get("price").is_some_and(|price| names::same(price, "hostile"));
    Ok(Order::Invent(Box::new(Invention {
        name: typed(&shorten(name, MAX_NAME_CHARS)),
        about: command.get("about").map(typed).unwrap_or_default(),
        body,
        damage,
        troops,
        gold: command.number("gold")?.unwrap_or(0),
        price: command.get("price").filter(|_| !is_threat).map(price),
        hostile: command.flag("hostile")?.unwrap_or(is_threat),
        spy: command.flag("spy")?.unwrap_or(false),
        lure: command.flag("lure")?.unwrap_or(false),
        at: command
            .get("at")
            .map(|at| names::find("town or traveller", at, places(board)))
            .transpose()?,
    })))
}

/// "4 gold, 2 troops" or "free". Any other words are a favour that the GM will judge.
fn price(words: &str) -> Price {
    let folded = names::fold(words);
    let mut price = Price::default();
    let mut parts = folded.split(' ').filter(|word| !["and", "free"].contains(word));
    while let Some(number) = parts.next() {
        match (Command::parse_number("price", number), parts.next()) {
            (Ok(gold), Some("gold") | None) => price.gold = gold,
            (Ok(troops), Some("troop" | "troops")) => price.troops = troops,
            _ => return Price { favour: Some(Favour::Judged(typed(words))), ..Price::default() },
        }
    }
    price
}
