//! One attempt to send the next part of a post, and the record of how it went.

use std::ops::ControlFlow;
use std::time::Duration;

use backon::ExponentialBuilder;
use serenity::all::{ChannelId, GuildId, MessageId};
use sha2::{Digest, Sha256};

use super::history::{self, Found};
use super::outcome::Outcome;
use crate::discord::guilds::{gone, place};
use crate::discord::render::{self, Part};
use crate::discord::rest::{Call, RestError, WithId, code};
use crate::discord::{Bot, retry};
use crate::referee::{self, Alert, AlertKind, Failure};
use crate::store::outbox::{self, LaneHead, LeasedPost, Recipient};
use crate::store::posts::{Address, ask_for_rooms};
use crate::store::{self, Millis, Timed, rooms};
use crate::text;

/// Discord keeps a nonce for "a few minutes".
const NONCE_LASTS: Millis = 60_000;
const WHILE_CHANNEL_IS_GONE: ExponentialBuilder =
    retry::doubling(Duration::from_millis(250), retry::PARKED_FOR);

pub struct Attempt<'a> {
    bot: &'a Bot,
    head: &'a LaneHead,
    post: LeasedPost,
    address: Address,
    /// Set once they have been looked up.
    channel: Option<ChannelId>,
    recipient: Option<Recipient>,
    /// An earlier attempt may have got through.
    may_be_posted: bool,
    /// When the channel's rate limit allows the next post.
    channel_free_at: Millis,
}

impl<'a> Attempt<'a> {
    /// `claimed` is when this process took the lease.
    pub fn new(bot: &'a Bot, head: &'a LaneHead, post: LeasedPost, claimed: Millis) -> Self {
        Self {
            bot,
            head,
            address: Address::parse(&post.address).unwrap_or(Address::Channel),
            may_be_posted: post.tried != claimed,
            post,
            channel: None,
            recipient: None,
            channel_free_at: 0,
        }
    }

    /// Sends one part for each lease, so that each is on record as tried before it leaves.
    pub async fn send_next_part(&mut self) -> anyhow::Result<Outcome> {
        let bot = self.bot;
        let channel = match self.find_channel().await? {
            ControlFlow::Continue(channel) => *self.channel.insert(channel),
            ControlFlow::Break(outcome) => return Ok(outcome),
        };
        if self.post.parked > 0
            && let Some(missing) = self.missing_permissions().await?
        {
            return Ok(Outcome::Parked(missing));
        }
        let wait = bot.rest.wait_to_post(channel).await;
        if !wait.is_zero() {
            return Ok(Outcome::Later(wait.as_millis() as Millis + 1));
        }
        let message = bot.referee.open_post(self.post.campaign, &self.post.message).await?;
        let (index, mut parts) = (self.post.sent as usize, render::parts(&message));
        let is_last = index + 1 == parts.len();
        if is_last {
            render::attach(&bot.referee, &message, &mut parts).await;
        }
        let Some(part) = parts.get_mut(index) else { return Ok(Outcome::Done) };
        self.send(channel, part).await?;
        if self.post.parked > 0 {
            bot.withdraw_alerts(self.post.campaign, &self.cannot_post()).await;
        }
        (self.post.sent, self.post.failures, self.post.parked) = (self.post.sent + 1, 0, 0);
        self.may_be_posted = false;
        if let Some(to) = &mut self.recipient {
            to.dm_refused = 0;
        }
        // A post that uses up its channel's limit stays in the lane until the limit resets, so that
        // every process waits.
        let done = is_last && self.channel_free_at <= bot.now();
        Ok(if done { Outcome::Done } else { Outcome::Later(0) })
    }

    /// The guild to post in, or `None` for a DM.
    fn guild(&self) -> Option<GuildId> {
        match self.address {
            Address::Channel | Address::Room(_) => self.head.guild.parse().ok(),
            Address::Member(_) => None,
        }
    }

