//! The steps of a room job. It can be interrupted at any point, and started again.

use anyhow::Result;
use serenity::all::ChannelType;

use super::workspace::Workspace;
use super::{build, grants, plan};
use crate::discord::Bot;
use crate::discord::guilds::snapshot::{GuildSnapshot, access};
use crate::discord::rest::clock;
use crate::store::rooms::{self, GuildObject, Job};

/// Makes one campaign's roles and channels match its seats.
pub async fn reconcile(bot: &Bot, job: &Job) -> Result<()> {
    let layout = bot.referee.layout(job.campaign).await?.filter(|layout| !layout.rooms.is_empty());
    let recorded = rooms::objects(&mut *bot.store().read().await?, &job.guild).await?;
    if layout.is_none() && recorded.iter().all(|row| row.campaign != job.campaign) {
        return Ok(());
    }
    let guild = GuildSnapshot::fetch(bot, job.guild.parse()?).await?;
    let mut work = Workspace { bot, job, guild, objects: Vec::new() };
    let deleted = correct_record(&mut work, &recorded).await?;
    let wanted = layout.as_ref().map(plan::wanted).unwrap_or_default();
    let mut unwanted: Vec<GuildObject> =
        work.objects.iter().filter(|row| !wanted.contains(&row.what)).cloned().collect();
    // Rooms go before their category, which would otherwise spill them into the server's list.
    unwanted.sort_by_key(|row| row.room().is_none());
    for row in unwanted {
        work.delete(&row).await?;
    }
    let Some(layout) = layout else { return Ok(()) };
    // Access is taken away before any is given.
    grants::revoke(&mut work, &layout).await?;
    build::check_space(&work, &wanted)?;
    build::all(&mut work, &layout, &deleted).await?;
    grants::grant(&work, &layout).await
}

/// Compares the record with the guild, and returns the keys of what someone has deleted.
async fn correct_record(work: &mut Workspace<'_>, recorded: &[GuildObject]) -> Result<Vec<String>> {
    let (campaign, mut deleted) = (work.job.campaign, Vec::new());
    for row in recorded.iter().filter(|row| row.campaign == campaign) {
        if row.id.is_empty() {
            match find_unrecorded(&work.guild, row, recorded) {
                Some(id) => work.save(GuildObject { id, ..row.clone() }).await?,
                None => work.forget(row).await?,
            }
        } else if work.guild.role(row.id.parse()?).is_some()
            || work.guild.channel(row.id.parse()?).is_some()
        {
            work.objects.push(row.clone());
        } else {
            deleted.push(row.what.clone());
            work.forget(row).await?;
        }
    }
    Ok(deleted)
}

/// Finds the id of what an earlier try created without getting Discord's answer.
fn find_unrecorded(
    guild: &GuildSnapshot,
    row: &GuildObject,
    recorded: &[GuildObject],
) -> Option<String> {
    let channels = guild.channels.iter().filter(|channel| channel.name == row.name);
    let candidates: Vec<u64> = if row.is_role() {
        guild.roles.iter().filter(|role| role.name == row.name).map(|role| role.id.get()).collect()
    } else if row.room().is_some() {
        let rooms = channels.filter(|channel| {
            channel.kind == ChannelType::Text
                && access(&channel.permission_overwrites) == row.access
        });
        rooms.map(|channel| channel.id.get()).collect()
    } else {
        channels.filter(|it| it.kind == ChannelType::Category).map(|it| it.id.get()).collect()
    };
    candidates
        .into_iter()
        .filter(|id| clock::created_at(*id) >= row.asked - clock::MAX_ERROR)
        .map(|id| id.to_string())
        .find(|id| recorded.iter().all(|other| other.id != *id))
}
