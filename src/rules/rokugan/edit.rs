//! The pieces that the GM can read and change.

use super::Rokugan;
use super::land::{ArmyId, ProvinceId};
use super::roster::Hall;
use super::state::{Phase, Token};
use crate::rules::seam::{Audience, Command, Piece, Refusal, SideId, Step};
use crate::text::{bold, names};

const MAX_RESOURCES: u32 = 99;
const MAX_FORCE: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Army(ArmyId),
    Province(ProvinceId),
    Clan(SideId),
}

fn number(field: &str, typed: &str, least: u32, most: u32) -> Result<u32, Refusal> {
    let number =
        Command::parse_number(field, typed).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        Refusal::value(field, typed, format!("a whole number from {least} to {most}"))
    })
}

fn is_none(typed: &str) -> bool {
    names::same(typed, "none")
}

impl Rokugan {
    pub(super) fn things(&self) -> Vec<Piece<Thing>> {
        let land = &self.table.land;
        let fields = &["at", "status", "resources", "force", "warlord", "returns"];
        let armies = self.table.armies().map(|army| Piece {
            name: land.army(army),
            id: Thing::Army(army),
            fields,
        });
        let province = |at| Piece {
            name: land.place(at).to_owned(),
            id: Thing::Province(at),
            fields: &["control"],
        };
        let clan = |id| Piece {
            name: land.clan(id).name.clone(),
            id: Thing::Clan(id),
            fields: &["reserve"],
        };
        // A province keeps its name to itself.
        let unique = |piece: &Piece<Thing>| {
            land.provinces.iter().all(|province| province.name != piece.name)
        };
        let clans = self.table.active.iter().map(clan).filter(unique);
        armies.chain(land.province_ids().map(province)).chain(clans).collect()
    }

    pub(super) fn value(&self, thing: Thing, field: &str) -> String {
        let land = &self.table.land;
        let army = match thing {
            Thing::Province(at) => {
                return self.board.owner(at).map_or("none", |it| &land.clan(it).name).to_owned();
            }
            Thing::Clan(clan) => return self.court(clan).reserve.to_string(),
            Thing::Army(army) => army,
        };
        let token = self.board.token(army);
        let gone = token.at.is_none() && self.table.is_deployed();
        match field {
            "at" => token.at.map_or("none", |at| land.place(at)).to_owned(),
            "status" => match self.clash_of(army) {
                Some(clash) if clash.fight.is_meeting() => "meeting",
                Some(_) => "fighting",
                None if gone => "defeated",
                None => "free",
            }
            .to_owned(),
            "resources" => self.troops[army.index()].resources.to_string(),
            "force" => if gone { 0 } else { self.force(army) }.to_string(),
            "warlord" => {
                self.table.leader(army).map_or("none", |seat| self.table.called(seat)).to_owned()
            }
            _ if gone => token.back.to_string(),
            _ => "none".to_owned(),
        }
    }

    pub(super) fn change(
        &mut self,
        thing: Thing,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        let land = self.table.land.clone();
        let (name, told) = match thing {
            Thing::Province(at) => {
                let clans = land.clan_ids().map(|clan| (land.clan(clan).name.as_str(), Some(clan)));
                self.board.control[at.index()] =
                    names::find("clan", value, clans.chain([("none", None)]))?;
                (land.place(at).to_owned(), vec![Hall::Map.audience()])
            }
            Thing::Clan(clan) => {
                self.court_mut(clan).reserve = number(field, value, 0, MAX_RESOURCES)?;
                (land.clan(clan).name.clone(), vec![Hall::Court(clan).audience()])
            }
            Thing::Army(army) => (land.army(army), self.change_army(army, field, value, step)?),
        };
        for to in told {
            step.note(to, || {
                format!("The GM sets {}'s {field} to {}.", bold(&name), self.value(thing, field))
            });
        }
        Ok(())
    }

