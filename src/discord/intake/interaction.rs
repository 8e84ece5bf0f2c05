//! Takes a request to the referee, and its reply back to the person.

use std::pin::pin;
use std::time::{Duration, Instant};

use reqwest::Method;
use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::{Message as Posted, MessageFlags};

use super::asker::{Asker, person};
use super::door::{Entry, Measure};
use crate::discord::Bot;
use crate::discord::render::{self, Body, Part};
use crate::discord::rest::{Call, RestError, code};
use crate::referee::{Input, Origin, Person, Reply, Request};
use crate::report::{File, Message};
use crate::rules::seam::Refusal;
use crate::store::{self, Millis, Timed, outbox};
use crate::text::{self, unmarked};

/// Discord waits three seconds for a first answer. If the real one is not ready by this time, it is
/// deferred.
const DEFER_AFTER: Millis = 1800;
/// How long an answer that goes as a message is tried. Its nonce lasts longer.
const TRIED_FOR: Duration = Duration::from_secs(45);
const EPHEMERAL: u64 = 64;

/// The kinds of first answer.
const MESSAGE: u8 = 4;
const DEFER: u8 = 5;
const UPDATE: u8 = 7;
const MODAL: u8 = 9;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Command,
    Press(&'a Posted),
    /// With the message whose button opened it.
    Form(Option<&'a Posted>),
}

#[derive(Serialize)]
struct First<T> {
    r#type: u8,
    data: T,
}

struct Answer {
    reply: Reply,
    parts: Vec<Part>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { parts: render::parts(&reply.message), reply }
    }
}

/// `None` for a repeat of a request that has acted.
async fn decide(
    bot: &Bot,
    (id, entry): (u64, Entry),
    (person, origin): (Person, Origin),
    input: impl Future<Output = Result<(Input, Vec<Person>), Refusal>>,
) -> Option<Answer> {
    let answer = async {
        if let Measure::Refused { .. } = entry.measure {
            let line = "You are sending too much too fast, so I have not acted on this. Wait a few seconds, and send it again.";
            return Some(Reply::from(Refusal::not_now(line)).into());
        }
        let (input, named) = match input.await {
            Ok(input) => input,
            Err(refusal) => return Some(Reply::from(refusal).into()),
        };
        // Not before its turn, so that a flood reaches the database one request at a time.
        bot.door.turn(id, entry).await;
        let request = Request { id: id as i64, sent: entry.sent, person, origin, input, named };
        bot.referee.handle_as(request, Answer::from).await
    };
    let answer: Option<Answer> = answer.await;
    bot.door.decided(id);
    let Answer { reply, mut parts } = answer?;
    render::attach(&bot.referee, &reply.message, &mut parts).await;
    if let (Measure::Slowed(_), Some(last), false) = (entry.measure, parts.last_mut(), reply.public)
    {
        last.remark("You are sending commands very fast, so I am slowing you down.");
    }
    Some(Answer { reply, parts })
}

pub async fn interaction(
    bot: &Bot,
    asker: &Asker<'_>,
    source: Source<'_>,
    input: impl Future<Output = Result<(Input, Vec<Person>), Refusal>>,
) {
    let unlisted = || Entry::unlisted(bot.now());
    let entry = bot.door.entry(asker.id).unwrap_or_else(unlisted);
    let line = Line { bot, asker };
    let mut work = pin!(decide(bot, (asker.id, entry), (asker.person(), asker.origin(bot)), input));
    let patience = (DEFER_AFTER - (bot.now() - entry.sent)).clamp(200, DEFER_AFTER);
    let (answer, deferral) =
        match tokio::time::timeout(Duration::from_millis(patience as u64), &mut work).await {
            Ok(done) => (done, None),
            // The work goes on meanwhile: it may be holding the database.
            Err(_) => tokio::join!(work, async {
                Some(line.first(DEFER, json!({ "flags": line.private() }), &[]).await)
            }),
        };
    let answer = match (answer, &deferral) {
        (Some(answer), _) => answer,
        (None, None) => return,
        (None, Some(_)) => Reply::from(Message::text("That is done.")).into(),
    };
    let sent = match deferral {
        None => line.answer(source, &answer).await,
        Some(Ok(())) => line.fill_in(&answer).await,
        Some(Err(error)) => Err(error),
    };
    if let Err(error) = sent {
        tracing::warn!("an answer did not arrive: {error}");
        return line.by_other_means(&answer).await;
    }
    if entry.measure == Measure::Fine && !answer.reply.public && answer.reply.form.is_none() {
        // It is told with the next answer if this fails.
        line.tell_of_missed_dm().await.ok();
    }
}

