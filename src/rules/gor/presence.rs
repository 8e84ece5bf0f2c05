//! Who sees an order happen. All are on one field, and orders are secret until the close (G10).

use super::Gor;
use super::event::Event;
use super::order::Order;
use crate::rules::seam::{Audience, Cue, Seat, Sighting, Witnesses};
use crate::rules::skeleton::Presence;

const CLOSE: &str = "close";
/// The slots of a squad's orders. Each prisoner has one of those after them.
const ACTION: u32 = 0;
const ARM: u32 = 1;
const NEXT_BATTLE: u32 = 2;

impl Presence for Gor {
    fn witnesses(&self, _: Seat, order: &Order) -> Witnesses {
        Witnesses::Later(match *order {
            Order::Act(_) => Cue::on(ACTION, CLOSE, "On the field"),
            Order::Cancel => Cue::taking_back(Some(ACTION)),
            Order::Arm(_) => Cue::on(ARM, CLOSE, "At the muster"),
            Order::Battle(_) => Cue::on(NEXT_BATTLE, CLOSE, "In camp"),
            Order::Prisoner { squad, .. } => {
                Cue::on(NEXT_BATTLE + 1 + squad.0 as u32, CLOSE, "In camp")
            }
            Order::List(_) | Order::Object => return Witnesses::Now(vec![Audience::All]),
            Order::Stance(_) | Order::Settle { .. } | Order::Reinforce { .. } | Order::Share(_) => {
                return Witnesses::NONE;
            }
        })
    }

    fn sightings(&self, events: &[(Audience, Event)]) -> Vec<Sighting> {
        let closed = events.iter().any(|(_, event)| {
            matches!(
                event,
                Event::RoundClosed { .. } | Event::BattleBegan | Event::PrisonerJudged { .. }
            )
        });
        closed.then(|| (CLOSE.to_owned(), Audience::All)).into_iter().collect()
    }
}
