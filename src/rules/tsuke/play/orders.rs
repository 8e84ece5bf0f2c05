//! Carrying out an order. A day's action is only noted; everything else happens at once.

use super::{allies, characters, encounters, items, sightings, talks, tell};
use crate::rules::seam::{Actor, Seat};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::event::{CharacterNews, Resolution};
use crate::rules::tsuke::order::Order;
use crate::rules::tsuke::state::{Act, Board, Plan, Team, Unit};

pub fn apply(game: &mut Tsuke, by: Actor, order: &Order, res: &mut Resolution) {
    match by {
        Actor::Seat(seat) => player_order(game, seat, order, res),
        Actor::Gm => gm_order(&mut game.board, order, res),
    }
    let changes_nothing_seen = matches!(
        order,
        Order::Plan(..)
            | Order::Cancel(_)
            | Order::Focus(_)
            | Order::LookFar
            | Order::Stance(_)
            | Order::Answer(_)
    );
    if !changes_nothing_seen {
        sightings::update(&mut game.board);
    }
}

fn player_order(game: &mut Tsuke, seat: Seat, order: &Order, res: &mut Resolution) {
    let board = &mut game.board;
    let Some(player) = board.player_mut(seat) else { return };
    let (team, own) = (player.team, Unit::Person(player.plays));
    player.acted = true;
    match order {
        Order::Focus(unit) => {
            (player.focus, player.looks_far) = ((*unit != own).then_some(*unit), false);
        }
        Order::LookFar => player.looks_far = true,
        Order::Stance(stance) => player.stance = stance.clone(),
        Order::Pronouns(chosen) => player.pronouns = Some(*chosen),
        Order::Plan(unit, act) => {
            player.looks_far = false;
            cancel(board, team, *unit);
            board.plans.push(Plan { team, unit: *unit, act: act.clone() });
            // A later order replaces a march, so that followers fall in again at once.
            if let (Unit::Person(id), Act::Wait) = (unit, act) {
                board[*id].bound = None;
            }
        }
        Order::Cancel(unit) => cancel(board, team, *unit),
        Order::Answer(answer) => {
            let asked = game.pending.fight.iter_mut().flat_map(|fight| &mut fight.asked);
            for asked in asked.filter(|asked| asked.seat == seat) {
                asked.answer = Some(answer.clone());
            }
        }
        Order::Class { class, name } => {
            characters::choose_class(board, seat, *class, name.clone(), res);
            characters::show_dice(board, seat, res);
        }
        Order::Point(point) => characters::move_point(board, seat, *point),
        Order::TakeOver(id) => characters::take_over(board, seat, *id),
        Order::Recruit(offer) => allies::make_offer(board, *offer, None, res),
        Order::Talk(approach) => talks::talk(board, approach, res),
        Order::Settle(settlement) => talks::settle(board, *settlement, res),
        Order::Retract(offer) => board.offers.retain(|made| made != offer),
        Order::Lure { by, target } => {
            board.lures.retain(|(lurer, _)| lurer != by);
            board.lures.extend(target.map(|target| (*by, target)));
        }
        Order::Use { by, slot, on } => items::use_up(board, *by, *slot, *on, res),
        &Order::Give { by, to, gold, slot } => {
            let gift = items::give(board, by, to, gold, slot);
            let news = || CharacterNews::Gave { by, to, gift: gift.clone() };
            tell::side(res, team, news);
            if board.commander(to) != Some(seat) {
                tell::player(res, board, to, news);
            }
        }
        Order::Spawn { .. }
        | Order::Invent(_)
        | Order::Claim { .. }
        | Order::Judge { .. }
        | Order::Grant { .. }
        | Order::Take { .. }
        | Order::Voice(_) => {}
    }
}

fn cancel(board: &mut Board, team: Team, unit: Unit) {
    board.plans.retain(|plan| (plan.team, plan.unit) != (team, unit));
}

fn gm_order(board: &mut Board, order: &Order, res: &mut Resolution) {
    match order {
        Order::Spawn { encounter, at } => encounters::spawn(board, *encounter, *at, res),
        Order::Invent(invention) => encounters::invent(board, invention, res),
        Order::Claim { encounter, claimed } => board[*encounter].claimed = *claimed,
        Order::Voice(approach) => talks::voice(board, approach, res),
        Order::Judge { offer, accept, words, .. } => {
            allies::close_offer(board, *offer, words.as_deref(), res);
            if *accept {
                allies::recruit(board, *offer, res);
            } else {
                allies::refuse(board, *offer, res);
            }
        }
        Order::Grant { to, gift } => {
            items::receive(board, *to, gift);
            tell::friends(res, board, *to, || CharacterNews::Granted {
                to: *to,
                gift: gift.clone(),
            });
        }
        &Order::Take { from, slot } => {
            if let Some(item) = board.remove_item(from, slot) {
                tell::friends(res, board, from, || CharacterNews::ItemTaken {
                    from,
                    item: item.clone(),
                });
            }
        }
        Order::Plan(..)
        | Order::Cancel(_)
        | Order::Focus(_)
        | Order::LookFar
        | Order::Stance(_)
        | Order::Answer(_)
        | Order::Class { .. }
        | Order::Point(_)
        | Order::TakeOver(_)
        | Order::Recruit(_)
        | Order::Retract(_)
        | Order::Lure { .. }
        | Order::Use { .. }
        | Order::Give { .. }
        | Order::Pronouns(_)
        | Order::Talk(_)
        | Order::Settle(_) => {}
    }
}
