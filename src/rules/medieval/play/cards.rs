//! Drawing, dealing and spending cards (M2, M19).

use super::context::Context;
use crate::rules::dice::PlayingCard;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::state::{HeldCard, PersonId, UnitId, hand};
use crate::rules::seam::SideId;

/// Takes a card from the stock. `None` only if every card is in someone's hand.
fn draw(cx: &mut Context, purpose: &'static str, piece: u32) -> Option<PlayingCard> {
    if cx.game.deck.stock.is_empty() {
        cx.game.deck.shuffle_back();
    }
    cx.res.draw(&mut cx.game.deck.stock, purpose, piece)
}

/// Draws a card that is used at once.
pub fn turn_up(cx: &mut Context, purpose: &'static str, piece: u32) -> Option<PlayingCard> {
    let card = draw(cx, purpose, piece)?;
    cx.game.deck.play(card);
    Some(card)
}

/// Draws a card for a personality's hand.
pub fn draw_for(cx: &mut Context, who: PersonId) -> Option<PlayingCard> {
    draw(cx, "secret command card", who.key())
}

/// Deals a personality `cards`, and then puts his lowest away until he holds at most `keep`.
pub fn deal(cx: &mut Context, who: PersonId, cards: usize, keep: usize) {
    for _ in 0..cards {
        let card = draw_for(cx, who);
        cx.game.deck.held.extend(card.map(|card| HeldCard { by: who, card, on: None }));
    }
    discard_to(cx.game, who, keep);
}

pub fn discard_to(game: &mut Medieval, who: PersonId, keep: usize) {
    game.deck.discard_to(who, keep);
    recount(game, who.side);
}

/// Spends a point on a command to a unit.
pub fn pay(game: &mut Medieval, unit: UnitId) {
    game.deck.pay(&game.board, unit);
    game.board[unit].turn.spent += 1;
    recount(game, unit.side);
}

/// Brings a side's public counts of cards up to date.
fn recount(game: &mut Medieval, side: SideId) {
    for (person, n) in game.board.army_mut(side).persons.iter_mut().zip(0..) {
        person.cards = hand(&game.deck.held, PersonId { side, n }).count() as u8;
    }
}
