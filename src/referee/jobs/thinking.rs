//! One order of one computer player. It thinks outside any transaction.

use std::time::{Duration, Instant};

use super::recovery;
use crate::ledger::{Act, digest};
use crate::referee::campaign::{Campaign, load};
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, Ending, change};
use crate::rules::computer::MAX_ORDERS;
use crate::rules::dice::FastRng;
use crate::rules::seam::{Actor, Choice, DynView, Effort, Seat, Viewer, Window};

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
        Err(failure) => recovery::pause_after(referee, id, &failure).await.map(|()| false),
    }
}

async fn try_think(referee: &Referee, id: CampaignId) -> Result<bool, Failure> {
    let (own, guild) = (referee.clone(), load::guild_of(referee, id).await?);
    let decide = async move { Ok::<_, Failure>(decide(&own, &load::open(&own, id).await?)) };
    let Some(decision) = referee.pools().thinking.run(&guild, decide).await? else {
        return Ok(false);
    };
    change::make(referee, id, move |tx| carry_out(tx, &decision)).await.map(|()| true)
}

fn decide(referee: &Referee, campaign: &Campaign) -> Option<Decision> {
    let (window, seat, strength) = campaign.awaited_computer()?;
    let state = &campaign.state;
    let seed = digest(&format!("{}|computer|{}|{}", state.dice.seed, state.counts.entries, seat.0));
    let mut rng = FastRng::new(u64::from_str_radix(&seed[..16], 16).unwrap_or_default());
    // A rehearsal has no time limit, so that a script always plays alike.
    let budget = MAX_THINKING_TIME.min(Duration::from_secs(state.pace.seconds().into()) / 100);
    let until = referee.rehearsal().is_none().then(|| Instant::now() + budget);
    let view = campaign.view(Viewer::Seat(seat));
    let time_is_up = || until.is_some_and(|until| Instant::now() >= until);
    let effort = Effort { samples: SEARCH_SAMPLES, time_is_up: &time_is_up };
    let choice = view.think(seat, strength, effort, &mut rng);
    Some(Decision { window, seat, view, choice })
}

/// Changes nothing if things have changed while the computer thought.
fn carry_out(tx: &mut CampaignTx, decision: &Decision) -> Result<(), Failure> {
    let Decision { window, seat, view, choice } = decision;
    let seat = *seat;
    let awaited = tx.campaign.awaited_computer().map(|(window, seat, _)| (window.id, seat));
    let still_holds = awaited == Some((window.id, seat))
        && tx.campaign.view(Viewer::Seat(seat)).same_as(view.as_ref());
    // While a short window is open, "nothing to order" may only mean "not yet".
    let interrupted = window.is_turn() && tx.campaign.state.clocks.len() > 1;
    let Some(clock) = tx.campaign.clock_mut(window).filter(|_| still_holds) else {
        tx.ending = Ending::Discard;
        return Ok(());
    };
    let given = std::mem::take(&mut clock.computer_orders);
    match choice {
        Some(choice) if given < MAX_ORDERS => {
            clock.computer_orders = given + 1;
            tx.give(Actor::Seat(seat), view.as_ref(), choice.clone())?;
        }
        _ if interrupted => clock.idle_computers.push(seat),
        _ => {
            clock.ready.push(seat);
            if window.is_turn() {
                tx.act(Act::Ready { seat })?;
            }
        }
    }
    Ok(())
}
