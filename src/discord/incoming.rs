//! What Discord says of people, interactions and DMs.
//!
//! Only the fields that the bot uses are read, and one that it can do without counts as absent if it
//! is odd. So nothing in a person's profile can silence them.

use std::collections::HashMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;
use serenity::all::{
    ChannelId, ChannelType, CommandOptionType, GuildId, InteractionId, InteractionType,
    MessageFlags, MessageId, MessageType, Permissions, RoleId, UserId,
};

use super::rest::clock;
use crate::monitor::METRICS;
use crate::store::Millis;

/// Reads a payload, or logs where it is odd. The log gets no value, since any may be a secret.
pub fn read<T: DeserializeOwned>(what: &str, json: &RawValue) -> Option<T> {
    if let Ok(payload) = serde_json::from_str(json.get()) {
        return Some(payload);
    }
    // Only now, since keeping track of the path is slow.
    let mut again = serde_json::Deserializer::from_str(json.get());
    let error = serde_path_to_error::deserialize::<_, T>(&mut again).err()?;
    let cause = error.inner().to_string();
    let cause = if cause.starts_with("missing field") { &cause } else { "an unexpected value" };
    dropped(what, &format!("{cause} (in `{}`)", error.path()));
    None
}

pub fn dropped(what: &str, why: &str) {
    METRICS.dropped_event();
    tracing::warn!("{what} from Discord cannot be read, and is dropped: {why}");
}

/// Reads a field, or gives its default if it is odd.
pub fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    field: D,
) -> Result<T, D::Error> {
    Ok(serde_json::from_str(Box::<RawValue>::deserialize(field)?.get()).unwrap_or_default())
}

/// Reads a list, without the items that are odd.
pub fn readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    field: D,
) -> Result<Vec<T>, D::Error> {
    let items: Vec<Box<RawValue>> = or_default(field)?;
    Ok(items.iter().filter_map(|item| read("an item of a list", item)).collect())
}

#[derive(Debug, Deserialize)]
pub struct User {
    pub id: UserId,
    #[serde(default, deserialize_with = "or_default")]
    username: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    global_name: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub bot: bool,
    #[serde(default, deserialize_with = "or_default")]
    system: bool,
}

impl User {
    pub fn display_name(&self) -> &str {
        self.global_name.as_deref().or(self.username.as_deref()).unwrap_or("Someone")
    }
}

#[derive(Debug, Deserialize)]
pub struct Member {
    /// Left out where a command names the member.
    pub user: Option<User>,
    #[serde(default, deserialize_with = "or_default")]
    pub nick: Option<String>,
    #[serde(default, deserialize_with = "readable")]
    pub roles: Vec<RoleId>,
    #[serde(default, deserialize_with = "or_default")]
    pub permissions: Option<Permissions>,
}

#[derive(Debug, Deserialize)]
pub struct Interaction {
    pub id: InteractionId,
    #[serde(rename = "type")]
    pub kind: InteractionType,
    pub token: String,
    pub guild_id: Option<GuildId>,
    pub channel_id: Option<ChannelId>,
    #[serde(default, deserialize_with = "or_default")]
    pub channel: Option<PartialChannel>,
    /// In a guild.
    pub member: Option<Member>,
    /// In a DM.
    pub user: Option<User>,
    #[serde(default, deserialize_with = "or_default")]
    pub app_permissions: Option<Permissions>,
    /// The message whose button was pressed.
    #[serde(default, deserialize_with = "or_default")]
    pub message: Option<Posted>,
    pub data: InteractionData,
}

#[derive(Debug, Deserialize)]
pub struct PartialChannel {
    pub id: ChannelId,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    /// A thread's channel, or a channel's category.
    #[serde(default, deserialize_with = "or_default")]
    pub parent_id: Option<ChannelId>,
}

/// One of the bot's own messages.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Posted {
    pub id: Option<MessageId>,
    pub flags: Option<MessageFlags>,
    pub embeds: Vec<PostedEmbed>,
}

#[derive(Debug, Deserialize)]
pub struct PostedEmbed {
    pub image: Option<PostedImage>,
    pub thumbnail: Option<PostedImage>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct PostedImage {
    pub url: String,
}

/// The fields of a command, of a button or menu, and of a form. Each leaves the others' empty.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct InteractionData {
    pub name: String,
    pub options: Option<Vec<CommandOption>>,
    pub resolved: Option<Resolved>,
    pub custom_id: String,
    pub values: Option<Vec<String>>,
    pub components: Option<Vec<FormPart>>,
}

/// An option with its value, or a subcommand with its options.
#[derive(Debug, Deserialize)]
pub struct CommandOption {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: CommandOptionType,
    #[serde(default)]
    pub value: Value,
    pub options: Option<Vec<CommandOption>>,
    #[serde(default, deserialize_with = "or_default")]
    pub focused: bool,
}

