//! One order of one computer player. It thinks outside any transaction.

use std::time::{Duration, Instant};

use super::recovery;
use crate::ledger::{Act, digest};
use crate::referee::campaign::load;
use crate::referee::failure::{Failure, catch_panic};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, Change, PendingWrite, commit, save};
use crate::rules::computer::MAX_ORDERS;
use crate::rules::dice::FastRng;
use crate::rules::seam::{Actor, Choice, DynView, Effort, Seat, Viewer, Window};
use crate::store::Timed;

const SEARCH_SAMPLES: u32 = 32;

const MAX_THINKING_TIME: Duration = Duration::from_millis(500);

/// What a computer has decided, and from which view.
struct Decision {
    window: Window,
    seat: Seat,
    view: Box<dyn DynView>,
    /// `None` if it has nothing more to order.
    choice: Option<Choice>,
}

/// Has one computer player give its next order, and says whether one was awaited. Any failure but
/// the database's pauses the campaign.
pub async fn think(referee: &Referee, id: CampaignId) -> Result<bool, Failure> {
    match try_think(referee, id).await {
        outcome @ (Ok(_) | Err(Failure::Store(_))) => outcome,
        Err(Failure::Gone) => Ok(false),
        Err(failure) => {
            let mut db = referee.store().write().await?;
            recovery::pause_after(referee, &mut db, id, &failure).await?;
            db.commit().timed().await?;
            referee.wake();
            Ok(false)
        }
    }
}

async fn try_think(referee: &Referee, id: CampaignId) -> Result<bool, Failure> {
    let Some(decision) = decide(referee, id).await? else { return Ok(false) };
    let Change { db, tx } = Change::begin(referee, id).await?;
    if let Some(pending) = catch_panic(|| carry_out(tx, decision))? {
        commit::write(referee, db, &pending).await?;
    }
    Ok(true)
}

async fn decide(referee: &Referee, id: CampaignId) -> Result<Option<Decision>, Failure> {
    let _permit = referee.thinkers().acquire().await;
    let campaign = load::read(&mut *referee.store().read().await?, referee.registry(), id).await?;
    let Some((window, seat, strength)) = campaign.awaited_computer() else { return Ok(None) };
    let state = &campaign.state;
    let seed = digest(&format!("{}|computer|{}|{}", state.dice.seed, state.counts.entries, seat.0));
    let mut rng = FastRng::new(u64::from_str_radix(&seed[..16], 16).unwrap_or_default());
    // A rehearsal has no time limit, so that a script always plays alike.
    let budget = MAX_THINKING_TIME.min(Duration::from_secs(state.pace.seconds().into()) / 100);
    let until = referee.rehearsal().is_none().then(|| Instant::now() + budget);
    let search = move || {
        let view = campaign.view(Viewer::Seat(seat));
        let time_is_up = || until.is_some_and(|until| Instant::now() >= until);
        let effort = Effort { samples: SEARCH_SAMPLES, time_is_up: &time_is_up };
        let choice = view.think(seat, strength, effort, &mut rng);
        Decision { window, seat, view, choice }
    };
    Ok(Some(tokio::task::spawn_blocking(search).await?))
}

/// Gives `None` if things have changed while the computer thought.
fn carry_out(mut tx: CampaignTx, decision: Decision) -> Result<Option<PendingWrite>, Failure> {
    let Decision { window, seat, view, choice } = decision;
    let awaited = tx.campaign.awaited_computer().map(|(window, seat, _)| (window.id, seat));
    if awaited != Some((window.id, seat))
        || !tx.campaign.view(Viewer::Seat(seat)).same_as(view.as_ref())
    {
        return Ok(None);
    }
    // While a short window is open, "nothing to order" may only mean "not yet".
    let interrupted = window.is_turn() && tx.campaign.state.clocks.len() > 1;
    let Some(clock) = tx.campaign.clock_mut(&window) else { return Ok(None) };
    let given = std::mem::take(&mut clock.computer_orders);
    match choice {
        Some(choice) if given < MAX_ORDERS => {
            clock.computer_orders = given + 1;
            tx.give(Actor::Seat(seat), view.as_ref(), choice)?;
        }
        _ if interrupted => clock.idle_computers.push(seat),
        _ => {
            clock.ready.push(seat);
            if window.is_turn() {
                tx.act(Act::Ready { seat })?;
            }
        }
    }
    Ok(Some(save::prepare(tx)?.0))
}
