//! Each guild's roles, and which of them the bot has, kept up to date from the gateway's events.

use std::collections::HashMap;
use std::sync::Mutex;

use serenity::all::{FullEvent, GuildId, Permissions, Role, RoleId, UserId};

use crate::discord::locked;
use crate::text::names::same;

struct CachedRole {
    permissions: Permissions,
    is_gm_role: bool,
}

struct CachedGuild {
    roles: HashMap<RoleId, CachedRole>,
    bot_roles: Vec<RoleId>,
}

pub struct RoleCache {
    /// The name of the role whose holders may make campaigns.
    pub gm_role: String,
    guilds: Mutex<HashMap<GuildId, CachedGuild>>,
}

impl RoleCache {
    pub fn new(gm_role: String) -> Self {
        Self { gm_role, guilds: Mutex::default() }
    }

    pub fn update(&self, bot: UserId, event: &FullEvent) {
        let entry = |role: &Role| {
            let is_gm_role = same(&role.name, &self.gm_role);
            (role.id, CachedRole { permissions: role.permissions, is_gm_role })
        };
        let mut guilds = locked(&self.guilds);
        match event {
            FullEvent::GuildCreate { guild, .. } => {
                let bot_roles =
                    guild.members.get(&bot).map(|member| member.roles.clone()).unwrap_or_default();
                let roles = guild.roles.values().map(entry).collect();
                guilds.insert(guild.id, CachedGuild { roles, bot_roles });
            }
            FullEvent::GuildDelete { incomplete, .. } => drop(guilds.remove(&incomplete.id)),
            FullEvent::GuildRoleCreate { new } | FullEvent::GuildRoleUpdate { new, .. } => {
                guilds.entry(new.guild_id).and_modify(|guild| guild.roles.extend([entry(new)]));
            }
            FullEvent::GuildRoleDelete { guild_id, removed_role_id, .. } => {
                if let Some(guild) = guilds.get_mut(guild_id) {
                    guild.roles.remove(removed_role_id);
                }
            }
            FullEvent::GuildMemberUpdate { event, .. } if event.user.id == bot => {
                if let Some(guild) = guilds.get_mut(&event.guild_id) {
                    guild.bot_roles.clone_from(&event.roles);
                }
            }
            _ => {}
        }
    }

    pub fn has_gm_role(&self, guild: GuildId, roles: &[RoleId]) -> bool {
        locked(&self.guilds).get(&guild).is_some_and(|guild| {
            roles.iter().filter_map(|id| guild.roles.get(id)).any(|role| role.is_gm_role)
        })
    }

    /// The bot's permissions over the whole guild.
    pub fn bot_permissions(&self, id: GuildId) -> Option<Permissions> {
        let (guilds, everyone) = (locked(&self.guilds), id.everyone_role());
        let guild = guilds.get(&id)?;
        let roles = guild.bot_roles.iter().chain([&everyone]).filter_map(|id| guild.roles.get(id));
        Some(roles.map(|role| role.permissions).collect())
    }
}
