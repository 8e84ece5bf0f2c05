//! A Daimyo's orders.

use super::{other_clan, own_army, player};
use crate::rules::rokugan::land::{ARMIES, ArmyId, Land, ProvinceId, RESOURCES};
use crate::rules::rokugan::order::{March, Order};
use crate::rules::rokugan::state::{Board, Court, Phase, Sealed, Table};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{Command, Refusal, SideId};
use crate::text::names::NameError;
use crate::text::{code, count, either, plain, shorten, typed};

/// An army's order in the Daimyo's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    Stand,
    Move { from: Option<String>, to: String },
    Capture { named: Option<String>, then: Option<String> },
    Return,
}

/// A view from a Daimyo's seat.
pub struct Chair<'a> {
    view: &'a View,
    pub land: &'a Land,
    pub clan: SideId,
    court: &'a Court,
    board: &'a Board,
}

/// Whether a clan could have a veto in this province at the close (R10, R16).
pub fn can_lodge(table: &Table, board: &Board, clan: SideId, at: ProvinceId) -> bool {
    let rival_capital = table.land.is_capital(at) && table.land.clan(clan).capital != at;
    board.clans_at(at).has(clan) || rival_capital && board.owner(at) == Some(clan)
}

impl<'a> Chair<'a> {
    pub fn of(view: &'a View) -> Result<Self, Refusal> {
        player(view)?;
        let why = "Only your Daimyo gives that order. Yours are for meetings and battles.";
        let (clan, court, board) = view.as_daimyo().ok_or_else(|| Refusal::rule("R7", why))?;
        Ok(Self { view, land: &view.table.land, clan, court, board })
    }

    pub fn read(&self, command: &Command) -> Result<Order, Refusal> {
        let option = |name| command.get(name).map(str::to_owned);
        let wish = match command.verb.as_str() {
            "move" => command.need("to").map(|to| Wish::Move { from: None, to: to.to_owned() }),
            "rest" => Ok(Wish::Stand),
            "capture" => Ok(Wish::Capture { named: None, then: option("then") }),
            "return" => Ok(Wish::Return),
            "deploy" => return self.deploy(command),
            "appoint" => return self.appoint(command),
            "veto" | "allow" => return self.answer(command),
            "talk" => return self.talk(command),
            "resources" => return self.resources(command),
            other => {
                return Err(Refusal::unreadable(format!(
                    "There is no order called {}.",
                    code(other)
                )));
            }
        };
        let options = command.options.iter().map(|(name, value)| format!(" {name}:{value}"));
        let army = command.get("unit").map(|unit| own_army(self.land, self.clan, unit)).transpose();
        self.order(army, wish, &format!("{}{}", command.verb, options.collect::<String>()))
    }

    pub fn is_deploying(&self) -> bool {
        self.view.table.phase == Phase::Deploy
    }

    /// With `strict_orders` it is taken as written, and what it means is not told until the close
    /// (R8).
    pub fn order(
        &self,
        army: Result<Option<ArmyId>, Refusal>,
        wish: Result<Wish, Refusal>,
        words: &str,
    ) -> Result<Order, Refusal> {
        match self.view.table.phase {
            Phase::Orders => {}
            Phase::Deploy => {
                let how = code("/rokugan deploy unit:1 to:PROVINCE");
                return Err(Refusal::not_now(format!(
                    "The armies are not on the map yet. Place them with {how}."
                )));
            }
            _ => {
                return Err(Refusal::not_now(
                    "This turn's orders are sealed. Give it again when the next turn opens.",
                ));
            }
        }
        let named = army.as_ref().ok().copied().flatten();
        let reading = army.and_then(|army| self.understand(army, &wish?));
        if !self.view.table.options.strict_orders {
            return reading.map(|(army, march)| Order::March { army, march });
        }
        Ok(Order::Sealed(Sealed {
            army: reading.as_ref().map_or(named, |(army, _)| Some(*army)),
            words: typed(&shorten(words.trim(), 120)),
            reading: reading.map(|(_, march)| march).map_err(|why| typed(&plain(&why.to_string()))),
        }))
    }

    /// With no army named, it is for the only one that could obey.
    fn understand(&self, army: Option<ArmyId>, wish: &Wish) -> Result<(ArmyId, March), Refusal> {
        if let Some(army) = army {
            return Ok((army, self.march(army, wish)?));
        }
        let tries =
            ArmyId::of(self.clan).map(|army| self.march(army, wish).map(|march| (army, march)));
        let able: Vec<(ArmyId, March)> = tries.iter().flatten().copied().collect();
        match able[..] {
            [only] => Ok(only),
            [] => {
                let misspelt = tries
                    .into_iter()
                    .filter_map(Result::err)
                    .find(|why| matches!(why, Refusal::Name(_)));
                let why =
                    "None of your armies can do that. Name one by its number, and I will say why.";
                Err(misspelt.unwrap_or_else(|| Refusal::rule("R7", why)))
            }
            _ => {
                let armies = either(able.iter().map(|(army, _)| self.land.army(*army)));
                Err(Refusal::unreadable(format!("That could be for {armies}. Give its number.")))
            }
        }
    }

