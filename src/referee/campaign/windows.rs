//! A campaign's open windows, with their clocks and whom they wait for.

use super::model::Campaign;
use super::state::{Clock, Holder, SeatState, Status};
use crate::rules::seam::{Seat, Strength, Window};
use crate::store::Millis;

impl Campaign {
    /// The open windows with their clocks, the short ones first.
    pub fn windows(&self) -> Vec<(Window, &Clock)> {
        let clock = |window: Window| {
            let id = window.id.to_string();
            Some((window, self.state.clocks.iter().find(|clock| clock.window == id)?))
        };
        let mut open: Vec<_> = self.game.windows().into_iter().filter_map(clock).collect();
        open.sort_by_key(|(window, _)| window.is_turn());
        open
    }

    pub fn turn_window(&self) -> Option<(Window, &Clock)> {
        self.windows().pop().filter(|(window, _)| window.is_turn())
    }

    /// What was sent before this was meant for an earlier turn.
    pub fn turn_opened(&self) -> Millis {
        self.turn_window().map_or(0, |(_, clock)| clock.opened).max(self.state.turn_opened)
    }

    pub fn clock_mut(&mut self, window: &Window) -> Option<&mut Clock> {
        let id = window.id.to_string();
        self.state.clocks.iter_mut().find(|clock| clock.window == id)
    }

    /// When the timer next has work here.
    pub fn due(&self) -> Option<Millis> {
        if let Some(practice) = self.state.practice.as_ref().filter(|_| self.is_practice()) {
            // It waits for its player, so only what a full transaction left open is ever closed.
            let open = self.windows().into_iter().filter(|_| self.state.status == Status::Running);
            let left = open.filter(|(window, clock)| self.closes_early(window, clock));
            return left.map(|(_, clock)| clock.deadline).chain([practice.expires()]).min();
        }
        if self.state.status != Status::Running {
            return None;
        }
        let next = |clock: &Clock| clock.reminder.unwrap_or(Millis::MAX).min(clock.deadline);
        self.state.clocks.iter().map(next).min()
    }

    /// The computer that should think next.
    pub fn awaited_computer(&self) -> Option<(Window, Seat, Strength)> {
        let is_computer = |seat: &SeatState| matches!(seat.holder, Holder::Computer(_));
        if self.state.status != Status::Running || !self.state.seats.iter().any(is_computer) {
            return None;
        }
        self.windows().into_iter().find_map(|(window, clock)| {
            let is_done = |seat| clock.ready.contains(seat) || clock.idle_computers.contains(seat);
            let mut waiting = window.waits_for.iter().filter(|seat| !is_done(*seat));
            let (seat, strength) = waiting.find_map(|seat| match self.holder(*seat) {
                Holder::Computer(strength) => Some((*seat, strength)),
                Holder::Member(_) | Holder::Empty | Holder::Gone => None,
            })?;
            Some((window, seat, strength))
        })
    }

    /// Whether a window need not wait for its deadline.
    pub fn closes_early(&self, window: &Window, clock: &Clock) -> bool {
        let is_person = |seat: &Seat| self.holder(*seat).member().is_some();
        let unready: Vec<&Seat> =
            window.waits_for.iter().filter(|seat| !clock.ready.contains(seat)).collect();
        if !window.is_turn() {
            return unready.is_empty();
        }
        // Computers must not rush a war that nobody plays, nor a turn in which people are still
        // fighting.
        let fighting =
            || self.game.windows().iter().any(|other| other.waits_for.iter().any(is_person));
        let attended = if window.waits_for.iter().any(is_person) {
            clock.ready.iter().any(is_person)
        } else {
            (!clock.ready.is_empty() || self.is_practice())
                && self.people().next().is_some()
                && !fighting()
        };
        let absent = |seat: &&Seat| self.seat(**seat).is_none_or(SeatState::is_absent);
        self.state.status == Status::Running && attended && unready.iter().all(absent)
    }
}
