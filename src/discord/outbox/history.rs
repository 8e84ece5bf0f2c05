//! Finds out from a channel's history whether a post was made, once its nonce is too old to tell.

use serde::Deserialize;
use serenity::all::GenericId;

use crate::discord::render::{Embed, Part};
use crate::discord::rest::{Call, RestError};
use crate::discord::survey::Survey;
use crate::discord::{Bot, skew};
use crate::store::Millis;
use crate::store::outbox::Held;

const PAGE: usize = 100;
const MAX_PAGES: usize = 10;
/// For the error in what is known of Discord's clock.
const MARGIN: Millis = 3000;

pub enum Found {
    Posted(u64),
    NotPosted,
    Unreadable,
}

#[derive(Deserialize)]
struct Author {
    id: GenericId,
}

#[derive(Deserialize)]
struct Earlier {
    id: GenericId,
    author: Author,
    content: String,
    embeds: Vec<Embed>,
    /// Set on an answer to an interaction.
    webhook_id: Option<String>,
}

/// Looks for the very same words from the bot, after the lane's last post and the first attempt at
/// this one.
pub async fn look_up(
    bot: &Bot,
    guild: Option<&str>,
    channel: &str,
    post: &Held,
    part: &Part,
) -> Result<Found, RestError> {
    let read = |query: String| Call::get(format!("/channels/{channel}/messages?{query}"));
    let tried = bot.rest.skew.now() - (bot.now() - post.tried);
    let start = skew::first_id(tried - MARGIN).max(post.follows as u64);
    let mut after = start;
    for _ in 0..MAX_PAGES {
        let page: Vec<Earlier> =
            match bot.rest.insist(&read(format!("after={after}&limit={PAGE}"))).await {
                Err(RestError::Refused { status: 403, .. }) if guild.is_some() => {
                    return Ok(Found::Unreadable);
                }
                page => page?,
            };
        let own = page.iter().filter(|each| {
            each.author.id.get() == bot.login.user.get() && each.webhook_id.is_none()
        });
        if let Some(id) =
            own.filter(|each| part.is(&each.content, &each.embeds)).map(|each| each.id.get()).min()
        {
            return Ok(Found::Posted(id));
        }
        after = page.iter().map(|each| each.id.get()).fold(after, u64::max);
        if page.len() == PAGE {
            continue;
        }
        // Without Read Message History the list is empty, and there is no error.
        let Some(guild) = guild.filter(|_| after == start) else { return Ok(Found::NotPosted) };
        let any: Vec<Earlier> = bot.rest.insist(&read("limit=1".into())).await?;
        let readable = !any.is_empty()
            || Survey::take(bot, guild)
                .await?
                .rights_in(channel)
                .is_some_and(|held| held.read_message_history());
        return Ok(if readable { Found::NotPosted } else { Found::Unreadable });
    }
    Ok(Found::Unreadable)
}