    fn march(&self, army: ArmyId, wish: &Wish) -> Result<March, Refusal> {
        let (token, name) = (self.board.token(army), self.land.army(army));
        let Some(at) = token.at else {
            return match wish {
                Wish::Stand => Ok(March::Stand),
                Wish::Return if token.back <= self.view.table.turn => Ok(March::Return),
                _ => {
                    let turn = token.back.max(self.view.table.turn);
                    Err(Refusal::rule(
                        "R15",
                        format!("{name} is off the map. Order its Return in turn {turn}."),
                    ))
                }
            };
        };
        let place = self.land.place(at);
        let is_here = |named: &Option<String>| {
            named.as_ref().map_or(Ok(at), |named| self.province(named, &[at]))
        };
        match wish {
            Wish::Stand => Ok(March::Stand),
            Wish::Return => Err(Refusal::rule(
                "R16",
                format!("{name} is on the map, in {place}: it needs no Return."),
            )),
            Wish::Move { from, .. } if is_here(from)? != at => {
                Err(Refusal::rule("R7", format!("{name} is in {place}.")))
            }
            Wish::Move { to, .. } => Ok(March::Move(self.neighbour(army, at, to)?)),
            Wish::Capture { named, .. } if is_here(named)? != at => Err(Refusal::rule(
                "R7",
                format!("{name} can capture only where it stands, in {place}. Move it first."),
            )),
            Wish::Capture { .. } if self.board.owner(at) == Some(self.clan) => Err(Refusal::rule(
                "R7",
                format!("{place} is already yours. Move {name}, or let it stand."),
            )),
            Wish::Capture { .. } if !self.board.can_capture(&self.view.table, self.clan, at) => {
                Err(Refusal::rule(
                    "R1",
                    format!(
                        "{place} belongs to an unplayed clan: cross it, but do not capture it."
                    ),
                ))
            }
            Wish::Capture { then, .. } => Ok(March::Capture {
                at,
                then: then.as_ref().map(|to| self.neighbour(army, at, to)).transpose()?,
            }),
        }
    }

    /// A part of a name that fits several provinces means the one among `likely`.
    fn province(&self, typed: &str, likely: &[ProvinceId]) -> Result<ProvinceId, Refusal> {
        let among = || {
            crate::text::names::find(
                "province",
                typed,
                likely.iter().map(|at| (self.land.place(*at), *at)),
            )
        };
        match self.land.find_province(typed) {
            Err(error @ NameError::Ambiguous { .. }) => Ok(among().map_err(|_| error)?),
            Err(error) => match typed.split_once(' ') {
                Some((the, name)) if the.eq_ignore_ascii_case("the") => {
                    Ok(self.land.find_province(name).map_err(|_| error)?)
                }
                _ => Err(error.into()),
            },
            Ok(found) => Ok(found),
        }
    }

    fn neighbour(&self, army: ArmyId, at: ProvinceId, typed: &str) -> Result<ProvinceId, Refusal> {
        let to = self.province(typed, self.land.neighbours(at))?;
        if self.land.touches(at, to) {
            return Ok(to);
        }
        let (name, place) = (self.land.army(army), self.land.place(at));
        let ways = either(self.land.neighbours(at).iter().map(|way| self.land.place(*way)));
        let fault = if to == at {
            "already".to_owned()
        } else {
            format!("which does not border {}", self.land.place(to))
        };
        Err(Refusal::rule("R7", format!("{name} is in {place}, {fault}. It can move to {ways}.")))
    }

    pub fn deploy(&self, command: &Command) -> Result<Order, Refusal> {
        if !self.is_deploying() {
            return Err(Refusal::not_now(format!(
                "The armies are already deployed. Use {}.",
                code("/move")
            )));
        }
        let army = own_army(self.land, self.clan, command.need("unit")?)?;
        let home = &self.land.clan(self.clan).provinces;
        let to = self.province(command.need("to")?, home)?;
        let others = || {
            ArmyId::of(self.clan)
                .into_iter()
                .zip(self.court.plans)
                .filter(|(other, _)| *other != army)
        };
        if !home.contains(&to) {
            let home = either(home.iter().take(12).map(|at| self.land.place(*at)));
            return Err(Refusal::rule(
                "R5",
                format!("An army starts in a province of its own clan: {home}."),
            ));
        }
        if let Some((other, _)) =
            others().find(|(_, plan)| plan.at == Some(to) && home.len() >= ARMIES)
        {
            let (other, place) = (self.land.army(other), self.land.place(to));
            let why = format!(
                "{other} already starts in {place}. Choose another, or cancel that in {}.",
                code("/orders")
            );
            return Err(Refusal::rule("R5", why));
        }
        let resources = command.number("resources")?;
        let left = RESOURCES.saturating_sub(others().filter_map(|(_, plan)| plan.resources).sum());
        if resources.is_some_and(|resources| resources > left) {
            let why = format!(
                "You have {RESOURCES} Resources to share, and your other armies leave {left} for this one."
            );
            return Err(Refusal::rule("R6", why));
        }
        let warlord = command
            .get("warlord")
            .map(|name| self.view.table.find_commander(self.clan, name))
            .transpose()?;
        Ok(Order::Deploy { army, to, warlord, resources })
    }

