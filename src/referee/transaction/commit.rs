//! Making a transaction real.

use super::save::{self, PendingWrite};
use super::tx::{CampaignTx, Ending};
use crate::referee::campaign::{Campaign, load};
use crate::referee::failure::{Failure, catch_panic};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::protocol::Reply;
use crate::store::posts::ask_for_rooms;
use crate::store::{Timed, campaigns};

pub type DbTransaction = sqlx::Transaction<'static, sqlx::Any>;

/// A campaign's changes, and the database transaction that holds its row.
pub struct Change {
    pub db: DbTransaction,
    pub tx: CampaignTx,
}

impl Change {
    /// Locks a campaign.
    pub async fn begin(referee: &Referee, id: CampaignId) -> Result<Self, Failure> {
        let mut db = referee.store().write().await?;
        let campaign = load::lock(&mut db, referee.registry(), id).await?;
        Ok(Self { db, tx: CampaignTx::new(referee, campaign) })
    }

    pub async fn commit(self, referee: &Referee) -> Result<(), Failure> {
        self.commit_with_receipt(referee, Reply::default(), drop).await
    }

    /// Commits, and only then gives the receipt. That is made and shaped while the disk is at work.
    pub async fn commit_with_receipt<T>(
        self,
        referee: &Referee,
        reply: Reply,
        shape: fn(Reply) -> T,
    ) -> Result<T, Failure> {
        let Self { db, tx } = self;
        match tx.ending {
            Ending::Save => {}
            Ending::Discard => return Ok(shape(reply)),
            Ending::Delete => {
                return delete(referee, db, &tx.campaign).await.map(|()| shape(reply));
            }
        }
        let (pending, parts) = save::prepare(tx)?;
        // The order is in, so a panic in making its card must not say otherwise.
        let receipt = async {
            catch_panic(|| Ok(shape(parts.add_to(reply.clone())))).unwrap_or_else(|failure| {
                referee.note_crash(&failure);
                shape(reply)
            })
        };
        let (written, receipt) = tokio::join!(biased; write(referee, db, &pending), receipt);
        written.map(|()| receipt)
    }
}

/// Writes the rows as the end of the database transaction.
pub async fn write(
    referee: &Referee,
    db: DbTransaction,
    pending: &PendingWrite,
) -> Result<(), Failure> {
    PendingWrite::batch([pending]).commit(db).await?;
    referee.keep_forced_dice(&pending.forced_dice);
    if pending.wakes {
        referee.wake();
    }
    Ok(())
}

async fn delete(
    referee: &Referee,
    mut db: DbTransaction,
    campaign: &Campaign,
) -> Result<(), Failure> {
    campaigns::delete(&mut db, campaign.id.0).await?;
    ask_for_rooms(&mut db, campaign.id.0, &campaign.guild.0).await?;
    erasure(referee, db).await
}

/// Commits a transaction that erases rows, and leaves no trace of them in the database's files.
pub async fn erasure(referee: &Referee, db: DbTransaction) -> Result<(), Failure> {
    db.commit().timed().await?;
    referee.wake();
    referee.store().scrub().await;
    Ok(())
}
