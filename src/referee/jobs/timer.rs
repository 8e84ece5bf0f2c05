//! The timer: it closes what is due, but only where the front end can hear the orders for it.

use std::time::Duration;

use tokio::sync::{Mutex, watch};
use tokio_util::sync::CancellationToken;

use super::closing;
use super::runner::Runner;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::referee::protocol::Outage;
use crate::store::{self, Millis, Timed, campaigns, presence};

/// For how long a front end's word that it hears is trusted.
pub const HEARING_LASTS: Millis = 2500;
/// A deadline is near from so long before it.
const NEAR: Millis = 3000;
/// Campaigns in one transaction. Receipts get in between two.
const BATCH: usize = 100;
/// With more than so many due at once, painting and thinking wait.
const MANY_DUE: usize = 25;
const AFTER_A_CLOSE: Duration = Duration::from_millis(20);
/// The sleep while something is due that this process may not close.
const WHILE_UNHEARD: Duration = Duration::from_millis(250);
const HOUR: Millis = 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextDeadline {
    Near,
    Far,
}

/// Gives the outages that a guild has had, or `None` if its campaigns may not be closed now.
pub type Hearing = Box<dyn Fn(&GuildId) -> Option<Vec<Outage>> + Send + Sync>;

/// What the timer needs to know of a front end that can lose its connection.
pub trait Listener: Send {
    /// Records that the front end hears, and any outage that has ended. It starts each round.
    fn check_in(&mut self, next: NextDeadline) -> impl Future<Output = store::Result<()>> + Send;

    /// Waits for the orders that were sent by `now`, and says which guilds are heard.
    fn hearing(&mut self, now: Millis) -> impl Future<Output = store::Result<Hearing>> + Send;
}

/// Runs until the process stops. `wake` fires when the front end has heard something.
pub async fn run<T>(runner: &Runner, listener: &mut impl Listener, wake: watch::Receiver<T>) {
    let timer = Mutex::new(Timer { runner, listener, swept: 0 });
    runner.repeat("timer", wake, || async { timer.lock().await.round().await }).await;
}

struct Timer<'a, L> {
    runner: &'a Runner,
    listener: &'a mut L,
    swept: Millis,
}

impl<L: Listener> Timer<'_, L> {
    /// Gives how long to sleep before the next round.
    async fn round(&mut self) -> Result<Duration, Failure> {
        let Runner { referee, stop, poll, .. } = self.runner;
        let next = next_due(referee).await?;
        let is_near = next.is_some_and(|next| next - referee.now() <= NEAR);
        self.listener
            .check_in(if is_near { NextDeadline::Near } else { NextDeadline::Far })
            .await?;
        let now = referee.now();
        if next.is_some_and(|next| next <= now) {
            let hearing = self.listener.hearing(now).await?;
            let closed = close_heard(referee, now, &hearing, stop).await?;
            return Ok(if closed > 0 { AFTER_A_CLOSE } else { WHILE_UNHEARD });
        }
        if !is_near && now - self.swept > HOUR {
            self.swept = now;
            sweep(referee).await?;
        }
        let Some(next) = next else { return Ok(*poll) };
        let wake_at = if is_near { next } else { next - NEAR };
        Ok(Duration::from_millis((wake_at - referee.now()).max(1).unsigned_abs()).min(*poll))
    }
}

/// When any campaign next has a deadline or a reminder.
pub async fn next_due(referee: &Referee) -> Result<Option<Millis>, Failure> {
    Ok(campaigns::next_due(&mut *referee.store().read().await?).await?)
}

/// Does all that is due, for a front end that always hears.
pub async fn close_due(referee: &Referee) -> Result<(), Failure> {
    let always: Hearing = Box::new(|_| Some(Vec::new()));
    close_heard(referee, referee.now(), &always, &CancellationToken::new()).await.map(drop)
}

/// Does what is due by `now` in the guilds that are heard, and gives how many campaigns that is.
async fn close_heard(
    referee: &Referee,
    now: Millis,
    hearing: &Hearing,
    stop: &CancellationToken,
) -> Result<usize, Failure> {
    let due = campaigns::due(&mut *referee.store().read().await?, now).await?;
    let heard = |(id, guild)| Some((CampaignId(id), hearing(&GuildId(guild))?));
    let due: Vec<(CampaignId, Vec<Outage>)> = due.into_iter().filter_map(heard).collect();
    let _paused = if due.len() > MANY_DUE { Some(referee.pause_workers().await) } else { None };
    for batch in due.chunks(BATCH) {
        // Each batch goes by its own time, so a long round is broken off to ask again who hears.
        if stop.is_cancelled() || referee.now() - now > HEARING_LASTS {
            break;
        }
        closing::tick(referee, batch.iter().cloned().collect()).await?;
    }
    Ok(due.len())
}

/// Drops the rows that can no longer matter. A request is repeated within minutes, if at all.
async fn sweep(referee: &Referee) -> store::Result<()> {
    let mut db = referee.store().write().await?;
    let complete = store::missed::complete_until(&mut db, referee.now()).await?;
    campaigns::forget_requests(&mut db, complete - HOUR).await?;
    presence::forget_outages(&mut db, referee.now() - 30 * 24 * HOUR).await?;
    presence::forget_gone(&mut db).await?;
    db.commit().timed().await
}
