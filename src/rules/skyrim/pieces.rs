//! What the GM can read and edit.

use super::model::{Hold, MAX_KEPT, Power, Sector, Status, TERRAINS, Talent, Terrain, War};
use crate::rules::seam::{Audience, Command, Piece, Refusal, Step};
use crate::text::{either, names};

const NONE: &str = "none";

#[derive(Clone, Copy, Debug)]
pub enum Id {
    Campaign,
    Hold(Hold),
    Leader(Hold, u8),
    Sector(Sector),
}

fn is_none(value: &str) -> bool {
    [NONE, "0", "unclaimed"].iter().any(|word| names::same(word, value))
}

fn or_none<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { NONE.to_owned() } else { items.join(", ") }
}

impl War {
    pub fn pieces(&self) -> Vec<Piece<Id>> {
        let mut pieces = vec![Piece {
            name: "campaign".to_owned(),
            id: Id::Campaign,
            fields: &["active", "round"],
        }];
        for &hold in &self.order {
            let fields = &[
                "sectors", "stones", "shouts", "cooldown", "status", "talent", "capital", "allies",
            ];
            pieces.push(Piece { name: hold.name().to_owned(), id: Id::Hold(hold), fields });
            let leader = |index: u8| Piece {
                name: format!("{hold} {}", index + 1),
                id: Id::Leader(hold, index),
                fields: &["at", "status"],
            };
            pieces.extend((0..self[hold].leaders.len() as u8).map(leader));
        }
        let sector = |sector| Piece {
            name: self.map.name(sector),
            id: Id::Sector(sector),
            fields: &["owner", "terrain", "castle"],
        };
        pieces.extend(self.map.sectors().map(sector));
        pieces
    }

    pub fn field(&self, piece: Id, field: &str) -> String {
        match (piece, field) {
            (Id::Campaign, "round") => self.round.to_string(),
            (Id::Campaign, _) => or_none(self.is_running().then_some(self.turn.hold)),
            (Id::Hold(hold), "sectors") => self.size_of(hold).to_string(),
            (Id::Hold(hold), "stones" | "shouts") => or_none(self[hold].kept(field == "stones")),
            (Id::Hold(hold), "cooldown") => self[hold].cooldown.to_string(),
            (Id::Hold(hold), "talent") => or_none(self[hold].talent.map(Talent::number)),
            (Id::Hold(hold), "capital") => or_none(
                (self[hold].status != Status::Out).then(|| self.map.name(self[hold].capital)),
            ),
            (Id::Hold(hold), "allies") => or_none(self[hold].allies.iter()),
            (Id::Hold(hold), _) => {
                if self[hold].status == Status::Out { "out" } else { "playing" }.to_owned()
            }
            (Id::Leader(hold, index), "at") => {
                or_none(self[hold].leader_at(index).map(|at| self.map.name(at)))
            }
            (Id::Leader(hold, index), _) => {
                if self[hold].leader_at(index).is_some() { "active" } else { "dead" }.to_owned()
            }
            (Id::Sector(sector), "owner") => or_none(self.map.owner(sector)),
            (Id::Sector(sector), "terrain") => self.map.terrain(sector).name().to_owned(),
            (Id::Sector(sector), _) => self.castles.contains(&sector).to_string(),
        }
    }

    pub fn edit(
        &mut self,
        piece: Id,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if !self.is_running() && (self.has_started() || !matches!(field, "terrain" | "talent")) {
            return Err(Refusal::not_now("That can be edited only while the war is on."));
        }
        let name = match piece {
            Id::Hold(hold) | Id::Leader(hold, _) if self[hold].status == Status::Out => {
                return Err(Refusal::rule(
                    "S15",
                    format!("{hold} is out. Only an undo brings it back."),
                ));
            }
            Id::Campaign => {
                self.edit_campaign(field, value, step).map(|()| "the campaign".to_owned())
            }
            Id::Hold(hold) => self.edit_hold(hold, field, value, step).map(|()| hold.to_string()),
            Id::Leader(hold, index) => self
                .edit_leader(hold, index, field, value, step)
                .map(|()| format!("{hold} {}", index + 1)),
            Id::Sector(sector) => {
                self.edit_sector(sector, field, value, step).map(|()| self.map.name(sector))
            }
        }?;
        self.redraft();
        step.note(Audience::All, || {
            format!("The GM sets {name}'s {field} to {}.", self.field(piece, field))
        });
        Ok(())
    }

