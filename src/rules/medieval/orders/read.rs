//! Reading a typed command.

use super::legal::barred;
use crate::rules::medieval::army::reader;
use crate::rules::medieval::field::board::Phase;
use crate::rules::medieval::field::formation::{Formation, Shape};
use crate::rules::medieval::field::grid::{Facing, Square, Terrain};
use crate::rules::medieval::field::movement::Survey;
use crate::rules::medieval::field::pieces::{Bar, Duty, PersonId, Retainer, UnitId};
use crate::rules::medieval::named::named;
use crate::rules::medieval::order::{Act, Answer, Order, Standing};
use crate::rules::medieval::view::View;
use crate::rules::seam::{Command, Refusal};
use crate::text::names::{self, fold};
use crate::text::{self, code, either};

/// As far as any unit can go.
pub const FULL_MOVE: u8 = 8;
const AHEAD: [&str; 4] = ["ahead", "forward", "forwards", "advance"];

named! {
    /// What a retainer is sent to do (M17).
    pub enum Errand("task") {
        Move = ["move", "manoeuvre"],
        Charge = ["charge"],
        Shoot = ["shoot"],
        Reorder = ["reorder", "rally", "rest"],
        Hold = ["hold"],
        Redraw = ["redraw", "card"],
        Save = ["save"],
        Again = ["again", "reroll"],
        Nothing = ["nothing", "accept"],
    }
}

fn is_all(typed: &str) -> bool {
    names::same(typed, "all")
}

pub fn square(option: &str, typed: &str) -> Result<Square, Refusal> {
    Square::parse(typed).ok_or_else(|| Refusal::value(option, typed, "a square from A1 to X16"))
}

impl View {
    pub fn read(&self, command: &Command) -> Result<Order, Refusal> {
        let order = match command.verb.as_str() {
            "army" => self.read_army(command)?,
            "ready-made" => Order::ReadyMade,
            "standing" => Order::Standing(Standing::parse(command.need("order")?)?),
            "check" | "draw" | "loss" | "mark" | "measure" => {
                Order::Umpire(self.read_call(command)?)
            }
            _ => {
                let side = self
                    .side
                    .ok_or(Refusal::not_yours("That is for a player of one of the sides."))?;
                self.has_army(side)?;
                self.read_for(side, command)?
            }
        };
        self.vet(&order).map(|()| order)
    }

    fn read_army(&self, command: &Command) -> Result<Order, Refusal> {
        self.may_buy()?;
        if let Some(file) = &command.file {
            return self.read_list(&text::decode(&file.bytes)?);
        }
        // A form forgets what was typed into it.
        let typed = text::unmarked(command.get("list").ok_or(Refusal::Missing("file".into()))?);
        self.read_list(&typed).map_err(|faults| {
            Refusal::unreadable(format!(
                "{faults}\nYour list, to copy and mend:\n{}",
                text::block(text::shorten(&typed, 4000))
            ))
        })
    }

    pub fn read_list(&self, text: &str) -> Result<Order, Refusal> {
        self.may_buy()?;
        let total = self.side.and_then(|side| self.purse(side)).map_or(0, |purse| purse.total);
        let reader::Reading { mut list, notes } =
            reader::read(text, self.board.terms(total)).map_err(Refusal::Faults)?;
        let names = list.chiefs.iter_mut().map(|chief| &mut chief.name);
        names
            .chain(list.units.iter_mut().map(|unit| &mut unit.name))
            .for_each(|name| *name = text::typed(name));
        Ok(Order::Buy(list, notes.iter().map(|note| text::typed(note)).collect()))
    }

