//! The routes for a channel's messages, and for answering an interaction.

use serde_json::{Value, json};

use super::limits::{self, ensure};
use super::rest::{Answer, Call, Refusal, unknown};
use super::world::{BOT, Message, World, list, number, perm, text};

impl World {
    fn post(&mut self, message: Message) -> Value {
        let message = Message { id: self.new_id(), author: BOT, ..message };
        let json = self.message_json(&message);
        // The bot hears its own DMs, and must not answer them.
        if self.channels.get(&message.channel).is_some_and(|channel| channel.guild.is_none()) {
            self.emit(None, "MESSAGE_CREATE", json.clone());
        }
        self.messages.push(message);
        json
    }

    pub fn create_message(&mut self, channel: u64, call: Call) -> Answer {
        let embeds = if list(&call.body["embeds"]).is_empty() { 0 } else { perm::EMBED };
        self.require_in(
            channel,
            perm::SEND | embeds | if call.files.is_empty() { 0 } else { perm::ATTACH },
        )?;
        if let Some((user, person)) = self.people.iter().find(|(_, person)| person.dm == channel) {
            let mutual = self
                .guilds
                .values()
                .any(|it| it.members.contains_key(user) && it.members.contains_key(&BOT));
            if person.dms_closed || !mutual {
                return Err(Refusal(
                    403,
                    if mutual { 50007 } else { 50278 },
                    "Cannot send messages to this user".into(),
                ));
            }
        }
        limits::message(&call.body, &call.files)?;
        let nonce = text(&call.body["nonce"]).to_owned();
        if let Some(earlier) =
            self.nonces.get(&nonce).copied().filter(|_| call.body["enforce_nonce"] == true)
        {
            let earlier = self.message(earlier).cloned().ok_or(unknown(10008))?;
            return Ok(self.message_json(&earlier));
        }
        let thread = self.channels.get_mut(&channel).and_then(|it| it.thread.as_mut());
        thread.into_iter().for_each(|thread| thread.archived = false);
        let json = self.post(Message {
            channel,
            body: call.body,
            files: call.files,
            ..Message::default()
        });
        self.nonces.insert(nonce, self.last_id);
        Ok(json)
    }

    /// The newest first. Without the permission it is empty, and there is no error.
    pub fn history(&self, channel: u64, call: &Call) -> Answer {
        self.require_in(channel, 0)?;
        let asked = |key: &str| call.query.get(key).and_then(|value| value.parse::<u64>().ok());
        let limit = asked("limit").unwrap_or(50) as usize;
        ensure((1..=100).contains(&limit), "a limit from 1 to 100")?;
        let readable = self.in_channel(BOT, channel) & perm::HISTORY != 0;
        let all = self
            .messages
            .iter()
            .filter(|it| readable && it.channel == channel && it.only_for.is_none());
        let mut page: Vec<&Message> = match asked("after") {
            Some(after) => all.filter(|message| message.id > after).take(limit).collect(),
            None => all.rev().take(limit).collect(),
        };
        page.sort_by_key(|message| std::cmp::Reverse(message.id));
        Ok(page.into_iter().map(|message| self.message_json(message)).collect())
    }

    fn reply(&mut self, id: u64, call: Call, loading: bool) -> Answer {
        let it = &self.interactions[&id];
        if !loading {
            limits::message(&call.body, &call.files)?;
        }
        let only_for = (number(&call.body["flags"]) & 64 != 0).then_some(it.user);
        let message = Message {
            channel: it.channel,
            only_for,
            answers: Some(id),
            loading,
            ..Message::default()
        };
        Ok(self.post(Message { body: call.body, files: call.files, ..message }))
    }

