//! Who sees an order happen. Every step is public, once it is played (S4).

use sha2::{Digest, Sha256};

use super::Skyrim;
use super::event::{Event, WarEvent};
use super::order::{Order, TurnStep};
use crate::rules::seam::{Audience, Cue, Seat, Sighting, Witnesses};
use crate::rules::skeleton::Presence;

impl Presence for Skyrim {
    fn witnesses(&self, seat: Seat, order: &Order) -> Witnesses {
        Witnesses::Later(match order {
            Order::Play(_) => return Witnesses::Now(vec![Audience::All]),
            Order::Queue(step) => {
                Cue { is_queued: true, ..Cue::on(slot(step), turn_of(seat), "With an order") }
            }
            Order::Unqueue(step) => Cue::taking_back(step.as_ref().map(slot)),
            _ => return Witnesses::NONE,
        })
    }

    fn sightings(&self, events: &[(Audience, Event)]) -> Vec<Sighting> {
        let of_war = || {
            events.iter().filter_map(|(to, event)| match event {
                Event::War(event) => Some((*to, event)),
                _ => None,
            })
        };
        let played = of_war().filter_map(|(_, event)| {
            let WarEvent::TurnOpened(hold) = event else { return None };
            let is_skipped =
                |(_, it): (_, &WarEvent)| matches!(it, WarEvent::TurnSkipped(of) if of == hold);
            self.war[*hold].seat.filter(|_| !of_war().any(is_skipped))
        });
        // Words must not give away a step that was never played.
        let sighting = |seat| {
            let is_dropped = |(to, it): (Audience, &WarEvent)| {
                to == Audience::Seat(seat) && matches!(it, WarEvent::QueuedStepDropped { .. })
            };
            (
                turn_of(seat),
                if of_war().any(is_dropped) { Audience::Chronicle } else { Audience::All },
            )
        };
        played.map(sighting).collect()
    }
}

fn turn_of(seat: Seat) -> String {
    format!("turn {}", seat.0)
}

fn slot(step: &TurnStep) -> u32 {
    let hash = Sha256::digest(serde_json::to_vec(step).unwrap_or_default());
    u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
}
