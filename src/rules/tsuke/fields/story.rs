//! The fields by which the GM rewrites the story (T36): texts, prices and pronouns.
//!
//! A text may be erased, so nothing here depends on its words.

use std::sync::Arc;

use super::Edited;
use crate::rules::kit::fields::{NONE, Typed};
use crate::rules::kit::named::Named;
use crate::rules::kit::pronouns::Pronouns;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{AllyNews, Resolution, TroopNews};
use crate::rules::tsuke::play::tell;
use crate::rules::tsuke::state::{
    Board, Favour, Knows, MAX_PROMISE_CHARS, MAX_RETOLD, MAX_TEXT_CHARS, PersonId, Price, Profile,
    Retold, Team, TownId,
};
use crate::rules::tsuke::text::refusals;
use crate::rules::tsuke::text::refusals::nouns;
use crate::text::{names, plain, words};

const FREE: &str = "free";
/// In a price, the favour in words that it has already.
const FAVOUR: &str = "favour";

fn shown(text: &str) -> String {
    if text.is_empty() { NONE } else { text }.to_owned()
}

/// Only a bare `none` clears it, since marked words read otherwise once they are erased.
fn prose(value: Typed, most: usize) -> Result<String, Refusal> {
    let bare = plain(value.text);
    if bare.chars().count() > most {
        return Err(refusals::too_long(value.field, &bare, most));
    }
    Ok(if bare == value.text && value.is_none() { String::new() } else { value.text.to_owned() })
}

pub fn place_text(game: &Tsuke, town: TownId) -> String {
    shown(game.board.about(town))
}

pub fn set_place_text(
    game: &mut Tsuke,
    town: TownId,
    value: Typed,
    res: &mut Resolution,
) -> Edited {
    let (all, text) = (&mut game.board.retold, prose(value, MAX_TEXT_CHARS)?);
    all.retain(|place| place.town != town);
    if all.len() >= MAX_RETOLD {
        return Err(refusals::too_many_retold());
    }
    all.push(Retold { town, text, shown_to: Vec::new() });
    tell::public(res, || TroopNews::Retold(town));
    Ok(())
}

pub fn set_pronouns(game: &mut Tsuke, id: PersonId, value: Typed, _: &mut Resolution) -> Edited {
    let board = &mut game.board;
    board[id].pronouns = Some(Pronouns::parse(value.text)?);
    if let Some(player) = board[id].seat.and_then(|seat| board.player_mut(seat)) {
        player.pronouns = None;
    }
    Ok(())
}

/// Changes a profile, and tells each side that knows it, wherever the ally is now.
fn revise(
    board: &mut Board,
    ally: PersonId,
    res: &mut Resolution,
    news: fn(PersonId) -> AllyNews,
    change: impl FnOnce(&mut Profile),
) -> Edited {
    change(Arc::make_mut(board[ally].profile.get_or_insert_default()));
    let person = &board[ally];
    for team in Team::BOTH {
        let is_known = person.seen_by(team).is_some_and(|seen| seen.knows >= Knows::Profile);
        let beside = board.senior_at(team, person.spot).filter(|_| person.is_in_sight_of(team));
        match beside {
            _ if !is_known && person.team != Some(team) => {}
            Some(by) => tell::friends(res, board, by, || news(ally)),
            None => tell::side(res, team, || news(ally)),
        }
    }
    Ok(())
}

pub fn text(game: &Tsuke, id: PersonId) -> String {
    shown(game.board[id].profile.as_ref().map_or("", |profile| &profile.about))
}

pub fn set_text(game: &mut Tsuke, id: PersonId, value: Typed, res: &mut Resolution) -> Edited {
    let text = prose(value, MAX_TEXT_CHARS)?;
    revise(&mut game.board, id, res, AllyNews::Retold, |profile| profile.about = text)
}

