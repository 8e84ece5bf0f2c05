//! What the GM can read and edit. Victory waits for the close, so that a slip can be put right.

use std::sync::Arc;

use super::Gor;
use super::deed::Deeds;
use super::squad::{Arm, Ground, Rank, SIDES, SquadId, Status, Word, Zone};
use super::war::{Phase, War, require};
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Audience, Command, Piece, Refusal, SideId, Step};
use crate::text::bold;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Squad(SquadId),
    Walls,
    Side(SideId),
    Campaign,
}

fn points(field: &str, value: &str) -> Result<u32, Refusal> {
    let points = Command::parse_number(field, value).ok().filter(|points| *points <= MAX_TROOPS);
    points.ok_or_else(|| {
        Refusal::value(field, value, format!("a whole number from 0 to {MAX_TROOPS}"))
    })
}

impl Gor {
    pub(super) fn parts(&self) -> Vec<Piece<Part>> {
        let war = &*self.war;
        let fields = &["blood", "zone", "arm", "side", "status", "mounted", "fought"];
        let squads = war.names().into_iter().zip(war.ids()).map(|(name, id)| Piece {
            name,
            id: Part::Squad(id),
            fields,
        });
        let piece = |name: &str, id, fields| Piece { name: name.to_owned(), id, fields };
        let sides = SIDES
            .map(|side| piece(war.side_name(side), Part::Side(side), &["reserve", "defeats"][..]));
        let rest = [
            piece("walls", Part::Walls, &["blood"]),
            piece("campaign", Part::Campaign, &["phase", "battle"]),
        ];
        squads.chain(sides).chain(rest).collect()
    }

    pub(super) fn value(&self, part: Part, field: &str) -> String {
        let war = &*self.war;
        match (part, field) {
            (Part::Squad(id), "blood") => war[id].blood.to_string(),
            (Part::Squad(id), "zone") => war[id].zone.word().to_owned(),
            (Part::Squad(id), "arm") => {
                self.sheets[id.0].arm.unwrap_or(war[id].arm).word().to_owned()
            }
            (Part::Squad(id), "side") => war.side_name(war[id].side).to_owned(),
            (Part::Squad(id), "mounted") => war[id].is_mounted().to_string(),
            (Part::Squad(id), "fought") => war[id].service.fought.to_string(),
            (Part::Squad(id), _) => war[id].status.word().to_owned(),
            (Part::Walls, _) => war.battle.walls.to_string(),
            (Part::Side(side), "reserve") => war.city(side).reserve.to_string(),
            (Part::Side(side), _) => war.city(side).defeats.to_string(),
            (Part::Campaign, "battle") => war.battle.ground.word().to_owned(),
            (Part::Campaign, _) => match war.phase {
                Phase::Lobby => "lobby",
                Phase::Muster => "muster",
                Phase::Battle => "battle",
                Phase::Camp { .. } => "camp",
                Phase::Over => "over",
            }
            .to_owned(),
        }
    }

