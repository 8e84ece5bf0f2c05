//! Deadlines: one clock for each window that the game has open.

use super::tx::CampaignTx;
use crate::referee::campaign::{Campaign, Clock, Status};
use crate::referee::present::buttons::Action;
use crate::referee::present::cards;
use crate::referee::protocol::Outage;
use crate::referee::timing::length_text;
use crate::report::Weight;
use crate::rules::seam::{Audience, Card, Tone, Window};
use crate::store::Millis;
use crate::text::bold;

/// The least time that a window has left after an outage or a pause.
const MIN_TIME_LEFT: Millis = 5000;

/// Starts a clock for each new window, and drops those of the windows that have closed.
pub fn sync(tx: &mut CampaignTx) {
    let Campaign { state, game, .. } = &mut tx.campaign;
    let open: Vec<(String, Window)> =
        game.windows().into_iter().map(|window| (window.id.to_string(), window)).collect();
    let (had, opened) = (state.clocks.len(), tx.opened.len());
    let passed =
        state.clocks.extract_if(.., |clock| open.iter().all(|(id, _)| *id != clock.window));
    tx.outdated.extend(passed.flat_map(|clock| clock.notified));
    let closed = state.clocks.len() != had;
    // A clock that is made in a pause starts to run at the resume.
    let from = if state.status == Status::Paused { state.paused_at } else { tx.now };
    for (id, window) in open {
        if state.clocks.iter().all(|clock| clock.window != id) {
            let deadline = state.pace.deadline(window.length, from);
            let lead = if window.is_turn() { state.pace.reminder() } else { None };
            let reminder = lead.map(|lead| deadline - lead);
            state.clocks.push(Clock {
                window: id.clone(),
                opened: tx.now,
                deadline,
                reminder,
                ..Clock::default()
            });
            tx.opened.push(id);
        }
    }
    if closed || tx.opened.len() != opened {
        state.clocks.iter_mut().for_each(|clock| clock.idle_computers.clear());
    }
}

/// Moves each deadline that fell in an outage, so that the window has the time that it had left.
pub fn refund_outages(tx: &mut CampaignTx, outages: &[Outage]) {
    let turn = i64::from(tx.campaign.state.pace.longest()) * 1000;
    let mut outages = outages.to_vec();
    outages.sort_by_key(|outage| outage.from);
    for window in tx.campaign.game.windows() {
        let Some(clock) = tx.campaign.clock_mut(&window) else { continue };
        let was = clock.deadline;
        for outage in &outages {
            let from = outage.from.max(clock.refunded_until).max(clock.opened);
            if (from..=outage.to).contains(&clock.deadline) && outage.to > clock.refunded_until {
                let left = (clock.deadline - from).clamp(MIN_TIME_LEFT, turn.max(MIN_TIME_LEFT));
                clock.move_by(outage.to + left - clock.deadline);
                clock.refunded_until = outage.to;
            }
        }
        if clock.deadline != was {
            let why = format!(
                "The bot was out of reach, so {} are given back.",
                length_text(clock.deadline - was)
            );
            explain_deadline(tx, &window, &why);
        }
    }
}

/// Tells all who can see a window why its deadline has changed.
pub fn explain_deadline(tx: &mut CampaignTx, window: &Window, why: &str) {
    let Some(deadline) = tx.campaign.clock_mut(window).map(|clock| clock.deadline) else {
        return;
    };
    let line = format!("{why} {}", cards::deadline(&tx.campaign, window, deadline));
    tx.outdated.extend(&window.waits_for);
    tx.tell_concerned(window, Card::note(line).tone(Tone::Warning));
}

pub fn pause(tx: &mut CampaignTx) {
    (tx.campaign.state.status, tx.campaign.state.paused_at) = (Status::Paused, tx.now);
    tx.outdated.extend(tx.campaign.state.clocks.iter().flat_map(|clock| &clock.notified));
    let resume = Action::run("gm resume").button(tx.campaign.id, "Resume (GM)", Weight::Go);
    tx.add_buttons(Audience::All, [resume]);
}

/// Ends a pause. Each window gets the time that it had left, and a turn its usual day and hour.
pub fn resume(tx: &mut CampaignTx) {
    let state = &mut tx.campaign.state;
    let (lost, pace) = (tx.now - state.paused_at, state.pace);
    (state.status, state.idle_rounds) = (Status::Running, 0);
    for window in tx.campaign.game.windows() {
        let Some(clock) = tx.campaign.clock_mut(&window) else { continue };
        let deadline = if window.is_turn() {
            pace.after_pause(clock.deadline, lost, tx.now)
        } else {
            clock.deadline + lost
        };
        let deadline = deadline.max(tx.now + MIN_TIME_LEFT);
        clock.move_by(deadline - clock.deadline);
        explain_deadline(tx, &window, "The clock runs again.");
    }
}

/// Pauses the campaign, and tells everyone why.
pub fn pause_because(tx: &mut CampaignTx, why: &str) {
    pause(tx);
    let line = format!("⏸️ {} {why}", bold("Paused."));
    tx.tell(Audience::All, Card::note(line).tone(Tone::Warning));
}
