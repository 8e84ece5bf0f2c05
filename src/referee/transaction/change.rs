//! A change to a campaign that is not the handling of one request for it.

use std::sync::Arc;

use super::commit::{self, Written};
use super::tx::CampaignTx;
use crate::referee::campaign::load;
use crate::referee::failure::Failure;
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;

/// Waits for the campaign's turn, has `work` change it, and commits. `work` is called again if
/// another process was quicker. Never call this from a worker for requests or closes.
pub async fn make(
    referee: &Referee,
    id: CampaignId,
    work: impl Fn(&mut CampaignTx) -> Result<(), Failure> + Send + Sync + 'static,
) -> Result<(), Failure> {
    let (guild, work) = (load::guild_of(referee, id).await?, Arc::new(work));
    let _lock = referee.lock(id).await;
    loop {
        let (own, work) = (referee.clone(), work.clone());
        let prepare = async move {
            let mut tx = CampaignTx::new(&own, load::open(&own, id).await?);
            work(&mut tx)?;
            Ok::<_, Failure>(commit::prepare(tx)?.map(|(commit, _)| commit))
        };
        let Some(commit) = referee.pools().requests.run(&guild, prepare).await? else {
            return Ok(());
        };
        if commit.write(referee, None).await? != Written::Stale {
            return Ok(());
        }
    }
}
