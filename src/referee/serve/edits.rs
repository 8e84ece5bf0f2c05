//! An edited DM, whose new text takes the place of the orders that it gave.
//!
//! The old orders are taken back first, since they may stand in the way of the new ones. Once a new one
//! has been seen to act, the edit is never refused for what follows: that would be a free look at dice.

use super::lines;
use crate::referee::campaign::recent::{Deed, Done, Effect, LineId, Recent, WHOLE, minus};
use crate::referee::commands::orders;
use crate::referee::commands::undo::{self, Obstacle, Sketch};
use crate::referee::protocol::{Original, Reply};
use crate::referee::request::Caller;
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::progress::{Fate, Source};
use crate::referee::transaction::{CampaignTx, Ending, deeds};
use crate::rules::seam::{Actor, Refusal, Seat};
use crate::text::{bold, code, small};

const SEND_ANEW: &str = "If you still want it, send it as a new message.";

/// The new text of a message.
#[derive(Default)]
pub struct NewText {
    /// Empty for a command.
    lines: Vec<LineId>,
    strikes_out: bool,
    is_all_struck: bool,
}

impl NewText {
    pub fn new(text: &str, lines: Vec<LineId>) -> Self {
        let strikes_out = text.matches("~~").count() >= 2;
        let is_blank = |part: &str| !part.contains(char::is_alphabetic);
        let is_all_struck = strikes_out && text.split("~~").step_by(2).all(is_blank);
        Self { lines: if is_all_struck { Vec::new() } else { lines }, strikes_out, is_all_struck }
    }
}

/// What has been done with a message's old lines.
#[derive(Default)]
struct Withdrawal {
    /// The lines that were taken back, in their order, with their steps.
    withdrawn: Vec<(LineId, Vec<Done>)>,
    /// The steps of lines that have gone, and that only a new order can override.
    left: Vec<Done>,
    /// The receipt for taking back a Ready whose line has gone.
    unready: Option<String>,
    /// The lines of `/orders` before it and after it, and those that it could not put back.
    before: Vec<String>,
    after: Vec<String>,
    lost: Vec<String>,
}

/// Carries out an edit. `was_untaken` says that the first text reached this campaign in this turn, and
/// changed nothing. After a refusal the transaction must be dropped.
pub fn carry_out(
    tx: &mut CampaignTx,
    caller: &Caller,
    (original, was_untaken): (Original, bool),
    new: &NewText,
    handler: impl FnOnce(&mut CampaignTx) -> Result<Reply, Refusal>,
) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let recent = deeds::own(tx).cloned();
    let is_forgotten = recent.as_ref().is_some_and(|recent| recent.forgotten >= original.id);
    let mut deeds = recent.iter().flat_map(|recent| &recent.deeds);
    let old = deeds.rfind(|deed| deed.message == Some(original.id));
    if is_forgotten || (old.is_none() && !was_untaken) {
        return Err(not_taken(&format!(
            "That message has no order that stands in this turn of {}.",
            bold(&tx.campaign.state.name)
        )));
    }
    let (Some(recent), Some(old)) = (&recent, old.filter(|old| !old.lines.is_empty())) else {
        let reply = handler(tx)?;
        lines::end(tx);
        return Ok(reply);
    };
    if old.request > caller.request_id {
        return Err(Refusal::not_now("That edit was not taken, since a later one stands."));
    }
    let seat = recent.seat.ok_or_else(|| not_taken("That message gave a command."))?;

    let withdrawal = withdraw(tx, seat, recent, old, new)?;
    let mut reply = Reply::default();
    if new.is_all_struck {
        tx.reply_to = Some(Actor::Seat(seat));
    } else {
        reply = handler(tx).unwrap_or_else(Reply::from);
        lines::end(tx);
    }
    if reply.refused || reply.form.is_some() || tx.ending == Ending::Discard {
        return Ok(withdrawal.called_off(reply));
    }
    withdrawal.finish(tx, seat, old, new, reply)
}

fn not_taken(why: &str) -> Refusal {
    Refusal::not_now(format!("That edit was not taken. {why}\n{SEND_ANEW}"))
}