    fn read_for(&self, side: u8, command: &Command) -> Result<Order, Refusal> {
        let (board, verb) = (&self.board, command.verb.as_str());
        let unit = || self.unit(side, command.need("unit")?);
        Ok(match verb {
            "deploy" => self.deployment(unit()?, command.need("at")?)?,
            "move" if board.phase == Phase::Muster => {
                self.deployment(unit()?, command.need("to")?)?
            }
            "form" if board.phase == Phase::Muster => {
                let unit = unit()?;
                let (at, facing) = (board[unit].at, board[unit].facing);
                Order::Deploy { unit, at, facing, formation: self.formation(unit, command)? }
            }
            "banner" => Order::Banner(unit()?),
            "camp" => Order::Camp(square("at", command.need("at")?)?),
            "terrain" if names::same(command.need("kind")?, "none") => Order::ClearTerrain,
            "terrain" => match Terrain::parse(command.need("kind")?)? {
                Terrain::Open => Order::ClearTerrain,
                kind => Order::Terrain(kind, square("at", command.need("at")?)?),
            },
            "ride" => {
                let unit = unit()?;
                Order::Ride {
                    who: board.commander(unit),
                    unit,
                    leading: command.flag("behind")? != Some(true),
                }
            }
            "battle" => Order::Delegate(
                command.get("target").map(|line| self.person(side, line)).transpose()?,
            ),
            "advance" => self.advance(side, command.get("line"), command.number("squares")?)?,
            "retainer" => self.errand(side, command)?,
            "attack" | "shoot"
                if command.get("unit").is_none() && command.get("target").is_some_and(is_all) =>
            {
                Order::Volley
            }
            _ => {
                self.in_go()?;
                let line = command.get("unit");
                let is_line = line.is_none_or(|name| {
                    self.unit(side, name).is_err() && self.person(side, name).is_ok()
                });
                match command.get("to").map(split_distance) {
                    Some((way, squares))
                        if verb == "move"
                            && board.is_grid()
                            && is_line
                            && AHEAD.contains(&&*way) =>
                    {
                        self.advance(side, line, squares)?
                    }
                    _ => self.command(side, verb, command, None)?,
                }
            }
        })
    }

    /// One of a side's units, by name or by its number on the map.
    pub fn unit(&self, side: u8, typed: &str) -> Result<UnitId, Refusal> {
        self.has_army(side)?;
        let units = self.board.roll_call(side).map(|(id, _)| id);
        let numbered = typed.trim().trim_start_matches('#').parse::<usize>().ok();
        if let Some(id) = numbered.and_then(|number| units.clone().nth(number.checked_sub(1)?)) {
            return Ok(id);
        }
        let what = if self.side.is_some_and(|own| own != side) { "enemy unit" } else { "unit" };
        names::find(what, typed, units.map(|id| (self.board.name(id), id))).or_else(|error| {
            let standing = Square::parse(typed)
                .filter(|_| self.board.is_grid())
                .and_then(|at| self.board.unit_at(at));
            standing.filter(|id| id.side == side).ok_or(error.into())
        })
    }

    pub fn person(&self, side: u8, typed: &str) -> Result<PersonId, Refusal> {
        Ok(names::find(
            "personality",
            typed,
            self.board.persons(side).map(|(id, _)| (self.board.who(id), id)),
        )?)
    }

    pub fn target(&self, side: u8, typed: &str) -> Result<UnitId, Refusal> {
        let id = self.unit(1 - side, typed)?;
        let gone = || barred(self.board.name(id), Bar("M28", "are no longer on the table"));
        self.board[id].is_on_table().then_some(id).ok_or_else(gone)
    }

    /// The units on the table that this seat gives orders to.
    pub fn own_units(&self) -> impl Iterator<Item = UnitId> {
        let units = self.side.into_iter().flat_map(|side| self.board.units(side));
        units.map(|(id, _)| id).filter(|id| self.plays(self.board.commander(*id)))
    }

    fn deployment(&self, unit: UnitId, typed: &str) -> Result<Order, Refusal> {
        self.on_grid()?;
        let (place, facing) = split_facing(typed)?;
        let now = &self.board[unit];
        let at = if place.is_empty() { now.at } else { square("at", &place)? };
        Ok(Order::Deploy {
            unit,
            at,
            facing: facing.unwrap_or(now.facing),
            formation: now.formation,
        })
    }

