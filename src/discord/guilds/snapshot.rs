//! A guild's roles and channels, freshly fetched. The bot works out its permissions from these,
//! since Discord bans a host that is refused too often.

use std::cmp::Reverse;

use serde::Deserialize;
use serenity::all::{
    ChannelId, ChannelType, GuildId, PermissionOverwrite, PermissionOverwriteType, Permissions,
    RoleId, UserId,
};

use crate::discord::rest::{Call, Rest, RestError};
use crate::discord::{Bot, permissions};

#[derive(Clone, Debug, Deserialize)]
pub struct Role {
    pub id: RoleId,
    pub name: String,
    pub permissions: Permissions,
    pub position: i64,
    /// It belongs to a bot or an integration, so the staff cannot give it to anyone.
    #[serde(default)]
    pub managed: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    pub guild_id: Option<GuildId>,
    #[serde(default)]
    pub name: String,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    pub parent_id: Option<ChannelId>,
    /// Who made a thread.
    pub owner_id: Option<UserId>,
    pub position: Option<i64>,
    #[serde(default)]
    pub permission_overwrites: Vec<PermissionOverwrite>,
    pub thread_metadata: Option<Thread>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Thread {
    pub archived: bool,
    #[serde(default)]
    pub locked: bool,
    /// Whether a member of a private thread may add others.
    pub invitable: Option<bool>,
}

impl Channel {
    pub fn is_private_thread(&self) -> bool {
        self.kind == ChannelType::PrivateThread
    }
}

#[derive(Deserialize)]
pub struct Member {
    pub roles: Vec<RoleId>,
}

/// Who may read and write in a channel, as text to compare. It is stored, so its form is fixed.
pub fn access(overwrites: &[PermissionOverwrite]) -> String {
    let bits = |set: Permissions| (set & permissions::IN_A_ROOM).bits();
    let entry = |overwrite: &PermissionOverwrite| {
        let id = match overwrite.kind {
            PermissionOverwriteType::Role(id) => id.to_string(),
            PermissionOverwriteType::Member(id) => id.to_string(),
            _ => String::new(),
        };
        format!("{id}+{}-{}", bits(overwrite.allow), bits(overwrite.deny))
    };
    let relevant = overwrites.iter().filter(|each| bits(each.allow | each.deny) != 0);
    let mut entries: Vec<String> = relevant.map(entry).collect();
    entries.sort();
    entries.join(" ")
}

pub struct GuildSnapshot {
    pub id: GuildId,
    bot: UserId,
    bot_roles: Vec<RoleId>,
    pub roles: Vec<Role>,
    /// Without threads, and without the channels that the bot cannot see.
    pub channels: Vec<Channel>,
}

impl GuildSnapshot {
    pub async fn fetch(bot: &Bot, id: GuildId) -> Result<Self, RestError> {
        Self::fetch_as(&bot.rest, bot.login.user, id).await
    }

    /// The same with no running bot. `user` is the bot's own id.
    pub async fn fetch_as(rest: &Rest, user: UserId, id: GuildId) -> Result<Self, RestError> {
        let get = |what: &str| Call::get(format!("/guilds/{id}/{what}"));
        // Alone first, so that a guild that is gone refuses one request and not three.
        let member: Member = rest.send_retrying(&get(&format!("members/{user}"))).await?;
        let (roles, channels) = (get("roles"), get("channels"));
        let (roles, channels) =
            tokio::try_join!(rest.send_retrying(&roles), rest.send_retrying(&channels))?;
        Ok(Self { id, bot: user, bot_roles: member.roles, roles, channels })
    }

    pub fn role(&self, id: RoleId) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == id)
    }

    pub fn channel(&self, id: ChannelId) -> Option<&Channel> {
        self.channels.iter().find(|channel| channel.id == id)
    }

    fn roles_of<'a>(&'a self, roles: &'a [RoleId]) -> impl Iterator<Item = &'a Role> {
        let ids = roles.iter().copied().chain([permissions::everyone(self.id)]);
        ids.filter_map(|id| self.role(id))
    }

    /// The permissions over the whole guild of someone with these roles.
    pub fn permissions_of(&self, roles: &[RoleId]) -> Permissions {
        let held: Permissions = self.roles_of(roles).map(|role| role.permissions).collect();
        if held.administrator() { Permissions::all() } else { held }
    }

    /// The bot's permissions over the whole guild.
    pub fn permissions(&self) -> Permissions {
        self.permissions_of(&self.bot_roles)
    }

    /// The bot's permissions in a channel.
    pub fn permissions_in(&self, channel: &Channel) -> Permissions {
        self.held_in(channel, self.bot, &self.bot_roles)
    }

    /// Whether it is the role that came with the bot, which nobody else can have.
    pub fn is_bots_own(&self, role: &Role) -> bool {
        role.managed && self.bot_roles.contains(&role.id)
    }

    /// Someone's permissions in a channel. A thread has those of the channel that holds it.
    pub fn held_in(&self, channel: &Channel, user: UserId, roles: &[RoleId]) -> Permissions {
        use PermissionOverwriteType::{Member, Role};

        let held = self.permissions_of(roles);
        if held.administrator() {
            return held;
        }
        let ruling = match channel.thread_metadata {
            Some(_) => channel.parent_id.and_then(|id| self.channel(id)),
            None => Some(channel),
        };
        let Some(Channel { permission_overwrites: overwrites, .. }) = ruling else {
            return Permissions::empty();
        };
        // In the order in which Discord applies them.
        let tiers = [
            vec![Role(permissions::everyone(self.id))],
            roles.iter().copied().map(Role).collect(),
            vec![Member(user)],
        ];
        tiers.iter().fold(held, |held, targets| {
            let tier = overwrites.iter().filter(|each| targets.contains(&each.kind));
            let denied = tier.clone().map(|each| each.deny).collect();
            (held - denied) | tier.map(|each| each.allow).collect()
        })
    }

    /// Whether `@everyone` sees this channel.
    pub fn is_open(&self, channel: &Channel) -> bool {
        let id = RoleId::new(self.id.get());
        let held = self.role(id).map(|role| role.permissions).unwrap_or_default();
        let mut overwrites = channel.permission_overwrites.iter();
        let own = overwrites.find(|each| each.kind == PermissionOverwriteType::Role(id));
        own.map_or(held, |own| (held - own.deny) | own.allow).view_channel()
    }

    /// Whether the bot may give or delete this role. Of two at one position, the older is higher.
    pub fn bot_outranks(&self, role: &Role) -> bool {
        let rank = |role: &Role| (role.position, Reverse(role.id));
        self.roles_of(&self.bot_roles).any(|own| rank(own) > rank(role))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_of_access_is_fixed() {
        let overwrites = r#"[{"id":"9","type":1,"allow":"3072","deny":"0"},
            {"id":"10","type":0,"allow":"0","deny":"1024"},
            {"id":"11","type":0,"allow":"64","deny":"0"}]"#;
        assert_eq!(
            access(&serde_json::from_str::<Vec<_>>(overwrites).unwrap()),
            "10+0-1024 9+3072-0"
        );
    }
}
