//! `undo`, and the taking back of orders that an edit needs too.
//!
//! No state is wound back. The seat gives further orders, which it could have given by hand: a cancel,
//! and then the order that had been replaced. So the log replays as ever.

mod sketch;

pub use self::sketch::{Obstacle, Sketch};
use super::orders;
use crate::referee::campaign::recent::{Done, Effect, Recent, listed, minus};
use crate::referee::request::guards::need_not_ended;
use crate::referee::transaction::progress::{Fate, Source};
use crate::referee::transaction::{CampaignTx, deeds};
use crate::rules::seam::{Actor, Refusal, Seat, Viewer};
use crate::text::{code, plain};

/// Takes back all that a seat's latest request did, and returns the receipt.
pub fn last(tx: &mut CampaignTx, seat: Seat) -> Result<String, Refusal> {
    need_not_ended(&tx.campaign)?;
    if let Some(receipt) = orders::taken_back_by_edit(tx) {
        return Ok(receipt);
    }
    if tx.progress.withdrew.is_some() {
        return Err(Refusal::not_now("An edit undoes no other message. Send it as a new one."));
    }
    let deeds = deeds::own(tx).map_or(&[][..], |recent| &recent.deeds);
    let Some(latest) = deeds.iter().rposition(|deed| !deed.steps.is_empty()) else {
        return Err(Refusal::not_now(format!(
            "There is nothing to undo in this turn. {} shows any order that stands.",
            code("/orders")
        )));
    };
    let steps: Vec<_> = deeds::own(tx).into_iter().flat_map(Recent::steps).collect();
    let own = steps.len() - deeds[latest].steps.len()..steps.len();
    let mut sketch = Sketch::new(&tx.campaign, seat);
    let before = sketch.lines().to_vec();
    // What `/orders` does not show is told by its receipt.
    let (mut gone, mut back) = (Vec::new(), Vec::new());
    for index in own.clone().rev() {
        let step = steps[index];
        sketch = sketch.without(&tx.campaign, step, &steps[..index]).map_err(|obstacle| {
            Refusal::not_now(format!("Nothing was undone. {}", obstacle.explain(step)))
        })?;
        if step.is_unlisted() {
            let is_given =
                |it: &&&Done| it.noted().map(|noted| &noted.order) == sketch.orders.last();
            back.retain(|name| *name != step.name());
            gone.push(step.name());
            back.extend(steps[..index].iter().rfind(is_given).map(|earlier| earlier.name()));
        }
    }
    let was_ready = steps[own].iter().any(|step| step.effect == Effect::Ready);
    let lost = sketch.lost.clone();

    carry_out(tx, sketch, Source::Undo)?;
    deeds::own_mut(tx).into_iter().for_each(|recent| drop(recent.deeds.remove(latest)));
    tx.note_latest(Actor::Seat(seat));
    tx.progress.note(Fate::Order);
    let after = standing(tx, seat);
    gone.extend(minus(&before, &after));
    back.extend(minus(&after, &before));
    let mut lines = changes(&gone, &back, &lost);
    if was_ready {
        lines.extend(orders::mark_unready(tx, seat).ok());
    }
    if lines.is_empty() {
        lines
            .push("✅ Undone. That only repeated an earlier order, which still stands.".to_owned());
    }
    Ok(lines.join("\n"))
}

/// Gives the orders that were tried on a sketch.
pub fn carry_out(tx: &mut CampaignTx, sketch: Sketch, source: Source) -> Result<(), Refusal> {
    let (outer, by) =
        (std::mem::replace(&mut tx.progress.source, source), Actor::Seat(sketch.seat));
    let outcome = sketch.orders.iter().try_for_each(|order| {
        let view = tx.campaign.view(by.viewer());
        let why = || Refusal::not_now("That cannot be taken back any more.");
        let choice = sketch::legal(view.as_ref(), order).ok_or_else(why)?;
        tx.give(by, view.as_ref(), choice).map(drop)
    });
    tx.progress.source = outer;
    outcome
}

/// The lines of a seat's `/orders`.
pub fn standing(tx: &CampaignTx, seat: Seat) -> Vec<String> {
    listed(tx.campaign.view(Viewer::Seat(seat)).as_ref())
}

/// Tells of the orders that have gone, that stand again, and that should but cannot.
pub fn changes(gone: &[String], back: &[String], lost: &[String]) -> Vec<String> {
    let is_back = |line: &&String| back.iter().any(|back| plain(line).starts_with(&plain(back)));
    let gone = gone.iter().map(|line| format!("✅ Taken back: {line}"));
    let lost = lost.iter().filter(|line| !is_back(line));
    gone.chain(back.iter().map(|line| format!("✅ Stands again: {line}")))
        .chain(lost.map(|line| format!("⚠️ What it had replaced cannot be put back: {line}")))
        .collect()
}