    fn formation(&self, id: UnitId, command: &Command) -> Result<Formation, Refusal> {
        let stands = self.board[id].stands;
        match (Shape::parse(command.need("formation")?)?, command.number("ranks")?) {
            (Shape::Line, Some(ranks)) => {
                Formation::line(stands, ranks).map_err(|bar| barred(self.board.name(id), bar))
            }
            (shape, _) => Ok(Formation::of(shape, stands)),
        }
    }

    fn advance(
        &self,
        side: u8,
        line: Option<&str>,
        squares: Option<u32>,
    ) -> Result<Order, Refusal> {
        let units = match line {
            Some(name) => self.board.line(self.person(side, name)?).map(|(id, _)| id).collect(),
            None => self.own_units().collect(),
        };
        Ok(Order::Advance {
            units,
            squares: squares.map_or(FULL_MOVE, |squares| squares.min(FULL_MOVE.into()) as u8),
        })
    }

    fn errand(&self, side: u8, command: &Command) -> Result<Order, Refusal> {
        let errand = Errand::parse(command.need("task")?)?;
        let named = command.get("send").map(Retainer::parse).transpose()?;
        let sent = |who: PersonId, needs_skill: bool| {
            let mut household = self.board[who].household();
            let usual = if needs_skill { household.next_back() } else { household.next() };
            let none_left =
                || Refusal::rule("M17", format!("{} has no retainer left.", self.board.who(who)));
            named.or(usual).ok_or_else(none_left)
        };
        let asked =
            || self.board.question.map(|question| question.who).filter(|who| self.plays(*who));
        let asked =
            || asked().ok_or(Refusal::not_now("No die or card of yours waits for a retainer."));
        match errand {
            Errand::Nothing => Ok(Order::Answer(Answer::Accept)),
            Errand::Save => Ok(Order::Answer(Answer::Save(sent(asked()?, true)?))),
            Errand::Again => Ok(Order::Answer(Answer::Again(sent(asked()?, false)?))),
            Errand::Redraw => {
                let first = self.seat().and_then(|seat| self.board.played_by(seat).next());
                let who = match (command.get("unit"), first) {
                    (None, Some(first)) => first,
                    _ => self.person(side, command.need("unit")?)?,
                };
                Ok(Order::Redraw(who, sent(who, false)?))
            }
            _ => {
                self.in_go()?;
                let unit = self.unit(side, command.need("unit")?)?;
                self.command(
                    side,
                    errand.name(),
                    command,
                    Some(sent(self.board.commander(unit), true)?),
                )
            }
        }
    }

    /// A command to the unit named, or else to the only one that can obey it.
    fn command(
        &self,
        side: u8,
        verb: &str,
        command: &Command,
        by: Option<Retainer>,
    ) -> Result<Order, Refusal> {
        let order = |unit: UnitId| {
            let order = Order::Command { unit, act: self.act(unit, verb, command)?, by };
            self.vet(&order).map(|()| order)
        };
        if let Some(name) = command.get("unit") {
            return order(self.unit(side, name)?);
        }
        if self.board.active != side {
            return Err(Refusal::not_now(format!(
                "It is {}'s go.",
                self.board.side_name(self.board.active)
            )));
        }
        command.get("target").map(|target| self.target(side, target)).transpose()?;
        let able: Vec<UnitId> = self.own_units().filter(|unit| order(*unit).is_ok()).collect();
        match able[..] {
            [only] => order(only),
            [] => Err(Refusal::not_now(format!(
                "None of your units can do that. Add {} to hear why.",
                code("unit:")
            ))),
            _ => {
                let names = either(able.iter().map(|id| self.board.name(*id)));
                Err(Refusal::unreadable(format!("Say which with {} {names}.", code("unit:"))))
            }
        }
    }

