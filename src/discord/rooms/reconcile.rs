//! The steps of a room job. It can be interrupted at any point, and started again.

use anyhow::Result;
use serenity::all::ChannelId;

use super::workspace::{JobError, Workspace};
use super::{build, grants, plan, scenes, survey, thread};
use crate::discord::Bot;
use crate::discord::guilds::place::Place;
use crate::discord::guilds::snapshot::GuildSnapshot;
use crate::referee::Layout;
use crate::store::rooms::{self, GuildObject, Job};
use crate::text;

/// Makes one campaign's roles, its channels and the members of its threads match its seats.
pub async fn reconcile(bot: &Bot, job: &Job) -> Result<()> {
    let layout = bot.referee.layout(job.campaign).await?;
    let with_rooms = layout.as_ref().filter(|layout| !layout.rooms.is_empty());
    let recorded = rooms::objects(&mut *bot.store().read().await?, &job.guild).await?;
    let guild = if with_rooms.is_some() || recorded.iter().any(|it| it.campaign == job.campaign) {
        Some(GuildSnapshot::fetch(bot, job.guild.parse()?).await?)
    } else {
        None
    };
    let home = match layout.as_ref().and_then(|layout| layout.channel.parse().ok()) {
        Some(id) => match guild.as_ref().and_then(|guild| guild.channel(id)) {
            Some(listed) => Place::Visible(listed.clone()),
            None => survey::look_up(bot, id).await?,
        },
        None => Place::Deleted,
    };
    let mut built = Ok(());
    if let Some(guild) = guild {
        let mut work = Workspace { bot, job, guild, recorded, objects: Vec::new() };
        built = rooms_and_roles(&mut work, with_rooms, &home).await;
    }
    // Rooms that are stuck must not keep a player out of the thread, or in a scene's.
    built.and(thread::admit(bot, job, &home).await).and(scenes::tidy(bot, job).await)
}

async fn rooms_and_roles(
    work: &mut Workspace<'_>,
    layout: Option<&Layout>,
    home: &Place,
) -> Result<()> {
    let survey = survey::correct_record(work, layout.is_some()).await?;
    let wanted = layout.map(plan::wanted).unwrap_or_default();
    let left_standing = take_down(work, &wanted).await?;
    if let Some(layout) = layout {
        // Access is taken away before any is given.
        grants::revoke(work, layout).await?;
        build::check_space(work, &wanted)?;
        build::all(work, layout, home, &survey.deleted).await?;
        grants::grant(work, layout).await?;
    }
    // Nobody can tell who may read a hidden room, so the job stays, and the rooms' posts wait.
    match hidden_advice(&survey.hidden).or(left_standing) {
        Some(advice) => Err(JobError::NeedsStaff(advice).into()),
        None => Ok(()),
    }
}

/// Deletes all that it can of what is not wanted. If any is left, returns the advice for the GM.
async fn take_down(work: &mut Workspace<'_>, wanted: &[String]) -> Result<Option<String>> {
    let mut unwanted: Vec<GuildObject> =
        work.objects.iter().filter(|row| !wanted.contains(&row.what)).cloned().collect();
    // Rooms go before their category, which would otherwise spill them into the server's list.
    let is_category = |row: &GuildObject| row.what == GuildObject::CATEGORY;
    unwanted.sort_by_key(|row| (row.is_role(), is_category(row)));
    let mut advice = None;
    for row in unwanted {
        if advice.is_some() && is_category(&row) {
            continue;
        }
        if let Err(error) = work.delete(&row).await {
            let Some(JobError::NeedsStaff(line)) = error.downcast_ref() else { return Err(error) };
            advice.get_or_insert_with(|| line.clone());
        }
    }
    Ok(advice)
}

fn hidden_advice(hidden: &[ChannelId]) -> Option<String> {
    let (first, more) = hidden.split_first()?;
    let mut advice = plan::give_back(&text::bold("View Channel"), *first);
    if !more.is_empty() {
        advice += &format!(" It cannot find {} either.", text::count(more.len(), "other room"));
    }
    Some(advice)
}
