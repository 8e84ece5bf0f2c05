//! The GM's own verbs (T4, T27).

use std::sync::Arc;

use super::lookup;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::order::{Gift, Invention, Order, Spawn};
use crate::rules::tsuke::state::{
    Board, Favour, Item, ItemKind, MAX_BODY, Person, PersonId, Price,
};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::rules::tsuke::view::View;
use crate::text::{names, shorten, typed};

const MAX_NAME_CHARS: usize = 60;
const USUAL_STRENGTH: &str = "10 2";

fn character(board: &Board, name: &str) -> Result<PersonId, Refusal> {
    Ok(names::find(nouns::CHARACTER, name, board.roster(Person::is_active))?)
}

fn place(board: &Board, name: &str) -> Result<Spawn, Refusal> {
    Ok(names::find(nouns::SPAWN_PLACE, name, lookup::spawn_places(board))?)
}

pub fn spawn(view: &View, command: &Command) -> Result<Order, Refusal> {
    let templates = lookup::templates(&view.board);
    let encounter = names::find(nouns::ENCOUNTER, command.need("encounter")?, templates)?;
    Ok(Order::Spawn { encounter, at: place(&view.board, command.need("at")?)? })
}

pub fn claim(view: &View, command: &Command) -> Result<Order, Refusal> {
    let free = view.board.roster(Person::is_free);
    let encounter = names::find(nouns::FREE_ENCOUNTER, command.need("encounter")?, free)?;
    Ok(Order::Claim { encounter, claimed: !command.flag("release")?.unwrap_or(false) })
}

pub fn judge(view: &View, command: &Command) -> Result<Order, Refusal> {
    let board = &view.board;
    let offer = match (command.get("encounter"), board.offers.as_slice()) {
        (_, []) => return Err(refusals::no_offer_waits()),
        (None, [only]) => *only,
        (_, offers) => {
            let named = offers.iter().map(|offer| (lookup::offer_name(board, *offer), *offer));
            names::find(nouns::OFFER, command.need("encounter")?, named)?
        }
    };
    let (accept, words) = (command.verb == "accept", command.get("words").map(typed));
    Ok(Order::Judge { offer, accept, words, nth: board.nth(offer) })
}

pub fn take(view: &View, command: &Command) -> Result<Order, Refusal> {
    let from = character(&view.board, command.need("from")?)?;
    let (_, slot) = lookup::item(&view.board, &[from], command.need("item")?)?;
    Ok(Order::Take { from, slot })
}

pub fn grant(view: &View, command: &Command) -> Result<Order, Refusal> {
    let to = character(&view.board, command.need("to")?)?;
    let item = match (new_item(command)?, command.get("item")) {
        (Some(new), _) => Some(Arc::new(new)),
        (None, Some(name)) => {
            let listed = view.items.iter().map(|item| (&item.name, item));
            Some(names::find(nouns::ITEM, name, listed).map_err(refusals::unlisted_item)?.clone())
        }
        (None, None) => None,
    };
    let gold = command.number("gold")?.unwrap_or(0);
    Ok(Order::Grant { to, gift: Gift { gold, item } })
}

/// The item that a command makes up, if it gives a kind or an effect.
fn new_item(command: &Command) -> Result<Option<Item>, Refusal> {
    let change = |option: &str| {
        let read = |text: &str| text.parse().map_err(|_| refusals::item_change(option, text));
        command.get(option).map_or(Ok(0), read)
    };
    let (body, damage) = (change("body")?, change("damage")?);
    let heal = command.number("heal")?.unwrap_or(0).min(MAX_BODY);
    let kind = command.get("kind").map(ItemKind::parse).transpose()?;
    if kind.is_none() && (body, damage, heal) == (0, 0, 0) {
        return Ok(None);
    }
    let name = typed(&shorten(command.need("item")?, MAX_NAME_CHARS));
    let kind = kind.unwrap_or(if heal > 0 { ItemKind::Potion } else { ItemKind::Item });
    Ok(Some(Item { name, kind, body, damage, heal, ..Item::default() }))
}

pub fn invent(view: &View, command: &Command) -> Result<Order, Refusal> {
    let name = command.need("name")?;
    let [body, damage, troops] = strength(command.get("strength").unwrap_or(USUAL_STRENGTH))?;
    let is_threat = command.get("price").is_some_and(|price| names::same(price, "hostile"));
    Ok(Order::Invent(Box::new(Invention {
        name: typed(&shorten(name, MAX_NAME_CHARS)),
        about: command.get("about").map(typed).unwrap_or_default(),
        body,
        damage,
        troops,
        gold: command.number("gold")?.unwrap_or(0),
        price: if is_threat { None } else { command.get("price").map(price) },
        hostile: command.flag("hostile")?.unwrap_or(is_threat),
        spy: command.flag("spy")?.unwrap_or(false),
        lure: command.flag("lure")?.unwrap_or(false),
        at: command.get("at").map(|at| place(&view.board, at)).transpose()?,
    })))
}

/// Body, Damage and troops, from two or three numbers.
fn strength(text: &str) -> Result<[u32; 3], Refusal> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '-').filter(|it| !it.is_empty());
    let numbers: Option<Vec<u32>> = numbers.map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[body, damage]) => Ok([body, damage, 0]),
        Some(&[body, damage, troops]) => Ok([body, damage, troops]),
        _ => Err(refusals::strength(text)),
    }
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
