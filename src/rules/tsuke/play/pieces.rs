//! The fields that `/gm edit` and a script's `expect` name.

use super::Scribe;
use crate::rules::kit::scenario::MAX_TROOPS;
use crate::rules::seam::{Command, Piece, Refusal};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{
    Band, Control, Knows, MAX_BODY, PersonId, Rank, Spot, Status, Team, TownId, Unit, Watcher,
};
use crate::text::{code, list, names};

const PERSON_FIELDS: &[&str] =
    &["at", "body", "max_body", "damage", "gold", "troops", "side", "status", "hostile", "items"];
const TOWN_FIELDS: &[&str] = &["garrison_prince", "garrison_lord", "control"];

#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Person(PersonId),
    Town(TownId),
}

fn garrison_of(field: &str) -> Team {
    if field == "garrison_prince" { Team::Prince } else { Team::Lord }
}

fn points(field: &str, value: &str, least: u32) -> Result<u32, Refusal> {
    let number = Command::parse_number(field, value)
        .ok()
        .filter(|number| (least..=MAX_BODY).contains(number));
    number.ok_or_else(|| {
        Refusal::value(field, value, format!("a whole number from {least} to {MAX_BODY}"))
    })
}

impl Tsuke {
    pub fn things(&self) -> Vec<Piece<Thing>> {
        let people = self
            .board
            .roster(|person| person.rank != Rank::Retainer || person.status != Status::Gone);
        let people = people.into_iter().map(|(name, id)| Piece {
            name,
            id: Thing::Person(id),
            fields: PERSON_FIELDS,
        });
        let town = |id| Piece {
            name: self.board.town(id).to_owned(),
            id: Thing::Town(id),
            fields: TOWN_FIELDS,
        };
        people.chain(self.board.land.ids().map(town)).collect()
    }

    pub fn read_field(&self, thing: Thing, field: &str) -> String {
        let board = &self.board;
        let person = match (thing, field) {
            (Thing::Person(id), _) => &board[id],
            (Thing::Town(town), "control") => {
                return match board.control(town) {
                    Control::Nobody => "none",
                    Control::Held(team) => team.name(),
                    Control::Contested => "contested",
                }
                .to_owned();
            }
            (Thing::Town(town), _) => return board.garrison(garrison_of(field), town).to_string(),
        };
        match field {
            "at" => match person.spot {
                Spot::Town(town) => board.town(town),
                Spot::Road(_) => "road",
                Spot::Nowhere => "none",
            }
            .to_owned(),
            "body" => person.stats.body.to_string(),
            "max_body" => person.stats.max_body().to_string(),
            "damage" => person.stats.damage().to_string(),
            "gold" => person.gold.to_string(),
            "troops" => (person.host + board.troops_with(person.id)).to_string(),
            "side" => person.team.map_or("none", Team::name).to_owned(),
            "status" => person.status.name().to_owned(),
            "hostile" => (person.hostile && person.is_free()).to_string(),
            _ if board.things_of(person.id).next().is_none() => "none".to_owned(),
            _ => list(board.things_of(person.id).map(|item| &item.name)),
        }
    }

    pub fn edit_field(
        &mut self,
        thing: Thing,
        field: &str,
        value: &str,
        log: &mut Scribe,
    ) -> Result<(), Refusal> {
        match thing {
            Thing::Town(_) if field == "control" => {
                let mend =
                    format!("Edit {} or {}.", code("garrison_prince"), code("garrison_lord"));
                return Err(Refusal::unreadable(format!(
                    "Control follows from the troops there. {mend}"
                )));
            }
            Thing::Town(town) => {
                let (team, troops) = (garrison_of(field), Command::parse_number(field, value)?);
                self.resize(Band::new(team, Spot::Town(town), None, troops), |band| {
                    band.guards(team, town)
                })?;
                log.public(|| {
                    format!(
                        "The GM sets the {}'s garrison of {} to {troops}.",
                        team.name(),
                        self.board.town(town)
                    )
                });
            }
            Thing::Person(id) => {
                let was = self.board[id].team;
                self.edit_person(id, field, value, log)?;
                self.settle(id);
                let line = || {
                    let (name, value) = (self.board.name(id), self.read_field(thing, field));
                    format!("The GM edits {name}: {} is now {value}.", code(field))
                };
                let is_public = field == "troops" && was.is_some();
                if is_public {
                    log.public(line);
                }
                for team in Team::BOTH
                    .into_iter()
                    .filter(|team| [was, self.board[id].team].contains(&Some(*team)))
                {
                    if !is_public {
                        log.side(team, line);
                    }
                }
            }
        }
        self.check_leaders();
        self.look();
        Ok(())
    }

    /// Makes some troops as many as `wanted` has, adding to it or taking from the newest.
    fn resize(&mut self, wanted: Band, which: impl Fn(&Band) -> bool) -> Result<(), Refusal> {
        let have = self.board.count(&which);
        if self.board.total(wanted.team) - have + wanted.troops > MAX_TROOPS {
            return Err(Refusal::unreadable(format!(
                "A side can have {MAX_TROOPS} Troop Points at most."
            )));
        }
        self.board.detach(have.saturating_sub(wanted.troops), which);
        self.board.enlist(Band { troops: wanted.troops.saturating_sub(have), ..wanted });
        Ok(())
    }