    pub(super) fn set(
        &mut self,
        part: Part,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let war = Arc::make_mut(&mut self.war);
        let mut deeds = Deeds::new(step.is_watched());
        let mut audience = Audience::All;
        let name = match part {
            Part::Squad(id) if field == "arm" => {
                let arm = Arm::parse(value)?;
                require(
                    arm == Arm::Infantry || !war[id].is_ubar(),
                    "G3",
                    "The Ubar's squad is infantry.",
                )?;
                if matches!(war.phase, Phase::Lobby | Phase::Muster) {
                    self.sheets[id.0].arm = Some(arm);
                    audience = Audience::Seat(war[id].seat);
                } else {
                    self.sheets[id.0].arm = None;
                    war[id].rearm(arm);
                }
                war.names().swap_remove(id.0)
            }
            Part::Squad(id) => {
                war.set_squad(id, field, value)?;
                if matches!(field, "side" | "status") && war.phase != Phase::Muster {
                    self.sheets[id.0] = self.sheets[id.0].turned();
                }
                war.names().swap_remove(id.0)
            }
            Part::Walls => {
                war.set_walls(points(field, value)?, &mut deeds)?;
                "the walls".to_owned()
            }
            Part::Side(side) if field == "reserve" => {
                war.settle(side, points(field, value)?, step);
                return Ok(());
            }
            Part::Side(side) => {
                let defeats = points(field, value)?;
                require(
                    defeats < war.options.battles_to_lose,
                    "G28",
                    "That many defeats lose the war. End the campaign instead.",
                )?;
                war.city_mut(side).defeats = defeats;
                war.side_name(side).to_owned()
            }
            Part::Campaign => {
                return Err(Refusal::not_now("That follows from play, and cannot be edited."));
            }
        };
        if war.phase == Phase::Battle {
            war.expose_ubars(&mut deeds);
        }
        step.note(audience, || {
            format!("The GM sets the {field} of {} to {}.", bold(name), self.value(part, field))
        });
        for line in self.war.told(&deeds) {
            step.note(Audience::All, || line);
        }
        Ok(())
    }
}

impl War {
    fn set_walls(&mut self, points: u32, deeds: &mut Deeds) -> Result<(), Refusal> {
        require(self.battle.ground == Ground::Siege, "G15", "A field battle has no walls.")?;
        let stood = self.walls_stand();
        let outside = self
            .squads
            .iter()
            .any(|squad| squad.in_battle() && matches!(squad.zone, Zone::Field | Zone::EnemyLine));
        require(
            points == 0 || !outside,
            "G18",
            "The walls cannot rise again until all are on their own line.",
        )?;
        self.battle.walls = points;
        if stood && points == 0 {
            self.breach(deeds);
        }
        Ok(())
    }

    fn set_squad(&mut self, id: SquadId, field: &str, value: &str) -> Result<(), Refusal> {
        match field {
            "blood" => {
                let squad = &mut self[id];
                (squad.blood, squad.service.bled) = (points(field, value)?, 0);
                if squad.blood == 0 {
                    squad.set_status(Status::Dead);
                }
            }
            "zone" => {
                let zone = Zone::parse(value)?;
                if zone == Zone::Wall {
                    self.may_man_walls(self[id].side, self[id].arm)?;
                }
                let outside = matches!(zone, Zone::Field | Zone::EnemyLine);
                require(
                    !outside || !self.walls_stand(),
                    "G15",
                    "Nobody takes the field while the walls stand.",
                )?;
                (self[id].zone, self[id].service.crossing) = (zone, None);
            }
            "side" => {
                let side = self.scenario.side(value)?;
                if side != self[id].side {
                    require(!self[id].is_ubar(), "G22", "An Ubar cannot change sides.")?;
                    (self[id].side, self[id].zone, self[id].service.crossing) =
                        (side, Zone::Line, None);
                }
            }
            "mounted" => {
                let mounted = Command::parse_flag(field, value)?;
                require(
                    !mounted || self[id].arm == Arm::Cavalry,
                    "G13",
                    "Only cavalry have mounts.",
                )?;
                self[id].service.dismounted = !mounted && self[id].arm == Arm::Cavalry;
            }
            "fought" => self[id].service.fought = Command::parse_flag(field, value)?,
            _ => {
                let (status, walled) = (Status::parse(value)?, self.walls_stand());
                let squad = &mut self[id];
                let lost = matches!(status, Status::Dead | Status::Scattered);
                require(
                    lost || squad.blood > 0,
                    "G14",
                    "A squad with no Blood Points is destroyed. Set its blood first.",
                )?;
                require(
                    status != Status::Scattered || squad.rank == Rank::Civilian,
                    "G5",
                    "Only civilians scatter.",
                )?;
                if !squad.in_battle() && (walled || squad.zone != Zone::Rear) {
                    squad.zone = Zone::Line;
                }
                squad.set_status(status);
            }
        }
        Ok(())
    }
}
