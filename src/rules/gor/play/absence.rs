//! Players who fall silent (G20, G21).

use std::sync::Arc;

use super::round::Round;
use crate::rules::gor::Gor;
use crate::rules::gor::event::{Deed, Event, Grace};
use crate::rules::gor::state::{SquadId, Status, War};
use crate::rules::gor::text::status::GRACE_SILENCE;
use crate::rules::seam::{Audience, Length, Window, WindowId};

pub const GRACE_WINDOW: &str = "grace";
const GRACE_SECONDS: u32 = 5 * 60;
/// Where rounds are longer than this, a silent player is warned first, and the grace is a round.
const LONG_ROUND_SECONDS: u32 = 60 * 60;

pub fn absences(round: &mut Round) {
    let is_long = round.res.turn_seconds() > LONG_ROUND_SECONDS;
    for id in round.war.ids() {
        let squad = &mut round.war[id];
        let has_order = round.sheets[id.0].has_order_for(squad);
        if squad.status == Status::Absent {
            // Five minutes are timed by their own window, however many rounds close in them.
            if squad.record.grace.is_none() {
                forfeit(round, id);
            }
        } else if has_order || !squad.in_battle() || !squad.record.fought {
            squad.record.warned = false;
        } else if is_long && !squad.record.warned {
            warn(round, id);
        } else if squad.record.vanished {
            forfeit(round, id);
        } else {
            vanish(round, id, if is_long { Grace::OneRound } else { Grace::FiveMinutes });
        }
    }
}

fn warn(round: &mut Round, id: SquadId) {
    let squad = &mut round.war[id];
    squad.record.warned = true;
    let has_vanished_before = squad.record.vanished;
    round.res.emit(Audience::Seat(squad.seat), || Event::SilenceWarning { has_vanished_before });
    round.report(id, Deed::Silent);
}

fn vanish(round: &mut Round, id: SquadId, grace: Grace) {
    let next_turn = round.war.turn + 1;
    let squad = &mut round.war[id];
    squad.set_status(Status::Absent);
    squad.record.vanished = true;
    squad.record.warned = false;
    squad.record.grace = (grace == Grace::FiveMinutes).then_some(next_turn);
    round.res.emit(Audience::Seat(squad.seat), || Event::VanishedWarning { squad: id, grace });
    round.report(id, Deed::Vanished);
}

fn forfeit(round: &mut Round, id: SquadId) {
    round.war[id].set_status(Status::Captured);
    round.report(id, Deed::Forfeited);
}

/// Brings an absent squad back into the battle. Returns whether it was absent.
pub fn come_back(game: &mut Gor, id: SquadId) -> bool {
    let was_absent = game.war[id].status == Status::Absent;
    if was_absent {
        Arc::make_mut(&mut game.war)[id].set_status(Status::Fighting);
    }
    was_absent
}

/// One window for all who vanished at the same close.
pub fn grace_windows(war: &War) -> Vec<Window> {
    let mut windows: Vec<Window> = Vec::new();
    for squad in &war.squads {
        let Some(since) = squad.record.grace else { continue };
        match windows.iter_mut().find(|window| window.id.turn == since) {
            Some(window) => window.waits_for.push(squad.seat),
            None => windows.push(Window {
                id: WindowId::new(GRACE_WINDOW, since),
                length: Length::Seconds(GRACE_SECONDS),
                waits_for: vec![squad.seat],
                shown_to: Vec::new(),
                silence: GRACE_SILENCE,
                about: None,
            }),
        }
    }
    windows
}

/// Forfeits the squads whose five minutes began in the turn `since`.
pub fn end_grace(round: &mut Round, since: u32) {
    for id in round.war.ids() {
        if round.war[id].record.grace == Some(since) {
            forfeit(round, id);
        }
    }
}
