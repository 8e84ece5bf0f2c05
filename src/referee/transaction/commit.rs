//! Making a transaction real.

use std::time::Duration;

use super::practice;
use super::save::{self, PendingWrite, ReceiptParts};
use super::tx::{CampaignTx, Ending};
use crate::referee::campaign::{Campaign, MAX_CAMPAIGNS_IN_A_GUILD};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, GuildId, PersonId};
use crate::referee::instance::Referee;
use crate::rules::seam::Refusal;
use crate::store::campaigns::{self, CampaignRow, PRACTICE_GUILD};
use crate::store::posts::ask_for_rooms;
use crate::store::{Connection, FailureCause, Timed, erasure, people};
use crate::text::code;

/// How long a change waits behind its own guild's, at each step, before it is turned away.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// All that a transaction will do to the database.
pub enum Commit {
    Save(Box<PendingWrite>),
    /// A new practice game, which takes the place of its player's old one.
    Practice(Box<PendingWrite>, PersonId),
    Delete {
        id: CampaignId,
        guild: GuildId,
        desk: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Done,
    /// Another process has changed the campaign since it was read, so nothing was written.
    Stale,
    /// The request has acted before.
    Repeat,
}

/// Ends the work of a transaction. It gives no commit if nothing has changed.
pub fn prepare(mut tx: CampaignTx) -> Result<Option<(Commit, Option<ReceiptParts>)>, Failure> {
    practice::finish(&mut tx)?;
    Ok(match tx.ending {
        Ending::Discard => None,
        Ending::Save => {
            let campaign = &tx.campaign;
            let is_new_practice = campaign.is_practice() && campaign.stored.is_none();
            let player = campaign.members.first().filter(|_| is_new_practice);
            let player = player.map(|member| member.person.clone());
            let (pending, parts) = save::prepare(tx)?;
            let commit = match player {
                Some(player) => Commit::Practice(Box::new(pending), player),
                None => Commit::Save(Box::new(pending)),
            };
            Some((commit, Some(parts)))
        }
        Ending::Delete => {
            let Campaign { id, guild, stored, .. } = tx.campaign;
            let desk = stored.map(|stored| stored.row.desk).unwrap_or_default();
            Some((Commit::Delete { id, guild, desk }, None))
        }
    })
}

/// Waits for a place in a queue, but not for so long that whoever asked would have given up.
pub async fn in_time<T>(waiting: impl Future<Output = T>) -> Result<T, Failure> {
    let too_busy = |_| FailureCause::Locked.if_timed_out(sqlx::Error::PoolTimedOut).into();
    tokio::time::timeout(MAX_WAIT, waiting).await.map_err(too_busy)
}

impl Commit {
    /// Writes it in one database transaction, with the record that `request` has acted.
    pub async fn write(self, referee: &Referee, request: Option<i64>) -> Result<Written, Failure> {
        let (id, guild, read) = match &self {
            Self::Save(pending) | Self::Practice(pending, _) => {
                (pending.row.id, GuildId(pending.row.guild.clone()), pending.read.as_deref())
            }
            Self::Delete { id, guild, desk } => (id.0, guild.clone(), Some(desk.as_str())),
        };
        let _share = in_time(referee.share_of_writes(&guild)).await?;
        let mut db = referee.store().write().await?;
        if let Some(request) = request
            && !campaigns::note_request(&mut db, request, referee.now()).await?
        {
            return Ok(Written::Repeat);
        }
        if let Some(desk) = read
            && campaigns::lock_unchanged(&mut db, &[(id, desk)]).await?.is_empty()
        {
            return Ok(Written::Stale);
        }
        match &self {
            Self::Save(pending) => {
                if read.is_none() {
                    need_room_for(&mut db, &pending.row.guild, &pending.row.channel).await?;
                    insert(&mut db, &pending.row).await?;
                } else if pending.ends_a_part {
                    people::note_leaving(&mut db, &[id], referee.now()).await?;
                }
                pending.uploads.need_room(&mut db, &pending.row).await?;
                PendingWrite::batch([&**pending]).commit(db).await?;
                after_writing(referee, pending);
                if pending.uploads.erases() && guild.0 != PRACTICE_GUILD {
                    referee.store().scrub().await;
                }
            }
            Self::Practice(pending, player) => {
                let old = practice::make_room(&mut db, player, referee.now()).await?;
                insert(&mut db, &pending.row).await?;
                PendingWrite::batch([&**pending]).commit(db).await?;
                after_writing(referee, pending);
                if let Some(old) = old {
                    erase_log(referee, old.0).await;
                }
            }
            Self::Delete { .. } => {
                let is_real = guild.0 != PRACTICE_GUILD;
                people::note_leaving(&mut db, &[id], referee.now()).await?;
                campaigns::delete_row(&mut db, id).await?;
                erasure::note_orphan(&mut db, id, referee.now()).await?;
                if is_real {
                    ask_for_rooms(&mut db, id, &guild.0).await?;
                }
                db.commit().timed().await?;
                referee.wake();
                erase_log(referee, id).await;
                // It holds up every writer, so practice games wait for the next checkpoint.
                if is_real {
                    referee.store().scrub().await;
                }
            }
        }
        Ok(Written::Done)
    }
}

async fn erase_log(referee: &Referee, campaign: i64) {
    if let Err(error) = erasure::erase_orphan(referee.store(), campaign).await {
        tracing::warn!(campaign, "a deleted campaign's log is erased later: {error}");
    }
}

/// Erases a practice game without opening it, which may be what has failed.
pub async fn erase_practice(referee: &Referee, id: CampaignId) -> Result<(), Failure> {
    loop {
        let row = campaigns::load(&mut *referee.store().read().await?, id.0, false).await?;
        let Some(row) = row.filter(|row| row.guild == PRACTICE_GUILD) else { return Ok(()) };
        let delete = Commit::Delete { id, guild: GuildId(row.guild), desk: row.desk };
        if delete.write(referee, None).await? != Written::Stale {
            return Ok(());
        }
    }
}

/// Call it once a write is committed.
pub fn after_writing(referee: &Referee, pending: &PendingWrite) {
    referee.keep_forced_dice(&pending.forced_dice);
    if pending.wakes {
        referee.wake();
    }
}

/// Gives a new campaign its row.
async fn insert(db: &mut Connection, row: &CampaignRow) -> Result<(), Failure> {
    if !campaigns::insert(db, row).await? {
        return Err(channel_is_taken().into());
    }
    Ok(erasure::forget_orphan(db, row.id).await?)
}

/// Refuses a new campaign in a full guild, or in a channel that has one.
pub async fn need_room_for(db: &mut Connection, guild: &str, channel: &str) -> Result<(), Failure> {
    if campaigns::live_in_guild(db, guild).await?.len() >= MAX_CAMPAIGNS_IN_A_GUILD {
        let why = format!(
            "A server can have {MAX_CAMPAIGNS_IN_A_GUILD} campaigns at once. \
             End or delete one first."
        );
        return Err(Refusal::not_now(why).into());
    }
    if campaigns::channel_is_taken(db, channel).await? {
        return Err(channel_is_taken().into());
    }
    Ok(())
}

fn channel_is_taken() -> Refusal {
    let (end, delete) = (code("/campaign end"), code("/campaign delete"));
    Refusal::not_now(format!(
        "This channel belongs to a campaign already. \
         Use another channel or a thread, or first {end} or {delete}."
    ))
}
