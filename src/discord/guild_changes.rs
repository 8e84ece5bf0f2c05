//! Acts on what happens in guilds: deletions, changed permissions, and the bot's coming and going.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use backon::Retryable;
use serenity::all::GuildId;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::guilds::{Greeter, GuildEvent, gone};
use super::{Bot, retry, rooms, scenes};
use crate::store::posts::ask_for_rooms;
use crate::store::rooms::GuildObject;
use crate::store::{self, Timed, outbox, presence};

/// A person's commands lead to a check of their roles, and of parked work, at most this often.
const BETWEEN_CHECKS: Duration = Duration::from_secs(10);

pub async fn run(
    bot: Arc<Bot>,
    mut events: mpsc::UnboundedReceiver<GuildEvent>,
) -> anyhow::Result<()> {
    let (audits, to_audit) = mpsc::unbounded_channel();
    bot.tasks.spawn(rooms::audit(bot.clone(), to_audit));
    let (mut checked, mut since) = (HashSet::new(), Instant::now());
    let mut greeter = Greeter::default();
    while let Some(Some(event)) = bot.stop.run_until_cancelled(events.recv()).await {
        greeter.notice(&bot, &event);
        if since.elapsed() > BETWEEN_CHECKS {
            (checked, since) = (HashSet::new(), Instant::now());
        }
        if let GuildEvent::MemberActed { guild, user, .. } = event
            && !checked.insert((guild, user))
        {
            continue;
        }
        // It fails only when the bot is stopping, and the next run sees each guild afresh.
        (|| handle(&bot, &event))
            .retry(retry::every(Duration::from_secs(2)))
            .when(|_| !bot.stop.is_cancelled())
            .notify(|error, _| tracing::error!("a change in a guild will be retried: {error}"))
            .await
            .ok();
        if let GuildEvent::Available { guild, .. } = event {
            audits.send(guild).ok();
        }
    }
    Ok(())
}

async fn handle(bot: &Bot, event: &GuildEvent) -> store::Result<()> {
    match event {
        GuildEvent::Connected { shard, guilds } => catch_up(bot, *shard, guilds).await,
        GuildEvent::Available { guild, objects, .. } => {
            gone::bot_present(bot, *guild).await?;
            let found = |row: &GuildObject| objects.get(&row.id.parse().ok()?);
            repair_rooms(bot, *guild, |row| found(row) != Some(&row.access)).await?;
            unpark(bot, *guild).await
        }
        GuildEvent::BotRemoved(guild) => gone::bot_removed(bot, *guild).await,
        GuildEvent::Deleted { guild, id } => {
            let deleted = id.to_string();
            repair_rooms(bot, *guild, |row| row.id == deleted).await?;
            scenes::watch::deleted(bot, &deleted).await?;
            let campaign =
                presence::live_in_channel(&mut *bot.store().read().await?, &deleted).await?;
            match campaign {
                Some(campaign) => gone::channel_deleted(bot, campaign, id.get().into()).await,
                None => unpark(bot, *guild).await,
            }
        }
        GuildEvent::ChannelUpdated { guild, channel, access } => {
            let id = channel.to_string();
            repair_rooms(bot, *guild, |row| row.id == id && row.access != *access).await?;
            scenes::watch::check(bot, *guild, |_, home| home == id).await?;
            unpark(bot, *guild).await
        }
        GuildEvent::PermissionsChanged(guild) => unpark(bot, *guild).await,
        GuildEvent::RoleUpdated(guild) => {
            scenes::watch::check(bot, *guild, |_, _| true).await?;
            unpark(bot, *guild).await
        }
        GuildEvent::MemberActed { guild, user, roles } => {
            rooms::check_roles(bot, *guild, &user.to_string(), Some(roles)).await?;
            unpark(bot, *guild).await
        }
    }
}

/// Pauses the campaigns that lost their guild or channel while a shard was not connected.
async fn catch_up(bot: &Bot, shard: u32, present: &HashSet<GuildId>) -> store::Result<()> {
    let stored = presence::guilds(&mut *bot.store().read().await?).await?;
    for id in stored.iter().filter(|id| bot.login.shards.of(id) == shard) {
        if let Ok(guild) = id.parse()
            && !present.contains(&guild)
        {
            gone::bot_removed(bot, guild).await?;
        }
    }
    // The bot may have been killed between marking a channel and pausing its campaign.
    let stranded = presence::running_without_channel(&mut *bot.store().read().await?).await?;
    for (campaign, channel) in stranded {
        if let Ok(channel) = channel.parse() {
            gone::channel_deleted(bot, campaign, channel).await?;
        }
    }
    Ok(())
}

/// Queues a room job for each campaign that has a role or channel for which `is_wrong` holds.
async fn repair_rooms(
    bot: &Bot,
    guild: GuildId,
    is_wrong: impl Fn(&GuildObject) -> bool,
) -> store::Result<()> {
    let guild = &guild.to_string();
    let objects = store::rooms::objects(&mut *bot.store().read().await?, guild).await?;
    let campaigns: HashSet<i64> =
        objects.iter().filter(|row| is_wrong(row)).map(|row| row.campaign).collect();
    for campaign in campaigns {
        let mut db = bot.store().write().await?;
        ask_for_rooms(&mut db, campaign, guild).await?;
        db.commit().timed().await?;
        bot.wake();
    }
    Ok(())
}

/// Lets the posts and room jobs that wait for a permission in this guild be tried again.
async fn unpark(bot: &Bot, guild: GuildId) -> store::Result<()> {
    let parked = outbox::parked_in(&mut *bot.store().read().await?, &guild.to_string()).await?;
    for campaign in parked {
        let mut db = bot.store().write().await?;
        outbox::unpark(&mut db, campaign).await?;
        db.commit().timed().await?;
        bot.wake();
    }
    Ok(())
}