/// Takes back each old line from the first change on, or keeps it if it is unchanged and cannot be. The
/// others are read again, since the order of orders can matter.
fn withdraw(
    tx: &mut CampaignTx,
    seat: Seat,
    recent: &Recent,
    old: &Deed,
    new: &NewText,
) -> Result<Withdrawal, Refusal> {
    let mut all: Vec<(&Deed, &Done)> = Vec::new();
    for deed in &recent.deeds {
        // What an earlier edit has done away with is never put back.
        let counts = |step: &&Done| {
            deed.message != old.message || step.line.is_some_and(|line| old.lines.contains(&line))
        };
        all.extend(deed.steps.iter().filter(counts).map(|step| (deed, step)));
    }
    let steps: Vec<&Done> = all.iter().map(|(_, step)| *step).collect();
    let alike = old.lines.iter().zip(&new.lines).take_while(|(old, new)| old == new).count();
    let (mut kept, mut was_ready) = (old.lines[..alike].to_vec(), false);
    let mut sketch = Sketch::new(&tx.campaign, seat);
    let mut done = Withdrawal { before: sketch.lines().to_vec(), ..Withdrawal::default() };
    for &line in old.lines[alike..].iter().rev() {
        let is_own =
            |(deed, step): &(&Deed, &Done)| deed.message == old.message && step.line == Some(line);
        let latest = all.iter().rfind(|it| is_own(it)).map(|(deed, _)| deed.request);
        let own =
            (0..all.len()).filter(|&at| is_own(&all[at]) && Some(all[at].0.request) == latest);
        let own: Vec<usize> = own.collect();
        let orders: Vec<Done> = own
            .iter()
            .map(|&at| steps[at].clone())
            .filter(|it| it.effect != Effect::Ready)
            .collect();
        let back = own.iter().rev().try_fold(sketch.clone(), |sketch, &at| {
            sketch.without(&tx.campaign, steps[at], &steps[..at]).map_err(|why| (why, steps[at]))
        });
        let is_unchanged = new.lines.contains(&line);
        was_ready |= !is_unchanged && orders.len() < own.len();
        match back {
            Ok(back) if !orders.is_empty() => {
                sketch = back;
                done.withdrawn.insert(0, (line, orders));
            }
            _ if is_unchanged => kept.push(line),
            Ok(_) => {}
            Err((Obstacle::NoWayBack, _)) => done.left.extend(orders),
            Err((obstacle, step)) => return Err(not_taken(&obstacle.explain(step))),
        }
    }
    (done.after, done.lost) = (sketch.lines().to_vec(), sketch.lost.clone());
    undo::carry_out(tx, sketch, Source::Edit)?;
    done.unready = if was_ready { orders::mark_unready(tx, seat).ok() } else { None };
    let progress = &mut tx.progress;
    (progress.kept, progress.fate) = (kept, Fate::Failed);
    progress.withdrew = Some(!done.withdrawn.is_empty());
    Ok(done)
}

impl Withdrawal {
    /// Makes an answer a refusal that says what still stands.
    fn called_off(&self, mut reply: Reply) -> Reply {
        let steps = self.withdrawn.iter().flat_map(|(_, steps)| steps).chain(&self.left);
        reply.message.text =
            joined([reply.message.text].into_iter().chain(steps.map(still_stands)));
        Reply { refused: true, ..reply }
    }

