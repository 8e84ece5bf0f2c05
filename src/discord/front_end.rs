//! Answers the referee's questions about Discord.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use lru::LruCache;
use serenity::all::ChannelId;
use tokio::sync::OnceCell;

use super::doctor::{self, Quota};
use super::guilds::place::{self, Place};
use super::rest::RestError;
use super::{Bot, locked};
use crate::referee::findings::Finding;
use crate::referee::front_end::{FrontEnd, Visit};
use crate::rules::seam::Refusal;

/// How long a receipt waits for a look at its channel. If that takes longer, the GM hears of an
/// obstacle when the first post fails.
const GLANCE: Duration = Duration::from_millis(600);
const REMEMBERED_CHANNELS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(4095);
/// A thread stays private for good, but a hidden channel may come back.
const REMEMBERED_FOR: Duration = Duration::from_secs(600);

/// Whether a channel is private, once that is known, and since when it has been asked.
type Privacy = (Instant, Arc<OnceCell<bool>>);

struct OnDiscord {
    /// Weak, since the bot holds the referee, which holds this.
    bot: Weak<Bot>,
    privacy: Mutex<LruCache<ChannelId, Privacy>>,
    doctor: Quota,
}

pub fn attach(bot: &Arc<Bot>) {
    bot.referee.set_front_end(Arc::new(OnDiscord {
        bot: Arc::downgrade(bot),
        privacy: Mutex::new(LruCache::new(REMEMBERED_CHANNELS)),
        doctor: Quota::new(),
    }));
}

impl OnDiscord {
    fn privacy_of(&self, channel: ChannelId) -> Arc<OnceCell<bool>> {
        let mut all = locked(&self.privacy);
        let known = all.get_or_insert_mut(channel, || (Instant::now(), Arc::default()));
        if known.0.elapsed() > REMEMBERED_FOR {
            *known = (Instant::now(), Arc::default());
        }
        known.1.clone()
    }
}

impl FrontEnd for OnDiscord {
    /// An interaction gives the bot's permissions, but not whether it is in a private thread.
    fn obstacle<'a>(&'a self, channel: &'a str) -> BoxFuture<'a, Option<String>> {
        Box::pin(async move {
            let (bot, id) = (self.bot.upgrade()?, channel.parse().ok()?);
            let place = tokio::time::timeout(GLANCE, place::look_up(&bot.rest, id)).await;
            matches!(place, Ok(Ok(Place::Hidden))).then(place::out_of_sight)
        })
    }

    fn is_private<'a>(&'a self, channel: &'a str) -> BoxFuture<'a, bool> {
        Box::pin(async move {
            let (Some(bot), Ok(id)) = (self.bot.upgrade(), channel.parse()) else { return true };
            let ask = || async {
                Ok::<_, RestError>(match place::look_up(&bot.rest, id).await? {
                    Place::Visible(channel) => channel.is_private_thread(),
                    Place::Hidden | Place::Deleted => true,
                })
            };
            self.privacy_of(id).get_or_try_init(ask).await.map_or(true, |private| *private)
        })
    }

    fn examine<'a>(&'a self, visit: &'a Visit) -> BoxFuture<'a, Result<Vec<Finding>, Refusal>> {
        Box::pin(async move {
            let stopping = || Refusal::not_now("The bot is stopping. Try again shortly.");
            let bot = self.bot.upgrade().ok_or_else(stopping)?;
            let _run = self.doctor.begin(&visit.guild)?;
            Ok(doctor::from_inside(&bot, visit).await)
        })
    }
}
