//! Gold, items, potions and spells (T4).

use super::{characters, sightings, tell};
use crate::rules::tsuke::event::{CharacterNews, Resolution};
use crate::rules::tsuke::order::Gift;
use crate::rules::tsuke::state::{Board, ItemKind, PersonId};

pub fn receive(board: &mut Board, to: PersonId, gift: &Gift) {
    characters::lock(board, to);
    board[to].gold = board[to].gold.saturating_add(gift.gold);
    if let Some(item) = &gift.item {
        board.add_item(to, item.clone());
    }
}

pub fn give(board: &mut Board, by: PersonId, to: PersonId, gold: u32, slot: Option<usize>) -> Gift {
    let gift = Gift { gold, item: slot.and_then(|slot| board.remove_item(by, slot)) };
    board[by].gold -= gold;
    characters::lock(board, by);
    receive(board, to, &gift);
    gift
}

/// Moves all that one character carries to another, and returns what it was.
pub fn give_all(board: &mut Board, from: PersonId, to: PersonId) -> Vec<Gift> {
    let gold = std::mem::take(&mut board[from].gold);
    let mut gifts = Vec::from_iter((gold > 0).then_some(Gift { gold, item: None }));
    let items = board.remove_items(from, |_| true).into_iter();
    gifts.extend(items.map(|item| Gift { gold: 0, item: Some(item) }));
    gifts.iter().for_each(|gift| receive(board, to, gift));
    gifts
}

pub fn use_up(board: &mut Board, by: PersonId, slot: usize, on: PersonId, res: &mut Resolution) {
    let Some(item) = board.remove_item(by, slot) else { return };
    characters::lock(board, on);
    if item.lifts {
        board.remove_items(on, |it| it.kind == ItemKind::Curse);
    }
    board[on].stats.change(item.body, item.damage);
    board[on].stats.heal(item.heal.saturating_add_signed(item.body.max(0)));
    let stats = board[on].stats;
    tell::friends(res, board, on, || CharacterNews::ItemUsed { by, on, item: item.clone(), stats });
    if item.scry
        && let Some(team) = board[by].team
    {
        for who in sightings::hidden_from(board, team) {
            sightings::glimpse(board, who, team);
            tell::friends(res, board, by, || CharacterNews::Scried { who, spot: board[who].spot });
        }
    }
}
