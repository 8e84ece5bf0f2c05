//! `/campaign export`.

use crate::ledger::{Act, MAX_EXPORT_BYTES, Parcel};
use crate::referee::archive::pack::{PackError, pack};
use crate::referee::campaign::{Status, load};
use crate::referee::instance::Referee;
use crate::referee::request::guards::need_sees_all;
use crate::referee::request::{Handled, NotDone, ParsedRequest, locate};
use crate::referee::transaction::{CampaignTx, change};
use crate::report::{Attachment, File, Message};
use crate::rules::seam::Refusal;
use crate::text::{code, count};

pub async fn export(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let caller = &request.caller;
    let found = locate::search(&mut *referee.store().read().await?, caller).await?;
    let mut campaign = locate::open(referee, caller, &found).await?;
    let id = campaign.id;
    if campaign.state.status != Status::Ended {
        if !caller.is_gm(&campaign) {
            let why = "An export holds every secret, so until the end only the GM can have one.";
            return Err(Refusal::not_yours(why).into());
        }
        need_sees_all(&campaign, caller)?;
        // On the record first, so that the file has that entry too.
        let record = |tx: &mut CampaignTx| {
            tx.record(Act::Gm { what: "The GM exported the campaign.".to_owned() });
            Ok(())
        };
        change::make(referee, id, record).await?;
        campaign = load::open(referee, id).await?;
        need_sees_all(&campaign, caller)?;
    } else if !caller.is_gm(&campaign) {
        // What was never posted stays between its writer and the GM.
        campaign.state.stories.clear();
        campaign.state.set_alerts(Vec::new());
    }
    let (ended, mut parcel) = (campaign.state.status == Status::Ended, Parcel::default());
    let packed =
        pack(referee, campaign, &mut parcel, |parcel, bytes| parcel.has_room_for(bytes)).await;
    let (left_out, (name, bytes)) = match packed
        .and_then(|left_out| Ok((left_out, parcel.finish()?)))
    {
        Ok(file) => file,
        Err(PackError::Read(failure)) => return Err(failure.into()),
        Err(PackError::Write(_)) => {
            let why = format!(
                "This campaign is too large for Discord's {} MiB, even compressed. Whoever runs the \
                 bot can get it for you with {}, and bring it into another channel with {}.",
                MAX_EXPORT_BYTES >> 20,
                code(format!("gunbai export {}", id.0)),
                code("gunbai import"),
            );
            return Err(Refusal::not_now(why).into());
        }
    };
    let mut text = if ended {
        let verify = code(format!("gunbai verify {name}"));
        format!("The whole log, with the seed. Check it with {verify}.")
    } else {
        format!(
            "It holds every secret but the seed. {} carries it on in another channel. Orders that \
             are given from now on are not in it.",
            code("/campaign import")
        )
    };
    if left_out > 0 {
        text += &format!(
            "\n⚠️ It lacks {}, to fit Discord's {} MiB. Whoever runs the bot can get you all of it \
             with {}.",
            count(left_out, "picture"),
            MAX_EXPORT_BYTES >> 20,
            code(format!("gunbai export {}", id.0)),
        );
    }
    let file = File { name: name.into(), bytes, caption: None };
    Ok(Handled::Reply(Message::text(text).with(Attachment::File(file)).into()))
}
