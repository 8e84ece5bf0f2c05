//! One attempt to send the next part of a post, and the record of how it went.

use std::ops::ControlFlow;
use std::time::Duration;

use backon::ExponentialBuilder;
use serenity::all::{ChannelId, GuildId, MessageId};
use sha2::{Digest, Sha256};

use super::dm::{self, Addressee};
use super::history::{self, Found};
use super::live::{Editor, Holds};
use super::outcome::{NoDm, Outcome};
use super::split::{self, NextPart};
use super::{Outbox, quiet};
use crate::discord::guilds::{gone, place};
use crate::discord::render::{self, Embed, Part};
use crate::discord::rest::shares::Party;
use crate::discord::rest::{self, Call, RestError, WithId, code};
use crate::discord::scenes::stage::Stage;
use crate::discord::{Bot, retry};
use crate::referee::{self, Alert, AlertKind, Failure};
use crate::store::outbox::{self, LaneHead, LeasedPost};
use crate::store::posts::{Address, ask_for_rooms};
use crate::store::{Millis, Timed, dms, rooms};
use crate::text;

/// Discord keeps a nonce for "a few minutes".
const NONCE_LASTS: Millis = 60_000;
/// An upload that runs out of time gets a second try if it is no larger than this.
const SMALL_UPLOAD: usize = 1 << 20;
const WHILE_CHANNEL_IS_GONE: ExponentialBuilder =
    retry::doubling(Duration::from_millis(250), retry::PARKED_FOR);

pub struct Attempt<'a> {
    shared: &'a Outbox,
    bot: &'a Bot,
    head: &'a LaneHead,
    post: LeasedPost,
    address: Address,
    /// Set once they have been looked up.
    channel: Option<ChannelId>,
    addressee: Option<Addressee>,
    /// Present for a version of a live message.
    editor: Option<Editor<'a>>,
    /// Present for a post to a scene's thread.
    stage: Option<Stage<'a>>,
    /// The part that is being sent makes no sound.
    silent: bool,
    /// The message that shows it, once that is known.
    posted: Option<MessageId>,
    delivered: bool,
    /// An earlier attempt may have got through.
    may_be_posted: bool,
    /// When the channel's rate limit allows the next post.
    channel_free_at: Millis,
}

impl<'a> Attempt<'a> {
    /// `claimed` is when this process took the lease.
    pub fn new(shared: &'a Outbox, head: &'a LaneHead, post: LeasedPost, claimed: Millis) -> Self {
        Self {
            shared,
            bot: &shared.bot,
            head,
            address: Address::parse(&post.address).unwrap_or(Address::Channel),
            may_be_posted: post.tried != claimed,
            post,
            channel: None,
            addressee: None,
            editor: None,
            stage: None,
            silent: false,
            posted: None,
            delivered: false,
            channel_free_at: 0,
        }
    }

