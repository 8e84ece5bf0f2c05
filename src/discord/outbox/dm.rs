//! The person at the end of a DM lane: whether they may be written to, and what is done if not.

use std::ops::ControlFlow;
use std::time::Duration;

use backon::ExponentialBuilder;
use serenity::all::ChannelId;

use super::Outbox;
use super::outcome::{NoDm, Outcome};
use crate::discord::rest::shares::Party;
use crate::discord::rest::{Call, DmStep, RestError, WithId, code};
use crate::discord::{Bot, retry};
use crate::referee::Failure;
use crate::store::dms::{self, Contact};
use crate::store::outbox::{self, LaneHead, LeasedPost};
use crate::store::{self, Connection, Millis};

const DAY: u64 = 86_400;
/// After a first refusal the person is told how to allow DMs, and their next command earns another
/// try. After later ones it does so only once this has passed.
const WHILE_CLOSED: ExponentialBuilder =
    retry::doubling(Duration::from_secs(2 * DAY), Duration::from_secs(32 * DAY));

pub struct Addressee {
    person: String,
    contact: Contact,
    /// Empty until it has been opened.
    channel: String,
}

impl Addressee {
    /// `None` if they have been forgotten.
    pub async fn find(bot: &Bot, campaign: i64, member: u32) -> store::Result<Option<Self>> {
        let mut db = bot.store().read().await?;
        let Some(to) = outbox::recipient(&mut db, campaign, member).await? else { return Ok(None) };
        let contact = dms::contact(&mut db, &to.person).await?;
        Ok(Some(Self { person: to.person, channel: to.dm_channel, contact }))
    }

    /// As they are stored.
    pub fn quiet_hours(&self) -> &str {
        &self.contact.quiet_hours
    }

    /// Their DM channel, which is opened if need be, or why they get no DM.
    pub async fn channel(
        &mut self,
        bot: &Bot,
        guild: &str,
    ) -> Result<ControlFlow<NoDm, String>, RestError> {
        let (quarantine, is_new) = (&bot.rest.quarantine, self.channel.is_empty());
        if !self.contact.takes_dms() {
            let why = if self.contact.used == 0 { NoDm::Unasked } else { NoDm::Unwanted };
            return Ok(ControlFlow::Break(why));
        }
        if quarantine.forbids(DmStep::Post) || (is_new && quarantine.forbids(DmStep::Open)) {
            return Ok(ControlFlow::Break(NoDm::Quarantine));
        }
        if is_new {
            let open = Call::open_dm(&self.person).for_guild(guild);
            self.channel = bot.rest.send::<WithId<ChannelId>>(&open).await?.id.to_string();
        }
        Ok(ControlFlow::Continue(self.channel.clone()))
    }

    /// Whether they still take DMs, since a post can wait long for its picture.
    pub async fn still_takes_dms(&self, bot: &Bot) -> store::Result<bool> {
        Ok(dms::contact(&mut *bot.store().read().await?, &self.person).await?.takes_dms())
    }

    /// What one of Discord's refusals means. It is the post's `failures`th in a row.
    pub fn after_refusal(&mut self, status: u16, code: u64, failures: i64) -> Outcome {
        match code {
            code::QUARANTINED => Outcome::NoDm(NoDm::Quarantine),
            code::DMS_OPENED_TOO_FAST => Outcome::after_opening_too_many_dms(failures),
            code::UNKNOWN_CHANNEL if failures == 1 => {
                self.channel.clear();
                Outcome::back_off(failures)
            }
            _ if status == 400 && !self.channel.is_empty() => Outcome::NoDm(NoDm::Rejected),
            _ => Outcome::NoDm(NoDm::Closed),
        }
    }

    /// Stores what an attempt has shown of their DMs.
    pub async fn save(
        &self,
        db: &mut Connection,
        outcome: &Outcome,
        delivered: bool,
        now: Millis,
    ) -> store::Result<()> {
        let (person, earlier) = (&self.person, self.contact.dm_failures);
        if self.channel != self.contact.dm_channel {
            dms::save_channel(db, person, &self.channel).await?;
        }
        match outcome {
            Outcome::NoDm(NoDm::Unasked) => dms::hold_until_used(db, person).await,
            Outcome::NoDm(NoDm::Closed) => {
                let wait = if earlier == 0 { 0 } else { retry::wait_after(earlier, WHILE_CLOSED) };
                dms::note_refusal(db, person, now + wait).await
            }
            _ if delivered && earlier > 0 => dms::note_delivery(db, person).await,
            _ => Ok(()),
        }
    }
}

/// Has a member pinged for the questions in the DMs that they will not get, and returns the number
/// of the last of those. The referee pings once for a question, so a kill before they are dropped
/// does no harm.
pub async fn ping_instead(
    shared: &Outbox,
    head: &LaneHead,
    post: &LeasedPost,
    member: u32,
    why: NoDm,
) -> anyhow::Result<i64> {
    let (bot, campaign) = (&shared.bot, post.campaign);
    let up_to = if why == NoDm::Rejected { post.number } else { i64::MAX };
    let unsent = dms::unsent(&mut *bot.store().read().await?, post, up_to).await?;
    if unsent.asks_turn || unsent.asks_short_window {
        let _worker = shared.workers.take(&Party::of(&head.guild), 1).await;
        match bot.referee.ping_for(campaign, member, unsent).await {
            Ok(()) | Err(Failure::Gone) => {}
            Err(error @ Failure::Store(_)) => return Err(error.into()),
            Err(error) => tracing::warn!(campaign, "a player could not be pinged: {error}"),
        }
    }
    Ok(unsent.last)
}
