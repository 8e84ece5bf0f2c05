//! DM text can reach the referee long after it was written, and after later requests.

use super::caller::Caller;
use super::guards::{need_in_time, need_not_ended};
use crate::referee::campaign::Sent;
use crate::referee::transaction::CampaignTx;
use crate::rules::seam::{Actor, Refusal, Who};
use crate::text::code;

/// Lets a request change a campaign, unless it is text from an earlier turn, an edit of such text,
/// or text from before its writer's latest order.
pub fn admit(tx: &mut CampaignTx, caller: &Caller) -> Result<(), Refusal> {
    tx.request = Some(Sent(caller.request_id, caller.sent));
    if caller.edits().is_some_and(|original| original.sent < tx.campaign.turn_opened()) {
        need_not_ended(&tx.campaign)?;
        return Err(Refusal::not_now(format!(
            "That edit came too late: the turn that the message was for has closed. \
             If you want it for {}, send it as a new message.",
            tx.campaign.game.title()
        )));
    }
    if caller.wrote_text() && tx.campaign.state.status.is_in_play() {
        need_in_time(&tx.campaign, caller)?;
        // Both must be later: times are estimates, and a missed DM may have been edited since.
        let is_later = |Sent(id, at): Sent| id > caller.request_id && at > caller.sent;
        let own = caller.actor(&tx.campaign).ok();
        let mut latest = tx.campaign.state.clocks.iter().flat_map(|clock| &clock.latest);
        if latest.any(|(actor, sent)| Some(*actor) == own && is_later(*sent)) {
            return Err(Refusal::not_now(format!(
                "That was not taken, since a newer order has been given, which stands. \
                 See {}, and send it again if you still want it.",
                code("/orders")
            )));
        }
    }
    if caller.needs.who == Who::Gm {
        tx.note_latest(Actor::Gm);
    }
    Ok(())
}
