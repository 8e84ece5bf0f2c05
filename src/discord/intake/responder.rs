//! The requests that answer one interaction, sent with its token.

use reqwest::Method;
use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::MessageFlags;

use super::answer::{Answer, send_part};
use super::caller::Caller;
use crate::discord::Bot;
use crate::discord::incoming::Posted;
use crate::discord::render::{self, Part};
use crate::discord::rest::{Call, RestError, code};
use crate::referee::Reply;
use crate::report::Message;

const ORIGINAL: &str = "/messages/@original";

/// What the person used.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Command,
    /// A button or menu on this message.
    Press(&'a Posted),
    /// A form, with the message whose button opened it.
    Form(Option<&'a Posted>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Private,
}

impl Visibility {
    fn of(reply: &Reply) -> Self {
        if reply.public { Self::Public } else { Self::Private }
    }
}

/// Discord's interaction callback types. serenity's enum takes only its own builders, which would
/// copy every menu and file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Callback {
    Message = 4,
    Defer = 5,
    DeferUpdate = 6,
    UpdateMessage = 7,
    Modal = 9,
}

/// What a first response has promised. Who sees the answer cannot be changed after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deferral {
    Message(Visibility),
    /// The message that was pressed will be replaced.
    Update,
}

#[derive(Serialize)]
struct CallbackBody<T> {
    r#type: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<T>,
}

pub struct Responder<'a> {
    pub bot: &'a Bot,
    pub caller: &'a Caller<'a>,
}

impl Responder<'_> {
    /// How a reply is best shown, now that it is known.
    pub fn deferral_for(&self, source: Source<'_>, reply: &Reply) -> Deferral {
        if reply.replaces && !reply.public && self.may_replace(source) {
            Deferral::Update
        } else {
            Deferral::Message(Visibility::of(reply))
        }
    }

    /// Tells Discord that the answer will follow.
    pub async fn defer(&self, deferral: Deferral) -> Result<(), RestError> {
        match deferral {
            Deferral::Update => self.callback(Callback::DeferUpdate, None::<()>).await,
            Deferral::Message(visibility) => {
                let data = json!({ "flags": self.flags(visibility) });
                self.callback(Callback::Defer, Some(data)).await
            }
        }
    }

    /// Sends an answer that has no files as the first response.
    pub async fn respond(&self, source: Source<'_>, answer: &Answer) -> Result<(), RestError> {
        let Answer { reply, parts, .. } = answer;
        if let (Some(form), Source::Command | Source::Press(_)) = (&reply.form, source) {
            return self.callback(Callback::Modal, Some(render::modal(form))).await;
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let (kind, body) = match self.deferral_for(source, reply) {
            Deferral::Update => (Callback::UpdateMessage, first.body()),
            Deferral::Message(seen) => (Callback::Message, first.body().flags(self.flags(seen))),
        };
        self.callback(kind, Some(body)).await?;
        self.follow_up(more, Visibility::of(reply)).await;
        Ok(())
    }

    /// Sends an answer after [`Self::defer`]. A public one follows a private deferral as a message
    /// of its own.
    pub async fn complete(&self, deferral: Deferral, answer: &Answer) -> Result<(), RestError> {
        let (mut parts, visibility) = (answer.parts.clone(), Visibility::of(&answer.reply));
        let is_hidden = deferral == Deferral::Message(Visibility::Private);
        if is_hidden && visibility == Visibility::Public && self.caller.guild.is_some() {
            parts.splice(..0, render::parts(&Message::text("Done.")));
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let edit = |part: Part| async move {
            let call = Call::new(Method::PATCH, self.webhook(ORIGINAL)).body(part.body());
            self.bot.rest.send_retrying::<Value>(&call.files(&part.files)).await.map(drop)
        };
        send_part(first, edit).await?;
        self.follow_up(more, visibility).await;
        Ok(())
    }

    pub async fn follow_up(&self, parts: &[Part], visibility: Visibility) {
        let send = |part: Part| async move {
            let call = Call::post(self.webhook(""), part.body().flags(self.flags(visibility)));
            self.bot.rest.send_retrying::<Value>(&call.files(&part.files)).await.map(drop)
        };
        for part in parts {
            if let Err(error) = send_part(part, send).await {
                return tracing::warn!("the end of an answer did not arrive: {error}");
            }
        }
    }

    /// Whether the message that was pressed is private, and has no report or map that the player
    /// would lose.
    fn may_replace(&self, source: Source<'_>) -> bool {
        let (Source::Press(message) | Source::Form(Some(message))) = source else { return false };
        let ephemeral = message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        (ephemeral || self.caller.guild.is_none())
            && message.embeds.len() <= 1
            && message.attachments.is_empty()
            && message.embeds.iter().all(|embed| embed.image.is_none())
    }

    /// A DM is private already, so an answer there is not ephemeral, and stays.
    fn flags(&self, visibility: Visibility) -> MessageFlags {
        if visibility == Visibility::Private && self.caller.guild.is_some() {
            MessageFlags::EPHEMERAL
        } else {
            MessageFlags::empty()
        }
    }

    fn webhook(&self, suffix: &str) -> String {
        format!("/webhooks/{}/{}{suffix}", self.bot.login.application, self.caller.token)
    }

    async fn callback(
        &self,
        kind: Callback,
        data: Option<impl Serialize>,
    ) -> Result<(), RestError> {
        let path = format!("/interactions/{}/{}/callback", self.caller.id.0, self.caller.token);
        let call = Call::post(path, CallbackBody { r#type: kind as u8, data });
        let (rest, original) = (&self.bot.rest, Call::get(self.webhook(ORIGINAL)));
        let outcome = match rest.send::<Value>(&call).await {
            // If the message is there, only Discord's reply was lost.
            Err(RestError::Unanswered(_))
                if kind != Callback::Modal && rest.send::<Value>(&original).await.is_ok() =>
            {
                return Ok(());
            }
            Err(error) if error.is_uncertain() => rest.send_retrying(&call).await,
            outcome => outcome,
        };
        match outcome {
            Err(error) if !error.has_code(code::ALREADY_ANSWERED) => Err(error),
            _ => Ok(()),
        }
    }
}
