//! Lets computer players give their orders, apart from the timer so that thinking delays no close.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::watch;

use super::{Bot, locked};
use crate::store::campaigns;

const AT_ONCE: usize = 4;
/// Orders that one campaign gives before others have a turn.
const IN_A_ROW: usize = 20;

#[derive(Default)]
struct Thinking {
    busy: HashSet<i64>,
    /// The campaign that was taken last. The next round starts after it.
    last: i64,
    /// Wakes the service when a place is free.
    freed: watch::Sender<()>,
}

pub async fn run(bot: Arc<Bot>) -> anyhow::Result<()> {
    let thinking = Arc::new(Mutex::new(Thinking::default()));
    let freed = locked(&thinking).freed.subscribe();
    bot.serve("computer player", freed, || round(&bot, &thinking)).await;
    Ok(())
}

async fn round(bot: &Arc<Bot>, thinking: &Arc<Mutex<Thinking>>) -> anyhow::Result<Duration> {
    let mut awaited = campaigns::thinking(&mut *bot.store().read().await?).await?;
    let (shards, mut state) = (bot.login.shards, locked(thinking));
    awaited.retain(|(campaign, guild)| {
        shards.own().contains(&shards.of(guild)) && !state.busy.contains(campaign)
    });
    awaited.sort_by_key(|(campaign, _)| *campaign <= state.last);
    for (campaign, _) in awaited.into_iter().take(AT_ONCE - state.busy.len()) {
        state.busy.insert(campaign);
        state.last = campaign;
        bot.tasks.spawn(think(bot.clone(), thinking.clone(), campaign));
    }
    Ok(bot.nap(None))
}

async fn think(bot: Arc<Bot>, thinking: Arc<Mutex<Thinking>>, campaign: i64) {
    for given in (0..IN_A_ROW).take_while(|_| !bot.stop.is_cancelled()) {
        let pause = match bot.referee.think(campaign).await {
            Ok(true) => continue,
            Ok(false) if given > 0 => break,
            // It is marked as waiting and yet has nothing to do: do not spin on that.
            Ok(false) => Duration::from_millis(250),
            Err(error) => {
                tracing::error!(campaign, "a computer player will try again: {error}");
                Duration::from_secs(5)
            }
        };
        bot.pause(pause).await;
        break;
    }
    let mut state = locked(&thinking);
    state.busy.remove(&campaign);
    state.freed.send_replace(());
}
