//! Orders typed in a DM, and answers that go as ordinary messages.

use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::Retryable;
use serde_json::Value;
use serenity::all::ChannelId;

use super::answer::{Answer, Submitted, answer, send_part};
use super::caller::person;
use super::queue::{Pending, RequestId};
use super::throttle::Verdict;
use super::upload::Held;
use super::{attached, catch_up};
use crate::discord::incoming::Message;
use crate::discord::render::Part;
use crate::discord::rest::{Call, RestError, clock};
use crate::discord::{Bot, retry};
use crate::referee::{Input, Origin, Original, Setting};
use crate::rules::seam::Refusal;
use crate::store::missed::{self, Writer};
use crate::store::{self, Timed, campaigns};
use crate::text::{code, unmarked};

/// How long an answer is retried. Its nonce lasts longer.
const RETRY_FOR: Duration = Duration::from_secs(45);
/// How long an answer waits for the note that its message has been handled.
const NOTE_WAIT: Duration = Duration::from_secs(2);

/// Whether a person is waiting for a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Haste {
    Urgent,
    Background,
}

pub async fn handle(bot: &Arc<Bot>, message: &Message) {
    let Some(pending) = bot.intake.pending(RequestId(message.request_id())) else { return };
    // A pin repeats an edit, which an earlier process may have answered.
    if message.is_edit && is_handled(bot, pending.id.0).await.unwrap_or_default() {
        return;
    }
    // Each answer here counts against the bot's rate limit, so a flood is not answered every time.
    if pending.verdict == Verdict::RefusedAgain {
        bot.intake.mark_handled(pending.id);
        return note_handled(bot, message).await;
    }
    let mut held = Held::default();
    let submitted = async {
        let submitted = input(bot, message, &mut held).await;
        catch_up::before_request(bot, message.author.id, &submitted).await;
        submitted
    };
    let author = person(&message.author, None);
    if let Some(mut answer) =
        answer(bot, pending, author, origin(message, pending), submitted).await
    {
        attached::note_unread(message, &mut answer);
        note_handled(bot, message).await;
        bot.intake.wait_to_answer(pending).await;
        send_answer(bot, message.channel_id, pending.id, &answer).await;
    }
}

pub fn origin(message: &Message, pending: Pending) -> (Origin, Setting) {
    let earlier_by = message.written() - clock::created_at(message.id.get());
    let original = Original { id: message.id.into(), sent: pending.sent - earlier_by };
    (Origin::Dm, Setting { parent: None, edits: message.is_edit.then_some(original) })
}

/// Whether a request has acted or has been answered.
pub async fn is_handled(bot: &Bot, request: u64) -> store::Result<bool> {
    missed::is_handled(&mut *bot.store().read().await?, request as i64).await
}

/// The ids under which a message is noted as handled. One that is first seen after an edit has two.
pub fn ids(message: &Message) -> Vec<i64> {
    let own = (!message.is_edit).then_some(message.id.get());
    own.into_iter().chain(message.edit_id()).map(|id| id as i64).collect()
}

pub async fn input(bot: &Bot, message: &Message, held: &mut Held) -> Submitted {
    if let Some(submitted) = attached::input(bot, message, held).await {
        return submitted;
    }
    let typed = unmarked(&message.content);
    if typed.trim().is_empty() {
        return Err(Refusal::unreadable(format!(
            "The bot reads only typed orders and lists here. See {}.",
            code("/help")
        )));
    }
    Ok((Input::Text(typed), Vec::new()))
}

/// Notes that a message has been handled, and its channel, for when DMs are fetched after a gap.
/// Call it before the answer is sent, so that no kill can lead to a second one.
pub async fn note_handled(bot: &Arc<Bot>, message: &Message) {
    let (own, ids) = (bot.clone(), ids(message));
    let writer = Writer {
        person: message.author.id.to_string(),
        dm_channel: message.channel_id.to_string(),
    };
    // In a task of its own, which goes on if the database is slow.
    let noting = bot.tasks.spawn(async move {
        if let Err(error) = note(&own, &ids, &writer).await {
            tracing::warn!("a DM may be answered again after a restart: {error}");
        }
    });
    tokio::time::timeout(NOTE_WAIT, noting).await.ok();
}

async fn note(bot: &Bot, ids: &[i64], writer: &Writer) -> store::Result<()> {
    // An order has been noted with its own commit, and needs no second one.
    let mut db = bot.store().read().await?;
    let lacks_channel = missed::lacks_channel(&mut db, &writer.person).await?;
    if !lacks_channel
        && let [only] = ids
        && missed::is_handled(&mut db, *only).await?
    {
        return Ok(());
    }
    drop(db);
    let mut db = bot.store().write().await?;
    for id in ids {
        campaigns::note_request(&mut db, *id, bot.now()).await?;
    }
    if lacks_channel {
        missed::save_channel(&mut db, writer).await?;
    }
    db.commit().timed().await
}

/// Sends the answer to a request as ordinary messages.
pub async fn send_answer(bot: &Bot, channel: ChannelId, request: RequestId, answer: &Answer) {
    send(bot, channel, request, answer, Haste::Urgent).await;
}

pub async fn send(
    bot: &Bot,
    channel: ChannelId,
    request: RequestId,
    answer: &Answer,
    haste: Haste,
) {
    for (index, part) in answer.parts.iter().enumerate() {
        let send = |part: Part| async move {
            // Whoever has just written is looking, so only a late answer makes a sound.
            let silent = haste == Haste::Urgent || index > 0;
            let body = part.body().silent(silent).nonce(format!("{}-{index}", request.0));
            let call =
                Call::create_message(channel, body).files(&part.files).for_guild(&answer.guild);
            let call = if haste == Haste::Urgent { call.urgent() } else { call };
            let began = Instant::now();
            (|| bot.rest.send_retrying::<Value>(&call))
                .retry(retry::every(Duration::from_secs(3)))
                .sleep(bot.runner().sleeper())
                .when(|error: &RestError| {
                    !error.is_refusal() && !error.blames_files() && !bot.stop.is_cancelled()
                })
                .adjust(|error, usual| {
                    error
                        .retry_after()
                        .or(usual)
                        .filter(|wait| began.elapsed() + *wait <= RETRY_FOR)
                })
                .await
                .map(drop)
        };
        if let Err(error) = send_part(part, send).await {
            return tracing::info!("an answer by DM did not arrive: {error}");
        }
    }
}