/// The people and files that a command names, by id.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Resolved {
    #[serde(deserialize_with = "or_default")]
    pub users: HashMap<String, User>,
    #[serde(deserialize_with = "or_default")]
    pub members: HashMap<String, Member>,
    #[serde(deserialize_with = "or_default")]
    pub attachments: HashMap<String, Attachment>,
}

#[derive(Debug, Deserialize)]
pub struct Attachment {
    pub filename: String,
    pub size: u32,
    pub url: String,
}

/// A box of a form, a row of boxes, or a label with its box.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct FormPart {
    pub custom_id: String,
    #[serde(deserialize_with = "or_default")]
    pub value: Option<String>,
    pub components: Vec<FormPart>,
    pub component: Option<Box<FormPart>>,
}

#[derive(Debug, Deserialize)]
pub struct Message {
    pub id: MessageId,
    pub channel_id: ChannelId,
    guild_id: Option<GuildId>,
    pub author: User,
    #[serde(default, rename = "type", deserialize_with = "or_default")]
    kind: MessageType,
    #[serde(default, deserialize_with = "or_default")]
    pub content: String,
    #[serde(default, deserialize_with = "or_default")]
    pub attachments: Vec<Attachment>,
    #[serde(default, deserialize_with = "or_default")]
    edited_timestamp: String,
    #[serde(default, deserialize_with = "or_default")]
    message_snapshots: Vec<IgnoredAny>,
    /// Whether it is handled as the new text of a message that has been handled.
    #[serde(skip)]
    pub is_edit: bool,
}

/// Reads a MESSAGE_UPDATE, if its message has ever been edited. That of a link's preview may have
/// hardly any fields.
pub fn edited(what: &str, json: &RawValue) -> Option<Message> {
    #[derive(Deserialize)]
    struct Update {
        #[serde(default, deserialize_with = "or_default")]
        edited_timestamp: String,
        author: Option<IgnoredAny>,
    }
    read(what, json)
        .filter(|it: &Update| it.author.is_some() && !it.edited_timestamp.is_empty())?;
    Some(Message { is_edit: true, ..read(what, json)? })
}

impl Message {
    /// Whether a person wrote it to the bot. Discord's notice of a pin or a call has an author too,
    /// and a forwarded message has no words of theirs.
    pub fn is_dm_text(&self) -> bool {
        let lacks_text =
            self.content.trim().is_empty() && (self.is_edit || !self.message_snapshots.is_empty());
        self.guild_id.is_none()
            && !(self.author.bot || self.author.system || lacks_text)
            && matches!(self.kind, MessageType::Regular | MessageType::InlineReply)
    }

    /// When it was written or last edited, by Discord's clock.
    pub fn written(&self) -> Millis {
        clock::created_at(self.edit_id().unwrap_or(self.id.get()))
    }

    /// An id for its latest edit, to which Discord gives none. It holds the edit's time as Discord's
    /// ids do, and is the same however often the edit is seen.
    pub fn edit_id(&self) -> Option<u64> {
        let edited = chrono::DateTime::parse_from_rfc3339(&self.edited_timestamp).ok()?;
        let at = edited.timestamp_millis().max(clock::created_at(self.id.get()) + 1);
        let micros = u64::from(edited.timestamp_subsec_micros() % 1000);
        // The 22 bits below the time tell apart the edits of one millisecond.
        Some(clock::first_id(at) | (micros << 12) | (self.id.get() % 4093))
    }

    /// The id under which it acts once.
    pub fn request_id(&self) -> u64 {
        self.edit_id().filter(|_| self.is_edit).unwrap_or(self.id.get())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_persons_own_words_are_text() {
        let raw = |fields: &str| {
            RawValue::from_string(format!(r#"{{"id":"1","channel_id":"2",{fields}}}"#)).unwrap()
        };
        let is_text = |fields: &str| {
            let json = raw(&format!(r#""author":{{"id":"3"}},{fields}"#));
            read::<Message>("a DM", &json).unwrap().is_dm_text()
        };
        assert!(is_text(r#""type":19,"content":"rest""#));
        for other in [r#""type":6"#, r#""type":3"#, r#""type":0,"message_snapshots":[{}]"#] {
            assert!(!is_text(other), "{other}");
        }
        assert!(edited("a preview", &raw(r#""embeds":[]"#)).is_none());
    }

    #[test]
    fn an_odd_name_gives_way_to_the_next() {
        let name = |fields: &str| {
            let user: User = serde_json::from_str(&format!(r#"{{"id":"1",{fields}}}"#)).unwrap();
            user.display_name().to_owned()
        };
        assert_eq!(name(r#""username":"ann","global_name":"Ann","avatar":7"#), "Ann");
        assert_eq!(name(r#""username":"ann","global_name":"half an emoji \ud83d""#), "ann");
        assert_eq!(name(r#""username":[],"bot":"perhaps""#), "Someone");
    }
}
