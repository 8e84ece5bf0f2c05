//! Creates the roles, category and rooms that a campaign lacks, and repairs who may enter a room.

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ChannelId, ChannelType, PermissionOverwrite, PermissionOverwriteType, RoleId};

use super::plan;
use super::workspace::{JobError, Workspace};
use crate::discord::guilds::place::Place;
use crate::discord::guilds::snapshot::{Channel, access};
use crate::discord::render::{self, clip, limits};
use crate::discord::rest::{Call, RestError};
use crate::discord::{Bot, permissions};
use crate::referee::{Layout, watcher_role};
use crate::report::Message;
use crate::rules::seam::Room;
use crate::store::rooms::GuildObject;
use crate::text::{self, plain};

/// What a role is called if its campaign is in a private thread. The whole guild sees its roles.
const PLAIN_ROLE: &str = "gunbai";

/// Checks that the guild has room for all the wanted objects that do not exist yet. Hidden channels
/// cannot be counted, so Discord may refuse all the same.
pub fn check_space(work: &Workspace<'_>, wanted: &[String]) -> Result<(), JobError> {
    let missing = wanted.iter().filter(|key| work.object(key).is_none());
    let (roles, channels): (Vec<_>, Vec<_>) =
        missing.partition(|key| GuildObject::is_role_key(key));
    for (noun, needed, existing, max) in [
        ("role", roles.len(), work.guild.roles.len(), limits::GUILD_ROLES),
        ("channel", channels.len(), work.guild.channels.len(), limits::GUILD_CHANNELS),
    ] {
        if needed > 0 && existing + needed > max {
            let excess = text::count(existing + needed - max, noun);
            return Err(JobError::NeedsStaff(format!(
                "A server can have {max} {noun}s, so delete {excess} to make space."
            )));
        }
    }
    Ok(())
}

/// Creates or repairs everything in the layout. `deleted` has the keys of what someone deleted.
pub async fn all(
    work: &mut Workspace<'_>,
    layout: &Layout,
    home: &Place,
    deleted: &[String],
) -> Result<()> {
    let is_secret = !matches!(home, Place::Visible(channel) if !channel.is_private_thread());
    let home = match home {
        Place::Visible(it) if it.thread_metadata.is_none() && work.guild.is_open(it) => &it.name,
        _ => "campaign",
    };
    for role in plan::roles(layout) {
        if work.role_id(role).is_none() {
            // A role with the GM role's name would let its holders make campaigns.
            let taken = work.guild.roles.iter().map(|role| &role.name);
            let taken: Vec<_> =
                taken.chain([&work.bot.guilds.gm_role]).map(String::as_str).collect();
            let name = if is_secret {
                plan::unique(PLAIN_ROLE, "room", &[&taken[..], &[PLAIN_ROLE]].concat())
            } else {
                plan::unique(role, home, &taken)
            };
            let body = json!({ "name": name, "permissions": "0" });
            work.create(GuildObject::role_key(role), body, String::new()).await?;
        }
    }
    if work.object(GuildObject::CATEGORY).is_none() {
        let listed = work.guild.channels.iter().filter(|it| it.kind == ChannelType::Category);
        // Another campaign's category may be hidden.
        let made = work.recorded.iter().filter(|row| row.campaign != work.job.campaign);
        let made = made.filter(|row| row.what == GuildObject::CATEGORY).map(|row| &row.name);
        let taken: Vec<_> = listed.map(|it| &it.name).chain(made).map(String::as_str).collect();
        let closed = overwrites(work, &[]);
        let body = json!({
            "name": plan::unique(&layout.name, home, &taken),
            "type": ChannelType::Category,
            "permission_overwrites": closed,
        });
        work.create(GuildObject::CATEGORY.into(), body, access(&closed)).await?;
    }
    for (position, room) in layout.rooms.iter().enumerate() {
        let key = GuildObject::room_key(room.id.0);
        if let Some(row) = work.object(&key).cloned() {
            repair_room(work, row, room).await?;
            continue;
        }
        create_room(work, room, position).await?;
        if deleted.contains(&key)
            && let Some(channel) = work.channel_id(&key)
        {
            explain_empty_room(work.bot, channel).await;
        }
    }
    Ok(())
}

