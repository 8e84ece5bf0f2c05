//! Resolving orders, and running the war on until it needs a player.

mod alliance;
mod attack;
pub mod audience;
mod building;
mod defence;
mod dice;
pub mod flow;
pub mod land;
mod movement;
mod powers;
pub mod proposal;
mod sprint;
pub mod start;
mod step;
pub mod turn;
mod ultimate;
pub mod victory;
mod world;

use std::sync::Arc;

use self::alliance::{break_pact, make_alliance, offer_alliance};
use self::audience::tell_hold;
use self::flow::{Player, advance};
use self::powers::{choose_shout, drop_power};
use self::proposal::redraft;
use self::step::play_step;
use self::turn::take_talent;
use self::victory::put_out;
use super::Skyrim;
use super::event::{Defeat, Event, WarEvent};
use super::order::Order;
use super::state::{Hold, Pact};
use super::text::status::silence;
use crate::rules::seam::{Actor, Outcome, Seat, SideId, Window, WindowId};
use crate::rules::skeleton::{Play, Resolution};

impl Play for Skyrim {
    fn turn(&self) -> u32 {
        self.war.turn.number
    }

    fn round(&self) -> u32 {
        self.war.round
    }

    fn windows(&self) -> Vec<Window> {
        let war = &self.war;
        if !war.is_running() {
            return Vec::new();
        }
        // A bent turn waits for two players in a row, and each gets a window of their own.
        let id = WindowId {
            step: u32::from(war.is_bent(war.turn.hold)),
            ..WindowId::new("turn", war.turn.number)
        };
        vec![Window::turn(id, war[war.player()].seat.into_iter().collect(), silence(war))]
    }

    fn apply(&mut self, by: Actor, order: &Order, res: &mut Resolution<Event>) {
        if let Actor::Seat(seat) = by
            && let Some(me) = self.war.hold_of(seat)
        {
            apply_order(self, me, order, res);
        }
    }

    fn close(&mut self, _window: WindowId, res: &mut Resolution<Event>) {
        advance(self, Player::Gone, res);
    }

    fn has_orders(&self, seat: Seat) -> bool {
        let played = |hold| hold == self.war.player() && self.war.turn.played;
        self.war
            .hold_of(seat)
            .is_some_and(|hold| played(hold) || self.secrets.queue(hold).next().is_some())
    }

    fn concede(&mut self, side: SideId, res: &mut Resolution<Event>) {
        if let Some(&hold) = self.war.sides.get(side.index())
            && self.war.is_playing(hold)
            && self.war.is_running()
        {
            let war = Arc::make_mut(&mut self.war);
            put_out(war, hold, Defeat::Conceded, res);
            redraft(war);
            advance(self, Player::Present, res);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.war.outcome.clone()
    }
}

pub fn apply_order(game: &mut Skyrim, me: Hold, order: &Order, res: &mut Resolution<Event>) {
    let accepts = game.secrets.accepts(me, order);
    let (war, secrets) = (Arc::make_mut(&mut game.war), &mut game.secrets);
    match order {
        Order::Play(step) => {
            if let Err(why) = play_step(war, step, res) {
                tell_hold(war, res, me, || WarEvent::StepFailed(why));
            }
        }
        Order::Queue(step) => secrets.queued.push((me, step.clone())),
        Order::Unqueue(step) => secrets.unqueue(me, step.as_ref()),
        Order::Talent(talent) if war.has_started() => take_talent(war, me, *talent, res),
        Order::Talent(talent) => war[me].talent = Some(*talent),
        Order::Drop(power) => drop_power(war, me, *power, res),
        Order::Choose(power) => choose_shout(war, me, *power, res),
        Order::Ally { with, .. } if accepts => make_alliance(war, secrets, me, *with, res),
        Order::Ally { with, terms } => {
            let pact = Pact { from: me, to: *with, terms: terms.clone(), sealed: false };
            offer_alliance(war, secrets, pact, res);
        }
        Order::Break(with) => break_pact(war, secrets, me, *with, res),
    }
    if accepts || matches!(order, Order::Drop(_) | Order::Break(_)) {
        redraft(war);
    }
    advance(game, Player::Present, res);
}
