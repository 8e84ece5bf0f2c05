//! Events as cards, one each.

mod actions;
mod powers;
mod war;

use self::actions::{action_line, defence_card, fight_card};
use self::powers::power_card;
use self::war::{alliance_card, war_card, world_card};
use crate::rules::kit::abridge::{Draft, Weight, abridge};
use crate::rules::seam::{self, Audience, Card};
use crate::rules::skeleton::EventText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::event::{Event, FightEvent, PowerEvent, WarEvent, WorldEvent};
use crate::text::{code, count};

impl EventText for Skyrim {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<seam::Telling> {
        let map = &self.war.map;
        let card = |event| match event {
            Event::War(event) => war_card(map, event),
            Event::Action(event) => Card::note(action_line(map, event)),
            Event::Fight(event) => fight_card(map, event),
            Event::Power(event) => power_card(map, event),
            Event::World(event) => world_card(map, event),
            Event::Alliance(event) => alliance_card(event),
        };
        let draft = |(to, event): (Audience, Event)| {
            let gist = match &event {
                Event::Fight(FightEvent::Defended { attack, result, .. }) => {
                    Some(defence_card(map, attack, Vec::new(), result.clone()))
                }
                _ => None,
            };
            Draft { to, weight: weight(&event), gist, card: card(event) }
        };
        abridge(events.into_iter().map(draft).collect(), left_out)
            .into_iter()
            .map(seam::Telling::from)
            .collect()
    }
}

fn weight(event: &Event) -> Weight {
    match event {
        Event::Power(
            PowerEvent::Gained { .. } | PowerEvent::Chosen { .. } | PowerEvent::Dropped { .. },
        )
        | Event::War(WarEvent::TurnSkipped(_)) => Weight::Minor,
        Event::War(_)
        | Event::World(WorldEvent::Struck { .. } | WorldEvent::FloodCutShort)
        | Event::Alliance(_) => Weight::Vital,
        Event::Action(_) | Event::Fight(_) | Event::Power(_) | Event::World(_) => Weight::Usual,
    }
}

fn left_out(reports: usize) -> Card {
    let (reports, status, map) = (count(reports, "report"), code("/status"), code("/map"));
    Card::note(format!(
        "Too much happened to tell it all, so this leaves out {reports}. {status} and {map} show how things stand."
    ))
}
