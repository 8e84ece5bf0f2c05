//! What exists on the loopback Discord, and who may see and do what.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use super::gateway::{Gateway, Session};
use super::rest::Fault;

pub mod perm {
    pub const ADMINISTRATOR: u64 = 1 << 3;
    pub const MANAGE_CHANNELS: u64 = 1 << 4;
    pub const MANAGE_GUILD: u64 = 1 << 5;
    pub const VIEW: u64 = 1 << 10;
    pub const SEND: u64 = 1 << 11;
    pub const EMBED: u64 = 1 << 14;
    pub const ATTACH: u64 = 1 << 15;
    pub const HISTORY: u64 = 1 << 16;
    pub const MANAGE_ROLES: u64 = 1 << 28;
    pub const EVERYONE: u64 = VIEW | SEND | EMBED | ATTACH | HISTORY;
}

/// The bot's user, and its application.
pub const BOT: u64 = 1_100_000_000_000_000_000;
const EPOCH: i64 = 1_420_070_400_000;

#[derive(Default)]
pub struct Person {
    pub name: String,
    pub dm: u64,
    pub dms_closed: bool,
}

#[derive(Clone, Default)]
pub struct Role {
    pub name: String,
    pub permissions: u64,
    /// It is the bot's own, and above all that the bot makes.
    pub managed: bool,
}

#[derive(Default)]
pub struct Guild {
    pub roles: BTreeMap<u64, Role>,
    /// Each member's roles.
    pub members: BTreeMap<u64, BTreeSet<u64>>,
}

#[derive(Clone, Default)]
pub struct Channel {
    /// `None` for a DM.
    pub guild: Option<u64>,
    pub name: String,
    pub kind: u64,
    pub parent: Option<u64>,
    /// What each role or member is allowed, and denied.
    pub overwrites: BTreeMap<u64, (u64, u64)>,
    pub thread: Option<super::Thread>,
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    pub author: u64,
    /// As it was sent.
    pub body: Value,
    pub files: Vec<(String, Vec<u8>)>,
    /// The one who sees it, if it is ephemeral.
    pub only_for: Option<u64>,
    /// The interaction that it answers.
    pub answers: Option<u64>,
    pub loading: bool,
    pub edits: usize,
}

pub struct Interaction {
    pub user: u64,
    pub channel: u64,
    pub kind: u64,
    /// The message whose button was pressed.
    pub source: Option<u64>,
    pub sent: Instant,
    /// The first answer's kind and data, and how long it took.
    pub callback: Option<(u64, Value, Duration)>,
    pub original: Option<u64>,
}

#[derive(Default)]
pub struct World {
    /// How many shards the bot is advised to run; 0 counts as 1.
    pub shards: u64,
    /// How far Discord's clock is ahead of the host's, in milliseconds.
    pub clock_ahead: i64,
    /// The span in which a channel takes five messages; by default five seconds.
    pub channel_window: Option<Duration>,
    /// How soon an interaction must be answered. By default there is no limit, since a test may be
    /// starved.
    pub answer_within: Option<Duration>,
    /// So many interactions or DMs are delivered twice.
    pub repeats: usize,
    /// The gateway says nothing at all, as when a cable is pulled.
    pub silent: bool,
    /// The token has been reset.
    pub revoked: bool,
    /// How many of the day's thousand connections are used up.
    pub connections: u32,

    pub host: String,
    pub last_id: u64,
    pub people: BTreeMap<u64, Person>,
    pub guilds: BTreeMap<u64, Guild>,
    pub channels: BTreeMap<u64, Channel>,
    pub messages: Vec<Message>,
    pub interactions: HashMap<u64, Interaction>,
    pub nonces: HashMap<String, u64>,
    pub uploads: HashMap<u64, Vec<u8>>,
    pub commands: Vec<Value>,
    pub emojis: Vec<Value>,
    pub sessions: Vec<Session>,
    pub gateway: Gateway,
    pub written_out: HashMap<u64, String>,
    /// Each limit's requests so far, and when it starts anew.
    pub windows: HashMap<String, (u32, Instant)>,
    pub faults: Vec<(String, Fault)>,
    /// Each request as `METHOD /path`, with its status.
    pub log: Vec<(String, u16)>,
    /// Each `User-Agent` that was sent.
    pub agents: BTreeSet<String>,
    /// Each refusal's code, and what was refused.
    pub violations: Vec<(u32, String)>,
}

impl World {
    pub fn now(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as i64 + self.clock_ahead
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id = (self.last_id + 1).max(((self.now() - EPOCH) as u64) << 22);
        self.last_id
    }

    pub fn in_guild(&self, user: u64, id: u64) -> u64 {
        let guild = &self.guilds[&id];
        let Some(roles) = guild.members.get(&user) else { return 0 };
        let held =
            roles.iter().chain([&id]).fold(0, |held, role| held | guild.roles[role].permissions);
        if held & perm::ADMINISTRATOR == 0 { held } else { (1 << 50) - 1 }
    }

