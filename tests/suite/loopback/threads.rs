//! Threads: who is in one, its routes, and what a server's staff do to one.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::guilds::require;
use super::limits::{ensure, length};
use super::rest::{Answer, Refusal, unknown};
use super::world::{BOT, Channel, World, perm, text};
use super::{Server, User};

const PUBLIC: u64 = 11;
const PRIVATE: u64 = 12;

#[derive(Clone, Default)]
pub struct Thread {
    pub members: BTreeSet<u64>,
    pub archived: bool,
    pub locked: bool,
    /// Only moderators may add people.
    pub closed: bool,
    pub is_bots: bool,
}

impl Thread {
    pub const SEND: u64 = 1 << 38;
    pub const MANAGE: u64 = 1 << 34;
    pub const CREATE_PRIVATE: u64 = 1 << 36;

    pub fn json(&self) -> Value {
        json!({ "archived": self.archived, "locked": self.locked, "invitable": !self.closed, "auto_archive_duration": 1440 })
    }
}

fn archived() -> Refusal {
    Refusal(400, 50083, "Thread is archived".into())
}

impl World {
    /// Those of its parent, with sending in threads in place of sending.
    pub fn in_thread(&self, user: u64, channel: &Channel, thread: &Thread) -> u64 {
        let held = self.in_channel(user, channel.parent.unwrap());
        let is_outside = channel.kind == PRIVATE && !thread.members.contains(&user);
        match held & Thread::SEND {
            _ if is_outside && held & Thread::MANAGE == 0 => 0,
            0 => held & !perm::SEND,
            _ => held | perm::SEND,
        }
    }

    pub fn change_thread(&mut self, id: u64, change: impl FnOnce(&mut Thread)) {
        change(self.channels.get_mut(&id).unwrap().thread.as_mut().unwrap());
        if self.in_channel(BOT, id) != 0 {
            self.emit(self.channels[&id].guild, "THREAD_UPDATE", self.channel_json(id));
        }
    }

    pub fn start_thread(&mut self, parent: u64, body: &Value) -> Answer {
        let guild = self.require_in(parent, Thread::CREATE_PRIVATE)?.guild;
        length(&body["name"], 1..=100)?;
        ensure(body["type"] == PRIVATE, "a private thread")?;
        let closed = body["invitable"] == false;
        let thread = Thread { members: [BOT].into(), closed, is_bots: true, ..Thread::default() };
        let (id, name, parent) = (self.new_id(), text(&body["name"]).into(), Some(parent));
        let channel = Channel { guild, name, kind: PRIVATE, parent, ..Channel::default() };
        self.channels.insert(id, Channel { thread: Some(thread), ..channel });
        Ok(self.channel_json(id))
    }

    pub fn active_threads(&self, guild: u64) -> Value {
        let active = self.channels.iter().filter(|(id, it)| {
            it.guild == Some(guild)
                && it.thread.as_ref().is_some_and(|thread| !thread.archived)
                && self.in_channel(BOT, **id) != 0
        });
        json!({ "threads": active.map(|(id, _)| self.channel_json(*id)).collect::<Value>() })
    }

    pub fn edit_thread(&mut self, id: u64, body: &Value) -> Answer {
        let locks = body["locked"] == true;
        let channel = self.require_in(id, perm::SEND | if locks { Thread::MANAGE } else { 0 })?;
        if channel.thread.is_some_and(|thread| thread.archived) && body["archived"] != false {
            return Err(archived());
        }
        self.change_thread(id, |thread| {
            (thread.archived, thread.locked) = (body["archived"] == true, thread.locked || locks);
        });
        Ok(self.channel_json(id))
    }

    pub fn thread_member(&mut self, method: &str, id: u64, user: u64) -> Answer {
        let channel = self.require_in(id, if method == "PUT" { perm::SEND } else { 0 })?;
        let thread = channel.thread.ok_or(unknown(404))?;
        if method == "GET" {
            let member = json!({ "user_id": user.to_string() });
            return thread.members.contains(&user).then_some(member).ok_or(unknown(10007));
        } else if thread.archived {
            return Err(archived());
        } else if method == "DELETE" {
            self.require_in(id, if thread.is_bots { 0 } else { Thread::MANAGE })?;
            self.change_thread(id, |thread| thread.members.retain(|member| *member != user));
            return Ok(Value::Null);
        }
        let may_invite = thread.is_bots || !thread.closed;
        require(if may_invite { self.in_channel(user, channel.parent.unwrap()) } else { 0 }, 0)?;
        self.change_thread(id, |thread| thread.members.extend([user]));
        Ok(Value::Null)
    }
}

impl Server {
    /// Lets everyone write in threads, and the bot make and lock private ones.
    pub fn allow_scenes(&self) {
        self.discord.with(|world| {
            let everyone = world.guilds.get_mut(&self.id).unwrap().roles.get_mut(&self.id).unwrap();
            everyone.permissions |= Thread::SEND | Thread::CREATE_PRIVATE;
        });
        self.permit_bot(perm::MANAGE_CHANNELS | perm::MANAGE_ROLES | Thread::MANAGE);
    }

    /// A public thread, or a private one of these people. The bot is not in it yet.
    pub fn add_thread(&self, parent: u64, name: &str, private_to: Option<&[&User]>) -> u64 {
        self.discord.with(|world| {
            let everyone = world.guilds.get_mut(&self.id).unwrap().roles.get_mut(&self.id).unwrap();
            everyone.permissions |= Thread::SEND;
            let members = private_to.unwrap_or_default().iter().map(|user| user.id).collect();
            let thread = Channel {
                guild: Some(self.id),
                name: name.into(),
                kind: if private_to.is_some() { PRIVATE } else { PUBLIC },
                parent: Some(parent),
                thread: Some(Thread { members, ..Thread::default() }),
                ..Channel::default()
            };
            let id = world.new_id();
            world.channels.insert(id, thread);
            id
        })
    }

    pub fn add_bot_to_thread(&self, id: u64) {
        self.discord.with(|world| world.change_thread(id, |thread| thread.members.extend([BOT])));
    }

    pub fn delete_thread(&self, id: u64) {
        self.discord.with(|world| {
            world.emit(Some(self.id), "THREAD_DELETE", world.channel_json(id));
            world.channels.remove(&id);
        });
    }

    /// Its threads go with it, and the bot is not told of them.
    pub fn delete_with_threads(&self, parent: u64) {
        self.discord.with(|world| {
            world.channels.retain(|_, it| it.thread.is_none() || it.parent != Some(parent));
            world.delete_channel(parent);
        });
    }
}
