//! What a person does in Discord's client, and what they get to see.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Discord;
use super::world::{Interaction, Message, World, list, number, text};

#[derive(Clone)]
pub struct User {
    pub(super) discord: Discord,
    pub id: u64,
    /// Their DM with the bot.
    pub dm: u64,
}

/// An interaction that has been sent.
pub struct Pending(Discord, u64);

#[derive(Clone, Debug)]
pub struct Reply {
    /// The first answer's: 4 a message, 5 a deferral, 7 an update, 8 suggestions, 9 a form.
    pub kind: u64,
    pub data: Value,
    #[allow(dead_code, reason = "only a benchmark may look at the time")]
    pub latency: Duration,
    /// Those that have come so far.
    pub messages: Vec<Message>,
}

impl Reply {
    pub fn text(&self) -> String {
        self.messages.iter().map(Message::text).collect::<Vec<_>>().join("\n")
    }

    pub fn is_ephemeral(&self) -> bool {
        !self.messages.is_empty() && self.messages.iter().all(|message| message.only_for.is_some())
    }
}

impl Pending {
    fn reply_in(&self, world: &World) -> Option<Reply> {
        let it = &world.interactions[&self.1];
        let (kind, data, latency) = it.callback.clone()?;
        let recent = world
            .messages
            .iter()
            .rev()
            .take_while(|message| message.id >= it.original.unwrap_or(u64::MAX));
        let mut messages: Vec<Message> =
            recent.filter(|message| message.answers == Some(self.1)).cloned().collect();
        messages.reverse();
        Some(Reply { kind, data, latency, messages })
    }

    /// The answer as it stands, if there is one.
    pub fn so_far(&self) -> Option<Reply> {
        self.0.with(|world| self.reply_in(world))
    }

    #[track_caller]
    pub fn acknowledged(&self) -> Reply {
        self.0.until("a first answer", |world| self.reply_in(world))
    }

    /// Waits until there is something to read.
    #[track_caller]
    pub fn wait(&self) -> Reply {
        self.0.until("an answer", |world| {
            self.reply_in(world).filter(|it| it.messages.iter().all(|it| !it.loading))
        })
    }
}

impl World {
    fn deliver(&mut self, channel: u64, event: &str, data: Value) {
        let times = 1 + self.repeats.min(1);
        self.repeats -= times - 1;
        (0..times).for_each(|_| self.emit(self.channels[&channel].guild, event, data.clone()));
    }

    /// The data of `/gm edit piece:Prince Yotaro field:troops`, by the commands that the bot has
    /// registered.
    fn typed(&mut self, line: &str, channel: u64, file: &[u8], completing: bool) -> Value {
        let mut words = line.trim_start_matches('/').split(' ').peekable();
        let named =
            |all: &[Value], name: &str| all.iter().find(|each| each["name"] == name).cloned();
        let top = named(&self.commands, words.next().unwrap())
            .unwrap_or_else(|| panic!("no command {line}"));
        let sub = words
            .peek()
            .and_then(|word| named(list(&top["options"]), word))
            .filter(|sub| sub["type"] == 1);
        let mut given: Vec<(Value, String)> = Vec::new();
        for word in words.skip(usize::from(sub.is_some())) {
            let options = list(&sub.as_ref().unwrap_or(&top)["options"]);
            match word
                .split_once(':')
                .and_then(|(name, value)| Some((named(options, name)?, value.to_owned())))
            {
                Some(option) => given.push(option),
                None => {
                    given.last_mut().unwrap_or_else(|| panic!("no option in {line}")).1 +=
                        &format!(" {word}")
                }
            }
        }
        let (mut resolved, mut options) = (json!({}), Vec::new());
        for (option, value) in given {
            let value = match number(&option["type"]) {
                4 | 5 => serde_json::from_str(&value).unwrap(),
                6 => {
                    let (user, _) =
                        self.people.iter().find(|(_, person)| person.name == value).unwrap();
                    resolved["users"][user.to_string()] = self.user_json(*user);
                    if let Some(guild) = self.channels[&channel].guild {
                        resolved["members"][user.to_string()] = self.member_json(guild, *user);
                    }
                    json!(user.to_string())
                }
                11 => {
                    let id = self.new_id();
                    self.uploads.insert(id, file.to_vec());
                    let url = format!("http://{}/attachments/{id}", self.host);
                    resolved["attachments"][id.to_string()] = json!({ "id": id.to_string(), "filename": value, "size": file.len(), "url": url, "proxy_url": url });
                    json!(id.to_string())
                }
                _ => json!(value),
            };
            options.push(json!({ "name": option["name"], "type": option["type"], "value": value }));
        }
        options
            .last_mut()
            .filter(|_| completing)
            .into_iter()
            .for_each(|last| last["focused"] = json!(true));
        if let Some(sub) = sub {
            options = vec![json!({ "name": sub["name"], "type": 1, "options": options })];
        }
        json!({ "id": "1", "name": top["name"], "type": 1, "options": options, "resolved": resolved })
    }
}

impl User {
    fn interact(
        &self,
        kind: u64,
        channel: u64,
        source: Option<u64>,
        data: impl FnOnce(&mut World) -> Value,
    ) -> Pending {
        self.discord.with(|world| {
            assert!(
                world.in_channel(self.id, channel) != 0,
                "{} cannot see the channel",
                world.people[&self.id].name
            );
            let (data, id, sent) = (data(world), world.new_id(), Instant::now());
            let it = Interaction {
                user: self.id,
                channel,
                kind,
                source,
                sent,
                callback: None,
                original: None,
            };
            world.interactions.insert(id, it);
            let json = world.interaction_json(id, data);
            // The time that this end takes to make up the event is not the bot's.
            world.interactions.entry(id).and_modify(|it| it.sent = Instant::now());
            world.deliver(channel, "INTERACTION_CREATE", json);
            Pending(self.discord.clone(), id)
        })
    }

