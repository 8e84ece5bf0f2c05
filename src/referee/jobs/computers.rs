//! Lets computer players give their orders, apart from the timer so that thinking delays no close.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backon::ConstantBuilder;
use tokio::sync::watch;

use super::runner::Runner;
use super::thinking;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::store::campaigns;

const MAX_CAMPAIGNS_AT_ONCE: usize = 4;
/// Orders that one campaign gives before others have a turn.
const MAX_ORDERS_IN_A_ROW: usize = 20;
const RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_secs(5)).with_max_times(1);
/// The wait for a campaign that is marked as awaiting a computer, and yet has nothing to do.
const WHEN_IDLE: Duration = Duration::from_millis(250);

/// The campaigns whose computers are thinking.
#[derive(Default)]
struct Busy {
    campaigns: HashSet<CampaignId>,
    /// The one that was started last. The next round begins after it.
    last: Option<CampaignId>,
    /// Fires when one has finished.
    freed: watch::Sender<()>,
}

/// Runs until the process stops, for the guilds that it `serves`.
pub async fn run(runner: &Runner, serves: impl Fn(&GuildId) -> bool) {
    let busy = Arc::new(Mutex::new(Busy::default()));
    let freed = lock(&busy).freed.subscribe();
    let round = || async {
        start(runner, &busy, awaited(&runner.referee, &serves).await?);
        Ok::<_, Failure>(runner.poll)
    };
    runner.repeat("computer player", freed, round).await;
}

/// Has one computer in each campaign give an order, and says whether any was awaited.
pub async fn play_one_each(referee: &Referee) -> Result<bool, Failure> {
    let mut any = false;
    for campaign in awaited(referee, |_| true).await? {
        any |= thinking::think(referee, campaign).await?;
    }
    Ok(any)
}

async fn awaited(
    referee: &Referee,
    serves: impl Fn(&GuildId) -> bool,
) -> Result<Vec<CampaignId>, Failure> {
    let all = campaigns::thinking(&mut *referee.store().read().await?).await?.into_iter();
    Ok(all.filter_map(|(id, guild)| serves(&GuildId(guild)).then_some(CampaignId(id))).collect())
}

/// Starts as many of the awaited campaigns as there is room for.
fn start(runner: &Runner, shared: &Arc<Mutex<Busy>>, mut awaited: Vec<CampaignId>) {
    let mut busy = lock(shared);
    awaited.retain(|campaign| !busy.campaigns.contains(campaign));
    awaited.sort_by_key(|campaign| Some(*campaign) <= busy.last);
    for campaign in awaited.into_iter().take(MAX_CAMPAIGNS_AT_ONCE - busy.campaigns.len()) {
        busy.campaigns.insert(campaign);
        busy.last = Some(campaign);
        let (own, shared) = (runner.clone(), shared.clone());
        runner.tasks.spawn(async move {
            play(&own, campaign).await;
            let mut busy = lock(&shared);
            busy.campaigns.remove(&campaign);
            busy.freed.send_replace(());
        });
    }
}

async fn play(runner: &Runner, campaign: CampaignId) {
    let think = || thinking::think(&runner.referee, campaign);
    let log = |failure: &Failure| {
        tracing::error!(campaign = campaign.0, "a computer player will try again: {failure}");
    };
    for given in 0..MAX_ORDERS_IN_A_ROW {
        if runner.retry(RETRIES, think, log).await != Some(true) {
            if given == 0 {
                runner.sleep(WHEN_IDLE).await;
            }
            return;
        }
    }
}

/// No holder can leave the set half changed, so a panic elsewhere does not spoil it.
fn lock(busy: &Mutex<Busy>) -> MutexGuard<'_, Busy> {
    busy.lock().unwrap_or_else(PoisonError::into_inner)
}