    fn edit_person(
        &mut self,
        id: PersonId,
        field: &str,
        value: &str,
        log: &mut Scribe,
    ) -> Result<(), Refusal> {
        if !self.board[id].is_active() && field != "status" {
            let (name, status) = (self.board.name(id), self.board[id].status.name());
            return Err(Refusal::not_now(format!(
                "{name} is {status}. First set {} to active.",
                code("status")
            )));
        }
        match field {
            "at" => {
                let town = Spot::Town(self.board.land.find(value)?);
                self.board.carry(id, town);
                self.board[id].bound = None;
                self.board.plans.retain(|plan| plan.unit != Unit::Person(id));
                if self.board[id].is_free() {
                    self.loosen(id);
                }
            }
            "body" => match points(field, value, 0)? {
                0 => self.fall(id, Status::Slain, log),
                body => {
                    let stats = &mut self.board[id].stats;
                    (stats.body, stats.full_body) = (body, stats.full_body.max(body as i32));
                }
            },
            "max_body" => {
                self.board[id].stats.full_body = points(field, value, 1)? as i32;
                self.board[id].stats.change(0, 0);
            }
            "damage" => self.board[id].stats.might = points(field, value, 1)? as i32,
            "gold" => self.board[id].gold = Command::parse_number(field, value)?,
            "troops" => {
                let (troops, party) = (Command::parse_number(field, value)?, self.board.party(id));
                match self.board[id].team {
                    Some(team) => self
                        .resize(Band::new(team, self.board[id].spot, Some(id), troops), |it| {
                            it.is_with(&party)
                        })?,
                    None if troops > MAX_TROOPS => {
                        return Err(Refusal::value(field, value, format!("{MAX_TROOPS} at most")));
                    }
                    None => self.board[id].host = troops,
                }
            }
            "side" => self.edit_side(id, value)?,
            "status" => self.edit_status(id, value, log)?,
            "hostile" if self.board[id].is_free() => {
                self.board[id].hostile = Command::parse_flag(field, value)?
            }
            "hostile" => {
                return Err(Refusal::unreadable(
                    "Only an encounter that has joined nobody can be hostile.",
                ));
            }
            _ => {
                let mend = format!("Use {} or {}.", code("/tsuke grant"), code("/tsuke take"));
                return Err(Refusal::unreadable(format!("Items are not edited. {mend}")));
            }
        }
        Ok(())
    }

    fn edit_side(&mut self, id: PersonId, value: &str) -> Result<(), Refusal> {
        let team = names::find(
            "side",
            value,
            Watcher::ALL.map(|it| (it.0.map_or("none", Team::name), it.0)),
        )?;
        let (was, spot) = (self.board[id].team, self.board[id].spot);
        if team == was {
            return Ok(());
        }
        if !self.board[id].is_follower() {
            return Err(Refusal::unreadable(
                "A leader cannot change sides, and a player does so by joining the other.",
            ));
        }
        if spot == Spot::Nowhere {
            return Err(Refusal::not_now(format!(
                "First put {} in a town, with {}.",
                self.board.name(id),
                code("at")
            )));
        }
        let held: u32 = self
            .board
            .detach(u32::MAX, |band| band.holder == Some(id))
            .iter()
            .map(|it| it.troops)
            .sum();
        let troops = held + std::mem::take(&mut self.board[id].host);
        self.board.regroup(u32::MAX, |band| band.source == Some(id), |band| band.source = None);
        self.loosen(id);
        match team {
            Some(team) => {
                self.enrol(id, team, Some(self.board.leader(team).id));
                let source = (self.board[id].rank == Rank::Ally).then_some(id);
                self.board.enlist(Band { source, ..Band::new(team, spot, Some(id), troops) });
            }
            None => (self.board[id].team, self.board[id].host) = (None, troops),
        }
        if was.is_some() {
            self.witness(id, Watcher(was), Knows::Met);
        }
        Ok(())
    }

    fn edit_status(&mut self, id: PersonId, value: &str, log: &mut Scribe) -> Result<(), Refusal> {
        let status = names::find(
            "status",
            value,
            [Status::Active, Status::Slain, Status::Captured].map(|it| (it.name(), it)),
        )?;
        let person = &self.board[id];
        match (person.is_active(), status) {
            (true, Status::Active) => {}
            (true, _) => self.fall(id, status, log),
            (false, Status::Active) => {
                let leader = person.team.map(|team| self.board.leader(team));
                let (spot, master) =
                    (leader.map_or(person.spot, |it| it.spot), leader.map(|it| it.id));
                let serves = master.filter(|_| person.is_follower());
                let person = &mut self.board[id];
                (person.status, person.serves, person.stats.body) =
                    (status, serves, person.stats.body.max(1));
                if person.spot.town().is_none() {
                    person.spot = if person.team.is_some() { spot } else { Spot::Nowhere };
                }
            }
            (false, _) => self.board[id].status = status,
        }
        if !self.board[id].is_follower() {
            self.announce(id);
        }
        Ok(())
    }
}
