//! Running the war on until it needs a player.

use std::sync::Arc;

use super::audience::tell_hold;
use super::defence::{defend_all, defend_until_choice};
use super::proposal::accept;
use super::step::play_step;
use super::turn::{end_turn, finish_defending, next_turn, warn_capitals};
use crate::rules::seam::Audience;
use crate::rules::skeleton::Resolution;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::check::powers::useful_powers;
use crate::rules::skyrim::check::step::check_step;
use crate::rules::skyrim::event::{Event, WarEvent};
use crate::rules::skyrim::order::TurnStep;
use crate::rules::skyrim::state::{Secrets, War};

/// Whether the player of the present turn is still there to be asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Present,
    /// The window has closed.
    Gone,
}

/// Ends turns and opens the next, for as long as nobody has to be asked.
pub fn advance(game: &mut Skyrim, mut player: Player, res: &mut Resolution<Event>) {
    let (war, secrets) = (Arc::make_mut(&mut game.war), &mut game.secrets);
    let (began, was_running) = (war.turn.number, war.is_running());
    while war.is_running() && run_turn(war, secrets, player, res) {
        if war.outcome.is_some() {
            break;
        }
        if war.is_playing(war.turn.hold) {
            end_turn(war, res);
        }
        if war.turn.number == began {
            war.changed[0] = std::mem::take(&mut war.changed[1]);
        }
        next_turn(war, res);
        player = Player::Present;
    }
    if war.has_started() {
        warn_capitals(war, res);
        secrets.prune(war);
    }
    if war.turn.number != began || was_running && !war.is_running() {
        res.show_map(Audience::All);
    }
}

/// Does all of the present turn that needs no player, and tells whether the turn is over.
fn run_turn(
    war: &mut War,
    secrets: &mut Secrets,
    player: Player,
    res: &mut Resolution<Event>,
) -> bool {
    let hold = war.turn.hold;
    if war.turn.defending {
        match player {
            Player::Present => defend_until_choice(war, res),
            Player::Gone => defend_all(war, res),
        }
        if war.outcome.is_none() && war.next_attack().is_some() {
            return false;
        }
    }
    if !war.is_playing(hold) || war.outcome.is_some() {
        return true;
    }
    if war.turn.defending {
        finish_defending(war, res);
        if war.turn.bender.is_some() {
            // The bender's own window has yet to open.
            return false;
        }
        if war.turn.skipped || play_queue(war, secrets, res) {
            return true;
        }
    }
    player == Player::Gone
        || war.options.auto_end && !war.has_work_left() && useful_powers(war).is_empty()
}

/// Plays the queued steps (S4), and tells whether they were a whole turn.
fn play_queue(war: &mut War, secrets: &mut Secrets, res: &mut Resolution<Event>) -> bool {
    let hold = war.turn.hold;
    let queue: Vec<TurnStep> = secrets.queue(hold).cloned().collect();
    secrets.unqueue(hold, None);
    for step in &queue {
        match check_step(war, step).and_then(|()| play_step(war, step, res)) {
            Ok(()) => accept(war, res),
            Err(why) => tell_hold(war, res, hold, || WarEvent::QueuedStepDropped {
                step: step.clone(),
                why,
            }),
        }
    }
    !queue.is_empty() && !war.has_work_left()
}
