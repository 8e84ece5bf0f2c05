//! Telling the GMs of trouble with deliveries.

use crate::referee::campaign::{Alert, Status};
use crate::referee::failure::Failure;
use crate::referee::ids::{CampaignId, MemberId};
use crate::referee::instance::Referee;
use crate::referee::transaction::{CampaignTx, change, clocks};
use crate::report::Message;
use crate::rules::seam::{Card, Tone};
use crate::store::posts::Address;

/// How many are kept for `/status`.
const MAX_ALERTS: usize = 5;

/// What becomes of the campaign's clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    KeepRunning,
    Pause,
}

/// Tells the GMs of trouble with a delivery to `about`, once, and keeps it for their `/status`.
pub async fn raise(
    referee: &Referee,
    id: CampaignId,
    about: Address,
    alert: Alert,
    severity: Severity,
) -> Result<(), Failure> {
    let raise = move |tx: &mut CampaignTx| {
        let text = tell_once(tx, about, alert.clone());
        if severity == Severity::Pause && tx.campaign.state.status == Status::Running {
            clocks::pause_because(tx, &text);
        }
        Ok(())
    };
    change::make(referee, id, raise).await
}

/// Takes alerts out of `/status`, so that they can be raised again.
pub async fn withdraw(
    referee: &Referee,
    id: CampaignId,
    is_over: impl Fn(&Alert) -> bool + Send + Sync + 'static,
) -> Result<(), Failure> {
    let withdraw = move |tx: &mut CampaignTx| {
        let state = &mut tx.campaign.state;
        state.set_alerts(state.alerts().into_iter().filter(|alert| !is_over(alert)).collect());
        Ok(())
    };
    change::make(referee, id, withdraw).await
}

/// Keeps an alert and sends it, unless it is kept already. Gives its text as it is shown.
fn tell_once(tx: &mut CampaignTx, about: Address, mut alert: Alert) -> String {
    if let Address::Member(member) = about {
        alert.text = format!("{}: {}", tx.campaign.name_of(MemberId(member)), alert.text);
    }
    let (text, mut kept) = (alert.text.clone(), tx.campaign.state.alerts());
    if kept.iter().any(|known| known.text == text) {
        return text;
    }
    kept.push(alert);
    kept.drain(..kept.len().saturating_sub(MAX_ALERTS));
    tx.campaign.state.set_alerts(kept);
    let card = Card::note(format!("⚠️ {text}")).tone(Tone::Warning);
    let message = Message::card(card.footer(&tx.campaign.state.name));
    for gm in tx.campaign.state.gms.clone() {
        if about != Address::Member(gm.0) {
            tx.dm(gm, message.clone());
        }
    }
    if matches!(about, Address::Room(_)) {
        tx.post(Address::Channel, message);
    }
    text
}
