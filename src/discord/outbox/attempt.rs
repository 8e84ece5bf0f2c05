//! One attempt at one post, and what follows from each way that it can go.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use serenity::all::GenericId;
use sha2::{Digest, Sha256};

use super::LEASE;
use super::history::{self, Found};
use crate::discord::render::{self, Part};
use crate::discord::rest::{Call, RestError, code};
use crate::discord::survey::Survey;
use crate::discord::{Bot, back_off, rights, watch};
use crate::referee::Failure;
use crate::store::outbox::{self, Head, Held, Recipient};
use crate::store::posts::{Address, ask_for_rooms};
use crate::store::{self, Millis, Timed, rooms};
use crate::text;

/// Discord keeps a nonce for "a few minutes".
const NONCE_LASTS: Millis = 60_000;
/// A parked post is looked at this often, even if nothing in its guild has changed.
const PARKED_FOR: Millis = 3_600_000;

#[derive(Deserialize)]
struct Made {
    id: GenericId,
}

enum Outcome {
    Done,
    /// It goes on after this long.
    Later(Millis),
    /// The bot may not post there, for a reason to tell the GM.
    Parked(String),
    /// Discord will never take this one.
    Rejected(String),
    DmsClosed,
    ChannelGone,
}

struct Attempt<'a> {
    bot: &'a Bot,
    head: &'a Head,
    post: Held,
    address: Address,
    channel: String,
    recipient: Option<Recipient>,
    /// An earlier attempt may have got through.
    doubt: bool,
}

pub async fn deliver(bot: &Bot, head: &Head, post: Held, claimed: Millis) -> store::Result<()> {
    let (address, doubt) =
        (Address::parse(&post.address).unwrap_or(Address::Channel), post.tried != claimed);
    let mut attempt =
        Attempt { bot, head, post, address, channel: String::new(), recipient: None, doubt };
    let lease = attempt.post.clone();
    let made = tokio::select! {
        made = attempt.make() => made,
        () = keep(bot, &lease) => return Ok(()),
    };
    let outcome = match made {
        Ok(outcome) => outcome,
        Err(error) => attempt.failed(error).await,
    };
    // The database may be locked or restarting, and the lane would stand still for the rest of the
    // lease.
    for _ in 0..5 {
        if attempt.settle(&outcome).await.is_ok() {
            return Ok(());
        }
        bot.pause(Duration::from_secs(1)).await;
    }
    attempt.settle(&outcome).await
}

/// Renews a lease, as a long war's animation may need, and returns once that is lost.
async fn keep(bot: &Bot, post: &Held) {
    loop {
        tokio::time::sleep(Duration::from_millis(LEASE as u64 / 4)).await;
        let (store, post, until) = (bot.store().clone(), post.clone(), bot.now() + LEASE);
        // In a task of its own, so that the transaction is not dropped halfway when the post is
        // done.
        let renewed = tokio::spawn(async move {
            let mut db = store.write().await?;
            let kept = outbox::renew(&mut db, &post, until).await?;
            db.commit().timed().await.map(|()| kept)
        });
        if matches!(renewed.await, Ok(Ok(false))) {
            return;
        }
    }
}

