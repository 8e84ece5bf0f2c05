//! What becomes of a campaign in which a job has failed.

use crate::monitor::METRICS;
use crate::referee::campaign::load;
use crate::referee::failure::{Failure, catch_panic};
use crate::referee::ids::CampaignId;
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, PendingWrite, clocks, save};
use crate::store::{Connection, Millis, campaigns};
use crate::text::code;

/// How long a campaign that cannot be opened is left alone.
const RETRY_AFTER: Millis = 10 * 60 * 1000;

/// Pauses a campaign, as it was before the failure.
pub async fn pause_after(
    referee: &Referee,
    db: &mut Connection,
    id: CampaignId,
    failure: &Failure,
) -> Result<(), Failure> {
    // A refusal's words may be a secret of the game.
    let is_secret = matches!(failure, Failure::Refused(_));
    let cause = if is_secret { "the rules refused".to_owned() } else { failure.to_string() };
    tracing::error!(campaign = id.0, cause, "a campaign has failed");
    METRICS.fault();
    referee.note_crash(failure);
    let paused = load::lock(db, referee.registry(), id).await.and_then(|campaign| {
        catch_panic(|| {
            let mut tx = CampaignTx::new(referee, campaign);
            let why = format!(
                "The bot ran into an error here. No order is lost. \
                 The GM can {} to try again, and should tell whoever runs the bot.",
                code("/gm resume")
            );
            clocks::pause_because(&mut tx, &why);
            save::prepare(tx)
        })
    });
    match paused {
        Ok((write, _)) => PendingWrite::batch([&write]).write(db).await?,
        Err(_) => campaigns::shelve(db, id.0, referee.now() + RETRY_AFTER).await?,
    }
    Ok(())
}
