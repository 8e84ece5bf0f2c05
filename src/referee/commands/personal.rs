//! A person's own settings and data: `/away`, `/dms` and `/forget-me`.

use crate::referee::campaign::{Member, Membership, Status};
use crate::referee::failure::Failure;
use crate::referee::ids::MemberId;
use crate::referee::instance::Referee;
use crate::referee::protocol::Reply;
use crate::referee::request::guards::need_not_ended;
use crate::referee::request::{Handled, NotDone, ParsedRequest};
use crate::referee::transaction::{CampaignTx, change, commit, seating};
use crate::rules::seam::{Audience, Card, Command, Refusal, Tone};
use crate::store::{Timed, erasure, people};
use crate::text::{code, count};

pub fn away(tx: &mut CampaignTx, request: &ParsedRequest) -> Result<Reply, Refusal> {
    need_not_ended(&tx.campaign)?;
    let (seat, away) =
        (request.caller.seat(&tx.campaign)?, request.command.flag("back")? != Some(true));
    if let Some(seat_state) = tx.campaign.seat_mut(seat) {
        seat_state.away = away;
    }
    Ok(Reply::text(if away {
        format!(
            "✅ No more reminders from this campaign, until {}. Turns still close without you.",
            code("/away back:true")
        )
    } else {
        "✅ Welcome back. You will be reminded before a close if you have no order.".to_owned()
    }))
}

pub async fn dms(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let on = Command::parse_flag("on", request.command.need("on")?)?;
    let mut db = referee.store().write().await?;
    people::set_dms_off(&mut db, &request.caller.person.id, !on).await?;
    db.commit().timed().await?;
    Ok(Handled::Reply(Reply::text(if on {
        "✅ The bot will DM you your card at each close.".to_owned()
    } else {
        format!(
            "✅ The bot will not DM you. {} and {} show the same, in the campaign's channel, \
             and it pings you there when the game waits for you.",
            code("/orders"),
            code("/history")
        )
    })))
}

pub async fn forget_me(referee: &Referee, request: &ParsedRequest<'_>) -> Result<Handled, NotDone> {
    let person = request.caller.person.person_id();
    let all = Membership::all(&mut *referee.store().read().await?, &person).await?;
    // One campaign at a time, since there may be many. Their own row goes last, so that it can be
    // done again after a kill.
    for &Membership { campaign: id, is_practice, .. } in &all {
        if is_practice {
            commit::erase_practice(referee, id).await?;
            continue;
        }
        let members = people::members(&mut *referee.store().read().await?, id.0).await?;
        let mut members = members.into_iter().map(Member::from);
        let Some(member) = members.find(|member| member.person == person) else { continue };
        let number = member.id;
        match change::make(referee, id, move |tx| Ok(remove_member(tx, number)?)).await {
            Err(failure @ Failure::Store(_)) => return Err(failure.into()),
            // Their rows go even if the campaign cannot be opened.
            Err(failure) => referee.note_crash(&failure),
            Ok(()) => {}
        }
        erasure::erase_words(referee.store(), id.0, number.0).await?;
        let mut db = referee.store().write().await?;
        people::forget_member(&mut db, id.0, number.0.into()).await?;
        db.commit().timed().await?;
    }
    let mut db = referee.store().write().await?;
    people::forget_person(&mut db, &person.0).await?;
    db.commit().timed().await?;
    referee.unsent().forget(&person.0);
    referee.wake();
    referee.store().scrub().await;
    Ok(Handled::Reply(Reply::text(format!(
        "✅ Your id, your name and your words are erased from {}, and your seats are open. \
         Posts already on Discord, and files that people have saved, stay as they are.",
        count(all.len(), "campaign")
    ))))
}

fn remove_member(tx: &mut CampaignTx, member: MemberId) -> Result<(), Refusal> {
    let seat = tx.campaign.seat_of(member);
    tx.campaign.remove_applicant(member);
    let state = &mut tx.campaign.state;
    state.speech.forget(member);
    let was_gm = state.gms.extract_if(.., |gm| *gm == member).count() > 0;
    let live = state.status != Status::Ended;
    if let Some(seat) = seat
        && live
    {
        seating::unseat(tx, seat, "has asked to be forgotten")?;
    }
    if was_gm && live && tx.campaign.state.gms.is_empty() {
        let line = format!(
            "The campaign has no GM, and keeps running. \
             Anyone with Manage Server can become one, with {}.",
            code("/gm cohost")
        );
        tx.tell(Audience::All, Card::note(line).tone(Tone::Warning));
    }
    tx.campaign.members.retain(|other| other.id != member);
    Ok(())
}