fn overwrites(work: &Workspace<'_>, role_names: &[String]) -> Vec<PermissionOverwrite> {
    let (watcher, held) = (watcher_role(), work.guild.permissions());
    let writers = role_names.iter().filter(|name| **name != watcher);
    let mut roles: Vec<RoleId> = writers.filter_map(|name| work.role_id(name)).collect();
    roles.sort();
    roles.dedup();
    let allow = permissions::IN_A_ROOM & held;
    let mut all = plan::overwrites(work.guild.id, work.bot.login.user, &roles, allow);
    let watchers = work.role_id(&watcher).filter(|_| role_names.contains(&watcher));
    all.extend(watchers.map(|role| PermissionOverwrite {
        kind: PermissionOverwriteType::Role(role),
        allow: permissions::TO_READ & held,
        deny: permissions::TO_BE_HEARD & held,
    }));
    all
}

/// The campaign's category, unless it looks full or the bot may not use it.
fn category_with_space(work: &Workspace<'_>) -> Option<ChannelId> {
    let category = work.channel_id(GuildObject::CATEGORY)?;
    work.check_channel(category).ok()?;
    let children = work.guild.channels.iter().filter(|it| it.parent_id == Some(category)).count();
    (children < limits::CATEGORY_CHANNELS).then_some(category)
}

/// Whether Discord may have refused because the category is full of channels that are hidden.
fn may_be_full(error: &RestError) -> bool {
    const INVALID_BODY: u64 = 50035;
    error.has_code(INVALID_BODY)
}

async fn create_room(work: &mut Workspace<'_>, room: &Room, position: usize) -> Result<()> {
    let overwrites = overwrites(work, &room.badges);
    let mut body = json!({
        "name": plan::slug(&room.name),
        "type": ChannelType::Text,
        "topic": clip(&plain(&room.topic), limits::TOPIC),
        "parent_id": category_with_space(work),
        "position": position,
        "permission_overwrites": overwrites,
    });
    let (key, access) = (GuildObject::room_key(room.id.0), access(&overwrites));
    match work.create(key.clone(), body.clone(), access.clone()).await {
        Err(error)
            if body["parent_id"].is_string() && error.downcast_ref().is_some_and(may_be_full) =>
        {
            body["parent_id"] = Value::Null;
            work.create(key, body, access).await
        }
        outcome => outcome,
    }
}

/// Resets who may enter a room, and puts it back in the category if it is in none. A hidden room is
/// left as it is.
async fn repair_room(work: &mut Workspace<'_>, row: GuildObject, room: &Room) -> Result<()> {
    let Some(found) = work.guild.channel(row.id.parse()?).cloned() else { return Ok(()) };
    let overwrites = overwrites(work, &room.badges);
    let wanted = access(&overwrites);
    let new_parent = if found.parent_id.is_none() { category_with_space(work) } else { None };
    if row.access != wanted {
        work.save(GuildObject { access: wanted.clone(), ..row }).await?;
    }
    if new_parent.is_none() && access(&found.permission_overwrites) == wanted {
        return Ok(());
    }
    work.check_channel(found.id)?;
    let edit = |body| Call::new(Method::PATCH, format!("/channels/{}", found.id)).body(body);
    let (rest, mut body) = (&work.bot.rest, json!({ "permission_overwrites": overwrites }));
    let in_place = edit(body.clone());
    if let Some(category) = new_parent {
        body["parent_id"] = json!(category);
    }
    let repaired: Channel = match rest.send_retrying(&edit(body)).await {
        Err(error) if new_parent.is_some() && may_be_full(&error) => {
            rest.send_retrying(&in_place).await?
        }
        outcome => outcome?,
    };
    work.guild.channels.retain(|channel| channel.id != repaired.id);
    work.guild.channels.push(repaired);
    Ok(())
}

/// Says why a room is empty. Nothing depends on it, so it is tried only once.
async fn explain_empty_room(bot: &Bot, channel: ChannelId) {
    let line = format!(
        "This room was deleted, so the bot has created it again. {} shows what was in it.",
        text::code("/history")
    );
    for part in render::parts(&Message::text(line)) {
        bot.rest.send::<Value>(&Call::create_message(channel, part.body())).await.ok();
    }
}
