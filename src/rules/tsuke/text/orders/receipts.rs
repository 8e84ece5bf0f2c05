//! An order, repeated to its giver.

use super::{labels, links, plans, talks};
use crate::rules::tsuke::order::{Order, Spawn};
use crate::rules::tsuke::state::Board;
use crate::rules::tsuke::text;
use crate::rules::tsuke::view::{SeatView, View};
use crate::text::count;

const THREAT: &str = " It attacks at the close.";

fn spawn_place(board: &Board, at: Spawn) -> String {
    match at {
        Spawn::In(town) => format!("is now at {}", board.town(town)),
        Spawn::On(id) => format!("finds {} {}", board.name(id), text::place(board, board[id].spot)),
    }
}

pub fn receipt(view: &View, order: &Order) -> String {
    let (board, seat) = (&view.board, SeatView::of(view));
    let as_label = || format!("{}.", labels::label(view, order).text);
    match order {
        Order::Plan(unit, act) => {
            seat.map_or_else(as_label, |seat| plans::receipt(&seat, *unit, act))
        }
        Order::Stance(new) => seat.map_or_else(as_label, |seat| {
            format!("Your stance: {}", text::stance(board, new, seat.player.plays))
        }),
        Order::Cancel(unit) => {
            format!("The order for {} is cancelled.", text::unit(board, *unit))
        }
        Order::Focus(unit) => links::unit_heading(board, *unit),
        Order::LookFar => links::FAR_HEADING.to_owned(),
        Order::Recruit(offer) => text::plain_offer(board, *offer),
        Order::Pronouns(chosen) => {
            format!("Your character is spoken of as {} and {}.", chosen.they(), chosen.them())
        }
        Order::Talk(approach) => {
            seat.map_or_else(as_label, |seat| talks::talk_receipt(&seat, approach))
        }
        Order::Settle(it) => talks::settled(board, (it.by, it.ally), it.accept),
        Order::Voice(approach) => talks::voice_receipt(board, approach),
        Order::Retract(offer) => {
            format!("The offer to {} is taken back.", board.name(offer.ally))
        }
        Order::Lure { by, target: Some(target) } => {
            format!(
                "{} will lure {} from the enemy's camp at the close.",
                board.name(*by),
                board.name(*target)
            )
        }
        Order::Lure { by, .. } => {
            format!("{} keeps the lure for another day.", board.name(*by))
        }
        Order::Spawn { encounter, at } => {
            format!(
                "{} {}.{}",
                board.name(*encounter),
                spawn_place(board, *at),
                if board[*encounter].hostile { THREAT } else { "" }
            )
        }
        Order::Invent(new) => {
            let place = new
                .at
                .map_or_else(|| "waits to be spawned".to_owned(), |at| spawn_place(board, at));
            let price = if new.hostile {
                "hostile".to_owned()
            } else {
                format!("asks {}", text::price(board, new.price.as_ref()))
            };
            let facts = format!(
                "Body {}, Damage {}, {}; {price}",
                new.body,
                new.damage,
                count(new.troops, "troop")
            );
            let threat = if new.hostile && new.at.is_some() { THREAT } else { "" };
            format!("{} ({facts}) {place}.{threat}", new.name)
        }
        Order::Claim { encounter, claimed: true } => {
            format!("You speak for {}: every offer comes to you.", board.name(*encounter))
        }
        Order::Claim { encounter, .. } => {
            format!("{} takes the listed price again without asking you.", board.name(*encounter))
        }
        Order::Judge { offer, accept, .. } => {
            format!(
                "{} {} the offer of {}.",
                board.name(offer.ally),
                if *accept { "accepts" } else { "refuses" },
                board.name(offer.by)
            )
        }
        Order::Grant { to, gift } => {
            format!("{} gets {}.", board.name(*to), text::gift(gift))
        }
        Order::Take { from, slot } => {
            format!("{} loses {}.", board.name(*from), text::item_name(board, *from, *slot))
        }
        Order::Answer(_)
        | Order::Class { .. }
        | Order::Point(_)
        | Order::TakeOver(_)
        | Order::Use { .. }
        | Order::Give { .. } => as_label(),
    }
}
