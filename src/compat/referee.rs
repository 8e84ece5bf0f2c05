use crate::referee::jobs::alerts;
use crate::referee::{Alert, CampaignId, Failure, Referee};
use crate::store::posts::Address;

#[deprecated(note = "an internal limit")]
pub const MOST_PLAYERS: usize = crate::referee::MAX_PLAYERS;
#[deprecated(note = "an internal limit")]
pub const MOST_CAMPAIGNS_IN_A_GUILD: usize = crate::referee::MAX_CAMPAIGNS_IN_A_GUILD;

impl Referee {
    /// Tells the GMs of trouble with a delivery, once, and keeps it for their `/status`.
    #[deprecated(note = "the bot raises its own alerts, each with a kind")]
    pub async fn alert(
        &self,
        id: i64,
        about: Address,
        line: String,
        pause: bool,
    ) -> Result<(), Failure> {
        let alert = Alert::from_format_1(&line);
        if pause {
            self.pause_with_alert(id, about, alert).await
        } else {
            self.raise_alert(id, about, alert).await
        }
    }

    /// Takes the alerts whose text starts so out of `/status`.
    #[deprecated(note = "the bot withdraws its own alerts, by their kind")]
    pub async fn mended(&self, id: i64, start: &str) -> Result<(), Failure> {
        let start = start.to_owned();
        alerts::withdraw(self, CampaignId(id), move |alert| alert.text.starts_with(&start)).await
    }

    /// While this is held no map is painted and no computer thinks.
    #[deprecated(note = "the timer does this by itself")]
    pub async fn rush(&self) -> impl Sized {
        self.pause_workers().await
    }
}
