//! Sides, seats and rooms, and the start of the war.

use std::sync::Arc;

use super::Gor;
use super::event::Event;
use super::order::OrderSheet;
use super::state::{Arm, BattleRecord, Phase, Rank, SIDES, Squad, Status, War};
use super::text::{refusals, status};
use super::view::council_of;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Audience, Extent, Joining, Refusal, Room, Seat, SeatInfo, Side, SideId};
use crate::rules::skeleton::{Lobby, Resolution};

/// The ranks that any number of players may take, in the order in which they are offered.
const OPEN_RANKS: [Rank; 4] = [Rank::Registered, Rank::Master, Rank::Unregistered, Rank::Civilian];

impl Lobby for Gor {
    fn sides(&self) -> Vec<Side> {
        let side = |side: SideId| Side {
            name: self.war.side_name(side).to_owned(),
            aliases: &[],
            colour: self.war.scenario.livery(side).colour,
            open_roles: open_roles(&self.war, side),
        };
        SIDES.map(side).into()
    }

    fn join(
        &mut self,
        seat: Seat,
        joining: &Joining,
        _res: &mut Resolution<Event>,
    ) -> Result<(), Refusal> {
        let (side, rank) = (joining.side, Rank::parse(&joining.role)?);
        // After the start, a player who comes back takes up their old squad.
        if self.war.phase != Phase::Lobby && self.war.led_by(seat).is_some() {
            return Ok(());
        }
        self.leave(seat);
        if rank == Rank::Ubar && self.war.ubar(side).is_some() {
            return Err(refusals::ubar_taken(&self.war, self.war.side_name(side)));
        }
        let war = Arc::make_mut(&mut self.war);
        war.squads.push(Squad {
            seat,
            name: joining.name.as_deref().unwrap_or(&joining.player).into(),
            side,
            rank,
            arm: Arm::Infantry,
            blood: war.options.size(rank),
            zone: rank.starting_zone(),
            status: Status::Fighting,
            joined: war.turn,
            record: BattleRecord::default(),
        });
        self.sheets.push(OrderSheet::default());
        Ok(())
    }

    /// G5.
    fn may_rejoin(&self, held: Seat) -> Result<(), Refusal> {
        if self.war.led_by(held).is_some_and(|id| self.war[id].status == Status::Scattered) {
            return Err(refusals::no_second_squad());
        }
        Ok(())
    }

    fn leave(&mut self, seat: Seat) {
        if self.war.phase == Phase::Lobby
            && let Some(id) = self.war.led_by(seat)
        {
            Arc::make_mut(&mut self.war).squads.remove(id.0);
            self.sheets.remove(id.0);
        }
    }

    fn seat_info(&self, seat: Seat) -> Option<SeatInfo> {
        let squad = &self.war[self.war.led_by(seat)?];
        Some(SeatInfo {
            side: squad.side,
            role: squad.rank.name(),
            title: squad.name.to_string(),
            leads: squad.is_ubar(),
            badge: Some(self.war.side_name(squad.side).to_owned()),
        })
    }

    fn start(&mut self, res: &mut Resolution<Event>) -> Result<(), Refusal> {
        if let Some(side) = SIDES.into_iter().find(|side| self.war.ubar(*side).is_none()) {
            return Err(refusals::no_ubar(self.war.side_name(side)));
        }
        Arc::make_mut(&mut self.war).phase = Phase::Muster;
        res.emit(Audience::All, || Event::MusterOpened);
        Ok(())
    }

    fn rooms(&self) -> Vec<Room> {
        let council = |side| {
            let name = self.war.side_name(side);
            Room {
                id: council_of(side),
                name: status::council_name(name),
                topic: status::council_topic(name),
                side: Some(side),
                badges: vec![name.to_owned()],
            }
        };
        SIDES.map(council).into()
    }

    fn extent(&self) -> Extent {
        Extent {
            setup_turns: 1,
            usual_rounds: &[("gor-field", 9), ("gor-siege", 10)],
            ..Extent::default()
        }
    }

    fn lineup(&self) -> Vec<(SideId, &'static str)> {
        let seats =
            |side| self.war.scenario.side(side).squads.iter().map(move |rank| (side, rank.name()));
        SIDES.into_iter().flat_map(seats).collect()
    }
}

/// The Ubar's role comes first, and then the scenario's other ranks that are still empty.
fn open_roles(war: &War, side: SideId) -> Vec<&'static str> {
    let mut empty = war.scenario.side(side).squads.clone();
    for id in war.squads_of(side) {
        if let Some(filled) = empty.iter().position(|rank| *rank == war[id].rank) {
            empty.remove(filled);
        }
    }
    empty.sort_by_key(|rank| *rank != Rank::Ubar);
    let mut roles = Vec::new();
    for role in empty.into_iter().chain(OPEN_RANKS).map(Rank::name) {
        if !roles.contains(&role) {
            roles.push(role);
        }
    }
    roles
}
