//! Says hello to a guild that the bot has just joined.
//!
//! Discord announces a guild in the same way at a join, at every connection and after an outage. Only
//! at a join is it missing from the list with which the session began.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;
use serenity::all::{ChannelId, ChannelType, GuildId};

use super::events::GuildEvent;
use super::place;
use super::snapshot::{Channel, GuildSnapshot};
use crate::discord::rest::Call;
use crate::discord::{Bot, render};
use crate::referee;
use crate::store::{Timed, campaigns};

/// The guilds that this process knows the bot to be in.
#[derive(Default)]
pub struct Greeter(HashSet<GuildId>);

impl Greeter {
    /// Call it with every event, in order. It never waits.
    pub fn notice(&mut self, bot: &Arc<Bot>, event: &GuildEvent) {
        match event {
            GuildEvent::Connected { shard, guilds } => {
                self.0.retain(|guild| bot.login.shards.of(&guild.to_string()) != *shard);
                self.0.extend(guilds);
            }
            GuildEvent::BotRemoved(guild) => drop(self.0.remove(guild)),
            GuildEvent::Available { guild, channels, system_channel, .. } => {
                let is_join = self.0.insert(*guild);
                if is_join && !channels.is_empty() {
                    let join =
                        Join { guild: *guild, channels: channels.clone(), system: *system_channel };
                    bot.tasks.spawn(join.greet(bot.clone()));
                }
            }
            _ => {}
        }
    }
}

struct Join {
    guild: GuildId,
    /// Those that were there at the join. One made since has some purpose of its own.
    channels: Vec<ChannelId>,
    system: Option<ChannelId>,
}

impl Join {
    async fn greet(self, bot: Arc<Bot>) {
        if let Some(Err(error)) = bot.stop.run_until_cancelled(self.post(&bot)).await {
            tracing::warn!(guild = %self.guild, "the bot could not say hello: {error}");
        }
    }

    async fn post(&self, bot: &Bot) -> anyhow::Result<()> {
        let guild = self.guild.to_string();
        // A guild that invites the bot back to its wars needs no introduction.
        if !campaigns::live_in_guild(&mut *bot.store().read().await?, &guild).await?.is_empty() {
            return Ok(());
        }
        let Some(channel) = self.channel(&GuildSnapshot::fetch(bot, self.guild).await?) else {
            return Ok(());
        };
        // The join is noted as a request is, under the guild's id, and before the post. So a kill can
        // cost the hello, and neither a kill nor a second process can make two.
        let mut db = bot.store().write().await?;
        let is_first = campaigns::note_request(&mut db, self.guild.into(), bot.now()).await?;
        db.commit().timed().await?;
        if is_first && let Some(part) = render::parts(&referee::hello()).pop() {
            let body = part.body().silent(true).nonce(format!("h{guild}"));
            let call = Call::create_message(channel, body).for_guild(&guild);
            bot.rest.send_retrying::<Value>(&call).await?;
        }
        Ok(())
    }

    /// The system channel, or else the highest text channel, among those that the bot may post in.
    fn channel(&self, guild: &GuildSnapshot) -> Option<ChannelId> {
        let is_open = |channel: &&Channel| {
            channel.kind == ChannelType::Text
                && self.channels.contains(&channel.id)
                && place::obstacle_in(guild, channel).is_none()
        };
        let rank = |channel: &&Channel| {
            let category = channel.parent_id.and_then(|id| guild.channel(id));
            let category = category.map(|category| (category.position, category.id));
            (Some(channel.id) != self.system, category, channel.position, channel.id)
        };
        guild.channels.iter().filter(is_open).min_by_key(rank).map(|channel| channel.id)
    }
}