    fn edit_campaign(&mut self, field: &str, value: &str, step: &mut Step) -> Result<(), Refusal> {
        if field == "round" {
            let round = Some(Command::parse_number(field, value)?)
                .filter(|round| (1..=self.options.rounds).contains(round));
            self.round = round.ok_or_else(|| {
                Refusal::value(field, value, format!("from 1 to {}", self.options.rounds))
            })?;
            return Ok(());
        }
        let hold = Hold::find(value, self.playing())?;
        self.accept(step);
        self.open_turn(hold, step);
        Ok(())
    }

    fn edit_hold(
        &mut self,
        hold: Hold,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        match field {
            "stones" | "shouts" => {
                let table = if field == "stones" { Power::STONES } else { Power::SHOUTS };
                let named = value
                    .split([',', '+'])
                    .flat_map(|part| part.split(" and "))
                    .filter(|_| !is_none(value));
                let powers =
                    named.map(|name| Power::find(name, table)).collect::<Result<Vec<_>, _>>()?;
                if powers.len() > MAX_KEPT {
                    return Err(Refusal::value(
                        field,
                        value,
                        format!("at most {MAX_KEPT} names, with a comma between them"),
                    ));
                }
                self[hold].powers.retain(|power| !table.contains(power));
                self[hold].powers.extend(powers);
            }
            "cooldown" => self[hold].cooldown = Command::parse_number(field, value)?,
            "talent" => {
                let talent = Talent::numbered(Command::parse_number(field, value)?);
                self[hold].talent =
                    Some(talent.ok_or_else(|| Refusal::value(field, value, either(Talent::ALL)))?);
            }
            "status" => {
                if names::find("status", value, [("playing", false), ("out", true)])? {
                    self.put_out(hold, "put out by the GM", step);
                }
            }
            "capital" => {
                let to = self.map.find(value)?;
                if !self.owns(hold, to) || self.map.terrain(to) != Terrain::Land {
                    return Err(Refusal::value(
                        field,
                        value,
                        format!("plain land that {hold} owns"),
                    ));
                }
                self.shift_capital(hold, to, step);
            }
            "sectors" => {
                return Err(Refusal::unreadable(
                    "That is counted from the map. Edit a sector's owner instead.",
                ));
            }
            _ => return Err(Refusal::unreadable("Alliances are the players' to make and to end.")),
        }
        Ok(())
    }

    /// A Leader who is put on another's sector, or on an unclaimed one, brings it to their Hold.
    fn edit_leader(
        &mut self,
        hold: Hold,
        index: u8,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let at = self[hold].leader_at(index);
        if field == "at" {
            let to = self.map.find(value)?;
            self.give(to, Some(hold), step)?;
            self[hold].put_leader(index, to);
        } else if names::find("status", value, [("active", true), ("dead", false)])? {
            let at = at.unwrap_or(self[hold].capital);
            self[hold].put_leader(index, at);
        } else if at.is_some() {
            self.kill(hold, index, step);
        }
        Ok(())
    }

    fn give(
        &mut self,
        sector: Sector,
        owner: Option<Hold>,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if self.map.owner(sector) != owner {
            self.check_goal(sector)?;
            if self.is_capital(sector) {
                return Err(Refusal::rule(
                    "S15",
                    "A capital falls only to an attack. Move it, or set its Hold's status to out.",
                ));
            }
            self.unclaim(&[sector], step);
            self.set_owner(sector, owner);
        }
        Ok(())
    }

    fn edit_sector(
        &mut self,
        sector: Sector,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        match field {
            "owner" => {
                let owner =
                    (!is_none(value)).then(|| Hold::find(value, self.playing())).transpose()?;
                self.give(sector, owner, step)?;
            }
            "terrain" => {
                let sign = value.trim().parse().ok().and_then(Terrain::of_sign);
                let named = || {
                    names::find(
                        "terrain",
                        value,
                        TERRAINS.map(|(terrain, _, name)| (name, terrain)),
                    )
                };
                let terrain = sign.map_or_else(named, Ok)?;
                if terrain == Terrain::Capital || self.is_capital(sector) {
                    return Err(Refusal::rule(
                        "S15",
                        "A capital is not drawn or erased. Edit its Hold's capital instead.",
                    ));
                }
                self.reshape(sector, terrain, step);
            }
            _ => {
                let castle = Command::parse_flag(field, value)?;
                if castle && self.map.owner(sector).is_none() {
                    return Err(Refusal::rule(
                        "S13",
                        "A castle stands on a Hold's sector. Set the owner first.",
                    ));
                }
                self.sites.retain(|site| *site != sector);
                self.castles.retain(|at| *at != sector);
                self.castles.extend(castle.then_some(sector));
            }
        }
        Ok(())
    }
}
