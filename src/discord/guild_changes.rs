//! Acts on what happens in guilds: deletions, changed permissions, the bot's removal and return.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use serenity::all::{FullEvent, GuildChannel, Interaction};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::survey::{Overwrite, access};
use super::{Bot, rooms};
use crate::referee::Failure;
use crate::store::posts::{Address, ask_for_rooms};
use crate::store::rooms::Built;
use crate::store::{self, Timed, campaigns, outbox, presence};
use crate::text::code;

/// How often one person's commands lead to a look at their roles and at what is parked.
const GLANCE: Duration = Duration::from_secs(10);
const REMOVED: &str = "I have been removed from the server.";

#[derive(Debug)]
pub enum News {
    /// All the guilds of a shard.
    Roster(u32, HashSet<String>),
    /// A guild is there, with these roles and channels, and each channel's access.
    Present(String, HashMap<String, String>),
    Removed(String),
    /// A guild's channel or role.
    Deleted(String, String),
    /// A guild, one of its channels, and that channel's access now.
    Rewired(String, String, String),
    /// The bot's permissions in a guild may have changed.
    Rights(String),
    /// A guild, someone who has just acted in it, and their roles.
    Seen(String, String, Vec<String>),
}

fn access_of(channel: &GuildChannel) -> String {
    access(&channel.permission_overwrites.iter().map(Overwrite::from).collect::<Vec<_>>())
}

/// News of whoever is acting. It can wait until they have their answer.
pub fn seen(event: &FullEvent) -> Option<News> {
    let member = match event {
        FullEvent::InteractionCreate { interaction: Interaction::Command(command) } => {
            command.member.as_deref()?
        }
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            press.member.as_ref()?
        }
        _ => return None,
    };
    let roles = member.roles.iter().map(ToString::to_string).collect();
    Some(News::Seen(member.guild_id.to_string(), member.user.id.to_string(), roles))
}

pub fn note(bot: &Bot, shard: u32, event: &FullEvent) {
    let news = match event {
        FullEvent::Ready { data_about_bot: ready } => {
            News::Roster(shard, ready.guilds.iter().map(|guild| guild.id.to_string()).collect())
        }
        FullEvent::GuildCreate { guild, .. } => {
            let channels =
                guild.channels.values().map(|channel| (channel.id.to_string(), access_of(channel)));
            let roles = guild.roles.keys().map(|role| (role.to_string(), String::new()));
            News::Present(guild.id.to_string(), channels.chain(roles).collect())
        }
        // A guild that is unavailable is having an outage, and will be back.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            News::Removed(incomplete.id.to_string())
        }
        FullEvent::ChannelDelete { channel, .. }
        | FullEvent::CategoryDelete { category: channel } => {
            News::Deleted(channel.guild_id.to_string(), channel.id.to_string())
        }
        FullEvent::ThreadDelete { thread, .. } => {
            News::Deleted(thread.guild_id.to_string(), thread.id.to_string())
        }
        FullEvent::GuildRoleDelete { guild_id, removed_role_id, .. } => {
            News::Deleted(guild_id.to_string(), removed_role_id.to_string())
        }
        FullEvent::ChannelUpdate { new, .. } => {
            News::Rewired(new.guild_id.to_string(), new.id.to_string(), access_of(new))
        }
        FullEvent::ThreadUpdate { new, .. } => News::Rights(new.guild_id.to_string()),
        FullEvent::GuildRoleUpdate { new, .. } => News::Rights(new.guild_id.to_string()),
        FullEvent::GuildMemberUpdate { event, .. } => News::Rights(event.guild_id.to_string()),
        _ => return,
    };
    bot.news.send(news).ok();
}

pub async fn run(bot: Arc<Bot>, mut unread: mpsc::UnboundedReceiver<News>) -> anyhow::Result<()> {
    let (audits, queue) = mpsc::unbounded_channel();
    bot.tasks.spawn(rooms::audit(bot.clone(), queue));
    let (mut glanced, mut since) = (HashSet::new(), Instant::now());
    while let Some(Some(news)) = bot.stop.run_until_cancelled(unread.recv()).await {
        if since.elapsed() > GLANCE {
            (glanced, since) = (HashSet::new(), Instant::now());
        }
        if matches!(&news, News::Seen(guild, person, _) if !glanced.insert(format!("{guild} {person}")))
        {
            continue;
        }
        while let Err(error) = act(&bot, &news).await {
            tracing::error!("a change in a guild will be looked at again: {error}");
            bot.pause(Duration::from_secs(2)).await;
            if bot.stop.is_cancelled() {
                break;
            }
        }
        if let News::Present(guild, _) = news {
            audits.send(guild).ok();
        }
    }
    Ok(())
}

