//! What a front end hands to the referee, and what it gets back.

use std::ops::Deref;
use std::sync::OnceLock;

use super::ids::{ChannelId, GuildId, PersonId};
use crate::report::{Button, Form, Message};
use crate::rules::seam::{Command, Refusal, Room, Upload};
use crate::store::Millis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: String,
    pub name: String,
    /// Discord shows every channel to an Administrator. Unknown in a DM.
    pub admin: Option<bool>,
}

impl Person {
    pub(super) fn person_id(&self) -> PersonId {
        PersonId(self.id.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Dm,
    Channel(Channel),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    pub guild: String,
    pub id: String,
    /// The person has Manage Server, or the GM role.
    pub may_host: bool,
    /// The permissions that the bot lacks for posting here, as Discord's settings name them.
    pub lacks_to_post: Vec<String>,
    /// Those that it lacks for making rooms and roles.
    pub lacks_for_rooms: Vec<String>,
}

impl Channel {
    pub(super) fn guild_id(&self) -> GuildId {
        GuildId(self.guild.clone())
    }

    pub(super) fn channel_id(&self) -> ChannelId {
        ChannelId(self.id.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// The value of a `Kind::Person` option is the id of someone in [`Request::named`].
    Command(Command),
    /// Plain text in a DM.
    Text(String),
    /// The id of a button or of a menu's item.
    Press(String),
    /// A form's id, and each box's name with what was typed in it.
    Form(String, Vec<(String, String)>),
}

impl Input {
    /// The option that holds the text of a DM with a file.
    pub(crate) const WORDS: &str = "words";

    /// A DM with a file. It is a command with no verb, since that depends on the campaign.
    pub(crate) fn attached(file: Upload, words: &str) -> Self {
        Self::Command(Command { file: Some(file), ..Command::default() }.with(Self::WORDS, words))
    }

    /// Whether it is a message in a DM, with or without a file.
    pub(crate) fn is_written(&self) -> bool {
        match self {
            Self::Command(command) => command.verb.is_empty() && command.file.is_some(),
            other => matches!(other, Self::Text(_)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The interaction's or message's id. A repeat does not act again.
    pub id: i64,
    /// When it was sent, by the referee's clock.
    pub sent: Millis,
    pub person: Person,
    pub origin: Origin,
    pub input: Input,
    pub named: Vec<Person>,
}

/// What only some front ends know of a request.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// The channel that holds the thread in which it was made.
    pub parent: Option<String>,
    /// The DM whose new text it is. An edit has an id and a time of its own.
    pub edits: Option<Original>,
}

/// A DM as it was first sent.
#[derive(Clone, Copy, Debug)]
pub struct Original {
    pub id: i64,
    pub sent: Millis,
}

/// A request on its way through the referee.
pub struct Incoming {
    request: Request,
    pub setting: Setting,
    /// The campaign and turn that were opened for it.
    pub reached: OnceLock<String>,
}

impl Incoming {
    pub fn new(request: Request, setting: Setting) -> Self {
        Self { request, setting, reached: OnceLock::new() }
    }
}

impl Deref for Incoming {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub message: Message,
    /// Nothing was changed.
    pub refused: bool,
    /// The whole channel may see it. All else is for the asker alone.
    pub public: bool,
    /// It may take the place of the message whose button was pressed, if only the asker sees that
    /// one.
    pub replaces: bool,
    /// To be opened instead. The message then says how to do without it.
    pub form: Option<Form>,
}

impl Reply {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Message::text(text).into()
    }

    pub(super) fn with_buttons(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        Self { message: self.message.with_buttons(buttons), ..self }
    }

    /// Lets it take the place of the message whose button was pressed.
    pub(super) fn replacing(self) -> Self {
        Self { replaces: true, ..self }
    }
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self { message, ..Self::default() }
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self { refused: true, ..Message::text(format!("⚠️ {refusal}")).into() }
    }
}

/// The rooms and roles that a campaign should have now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The scenario's name, as plain text.
    pub name: String,
    pub guild: String,
    pub channel: String,
    /// Empty before the start, with `rooms = "dm"`, and once they have been cleared up.
    pub rooms: Vec<Room>,
    /// Who has which role, as `(member number, person's id, role)`. The GM's is among them.
    pub wearers: Vec<(u32, String, String)>,
}

/// A time in which the bot could not hear orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub from: Millis,
    pub to: Millis,
}
