//! Running the game on until it needs a player.

use std::sync::Arc;

use crate::rules::seam::{Audience, Step};
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::model::{Hold, Order, Pact, Play, Secrets, War};

/// Whether the player of the present turn is still there to be asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Present,
    /// The window has closed.
    Gone,
}

impl Skyrim {
    pub fn obey(&mut self, me: Hold, order: &Order, step: &mut Step) {
        let (accepts, began) = (self.secrets.accepts(me, order), self.war.turn.number);
        let (war, secrets) = (Arc::make_mut(&mut self.war), &mut self.secrets);
        match order {
            Order::Play(play) => {
                if let Err(refusal) = war.play(play, step) {
                    war.whisper(step, me, || refusal.to_string());
                }
            }
            Order::Queue(play) => secrets.queued.push((me, play.clone())),
            Order::Unqueue(play) => secrets.unqueue(me, play.as_ref()),
            Order::Talent(talent) if war.has_started() => war.take_talent(me, *talent, step),
            Order::Talent(talent) => war[me].talent = Some(*talent),
            Order::Drop(power) => war.drop_power(me, *power, step),
            Order::Choose(power) => war.choose_shout(me, *power, step),
            Order::Ally { with, .. } if accepts => secrets.seal(war, me, *with, step),
            Order::Ally { with, terms } => secrets.offer(
                war,
                Pact { from: me, to: *with, terms: terms.clone(), sealed: false },
                step,
            ),
            Order::Break(with) => secrets.break_off(war, me, *with, step),
        }
        if accepts || matches!(order, Order::Drop(_) | Order::Break(_)) {
            war.redraft();
        }
        self.flow(Player::Present, step);
        // The next step is chosen from the map, so it stands above the buttons.
        let war = &self.war;
        let goes_on = war.is_running()
            && war.turn.number == began
            && war.player() == me
            && war.has_business();
        if let Some(seat) = war[me].seat.filter(|_| goes_on) {
            step.show_map(Audience::Seat(seat));
        }
    }

    pub fn flow(&mut self, mut player: Player, step: &mut Step) {
        let (war, secrets) = (Arc::make_mut(&mut self.war), &mut self.secrets);
        let (began, was_running) = (war.turn.number, war.is_running());
        while war.is_running() && war.run_turn(secrets, player, step) {
            if war.outcome.is_some() {
                break;
            }
            if war.is_playing(war.turn.hold) {
                war.end_turn(step);
            }
            if war.turn.number == began {
                war.changed[0] = std::mem::take(&mut war.changed[1]);
            }
            war.next_turn(step);
            player = Player::Present;
        }
        if war.has_started() {
            war.warn_capitals(step);
            secrets.prune(war);
        }
        if war.turn.number != began || was_running && !war.is_running() {
            step.show_map(Audience::All);
        }
    }
}

impl War {
    /// Does all of the present turn that needs no player, and tells whether the turn is over.
    fn run_turn(&mut self, secrets: &mut Secrets, player: Player, step: &mut Step) -> bool {
        let hold = self.turn.hold;
        if self.turn.defending && !self.defend(player == Player::Gone, step) {
            return false;
        }
        if !self.is_playing(hold) || self.outcome.is_some() {
            return true;
        }
        if self.turn.defending {
            self.finish_defending(step);
            if self.turn.bender.is_some() {
                // The bender's own window has yet to open.
                return false;
            }
            if self.turn.skipped || self.play_queue(secrets, step) {
                return true;
            }
        }
        player == Player::Gone
            || self.options.auto_end && !self.has_business() && self.castings().is_empty()
    }

    /// S4. It tells whether the queue was a whole turn.
    fn play_queue(&mut self, secrets: &mut Secrets, step: &mut Step) -> bool {
        let hold = self.turn.hold;
        let queue: Vec<Play> = secrets.queue(hold).cloned().collect();
        secrets.unqueue(hold, None);
        for play in &queue {
            match self.check(hold, play).and_then(|()| self.play(play, step)) {
                Ok(()) => self.accept(step),
                Err(refusal) => self.whisper(step, hold, || {
                    format!(
                        "Your queued order, {}, costs nothing and is dropped. {refusal}",
                        self.plan_text(play)
                    )
                }),
            }
        }
        !queue.is_empty() && !self.has_business()
    }
}
