//! Events as cards, one each.

mod actions;
mod powers;
mod war;

use self::actions::{action_line, fight_card};
use self::powers::power_card;
use self::war::{alliance_card, war_card, world_card};
use crate::rules::seam::{self, Audience, Card};
use crate::rules::skeleton::EventText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::event::Event;

impl EventText for Skyrim {
    fn narrate(&self, events: Vec<(Audience, Event)>) -> Vec<seam::Event> {
        let map = &self.war.map;
        let card = |event| match event {
            Event::War(event) => war_card(map, event),
            Event::Action(event) => Card::note(action_line(map, event)),
            Event::Fight(event) => fight_card(map, event),
            Event::Power(event) => power_card(map, event),
            Event::World(event) => world_card(map, event),
            Event::Alliance(event) => alliance_card(event),
        };
        events.into_iter().map(|(to, event)| seam::Event { to, card: card(event) }).collect()
    }
}