fn judged(board: &Board, id: PersonId) -> Option<&str> {
    match board[id].price()?.favour.as_ref()? {
        Favour::Judged(words) => Some(words),
        _ => None,
    }
}

pub fn favour(game: &Tsuke, id: PersonId) -> String {
    shown(judged(&game.board, id).unwrap_or_default())
}

pub fn set_favour(game: &mut Tsuke, id: PersonId, value: Typed, res: &mut Resolution) -> Edited {
    let words = prose(value, MAX_PROMISE_CHARS)?;
    if words.is_empty() && judged(&game.board, id).is_none() {
        return Ok(());
    }
    let favour = (!words.is_empty()).then_some(Favour::Judged(words));
    revise(&mut game.board, id, res, AllyNews::Repriced, |profile| {
        profile.price.get_or_insert_default().favour = favour;
    })
}

/// As it would be typed.
pub fn price(game: &Tsuke, id: PersonId) -> String {
    let board = &game.board;
    let Some(Price { gold, troops, favour }) = board[id].price() else { return NONE.to_owned() };
    let favour = favour.as_ref().map(|favour| match favour {
        Favour::Hold(town) => format!("hold {}", board.town(*town)),
        Favour::Visit(town) => format!("visit {}", board.town(*town)),
        Favour::Slay(_, name) => format!("slay {name}"),
        Favour::Bring(item) => format!("bring {}", item.name),
        Favour::Judged(_) => FAVOUR.to_owned(),
    });
    let amounts = [
        (*gold > 0).then(|| format!("{gold} gold")),
        (*troops > 0).then(|| crate::text::count(troops, "troop")),
    ];
    let parts: Vec<String> = amounts.into_iter().chain([favour]).flatten().collect();
    if parts.is_empty() { FREE.to_owned() } else { parts.join(", ") }
}

pub fn set_price(game: &mut Tsuke, id: PersonId, value: Typed, res: &mut Resolution) -> Edited {
    let price = if value.is_none() { None } else { Some(read_price(game, id, value)?) };
    revise(&mut game.board, id, res, AllyNews::Repriced, |profile| profile.price = price)
}

/// Amounts, and then any favour.
fn read_price(game: &Tsuke, id: PersonId, value: Typed) -> Result<Price, Refusal> {
    let (board, mut price) = (&game.board, Price::default());
    let mut parts = value.text.split([' ', ',']).filter(|part| !part.is_empty());
    while let Some(word) = parts.next().map(str::to_lowercase) {
        let mut rest = || parts.by_ref().collect::<Vec<_>>().join(" ");
        price.favour = Some(match word.as_str() {
            FREE | "and" => continue,
            "hold" => Favour::Hold(board.land.find(&rest())?),
            "visit" => Favour::Visit(board.land.find(&rest())?),
            "bring" => {
                let listed = game.content.items.iter().map(|item| (&item.name, item));
                Favour::Bring(names::find(nouns::ITEM, &rest(), listed)?.clone())
            }
            "slay" => {
                // A name that someone typed could not be found again once it is erased.
                let lasting = board.roster(|it| {
                    it.profile.is_some() && words::keys(&it.name.full).next().is_none()
                });
                let victim = names::find(nouns::ENCOUNTER, &rest(), lasting)?;
                Favour::Slay(victim, board.name(victim).to_owned())
            }
            FAVOUR => {
                let kept = judged(board, id).filter(|_| rest().is_empty());
                Favour::Judged(kept.ok_or_else(|| refusals::not_a_price(value))?.to_owned())
            }
            _ => {
                let amount = Command::parse_number(value.field, &word)
                    .map_err(|_| refusals::not_a_price(value))?;
                match parts.next().map(str::to_lowercase).as_deref() {
                    Some("gold") | None => price.gold = amount,
                    Some("troop" | "troops") => price.troops = amount,
                    Some(_) => return Err(refusals::not_a_price(value)),
                }
                continue;
            }
        });
    }
    Ok(price)
}
