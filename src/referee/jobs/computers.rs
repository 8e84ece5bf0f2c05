//! Lets computer players give their orders, apart from the timer so that thinking delays no close.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use backon::ConstantBuilder;
use tokio::sync::watch;

use super::recovery::Attempts;
use super::runner::Runner;
use super::thinking;
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId};
use crate::referee::instance::Referee;
use crate::store::attempts::Job;
use crate::store::campaigns;

const MAX_CAMPAIGNS_AT_ONCE: usize = 8;
/// So that one can think while another's order is written.
const MAX_OF_ONE_GUILD: usize = 2;
/// Orders that one campaign gives before others have a turn.
const MAX_ORDERS_IN_A_ROW: usize = 20;
const RETRIES: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_secs(5)).with_max_times(1);
/// The wait for a campaign that is marked as awaiting a computer, and yet has nothing to do.
const WHEN_IDLE: Duration = Duration::from_millis(250);

/// The campaigns whose computers are thinking.
#[derive(Default)]
struct Busy {
    campaigns: HashMap<CampaignId, GuildId>,
    /// How many turns have been given out, and the last that each waiting campaign has had.
    turns: u64,
    last_turn: HashMap<CampaignId, u64>,
    /// Those that have given an order since the process started.
    proven: HashSet<CampaignId>,
    /// Fires when one has finished.
    freed: watch::Sender<()>,
}

impl Busy {
    /// Takes as many of the awaited campaigns as there is room for: first those of the guilds that
    /// have the fewest, and then those that have waited longest.
    fn take(&mut self, awaited: &[(CampaignId, GuildId)]) -> Vec<CampaignId> {
        let waiting: HashSet<CampaignId> = awaited.iter().map(|(id, _)| *id).collect();
        self.last_turn.retain(|id, _| waiting.contains(id));
        let mut taken = Vec::new();
        while self.campaigns.len() < MAX_CAMPAIGNS_AT_ONCE {
            let held = |guild| self.campaigns.values().filter(|its| *its == guild).count();
            let next = awaited
                .iter()
                .filter(|(id, guild)| {
                    !self.campaigns.contains_key(id) && held(guild) < MAX_OF_ONE_GUILD
                })
                .min_by_key(|(id, guild)| (held(guild), self.last_turn.get(id)));
            let Some((id, guild)) = next else { break };
            self.turns += 1;
            self.last_turn.insert(*id, self.turns);
            self.campaigns.insert(*id, guild.clone());
            taken.push(*id);
        }
        taken
    }
}

struct Computers {
    runner: Runner,
    attempts: Attempts,
    busy: Mutex<Busy>,
}

/// Runs until the process stops, for the guilds that it `serves`.
pub async fn run(runner: &Runner, serves: impl Fn(&GuildId) -> bool) {
    let computers = Arc::new(Computers {
        runner: runner.clone(),
        attempts: Attempts::new(&runner.referee, Job::Think),
        busy: Mutex::default(),
    });
    let freed = lock(&computers.busy).freed.subscribe();
    let round = || async {
        let mut awaited = awaited(&runner.referee).await?;
        awaited.retain(|(_, guild)| serves(guild));
        for campaign in lock(&computers.busy).take(&awaited) {
            let own = computers.clone();
            runner.tasks.spawn(async move {
                own.play(campaign).await;
                let mut busy = lock(&own.busy);
                busy.campaigns.remove(&campaign);
                busy.freed.send_replace(());
            });
        }
        Ok::<_, Failure>(runner.poll)
    };
    runner.repeat("computer player", freed, round).await;
}

/// Has one computer in each campaign give an order, and says whether any was awaited.
pub async fn play_one_each(referee: &Referee) -> Result<bool, Failure> {
    let mut any = false;
    for (campaign, _) in awaited(referee).await? {
        any |= thinking::think(referee, campaign).await?;
    }
    Ok(any)
}

async fn awaited(referee: &Referee) -> Result<Vec<(CampaignId, GuildId)>, Failure> {
    let all = campaigns::thinking(&mut *referee.store().read().await?).await?.into_iter();
    Ok(all.map(|(id, guild)| (CampaignId(id), GuildId(guild))).collect())
}

impl Computers {
    async fn play(&self, campaign: CampaignId) {
        let log = |failure: &Failure| {
            tracing::error!(campaign = campaign.0, "a computer player will try again: {failure}");
        };
        for given in 0..MAX_ORDERS_IN_A_ROW {
            if self.runner.retry(RETRIES, || self.think(campaign), log).await != Some(true) {
                if given == 0 {
                    self.runner.sleep(WHEN_IDLE).await;
                }
                return;
            }
        }
    }

    /// An order that has killed a process is the campaign's first in the next, so only a first order
    /// goes on record.
    async fn think(&self, id: CampaignId) -> Result<bool, Failure> {
        let referee = &self.runner.referee;
        if lock(&self.busy).proven.contains(&id) {
            return thinking::think(referee, id).await;
        }
        let _turn = if self.attempts.begin(&[id]).await?.contains(&id) {
            let Some(turn) = self.attempts.turn_of(id).await? else { return Ok(false) };
            Some(turn)
        } else {
            None
        };
        let was_awaited = thinking::think(referee, id).await?;
        self.attempts.finish(id).await?;
        lock(&self.busy).proven.insert(id);
        Ok(was_awaited)
    }
}

/// No holder can leave the set half changed, so a panic elsewhere does not spoil it.
fn lock(busy: &Mutex<Busy>) -> MutexGuard<'_, Busy> {
    busy.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guild_with_many_computers_leaves_room_for_another_and_its_own_take_turns() {
        let of = |guild: &str, id| (CampaignId(id), GuildId(guild.to_owned()));
        let mut awaited: Vec<_> = (1..=50).map(|id| of("busy", id)).collect();
        let mut busy = Busy::default();
        assert_eq!(busy.take(&awaited), [1, 2].map(CampaignId));
        awaited.push(of("other", 99));
        assert_eq!(busy.take(&awaited), [CampaignId(99)]);
        busy.campaigns.remove(&CampaignId(1));
        assert_eq!(busy.take(&awaited), [CampaignId(3)]);
    }
}
