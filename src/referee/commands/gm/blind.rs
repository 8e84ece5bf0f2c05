//! The commands of a GM who has a seat, and so may change what they may not see.
//!
//! That a command is refused, and why, could be a secret. So the answer comes from a state that is
//! made up to fit the GM's own view, and is the same whatever happens to the real one.

use crate::referee::protocol::Reply;
use crate::referee::request::ParsedRequest;
use crate::referee::transaction::CampaignTx;
use crate::rules::dice::FastRng;
use crate::rules::seam::{Game, Refusal};
use crate::text::code;
use crate::text::names::NameError;

/// Carries out what `read` makes of the command in the real game, if anything, and tells everyone
/// either way.
pub fn attempt<T>(
    tx: &mut CampaignTx,
    request: &ParsedRequest,
    read: impl Fn(&dyn Game) -> Result<T, Refusal>,
    carry_out: impl FnOnce(&mut CampaignTx, T) -> Result<(), Refusal>,
) -> Result<Reply, Refusal> {
    let view = tx.campaign.view(request.caller.viewer(&tx.campaign));
    let doubt = match read(view.guess(&mut FastRng::new(0)).as_ref()) {
        Ok(_) => String::new(),
        // No secret could put these right.
        Err(
            slip @ (Refusal::Missing(_)
            | Refusal::Value { .. }
            | Refusal::File(_)
            | Refusal::Name(NameError::Unknown { what: "field", .. })),
        ) => return Err(slip),
        // Its list of names would have made-up ones in it.
        Err(Refusal::Name(NameError::Unknown { what, typed, .. })) => format!(
            "\n⚠️ Your seat knows of no {what} called \"{typed}\". If there is none, nothing has changed."
        ),
        Err(refusal) => format!("\n⚠️ From what your seat knows, it may not have: {refusal}"),
    };
    let used = code(format!("/{}", request.command.verb));
    tx.announce_gm(format!("The GM, who has a seat, used {used}."));
    if let Ok(meant) = read(tx.campaign.game.as_ref()) {
        carry_out(tx, meant)?;
    }
    Ok(Reply::text(format!(
        "✅ Sent, and everyone has been told that you used it. \
         You have a seat, so you are not told whether it worked.{doubt}"
    )))
}
