//! Sides, seats and rooms.

use std::sync::Arc;

use super::Medieval;
use super::event::Event;
use super::info::{self, LEADER, WARLORD};
use super::play::{Context, muster};
use super::state::{Board, NORTH, Player, SIDES};
use super::text::{livery, refusals, status};
use crate::rules::seam::{Extent, Joining, Refusal, Room, RoomId, Seat, SeatInfo, Side, SideId};
use crate::rules::skeleton::{Lobby, Resolution};

/// The Leaders of a side that people can play.
const LEADER_SEATS: u8 = 3;

impl Lobby for Medieval {
    fn sides(&self) -> Vec<Side> {
        let side = |side: SideId| {
            let roles = info::INFO.roles.iter().copied();
            Side {
                name: self.board.side_name(side).to_owned(),
                aliases: &[],
                colour: livery(&self.board, side).colour,
                open_roles: roles
                    .filter(|role| free_post(&self.board, side, role).is_some())
                    .collect(),
            }
        };
        SIDES.map(side).into()
    }

    fn join(
        &mut self,
        seat: Seat,
        joining: &Joining,
        _res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        self.leave(seat);
        let side = joining.side.min(NORTH);
        let post = free_post(&self.board, side, &joining.role)
            .ok_or_else(|| refusals::no_seat_left(&self.board, side, &joining.role))?;
        Arc::make_mut(&mut self.board.players).push(Player { seat, side, post });
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        Arc::make_mut(&mut self.board.players).retain(|player| player.seat != seat);
    }

    fn seat_info(&self, seat: Seat) -> Option<SeatInfo> {
        let &Player { side, post, .. } = self.board.player(seat)?;
        Some(SeatInfo {
            side,
            role: if post == 0 { WARLORD } else { LEADER },
            title: status::seat_title(&self.board, side, post),
            leads: post == 0,
            badge: Some(self.board.side_name(side).to_owned()),
        })
    }

    fn start(&mut self, res: &mut Resolution<Event>) -> Result<(), Refusal> {
        let has_no_warlord = |side: &SideId| free_post(&self.board, *side, WARLORD).is_some();
        if let Some(side) = SIDES.into_iter().find(has_no_warlord) {
            return Err(refusals::no_warlord(&self.board, side));
        }
        muster::open(&mut Context::new(self, res));
        Ok(())
    }

    /// A side of one player needs no room.
    fn rooms(&self) -> Vec<Room> {
        let room = |side: SideId| {
            let name = self.board.side_name(side);
            Room {
                id: RoomId(side.0.into()),
                name: status::room_name(name),
                topic: status::room_topic(name),
                side: Some(side),
                badges: vec![name.to_owned()],
            }
        };
        SIDES.into_iter().filter(|side| self.board.seats(*side).count() > 1).map(room).collect()
    }

    fn extent(&self) -> Extent {
        Extent {
            most_players: Some(2 * (1 + u32::from(LEADER_SEATS))),
            most_rounds: None,
            setup_turns: 1,
            turns_a_round: Some(2),
            usual_rounds: &[("roses", 8)],
        }
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        SIDES.map(|side| (side, WARLORD)).into()
    }
}

/// The first post of this role that nobody holds.
fn free_post(board: &Board, side: SideId, role: &str) -> Option<u8> {
    let mut posts = if role == WARLORD { 0..=0 } else { 1..=LEADER_SEATS };
    posts
        .find(|post| board.players.iter().all(|player| (player.side, player.post) != (side, *post)))
}