    /// Finds the channel to post in, or the outcome if there is none.
    async fn find_channel(&mut self) -> anyhow::Result<ControlFlow<Outcome, ChannelId>> {
        let (bot, campaign) = (self.bot, self.post.campaign);
        let id = match self.address {
            Address::Channel => self.head.channel.clone(),
            Address::Room(room) => {
                let id = rooms::channel(&mut *bot.store().read().await?, campaign, room).await?;
                let Some(id) = id else {
                    let layout = bot.referee.layout(campaign).await?;
                    let wanted = layout.iter().flat_map(|it| &it.rooms).any(|it| it.id.0 == room);
                    let outcome = if wanted { Outcome::ChannelGone } else { Outcome::Done };
                    return Ok(ControlFlow::Break(outcome));
                };
                id
            }
            Address::Member(member) => {
                let to =
                    outbox::recipient(&mut *bot.store().read().await?, campaign, member).await?;
                let Some(to) = to.filter(|to| to.dms_off == 0) else {
                    return Ok(ControlFlow::Break(Outcome::Done));
                };
                let to = self.recipient.insert(to);
                if to.dm_channel.is_empty() {
                    let dm: WithId<ChannelId> = bot.rest.send(&Call::open_dm(&to.person)).await?;
                    to.dm_channel = dm.id.to_string();
                }
                to.dm_channel.clone()
            }
        };
        Ok(ControlFlow::Continue(id.parse()?))
    }

    async fn send(&mut self, channel: ChannelId, part: &mut Part) -> Result<(), RestError> {
        let bot = self.bot;
        if self.may_be_posted && bot.now() - self.post.tried > NONCE_LASTS {
            match history::look_up(bot, self.guild(), channel, &self.post, part).await? {
                Found::Posted(id) => {
                    self.post.follows = id.into();
                    return Ok(());
                }
                Found::NotPosted => {}
                Found::Unreadable => part.add_note(
                    "This may be a repeat: the bot was interrupted, and cannot read this \
                     channel's history.",
                ),
            }
        }
        match self.create_message(channel, part).await {
            Err(RestError::Refused { status: 413, .. }) if !part.files.is_empty() => {
                part.files.clear();
                part.add_note("A file is left out, since Discord found it too large.");
                self.create_message(channel, part).await
            }
            outcome => outcome,
        }
    }

