//! The gateway's events that can affect a guild's campaigns.

use std::collections::{HashMap, HashSet};

use serenity::all::{ChannelId, GenericId, GuildId, RoleId, UserId};

use super::snapshot::access;
use super::update::{Channel, GuildUpdate};

#[derive(Debug)]
pub enum GuildEvent {
    /// A shard has connected, and these are all its guilds.
    Connected {
        shard: u32,
        guilds: HashSet<GuildId>,
    },
    /// The bot is in this guild. `objects` has each channel with its access, and each role.
    Available {
        guild: GuildId,
        objects: HashMap<GenericId, String>,
        channels: Vec<ChannelId>,
        system_channel: Option<ChannelId>,
    },
    BotRemoved(GuildId),
    /// A channel, thread or role has been deleted.
    Deleted {
        guild: GuildId,
        id: GenericId,
    },
    ChannelUpdated {
        guild: GuildId,
        channel: ChannelId,
        access: String,
    },
    /// The bot's permissions may have changed.
    PermissionsChanged(GuildId),
    /// A role's permissions may have changed, and so anyone's.
    RoleUpdated(GuildId),
    /// Someone with these roles has used a command or a button.
    MemberActed {
        guild: GuildId,
        user: UserId,
        roles: Vec<RoleId>,
    },
}

impl GuildEvent {
    /// What an update means for the guild's campaigns, if anything.
    pub fn of(update: GuildUpdate) -> Option<Self> {
        let access_of = |channel: &Channel| access(&channel.permission_overwrites);
        Some(match update {
            GuildUpdate::Available(guild) => {
                let channels = guild.channels.iter().map(|it| (it.id.get().into(), access_of(it)));
                let roles = guild.roles.iter().map(|role| (role.id.get().into(), String::new()));
                Self::Available {
                    guild: guild.id,
                    objects: channels.chain(roles).collect(),
                    channels: guild.channels.iter().map(|it| it.id).collect(),
                    system_channel: guild.system_channel_id,
                }
            }
            GuildUpdate::BotRemoved(guild) => Self::BotRemoved(guild),
            GuildUpdate::ChannelDeleted(guild, id) => Self::Deleted { guild, id: id.get().into() },
            GuildUpdate::RoleDeleted(guild, id) => Self::Deleted { guild, id: id.get().into() },
            GuildUpdate::ChannelUpdated(guild, channel) => {
                Self::ChannelUpdated { guild, channel: channel.id, access: access_of(&channel) }
            }
            GuildUpdate::RoleUpdated(guild, _) => Self::RoleUpdated(guild),
            GuildUpdate::ThreadUpdated(guild) | GuildUpdate::MemberUpdated(guild, _) => {
                Self::PermissionsChanged(guild)
            }
            GuildUpdate::Unavailable(_) | GuildUpdate::RoleCreated(..) => return None,
        })
    }
}