impl Attempt<'_> {
    fn cannot_post(&self) -> String {
        format!("I cannot post in {}", text::channel(&self.channel))
    }

    fn guild(&self) -> Option<&str> {
        (!matches!(self.address, Address::Member(_))).then_some(&self.head.guild)
    }

    async fn make(&mut self) -> anyhow::Result<Outcome> {
        let bot = self.bot;
        if let Some(outcome) = self.find_channel().await? {
            return Ok(outcome);
        }
        if self.post.parked > 0
            && let Some(lack) = self.lack().await?
        {
            return Ok(Outcome::Parked(lack));
        }
        let wait = bot.rest.delay(&self.channel);
        if !wait.is_zero() {
            return Ok(Outcome::Later(wait.as_millis() as Millis + 1));
        }
        let message = bot.referee.open_post(self.post.campaign, &self.post.message).await?;
        // One part a lease, so that each is on record as tried before it leaves. Only the last has
        // attachments.
        let (index, mut parts) = (self.post.sent as usize, render::parts(&message));
        if index >= parts.len() {
            return Ok(Outcome::Done);
        }
        let last = index + 1 == parts.len();
        if last {
            parts = render::finished(&bot.referee, &message).await;
        }
        if let Some(part) = parts.get_mut(index) {
            self.send(part).await?;
        }
        if self.post.parked > 0 {
            bot.mended(self.post.campaign, &self.cannot_post()).await;
        }
        self.post = Held { sent: self.post.sent + 1, failures: 0, parked: 0, ..self.post.clone() };
        self.doubt = false;
        self.recipient.iter_mut().for_each(|to| to.dm_refused = 0);
        // A post that uses up its channel's limit holds the lane until that starts anew, so that
        // any process knows.
        Ok(if last && bot.rest.delay(&self.channel).is_zero() {
            Outcome::Done
        } else {
            Outcome::Later(0)
        })
    }

    /// Sets `channel`, or says why there is none.
    async fn find_channel(&mut self) -> anyhow::Result<Option<Outcome>> {
        let (bot, campaign) = (self.bot, self.post.campaign);
        self.channel = match self.address {
            Address::Channel => self.head.channel.clone(),
            Address::Room(room) => {
                let channel =
                    rooms::channel(&mut *bot.store().read().await?, campaign, room).await?;
                let Some(channel) = channel else {
                    let layout = bot.referee.layout(campaign).await?;
                    let wanted = layout
                        .is_some_and(|layout| layout.rooms.iter().any(|each| each.id.0 == room));
                    return Ok(Some(if wanted { Outcome::ChannelGone } else { Outcome::Done }));
                };
                channel
            }
            Address::Member(member) => {
                let to =
                    outbox::recipient(&mut *bot.store().read().await?, campaign, member).await?;
                let Some(to) = to.filter(|to| to.dms_off == 0) else {
                    return Ok(Some(Outcome::Done));
                };
                let to = self.recipient.insert(to);
                if to.dm_channel.is_empty() {
                    let open =
                        Call::post("/users/@me/channels", json!({ "recipient_id": to.person }));
                    to.dm_channel = bot.rest.send::<Made>(&open).await?.id.to_string();
                }
                to.dm_channel.clone()
            }
        };
        Ok(None)
    }

    async fn send(&mut self, part: &mut Part) -> Result<(), RestError> {
        let bot = self.bot;
        if self.doubt && bot.now() - self.post.tried > NONCE_LASTS {
            match history::look_up(bot, self.guild(), &self.channel, &self.post, part).await? {
                Found::Posted(id) => {
                    self.post.follows = id as i64;
                    return Ok(());
                }
                Found::NotPosted => {}
                Found::Unreadable => {
                    part.remark("This may be a repeat: I was cut off, and cannot read back here.")
                }
            }
        }
        let Held { campaign, number, queued, sent, .. } = self.post;
        let key = format!("{campaign} {number} {queued} {sent} {}", self.channel);
        let nonce = hex::encode(&Sha256::digest(key)[..12]);
        loop {
            let body = part.body().once(nonce.clone());
            let call =
                Call::post(format!("/channels/{}/messages", self.channel), body).files(&part.files);
            match bot.rest.send::<Made>(&call).await {
                Ok(made) => self.post.follows = made.id.get() as i64,
                // It was posted under this nonce, and someone has deleted it since.
                Err(error) if error.is(code::UNKNOWN_MESSAGE) => {}
                Err(RestError::Refused { status: 413, .. }) if !part.files.is_empty() => {
                    part.files.clear();
                    part.remark("A file is left out, since Discord found it too large.");
                    continue;
                }
                Err(error) => return Err(error),
            }
            return Ok(());
        }
    }

    /// What the bot lacks for posting there, if that can be worked out.
    async fn lack(&self) -> Result<Option<String>, RestError> {
        let Some(guild) = self.guild() else { return Ok(None) };
        let held = Survey::take(self.bot, guild).await?.rights_in(&self.channel);
        let lacking = held
            .map(|held| rights::lacking(held, rights::TO_POST))
            .filter(|names| !names.is_empty());
        Ok(lacking
            .map(|names| format!("I lack {} there", text::list(names.iter().map(text::bold)))))
    }

    async fn failed(&mut self, error: anyhow::Error) -> Outcome {
        let refusal = error.downcast_ref::<RestError>();
        if let Some(RestError::Limited(wait)) = refusal {
            return Outcome::Later(wait.as_millis() as Millis);
        }
        self.post.failures += 1;
        let later = Outcome::Later(back_off(self.post.failures, 250, 30_000));
        let Some(refusal @ RestError::Refused { status, message, .. }) = refusal else {
            tracing::warn!(campaign = self.post.campaign, "a post will be tried again: {error}");
            self.doubt |= refusal.is_some();
            // Discord will be back. A post that cannot even be opened must not hold up its lane for
            // ever.
            let hopeless = matches!(error.downcast_ref(), Some(Failure::Json(_)));
            return if hopeless { Outcome::Rejected("it cannot be read".into()) } else { later };
        };
        tracing::info!(
            campaign = self.post.campaign,
            to = self.post.address,
            "a post was refused: {refusal}"
        );
        let shut = refusal.is(code::THREAD_LOCKED) || refusal.is(code::THREAD_ARCHIVED);
        match self.guild() {
            None if refusal.is(code::DMS_OPENED_TOO_FAST) => {
                Outcome::Later(back_off(self.post.failures, 5000, 600_000))
            }
            None if refusal.is(code::UNKNOWN_CHANNEL) && self.post.failures == 1 => {
                self.recipient.iter_mut().for_each(|to| to.dm_channel.clear());
                later
            }
            None if *status == 400 && !self.channel.is_empty() => Outcome::Done,
            None => Outcome::DmsClosed,
            Some(_) if refusal.is(code::UNKNOWN_CHANNEL) => Outcome::ChannelGone,
            Some(_) if shut => Outcome::Parked("the thread is locked".into()),
            Some(_) if *status == 400 || refusal.is(code::AUTOMOD) => {
                Outcome::Rejected(message.clone())
            }
            Some(_) => {
                let unknown = || {
                    format!(
                        "Discord says \"{message}\". I need to view it, send, embed links and attach files"
                    )
                };
                Outcome::Parked(self.lack().await.ok().flatten().unwrap_or_else(unknown))
            }
        }
    }

    async fn settle(&self, outcome: &Outcome) -> store::Result<()> {
        let (bot, now, campaign) = (self.bot, self.bot.now(), self.post.campaign);
        let mut post =
            Held { tried: if self.doubt { self.post.tried } else { 0 }, ..self.post.clone() };
        let mut recipient = self.recipient.clone();
        // Whichever process takes the lane next keeps to the channel's limit.
        let spent = now + bot.rest.delay(&self.channel).as_millis() as Millis;
        if let (Outcome::ChannelGone, Address::Channel) = (outcome, self.address) {
            watch::channel_gone(bot, campaign, &self.channel).await?;
        }
        // First, so that a kill cannot leave a post parked with nobody told. The referee tells of
        // each trouble once.
        if let Some(line) = self.trouble(outcome) {
            bot.alert(campaign, self.address, line).await;
        }
        let mut db = bot.store().write().await?;
        match outcome {
            Outcome::Done | Outcome::Rejected(_) => outbox::finish(&mut db, &post, spent).await?,
            Outcome::Later(wait) => outbox::release(&mut db, &post, spent.max(now + wait)).await?,
            Outcome::DmsClosed => {
                recipient.iter_mut().for_each(|to| to.dm_refused = 1);
                outbox::drop_lane(&mut db, &post).await?;
            }
            Outcome::Parked(_) => {
                post.parked = now + back_off(post.failures, 1000, PARKED_FOR);
                outbox::release(&mut db, &post, now + PARKED_FOR).await?;
            }
            Outcome::ChannelGone => {
                post = Held { sent: 0, tried: 0, follows: 0, ..post };
                outbox::release(&mut db, &post, now + back_off(post.failures, 250, PARKED_FOR))
                    .await?;
                if self.address != Address::Channel {
                    ask_for_rooms(&mut db, campaign, &self.head.guild).await?;
                }
            }
        }
        if let Some(to) = &recipient {
            outbox::save_recipient(&mut db, to).await?;
        }
        db.commit().timed().await
    }

    /// What the GM is to be told, if anything.
    fn trouble(&self, outcome: &Outcome) -> Option<String> {
        let (place, history) = (text::channel(&self.channel), text::code("/history"));
        Some(match outcome {
            Outcome::Parked(why) if self.post.parked == 0 => format!(
                "{}: {why}. The posts are kept, and follow once that is put right. \
                 Meanwhile {history} shows the same.",
                self.cannot_post(),
            ),
            Outcome::Rejected(why) => {
                format!("A post to {place} was refused ({why}). {history} shows what it said.")
            }
            _ => return None,
        })
    }
}