    /// Types a command, and does not wait.
    pub fn send(&self, channel: u64, line: &str) -> Pending {
        self.upload(channel, line, &[])
    }

    /// Types a command whose file option holds these bytes.
    pub fn upload(&self, channel: u64, line: &str, file: &[u8]) -> Pending {
        self.interact(2, channel, None, |world| world.typed(line, channel, file, false))
    }

    #[track_caller]
    pub fn slash(&self, channel: u64, line: &str) -> Reply {
        self.send(channel, line).wait()
    }

    /// What is suggested for the last option.
    #[track_caller]
    pub fn suggestions(&self, channel: u64, line: &str) -> Vec<String> {
        let reply =
            self.interact(4, channel, None, |world| world.typed(line, channel, &[], true)).wait();
        list(&reply.data["choices"])
            .iter()
            .map(|choice| text(&choice["value"]).to_owned())
            .collect()
    }

    /// Presses the newest button, or picks the newest item of a menu, whose label holds `label`.
    #[track_caller]
    pub fn press(&self, channel: u64, label: &str) -> Reply {
        self.press_where(channel, label, |item| text(&item["label"]).contains(label))
    }

    /// The same for one that `fits`.
    #[track_caller]
    pub fn press_where(&self, channel: u64, what: &str, fits: impl Fn(&Value) -> bool) -> Reply {
        self.tap(channel, what, fits).wait()
    }

    /// The same, and does not wait.
    #[track_caller]
    pub fn tap(&self, channel: u64, what: &str, fits: impl Fn(&Value) -> bool) -> Pending {
        let data = |control: &Value| {
            let item = list(&control["options"]).iter().chain([control]).find(|item| fits(item))?;
            let values = item.get("value").map(|value| [value]);
            Some(
                json!({ "component_type": control["type"], "custom_id": control["custom_id"], "values": values }),
            )
        };
        let (message, data) = self.discord.until(what, |world| {
            let mut seen = world
                .messages
                .iter()
                .rev()
                .filter(|it| it.channel == channel && world.can_read(self.id, it));
            seen.find_map(|message| Some((message.id, message.controls().find_map(data)?)))
        });
        self.interact(3, channel, Some(message), |_| data)
    }

    /// Fills in the form that a reply opened, with one answer for each box.
    #[track_caller]
    pub fn submit(&self, channel: u64, opened: &Reply, answers: &[&str]) -> Reply {
        let row = |(row, answer): (&Value, &&str)| json!({ "type": 1, "components": [{ "type": 4, "custom_id": row["components"][0]["custom_id"], "value": answer }] });
        let rows: Value = list(&opened.data["components"]).iter().zip(answers).map(row).collect();
        self.interact(
            5,
            channel,
            None,
            |_| json!({ "custom_id": opened.data["custom_id"], "components": rows }),
        )
        .wait()
    }

    /// Writes to the bot, and gives the message's id.
    pub fn write(&self, content: &str) -> u64 {
        let id = self.discord.with(World::new_id);
        self.write_as(id, content);
        id
    }

    /// The same for a message that was sent when `id` was made, and has been on its way since.
    pub fn write_as(&self, id: u64, content: &str) {
        self.post_as(id, json!({ "content": content }));
    }

    /// Writes a DM with a file, and gives the message's id.
    pub fn attach(&self, content: &str, name: &str, file: &[u8]) -> u64 {
        let (id, url) = self.discord.with(|world| {
            let id = world.new_id();
            world.uploads.insert(id, file.to_vec());
            (id, format!("http://{}/attachments/{id}", world.host))
        });
        let attached = json!([{ "filename": name, "size": file.len(), "url": url }]);
        self.post_as(id, json!({ "content": content, "attached": attached }));
        id
    }

    fn post_as(&self, id: u64, body: Value) {
        self.discord.with(|world| {
            let message =
                Message { id, channel: self.dm, author: self.id, body, ..Message::default() };
            world.deliver(self.dm, "MESSAGE_CREATE", world.message_json(&message));
            world.messages.insert(world.messages.partition_point(|other| other.id < id), message);
        });
    }

    /// Changes a DM of theirs.
    pub fn edit(&self, id: u64, content: &str) {
        self.discord.with(|world| {
            // A person's next act is never in the same millisecond.
            std::thread::sleep(Duration::from_millis(2));
            let now = chrono::DateTime::from_timestamp_millis(world.now()).unwrap().to_rfc3339();
            world.message(id).unwrap().body =
                json!({ "content": content, "edited_timestamp": now });
            std::thread::sleep(Duration::from_millis(2));
        });
        self.update(id);
    }

    /// Discord sends a DM again as it is, as for a pin or a link's preview.
    pub fn update(&self, id: u64) {
        self.discord.with(|world| {
            let message = world.message(id).unwrap().clone();
            world.deliver(self.dm, "MESSAGE_UPDATE", world.message_json(&message));
        });
    }

    /// The bot's answer to a message of theirs.
    #[track_caller]
    pub fn receipt(&self, message: u64) -> Message {
        let answers = |post: &&Message| text(&post.body["nonce"]).starts_with(&message.to_string());
        self.discord.until("a receipt", |world| world.posts(self.dm).find(answers).cloned())
    }

    /// Every word that they can read now.
    pub fn sees(&self) -> String {
        self.discord.with(|world| {
            let readable = world.messages.iter().filter(|message| world.can_read(self.id, message));
            readable.map(|message| message.text() + "\n").collect()
        })
    }
}