    /// Overwrites apply in the order everyone, roles, member.
    pub fn in_channel(&self, user: u64, id: u64) -> u64 {
        let Some(channel) = self.channels.get(&id) else { return 0 };
        if let Some(thread) = &channel.thread {
            return self.in_thread(user, channel, thread);
        }
        let Some(guild) = channel.guild else {
            return if user == BOT || self.people[&user].dm == id { perm::EVERYONE } else { 0 };
        };
        let Some(roles) = self.guilds[&guild].members.get(&user) else { return 0 };
        let mut held = self.in_guild(user, guild);
        if held & perm::ADMINISTRATOR == 0 {
            for tier in [&BTreeSet::from([guild]), roles, &BTreeSet::from([user])] {
                let overwrites = tier.iter().filter_map(|id| channel.overwrites.get(id));
                let (allow, deny) =
                    overwrites.fold((0, 0), |all, each| (all.0 | each.0, all.1 | each.1));
                held = held & !deny | allow;
            }
        }
        if held & perm::VIEW == 0 { 0 } else { held }
    }

    pub fn can_read(&self, user: u64, message: &Message) -> bool {
        message.only_for.is_none_or(|only| only == user)
            && self.in_channel(user, message.channel) != 0
    }

    /// The bot's messages in a channel, but for ephemeral ones.
    pub fn posts(&self, channel: u64) -> impl DoubleEndedIterator<Item = &Message> {
        self.messages.iter().filter(move |each| {
            each.channel == channel && each.author == BOT && each.only_for.is_none()
        })
    }

    pub fn message(&mut self, id: u64) -> Option<&mut Message> {
        let index = self.messages.binary_search_by_key(&id, |message| message.id).ok()?;
        self.messages.get_mut(index)
    }

    pub fn save_channel(&mut self, id: u64, channel: Channel) {
        let guild = channel.guild;
        let event = if self.channels.insert(id, channel).is_some() {
            "CHANNEL_UPDATE"
        } else {
            "CHANNEL_CREATE"
        };
        self.emit(guild, event, self.gateway_channel_json(id));
    }

    pub fn delete_channel(&mut self, id: u64) {
        self.emit(self.channels[&id].guild, "CHANNEL_DELETE", self.channel_json(id));
        self.channels.remove(&id);
        self.change_channels(|channel| channel.parent.take_if(|parent| *parent == id).is_some());
    }

    pub fn save_role(&mut self, guild: u64, id: u64, role: Role) {
        let known = self.guilds.get_mut(&guild).unwrap().roles.insert(id, role).is_some();
        let data =
            serde_json::json!({ "guild_id": guild.to_string(), "role": self.role_json(guild, id) });
        self.emit(Some(guild), if known { "GUILD_ROLE_UPDATE" } else { "GUILD_ROLE_CREATE" }, data);
    }

    pub fn delete_role(&mut self, guild: u64, id: u64) {
        let record = self.guilds.get_mut(&guild).unwrap();
        record.roles.remove(&id);
        record.members.values_mut().for_each(|roles| roles.retain(|role| *role != id));
        let data = serde_json::json!({ "guild_id": guild.to_string(), "role_id": id.to_string() });
        self.emit(Some(guild), "GUILD_ROLE_DELETE", data);
        self.change_channels(|channel| channel.overwrites.remove(&id).is_some());
    }

    fn change_channels(&mut self, mut changes: impl FnMut(&mut Channel) -> bool) {
        for (id, mut channel) in self.channels.clone() {
            if changes(&mut channel) {
                self.save_channel(id, channel);
            }
        }
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// An id or a set of permissions, which travel as strings.
pub fn number(value: &Value) -> u64 {
    value.as_u64().or_else(|| text(value).parse().ok()).unwrap_or_default()
}

impl Message {
    /// Its content and the words of its embeds, as Markdown.
    pub fn text(&self) -> String {
        let mut all = vec![text(&self.body["content"])];
        for embed in list(&self.body["embeds"]) {
            all.extend([text(&embed["title"]), text(&embed["description"])]);
            all.extend(
                list(&embed["fields"])
                    .iter()
                    .flat_map(|field| [text(&field["name"]), text(&field["value"])]),
            );
            all.push(text(&embed["footer"]["text"]));
        }
        all.retain(|line| !line.is_empty());
        super::symbols::read_back(&all.join("\n"))
    }

    /// Whether it was posted without a notification.
    pub fn is_silent(&self) -> bool {
        number(&self.body["flags"]) & 4096 != 0
    }

    /// Its buttons and menus, out of their rows.
    pub fn controls(&self) -> impl Iterator<Item = &Value> {
        list(&self.body["components"]).iter().flat_map(|row| list(&row["components"]))
    }
}
