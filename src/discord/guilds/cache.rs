//! Each guild's roles, and which of them the bot has, kept up to date from the gateway's events.

use std::collections::HashMap;
use std::sync::Mutex;

use serenity::all::{GuildId, Permissions, RoleId, UserId};

use super::update::{GuildUpdate, Role};
use crate::discord::incoming::Member;
use crate::discord::{locked, permissions};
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

    pub fn update(&self, bot: UserId, update: &GuildUpdate) {
        let entry = |role: &Role| {
            let is_gm_role = same(&role.name, &self.gm_role);
            (role.id, CachedRole { permissions: role.permissions, is_gm_role })
        };
        let is_bot = |member: &&Member| member.user.as_ref().is_some_and(|user| user.id == bot);
        let mut guilds = locked(&self.guilds);
        match update {
            GuildUpdate::Available(guild) => {
                let own = guild.members.iter().find(is_bot);
                let bot_roles = own.map(|member| member.roles.clone()).unwrap_or_default();
                let roles = guild.roles.iter().map(entry).collect();
                guilds.insert(guild.id, CachedGuild { roles, bot_roles });
            }
            GuildUpdate::BotRemoved(id) => drop(guilds.remove(id)),
            GuildUpdate::RoleCreated(id, role) | GuildUpdate::RoleUpdated(id, role) => {
                guilds.entry(*id).and_modify(|guild| guild.roles.extend([entry(role)]));
            }
            GuildUpdate::RoleDeleted(id, role) => {
                if let Some(guild) = guilds.get_mut(id) {
                    guild.roles.remove(role);
                }
            }
            GuildUpdate::MemberUpdated(id, member) if is_bot(&member) => {
                guilds.entry(*id).and_modify(|guild| guild.bot_roles.clone_from(&member.roles));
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
        let roles = locked(&self.guilds).get(&id)?.bot_roles.clone();
        self.permissions_of(id, &roles)
    }

    /// The same for someone with these roles.
    pub fn permissions_of(&self, id: GuildId, roles: &[RoleId]) -> Option<Permissions> {
        let (guilds, everyone) = (locked(&self.guilds), permissions::everyone(id));
        let guild = guilds.get(&id)?;
        let roles = roles.iter().chain([&everyone]).filter_map(|id| guild.roles.get(id));
        Some(roles.map(|role| role.permissions).collect())
    }
}
