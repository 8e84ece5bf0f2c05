//! The little that is remembered of each guild: its roles, and which of them the bot has.

use std::collections::HashMap;
use std::sync::Mutex;

use serenity::all::{FullEvent, GuildId, Permissions, Role, RoleId, UserId};

use super::locked;
use crate::text::names::same;

#[derive(Default)]
struct Known {
    /// Each role's permissions, and whether it is the GM role.
    roles: HashMap<RoleId, (Permissions, bool)>,
    own: Vec<RoleId>,
}

pub struct Guilds {
    pub gm_role: String,
    known: Mutex<HashMap<GuildId, Known>>,
}

impl Guilds {
    pub fn new(gm_role: String) -> Self {
        Self { gm_role, known: Mutex::default() }
    }

    pub fn note(&self, bot: UserId, event: &FullEvent) {
        let entry = |role: &Role| (role.id, (role.permissions, same(&role.name, &self.gm_role)));
        let mut known = locked(&self.known);
        match event {
            FullEvent::GuildCreate { guild, .. } => {
                let own =
                    guild.members.get(&bot).map(|member| member.roles.clone()).unwrap_or_default();
                known.insert(
                    guild.id,
                    Known { roles: guild.roles.values().map(entry).collect(), own },
                );
            }
            FullEvent::GuildDelete { incomplete, .. } => drop(known.remove(&incomplete.id)),
            FullEvent::GuildRoleCreate { new } | FullEvent::GuildRoleUpdate { new, .. } => {
                known.entry(new.guild_id).and_modify(|guild| guild.roles.extend([entry(new)]));
            }
            FullEvent::GuildRoleDelete { guild_id, removed_role_id, .. } => {
                known
                    .entry(*guild_id)
                    .and_modify(|guild| guild.roles.retain(|id, _| id != removed_role_id));
            }
            FullEvent::GuildMemberUpdate { event, .. } if event.user.id == bot => {
                known.entry(event.guild_id).and_modify(|guild| guild.own.clone_from(&event.roles));
            }
            _ => {}
        }
    }

    pub fn has_gm_role(&self, guild: GuildId, roles: &[RoleId]) -> bool {
        let known = locked(&self.known);
        known.get(&guild).is_some_and(|guild| {
            roles.iter().filter_map(|id| guild.roles.get(id)).any(|role| role.1)
        })
    }

    /// The bot's permissions over the whole guild.
    pub fn rights(&self, id: GuildId) -> Option<Permissions> {
        let (known, everyone) = (locked(&self.known), id.everyone_role());
        let guild = known.get(&id)?;
        Some(
            guild
                .own
                .iter()
                .chain([&everyone])
                .filter_map(|id| guild.roles.get(id))
                .map(|role| role.0)
                .collect(),
        )
    }
}
