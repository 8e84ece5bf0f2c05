//! Telling what happened.

mod clash;
mod setup;
mod turn;

use super::{army_list, resources};
use crate::rules::kit::fields::announcement;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{Event, MarchResult};
use crate::rules::rokugan::state::Public;
use crate::rules::seam::{self, Audience, Card, Tone};
use crate::rules::skeleton::EventText;
use crate::text::{bold, count};

impl EventText for Rokugan {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<seam::Telling> {
        let (mut marches, swamped) = (Vec::new(), clash::swamped(&events));
        let tell = |(to, event)| {
            let card = match event {
                Event::Clash { heading, events } if swamped.contains(&to) => {
                    clash::summary(&self.public, heading, events)
                }
                event => card(&self.public, event, &mut marches)?,
            };
            Some(seam::Telling::new(to, card))
        };
        events.into_iter().filter_map(tell).collect()
    }
}

/// The card for an event. A march has none of its own: it waits in `marches` for the turn's.
fn card(public: &Public, event: Event, marches: &mut Vec<MarchResult>) -> Option<Card> {
    let land = &*public.land;
    let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
    let (bold_name, bold_clan) = (|army| bold(name(army)), |clan| bold(land.clan_name(clan)));
    Some(match event {
        Event::MapRoomOpened { provinces_to_win } => setup::map_room(public, provinces_to_win),
        Event::WarRoomOpened => setup::war_room(public),
        Event::KaroBriefed => Card::note(
            "The war has begun. You are your clan's runner, and see both the map room and the war \
            room.",
        ),
        Event::ClanEntered { clan, provinces_to_win } => {
            let (clan, goal) = (bold_clan(clan), count(provinces_to_win, "province"));
            Card::note(format!("{clan} enters the war. It takes {goal} to win."))
        }
        Event::ClanConceded(clan) => {
            let clan = bold_clan(clan);
            Card::note(format!("{clan} lays down its arms. Its provinces are anyone's to capture."))
                .tone(Tone::Warning)
        }
        Event::Deployed(clans) => setup::deployed(public, &clans),
        Event::CampDeployed { clan, armies } => setup::camp(public, clan, armies),
        Event::WarlordBriefed => Card::note("The armies have taken the field."),

        Event::Appointed { army, warlord: Some(seat) } => {
            Card::note(format!("{} now leads {}.", public.member_name(seat), name(army)))
        }
        Event::Appointed { army, warlord: None } => {
            Card::note(format!("{} now has no Warlord.", name(army)))
        }
        Event::CommandGiven(army) => Card::note(format!("You now lead {}.", name(army))),
        Event::CommandLost(army) => Card::note(format!("You no longer lead {}.", name(army))),
        Event::TalksOpened { by, with } => {
            let (by, with) = (bold_clan(by), bold_clan(with));
            Card::new("Private talks")
                .line(format!("The Daimyo of {by} asks for a word with the Daimyo of {with}."))
                .line("Only you two and the GM are here. No promise binds anyone.")
        }
        Event::ResourcesDealt { army, count } => {
            Card::note(format!("The Daimyo sends {} {}.", name(army), resources(count)))
        }
        Event::ResourcesReturned { army, count, reserve } => {
            let (sent, army) = (resources(count), name(army));
            Card::note(format!(
                "{sent} came back from {army}. The Daimyo has {reserve} to deal out."
            ))
        }

        Event::NotUnderstood { words, why } => {
            Card::note(format!("\"{words}\" was not understood, and means Stand (R8). {why}"))
        }
        Event::March(result) => {
            marches.push(result);
            return None;
        }
        Event::TurnClosed(summary) => turn::card(public, &summary, std::mem::take(marches)),
        Event::BackOnMap(army) => Card::note(format!("{} is back on the map.", bold_name(army))),
        Event::NearMiss { came, at, left } => {
            let (came, at, left) = (name(came), place(at), name(left));
            Card::note(format!("{came} marched into {at} just as {left} left it open."))
        }

        Event::Clash { heading, events } => clash::card(public, heading, events),
        Event::Gone { army, returns } => {
            let army = bold_name(army);
            Card::note(format!("{army} is gone. It may Return at the close of turn {returns}."))
        }
        Event::Freed(army) => Card::note(format!("{} is free.", bold_name(army))),
        Event::FreedAtOnce(armies) => {
            let verb = if armies.len() == 1 { "is" } else { "are" };
            Card::note(format!("{} {verb} free again.", bold(army_list(land, armies))))
        }
        Event::CanMarchAgain(army) => Card::note(format!("{} can march again.", bold_name(army))),
        Event::FellBack { army, to } => {
            Card::note(format!("{} is free, and now stands in {}.", bold_name(army), place(to)))
        }
        Event::NarrowWin { victor, fallen, at } => {
            let (victor, fallen, at) = (name(victor), name(fallen), place(at));
            Card::note(format!("{victor} destroyed {fallen} at {at} with one point of Force left."))
        }
        Event::Stalling { at, armies, turns } => {
            let (at, armies) = (place(at), army_list(land, armies));
            Card::new("Is this battle stalling?")
                .line(format!("The battle at {at} ({armies}) has outlasted {turns} turns (R19)."))
                .tone(Tone::Warning)
        }
        Event::GmNeeded { at, armies, report, why } => {
            Card::note(clash::gm_needed(land, at, armies, report, why))
        }

        Event::Edited { piece, field, value } => Card::note(announcement(&piece, field, &value)),
        Event::PutByGm { army, at } => {
            Card::note(format!("The GM puts {} in {}, free.", bold_name(army), place(at)))
        }
        Event::HeldByGm(at) => Card::note(format!("The GM has the armies in {} held.", place(at))),
        Event::RemovedByGm(army) => {
            Card::note(format!("The GM takes {} off the map.", bold_name(army)))
        }
    })
}
