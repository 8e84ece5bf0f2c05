//! The requests that answer one interaction, sent with its token.

use reqwest::Method;
use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::MessageFlags;

use super::answer::Answer;
use super::caller::Caller;
use crate::discord::Bot;
use crate::discord::incoming::Posted;
use crate::discord::render::{self, Part};
use crate::discord::rest::{Call, RestError, code};
use crate::referee::Reply;
use crate::report::{File, Message};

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
    UpdateMessage = 7,
    Modal = 9,
}

#[derive(Serialize)]
struct CallbackBody<T> {
    r#type: u8,
    data: T,
}

pub struct Responder<'a> {
    pub bot: &'a Bot,
    pub caller: &'a Caller<'a>,
}

impl Responder<'_> {
    /// Shows that the bot is working on it. The answer that follows is always private.
    pub async fn defer(&self) -> Result<(), RestError> {
        let data = json!({ "flags": self.flags(Visibility::Private) });
        self.callback(Callback::Defer, data, &[]).await
    }

    /// Sends an answer as the first response.
    pub async fn respond(&self, source: Source<'_>, answer: &Answer) -> Result<(), RestError> {
        let Answer { reply, parts } = answer;
        if let (Some(form), Source::Command | Source::Press(_)) = (&reply.form, source) {
            return self.callback(Callback::Modal, render::modal(form), &[]).await;
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let visibility = Visibility::of(reply);
        if reply.replaces && !reply.public && self.may_replace(source) {
            self.callback(Callback::UpdateMessage, first.body(), &first.files).await?;
        } else {
            let body = first.body().flags(self.flags(visibility));
            self.callback(Callback::Message, body, &first.files).await?;
        }
        self.follow_up(more, visibility).await;
        Ok(())
    }

    /// Sends an answer after [`Self::defer`]. A public one comes as a follow-up.
    pub async fn complete_deferred(&self, answer: &Answer) -> Result<(), RestError> {
        let mut parts = answer.parts.clone();
        if answer.reply.public && self.caller.guild.is_some() {
            parts.splice(..0, render::parts(&Message::text("Done.")));
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let edit = Call::new(Method::PATCH, self.webhook(ORIGINAL));
        self.bot.rest.send_retrying::<Value>(&edit.body(first.body()).files(&first.files)).await?;
        self.follow_up(more, Visibility::of(&answer.reply)).await;
        Ok(())
    }

    pub async fn follow_up(&self, parts: &[Part], visibility: Visibility) {
        for part in parts {
            let body = part.body().flags(self.flags(visibility));
            let call = Call::post(self.webhook(""), body).files(&part.files);
            if let Err(error) = self.bot.rest.send_retrying::<Value>(&call).await {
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
        data: impl Serialize,
        files: &[File],
    ) -> Result<(), RestError> {
        let path = format!("/interactions/{}/{}/callback", self.caller.id.0, self.caller.token);
        let call = Call::post(path, CallbackBody { r#type: kind as u8, data }).files(files);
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
