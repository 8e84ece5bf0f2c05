//! Notices, between posts, that a thread is gone or that a player may have come to see them all.

use serenity::all::{GuildId, RoleId};

use crate::discord::{Bot, permissions};
use crate::referee::jobs::scenes;
use crate::referee::{CampaignId, Failure};
use crate::store::{self, Timed, people, threads};

/// Has the open threads checked of each campaign that `is_meant` picks by its id and its channel.
pub async fn check(
    bot: &Bot,
    guild: GuildId,
    is_meant: impl Fn(i64, &str) -> bool,
) -> store::Result<()> {
    let idle = threads::idle_in(&mut *bot.store().read().await?, &guild.to_string()).await?;
    for (campaign, _) in idle.into_iter().filter(|(campaign, home)| is_meant(*campaign, home)) {
        match scenes::check_threads(&bot.referee, CampaignId(campaign)).await {
            Ok(()) => {}
            Err(Failure::Store(error)) => return Err(error),
            Err(error) => tracing::warn!(campaign, "its scenes were not checked: {error}"),
        }
    }
    Ok(())
}

/// Has the threads checked where someone plays whose roles show them every one.
pub async fn roles_seen(
    bot: &Bot,
    guild: GuildId,
    person: &str,
    roles: &[RoleId],
) -> store::Result<()> {
    let held = bot.guilds.permissions_of(guild, roles).unwrap_or_default();
    if !held.intersects(permissions::SHOW_ALL_THREADS) {
        return Ok(());
    }
    let own = people::memberships(&mut *bot.store().read().await?, person).await?;
    let plays = |id: i64, _: &str| own.iter().any(|it| it.campaign == id && it.only_plays());
    check(bot, guild, plays).await
}

/// Notes that something has been deleted, if it was a scene's thread.
pub async fn deleted(bot: &Bot, id: &str) -> store::Result<()> {
    let row = threads::with_id(&mut *bot.store().read().await?, id).await?;
    let Some(row) = row else { return Ok(()) };
    let mut db = bot.store().write().await?;
    threads::note_deleted(&mut db, &row).await?;
    db.commit().timed().await
}
