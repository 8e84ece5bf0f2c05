//! Orders typed in a DM, and answers that go as ordinary messages.

use std::future::ready;
use std::time::{Duration, Instant};

use backon::Retryable;
use serde_json::Value;
use serenity::all::{ChannelId, Message};

use super::answer::{Answer, answer, send_part};
use super::caller::person;
use super::queue::RequestId;
use super::throttle::Verdict;
use crate::discord::render::Part;
use crate::discord::rest::{Call, RestError};
use crate::discord::{Bot, retry};
use crate::referee::{Input, Origin};
use crate::rules::seam::Refusal;
use crate::text::{code, unmarked};

/// How long an answer is retried. Its nonce lasts longer.
const RETRY_FOR: Duration = Duration::from_secs(45);

pub async fn handle(bot: &Bot, message: &Message) {
    let Some(pending) = bot.intake.pending(RequestId(message.id.get())) else { return };
    // Each answer here counts against the bot's rate limit, so a flood is not answered every time.
    if pending.verdict == Verdict::RefusedAgain {
        return;
    }
    let typed = unmarked(&message.content);
    let submitted = if typed.trim().is_empty() {
        Err(Refusal::unreadable(format!(
            "The bot reads only typed orders here. To send a file, attach it to a command: see {}.",
            code("/help")
        )))
    } else {
        Ok((Input::Text(typed), Vec::new()))
    };
    let author = person(&message.author, None, None);
    if let Some(answer) = answer(bot, pending, author, Origin::Dm, ready(submitted)).await {
        bot.intake.wait_to_answer(pending).await;
        send_answer(bot, message.channel_id, pending.id, &answer).await;
    }
}

/// Sends the answer to a request as ordinary messages.
pub async fn send_answer(bot: &Bot, channel: ChannelId, request: RequestId, answer: &Answer) {
    for (index, part) in answer.parts.iter().enumerate() {
        let send = |part: Part| async move {
            let body = part.body().nonce(format!("{}-{index}", request.0));
            let call = Call::create_message(channel, body).files(&part.files);
            let (call, began) = (call.for_guild(&answer.guild).urgent(), Instant::now());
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