    /// Judges what the new text has done, and completes the answer.
    fn finish(
        self,
        tx: &mut CampaignTx,
        seat: Seat,
        old: &Deed,
        new: &NewText,
        mut reply: Reply,
    ) -> Result<Reply, Refusal> {
        let lines = tx.progress.lines.clone();
        let is_taken =
            |id: LineId| id != WHOLE && lines.iter().any(|it| it.0 == id && it.1 != Fate::Failed);
        let dropped: Vec<_> = self.withdrawn.iter().filter(|(id, _)| !is_taken(*id)).collect();
        let drops_orders = !(dropped.is_empty() && self.left.is_empty());
        let has_orders = lines.iter().any(|(_, fate)| *fate >= Fate::Order);
        let has_fault =
            lines.iter().any(|(id, fate)| *fate == Fate::Failed && !old.failed.contains(id));
        let has_news = lines
            .iter()
            .any(|(id, fate)| *fate != Fate::Failed && (*id == WHOLE || !old.lines.contains(id)));
        let is_reordered = !self.withdrawn.is_empty();
        if !has_news && (has_fault || !(drops_orders || is_reordered || self.unready.is_some())) {
            return Ok(self.called_off(reply));
        }
        if drops_orders && !has_orders && !new.strikes_out {
            let why = format!(
                "That edit was not taken, since it gives no order in the place of the old one. \
                 To take an order back, strike it out or write {}.",
                code("undo")
            );
            return Ok(self.called_off(Refusal::not_now(why).into()));
        }
        if tx.progress.closed {
            let gone: Vec<String> =
                dropped.iter().flat_map(|(_, steps)| steps).map(Done::name).collect();
            let changes = undo::changes(&gone, &[], &[]);
            reply.message.text = joined(changes.into_iter().chain([reply.message.text]));
            return Ok(reply);
        }

        let mut notes: Vec<String> = self.unready.iter().cloned().collect();
        if !self.left.is_empty() {
            let sketch = Sketch::new(&tx.campaign, seat);
            let left =
                self.left.iter().filter(|step| step.noted().is_some_and(|it| sketch.stands(it)));
            let has_acted = deeds::current(tx)
                .is_some_and(|deed| deed.steps.iter().any(|it| it.effect == Effect::Final));
            for step in left {
                if !has_acted {
                    return Err(not_taken(&Obstacle::NoWayBack.explain(step)));
                }
                notes.push(still_stands(step));
            }
        }
        let mut gone = Vec::new();
        for (id, steps) in dropped {
            // The line that needs fixing may be the one that was to take an old order's place.
            if has_fault && put_back(tx, seat, *id, steps) {
                notes.extend(steps.iter().map(still_stands));
            } else {
                gone.extend(steps.iter().filter(|step| step.is_unlisted()).map(Done::name));
            }
        }
        let now = undo::standing(tx, seat);
        gone.extend(minus(&minus(&self.before, &self.after), &minus(&now, &self.after)));
        let back = minus(&self.after, &self.before);
        let back = minus(&back, &minus(&back, &now));
        let lost = if has_news { &[][..] } else { &self.lost[..] };
        let changes = undo::changes(&gone, &back, lost);
        reply.message.text = joined(changes.into_iter().chain([reply.message.text]).chain(notes));
        if reply.message.text.is_empty() {
            reply.message.text = "✅ What that message ordered is taken back.".to_owned();
        }
        Ok(reply)
    }
}

/// Gives an old line's orders again, unless they would replace a new one.
fn put_back(tx: &mut CampaignTx, seat: Seat, line: LineId, steps: &[Done]) -> bool {
    let again = |sketch: Sketch, step: &Done| {
        let noted = step.noted().filter(|noted| noted.is_listed())?;
        let next = sketch.after(&noted.order)?;
        minus(&minus(sketch.lines(), next.lines()), &noted.removed).is_empty().then_some(next)
    };
    let sketch = steps.iter().try_fold(Sketch::new(&tx.campaign, seat), again);
    let is_back = sketch.is_some_and(|it| undo::carry_out(tx, it, Source::Line(line)).is_ok());
    tx.progress.lines.extend(is_back.then_some((line, Fate::Order)));
    is_back
}

fn still_stands(step: &Done) -> String {
    format!("Still stands: {}", step.name())
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Adds to the answer to an edit that has done nothing.
pub fn note_no_change(reply: &mut Reply) {
    let text = std::mem::take(&mut reply.message.text);
    reply.message.text = joined([text, small("Your edit has changed nothing.")].into_iter());
}

/// For a command that acts outside the turn.
pub fn gives_no_such_command() -> Refusal {
    not_taken("An edit cannot give that command.")
}
