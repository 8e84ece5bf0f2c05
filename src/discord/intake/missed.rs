//! Fetches the DM text that one campaign's people wrote or edited in a gap, and answers it.

use std::collections::HashMap;
use std::future::ready;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::value::RawValue;
use serenity::all::ChannelId;
use tokio::task::JoinHandle;

use super::answer::{Answer, Submitted, answer};
use super::caller::person;
use super::dm::{self, Haste};
use super::queue::{Pending, RequestId};
use super::upload::Held;
use crate::discord::Bot;
use crate::discord::incoming::{self, Message};
use crate::discord::rest::{Call, RestError, clock};
use crate::referee::Reply;
use crate::rules::seam::Refusal;
use crate::store::missed::{self, Gap, Writer};
use crate::store::{self, Millis, Timed, campaigns};

/// The latest messages of a DM, among which edits are looked for. Most gaps have no others.
const LATEST: usize = 50;
const PAGE: usize = 100;
const MAX_PAGES: usize = 3;
/// Of one person. It is what the flood limit lets through at once.
const MAX_TEXTS: usize = 40;
/// A DM that arrived this long before a gap may still have been waiting for the database.
const UNHANDLED_FOR: Millis = 60_000;

/// Handles these people's texts in the order in which they were written, since one person's `ready`
/// can close the turn on another's order. Returns those whose DMs could not be fetched.
pub async fn fetch_and_answer(
    bot: &Arc<Bot>,
    gap: Gap,
    writers: &[Writer],
    haste: Haste,
) -> store::Result<Vec<Writer>> {
    let histories = join_all(writers.iter().map(|writer| fetch(bot, gap, writer, haste))).await;
    let (mut texts, mut excess, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    for (writer, history) in writers.iter().zip(histories) {
        match history {
            Ok(history) => {
                let mut new = unhandled(bot, history).await?.into_iter();
                texts.extend(new.by_ref().take(MAX_TEXTS));
                excess.push(new.collect::<Vec<_>>());
            }
            Err(error) if error.is_refusal() => tracing::info!("a DM cannot be read: {error}"),
            Err(error) => {
                tracing::warn!("a missed DM is not fetched yet: {error}");
                failed.push(writer.clone());
            }
        }
    }
    texts.sort_by_key(|message| (message.written(), message.id));
    let (mut answers, ahead) = (Answers::default(), bot.rest.clock.now() - bot.now());
    for message in texts.iter().filter(|it| bot.intake.is_new(RequestId(it.request_id()))) {
        let sent = (message.written() - ahead).min(bot.now());
        let mut held = Held::default();
        let answer = handle(bot, message, sent, dm::input(bot, message, &mut held).await).await;
        answers.send(bot, message, answer);
    }
    for messages in excess {
        let Some(first) = messages.first() else { continue };
        note_all(bot, &messages).await?;
        let refusal = Refusal::not_now(format!(
            "The bot takes only the first {MAX_TEXTS} messages that you wrote while it was away. \
             Please send the others again."
        ));
        answers.send(bot, first, Some(Reply::from(refusal).into()));
    }
    let is_done = |writer: &&Writer| failed.iter().all(|other| other.person != writer.person);
    let done: Vec<Writer> = writers.iter().filter(is_done).cloned().collect();
    mark_fetched(bot, gap, &done).await?;
    Ok(failed)
}

pub async fn mark_fetched(bot: &Bot, gap: Gap, writers: &[Writer]) -> store::Result<()> {
    let mut db = bot.store().write().await?;
    for writer in writers {
        missed::mark_fetched(&mut db, gap, &writer.person).await?;
    }
    db.commit().timed().await
}

/// A person's texts that were written or edited in the gap and its edges, the oldest first.
async fn fetch(
    bot: &Bot,
    gap: Gap,
    writer: &Writer,
    haste: Haste,
) -> Result<Vec<Message>, RestError> {
    let id_at = |time: Millis| clock::first_id(time + bot.rest.clock.now() - bot.now());
    let (start, end) = (id_at(gap.began - UNHANDLED_FOR), id_at(gap.ended + clock::MAX_ERROR));
    let (length, mut texts) = page(bot, writer, haste, format!("limit={LATEST}")).await?;
    if length >= LATEST && texts.iter().all(|message| message.id.get() > start) {
        texts.clear();
        let mut after = start;
        for _ in 0..MAX_PAGES {
            let (length, more) =
                page(bot, writer, haste, format!("after={after}&limit={PAGE}")).await?;
            after = more.iter().map(|message| message.id.get()).fold(after, u64::max);
            texts.extend(more);
            if length < PAGE || after >= end {
                break;
            }
        }
    }
    texts.iter_mut().for_each(|message| message.is_edit = message.id.get() <= start);
    texts.retain(|it| it.is_dm_text() && it.id.get() < end && it.request_id() > start);
    texts.sort_by_key(Message::request_id);
    Ok(texts)
}

/// How many messages a page of a DM's history has, and those of them that can be read.
async fn page(
    bot: &Bot,
    writer: &Writer,
    haste: Haste,
    query: String,
) -> Result<(usize, Vec<Message>), RestError> {
    bot.catch_up.pace(haste).await;
    let call = Call::get(format!("/channels/{}/messages?{query}", writer.dm_channel));
    let page: Vec<Box<RawValue>> = bot.rest.send_retrying(&call).await?;
    Ok((page.len(), page.iter().filter_map(|it| incoming::read("a DM", it)).collect()))
}

/// The messages that have not been handled, and the edits of the others that have not.
async fn unhandled(bot: &Bot, history: Vec<Message>) -> store::Result<Vec<Message>> {
    let mut new = Vec::new();
    for mut message in history {
        if !message.is_edit && message.edit_id().is_some() {
            message.is_edit = dm::is_handled(bot, message.id.get()).await?;
        }
        if message.is_dm_text() && !dm::is_handled(bot, message.request_id()).await? {
            new.push(message);
        }
    }
    Ok(new)
}

async fn handle(
    bot: &Arc<Bot>,
    message: &Message,
    sent: Millis,
    input: Submitted,
) -> Option<Answer> {
    let pending = Pending::unqueued(RequestId(message.request_id()), sent);
    let (author, origin) = (person(&message.author, None), dm::origin(message, pending));
    let answer = answer(bot, pending, author, origin, ready(input)).await;
    dm::note_handled(bot, message).await;
    answer
}

async fn note_all(bot: &Bot, messages: &[Message]) -> store::Result<()> {
    let mut db = bot.store().write().await?;
    for id in messages.iter().flat_map(dm::ids) {
        campaigns::note_request(&mut db, id, bot.now()).await?;
    }
    db.commit().timed().await
}

/// The last answer that is on its way to each DM. They leave in order, and no close waits for them.
#[derive(Default)]
struct Answers(HashMap<ChannelId, JoinHandle<()>>);

impl Answers {
    fn send(&mut self, bot: &Arc<Bot>, message: &Message, answer: Option<Answer>) {
        let Some(mut answer) = answer else { return };
        super::attached::note_unread(message, &mut answer);
        if let Some(first) = answer.parts.first_mut() {
            first.add_note("This answers what you wrote while the bot was away.");
        }
        let (own, channel, request) =
            (bot.clone(), message.channel_id, RequestId(message.request_id()));
        let earlier = self.0.remove(&channel);
        let sending = bot.tasks.spawn(async move {
            if let Some(earlier) = earlier {
                earlier.await.ok();
            }
            dm::send(&own, channel, request, &answer, Haste::Background).await;
        });
        self.0.insert(channel, sending);
    }
}
