//! Events as cards. A round's public ones make one post, and a seat's go on its card.

mod actions;
mod alarms;
mod powers;
mod war;

use self::actions::{action_card, fight_card};
use self::alarms::{alarm, blow_card, hushed};
use self::powers::power_card;
use self::war::{alliance_card, war_card, world_card};
use crate::rules::kit::abridge::{Draft, Weight, abridge_in_place};
use crate::rules::seam::{Audience, Card, Telling, Window};
use crate::rules::skeleton::EventText;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::event::{Blow, Event, FightEvent, PowerEvent, WarEvent, WorldEvent};
use crate::rules::skyrim::state::{Hold, Holds, Map};
use crate::text::{bold, code, count, small};

/// A step that runs through more rounds gives a title, and so an embed, only to its last ones.
const MAX_TITLES: usize = 3;

/// Where a card is shown.
#[derive(Clone, Copy)]
enum Place {
    Apart,
    TitleOf(u32),
    InRound(u32),
    Alert,
}

impl EventText for Skyrim {
    fn narrate(&self, mut events: Vec<(Audience, Event)>) -> Vec<Telling> {
        drop_settled_warnings(&mut events);
        let opened: Vec<u32> = events.iter().filter_map(|(_, event)| round_opened(event)).collect();
        // The state is that after the step, which may have begun in an earlier round.
        let mut round = opened.first().map_or(self.war.round, |first| first - 1);
        let (mut alerted, mut places, mut drafts) = (Holds::default(), Vec::new(), Vec::new());
        for (to, event) in events {
            round = round_opened(&event).unwrap_or(round);
            let reader = if let Audience::Seat(seat) = to { self.war.hold_of(seat) } else { None };
            let alarm = reader.and_then(|me| Some((me, alarm(&self.war.map, &event, me)?)));
            let weight = weight(&event);
            let has_gist = matches!(event, Event::Fight(FightEvent::Defended { .. }));
            let (place, card) = match (alarm, event) {
                (Some((me, card)), _) if alerted.has(me) => (Place::Apart, hushed(card)),
                (Some((me, card)), _) => {
                    alerted.set(me, true);
                    (Place::Alert, card)
                }
                (None, event) => {
                    let place = place(to, &event, round);
                    let mut card = card(&self.war.map, event, reader);
                    if opened.len() > MAX_TITLES
                        && matches!(place, Place::TitleOf(_))
                        && round < opened[opened.len() - MAX_TITLES]
                    {
                        card = Card::note(bold(card.title));
                    }
                    (place, card)
                }
            };
            let gist = card.lines.first().filter(|_| has_gist && card.title.is_empty());
            places.push(place);
            drafts.push(Draft { to, weight, gist: gist.map(Card::note), card });
        }
        let kept = abridge_in_place(drafts, left_out).into_iter().zip(places);
        kept.filter_map(|(event, place)| Some(placed(event?.into(), place))).collect()
    }

    fn post_of(&self, _window: &Window) -> Option<String> {
        Some(post_name(self.war.round))
    }
}

fn post_name(round: u32) -> String {
    format!("round {round}")
}

fn round_opened(event: &Event) -> Option<u32> {
    if let Event::War(WarEvent::RoundOpened(round)) = event { Some(*round) } else { None }
}

/// Word of an attack is stale if the same step brings its outcome.
fn drop_settled_warnings(events: &mut Vec<(Audience, Event)>) {
    let mut settled = Vec::new();
    events.reverse();
    events.retain(|(to, event)| match event {
        Event::Fight(FightEvent::Defended { attack, .. }) => {
            settled.push((*to, attack.target));
            true
        }
        Event::Blow(Blow::Attacked { target, .. }) => !settled.contains(&(*to, *target)),
        _ => true,
    });
    events.reverse();
}

fn place(to: Audience, event: &Event, round: u32) -> Place {
    match event {
        _ if to != Audience::All || round == 0 => Place::Apart,
        Event::War(WarEvent::RoundOpened(_)) => Place::TitleOf(round),
        // What the GM does stands in a post that is never edited.
        Event::War(WarEvent::Edited { .. }) => Place::Apart,
        _ => Place::InRound(round),
    }
}

fn placed(telling: Telling, place: Place) -> Telling {
    match place {
        Place::Apart => telling,
        Place::TitleOf(round) => telling.leading(post_name(round)),
        Place::InRound(round) => telling.in_post(post_name(round)),
        Place::Alert => telling.alerting(),
    }
}

/// `reader` is the Hold whose card it goes on.
fn card(map: &Map, event: Event, reader: Option<Hold>) -> Card {
    match event {
        Event::War(event) => war_card(map, event),
        Event::Action(event) => action_card(map, event),
        Event::Fight(event) => fight_card(map, event),
        Event::Power(event) => power_card(map, event, reader.is_some()),
        Event::World(event) => world_card(map, event),
        Event::Alliance(event) => alliance_card(event),
        Event::Blow(blow) => hushed(blow_card(map, &blow)),
    }
}

/// What came of something, over its dice.
fn deed(outcome: impl Into<String>, dice: String) -> Card {
    Card::note(outcome).line(small(dice))
}

fn weight(event: &Event) -> Weight {
    match event {
        Event::Power(
            PowerEvent::Gained { .. } | PowerEvent::Chosen { .. } | PowerEvent::Dropped { .. },
        )
        | Event::War(WarEvent::TurnOpened(_) | WarEvent::TurnSkipped(_)) => Weight::Minor,
        Event::War(_)
        | Event::World(WorldEvent::Struck { .. } | WorldEvent::FloodCutShort)
        | Event::Alliance(_) => Weight::Vital,
        Event::Action(_) | Event::Fight(_) | Event::Power(_) | Event::World(_) | Event::Blow(_) => {
            Weight::Usual
        }
    }
}

fn left_out(reports: usize) -> Card {
    let (reports, status, map) = (count(reports, "report"), code("/status"), code("/map"));
    Card::note(format!(
        "Too much happened to tell it all, so this leaves out {reports}. {status} and {map} show how things stand."
    ))
}
