//! Compares the record of what the bot has made with the guild as it is.

use std::time::Duration;

use anyhow::Result;
use serenity::all::{ChannelId, ChannelType, PermissionOverwriteType};

use super::workspace::Workspace;
use crate::discord::Bot;
use crate::discord::guilds::place::{self, Place};
use crate::discord::guilds::snapshot::{Channel, access};
use crate::discord::rest::clock;
use crate::store::Millis;
use crate::store::rooms::GuildObject;

/// A guild has one job at a time, so this bounds the refusals that it can cause. Discord bans a
/// host that is refused too often.
pub const AFTER_A_REFUSAL: Duration = Duration::from_secs(1);

/// Starts the key of a channel that was asked for, and is not in the list. It may have been made
/// and then hidden, so it is taken down if it turns up.
const LOST: &str = "lost:";
const LOST_IS_SOUGHT_FOR: Millis = 30 * 86_400_000;
/// A request is carried out within this time, or never.
const MADE_WITHIN: Millis = 60_000;

#[derive(Default)]
pub struct Survey {
    /// The keys of what someone has deleted.
    pub deleted: Vec<String>,
    /// The rooms that are not in the list. The first is hidden, and the rest are taken to be.
    pub hidden: Vec<ChannelId>,
}

/// Asks for a channel that is not in the guild's list.
pub async fn look_up(bot: &Bot, id: ChannelId) -> Result<Place> {
    let place = place::look_up(&bot.rest, id).await?;
    if matches!(place, Place::Hidden) {
        bot.runner().sleep(AFTER_A_REFUSAL).await;
    }
    Ok(place)
}

/// Corrects the record, and fills the workspace with what exists.
pub async fn correct_record(work: &mut Workspace<'_>, has_rooms: bool) -> Result<Survey> {
    let (campaign, mut survey) = (work.job.campaign, Survey::default());
    let mut own: Vec<GuildObject> =
        work.recorded.iter().filter(|row| row.campaign == campaign).cloned().collect();
    // What is wanted has the first claim on a channel that both could be.
    own.sort_by_key(|row| row.what.starts_with(LOST));
    for row in own {
        if row.id.is_empty() {
            settle_unanswered(work, row, has_rooms).await?;
        } else if exists(work, &row, &mut survey).await? {
            work.objects.push(row);
        } else {
            work.forget(&row).await?;
            survey.deleted.push(row.what);
        }
    }
    Ok(survey)
}

async fn exists(work: &mut Workspace<'_>, row: &GuildObject, survey: &mut Survey) -> Result<bool> {
    if row.is_role() {
        return Ok(work.guild.role(row.id.parse()?).is_some());
    }
    let (id, is_room) = (row.id.parse()?, row.room().is_some());
    if work.guild.channel(id).is_some() {
        return Ok(true);
    }
    // One hidden room holds the job up, so asking for more would only earn more refusals.
    let is_held_up = is_room && !survey.hidden.is_empty();
    match if is_held_up { Place::Hidden } else { look_up(work.bot, id).await? } {
        Place::Visible(channel) => work.guild.channels.push(channel),
        Place::Hidden => survey.hidden.extend(is_room.then_some(id)),
        Place::Deleted => return Ok(false),
    }
    Ok(true)
}

/// Deals with what an earlier try asked for without getting Discord's answer.
async fn settle_unanswered(
    work: &mut Workspace<'_>,
    row: GuildObject,
    has_rooms: bool,
) -> Result<()> {
    if let Some(id) = find_unanswered(work, &row) {
        return work.save(GuildObject { id, ..row }).await;
    }
    let is_recent = work.bot.rest.clock.now() - row.asked < LOST_IS_SOUGHT_FOR;
    if has_rooms && is_recent && !row.is_role() {
        if row.what.starts_with(LOST) {
            return Ok(());
        }
        work.save(GuildObject { what: format!("{LOST}{}", row.what), ..row.clone() }).await?;
    }
    work.forget(&row).await
}

fn find_unanswered(work: &Workspace<'_>, row: &GuildObject) -> Option<String> {
    let is_category = row.what.ends_with(GuildObject::CATEGORY);
    let kind = if is_category { ChannelType::Category } else { ChannelType::Text };
    let fits = |channel: &&Channel| {
        let overwrites = &channel.permission_overwrites;
        let is_as_asked = if row.what.starts_with(LOST) {
            let bot = PermissionOverwriteType::Member(work.bot.login.user);
            clock::created_at(channel.id.get()) <= row.asked + MADE_WITHIN
                && overwrites.iter().any(|overwrite| overwrite.kind == bot)
        } else {
            is_category || access(overwrites) == row.access
        };
        channel.name == row.name && channel.kind == kind && is_as_asked
    };
    let candidates: Vec<u64> = if row.is_role() {
        let roles = work.guild.roles.iter().filter(|role| role.name == row.name);
        roles.map(|role| role.id.get()).collect()
    } else {
        work.guild.channels.iter().filter(fits).map(|channel| channel.id.get()).collect()
    };
    candidates
        .into_iter()
        .filter(|id| clock::created_at(*id) >= row.asked - clock::MAX_ERROR)
        .map(|id| id.to_string())
        .find(|id| work.recorded.iter().chain(&work.objects).all(|other| other.id != *id))
}
