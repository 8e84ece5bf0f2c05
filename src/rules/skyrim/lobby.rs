//! Taking a Hold, and starting the war (S3).

use std::sync::Arc;

use super::Skyrim;
use super::event::Event;
use super::info::ROLE;
use super::play::flow::{Player, advance};
use super::play::start::{begin, join_late};
use super::state::{Hold, Sector, Status, Terrain, War};
use super::text::refusals;
use super::text::status::{seat_title, side_colour};
use crate::rules::seam::{Audience, Extent, Joining, Refusal, Room, Seat, SeatInfo, Side, SideId};
use crate::rules::skeleton::{Lobby, Resolution};

impl Lobby for Skyrim {
    fn sides(&self) -> Vec<Side> {
        let side = |&hold: &Hold| Side {
            name: self.war.name_of(hold).to_owned(),
            aliases: hold.aliases(),
            colour: side_colour(&self.war, hold),
            open_roles: if self.war[hold].seat.is_none() { vec![ROLE] } else { Vec::new() },
        };
        self.war.sides.iter().map(side).collect()
    }

    fn join(
        &mut self,
        seat: Seat,
        joining: &Joining,
        res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        let hold = *self.war.sides.get(joining.side.index()).ok_or_else(refusals::no_such_hold)?;
        match self.war.hold_of(seat) {
            Some(own) if own == hold => return Ok(()),
            _ if self.war[hold].seat.is_some() => return Err(refusals::hold_taken(hold)),
            Some(own) if self.war.has_started() => return Err(refusals::cannot_change_hold(own)),
            _ => self.leave(seat),
        }
        let war = Arc::make_mut(&mut self.war);
        (war[hold].seat, war[hold].jarl) = (Some(seat), joining.name.clone());
        war.order.push(hold);
        if war.has_started() {
            let capital = late_capital(war, hold).ok_or_else(|| refusals::no_room_to_join(hold))?;
            join_late(war, hold, capital, res);
            advance(self, Player::Present, res);
        }
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        if let Some(hold) = self.war.hold_of(seat)
            && !self.war.has_started()
        {
            let war = Arc::make_mut(&mut self.war);
            war.order.retain(|other| *other != hold);
            (war[hold].seat, war[hold].jarl, war[hold].talent) = (None, None, None);
        }
    }

    fn seat_info(&self, seat: Seat) -> Option<SeatInfo> {
        let hold = self.war.hold_of(seat)?;

        Some(SeatInfo {
            side: self.war.side(hold),
            role: ROLE,
            title: seat_title(&self.war, hold),
            leads: self.war[hold].status != Status::Out,
            badge: None,
        })
    }

    fn start(&mut self, res: &mut Resolution<Event>) -> Result<(), Refusal> {
        if self.war.order.len() < 2 {
            return Err(refusals::too_few_holds());
        }
        begin(Arc::make_mut(&mut self.war), res);
        advance(self, Player::Present, res);
        res.show_map(Audience::All);
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        Vec::new()
    }

    fn extent(&self) -> Extent {
        Extent {
            most_players: Some(self.war.sides.len() as u32),
            most_rounds: Some(self.war.options.rounds),
            setup_turns: 0,
            turns_a_round: None,
            usual_rounds: &[("skyrim", 60), ("skyrim-small", 20), ("skyrim-duel", 16)],
        }
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        self.war.sides.iter().map(|hold| (self.war.side(*hold), ROLE)).collect()
    }
}

/// The unclaimed sector of a latecomer's home ground that is nearest to its old capital.
fn late_capital(war: &War, hold: Hold) -> Option<Sector> {
    let map = &war.map;
    let free =
        map.all(Terrain::Land).filter(|at| map.is_unclaimed(*at) && map.ground(*at) == Some(hold));
    free.min_by_key(|at| map.distance(*at, war[hold].capital))
}
