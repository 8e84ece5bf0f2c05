//! Reads each of the gateway's events, and hands it to whatever needs it.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serenity::all::GuildId;

use crate::discord::guilds::{Guild, GuildEvent, GuildUpdate};
use crate::discord::incoming::{self, or_default, readable};
use crate::discord::rest::WithId;
use crate::discord::{Bot, intake};

#[derive(Deserialize)]
pub struct Ready {
    pub session_id: String,
    #[serde(default, deserialize_with = "or_default")]
    pub resume_gateway_url: String,
    #[serde(deserialize_with = "readable")]
    guilds: Vec<WithId<GuildId>>,
}

pub fn begin_session(bot: &Bot, shard: u32, ready: &Ready) {
    let guilds: HashSet<GuildId> = ready.guilds.iter().map(|guild| guild.id).collect();
    bot.presence.send_modify(|it| it.begin_session(bot.login.shards, shard, &guilds, bot.now()));
    bot.guild_events.send(GuildEvent::Connected { shard, guilds }).ok();
}

/// Call it in the order of arrival. It never waits.
pub fn event(bot: &Arc<Bot>, name: &str, data: &RawValue) -> Option<()> {
    match name {
        "INTERACTION_CREATE" => intake::receive_interaction(bot, incoming::read(name, data)?),
        "MESSAGE_CREATE" => intake::receive_message(bot, incoming::read(name, data)?),
        "MESSAGE_UPDATE" => intake::receive_edit(bot, incoming::edited(name, data)?),
        _ => guild_update(bot, GuildUpdate::read(name, data)?),
    }
    Some(())
}

fn guild_update(bot: &Bot, update: GuildUpdate) {
    bot.guilds.update(bot.login.user, &update);
    match &update {
        GuildUpdate::Unavailable(guild) => {
            tracing::warn!(%guild, "a guild is unavailable, so none of its turns closes");
            bot.presence.send_modify(|presence| presence.go_down(guild.to_string(), bot.now()));
        }
        GuildUpdate::Available(Guild { id, .. }) | GuildUpdate::BotRemoved(id) => {
            bot.presence.send_if_modified(|presence| presence.come_up(&id.to_string(), bot.now()));
        }
        _ => {}
    }
    if let Some(event) = GuildEvent::of(update) {
        bot.guild_events.send(event).ok();
    }
}