    /// Sends one part for each lease, so that each is on record as tried before it leaves.
    pub async fn send_next_part(&mut self, json: String) -> anyhow::Result<Outcome> {
        let bot = self.bot;
        let channel = match self.find_channel(&json).await? {
            ControlFlow::Continue(channel) => *self.channel.insert(channel),
            ControlFlow::Break(outcome) => return Ok(outcome),
        };
        if self.post.parked > 0
            && let Some(missing) = self.missing_permissions().await?
        {
            return Ok(Outcome::Parked(missing));
        }
        self.editor = Editor::open(bot, &self.head.guild, channel, (&self.post, &json)).await?;
        if let Some(editor) = self.editor.as_mut().filter(|_| self.post.sent == 0) {
            self.post.follows = self.post.follows.max(editor.predecessor());
            // An edit may be made twice, so an attempt at one is not kept on record.
            let may_be_posted = std::mem::take(&mut self.may_be_posted);
            if let Some(outcome) = editor.edit().await? {
                return Ok(outcome);
            }
            self.may_be_posted = may_be_posted;
        }
        let wait = bot.rest.wait_to_post(channel).await;
        if !wait.is_zero() {
            return Ok(Outcome::Later(wait.as_millis() as Millis + 1));
        }
        let Some(next) = self.next_part(json).await? else { return self.retire().await };
        let NextPart { mut part, is_last, attachments, silent, has_news, can_be_edited } = next;
        self.silent = quiet::hush(bot, self.addressee.as_ref(), &mut part).await? || silent;
        let painting = render::files::for_post(bot, &self.head.guild, attachments, &mut part);
        let Some(files) = bot.stop.run_until_cancelled(painting).await else {
            return Ok(Outcome::Later(0));
        };
        if let (Some(to), Some(_)) = (&self.addressee, &files)
            && !to.still_takes_dms(bot).await?
        {
            return Ok(Outcome::NoDm(NoDm::Unwanted));
        }
        self.send(channel, &mut part).await?;
        if self.post.parked > 0 {
            bot.withdraw_alerts(self.post.campaign, &self.cannot_post()).await;
        }
        (self.post.sent, self.post.failures, self.post.parked) = (self.post.sent + 1, 0, 0);
        (self.may_be_posted, self.delivered) = (false, true);
        if let Some(editor) = self.editor.as_mut().filter(|_| is_last) {
            let holds = Holds { news: has_news, map: !part.files.is_empty() };
            editor.posted(self.posted.filter(|_| can_be_edited).map(|id| (id, holds)))?;
        }
        drop(files);
        // A post that uses up its channel's limit stays in the lane until the limit resets, so that
        // every process waits.
        let done = is_last && self.channel_free_at <= bot.now();
        if done { self.retire().await } else { Ok(Outcome::Later(0)) }
    }

    /// Ends a post, once the messages that it replaces, or its scene, have been dealt with.
    async fn retire(&mut self) -> anyhow::Result<Outcome> {
        if let Some(editor) = &mut self.editor {
            editor.retire().await?;
        }
        if let Some(stage) = &self.stage {
            stage.leave().await?;
        }
        Ok(Outcome::Done)
    }

    /// Splits the post, and keeps only the part that is next, so that a long one takes little memory
    /// while it waits.
    async fn next_part(&self, json: String) -> anyhow::Result<Option<NextPart>> {
        let _worker = self.shared.workers.take(&Party::of(&self.head.guild), 1).await;
        let post = self.bot.referee.finish_post(self.post.campaign, &json).await?;
        let index = self.post.sent as usize;
        Ok(tokio::task::spawn_blocking(move || split::part(&post, index)).await?)
    }

    /// The guild to post in, or `None` for a DM.
    fn guild(&self) -> Option<GuildId> {
        match self.address {
            Address::Channel | Address::Room(_) => self.head.guild.parse().ok(),
            Address::Member(_) => None,
        }
    }

