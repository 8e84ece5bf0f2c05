//! All that the game says.

mod chances;
mod fights;
mod labels;
mod orders;
mod posts;
mod status;

pub use chances::{CALCULATORS, odds};
pub use fights::{fight, names_in_battle};
pub use labels::label;
pub use orders::{given, receipt};
pub use posts::{advice, end_of_day, meeting, opening};
pub use status::{brief, character, status};

use super::model::{
    Board, Favour, Gift, Item, ItemKind, Offer, PersonId, Price, Spot, Stats, Team, Unit,
};
use crate::text::{bold, count, list};

pub fn stats(stats: Stats) -> String {
    format!("Body {}/{}, Damage {}", stats.body, stats.max_body(), stats.damage())
}

pub fn unit(board: &Board, unit: Unit) -> String {
    match unit {
        Unit::Person(id) => board.name(id).to_owned(),
        Unit::Garrison(town) => format!("{}'s garrison", board.town(town)),
    }
}

/// "Heirloom Blade (+1 Damage)".
pub fn item(item: &Item) -> String {
    let effects = [
        (item.kind == ItemKind::Curse).then(|| "a curse".to_owned()),
        (item.body != 0).then(|| format!("{:+} Body", item.body)),
        (item.damage != 0).then(|| format!("{:+} Damage", item.damage)),
        (item.heal > 0).then(|| format!("heals {}", item.heal)),
        item.scry.then(|| "shows hidden enemies".to_owned()),
        item.lifts.then(|| "lifts curses".to_owned()),
    ];
    match effects.into_iter().flatten().collect::<Vec<_>>() {
        effects if effects.is_empty() => item.name.clone(),
        effects => format!("{} ({})", item.name, effects.join(", ")),
    }
}

pub fn gift(gift: &Gift) -> String {
    list(
        (gift.gold > 0)
            .then(|| format!("{} gold", gift.gold))
            .into_iter()
            .chain(gift.item.as_deref().map(item)),
    )
}

fn payment(gold: u32, troops: u32, favour: Option<String>) -> String {
    let parts = [
        (gold > 0).then(|| format!("{gold} gold")),
        (troops > 0).then(|| count(troops, "troop")),
        favour,
    ];
    Some(list(parts.into_iter().flatten()))
        .filter(|all| !all.is_empty())
        .unwrap_or_else(|| "nothing".to_owned())
}

pub fn price(board: &Board, price: Option<&Price>) -> String {
    let Some(price) = price else { return "whatever the GM accepts".to_owned() };
    let favour = price.favour.as_ref().map(|favour| match favour {
        Favour::Hold(town) => format!("a favour (hold {})", board.town(*town)),
        Favour::Visit(town) => format!("a favour (end a day at {})", board.town(*town)),
        Favour::Slay(_, name) => format!("a favour (slay {name})"),
        Favour::Bring(item) => format!("a favour (bring {})", item.name),
        Favour::Judged(words) => format!("a favour ({words})"),
    });
    payment(price.gold, price.troops, favour)
}

pub fn offer(board: &Board, offer: Offer) -> String {
    let favour = board[offer.ally]
        .price()
        .filter(|price| price.is_judged())
        .map(|_| "the favour".to_owned());
    format!(
        "{} offers {} {}.",
        board.name(offer.by),
        board.name(offer.ally),
        payment(offer.gold, offer.troops, favour)
    )
}

/// What an encounter would bring to a side.
fn talents(board: &Board, id: PersonId) -> Vec<String> {
    let mut talents = Vec::from_iter((board[id].host > 0).then(|| count(board[id].host, "troop")));
    if let Some(tale) = &board[id].tale {
        let arts = [
            (tale.spy, "a spy's eyes"),
            (tale.lure, "a lure for one enemy ally"),
            (tale.knows_secret, "a secret"),
        ];
        talents.extend(arts.into_iter().filter(|(has, _)| *has).map(|(_, art)| art.to_owned()));
        talents.extend(tale.wares.iter().filter(|_| !board[id].hostile).cloned());
    }
    talents
}

/// "Abbot Genzo (3 troops; asks 4 gold)".
pub fn stranger(board: &Board, id: PersonId) -> String {
    let person = &board[id];
    let terms = match (person.hostile, person.price()) {
        (true, None) => Some("hostile".to_owned()),
        (true, asked) => Some(format!("hostile, unless paid {}", price(board, asked))),
        (false, None) => None,
        (false, asked) => Some(format!("asks {}", price(board, asked))),
    };
    let parts: Vec<String> = Some(list(talents(board, id)))
        .filter(|it| !it.is_empty())
        .into_iter()
        .chain(terms)
        .collect();
    if parts.is_empty() {
        bold(board.name(id))
    } else {
        format!("{} ({})", bold(board.name(id)), parts.join("; "))
    }
}

/// Those who lead a side's troops in a place, the most senior first (T12).
fn captains(board: &Board, team: Team, spot: Spot) -> Vec<PersonId> {
    let mut ids: Vec<PersonId> =
        board.bands.iter().filter(|it| it.is_at(team, spot)).filter_map(|it| it.holder).collect();
    ids.sort_by_key(|id| board[*id].seniority());
    ids.dedup();
    ids
}

/// "Kenshin with 6", or "6 of the Lord's troops".
pub fn army(board: &Board, team: Team, spot: Spot) -> String {
    let troops = board.troops_at(team, spot);
    match captains(board, team, spot).as_slice() {
        [] => format!("{troops} of the {}'s troops", team.name()),
        ids => format!("{} with {troops}", list(ids.iter().map(|id| board.short(*id)))),
    }
}
