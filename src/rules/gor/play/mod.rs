//! Resolving orders and closing windows. The files follow the rulebook's sections, and
//! `battle::close_round` has the order of a round's steps.

mod absence;
mod attacks;
mod battle;
mod camp;
pub mod ground;
mod leaving;
pub mod muster;
mod orders;
mod round;
pub mod siege;
mod victory;

use std::sync::Arc;

use super::Gor;
use super::event::{Event, WarEnd};
use super::order::Order;
use super::state::Phase;
use super::text::status::{CAMP_SILENCE, MUSTER_SILENCE, ROUND_SILENCE};
use crate::rules::seam::{Actor, Audience, Outcome, Seat, SideId, Window, WindowId};
use crate::rules::skeleton::{Play, Resolution};

impl Play for Gor {
    fn turn(&self) -> u32 {
        self.war.turn
    }

    fn windows(&self) -> Vec<Window> {
        let war = &*self.war;
        let (name, silence) = match war.phase {
            Phase::Lobby | Phase::Over => return Vec::new(),
            Phase::Muster => ("muster", MUSTER_SILENCE),
            Phase::Battle => ("round", ROUND_SILENCE),
            Phase::Camp { .. } => ("camp", CAMP_SILENCE),
        };
        let seats = war.ids().filter(|id| war.takes_part(*id)).map(|id| war[id].seat).collect();
        let mut windows = vec![Window::turn(WindowId::new(name, war.turn), seats, silence)];
        windows.extend(absence::grace_windows(war));
        windows
    }

    fn apply(&mut self, by: Actor, order: &Order, res: &mut Resolution<Event>) {
        if let Order::Settle { side, reserve } = *order {
            muster::settle(Arc::make_mut(&mut self.war), side, reserve, res);
        } else if let Actor::Seat(seat) = by
            && let Some(me) = self.war.led_by(seat)
        {
            if absence::come_back(self, me) {
                res.emit(Audience::All, || Event::Returned(me));
            }
            orders::take(self, me, *order, res);
        }
    }

    fn ready(&mut self, seat: Seat) {
        if let Some(me) = self.war.led_by(seat) {
            absence::come_back(self, me);
            self.sheets[me.0].answered = true;
        }
    }

    fn close(&mut self, window: WindowId, res: &mut Resolution<Event>) {
        match self.war.phase {
            Phase::Lobby | Phase::Over => {}
            Phase::Muster => muster::close(self, res),
            Phase::Battle if window.name == absence::GRACE_WINDOW => {
                battle::close_grace(self, window.turn, res);
            }
            Phase::Battle => battle::close_round(self, res),
            Phase::Camp { victor } => camp::close(self, victor, res),
        }
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let war = &*self.war;
        war.led_by(seat)
            .is_none_or(|id| !war.takes_part(id) || self.sheets[id.0].has_order_for(&war[id]))
    }

    fn concede(&mut self, side: SideId, res: &mut Resolution<Event>) {
        victory::end_war(Arc::make_mut(&mut self.war), WarEnd::Conceded { loser: side }, res);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.war.outcome.clone()
    }
}
