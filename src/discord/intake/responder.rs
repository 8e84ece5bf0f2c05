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
    /// It stays, for all who read the channel or the DM.
    Lasting,
    Ephemeral,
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
    /// Who sees an answer that is a message of its own. In a DM a command's answer stays, unless it
    /// would be a second card.
    pub fn visibility(&self, source: Source<'_>, reply: &Reply) -> Visibility {
        let is_card = reply.replaces && !reply.message.rows.is_empty();
        let stays = self.caller.guild.is_none() && matches!(source, Source::Command) && !is_card;
        if reply.public || stays { Visibility::Lasting } else { Visibility::Ephemeral }
    }

    /// Tells Discord that the answer will follow.
    pub async fn defer(&self, deferral: Deferral) -> Result<(), RestError> {
        match deferral {
            Deferral::Update => self.callback(Callback::DeferUpdate, None::<()>).await,
            Deferral::Message(visibility) => {
                let data = json!({ "flags": self.flags(visibility) & MessageFlags::EPHEMERAL });
                self.callback(Callback::Defer, Some(data)).await
            }
        }
    }

    /// Sends an answer that has no files as the first response.
    pub async fn respond(
        &self,
        source: Source<'_>,
        how: Deferral,
        answer: &Answer,
    ) -> Result<(), RestError> {
        let Answer { reply, parts, .. } = answer;
        if let (Some(form), Source::Command | Source::Press(_)) = (&reply.form, source) {
            return self.callback(Callback::Modal, Some(render::modal(form))).await;
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        match how {
            Deferral::Update if answer.is_only_text() => {
                self.callback(Callback::UpdateMessage, Some(last_words(first))).await?;
            }
            Deferral::Update => self.callback(Callback::UpdateMessage, Some(first.body())).await?,
            Deferral::Message(seen) => {
                self.callback(Callback::Message, Some(first.body().flags(self.flags(seen))))
                    .await?;
            }
        }
        self.follow_up(more, self.visibility(source, reply)).await;
        Ok(())
    }

    /// Sends an answer after [`Self::defer`]. One that is to be shown `how` follows a deferral that
    /// cannot show it so as a message of its own.
    pub async fn complete(
        &self,
        (deferral, how): (Deferral, Deferral),
        source: Source<'_>,
        answer: &Answer,
    ) -> Result<(), RestError> {
        let (mut parts, visibility) =
            (answer.parts.clone(), self.visibility(source, &answer.reply));
        if deferral == Deferral::Update && how != deferral {
            self.follow_up(&parts, visibility).await;
            return Ok(());
        }
        let is_hidden = deferral == Deferral::Message(Visibility::Ephemeral);
        if is_hidden && answer.reply.public && self.caller.guild.is_some() {
            parts.splice(..0, render::parts(&Message::text("Done.")));
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let edit = |part: Part| async move {
            let call = Call::new(Method::PATCH, self.webhook(ORIGINAL));
            let call = if deferral == Deferral::Update && answer.is_only_text() {
                call.body(last_words(&part))
            } else {
                call.body(part.body())
            };
            self.bot.rest.send_retrying::<Value>(&call.files(&part.files)).await.map(drop)
        };
        send_part(first, edit).await?;
        self.follow_up(more, visibility).await;
        Ok(())
    }

    pub async fn take_buttons_off(&self) -> Result<(), RestError> {
        let call =
            Call::new(Method::PATCH, self.webhook(ORIGINAL)).body(json!({ "components": [] }));
        self.bot.rest.send_retrying::<Value>(&call).await.map(drop)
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

    /// Whoever has just asked is looking, so an answer makes no sound.
    fn flags(&self, visibility: Visibility) -> MessageFlags {
        match visibility {
            Visibility::Ephemeral => MessageFlags::EPHEMERAL,
            Visibility::Lasting => MessageFlags::SUPPRESS_NOTIFICATIONS,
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

/// An edit that leaves a message as it is, but for this text above it and no buttons.
fn last_words(part: &Part) -> Value {
    json!({ "content": part.content, "components": [], "allowed_mentions": { "parse": [] } })
}