    /// An edit changes only what it names, and never who sees a message.
    fn edit(&mut self, message: Option<u64>, by: Option<u64>, call: Call) -> Result<(), Refusal> {
        let message = message.and_then(|id| self.message(id)).ok_or(unknown(10008))?;
        let files = if call.body["attachments"].is_null() { &message.files } else { &call.files };
        let (files, mut body) = (files.clone(), message.body.clone());
        for (key, value) in call.body.as_object().into_iter().flatten() {
            body[key] = value.clone();
        }
        let keeps_text = call.body["content"].is_null();
        ensure(keeps_text || !call.body["allowed_mentions"].is_null(), "no mention to be parsed")?;
        limits::message(&body, &files)?;
        (message.body, message.files, message.edits) = (body, files, message.edits + 1);
        if by.is_some() {
            (message.answers, message.loading) = (by, false);
        }
        Ok(())
    }

    /// Edits one of the bot's own messages, or with no call deletes it.
    pub fn change_message(&mut self, channel: u64, id: u64, edit: Option<Call>) -> Answer {
        self.require_in(channel, 0)?;
        self.posts(channel).find(|post| post.id == id).ok_or(unknown(10008))?;
        let Some(call) = edit else {
            self.messages.retain(|message| message.id != id);
            return Ok(Value::Null);
        };
        self.edit(Some(id), None, call)?;
        let message = self.message(id).cloned().ok_or(unknown(10008))?;
        Ok(self.message_json(&message))
    }

    pub fn callback(&mut self, id: u64, call: Call) -> Answer {
        let it = self.interactions.get(&id).ok_or(unknown(10062))?;
        let (latency, source, kind) =
            (call.arrived - it.sent, it.source, number(&call.body["type"]));
        let data = call.body["data"].clone();
        if it.callback.is_some() {
            return Err(Refusal(400, 40060, "Interaction has already been acknowledged.".into()));
        } else if self.answer_within.is_some_and(|limit| latency > limit) {
            return Err(unknown(10062));
        }
        let wants_answer = call.query.contains_key("with_response");
        let call = Call { body: data.clone(), ..call };
        let original = match (it.kind, kind) {
            (2 | 3 | 5, 4 | 5) => Some(number(&self.reply(id, call, kind == 5)?["id"])),
            (3 | 5, 6) => {
                let pressed = source.and_then(|id| self.message(id)).ok_or(unknown(10008))?;
                (pressed.answers, pressed.loading) = (Some(id), true);
                source
            }
            (3 | 5, 7) => self.edit(source, Some(id), call).map(|()| source)?,
            (2 | 3, 9) => limits::modal(&data).map(|()| None)?,
            (4, 8) => limits::suggestions(&data).map(|()| None)?,
            _ => ensure(false, "an answer that fits the interaction").map(|()| None)?,
        };
        let it = self.interactions.get_mut(&id).unwrap();
        (it.callback, it.original) = (Some((kind, data, latency)), original);
        Ok(if wants_answer {
            json!({ "interaction": { "id": id.to_string(), "type": it.kind } })
        } else {
            Value::Null
        })
    }

    pub fn original(&mut self, id: u64, edit: Option<Call>) -> Answer {
        let original =
            self.interactions.get(&id).and_then(|it| it.original).ok_or(unknown(10015))?;
        edit.map(|call| self.edit(Some(original), Some(id), call)).transpose()?;
        let message = self.message(original).cloned().ok_or(unknown(10008))?;
        Ok(self.message_json(&message))
    }

    pub fn follow_up(&mut self, id: u64, call: Call) -> Answer {
        let original =
            self.interactions.get(&id).and_then(|it| it.original).ok_or(unknown(10015))?;
        // A silent acknowledgement has no message of its own that a follow-up could fill.
        let is_acknowledged = self.interactions[&id].callback.as_ref().is_some_and(|it| it.0 == 6);
        if let Some(pressed) = self.message(original).filter(|it| is_acknowledged && it.loading) {
            (pressed.answers, pressed.loading) = (None, false);
        }
        ensure(
            self.message(original).is_none_or(|it| !it.loading),
            "a deferral to be edited before a follow-up",
        )?;
        self.reply(id, call, false)
    }
}
