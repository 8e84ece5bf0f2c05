//! Answers a slash command, a button, a menu or a form within Discord's time limit.

use std::pin::pin;
use std::time::Duration;

use serenity::all::ChannelId;

use super::answer::{Answer, Submitted, answer_without_files};
use super::caller::Caller;
use super::dm;
use super::queue::Pending;
use super::responder::{Deferral, Responder, Source, Visibility};
use super::tap;
use super::throttle::Verdict;
use crate::discord::rest::{Call, DmStep, WithId};
use crate::discord::{Bot, render};
use crate::referee::Reply;
use crate::report::Message;
use crate::store::{self, Millis, Timed, dms, outbox};
use crate::text::code;

/// Discord waits three seconds for a first answer. One that is not ready by this time is deferred.
const DEFER_AFTER: Millis = 1800;
/// How long an answer waits for the news of the card that it is to replace.
const FIT_WITHIN: Duration = Duration::from_millis(700);

pub async fn handle(
    bot: &Bot,
    caller: &Caller<'_>,
    source: Source<'_>,
    submitted: impl Future<Output = Submitted>,
) {
    let pending =
        bot.intake.pending(caller.id).unwrap_or_else(|| Pending::unqueued(caller.id, bot.now()));
    let responder = Responder { bot, caller };
    let (person, origin) = (caller.person(), (caller.origin(bot), caller.setting()));
    let mut work = pin!(answer_without_files(bot, pending, person, origin, submitted));
    let time_left = (DEFER_AFTER - (bot.now() - pending.sent)).clamp(200, DEFER_AFTER);
    // Who may see an answer is not known before it is ready.
    let private = tap::private(caller, source);
    let mut deferral = match (private, source, caller.guild) {
        (Some(_), ..) => Deferral::Update,
        (None, Source::Command, None) => Deferral::Message(Visibility::Lasting),
        _ => Deferral::Message(Visibility::Ephemeral),
    };
    let (answer, mut deferred) =
        match tokio::time::timeout(Duration::from_millis(time_left as u64), &mut work).await {
            Ok(done) => (done, None),
            // The work must go on meanwhile, since it may be holding the database.
            Err(_) => tokio::join!(work, async { Some(responder.defer(deferral).await) }),
        };
    let mut answer = match (answer, &deferred) {
        (Some(answer), _) => answer,
        (None, None) => return,
        (None, Some(_)) => Reply::from(Message::text("That is done.")).into(),
    };
    let replaced = match private {
        Some(message) => {
            let fitting = tokio::time::timeout(FIT_WITHIN, tap::fit(bot, message, &mut answer));
            fitting.await.ok().flatten()
        }
        None => None,
    };
    let own = Deferral::Message(responder.visibility(source, &answer.reply));
    let how = if replaced.is_some() { Deferral::Update } else { own };
    // An upload counts against the three seconds, and no line is sure to be quick enough.
    let has_files = answer.has_files() && answer.reply.form.is_none();
    if deferred.is_some() {
        answer.attach_files(bot).await;
    } else if has_files {
        deferral = how;
        deferred = Some(tokio::join!(responder.defer(deferral), answer.attach_files(bot)).0);
    }
    let sent = match deferred {
        None => responder.respond(source, how, &answer).await,
        Some(Ok(())) => responder.complete((deferral, how), source, &answer).await,
        Some(Err(error)) => Err(error),
    };
    if sent.is_ok() && tap::was_overtaken(bot, replaced).await.unwrap_or_default() {
        responder.take_buttons_off().await.ok();
    }
    if caller.guild.is_none() && matches!(source, Source::Press(_)) && !answer.reply.refused {
        // If this fails, the hold runs out by itself.
        tap::release_lane(bot, caller.id.0 as i64, replaced.filter(|_| sent.is_ok())).await.ok();
    }
    if let Err(error) = sent {
        tracing::warn!("an answer did not arrive: {error}");
        return send_late(bot, caller, answer).await;
    }
    let is_private = !answer.reply.public && answer.reply.form.is_none();
    drop(answer);
    if pending.verdict == Verdict::Allowed && is_private {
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
    let [orders, history, on, off] =
        ["/orders", "/history", "/dms on:True", "/dms on:False"].map(code);
    let hint = Message::text(format!(
        "📪 The bot could not send you a DM. Nothing is lost: {orders} and {history} show the \
         same, only to you. It pings you in the server when it waits for you, unless that would \
         give a secret away. To get DMs, allow Direct Messages in this server's Privacy Settings, \
         and then use {on}. To play without them, use {off}."
    ));
    responder.follow_up(&render::parts(&hint), Visibility::Ephemeral).await;
    let mut db = store.write().await?;
    outbox::told_of_missed_dm(&mut db, &person).await?;
    db.commit().timed().await
}

/// Sends an answer as an ordinary message. The command was carried out, but Discord has told the
/// person that it failed.
async fn send_late(bot: &Bot, caller: &Caller<'_>, mut answer: Answer) {
    if answer.reply.refused || answer.reply.form.is_some() {
        return;
    }
    let channel = if caller.guild.is_some() && answer.reply.public {
        Some(caller.channel_id)
    } else {
        dm_channel(bot, caller, &answer.guild).await
    };
    let Some(channel) = channel else { return };
    if let Some(first) = answer.parts.first_mut() {
        first.add_note("This answer is late, but your command did reach the bot.");
    }
    dm::send_answer(bot, channel, caller.id, &answer).await;
}

/// The caller's DM channel, if they may be sent a DM.
async fn dm_channel(bot: &Bot, caller: &Caller<'_>, guild: &str) -> Option<ChannelId> {
    let person = caller.user.id.to_string();
    let to = dms::contact(&mut *bot.store().read().await.ok()?, &person).await.ok()?;
    if !to.takes_dms() || bot.rest.quarantine.forbids(DmStep::Post) {
        return None;
    }
    let known = caller.guild.is_none().then_some(caller.channel_id);
    let known = known.or_else(|| to.dm_channel.parse().ok());
    if known.is_some() || bot.rest.quarantine.forbids(DmStep::Open) {
        return known;
    }
    let open = Call::open_dm(&person).for_guild(guild).urgent();
    bot.rest.send_retrying::<WithId<ChannelId>>(&open).await.ok().map(|dm| dm.id)
}
