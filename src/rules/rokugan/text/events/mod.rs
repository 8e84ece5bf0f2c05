//! Telling what happened.

mod alerts;
mod clash;
mod exchanges;
mod lead;
mod setup;
mod turn;

use super::status::seats::room_name;
use super::{army_list, report_text, resources};
use crate::rules::kit::fields::announcement;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::event::{Event, GmTask};
use crate::rules::rokugan::state::{ArmyId, Phase, Public, RoomKind};
use crate::rules::seam::{Audience, Card, Telling, Tone, Window};
use crate::rules::skeleton::EventText;
use crate::text::{bold, code, count, list};

impl EventText for Rokugan {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<Telling> {
        let (public, mut told) = (&self.public, Vec::new());
        let close = turn::Close::of(&events);
        // After a close every Daimyo gets a new card, and the report says who is held.
        let is_mid_turn = close.is_none() && public.phase == Phase::Orders;
        let swamped = clash::swamped(&events);
        for (to, event) in &events {
            match (event, &close) {
                (Event::Clash(news), _) => {
                    told.extend(clash::tell(public, *to, news, swamped.contains(to)));
                }
                (Event::Deployed(clans), _) => told.extend(setup::deployed(public, *to, clans)),
                (Event::TurnClosed(_), Some(close)) => told.extend(close.report(self, *to)),
                (Event::Gone { .. } | Event::Freed(_), Some(_)) => {}
                (Event::CanMarchAgain(_), _) if !is_mid_turn => {}
                _ => told.extend(card(public, event).map(|card| {
                    let telling = Telling::new(*to, card);
                    if alerts::is_urgent(*to, event) { telling.alerting() } else { telling }
                })),
            }
        }
        told.extend(clash::digest(public, &events));
        told.extend(alerts::for_daimyo(public, &events));
        told
    }

    fn post_of(&self, window: &Window) -> Option<String> {
        if self.public.phase == Phase::Veto && self.public.window_id() == Some(window.id) {
            // It has nothing but its deadline, and so goes when the window closes.
            return Some(window.id.to_string());
        }
        let own = self.clashes.iter().find(|it| it.fight.window_id(it.at) == Some(window.id))?;
        Some(clash::post_name(own.fight.id(own.at)))
    }
}

/// "Lion 1 is", or "Lion 1 and Crab 2 are".
fn subject(public: &Public, armies: &[ArmyId], [one, many]: [&str; 2]) -> String {
    let names = bold(army_list(&public.land, armies.iter().copied()));
    format!("{names} {}", if armies.len() == 1 { one } else { many })
}

fn gone(public: &Public, armies: &[ArmyId], returns: u32) -> String {
    let armies = subject(public, armies, ["is", "are"]);
    format!("{armies} gone, and may Return at the close of turn {returns}.")
}

/// The card of an event that is told by itself.
fn card(public: &Public, event: &Event) -> Option<Card> {
    let land = &*public.land;
    let (name, place) = (|army| land.army_name(army), |at| land.province_name(at));
    let (bold_name, bold_clan) = (|army| bold(name(army)), |clan| bold(land.clan_name(clan)));
    Some(match *event {
        Event::Deployed(_) | Event::March(_) | Event::TurnClosed(_) | Event::Clash(_) => {
            return None;
        }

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
        Event::CampDeployed { clan, armies } => setup::camp(public, clan, armies),
        Event::WarlordBriefed => Card::note("The armies have taken the field."),

        Event::Appointed { army, warlord: Some(seat) } => {
            Card::note(format!("{} now leads {}.", public.member_name(seat), name(army)))
        }
        Event::Appointed { army, warlord: None } => {
            Card::note(format!("{} now has no Warlord.", name(army)))
        }
        Event::CommandGiven(army) => Card::new(format!("You now lead {}", name(army))),
        Event::CommandLost(army) => Card::new(format!("You no longer lead {}", name(army))),
        Event::TalksOpened { by, with } => {
            let you = if with.count() > 1 { "you" } else { "you two" };
            let (by, with) = (bold_clan(by), list(with.iter().map(bold_clan)));
            Card::new("Private talks")
                .line(format!("The Daimyo of {by} asks for a word with the Daimyo of {with}."))
                .line(format!("Only {you} and the GM are here. No promise binds anyone."))
        }
        Event::AskedToTalk { by, with } => {
            let room = room_name(land, RoomKind::Talks(with.with(by, true)));
            Card::new(format!("The {} Daimyo wants to talk", land.clan_name(by)))
                .line(format!("Answer in #{room}."))
        }
        Event::ResourcesDealt { army, count } => {
            Card::note(format!("The Daimyo sends {} to {}.", resources(count), name(army)))
        }
        Event::ResourcesReturned { army, count, reserve } => {
            let (sent, army) = (resources(count), name(army));
            Card::note(format!(
                "{sent} came back from {army}. The Daimyo has {reserve} to deal out."
            ))
        }

        Event::NotUnderstood { ref words, ref why } => {
            Card::note(format!("\"{words}\" was not understood, and means Stand (R8). {why}"))
        }
        Event::BackOnMap(army) => Card::note(format!("{} is back on the map.", bold_name(army))),
        Event::NearMiss { came, at, left } => {
            let (came, at, left) = (name(came), place(at), name(left));
            Card::note(format!("{came} marched into {at} just as {left} left it open."))
        }

        Event::Gone { army, returns } => Card::note(gone(public, &[army], returns)),
        Event::Freed(army) => Card::note(format!("{} is free.", bold_name(army))),
        Event::CanMarchAgain(army) => Card::new(format!("{} can march again", name(army))),
        Event::FellBack { army, to } => {
            Card::note(format!("{} is free, and now stands in {}.", bold_name(army), place(to)))
        }
        Event::NarrowWin { victor, fallen, at } => {
            let (victor, fallen, at) = (name(victor), name(fallen), place(at));
            Card::note(format!("{victor} destroyed {fallen} at {at} with one point of Force left."))
        }
        Event::Stalling { at, ref armies, turns } => {
            let (at, armies) = (place(at), army_list(land, armies.iter().copied()));
            Card::new("Is this battle stalling?")
                .line(format!("The battle at {at} ({armies}) has outlasted {turns} turns (R19)."))
                .tone(Tone::Warning)
        }
        Event::GmNeeded { at, ref armies, ref report, why } => {
            let (armies, how) = (army_list(land, armies.iter().copied()), code("/rokugan report"));
            Card::new(format!("The battle at {} needs you", place(at)))
                .line(format!("It is between {armies}."))
                .lines(report.iter().map(|it| format!("Reported: {}.", report_text(land, it))))
                .line(format!("{}, with the controls below, or {how}.", gm_task(why)))
        }

        Event::Edited { ref piece, field, ref value } => {
            Card::note(announcement(piece, field, value))
        }
        Event::PutByGm { army, at } => {
            Card::note(format!("The GM puts {} in {}, free.", bold_name(army), place(at)))
        }
        Event::HeldByGm(at) => Card::note(format!("The GM has the armies in {} held.", place(at))),
        Event::RemovedByGm(army) => {
            Card::note(format!("The GM takes {} off the map.", bold_name(army)))
        }
    })
}

fn gm_task(task: GmTask) -> &'static str {
    match task {
        GmTask::NoWarlord => {
            "An army there has no Warlord, so its result is yours to report or confirm"
        }
        GmTask::Unconfirmed => "The loser has not confirmed it, so it is yours to settle",
        GmTask::Disputed => "It is disputed, so you may have to settle it",
    }
}
