//! Who is with whom, and who sees an order happen, on each side of the wall (R2, R3).

use super::Rokugan;
use super::event::{Event, MarchResult, Obstacle};
use super::order::Order;
use super::state::{ArmyId, Role, RoomKind};
use crate::rules::seam::{Audience, Company, Cue, Seat, Sighting, Witnesses};
use crate::rules::skeleton::Presence;

/// Added to an army's number, for the slot of what it does in a fight.
const IN_A_FIGHT: u32 = 1 << 8;

impl Presence for Rokugan {
    fn companies(&self) -> Option<Vec<Company>> {
        let public = &self.public;
        let meetings = self.clashes.iter().filter_map(|clash| {
            let seats = public.leaders_of(clash.fight.armies());
            (seats.len() > 1).then(|| Company::meeting(public.land.province_name(clash.at), seats))
        });
        let room = |kind: RoomKind, name: &str, shut_out: Role| {
            let inside = public.members.iter();
            let inside = inside.filter(|member| member.role != shut_out || !public.options.wall);
            Company::heard_in(kind.audience(), name, inside.map(|member| member.seat).collect())
        };
        let rooms = [
            room(RoomKind::Map, "the map room", Role::Warlord),
            room(RoomKind::War, "the war room", Role::Daimyo),
        ];
        Some(meetings.chain(rooms).collect())
    }

    fn witnesses(&self, _: Seat, order: &Order) -> Witnesses {
        let march = |army: ArmyId| Cue::on(army.0.into(), marched(army), "With an order");
        Witnesses::Later(match order {
            Order::March { army, .. } | Order::Deploy { army, .. } => march(*army),
            Order::Sealed(sealed) => match sealed.army {
                Some(army) => march(army),
                // Its receipt must not tell that it names no army.
                None => Cue::on(u32::MAX, "never", ""),
            },
            Order::Cancel(army) => Cue::taking_back(Some(army.0.into())),
            Order::Fight { army, .. } => {
                Cue::on(IN_A_FIGHT + u32::from(army.0), fought(*army), "In the field")
            }
            _ => return Witnesses::NONE,
        })
    }

    fn sightings(&self, events: &[(Audience, Event)]) -> Vec<Sighting> {
        let stayed_out = |army: &ArmyId| {
            events.iter().any(|(_, event)| match event {
                Event::March(
                    MarchResult::Failed {
                        army: it, why: Obstacle::Held | Obstacle::OffMap, ..
                    }
                    | MarchResult::NotUnderstood(it),
                ) => it == army,
                _ => false,
            })
        };
        let mut seen = Vec::new();
        for (to, event) in events {
            match event {
                Event::TurnClosed(_) | Event::Deployed(_) if *to == self.forum() => {
                    let armies = self.public.armies().filter(|army| !stayed_out(army));
                    seen.extend(armies.map(|army| (marched(army), *to)));
                }
                Event::Clash(news) => seen.extend(news.armies.iter().map(|it| (fought(*it), *to))),
                _ => {}
            }
        }
        seen
    }

    fn forum(&self) -> Audience {
        RoomKind::Map.audience()
    }
}

fn marched(army: ArmyId) -> String {
    format!("march {}", army.0)
}

fn fought(army: ArmyId) -> String {
    format!("fight {}", army.0)
}