async fn act(bot: &Bot, news: &News) -> store::Result<()> {
    match news {
        News::Roster(shard, present) => {
            let guilds = presence::guilds(&mut *bot.store().read().await?).await?;
            for guild in guilds
                .iter()
                .filter(|id| bot.login.shards.of(id) == *shard && !present.contains(*id))
            {
                removed(bot, guild).await?;
            }
            // The bot may have been killed between marking a channel and pausing its campaign.
            let stranded =
                presence::running_without_channel(&mut *bot.store().read().await?).await?;
            for (campaign, channel) in stranded {
                channel_gone(bot, campaign, &channel).await?;
            }
            Ok(())
        }
        News::Present(guild, there) => {
            if presence::is_gone(&mut *bot.store().read().await?, guild).await? {
                let live = campaigns::live_in_guild(&mut *bot.store().read().await?, guild).await?;
                for campaign in live {
                    bot.mended(campaign, REMOVED).await;
                }
                set_gone(bot, guild, false).await?;
            }
            mend(bot, guild, |built| there.get(&built.id) != Some(&built.access)).await?;
            unpark(bot, guild).await
        }
        News::Removed(guild) => removed(bot, guild).await,
        News::Deleted(guild, id) => {
            mend(bot, guild, |built| built.id == *id).await?;
            let campaign = presence::live_in_channel(&mut *bot.store().read().await?, id).await?;
            match campaign {
                Some(campaign) => channel_gone(bot, campaign, id).await,
                None => unpark(bot, guild).await,
            }
        }
        News::Rewired(guild, id, access) => {
            mend(bot, guild, |built| built.id == *id && built.access != *access).await?;
            unpark(bot, guild).await
        }
        News::Rights(guild) => unpark(bot, guild).await,
        News::Seen(guild, person, roles) => {
            rooms::compare(bot, guild, person, Some(roles)).await?;
            unpark(bot, guild).await
        }
    }
}

/// Asks for the rooms of each campaign that has built something that is now `wrong`.
async fn mend(bot: &Bot, guild: &str, wrong: impl Fn(&Built) -> bool) -> store::Result<()> {
    let built = store::rooms::built(&mut *bot.store().read().await?, guild).await?;
    let campaigns: HashSet<i64> =
        built.iter().filter(|built| wrong(built)).map(|built| built.campaign).collect();
    for campaign in campaigns {
        let mut db = bot.store().write().await?;
        ask_for_rooms(&mut db, campaign, guild).await?;
        db.commit().timed().await?;
        bot.stir();
    }
    Ok(())
}

async fn unpark(bot: &Bot, guild: &str) -> store::Result<()> {
    let parked = outbox::parked_in(&mut *bot.store().read().await?, guild).await?;
    for campaign in parked {
        let mut db = bot.store().write().await?;
        outbox::unpark(&mut db, campaign).await?;
        db.commit().timed().await?;
        bot.stir();
    }
    Ok(())
}

/// False if it was so already.
async fn set_gone(bot: &Bot, id: &str, gone: bool) -> store::Result<bool> {
    let mut db = bot.store().write().await?;
    let was = presence::is_gone(&mut db, id).await?;
    presence::set_gone(&mut db, id, gone).await?;
    db.commit().timed().await?;
    bot.stir();
    Ok(was != gone)
}

/// Pauses a campaign, and tells its GMs why. If the database fails, the caller must come back.
async fn pause(bot: &Bot, campaign: i64, line: String) -> store::Result<()> {
    match bot.referee.alert(campaign, Address::Channel, line, true).await {
        Ok(()) | Err(Failure::Gone) => {}
        Err(Failure::Store(error)) => return Err(error),
        Err(error) => tracing::error!(campaign, "a campaign could not be paused: {error}"),
    }
    Ok(())
}

/// Pauses a guild's campaigns. They are kept, since the bot may be invited again.
pub async fn removed(bot: &Bot, guild: &str) -> store::Result<()> {
    let live = campaigns::live_in_guild(&mut *bot.store().read().await?, guild).await?;
    // The mark alone does not show that they are paused: the bot may have been killed in between.
    let running = presence::any_running(&mut *bot.store().read().await?, guild).await?;
    if set_gone(bot, guild, true).await? || running {
        tracing::info!(guild, "the bot has been removed from a guild");
        for campaign in live {
            let line = format!(
                "{REMOVED} Nothing is lost: invite me again, and then use {}.",
                code("/gm resume")
            );
            pause(bot, campaign, line).await?;
        }
    }
    Ok(())
}

/// It may be called again: the GMs are told once.
pub async fn channel_gone(bot: &Bot, campaign: i64, channel: &str) -> store::Result<()> {
    if set_gone(bot, channel, true).await? {
        tracing::info!(campaign, "a campaign's channel has been deleted");
    }
    let line = format!(
        "The campaign's channel has been deleted. To carry on, use {} here, and then {} in another channel.",
        code("/campaign export"),
        code("/campaign import"),
    );
    pause(bot, campaign, line).await
}
