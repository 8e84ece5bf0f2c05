//! A guild as it stands now. The bot works out from it what it may do, and does not find out by
//! being refused.

use serde::{Deserialize, Serialize};
use serenity::all::{PermissionOverwrite, PermissionOverwriteType, Permissions};

use super::rest::{Call, RestError};
use super::{Bot, rights};

#[derive(Clone, Debug, Deserialize)]
pub struct Role {
    pub id: String,
    pub name: String,
    pub permissions: Permissions,
    pub position: i64,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Channel {
    pub id: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: u8,
    pub parent_id: Option<String>,
    #[serde(default)]
    pub permission_overwrites: Vec<Overwrite>,
}

impl Channel {
    pub const TEXT: u8 = 0;
    pub const CATEGORY: u8 = 4;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Overwrite {
    pub id: String,
    /// 0 for a role, 1 for a member.
    #[serde(rename = "type")]
    pub kind: u8,
    pub allow: Permissions,
    pub deny: Permissions,
}

impl From<&PermissionOverwrite> for Overwrite {
    fn from(overwrite: &PermissionOverwrite) -> Self {
        let (id, kind) = match overwrite.kind {
            PermissionOverwriteType::Role(id) => (id.to_string(), 0),
            PermissionOverwriteType::Member(id) => (id.to_string(), 1),
            _ => (String::new(), 1),
        };
        Self { id, kind, allow: overwrite.allow, deny: overwrite.deny }
    }
}

/// Who may read and write in a channel, as text that can be stored and compared.
pub fn access(overwrites: &[Overwrite]) -> String {
    let bits = |set: Permissions| (set & rights::IN_A_ROOM).bits();
    let telling = overwrites.iter().filter(|each| bits(each.allow | each.deny) != 0);
    let mut all: Vec<String> = telling
        .map(|each| format!("{}+{}-{}", each.id, bits(each.allow), bits(each.deny)))
        .collect();
    all.sort();
    all.join(" ")
}

#[derive(Deserialize)]
pub struct Member {
    pub roles: Vec<String>,
}

pub struct Survey {
    guild: String,
    me: String,
    own: Vec<String>,
    pub roles: Vec<Role>,
    pub channels: Vec<Channel>,
}

impl Survey {
    pub async fn take(bot: &Bot, guild: &str) -> Result<Self, RestError> {
        let me = bot.login.user.to_string();
        let get = |what: &str| Call::get(format!("/guilds/{guild}/{what}"));
        // Alone first, so that a guild that is gone refuses one request and not three.
        let member: Member = bot.rest.insist(&get(&format!("members/{me}"))).await?;
        let (roles, channels) = (get("roles"), get("channels"));
        let (roles, channels) =
            tokio::try_join!(bot.rest.insist(&roles), bot.rest.insist(&channels))?;
        Ok(Self { guild: guild.to_owned(), me, own: member.roles, roles, channels })
    }

    pub fn role(&self, id: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == id)
    }

    pub fn channel(&self, id: &str) -> Option<&Channel> {
        self.channels.iter().find(|channel| channel.id == id)
    }

    fn own_roles(&self) -> impl Iterator<Item = &Role> {
        self.own.iter().chain([&self.guild]).filter_map(|id| self.role(id))
    }

    /// The bot's permissions over the whole guild.
    pub fn rights(&self) -> Permissions {
        let held: Permissions = self.own_roles().map(|role| role.permissions).collect();
        if held.administrator() { Permissions::all() } else { held }
    }

    /// The bot's permissions in a channel. A thread is not listed, so they are not known there.
    pub fn rights_in(&self, channel: &str) -> Option<Permissions> {
        let (overwrites, held) = (&self.channel(channel)?.permission_overwrites, self.rights());
        let tiers = [std::slice::from_ref(&self.guild), &self.own, std::slice::from_ref(&self.me)];
        let overwritten = tiers.iter().fold(held, |held, ids| {
            let tier = overwrites.iter().filter(|each| ids.contains(&each.id));
            (held - tier.clone().map(|each| each.deny).collect())
                | tier.map(|each| each.allow).collect()
        });
        Some(if held.administrator() { held } else { overwritten })
    }

    /// Whether the bot may hand out or delete this role. Of two at one position, the older is the
    /// higher.
    pub fn outranks(&self, role: &Role) -> bool {
        let rank =
            |role: &Role| (role.position, std::cmp::Reverse(role.id.parse::<u64>().unwrap_or(0)));
        self.own_roles().any(|own| rank(own) > rank(role))
    }
}
