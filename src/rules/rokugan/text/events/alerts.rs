//! What is worth a notification. None is made of anything that its reader is not told in words at
//! the same moment, so a phone's sound says nothing across the wall (R3).

use super::gone;
use crate::rules::rokugan::event::{ClashEvent, ClashNews, Event, MarchResult};
use crate::rules::rokugan::play::clash::STALLING_TURNS;
use crate::rules::rokugan::state::{ArmyId, Battles, Public};
use crate::rules::rokugan::text::army_list;
use crate::rules::seam::{Audience, Card, Seat, SideId, Telling, Tone};
use crate::text::{bold, list};

/// Whether an event's own card notifies.
pub fn is_urgent(to: Audience, event: &Event) -> bool {
    match event {
        Event::CommandGiven(_)
        | Event::CommandLost(_)
        | Event::AskedToTalk { .. }
        | Event::CanMarchAgain(_)
        | Event::GmNeeded { .. } => true,
        Event::Stalling { turns, .. } => *turns == STALLING_TURNS,
        Event::RemovedByGm(_) => matches!(to, Audience::Seat(_)),
        _ => false,
    }
}

/// One card for each Daimyo who has lost provinces or armies, from what the map room is told.
pub fn for_daimyo(public: &Public, events: &[(Audience, Event)]) -> Vec<Telling> {
    let alert = |clan| {
        let to = Audience::Seat(public.daimyo(clan)?);
        Some(Telling::new(to, losses(public, clan, events)?).alerting())
    };
    public.active.iter().filter_map(alert).collect()
}

fn losses(public: &Public, clan: SideId, events: &[(Audience, Event)]) -> Option<Card> {
    let land = &public.land;
    let (mut names, mut lines) = (Vec::new(), Vec::new());
    for (_, event) in events {
        match *event {
            Event::March(MarchResult::Captured { army, at, from }) if from == Some(clan) => {
                let province = land.province_name(at);
                lines.push(format!("{} takes {}.", land.army_name(army), bold(province)));
                names.push(province.to_owned());
            }
            // A Daimyo who leads the army is told as its Warlord.
            Event::Gone { army, returns }
                if army.clan() == clan && public.leader(army) != public.daimyo(clan) =>
            {
                lines.push(gone(public, &[army], returns));
                names.push(land.army_name(army));
            }
            _ => {}
        }
    }
    let title = match names.len() {
        0 => return None,
        1..=3 => format!("You have lost {}", list(names)),
        _ => "You have had heavy losses".to_owned(),
    };
    Some(Card::new(title).lines(lines).tone(Tone::Warning))
}

/// What a clash has done to a Warlord's own armies. It also renews their card, which a live post
/// does not.
pub fn for_warlord(public: &Public, seat: Seat, news: &ClashNews) -> Option<Telling> {
    let (land, to) = (&public.land, Audience::Seat(seat));
    let is_own = |army: &ArmyId| public.leader(*army) == Some(seat);
    let fallen: Vec<ArmyId> = news.fallen().filter(is_own).collect();
    if !fallen.is_empty() {
        let title = format!("You have lost {}", army_list(land, fallen));
        return Some(Telling::new(to, Card::new(title).tone(Tone::Warning)).alerting());
    }
    if news.is_over || !news.standing.iter().any(|it| is_own(&it.army)) {
        let own = army_list(land, news.armies.iter().copied().filter(is_own));
        let what = if news.is_meeting { "meeting" } else { "battle" };
        return Some(Telling::new(to, Card::note(format!("The {what} is over for {own}."))));
    }
    // With dice, the answer to an offer is asked for on the Warlord's go.
    let offer = news.events.iter().find_map(|event| match event {
        ClashEvent::TruceOffered(army) if public.options.battles == Battles::Table => Some(*army),
        _ => None,
    });
    let title = format!("{} offers a truce", land.army_name(offer.filter(|it| !is_own(it))?));
    Some(Telling::new(to, Card::new(title)).alerting())
}
