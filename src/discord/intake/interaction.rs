//! Answers a slash command, a button, a menu or a form within Discord's time limit.

use std::pin::pin;
use std::time::Duration;

use serenity::all::ChannelId;

use super::answer::{Answer, Submitted, answer};
use super::caller::Caller;
use super::dm;
use super::queue::Pending;
use super::responder::{Responder, Source, Visibility};
use super::throttle::Verdict;
use crate::discord::rest::{Call, WithId};
use crate::discord::{Bot, render};
use crate::referee::Reply;
use crate::report::Message;
use crate::store::{self, Millis, Timed, outbox};
use crate::text::code;

/// Discord waits three seconds for a first answer. One that is not ready by this time is deferred.
const DEFER_AFTER: Millis = 1800;

pub async fn handle(
    bot: &Bot,
    caller: &Caller<'_>,
    source: Source<'_>,
    submitted: impl Future<Output = Submitted>,
) {
    let pending =
        bot.intake.pending(caller.id).unwrap_or_else(|| Pending::unqueued(caller.id, bot.now()));
    let responder = Responder { bot, caller };
    let mut work = pin!(answer(bot, pending, caller.person(), caller.origin(bot), submitted));
    let time_left = (DEFER_AFTER - (bot.now() - pending.sent)).clamp(200, DEFER_AFTER);
    let (answer, deferral) =
        match tokio::time::timeout(Duration::from_millis(time_left as u64), &mut work).await {
            Ok(done) => (done, None),
            // The work must go on meanwhile, since it may be holding the database.
            Err(_) => tokio::join!(work, async { Some(responder.defer().await) }),
        };
    let answer = match (answer, &deferral) {
        (Some(answer), _) => answer,
        (None, None) => return,
        (None, Some(_)) => Reply::from(Message::text("That is done.")).into(),
    };
    let sent = match deferral {
        None => responder.respond(source, &answer).await,
        Some(Ok(())) => responder.complete_deferred(&answer).await,
        Some(Err(error)) => Err(error),
    };
    if let Err(error) = sent {
        tracing::warn!("an answer did not arrive: {error}");
        return send_late(bot, caller, answer).await;
    }
    if pending.verdict == Verdict::Allowed && !answer.reply.public && answer.reply.form.is_none() {
        // If this fails, it is tried again after the next answer.
        report_missed_dm(&responder).await.ok();
    }
}

/// Tells the caller if a DM to them has been refused since they were last told.
async fn report_missed_dm(responder: &Responder<'_>) -> store::Result<()> {
    let (store, person) = (responder.bot.store(), responder.caller.user.id.to_string());
    if !outbox::missed_dm(&mut *store.read().await?, &person).await? {
        return Ok(());
    }
    let [orders, history, off] = ["/orders", "/history", "/dms on:False"].map(code);
    let hint = Message::text(format!(
        "📪 The bot could not send you a DM. Nothing is lost: {orders} and {history} show the \
         same, only to you. To get DMs, allow Direct Messages in this server's Privacy Settings. \
         To play without them, use {off}."
    ));
    responder.follow_up(&render::parts(&hint), Visibility::Private).await;
    let mut db = store.write().await?;
    outbox::told_of_missed_dm(&mut db, &person).await?;
    db.commit().timed().await
}

/// Sends an answer as an ordinary message. The command was carried out, but Discord has told the
/// person that it failed.
async fn send_late(bot: &Bot, caller: &Caller<'_>, Answer { reply, mut parts }: Answer) {
    if reply.refused || reply.form.is_some() {
        return;
    }
    let mut channel = caller.channel_id;
    if caller.guild.is_some() && !reply.public {
        let open = Call::open_dm(&caller.user.id.to_string()).urgent();
        let Ok(dm) = bot.rest.send_retrying::<WithId<ChannelId>>(&open).await else { return };
        channel = dm.id;
    }
    if let Some(first) = parts.first_mut() {
        first.add_note("This answer is late, but your command did reach the bot.");
    }
    dm::send_answer(bot, channel, caller.id, &parts).await;
}
