//! The routes for a guild's roles, members and channels.

use serde_json::Value;

use super::limits::{ensure, length};
use super::rest::{Answer, Refusal, unknown};
use super::world::{BOT, Channel, Role, World, list, number, perm, text};

pub fn require(held: u64, needed: u64) -> Result<(), Refusal> {
    match held {
        0 => Err(Refusal(403, 50001, "Missing Access".into())),
        _ if needed & !held != 0 => Err(Refusal(403, 50013, "Missing Permissions".into())),
        _ => Ok(()),
    }
}

impl World {
    pub fn require_in(&self, channel: u64, needed: u64) -> Result<Channel, Refusal> {
        let found = self.channels.get(&channel).ok_or(unknown(10003))?;
        require(self.in_channel(BOT, channel), needed).map(|()| found.clone())
    }

    pub fn guild_route(&mut self, method: &str, id: u64, steps: &[&str], body: &Value) -> Answer {
        let guild = self
            .guilds
            .get(&id)
            .filter(|guild| guild.members.contains_key(&BOT))
            .ok_or(unknown(10004))?;
        let held = self.in_guild(BOT, id);
        let member = |step: &str| {
            step.parse().ok().filter(|id| guild.members.contains_key(id)).ok_or(unknown(10007))
        };
        let role = |step: &str| {
            let role = step
                .parse()
                .ok()
                .filter(|id| guild.roles.contains_key(id))
                .ok_or(unknown(10011))?;
            require(held, perm::MANAGE_ROLES).map(|()| role)
        };
        match (method, steps) {
            ("GET", ["roles"]) => Ok(self.roles_json(id)),
            ("GET", ["channels"]) => Ok(self.channels_json(id)),
            ("GET", ["members", user]) => Ok(self.member_json(id, member(user)?)),
            ("PUT" | "DELETE", ["members", user, "roles", which]) => {
                let (user, role) = (member(user)?, role(which)?);
                self.set_role(id, user, role, method == "PUT");
                Ok(Value::Null)
            }
            ("DELETE", ["roles", which]) => {
                let role = role(which)?;
                self.delete_role(id, role);
                Ok(Value::Null)
            }
            ("POST", ["roles"]) => {
                require(held, perm::MANAGE_ROLES)?;
                length(&body["name"], 1..=100)?;
                ensure(guild.roles.len() < 250, "250 roles")?;
                let permissions =
                    body.get("permissions").map_or(guild.roles[&id].permissions, number);
                let made = self.new_id();
                self.save_role(
                    id,
                    made,
                    Role { name: text(&body["name"]).into(), permissions, managed: false },
                );
                Ok(self.role_json(id, made))
            }
            ("POST", ["channels"]) => {
                require(held, perm::MANAGE_CHANNELS)?;
                length(&body["name"], 1..=100)?;
                length(&body["topic"], 0..=1024)?;
                let (made, name) = (self.new_id(), text(&body["name"]).into());
                self.wire(
                    made,
                    Channel {
                        guild: Some(id),
                        name,
                        kind: number(&body["type"]),
                        ..Channel::default()
                    },
                    body,
                )
            }
            _ => Err(unknown(404)),
        }
    }

    pub fn set_role(&mut self, guild: u64, user: u64, role: u64, worn: bool) {
        let roles = self.guilds.get_mut(&guild).unwrap().members.get_mut(&user).unwrap();
        roles.retain(|other| *other != role);
        roles.extend(worn.then_some(role));
    }

    pub fn edit_channel(&mut self, id: u64, body: &Value) -> Answer {
        let channel = self.require_in(id, perm::MANAGE_CHANNELS | perm::MANAGE_ROLES)?;
        self.wire(id, channel, body)
    }

    pub fn remove_channel(&mut self, id: u64) -> Answer {
        self.require_in(id, perm::MANAGE_CHANNELS)?;
        let last = self.channel_json(id);
        self.delete_channel(id);
        Ok(last)
    }

    /// Sets a channel's category and overwrites. The bot may allow or deny only what it holds.
    fn wire(&mut self, id: u64, mut channel: Channel, body: &Value) -> Answer {
        let guild = channel.guild.ok_or(unknown(10003))?;
        if !body["parent_id"].is_null() {
            let parent = number(&body["parent_id"]);
            ensure(
                self.channels.get(&parent).is_some_and(|parent| parent.kind == 4),
                "a category that exists",
            )?;
            ensure(
                self.channels.values().filter(|it| it.parent == Some(parent)).count() < 50,
                "50 in a category",
            )?;
            channel.parent = Some(parent);
        }
        channel.overwrites.clear();
        for each in list(&body["permission_overwrites"]) {
            let (target, allow, deny) =
                (number(&each["id"]), number(&each["allow"]), number(&each["deny"]));
            require(self.in_guild(BOT, guild), allow | deny)?;
            if each["type"] == 0 && !self.guilds[&guild].roles.contains_key(&target) {
                return Err(unknown(10009));
            }
            channel.overwrites.insert(target, (allow, deny));
        }
        self.save_channel(id, channel);
        Ok(self.channel_json(id))
    }
}
