//! The words that go with an order, from when it is given until it is seen to happen.

use std::collections::BTreeSet;

use serde_json::Value;

use super::progress::Source;
use super::speech;
use super::tx::CampaignTx;
use crate::referee::campaign::Campaign;
use crate::referee::campaign::speech::{MAX_POSE_CHARS, MAX_POSES, Pose};
use crate::referee::ids::stamp;
use crate::referee::present::voice;
use crate::rules::seam::{Audience, Cue, Event, Refusal, Seat, Sighting, Witnesses};
use crate::text::typed;

/// What has been settled about an order's words, before the order is given.
#[derive(Default)]
pub struct Prepared {
    /// What is said as it is carried out.
    pub events: Vec<Event>,
    /// A sentence for its receipt.
    pub note: &'static str,
}

/// Lets a seat's order take the place of an earlier one's words, and gives it `words` of its own.
/// It refuses before it changes anything.
pub fn prepare(
    tx: &mut CampaignTx,
    seat: Seat,
    order: &Value,
    words: Option<&str>,
) -> Result<Prepared, Refusal> {
    let campaign = &tx.campaign;
    let member = campaign.holder(seat).member();
    let Some(member) =
        member.filter(|_| words.is_some() || !campaign.state.speech.poses.is_empty())
    else {
        return Ok(Prepared::default());
    };
    let witnesses = campaign.game.witnesses(seat, order);
    if let Some(words) = words {
        need_room(campaign, seat, words, &witnesses)?;
        speech::count(tx, seat)?;
    }
    let cue = match (witnesses, words.map(typed)) {
        (Witnesses::Later(cue), _) => cue,
        (Witnesses::Now(to), Some(words)) => {
            let note = if to.is_empty() {
                " Nobody else sees this order, so only the chronicle will have your words."
            } else {
                ""
            };
            let events = spoken(&tx.campaign, (seat, &words), "With an order", to);
            return Ok(Prepared { events, note });
        }
        (Witnesses::Now(_), None) => return Ok(Prepared::default()),
    };
    let (order, goes_back) =
        (stamp(&order.to_string()), !matches!(tx.progress.source, Source::Line(_)));
    let is_its_place = |pose: &Pose| pose.seat == seat && takes_place_of(&cue, pose);
    let poses = &mut tx.campaign.state.speech.poses;
    for pose in poses.iter_mut().filter(|pose| is_its_place(pose)) {
        pose.is_replaced = pose.order != order || !goes_back;
    }
    let Some(words) = words.filter(|_| !cue.sign.is_empty()) else {
        return Ok(Prepared::default());
    };
    poses.retain(|pose| !is_its_place(pose) || pose.order != order);
    if poses.iter().filter(|pose| pose.seat == seat).count() >= 2 * MAX_POSES {
        poses.retain(|pose| pose.seat != seat || !pose.is_replaced);
    }
    poses.push(Pose { seat, member, cue, order, words: typed(words), is_replaced: false });
    Ok(Prepared {
        note: " Your words will be shown to those who see it happen.",
        ..Prepared::default()
    })
}

fn takes_place_of(cue: &Cue, pose: &Pose) -> bool {
    cue.slot.is_none() || cue.slot == pose.cue.slot
}

fn need_room(
    campaign: &Campaign,
    seat: Seat,
    words: &str,
    witnesses: &Witnesses,
) -> Result<(), Refusal> {
    if words.chars().nth(MAX_POSE_CHARS).is_some() {
        return Err(Refusal::unreadable(format!(
            "An order's words can have {MAX_POSE_CHARS} characters, so the order was not taken. \
             Shorten them, and send it again."
        )));
    }
    let Witnesses::Later(cue) = witnesses else { return Ok(()) };
    let stays = |pose: &&Pose| pose.seat == seat && !pose.is_replaced && !takes_place_of(cue, pose);
    if campaign.state.speech.poses.iter().filter(stays).count() >= MAX_POSES {
        return Err(Refusal::not_now(format!(
            "{MAX_POSES} of your orders have words already, so this one was not taken. \
             Send it again without them."
        )));
    }
    Ok(())
}

/// Takes out the poses whose orders an act has carried out, and gives what is then said.
pub(super) fn due(campaign: &mut Campaign, sightings: &[Sighting]) -> Vec<Event> {
    let seen_by = |pose: &Pose| {
        let own = sightings.iter().filter(|(sign, _)| *sign == pose.cue.sign);
        own.map(|(_, to)| *to).collect::<Vec<_>>()
    };
    let due = campaign.state.speech.poses.extract_if(.., |pose| !seen_by(pose).is_empty());
    let mut due: Vec<Pose> = due.collect();
    due.retain(|it| !it.is_replaced && campaign.holder(it.seat).member() == Some(it.member));
    let say = |it: &Pose| spoken(campaign, (it.seat, &it.words), &it.cue.occasion, seen_by(it));
    due.iter().flat_map(say).collect()
}

/// The events that show words to their witnesses, or with none to the chronicle.
fn spoken(
    campaign: &Campaign,
    (seat, words): (Seat, &str),
    occasion: &str,
    to: Vec<Audience>,
) -> Vec<Event> {
    let (card, speaker) =
        (voice::of_seat(campaign, seat, words).footer(occasion), campaign.holder(seat).member());
    let mut to: BTreeSet<Audience> = to.into_iter().collect();
    to.retain(|to| !matches!(*to, Audience::Seat(it) if speech::is_blocked(campaign, it, speaker)));
    if to.contains(&Audience::All) {
        to = BTreeSet::from([Audience::All]);
    } else if to.is_empty() {
        to.insert(Audience::Chronicle);
    }
    to.into_iter().map(|to| Event { to, card: card.clone() }).collect()
}

/// Words whose orders came to nothing are never spoken.
pub(super) fn open_turn(tx: &mut CampaignTx) {
    let speech = &mut tx.campaign.state.speech;
    speech.poses.retain(|pose| pose.cue.is_queued && !pose.is_replaced);
    speech.voices.clear();
}