/// A message with a report or a map above its buttons is not replaced, since the player would lose
/// those.
fn is_bare_panel(message: &Posted) -> bool {
    message.embeds.len() <= 1
        && message.attachments.is_empty()
        && message.embeds.iter().all(|it| it.image.is_none())
}

fn missed_dm_hint() -> Message {
    let [orders, history, off] = ["/orders", "/history", "/dms on:False"].map(text::code);
    Message::text(format!(
        "📪 I could not send you a DM. Nothing is lost: {orders} and {history} show the same, to you alone. \
         To get DMs, allow Direct Messages in this server's Privacy Settings. To do without, use {off}."
    ))
}

/// An interaction's own way back.
struct Line<'a> {
    bot: &'a Bot,
    asker: &'a Asker<'a>,
}

impl Line<'_> {
    /// A DM is private already, and there an answer should last.
    fn private(&self) -> u64 {
        if self.asker.guild.is_some() { EPHEMERAL } else { 0 }
    }

    fn flagged<'a>(&self, part: &'a Part, public: bool) -> Body<'a> {
        part.body().flags(if public { 0 } else { self.private() })
    }

    fn webhook(&self, rest: &str) -> String {
        format!("/webhooks/{}/{}{rest}", self.bot.login.application, self.asker.token)
    }

    async fn first(&self, kind: u8, data: impl Serialize, files: &[File]) -> Result<(), RestError> {
        let path = format!("/interactions/{}/{}/callback", self.asker.id, self.asker.token);
        let call = Call::post(path, First { r#type: kind, data }).files(files);
        let (rest, original) = (&self.bot.rest, Call::get(self.webhook("/messages/@original")));
        let outcome = match rest.send::<Value>(&call).await {
            Err(RestError::Unanswered(_))
                if kind != MODAL && rest.send::<Value>(&original).await.is_ok() =>
            {
                return Ok(());
            }
            Err(RestError::Unanswered(_) | RestError::Broken(_)) => rest.insist(&call).await,
            outcome => outcome,
        };
        outcome
            .map(drop)
            .or_else(|error| if error.is(code::ALREADY_ANSWERED) { Ok(()) } else { Err(error) })
    }

    async fn answer(&self, source: Source<'_>, answer: &Answer) -> Result<(), RestError> {
        let Answer { reply, parts, .. } = answer;
        if let (Some(form), Source::Command | Source::Press(_)) = (&reply.form, source) {
            return self.first(MODAL, render::modal(form), &[]).await;
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let pressed = match source {
            Source::Press(message) | Source::Form(Some(message)) => Some(message),
            _ => None,
        };
        let ephemeral = |message: &Posted| {
            message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
        };
        let private =
            pressed.is_some_and(|message| self.asker.guild.is_none() || ephemeral(message));
        match reply.replaces && private && !reply.public && pressed.is_some_and(is_bare_panel) {
            true => self.first(UPDATE, first.body(), &first.files).await?,
            false => self.first(MESSAGE, self.flagged(first, reply.public), &first.files).await?,
        }
        self.follow_up(more, reply.public).await;
        Ok(())
    }

    /// Answers after a deferral, which is private whatever the reply turns out to be.
    async fn fill_in(&self, answer: &Answer) -> Result<(), RestError> {
        let mut parts = answer.parts.clone();
        if answer.reply.public && self.asker.guild.is_some() {
            parts.splice(..0, render::parts(&Message::text("Done.")));
        }
        let Some((first, more)) = parts.split_first() else { return Ok(()) };
        let edit = Call::new(Method::PATCH, self.webhook("/messages/@original"))
            .body(first.body())
            .files(&first.files);
        self.bot.rest.insist::<Value>(&edit).await?;
        self.follow_up(more, answer.reply.public).await;
        Ok(())
    }

    async fn follow_up(&self, parts: &[Part], public: bool) {
        for part in parts {
            let call = Call::post(self.webhook(""), self.flagged(part, public)).files(&part.files);
            if let Err(error) = self.bot.rest.insist::<Value>(&call).await {
                return tracing::warn!("the end of an answer did not arrive: {error}");
            }
        }
    }

    async fn tell_of_missed_dm(&self) -> store::Result<()> {
        let (store, person) = (self.bot.store(), self.asker.user.id.to_string());
        if !outbox::missed_dm(&mut *store.read().await?, &person).await? {
            return Ok(());
        }
        self.follow_up(&render::parts(&missed_dm_hint()), false).await;
        let mut db = store.write().await?;
        outbox::told_of_missed_dm(&mut db, &person).await?;
        db.commit().timed().await
    }

    /// The command has acted, but Discord has told the person that it failed. So the receipt goes
    /// as a message.
    async fn by_other_means(&self, answer: &Answer) {
        if answer.reply.refused || answer.reply.form.is_some() {
            return;
        }
        let mut channel = self.asker.channel_id.to_string();
        if self.asker.guild.is_some() && !answer.reply.public {
            let open =
                Call::post("/users/@me/channels", json!({ "recipient_id": self.asker.user.id }))
                    .urgent();
            let Ok(dm) = self.bot.rest.insist::<Value>(&open).await else { return };
            channel = dm["id"].as_str().unwrap_or_default().to_owned();
        }
        let mut parts = answer.parts.clone();
        parts
            .iter_mut()
            .take(1)
            .for_each(|part| part.remark("This answer is late, but your command did reach me."));
        say(self.bot, &channel, self.asker.id, &parts).await;
    }
}

/// Plain text in a DM.
pub async fn text(bot: &Bot, message: &Posted) {
    let id = message.id.get();
    // Each answer here is a request that counts against the bot's limit, so a flood is told only
    // once in a while.
    let Some(entry) =
        bot.door.entry(id).filter(|entry| entry.measure != Measure::Refused { first: false })
    else {
        return;
    };
    let input = match unmarked(&message.content) {
        blank if blank.trim().is_empty() => {
            let line = format!(
                "I read only typed orders here. A file goes with a command: see {}.",
                text::code("/help")
            );
            Err(Refusal::unreadable(line))
        }
        typed => Ok((Input::Text(typed), Vec::new())),
    };
    let from = (person(&message.author, None, None), Origin::Dm);
    if let Some(answer) = decide(bot, (id, entry), from, std::future::ready(input)).await {
        bot.door.turn_to_answer(id, entry).await;
        say(bot, &message.channel_id.to_string(), id, &answer.parts).await;
    }
}

/// Sends the answer to a request as ordinary messages.
async fn say(bot: &Bot, channel: &str, request: u64, parts: &[Part]) {
    for (index, part) in parts.iter().enumerate() {
        let body = part.body().once(format!("{request}-{index}"));
        let call =
            Call::post(format!("/channels/{channel}/messages"), body).files(&part.files).urgent();
        let began = Instant::now();
        while let Err(error) = bot.rest.insist::<Value>(&call).await {
            let wait =
                if let RestError::Limited(told) = error { told } else { Duration::from_secs(3) };
            if error.is_final() || bot.stop.is_cancelled() || began.elapsed() + wait > TRIED_FOR {
                return tracing::info!("an answer by DM did not arrive: {error}");
            }
            bot.pause(wait).await;
        }
    }
}
