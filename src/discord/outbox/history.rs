//! Finds out from a channel's history whether a post was made, once its nonce is too old to tell.

use serde::Deserialize;
use serenity::all::{ChannelId, GuildId, MessageId, UserId, WebhookId};

use crate::discord::Bot;
use crate::discord::guilds::place;
use crate::discord::render::Embed;
use crate::discord::rest::{Call, RestError, WithId, clock};
use crate::store::outbox::LeasedPost;

const PAGE: usize = 100;
const MAX_PAGES: usize = 10;

pub enum Found {
    Posted(MessageId),
    NotPosted,
    Unreadable,
}

#[derive(Deserialize)]
struct PastMessage {
    id: MessageId,
    author: WithId<UserId>,
    content: String,
    embeds: Vec<Embed>,
    /// Set on an answer to an interaction.
    webhook_id: Option<WebhookId>,
}

/// Looks for a message from the bot with the right text and embeds, later than both the lane's last
/// post and the first attempt at this one. `guild` is `None` for a DM, and `share_of` is
/// the campaign's guild even then.
pub async fn look_up(
    bot: &Bot,
    guild: Option<GuildId>,
    share_of: &str,
    channel: ChannelId,
    post: &LeasedPost,
    is_it: impl Fn(&str, &[Embed]) -> bool,
) -> Result<Found, RestError> {
    let read = |query: &str| {
        Call::get(format!("/channels/{channel}/messages?{query}")).for_guild(share_of)
    };
    let tried = bot.rest.clock.now() - (bot.now() - post.tried);
    let start = clock::first_id(tried - clock::MAX_ERROR).max(post.follows as u64);
    let mut after = start;
    for _ in 0..MAX_PAGES {
        let call = read(&format!("after={after}&limit={PAGE}"));
        let page: Vec<PastMessage> = match bot.rest.send_retrying(&call).await {
            Err(RestError::Refused { status: 403, .. }) if guild.is_some() => {
                return Ok(Found::Unreadable);
            }
            page => page?,
        };
        let own =
            page.iter().filter(|it| it.author.id == bot.login.user && it.webhook_id.is_none());
        if let Some(id) = own.filter(|it| is_it(&it.content, &it.embeds)).map(|it| it.id).min() {
            return Ok(Found::Posted(id));
        }
        after = page.iter().map(|each| each.id.get()).fold(after, u64::max);
        if page.len() == PAGE {
            continue;
        }
        // Without Read Message History the list is empty, and there is no error.
        let (Some(guild), true) = (guild, after == start) else { return Ok(Found::NotPosted) };
        let any: Vec<PastMessage> = bot.rest.send_retrying(&read("limit=1")).await?;
        let readable =
            !any.is_empty() || place::held(bot, guild, channel).await?.read_message_history();
        return Ok(if readable { Found::NotPosted } else { Found::Unreadable });
    }
    Ok(Found::Unreadable)
}
