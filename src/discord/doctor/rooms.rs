//! Making a role, a category and a room as a campaign does, and deleting them again.

use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ChannelId, ChannelType, Permissions, RoleId, UserId};

use super::posting::{self, NotPosted, delete};
use super::{Doctor, Targets, trouble};
use crate::discord::guilds::snapshot::GuildSnapshot;
use crate::discord::permissions;
use crate::discord::rest::{Call, RestError, WithId, code};
use crate::discord::rooms::plan;
use crate::referee::findings::{Check, Finding};
use crate::text;

/// Longer than any name that a scenario can give a role, a category or a room.
pub const NAME: &str = "gunbai doctor: only a test, and safe to delete at any time";
const ROOM_NAME: &str = "gunbai-doctor-only-a-test-and-safe-to-delete-at-any-time";

pub async fn try_them(
    doctor: &mut Doctor<'_>,
    guild: &GuildSnapshot,
    targets: &Targets,
) -> Vec<Finding> {
    // First too, since what an earlier run has left may take up the last free place.
    clean_up(doctor, guild).await;
    let both = [Check::Role, Check::Room];
    if !targets.needs_rooms {
        return both.map(|check| check.untried("this campaign's rooms go by DM")).into();
    }
    if let Some(names) = permissions::missing_list(guild.permissions(), permissions::FOR_ROOMS) {
        let advice = format!(
            "give the bot's role {names} in the server's settings, or play without rooms: in a \
             campaign's lobby, use {}.",
            text::code("/campaign option name:rooms value:dm")
        );
        return both.map(|check| check.fails(&advice)).into();
    }
    let role = make_role(doctor, guild).await;
    let given = match &role {
        Ok(role) => give(doctor, guild, *role, targets.person.unwrap_or(doctor.bot)).await,
        Err(advice) => Err(advice.clone()),
    };
    let room = make_room(doctor, guild, role.ok()).await;
    // Looked up afresh, since a request may have been carried out and its answer lost.
    doctor.left_behind.retain(|what| *what == "post");
    match GuildSnapshot::fetch_as(doctor.rest, doctor.bot, guild.id).await {
        Ok(guild) => clean_up(doctor, &guild).await,
        Err(_) => doctor.left_behind.extend(["room", "role"]),
    }
    vec![Check::Role.found(given), Check::Room.found(room)]
}

async fn clean_up(doctor: &mut Doctor<'_>, guild: &GuildSnapshot) {
    let held = guild.permissions();
    for (name, kind) in [(ROOM_NAME, ChannelType::Text), (NAME, ChannelType::Category)] {
        for channel in guild.channels.iter().filter(|it| it.name == name && it.kind == kind) {
            if guild.permissions_in(channel).contains(Permissions::MANAGE_CHANNELS) {
                delete(doctor, "room", format!("/channels/{}", channel.id)).await;
            } else {
                doctor.left_behind.insert("room");
            }
        }
    }
    for role in guild.roles.iter().filter(|role| role.name == NAME) {
        if held.manage_roles() && guild.bot_outranks(role) {
            delete(doctor, "role", format!("/guilds/{}/roles/{}", guild.id, role.id)).await;
        } else {
            doctor.left_behind.insert("role");
        }
    }
}

async fn make_role(doctor: &Doctor<'_>, guild: &GuildSnapshot) -> Result<RoleId, String> {
    let body = json!({ "name": NAME, "permissions": "0" });
    let call = Call::post(format!("/guilds/{}/roles", guild.id), body);
    Ok(doctor.rest.send::<WithId<RoleId>>(&call).await.map_err(advice)?.id)
}

async fn give(
    doctor: &Doctor<'_>,
    guild: &GuildSnapshot,
    role: RoleId,
    person: UserId,
) -> Result<&'static str, String> {
    let call =
        Call::new(Method::PUT, format!("/guilds/{}/members/{person}/roles/{role}", guild.id));
    doctor.rest.send_retrying::<Value>(&call).await.map(|_| "made and given").map_err(advice)
}

async fn make_room(
    doctor: &Doctor<'_>,
    guild: &GuildSnapshot,
    role: Option<RoleId>,
) -> Result<&'static str, String> {
    let allow = permissions::IN_A_ROOM & guild.permissions();
    let mut made = None;
    for (name, kind) in [(NAME, ChannelType::Category), (ROOM_NAME, ChannelType::Text)] {
        let body = json!({
            "name": name,
            "type": kind,
            "parent_id": made,
            "permission_overwrites": plan::overwrites(guild.id, doctor.bot, role.as_slice(), allow),
        });
        let call = Call::post(format!("/guilds/{}/channels", guild.id), body);
        made = Some(doctor.rest.send::<WithId<ChannelId>>(&call).await.map_err(advice)?.id);
    }
    if let Some(room) = made {
        posting::picture(doctor, room).await.map_err(NotPosted::advice)?;
    }
    Ok("made and posted in")
}

fn advice(error: RestError) -> String {
    if error.has_code(code::UNKNOWN_MEMBER) || error.has_code(code::UNKNOWN_USER) {
        return "that person is not in the server, so they cannot be given one.".into();
    }
    match plan::full_of(&error) {
        Some((noun, max)) => {
            format!("the server has all the {max} {noun}s that it may. Delete some.")
        }
        None => trouble(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_scenario_can_name_a_thing_so_that_the_doctor_deletes_it() {
        assert_ne!(plan::unique(NAME, "war", &[]), NAME);
        assert_ne!(plan::slug(ROOM_NAME), ROOM_NAME);
    }
}
