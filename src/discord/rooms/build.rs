//! Creates the roles, category and rooms that a campaign lacks, and repairs who may enter a room.

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ChannelId, ChannelType, PermissionOverwrite, RoleId};

use super::plan;
use super::workspace::{JobError, Workspace};
use crate::discord::guilds::snapshot::{Channel, access};
use crate::discord::render::{self, clip, limits};
use crate::discord::rest::Call;
use crate::discord::{Bot, permissions};
use crate::referee::Layout;
use crate::report::Message;
use crate::rules::seam::Room;
use crate::store::rooms::GuildObject;
use crate::text::{self, plain};

/// Checks that the guild has room for all the wanted objects that do not exist yet.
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
pub async fn all(work: &mut Workspace<'_>, layout: &Layout, deleted: &[String]) -> Result<()> {
    let home = layout.channel.parse().ok().and_then(|id| work.guild.channel(id));
    let home = home.map_or("campaign".into(), |channel| channel.name.clone());
    for role in plan::roles(layout) {
        if work.role_id(role).is_none() {
            // A role with the GM role's name would let its holders make campaigns.
            let taken = work.guild.roles.iter().map(|role| &role.name);
            let taken: Vec<_> =
                taken.chain([&work.bot.guilds.gm_role]).map(String::as_str).collect();
            let body = json!({ "name": plan::unique(role, &home, &taken), "permissions": "0" });
            work.create(GuildObject::role_key(role), body, String::new()).await?;
        }
    }
    if work.object(GuildObject::CATEGORY).is_none() {
        let taken = work.guild.channels.iter().filter(|it| it.kind == ChannelType::Category);
        let taken: Vec<_> = taken.map(|category| category.name.as_str()).collect();
        let closed = overwrites(work, &[]);
        let body = json!({
            "name": plan::unique(&layout.name, &home, &taken),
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
    let mut roles: Vec<RoleId> = role_names.iter().filter_map(|name| work.role_id(name)).collect();
    roles.sort();
    roles.dedup();
    let allow = permissions::IN_A_ROOM & work.guild.permissions();
    plan::overwrites(work.guild.id, work.bot.login.user, &roles, allow)
}

/// The campaign's category, unless it is full.
fn category_with_space(work: &Workspace<'_>) -> Option<ChannelId> {
    let category = work.channel_id(GuildObject::CATEGORY)?;
    let children = work.guild.channels.iter().filter(|it| it.parent_id == Some(category)).count();
    (children < limits::CATEGORY_CHANNELS).then_some(category)
}

async fn create_room(work: &mut Workspace<'_>, room: &Room, position: usize) -> Result<()> {
    let overwrites = overwrites(work, &room.badges);
    let body = json!({
        "name": plan::slug(&room.name),
        "type": ChannelType::Text,
        "topic": clip(&plain(&room.topic), limits::TOPIC),
        "parent_id": category_with_space(work),
        "position": position,
        "permission_overwrites": overwrites,
    });
    work.create(GuildObject::room_key(room.id.0), body, access(&overwrites)).await
}

/// Resets who may enter a room, and puts it back in the category if it is in none.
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
    let mut body = json!({ "permission_overwrites": overwrites });
    if let Some(category) = new_parent {
        body["parent_id"] = json!(category);
    }
    let call = Call::new(Method::PATCH, format!("/channels/{}", found.id)).body(body);
    let repaired: Channel = work.bot.rest.send_retrying(&call).await?;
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
