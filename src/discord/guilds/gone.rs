//! Pauses the campaigns whose guild or channel is gone.

use serenity::all::{ChannelId, GuildId};

use crate::discord::Bot;
use crate::referee::{Alert, AlertKind, Failure};
use crate::store::posts::Address;
use crate::store::{self, Timed, campaigns, presence};
use crate::text::code;

/// Pauses a guild's campaigns. They are kept, since the bot may be invited again.
pub async fn bot_removed(bot: &Bot, guild: GuildId) -> store::Result<()> {
    let guild = &guild.to_string();
    let live = campaigns::live_in_guild(&mut *bot.store().read().await?, guild).await?;
    // The mark alone does not show that they are paused: the bot may have been killed in between.
    let running = presence::any_running(&mut *bot.store().read().await?, guild).await?;
    if mark_gone(bot, guild).await? || running {
        tracing::info!(guild, "the bot has been removed from a guild");
        for campaign in live {
            let line = format!(
                "The bot has been removed from the server. Nothing is lost: \
                 invite it again, and then use {}.",
                code("/gm resume")
            );
            pause(bot, campaign, Alert::new(AlertKind::RemovedFromGuild, line)).await?;
        }
    }
    Ok(())
}

/// Withdraws the alerts about the bot's removal from a guild, if it had been removed.
pub async fn bot_present(bot: &Bot, guild: GuildId) -> store::Result<()> {
    let guild = &guild.to_string();
    if !presence::is_gone(&mut *bot.store().read().await?, guild).await? {
        return Ok(());
    }
    let live = campaigns::live_in_guild(&mut *bot.store().read().await?, guild).await?;
    for campaign in live {
        bot.withdraw_alerts(campaign, &AlertKind::RemovedFromGuild).await;
    }
    let mut db = bot.store().write().await?;
    presence::set_gone(&mut db, guild, false).await?;
    db.commit().timed().await?;
    bot.wake();
    Ok(())
}

/// Pauses a campaign whose own channel has been deleted. The GMs are told once, however often it
/// is called.
pub async fn channel_deleted(bot: &Bot, campaign: i64, channel: ChannelId) -> store::Result<()> {
    if mark_gone(bot, &channel.to_string()).await? {
        tracing::info!(campaign, "a campaign's channel has been deleted");
    }
    let line = format!(
        "The campaign's channel has been deleted. To carry on, use {} here, and then {} in \
         another channel.",
        code("/campaign export"),
        code("/campaign import"),
    );
    pause(bot, campaign, Alert::new(AlertKind::ChannelDeleted, line)).await
}

/// Marks a guild or channel as gone, and returns whether the mark is new.
async fn mark_gone(bot: &Bot, id: &str) -> store::Result<bool> {
    let mut db = bot.store().write().await?;
    let was_gone = presence::is_gone(&mut db, id).await?;
    presence::set_gone(&mut db, id, true).await?;
    db.commit().timed().await?;
    bot.wake();
    Ok(!was_gone)
}

/// Pauses a campaign, and tells its GMs why. If the database fails, the caller must try again.
async fn pause(bot: &Bot, campaign: i64, alert: Alert) -> store::Result<()> {
    match bot.referee.pause_with_alert(campaign, Address::Channel, alert).await {
        Ok(()) | Err(Failure::Gone) => {}
        Err(Failure::Store(error)) => return Err(error),
        Err(error) => tracing::error!(campaign, "a campaign could not be paused: {error}"),
    }
    Ok(())
}