    /// Gives those who are to be told of the new value.
    fn change_army(
        &mut self,
        army: ArmyId,
        field: &str,
        value: &str,
        step: &mut Step,
    ) -> Result<Vec<Audience>, Refusal> {
        if !matches!(self.table.phase, Phase::Orders | Phase::Veto) {
            return Err(Refusal::not_now(
                "An army can be changed only while the war is on, once it is deployed.",
            ));
        }
        let token = self.board.token(army);
        let in_battle = self.clash_of(army).is_some_and(|clash| !clash.fight.is_meeting());
        let leader = self.table.leader(army).map(Audience::Seat);
        let warlords =
            if in_battle { Some(Hall::War.audience()) } else { leader }.into_iter().collect();
        match field {
            "at" if is_none(value) => self.defeat(army, step),
            "at" => {
                let at = self.table.land.find_province(value)?;
                if token.at != Some(at) {
                    self.put(army, at, step);
                }
            }
            "status" => self.change_status(army, value, step)?,
            "resources" => {
                let resources = number(field, value, 0, MAX_RESOURCES)?;
                let troop = &mut self.troops[army.index()];
                (troop.resources, troop.bowed) = (resources, troop.bowed.min(resources));
                if in_battle {
                    return Ok(warlords);
                }
                self.court_mut(army.clan()).dealt[army.slot()] = resources;
                return Ok(leader
                    .into_iter()
                    .chain([Hall::Court(army.clan()).audience()])
                    .collect());
            }
            "force" if token.at.is_none() => {
                return Err(Refusal::not_now("Put that army on the map first."));
            }
            "force" => {
                self.troops[army.index()].force = Some(number(field, value, 1, MAX_FORCE)?);
                return Ok(warlords);
            }
            "warlord" => {
                let warlord = if is_none(value) {
                    None
                } else {
                    Some(self.table.find_commander(army.clan(), value)?)
                };
                self.appoint(army, warlord, step);
                self.run_clashes(step);
            }
            _ if token.at.is_some() => {
                return Err(Refusal::not_now("That army is on the map, so it needs no Return."));
            }
            _ => {
                self.board.tokens[army.index()].back = number(field, value, 1, 1000)?;
                return Ok(vec![Hall::Map.audience()]);
            }
        }
        Ok(Vec::new())
    }

    fn change_status(&mut self, army: ArmyId, value: &str, step: &mut Step) -> Result<(), Refusal> {
        let status = names::find(
            "status",
            value,
            ["free", "meeting", "fighting", "defeated"].map(|it| (it, it)),
        )?;
        let at = self.board.token(army).at;
        match status {
            "defeated" => self.defeat(army, step),
            "free" => self.put(army, at.unwrap_or(self.table.land.clan(army.clan()).capital), step),
            _ => {
                let Some(at) = at.filter(|at| self.board.clans_at(*at).count() > 1) else {
                    return Err(Refusal::rule(
                        "R13",
                        "No other clan's army is with it. Set its at first.",
                    ));
                };
                if status == "meeting"
                    && self.clashes.iter().any(|it| it.at == at && !it.fight.is_meeting())
                {
                    return Err(Refusal::rule(
                        "R13",
                        "A battle has begun there. Set its armies free first.",
                    ));
                }
                let land = &self.table.land;
                step.note(Hall::Map.audience(), || {
                    format!("The GM has the armies in {} held.", land.place(at))
                });
                self.gather(at, step);
                if status == "fighting" {
                    self.force_battle(at, step);
                }
            }
        }
        Ok(())
    }

    /// It meets nobody there until the next close.
    fn put(&mut self, army: ArmyId, at: ProvinceId, step: &mut Step) {
        let land = &self.table.land;
        let line = || format!("The GM puts {} in {}, free.", bold(land.army(army)), land.place(at));
        step.note(Hall::Map.audience(), line);
        self.pull_out(&[army], step);
        self.board.tokens[army.index()] = Token { at: Some(at), ..Token::default() };
        self.board.trails.retain(|trail| trail.army != army);
    }

    fn defeat(&mut self, army: ArmyId, step: &mut Step) {
        if self.board.token(army).at.is_none() {
            return;
        }
        for to in
            self.table.leader(army).map(Audience::Seat).into_iter().chain([Hall::Map.audience()])
        {
            step.note(to, || {
                format!("The GM takes {} off the map.", bold(self.table.land.army(army)))
            });
        }
        self.pull_out(&[army], step);
        let resources = self.remove(army, step);
        self.restock(army, resources, step);
    }
}
