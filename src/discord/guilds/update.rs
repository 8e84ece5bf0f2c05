//! What the gateway says of guilds, with only the fields that the bot uses.

use serde::Deserialize;
use serde_json::value::RawValue;
use serenity::all::{ChannelId, GuildId, PermissionOverwrite, Permissions, RoleId};

use crate::discord::incoming::{Member, or_default, read, readable};
use crate::discord::rest::WithId;

pub enum GuildUpdate {
    Available(Guild),
    /// The guild is having an outage, and will be back.
    Unavailable(GuildId),
    BotRemoved(GuildId),
    RoleCreated(GuildId, Role),
    RoleUpdated(GuildId, Role),
    RoleDeleted(GuildId, RoleId),
    MemberUpdated(GuildId, Member),
    ChannelUpdated(GuildId, Channel),
    ThreadUpdated(GuildId),
    /// A channel, a category or a thread.
    ChannelDeleted(GuildId, ChannelId),
}

#[derive(Deserialize)]
pub struct Guild {
    pub id: GuildId,
    #[serde(default, deserialize_with = "or_default")]
    unavailable: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub system_channel_id: Option<ChannelId>,
    #[serde(default, deserialize_with = "readable")]
    pub roles: Vec<Role>,
    #[serde(default, deserialize_with = "readable")]
    pub channels: Vec<Channel>,
    #[serde(default, deserialize_with = "readable")]
    pub members: Vec<Member>,
}

#[derive(Deserialize)]
pub struct Role {
    pub id: RoleId,
    #[serde(default, deserialize_with = "or_default")]
    pub name: String,
    pub permissions: Permissions,
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    #[serde(default, deserialize_with = "readable")]
    pub permission_overwrites: Vec<PermissionOverwrite>,
}

#[derive(Deserialize)]
struct InGuild {
    /// Absent for a DM channel.
    guild_id: Option<GuildId>,
}

#[derive(Deserialize)]
struct WithRole {
    role: Role,
}

#[derive(Deserialize)]
struct WithRoleId {
    role_id: RoleId,
}

impl GuildUpdate {
    /// Gives `None` for an event that is of no use to the bot, or cannot be read.
    pub fn read(name: &str, data: &RawValue) -> Option<Self> {
        let guild = || read::<InGuild>(name, data)?.guild_id;
        let role = || Some(read::<WithRole>(name, data)?.role);
        Some(match name {
            "GUILD_CREATE" | "GUILD_DELETE" => match read::<Guild>(name, data)? {
                guild if guild.unavailable => Self::Unavailable(guild.id),
                guild if name == "GUILD_DELETE" => Self::BotRemoved(guild.id),
                guild => Self::Available(guild),
            },
            "GUILD_ROLE_CREATE" => Self::RoleCreated(guild()?, role()?),
            "GUILD_ROLE_UPDATE" => Self::RoleUpdated(guild()?, role()?),
            "GUILD_ROLE_DELETE" => {
                Self::RoleDeleted(guild()?, read::<WithRoleId>(name, data)?.role_id)
            }
            "GUILD_MEMBER_UPDATE" => Self::MemberUpdated(guild()?, read(name, data)?),
            "CHANNEL_UPDATE" => Self::ChannelUpdated(guild()?, read(name, data)?),
            "THREAD_UPDATE" => Self::ThreadUpdated(guild()?),
            "CHANNEL_DELETE" | "THREAD_DELETE" => {
                Self::ChannelDeleted(guild()?, read::<WithId<_>>(name, data)?.id)
            }
            _ => return None,
        })
    }
}
