//! What a button asks before an order that can end the war, or that gives up an army.

use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{ArmyId, March, Phase, ProvinceId};
use crate::rules::rokugan::text::army_list;
use crate::rules::rokugan::view::{Daimyo, View};
use crate::rules::seam::SideId;
use crate::text::count;

pub fn warning(view: &View, order: &Order) -> Option<String> {
    match *order {
        Order::March { army, march: March::Capture { at, .. } } => {
            winning_capture(&view.as_daimyo()?, army, at)
        }
        Order::Answer { at, veto: Some(false) } => losing_consent(&view.as_daimyo()?, at),
        Order::Fight { act: Act::Report(ref report), .. } => {
            let is_final = report.unconfirmed.iter().all(|army| view.leads(*army));
            let lost = army_list(&view.public.land, report.eliminated.iter().copied());
            (is_final && !report.eliminated.is_empty())
                .then(|| format!("This eliminates your own {lost} at once, and cannot be undone."))
        }
        _ => None,
    }
}

/// Only the capture that makes up the number asks.
fn winning_capture(daimyo: &Daimyo, army: ArmyId, at: ProvinceId) -> Option<String> {
    let Daimyo { public, land, clan, court, board, .. } = *daimyo;
    // What a sealed order means is not explained before the close (R8).
    let others =
        ArmyId::of(clan).into_iter().filter(|it| *it != army && court.sealed_for(*it).is_none());
    let prize = |other: ArmyId| match court.orders[other.slot()] {
        Some(March::Capture { at, .. }) => Some(at),
        _ => None,
    };
    let mut prizes: Vec<ProvinceId> = others.filter_map(prize).chain([at]).collect();
    prizes.sort();
    prizes.dedup();
    let (total, goal) = (board.provinces_of(clan) + prizes.len() as u32, public.provinces_to_win());
    (total == goal).then(|| {
        let (at, goal) = (land.province_name(at), count(goal, "province"));
        format!("With {at} you would hold {goal}, which ends the war at this close.")
    })
}

fn losing_consent(daimyo: &Daimyo, at: ProvinceId) -> Option<String> {
    let Daimyo { view, public, land, clan, board, .. } = *daimyo;
    let may_capture = |rival: SideId| {
        if public.phase == Phase::Veto {
            view.questions.iter().any(|it| it.at == at && !it.is_return && it.army.clan() == rival)
        } else {
            rival != clan && board.can_capture(public, rival, at)
        }
    };
    let would_win = |rival: SideId| board.provinces_of(rival) + 1 >= public.provinces_to_win();
    let rival = board.clans_at(at).iter().find(|it| may_capture(*it) && would_win(*it))?;
    let (at, rival) = (land.province_name(at), land.clan_name(rival));
    Some(format!("With {at}, {rival} would hold enough provinces to win the war."))
}