    /// Finds the channel to post in, or the outcome if there is none.
    async fn find_channel(
        &mut self,
        json: &str,
    ) -> anyhow::Result<ControlFlow<Outcome, ChannelId>> {
        let (bot, campaign) = (self.bot, self.post.campaign);
        if let (Some(scene), Some(guild)) = (self.address.scene(), self.guild()) {
            let stage = Stage::new((bot, &self.shared.lookout), guild, (campaign, scene), json);
            return Ok(match self.stage.insert(stage).enter(&self.post).await? {
                Some(thread) => ControlFlow::Continue(thread),
                None => ControlFlow::Break(self.retire().await?),
            });
        }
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
                self.addressee = Addressee::find(bot, campaign, member).await?;
                let found = match &mut self.addressee {
                    Some(to) => to.channel(bot, &self.head.guild).await?,
                    None => ControlFlow::Break(NoDm::Unwanted),
                };
                match found {
                    ControlFlow::Continue(id) => id,
                    ControlFlow::Break(why) => return Ok(ControlFlow::Break(Outcome::NoDm(why))),
                }
            }
        };
        Ok(ControlFlow::Continue(id.parse()?))
    }

    /// Sends a part. Files that cannot get through are left out, so that they block no lane.
    async fn send(&mut self, channel: ChannelId, part: &mut Part) -> Result<(), RestError> {
        match self.send_unless_posted(channel, part).await {
            Err(RestError::TooSlow)
                if self.post.failures == 0 && part.upload_size() <= SMALL_UPLOAD =>
            {
                Err(RestError::TooSlow)
            }
            Err(error) if error.blames_files() && !part.files.is_empty() => {
                self.may_be_posted |= error.is_uncertain();
                part.drop_files();
                self.send_unless_posted(channel, part).await
            }
            outcome => outcome,
        }
    }

    async fn send_unless_posted(
        &mut self,
        channel: ChannelId,
        part: &mut Part,
    ) -> Result<(), RestError> {
        let (bot, share_of) = (self.bot, &self.head.guild);
        let arrives = bot.now() + rest::slowest_time(part.upload_size()).as_millis() as Millis;
        if self.may_be_posted && arrives - self.post.tried > NONCE_LASTS {
            let is_card = self.editor.as_ref().is_some_and(Editor::is_card);
            let is_it = |content: &str, embeds: &[Embed]| {
                part.matches(content, embeds) || (is_card && part.ends_like(embeds))
            };
            match history::look_up(bot, self.guild(), share_of, channel, &self.post, is_it).await? {
                Found::Posted(id) => {
                    (self.post.follows, self.posted) = (id.into(), Some(id));
                    return Ok(());
                }
                Found::NotPosted => {}
                Found::Unreadable => part.add_note(
                    "This may be a repeat: the bot was interrupted, and cannot read this \
                     channel's history.",
                ),
            }
        }
        self.create_message(channel, part).await
    }

    async fn create_message(&mut self, channel: ChannelId, part: &Part) -> Result<(), RestError> {
        let LeasedPost { campaign, number, queued, sent, .. } = self.post;
        let key = format!("{campaign} {number} {queued} {sent} {channel}");
        let body = part.body().silent(self.silent).nonce(hex::encode(&Sha256::digest(key)[..12]));
        let call =
            Call::create_message(channel, body).files(&part.files).for_guild(&self.head.guild);
        match self.bot.rest.send_with_wait::<WithId<MessageId>>(&call).await {
            Ok((posted, wait)) => {
                (self.post.follows, self.posted) = (posted.id.into(), Some(posted.id));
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
        let Some(refusal @ RestError::Refused { status, code, message, .. }) = from_discord else {
            tracing::warn!(campaign, "a post will be tried again: {error}");
            self.may_be_posted |= from_discord.is_some();
            // A post that cannot be parsed never will be, and must not block its lane for ever.
            if matches!(error.downcast_ref(), Some(Failure::Json(_))) {
                return Outcome::Rejected("it cannot be read".into());
            }
            return Outcome::back_off(failures);
        };
        tracing::info!(campaign, to = self.post.address, "a post was refused: {refusal}");
        if let Some(to) = &mut self.addressee {
            return to.after_refusal(*status, *code, failures);
        }
        if let Some(stage) = &mut self.stage {
            return stage.give_up().await.map_or(Outcome::back_off(failures), |()| Outcome::Done);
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
    pub async fn record(&self, outcome: &Outcome) -> anyhow::Result<()> {
        let (bot, campaign) = (self.bot, self.post.campaign);
        let tried = if self.may_be_posted { self.post.tried } else { 0 };
        let mut post = LeasedPost { tried, ..self.post.clone() };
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
        let last_unsent = match (outcome, self.address) {
            (Outcome::NoDm(why), Address::Member(member)) => {
                dm::ping_instead(self.shared, self.head, &post, member, *why).await?
            }
            _ => post.number,
        };
        let mut db = bot.store().write().await?;
        if let Some(editor) = &self.editor {
            editor.record(&mut db, &post).await?;
        }
        match outcome {
            Outcome::Done | Outcome::Rejected(_) => outbox::finish(&mut db, &post, free_at).await?,
            Outcome::Later(wait) => {
                outbox::release(&mut db, &post, free_at.max(now + wait)).await?
            }
            Outcome::NoDm(_) => dms::discard(&mut db, &post, last_unsent).await?,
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
        if let Some(to) = &self.addressee {
            to.save(&mut db, outcome, self.delivered, now).await?;
        }
        Ok(db.commit().timed().await?)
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
            // It would tell the whole channel of the scene.
            _ if self.stage.is_some() => None,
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