    fn act(&self, id: UnitId, verb: &str, command: &Command) -> Result<Act, Refusal> {
        let (board, unit) = (&self.board, &self.board[id]);
        let target = || self.target(id.side, command.need("target")?);
        let shoots = verb == "shoot"
            || (verb == "attack" && unit.shoots() && !(board.is_grid() && board.is_engaged(id)));
        Ok(match verb {
            "rest" | "reorder" if !board.is_grid() => Act::Declare(Duty::Reorder),
            _ if !board.is_grid() => {
                Act::Declare(if shoots { Duty::Shoot } else { Duty::Manoeuvre })
            }
            _ if shoots => {
                let (first, second) =
                    (target()?, command.get("second").map(|name| self.target(id.side, name)));
                Act::Shoot(first, second.transpose()?.filter(|second| *second != first))
            }
            "attack" | "charge" => Act::Charge(target()?),
            "rest" | "reorder" => Act::Reorder,
            "hold" => Act::Hold,
            "form" => {
                let to = command.get("to").map(|to| square("to", to)).transpose()?;
                Act::Form(self.formation(id, command)?, to.unwrap_or(unit.at))
            }
            _ => self.movement(id, command.need("to")?)?,
        })
    }

    /// A square, a way to go with or without a distance, or an enemy to go towards; then perhaps a
    /// facing.
    fn movement(&self, id: UnitId, typed: &str) -> Result<Act, Refusal> {
        let (board, unit, survey) =
            (&self.board, &self.board[id], Survey::new(&self.board, id.side));
        let (place, facing) = split_facing(typed)?;
        let (way, squares) = split_distance(&place);
        let heading = match way.as_str() {
            ahead if AHEAD.contains(&ahead) => Some(unit.facing),
            "right" => Some(unit.facing.turned(2)),
            "back" => Some(unit.facing.turned(4)),
            "left" => Some(unit.facing.turned(6)),
            compass => Facing::parse(compass).ok(),
        };
        let blocked = || barred(board.name(id), Bar("M25", "can get no further that way"));
        let to = if place.is_empty() {
            unit.at
        } else if let Some(to) = Square::parse(&place) {
            if to != unit.at && survey.moves(id, unit.pace()).all(|at| at != to) {
                let nearest =
                    survey.nearest(id, to).map(|at| format!(" The nearest square is {at}."));
                let (name, hint) = (board.name(id), nearest.unwrap_or_default());
                let why = format!(
                    "{name} cannot get to {to}: it is too far, taken, or next to an enemy.{hint}"
                );
                return Err(Refusal::rule("M25", why));
            }
            to
        } else if let Some(heading) = heading {
            survey.farthest(id, heading, squares.unwrap_or(u32::MAX)).ok_or_else(blocked)?
        } else {
            let wanted =
                "a square such as F5, a way such as ahead or north-east, or an enemy to go towards";
            let goal =
                self.target(id.side, &place).map_err(|_| Refusal::value("to", typed, wanted))?;
            survey.nearest(id, board[goal].at).ok_or_else(blocked)?
        };
        Ok(Act::Move(to, facing.unwrap_or_else(|| board.facing_after(id, to))))
    }
}

/// Takes apart "F5 facing north-east", "F5 NE" and "face west".
fn split_facing(typed: &str) -> Result<(String, Option<Facing>), Refusal> {
    let words = fold(typed);
    let padded = format!(" {words}");
    let said = [" facing ", " face ", " turn "].iter().find_map(|word| padded.split_once(word));
    match said.or(words.split_once(' ').filter(|(place, _)| Square::parse(place).is_some())) {
        Some((place, facing)) => Ok((place.trim().to_owned(), Some(Facing::parse(facing)?))),
        None => Ok((words, None)),
    }
}

/// Takes apart "ahead 1" and "2 north".
fn split_distance(typed: &str) -> (String, Option<u32>) {
    let words = fold(typed);
    let way: Vec<&str> = words.split(' ').filter(|word| word.parse::<u32>().is_err()).collect();
    (way.join(" "), words.split(' ').find_map(|word| word.parse().ok()))
}
