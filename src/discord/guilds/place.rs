//! One channel or thread: whether it is still there, and what the bot may do in it.
//!
//! A guild's list leaves out its threads, and every channel that the bot cannot see. So only asking
//! for the channel itself can show that it has been deleted.

use serenity::all::{ChannelId, GuildId, Permissions};

use super::snapshot::{Channel, GuildSnapshot};
use crate::discord::rest::{Call, Rest, RestError, code};
use crate::discord::{Bot, permissions};
use crate::text::bold;

pub enum Place {
    Visible(Channel),
    /// The bot lacks View Channel there, or it is a private thread that the bot is not in.
    Hidden,
    Deleted,
}

pub async fn look_up(rest: &Rest, id: ChannelId) -> Result<Place, RestError> {
    match rest.send_retrying(&Call::get(format!("/channels/{id}"))).await {
        Ok(channel) => Ok(Place::Visible(channel)),
        Err(error) if error.has_code(code::UNKNOWN_CHANNEL) => Ok(Place::Deleted),
        Err(RestError::Refused { status: 403, .. }) => Ok(Place::Hidden),
        Err(error) => Err(error),
    }
}

/// Asks Discord only if the channel is not in the guild's list.
async fn find(bot: &Bot, guild: &GuildSnapshot, id: ChannelId) -> Result<Place, RestError> {
    match guild.channel(id) {
        Some(channel) => Ok(Place::Visible(channel.clone())),
        None => look_up(&bot.rest, id).await,
    }
}

/// Why the bot cannot post in a [`Place::Hidden`]. Discord does not say which kind it is.
pub fn out_of_sight() -> String {
    format!(
        "it cannot see it. Give it {} there or, in a private thread, mention the bot to add it",
        bold("View Channel")
    )
}

/// Why the bot cannot post in a channel that it can see, as a clause about the bot.
pub fn obstacle_in(guild: &GuildSnapshot, channel: &Channel) -> Option<String> {
    let held = guild.permissions_in(channel);
    let Some(thread) = &channel.thread_metadata else {
        let names = permissions::missing_list(held, permissions::TO_POST)?;
        return Some(format!("it lacks {names} there"));
    };
    if thread.locked && !held.manage_threads() {
        return Some("the thread is locked, so unlock it".into());
    }
    let names = permissions::missing_list(held, permissions::TO_POST_IN_THREAD)?;
    Some(format!("it lacks {names} in the channel that holds the thread"))
}

/// Why the bot cannot post there, if a permission or a lock is the cause.
pub async fn obstacle(
    bot: &Bot,
    guild: GuildId,
    id: ChannelId,
) -> Result<Option<String>, RestError> {
    let guild = GuildSnapshot::fetch(bot, guild).await?;
    Ok(match find(bot, &guild, id).await? {
        Place::Visible(channel) => obstacle_in(&guild, &channel),
        Place::Hidden => Some(out_of_sight()),
        Place::Deleted => None,
    })
}

/// The bot's permissions in a channel or thread.
pub async fn held(bot: &Bot, guild: GuildId, id: ChannelId) -> Result<Permissions, RestError> {
    let guild = GuildSnapshot::fetch(bot, guild).await?;
    Ok(match find(bot, &guild, id).await? {
        Place::Visible(channel) => guild.permissions_in(&channel),
        Place::Hidden | Place::Deleted => Permissions::empty(),
    })
}
