//! The one test of legality.

mod actions;
mod fight;
mod free;
mod gm;
mod illegal;
mod talks;
mod turn;
mod units;

pub use actions::{
    battle, champion, forced_march, may_recall, room_for_order, troop_range, troops_going,
};
pub use fight::{answer, in_front, may_leave};
pub use free::{
    envoys, fresh_dice, give, handover, holders, lurers, may_roll, movable_point, use_item,
};
pub use gm::{MAX_ITEM_CHANGE, MAX_ITEMS, is_template, spawnable};
pub use illegal::{
    ActionError, FightError, FreeError, GmError, Illegal, TalkError, TurnError, UnitError,
};
pub use turn::{Timing, seated, timing, war_goes_on};
pub use units::{character, in_town, orderable};

use self::illegal::{Verdict, require};
use super::Tsuke;
use super::order::Order;
use super::view::{Perspective, View};
use crate::rules::skeleton::Check;

impl Check for Tsuke {
    fn check(view: &View, order: &Order) -> Verdict {
        war_goes_on(view)?;
        let player = |when| seated(view).and_then(|seat| timing(&seat, when).map(|()| seat));
        let by_day = || player(Timing::Day);
        let as_gm = || {
            require(view.perspective == Perspective::Gm, TurnError::OnlyGm).map(|()| &view.board)
        };
        match *order {
            Order::Plan(unit, ref act) => actions::plan(&by_day()?, unit, act),
            Order::Cancel(unit) => actions::cancel(&by_day()?, unit),
            Order::Focus(unit) => orderable(&by_day()?, unit),
            Order::LookFar => by_day().map(drop),
            Order::Stance(ref stance) => free::stance(&player(Timing::Always)?, stance),
            Order::Answer(ref given) => answer(&player(Timing::Fight)?, given),
            Order::Class { .. } => may_roll(&player(Timing::LobbyOrDay)?),
            Order::Point(point) => movable_point(&player(Timing::LobbyOrDay)?, point),
            Order::TakeOver(id) => free::take_over(&player(Timing::LobbyOrDay)?, id),
            Order::Recruit(offer) => free::recruit(&by_day()?, offer),
            Order::Retract(offer) => free::retract(&by_day()?, offer),
            Order::Lure { by, target } => free::lure(&by_day()?, by, target),
            Order::Use { by, slot, on } => use_item(&by_day()?, by, slot, on),
            Order::Give { by, to, gold, slot } => give(&by_day()?, by, to, gold, slot),
            Order::Pronouns(_) => player(Timing::Always).map(drop),
            Order::Talk(ref approach) => talks::talk(&by_day()?, approach),
            Order::Settle(settlement) => talks::settle(&by_day()?, settlement),
            Order::Voice(ref approach) => talks::voice(as_gm()?, approach),
            Order::Spawn { encounter, at } => gm::spawn(as_gm()?, encounter, at),
            Order::Invent(ref new) => gm::invent(as_gm()?, new),
            Order::Claim { encounter, .. } => gm::claim(as_gm()?, encounter),
            Order::Judge { offer, accept: true, .. } => gm::accept(as_gm()?, offer),
            Order::Judge { offer, accept: false, .. } => gm::waiting(as_gm()?, offer),
            Order::Grant { to, ref gift } => gm::grant(as_gm()?, &view.items, to, gift),
            Order::Take { from, slot } => gm::take(as_gm()?, from, slot),
        }
    }
}
