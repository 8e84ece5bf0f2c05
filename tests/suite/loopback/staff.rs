//! What a server's own staff do.

use std::collections::BTreeSet;

use serde_json::json;

use super::world::{BOT, Channel, Guild, Message, Person, Role, World, perm};
use super::{Discord, User};

#[derive(Clone)]
pub struct Server {
    pub(super) discord: Discord,
    pub id: u64,
}

impl Discord {
    /// A guild with the bot in it. The first is on shard 0, the second on shard 1, and so on.
    pub fn server(&self) -> Server {
        let id = self.with(|world| {
            let id = (720_720_000 + world.guilds.len() as u64) << 22;
            let everyone =
                Role { name: "@everyone".into(), permissions: perm::EVERYONE, managed: false };
            world.guilds.insert(id, Guild { roles: [(id, everyone)].into(), ..Guild::default() });
            id
        });
        let server = Server { discord: self.clone(), id };
        server.invite_bot();
        server
    }
}

impl Server {
    fn guild<'a>(&self, world: &'a mut World) -> &'a mut Guild {
        world.guilds.get_mut(&self.id).unwrap()
    }

    pub fn invite_bot(&self) {
        self.discord.with(|world| {
            let (role, permissions) = (world.new_id(), perm::MANAGE_CHANNELS | perm::MANAGE_ROLES);
            self.guild(world)
                .roles
                .insert(role, Role { name: "gunbai".into(), permissions, managed: true });
            self.guild(world).members.insert(BOT, [role].into());
            world.emit(Some(self.id), "GUILD_CREATE", world.guild_json(self.id));
        });
    }

    pub fn remove_bot(&self) {
        self.discord.with(|world| {
            world.emit(Some(self.id), "GUILD_DELETE", json!({ "id": self.id.to_string() }));
            self.guild(world).members.remove(&BOT);
            self.guild(world).roles.retain(|_, role| !role.managed);
        });
    }

    /// Sets what the bot's own role permits.
    pub fn permit_bot(&self, permissions: u64) {
        self.discord.with(|world| {
            let (id, role) = self.guild(world).roles.iter().find(|(_, role)| role.managed).unwrap();
            let (id, role) = (*id, Role { permissions, ..role.clone() });
            world.save_role(self.id, id, role);
        });
    }

    pub fn deny_bot(&self, channel: u64, denied: u64) {
        self.discord.with(|world| world.deny_bot(channel, denied));
    }

    /// Allows the bot these in one channel too.
    pub fn allow_bot(&self, channel: u64, allowed: u64) {
        self.discord.with(|world| {
            let mut changed = world.channels[&channel].clone();
            let overwrite = changed.overwrites.entry(BOT).or_default();
            *overwrite = (overwrite.0 | allowed, overwrite.1 & !allowed);
            world.save_channel(channel, changed);
        });
    }

    /// Puts a button with this id in a channel, as if the bot had once posted it there.
    pub fn show_button(&self, channel: u64, label: &str, id: &str) {
        self.discord.with(|world| {
            let button = json!({ "type": 2, "style": 2, "label": label, "custom_id": id });
            let body = json!({ "components": [{ "type": 1, "components": [button] }] });
            let id = world.new_id();
            world.messages.push(Message { id, channel, author: BOT, body, ..Message::default() });
        });
    }

    pub fn add_channel(&self, name: &str) -> u64 {
        self.discord.with(|world| {
            let id = world.new_id();
            world.save_channel(
                id,
                Channel { guild: Some(self.id), name: name.into(), ..Channel::default() },
            );
            id
        })
    }

    pub fn add_member(&self, name: &str) -> User {
        self.discord.with(|world| {
            let (id, dm) = (world.new_id(), world.new_id());
            world.people.insert(id, Person { name: name.into(), dm, dms_closed: false });
            world.channels.insert(dm, Channel { kind: 1, ..Channel::default() });
            self.guild(world).members.insert(id, BTreeSet::new());
            User { discord: self.discord.clone(), id, dm }
        })
    }

    /// Makes a role, and gives it to someone.
    pub fn give_new_role(&self, user: &User, name: &str, permissions: u64) {
        self.discord.with(|world| {
            let id = world.new_id();
            world.save_role(self.id, id, Role { name: name.into(), permissions, managed: false });
            world.set_role(self.id, user.id, id, true);
        });
    }
}
