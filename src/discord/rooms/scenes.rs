//! Takes people out of the threads of past scenes once they have lost the seat that they were there
//! for, and takes the threads down with the rooms.

use anyhow::Result;
use tokio::sync::OnceCell;

use super::workspace;
use crate::discord::Bot;
use crate::discord::guilds::snapshot::GuildSnapshot;
use crate::discord::scenes::thread::{self, Thread};
use crate::referee::CampaignId;
use crate::referee::jobs::scenes;
use crate::store::rooms::Job;
use crate::store::{Timed, threads};

pub async fn tidy(bot: &Bot, job: &Job) -> Result<()> {
    let rows = threads::of_campaign(&mut *bot.store().read().await?, job.campaign).await?;
    if rows.is_empty() {
        return Ok(());
    }
    let table = scenes::table(&bot.referee, CampaignId(job.campaign)).await?;
    let table = table.filter(|table| table.keeps_threads);
    let (guild, guild_id) = (OnceCell::new(), job.guild.parse()?);
    for row in rows {
        let intruders = match &table {
            // The outbox asks for another job when it has locked this one.
            Some(_) if row.is_open() => continue,
            Some(table) => thread::intruders(bot, &row, table).await?,
            None => Vec::new(),
        };
        if table.is_some() && intruders.is_empty() {
            continue;
        }
        workspace::begin(bot, job).await?.commit().timed().await?;
        let guild = guild.get_or_try_init(|| GuildSnapshot::fetch(bot, guild_id)).await?;
        // What the bot may not do now is no reason to hold the rooms' posts up.
        let thread = Thread::find(bot, &row).await?.filter(|thread| thread.is_managed(guild));
        match (thread, &table) {
            (Some(mut thread), Some(table)) => thread.remove(&intruders, table).await?,
            (None, Some(_)) => {}
            (thread, None) => {
                if let Some(thread) = thread {
                    thread.delete().await?;
                }
                let mut db = workspace::begin(bot, job).await?;
                threads::forget(&mut db, &row).await?;
                db.commit().timed().await?;
            }
        }
    }
    Ok(())
}
