//! Who could have seen secrets. A look leaves no trace, so it is the chance of one that is kept.

use std::collections::{BTreeMap, BTreeSet};

use super::model::Campaign;
use super::state::CampaignState;
use super::watchers::LET_SEE;
use crate::ledger::Act;
use crate::referee::ids::MemberId;
use crate::rules::seam::{Joining, Seat, SeatInfo};
use crate::text::words;

/// What the first release's log says when a GM comes or goes, and when the option is set. These
/// must not follow any rewording.
const GM_CHANGED: &str = " a GM.";
const OPTION_SET: &str = "gm_sees_all";

/// Each stored entry that is [`is_telling`] has one of these in it.
pub const SIGNS_IN_THE_LOG: [&str; 8] = [
    r#""kind":"join""#,
    r#""kind":"leave""#,
    r#""kind":"hand_over""#,
    r#""kind":"start""#,
    r#""kind":"import""#,
    GM_CHANGED,
    OPTION_SET,
    LET_SEE,
];

/// Whether [`add_from_log`] needs an act.
pub fn is_telling(act: &Act) -> bool {
    match act {
        Act::Join { .. } | Act::Leave { .. } | Act::HandOver { .. } => true,
        Act::Start { .. } | Act::Import { .. } => true,
        Act::Gm { what } => {
            what.ends_with(GM_CHANGED) || what.ends_with(LET_SEE) || what.contains(OPTION_SET)
        }
        _ => false,
    }
}

/// The seats that have been held by those whom `is_meant` picks, and whose secrets are kept from
/// this one.
fn rival_seats(
    campaign: &Campaign,
    seat: Seat,
    is_meant: impl Fn(MemberId) -> bool,
) -> impl Iterator<Item = SeatInfo> {
    let here = campaign.game.place(seat).map(|place| (place.side, place.badge));
    let held = campaign.state.sight.seats.iter().filter(move |(member, _)| is_meant(*member));
    held.filter_map(|(_, old)| campaign.game.place(*old))
        .filter(move |place| here != Some((place.side, place.badge.clone())))
}

/// The seats that a member has held, and whose secrets are kept from this one.
pub fn rival_seats_held(campaign: &Campaign, member: MemberId, seat: Seat) -> Vec<SeatInfo> {
    rival_seats(campaign, seat, |other| other == member).collect()
}

/// Whether a member came after someone who knew more than this seat may, and who has since been
/// forgotten. They could be the same person.
pub fn may_be_someone_forgotten(campaign: &Campaign, member: MemberId, seat: Seat) -> bool {
    let is_forgotten = |other: MemberId| other < member && campaign.member(other).is_none();
    campaign.state.sight.all.iter().any(|other| is_forgotten(*other))
        || rival_seats(campaign, seat, is_forgotten).next().is_some()
}

/// Adds what a log shows, for a campaign whose own record is missing or may have been edited. A GM
/// is cleared only by having held one seat since the start.
pub fn add_from_log(state: &mut CampaignState, acts: &[Act]) {
    let watcher = |act: &Act| match act {
        Act::Gm { what } if what.ends_with(LET_SEE) => member_in(what),
        _ => None,
    };
    state.watchers.saw = acts.iter().filter_map(watcher).collect();
    state.sight.all.extend(&state.watchers.saw);
    if !state.started {
        return;
    }
    // The first member made the campaign.
    let mut gms: BTreeSet<MemberId> = state.gms.iter().copied().chain([MemberId(0)]).collect();
    let (mut held, mut latecomers) = (BTreeMap::<Seat, Vec<MemberId>>::new(), BTreeSet::new());
    let (mut started, mut seated_gms_saw) = (false, state.house.gm_sees_all);
    for act in acts {
        match act {
            Act::Join { seat, joining: Joining { player, .. }, .. }
            | Act::HandOver { seat, player } => {
                held.entry(*seat).or_default().extend(member_in(player));
                latecomers.extend(member_in(player).filter(|_| started));
            }
            Act::Leave { seat } => drop(held.remove(seat)),
            Act::Start { .. } => started = true,
            Act::Import { .. } => seated_gms_saw = true,
            Act::Gm { what } if what.ends_with(GM_CHANGED) => gms.extend(member_in(what)),
            Act::Gm { what } => seated_gms_saw |= started && what.contains(OPTION_SET),
            _ => {}
        }
    }
    let seated: BTreeSet<_> = state.seats.iter().filter_map(|seat| seat.holder.member()).collect();
    gms.retain(|gm| seated_gms_saw || !seated.contains(gm) || latecomers.contains(gm));
    state.sight.all.extend(gms);
    for (seat, members) in held {
        state.sight.seats.extend(members.into_iter().map(|member| (member, seat)));
    }
}

/// The first member whom a stored text names.
fn member_in(text: &str) -> Option<MemberId> {
    words::keys(text).find_map(|key| key.strip_prefix('m')?.parse().ok()).map(MemberId)
}
