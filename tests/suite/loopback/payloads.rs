//! The JSON that Discord sends for each thing.

use serde_json::{Value, json};

use super::world::{BOT, Message, World, list, text};

const LONG_AGO: &str = "2024-01-01T00:00:00Z";

/// A command, as Discord gives it back.
pub fn registered(command: &Value) -> Value {
    let mut command = command.clone();
    (command["id"], command["application_id"]) = (json!("1"), json!(BOT.to_string()));
    command
}

impl World {
    pub fn application_json(&self) -> Value {
        json!({
            "id": BOT.to_string(), "name": "gunbai", "description": "", "icon": null, "owner": self.user_json(1),
            "bot_public": false, "bot_require_code_grant": false, "verify_key": "", "flags": 0,
        })
    }

    pub fn user_json(&self, id: u64) -> Value {
        let name = self.people.get(&id).map_or("gunbai", |person| &person.name);
        let mut user = json!({ "id": id.to_string(), "username": name, "discriminator": "0", "avatar": null, "bot": id == BOT });
        for (field, value) in self.gateway.profile.iter().filter(|_| id != BOT) {
            user[field] = value.clone();
        }
        user
    }

    pub fn member_json(&self, guild: u64, user: u64) -> Value {
        let roles: Vec<String> =
            self.guilds[&guild].members[&user].iter().map(u64::to_string).collect();
        json!({
            "user": self.user_json(user), "roles": roles, "joined_at": LONG_AGO, "deaf": false, "mute": false, "flags": 0,
        })
    }

    pub fn role_json(&self, guild: u64, id: u64) -> Value {
        let role = &self.guilds[&guild].roles[&id];
        json!({
            "id": id.to_string(), "name": role.name, "permissions": role.permissions.to_string(),
            "position": u8::from(id != guild) + u8::from(role.managed), "managed": role.managed, "hoist": false,
            "color": 0, "colors": { "primary_color": 0, "secondary_color": null, "tertiary_color": null },
        })
    }

    pub fn roles_json(&self, guild: u64) -> Value {
        self.guilds[&guild].roles.keys().map(|id| self.role_json(guild, *id)).collect()
    }

    pub fn channel_json(&self, id: u64) -> Value {
        let channel = &self.channels[&id];
        let overwrite = |(id, (allow, deny)): (&u64, &(u64, u64))| {
            let member = *id == BOT || self.people.contains_key(id);
            json!({ "id": id.to_string(), "type": u8::from(member), "allow": allow.to_string(), "deny": deny.to_string() })
        };
        json!({
            "id": id.to_string(), "type": channel.kind, "name": channel.name, "position": 0, "nsfw": false,
            "guild_id": channel.guild.map(|id| id.to_string()), "parent_id": channel.parent.map(|id| id.to_string()),
            "permission_overwrites": channel.overwrites.iter().map(overwrite).collect::<Value>(),
            "owner_id": channel.thread.as_ref().map(|it| if it.is_bots { BOT } else { 1 }.to_string()),
            "thread_metadata": channel.thread.as_ref().map(super::Thread::json),
        })
    }

    pub fn channels_json(&self, guild: u64) -> Value {
        let own = self.channels.iter().filter(|(_, channel)| channel.guild == Some(guild));
        let own = own.filter(|(_, channel)| channel.thread.is_none());
        own.map(|(id, _)| self.gateway_channel_json(*id)).collect()
    }

    pub fn guild_json(&self, id: u64) -> Value {
        let mut guild = json!({
            "id": id.to_string(), "name": "Test", "owner_id": "1", "joined_at": LONG_AGO, "large": false,
            "roles": self.roles_json(id), "channels": self.channels_json(id), "members": [self.member_json(id, BOT)],
            "member_count": self.guilds[&id].members.len(), "preferred_locale": "en-US", "afk_timeout": 300,
            "premium_progress_bar_enabled": false,
        });
        for key in "verification_level default_message_notifications explicit_content_filter mfa_level nsfw_level \
                    premium_tier system_channel_flags"
            .split_whitespace()
        {
            guild[key] = json!(0);
        }
        for key in "emojis features stickers threads voice_states presences stage_instances guild_scheduled_events"
            .split_whitespace()
        {
            guild[key] = json!([]);
        }
        guild
    }

    /// As from a channel's history, which has no nonce.
    pub fn message_json(&self, message: &Message) -> Value {
        json!({
            "id": message.id.to_string(), "channel_id": message.channel.to_string(), "type": 0,
            "author": self.user_json(message.author), "webhook_id": message.answers.map(|_| BOT.to_string()),
            "content": text(&message.body["content"]).trim(), "embeds": list(&message.body["embeds"]),
            "components": list(&message.body["components"]), "flags": if message.only_for.is_some() { 64 } else { 0 },
            "timestamp": LONG_AGO, "edited_timestamp": message.body["edited_timestamp"],
            "tts": false, "pinned": false, "attachments": list(&message.body["attached"]),
            "mention_everyone": false, "mentions": [], "mention_roles": [],
        })
    }

    pub fn interaction_json(&mut self, id: u64, data: Value) -> Value {
        let it = &self.interactions[&id];
        let (user, channel, source) = (it.user, it.channel, it.source);
        let mut json = json!({
            "id": id.to_string(), "token": format!("secret-{id}"), "application_id": BOT.to_string(), "type": it.kind,
            "data": data, "channel_id": channel.to_string(), "channel": self.channel_json(channel), "version": 1,
            "app_permissions": self.in_channel(BOT, channel).to_string(), "locale": "en-US", "entitlements": [],
            "attachment_size_limit": 10 << 20,
        });
        match self.channels[&channel].guild {
            None => json["user"] = self.user_json(user),
            Some(guild) => {
                (json["guild_id"], json["member"]) =
                    (json!(guild.to_string()), self.member_json(guild, user));
                json["member"]["permissions"] = json!(self.in_channel(user, channel).to_string());
            }
        }
        if let Some(message) = source.and_then(|id| self.message(id).cloned()) {
            json["message"] = self.message_json(&message);
        }
        json
    }
}
