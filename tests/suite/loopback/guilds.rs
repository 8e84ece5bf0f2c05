//! The routes for a guild's roles, members and channels.

use serde_json::{Value, json};

use super::Thread;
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
        require(self.in_channel(BOT, channel), needed)?;
        let is_locked_out = found.thread.as_ref().is_some_and(|thread| thread.locked)
            && self.in_channel(BOT, channel) & Thread::MANAGE == 0;
        if needed & perm::SEND != 0 && is_locked_out {
            return Err(Refusal(403, 160005, "Thread is locked".into()));
        }
        Ok(found.clone())
    }

    /// Whether the bot sees a channel, or any channel in a category.
    fn is_listed(&self, id: u64) -> bool {
        let sees = |id: u64| self.in_channel(BOT, id) != 0;
        sees(id) || self.channels.iter().any(|(child, it)| it.parent == Some(id) && sees(*child))
    }

    /// A channel as the gateway sends it: blanked, if the bot cannot see it.
    pub fn gateway_channel_json(&self, id: u64) -> Value {
        let mut json = self.channel_json(id);
        if !self.is_listed(id) {
            let closed = json!({ "id": json["guild_id"], "type": 0, "allow": "0", "deny": perm::VIEW.to_string() });
            (json["name"], json["flags"]) = (json!("___hidden___"), json!(1 << 17));
            json["permission_overwrites"] = json!([closed]);
        }
        json
    }

    /// The routes for one channel, its members and its messages, and the list of commands.
    pub fn lesser_route(&mut self, steps: &[&str]) -> Answer {
        let id = |step: &str| step.parse().unwrap_or(0);
        match *steps {
            ["GET", "channels", channel] => {
                self.require_in(id(channel), 0).map(|_| self.channel_json(id(channel)))
            }
            [method, "channels", channel, "thread-members", user] => {
                self.thread_member(method, id(channel), id(user))
            }
            ["DELETE", "channels", channel, "messages", message] => {
                self.require_in(id(channel), 0)?;
                self.message(id(message)).filter(|it| it.author == BOT).ok_or(unknown(10008))?;
                self.messages.retain(|it| it.id != id(message));
                Ok(Value::Null)
            }
            ["GET", "applications", _, "commands"] => {
                Ok(self.commands.iter().map(super::payloads::registered).collect())
            }
            _ => Err(unknown(404)),
        }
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
            ("GET", []) => Ok(self.guild_json(id)),
            ("GET", ["threads", "active"]) => Ok(self.active_threads(id)),
            ("GET", ["roles"]) => Ok(self.roles_json(id)),
            ("GET", ["channels"]) => {
                let all = self.channels_json(id);
                let listed = list(&all).iter().filter(|it| self.is_listed(number(&it["id"])));
                Ok(listed.cloned().collect())
            }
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

    /// Sets what the bot is denied in one channel.
    pub fn deny_bot(&mut self, channel: u64, denied: u64) {
        let mut changed = self.channels[&channel].clone();
        let overwrite = changed.overwrites.entry(BOT).or_default();
        *overwrite = (overwrite.0 & !denied, denied);
        self.save_channel(channel, changed);
    }

    pub fn set_role(&mut self, guild: u64, user: u64, role: u64, worn: bool) {
        let roles = self.guilds.get_mut(&guild).unwrap().members.get_mut(&user).unwrap();
        roles.retain(|other| *other != role);
        roles.extend(worn.then_some(role));
    }

    pub fn edit_channel(&mut self, id: u64, body: &Value) -> Answer {
        if self.channels.get(&id).is_some_and(|channel| channel.thread.is_some()) {
            return self.edit_thread(id, body);
        }
        let channel = self.require_in(id, perm::MANAGE_CHANNELS | perm::MANAGE_ROLES)?;
        self.wire(id, channel, body)
    }

    pub fn remove_channel(&mut self, id: u64) -> Answer {
        let is_thread = self.channels.get(&id).is_some_and(|channel| channel.thread.is_some());
        self.require_in(id, if is_thread { Thread::MANAGE } else { perm::MANAGE_CHANNELS })?;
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