    async fn create_message(&mut self, channel: ChannelId, part: &Part) -> Result<(), RestError> {
        let LeasedPost { campaign, number, queued, sent, .. } = self.post;
        let key = format!("{campaign} {number} {queued} {sent} {channel}");
        let body = part.body().nonce(hex::encode(&Sha256::digest(key)[..12]));
        let call = Call::create_message(channel, body).files(&part.files);
        match self.bot.rest.send_with_wait::<WithId<MessageId>>(&call).await {
            Ok((posted, wait)) => {
                self.post.follows = posted.id.into();
                self.channel_free_at = self.bot.now() + wait.as_millis() as Millis;
                Ok(())
            }
            // It was posted under this nonce, and someone has deleted it since.
            Err(error) if error.has_code(code::UNKNOWN_MESSAGE) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Names the permissions that the bot lacks for posting there, if that can be worked out.
    async fn missing_permissions(&self) -> Result<Option<String>, RestError> {
        let (Some(guild), Some(channel)) = (self.guild(), self.channel) else { return Ok(None) };
        place::obstacle(self.bot, guild, channel).await
    }

    /// Decides what becomes of the post after an error.
    pub async fn after_error(&mut self, error: anyhow::Error) -> Outcome {
        let from_discord = error.downcast_ref::<RestError>();
        if let Some(wait) = from_discord.and_then(RestError::retry_after) {
            return Outcome::Later(wait.as_millis() as Millis);
        }
        self.post.failures += 1;
        let (campaign, failures) = (self.post.campaign, self.post.failures);
        let Some(refusal @ RestError::Refused { status, message, .. }) = from_discord else {
            tracing::warn!(campaign, "a post will be tried again: {error}");
            self.may_be_posted |= from_discord.is_some();
            // A post that cannot be parsed never will be, and must not block its lane for ever.
            if matches!(error.downcast_ref(), Some(Failure::Json(_))) {
                return Outcome::Rejected("it cannot be read".into());
            }
            return Outcome::back_off(failures);
        };
        tracing::info!(campaign, to = self.post.address, "a post was refused: {refusal}");
        if let Some(to) = &mut self.recipient {
            return if refusal.has_code(code::DMS_OPENED_TOO_FAST) {
                Outcome::after_opening_too_many_dms(failures)
            } else if refusal.has_code(code::UNKNOWN_CHANNEL) && failures == 1 {
                to.dm_channel.clear();
                Outcome::back_off(failures)
            } else if *status == 400 && self.channel.is_some() {
                Outcome::Done
            } else {
                Outcome::DmsClosed
            };
        }
        if let Some(outcome) = Outcome::of_guild_refusal(refusal) {
            return outcome;
        }
        Outcome::Parked(self.missing_permissions().await.ok().flatten().unwrap_or_else(|| {
            format!(
                "Discord says \"{message}\". It needs to view the channel, send messages, embed \
                 links and attach files"
            )
        }))
    }

    /// Writes the outcome to the database, and gives up the lease.
    pub async fn record(&self, outcome: &Outcome) -> store::Result<()> {
        let (bot, campaign) = (self.bot, self.post.campaign);
        let tried = if self.may_be_posted { self.post.tried } else { 0 };
        let (mut post, mut recipient) =
            (LeasedPost { tried, ..self.post.clone() }, self.recipient.clone());
        let wait = match self.channel {
            Some(channel) => bot.rest.wait_to_post(channel).await,
            None => Duration::ZERO,
        };
        let now = bot.now();
        // Stored, so that whichever process takes the lane next keeps to the channel's limit.
        let free_at = self.channel_free_at.max(now + wait.as_millis() as Millis);
        if let (Outcome::ChannelGone, Address::Channel, Some(channel)) =
            (outcome, self.address, self.channel)
        {
            gone::channel_deleted(bot, campaign, channel).await?;
        }
        // First, so that a kill cannot leave a post parked with nobody told. The referee drops an
        // alert that it already has.
        if let Some(alert) = self.alert(outcome) {
            bot.alert(campaign, self.address, alert).await;
        }
        let mut db = bot.store().write().await?;
        match outcome {
            Outcome::Done | Outcome::Rejected(_) => outbox::finish(&mut db, &post, free_at).await?,
            Outcome::Later(wait) => {
                outbox::release(&mut db, &post, free_at.max(now + wait)).await?
            }
            Outcome::DmsClosed => {
                if let Some(to) = &mut recipient {
                    to.dm_refused = 1;
                }
                outbox::drop_lane(&mut db, &post).await?;
            }
            Outcome::Parked(_) => {
                let parking = retry::Parking::after(post.failures, now);
                post.parked = parking.earliest;
                outbox::release(&mut db, &post, parking.latest).await?;
            }
            Outcome::ChannelGone => {
                post = LeasedPost { sent: 0, tried: 0, follows: 0, ..post };
                let wait = retry::wait_after(post.failures, WHILE_CHANNEL_IS_GONE);
                outbox::release(&mut db, &post, now + wait).await?;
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

    fn channel_id(&self) -> String {
        self.channel.map(|id| id.to_string()).unwrap_or_default()
    }

    fn cannot_post(&self) -> AlertKind {
        AlertKind::CannotPost(referee::ChannelId(self.channel_id()))
    }

    /// What the GM must be told, if anything.
    fn alert(&self, outcome: &Outcome) -> Option<Alert> {
        let (place, history) = (text::channel(&self.channel_id()), text::code("/history"));
        match outcome {
            Outcome::Parked(why) if self.post.parked == 0 => Some(Alert::new(
                self.cannot_post(),
                format!(
                    "The bot cannot post in {place}: {why}. The posts are kept, and will be sent \
                     once that is fixed. Meanwhile {history} shows the same."
                ),
            )),
            Outcome::Rejected(why) => Some(Alert::new(
                AlertKind::PostRejected,
                format!("A post to {place} was refused ({why}). {history} shows what it said."),
            )),
            _ => None,
        }
    }
}