    fn appoint(&self, command: &Command) -> Result<Order, Refusal> {
        let army = own_army(self.land, self.clan, command.need("unit")?)?;
        let warlord = self.view.table.find_commander(self.clan, command.need("warlord")?)?;
        if self.board.token(army).held {
            return Err(Refusal::not_now(format!(
                "{} is held. Wait until it is free.",
                self.land.army(army)
            )));
        }
        Ok(Order::Appoint { army, warlord })
    }

    fn answer(&self, command: &Command) -> Result<Order, Refusal> {
        let open = self.places(command, "province");
        let at = self.province(command.need("province")?, &open)?;
        if open.contains(&at) {
            return Ok(Order::Answer { at, veto: Some(command.verb == "veto") });
        }
        let why = match self.view.table.phase {
            Phase::Veto => "You are not asked about",
            _ => "A veto needs an army there, or control of a rival's capital. You have no say in",
        };
        Err(Refusal::rule("R11", format!("{why} {}.", self.land.place(at))))
    }

    fn talk(&self, command: &Command) -> Result<Order, Refusal> {
        let clan = other_clan(self.view, self.clan, command.need("clan")?)?;
        if self.court.talks.has(clan) {
            return Err(Refusal::not_now(format!(
                "Your talks with {} are already open.",
                self.land.clan(clan).name
            )));
        }
        Ok(Order::Talk(clan))
    }

    fn resources(&self, command: &Command) -> Result<Order, Refusal> {
        if self.is_deploying() {
            let how = code("/rokugan deploy unit: to: resources:");
            return Err(Refusal::not_now(format!(
                "Until the armies are on the map, share Resources with {how}."
            )));
        }
        let army = own_army(self.land, self.clan, command.need("unit")?)?;
        let (token, name) = (self.board.token(army), self.land.army(army));
        if token.held || token.at.is_none() {
            let state = if token.held { "held" } else { "off the map" };
            return Err(Refusal::rule(
                "R18",
                format!("{name} is {state}, so no Resource can reach it or leave it."),
            ));
        }
        if command.flag("back")? == Some(true) {
            let why = || {
                Refusal::rule(
                    "R18",
                    format!("Only the Warlord of {name} can send its Resources back."),
                )
            };
            let most = self.view.recallable(army).ok_or_else(why)?;
            return Ok(Order::SendBack {
                army,
                count: resources(command, most, &format!("{name} has"))?,
            });
        }
        Ok(Order::Deal { army, count: resources(command, self.court.reserve, "Your reserve has")? })
    }

    /// The provinces that fit an option.
    pub fn places(&self, command: &Command, option: &str) -> Vec<ProvinceId> {
        let named = command.get("unit").and_then(|unit| own_army(self.land, self.clan, unit).ok());
        let armies = ArmyId::of(self.clan)
            .into_iter()
            .filter(|army| named.is_none_or(|named| named == *army));
        let stands = armies.filter_map(|army| self.board.token(army).at);
        let mut places: Vec<ProvinceId> = match (option, self.view.table.phase) {
            ("province", Phase::Veto) => {
                self.view.questions.iter().map(|question| question.at).collect()
            }
            ("province", _) => {
                let all = stands.chain(self.land.clans.iter().map(|clan| clan.capital));
                all.filter(|at| can_lodge(&self.view.table, self.board, self.clan, *at)).collect()
            }
            (_, Phase::Deploy) => self.land.clan(self.clan).provinces.clone(),
            _ => stands.flat_map(|at| self.land.neighbours(at)).copied().collect(),
        };
        places.sort();
        places.dedup();
        places
    }
}

/// The `count:` of `/rokugan resources`, which is one unless it is given.
pub fn resources(command: &Command, most: u32, holder: &str) -> Result<u32, Refusal> {
    match command.number("count")?.unwrap_or(1) {
        0 => Err(Refusal::value("count", "0", "1 or more")),
        wanted if wanted > most => {
            Err(Refusal::rule("R18", format!("{holder} {} to send.", count(most, "Resource"))))
        }
        wanted => Ok(wanted),
    }
}
