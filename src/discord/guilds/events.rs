//! The gateway's events that can affect a guild's campaigns.

use std::collections::{HashMap, HashSet};

use serenity::all::{
    ChannelId, FullEvent, GenericId, GuildChannel, GuildId, Interaction, RoleId, ShardId, UserId,
};

use super::snapshot::access;

#[derive(Debug)]
pub enum GuildEvent {
    /// A shard has connected, and these are all its guilds.
    Connected {
        shard: ShardId,
        guilds: HashSet<GuildId>,
    },
    /// The bot is in this guild. `objects` has each channel with its access, and each role.
    Available {
        guild: GuildId,
        objects: HashMap<GenericId, String>,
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
    /// Someone with these roles has used a command or a button.
    MemberActed {
        guild: GuildId,
        user: UserId,
        roles: Vec<RoleId>,
    },
}

impl GuildEvent {
    /// The change to a guild that a gateway event reports, if any.
    pub fn change(shard: ShardId, event: &FullEvent) -> Option<Self> {
        let deleted = |guild: GuildId, id: u64| Self::Deleted { guild, id: id.into() };
        let access_of = |channel: &GuildChannel| access(&channel.permission_overwrites);
        Some(match event {
            FullEvent::Ready { data_about_bot: ready } => {
                Self::Connected { shard, guilds: ready.guilds.iter().map(|it| it.id).collect() }
            }
            FullEvent::GuildCreate { guild, .. } => {
                let channels =
                    guild.channels.values().map(|it| (it.id.get().into(), access_of(it)));
                let roles = guild.roles.keys().map(|role| (role.get().into(), String::new()));
                Self::Available { guild: guild.id, objects: channels.chain(roles).collect() }
            }
            // A guild that is unavailable is having an outage, and will be back.
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                Self::BotRemoved(incomplete.id)
            }
            FullEvent::ChannelDelete { channel, .. }
            | FullEvent::CategoryDelete { category: channel } => {
                deleted(channel.guild_id, channel.id.get())
            }
            FullEvent::ThreadDelete { thread, .. } => deleted(thread.guild_id, thread.id.get()),
            FullEvent::GuildRoleDelete { guild_id, removed_role_id, .. } => {
                deleted(*guild_id, removed_role_id.get())
            }
            FullEvent::ChannelUpdate { new, .. } => Self::ChannelUpdated {
                guild: new.guild_id,
                channel: new.id,
                access: access_of(new),
            },
            FullEvent::ThreadUpdate { new, .. } => Self::PermissionsChanged(new.guild_id),
            FullEvent::GuildRoleUpdate { new, .. } => Self::PermissionsChanged(new.guild_id),
            FullEvent::GuildMemberUpdate { event, .. } => Self::PermissionsChanged(event.guild_id),
            _ => return None,
        })
    }

    /// The member who is acting in a gateway event, if any.
    pub fn activity(event: &FullEvent) -> Option<Self> {
        let FullEvent::InteractionCreate { interaction } = event else { return None };
        let member = match interaction {
            Interaction::Command(command) => command.member.as_deref()?,
            Interaction::Component(press) => press.member.as_ref()?,
            _ => return None,
        };
        let (guild, user) = (member.guild_id, member.user.id);
        Some(Self::MemberActed { guild, user, roles: member.roles.clone() })
    }
}
