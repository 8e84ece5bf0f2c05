//! The pieces that the GM can read and change.

use std::sync::Arc;

use super::Medieval;
use super::field::board::Phase;
use super::field::formation::{Formation, Shape};
use super::field::grid::Facing;
use super::field::pieces::{Banner, Fate, PersonId, Retainer, State, UnitId};
use super::orders::legal::barred;
use super::orders::read::square;
use super::play::Play;
use crate::rules::seam::{Audience, Card, Command, Piece, Refusal};
use crate::text::names::{self, same};

#[derive(Clone, Copy)]
pub enum Thing {
    Campaign,
    Side(u8),
    Unit(UnitId),
    Person(PersonId),
}

const CAMPAIGN: &[&str] = &["go", "turns_apart", "turns_quiet"];
const SIDE: &[&str] = &["points", "cost", "break_point", "lost", "camp", "warlord"];
const UNIT: &[&str] =
    &["at", "stands", "morale", "formation", "status", "facing", "hits", "commander"];
const PERSON: &[&str] = &["rank", "cards", "markers", "status", "retainers", "with", "banner"];

fn number(field: &str, typed: &str, least: u8, most: u8) -> Result<u8, Refusal> {
    let number = typed.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        Refusal::value(field, typed, format!("a whole number from {least} to {most}"))
    })
}

impl Medieval {
    /// A name that is taken already gets its side's name in front.
    pub(super) fn things(&self) -> Vec<Piece<Thing>> {
        let board = &self.board;
        let mut pieces =
            vec![Piece { name: "campaign".to_owned(), id: Thing::Campaign, fields: CAMPAIGN }];
        pieces.extend((0..2).map(|side| Piece {
            name: board.side_name(side).into(),
            id: Thing::Side(side),
            fields: SIDE,
        }));
        let mut taken: Vec<String> = pieces.iter().map(|piece| names::fold(&piece.name)).collect();
        for side in 0..2 {
            let persons =
                board.persons(side).map(|(id, _)| (board.who(id), Thing::Person(id), PERSON));
            let units =
                board.roll_call(side).map(|(id, _)| (board.name(id), Thing::Unit(id), UNIT));
            for (name, id, fields) in persons.chain(units) {
                let folded = names::fold(name);
                let name = if taken.contains(&folded) {
                    format!("{} {name}", board.side_name(side))
                } else {
                    name.into()
                };
                taken.push(folded);
                pieces.push(Piece { name, id, fields });
            }
        }
        pieces
    }

    pub(super) fn value(&self, thing: Thing, field: &str) -> String {
        let (board, none) = (&self.board, || "none".to_owned());
        match thing {
            Thing::Campaign => match field {
                "turns_apart" => board.lull.turns_apart.to_string(),
                "turns_quiet" => board.lull.turns_quiet.to_string(),
                _ if board.turn == 0 => none(),
                _ => board.side_name(board.active).to_owned(),
            },
            Thing::Side(side) => match (field, board.army(side)) {
                ("points", _) => self.purses[usize::from(side)].total.to_string(),
                ("cost", army) => army.cost.to_string(),
                ("break_point", army) => army.break_point.to_string(),
                ("lost", _) => board.lost(side).to_string(),
                ("camp", army) if board.is_grid() && !army.units.is_empty() => {
                    army.camp.to_string()
                }
                ("warlord", army) if !army.units.is_empty() => {
                    board.who(board.warlord(side)).to_owned()
                }
                _ => none(),
            },
            Thing::Unit(id) => match (field, &board[id]) {
                ("at", unit) if board.is_grid() && unit.is_on_table() => unit.at.to_string(),
                ("stands", unit) => unit.stands.to_string(),
                ("morale", unit) => unit.morale.to_string(),
                ("formation", unit) => unit.formation.shape.name().to_owned(),
                ("status", unit) => unit.state.name().to_owned(),
                ("facing", unit) => unit.facing.name().to_owned(),
                ("hits", unit) => unit.hits.to_string(),
                ("commander", _) => board.who(board.commander(id)).to_owned(),
                _ => none(),
            },
            Thing::Person(id) => match (field, &board[id]) {
                ("rank", person) => person.rank.to_string(),
                ("cards", person) => person.cards.to_string(),
                ("markers", person) => person.markers.to_string(),
                ("status", person) => person.fate.name().to_owned(),
                ("retainers", person) if person.household().next().is_some() => {
                    person.household().map(Retainer::name).collect::<Vec<_>>().join(" ")
                }
                ("with", person) if person.is_free() => {
                    board.name(UnitId { side: id.side, n: person.with }).to_owned()
                }
                ("banner", person) => match person.banner {
                    Banner::With(n) => board.name(UnitId { side: id.side, n }).to_owned(),
                    Banner::Taken(_) => "taken".to_owned(),
                    Banner::Fallen => "fallen".to_owned(),
                },
                _ => none(),
            },
        }
    }
}

impl Play<'_, '_> {
    pub(super) fn edit(&mut self, thing: Thing, field: &str, value: &str) -> Result<(), Refusal> {
        if matches!(self.game.board.phase, Phase::Lobby | Phase::Over) {
            return Err(Refusal::not_now(
                "Pieces can be changed only between the start and the end.",
            ));
        }
        let (name, side) = match thing {
            Thing::Campaign => {
                self.edit_campaign(field, value).map(|()| ("The battle".to_owned(), None))?
            }
            Thing::Side(side) => self
                .edit_side(side, field, value)
                .map(|()| (self.game.board.side_name(side).into(), Some(side)))?,
            Thing::Unit(id) => self
                .edit_unit(id, field, value)
                .map(|()| (self.game.board.name(id).into(), Some(id.side)))?,
            Thing::Person(id) => self
                .edit_person(id, field, value)
                .map(|()| (self.game.board.who(id).into(), Some(id.side)))?,
        };
        let line = format!(
            "{name}: the GM has set {} to {}.",
            field.replace('_', " "),
            self.game.value(thing, field)
        );
        match side.filter(|_| self.game.board.turn == 0 || field == "points") {
            Some(side) => self.confide(side, |_| Card::note(line.clone())),
            None => self.step.note(Audience::All, || line),
        }
        self.run();
        Ok(())
    }

    fn in_battle(&self) -> Result<(), Refusal> {
        (self.game.board.turn > 0)
            .then_some(())
            .ok_or(Refusal::not_now("That can be changed once the armies have met."))
    }

    fn on_grid(&self) -> Result<(), Refusal> {
        self.game
            .board
            .is_grid()
            .then_some(())
            .ok_or(Refusal::not_now("With real figures the bot keeps no squares."))
    }

    fn edit_campaign(&mut self, field: &str, value: &str) -> Result<(), Refusal> {
        self.in_battle()?;
        let lull = &mut self.game.board.lull;
        match field {
            "turns_apart" => (lull.turns_apart, lull.begun) = (number(field, value, 0, 2)?, true),
            "turns_quiet" => (lull.turns_quiet, lull.begun) = (number(field, value, 0, 4)?, true),
            _ => {
                return Err(Refusal::not_now(format!(
                    "End a go with {}.",
                    crate::text::code("/gm close")
                )));
            }
        }
        Ok(())
    }

    fn edit_side(&mut self, side: u8, field: &str, value: &str) -> Result<(), Refusal> {
        if field == "points" {
            Arc::make_mut(&mut self.game.purses[usize::from(side)]).total =
                number(field, value, 20, 150)?.into();
            return Ok(());
        }
        if self.game.board.army(side).units.is_empty() {
            return Err(Refusal::not_now("That side has no army yet."));
        }
        if field == "camp" {
            self.on_grid()?;
        }
        let board = &mut self.game.board;
        match field {
            "cost" => board.army_mut(side).cost = Command::parse_number(field, value)?,
            "break_point" => {
                board.army_mut(side).break_point = Command::parse_number(field, value)?
            }
            "lost" => {
                let adjustment = Command::parse_number(field, value)? as i32
                    - board.lost_before_edits(side) as i32;
                board.army_mut(side).adjustment = adjustment;
            }
            "camp" => board.army_mut(side).camp = square(field, value)?,
            _ => self.game.board.army_mut(side).warlord = self.commanding(side, value)?,
        }
        Ok(())
    }

    fn commanding(&self, side: u8, typed: &str) -> Result<u8, Refusal> {
        let board = &self.game.board;
        let persons = board.persons(side).filter(|(_, person)| person.commands());
        Ok(names::find(
            "personality in command",
            typed,
            persons.map(|(id, _)| (board.who(id), id.n)),
        )?)
    }

    fn edit_unit(&mut self, id: UnitId, field: &str, value: &str) -> Result<(), Refusal> {
        match field {
            "at" => {
                self.on_grid()?;
                let (board, at) = (&mut self.game.board, square(field, value)?);
                if board.turn == 0 {
                    board.may_deploy(id, at).map_err(|bar| barred(board.name(id), bar))?;
                }
                if let Some(other) = board.unit_at(at).filter(|other| *other != id) {
                    return Err(Refusal::rule(
                        "M24",
                        format!("{} stand at {at} already.", board.name(other)),
                    ));
                }
                board[id].at = at;
            }
            "stands" => match number(field, value, 0, 12)? {
                0 => return self.set_state(id, State::Destroyed),
                stands => {
                    if !self.game.board[id].is_on_table() {
                        self.set_state(id, State::Steady)?;
                    }
                    let unit = &mut self.game.board[id];
                    (unit.stands, unit.bought) = (stands, unit.bought.max(stands));
                    if unit.formation.width < stands.min(2) {
                        unit.formation = Formation::of(unit.formation.shape, stands);
                    }
                }
            },
            "status" => return self.set_state(id, State::parse(value)?),
            "formation" => {
                let (board, shape) = (&mut self.game.board, Shape::parse(value)?);
                board[id].may_form(shape).map_err(|bar| barred(board.name(id), bar))?;
                board[id].formation = Formation::of(shape, board[id].stands);
            }
            "morale" => self.game.board[id].morale = number(field, value, 1, 30)?,
            "facing" => self.game.board[id].facing = Facing::parse(value)?,
            "hits" => {
                self.game.board[id].hits =
                    number(field, value, 0, self.game.board.options.hits_per_stand - 1)?
            }
            _ => self.game.board[id].commander = self.commanding(id.side, value)?,
        }
        Ok(())
    }

    fn set_state(&mut self, id: UnitId, state: State) -> Result<(), Refusal> {
        if !matches!(state, State::Steady | State::Disordered) {
            self.in_battle()?;
            self.remove(id, state, None);
            return Ok(());
        }
        let board = &mut self.game.board;
        if !board[id].is_on_table() && board.is_grid() && board.unit_at(board[id].at).is_some() {
            return Err(Refusal::not_now(
                "Another unit stands where they fell. Set their field at first.",
            ));
        }
        (board[id].state, board[id].stands) = (state, board[id].stands.max(1));
        Ok(())
    }

    fn edit_person(&mut self, id: PersonId, field: &str, value: &str) -> Result<(), Refusal> {
        let board = &self.game.board;
        let unit = || {
            names::find(
                "unit",
                value,
                board.units(id.side).map(|(unit, _)| (board.name(unit), unit.n)),
            )
        };
        match field {
            "rank" => self.game.board[id].rank = number(field, value, 1, 10)?,
            "markers" => self.game.board[id].markers = number(field, value, 0, 99)?,
            "with" => self.game.board[id].with = unit()?,
            "banner" if same(value, "fallen") => self.game.board[id].banner = Banner::Fallen,
            "banner" => self.game.board[id].banner = Banner::With(unit()?),
            "retainers" => {
                let mut retainers = [false; 3];
                for word in
                    names::fold(value).split(' ').filter(|word| !["none", "and"].contains(word))
                {
                    retainers[Retainer::parse(word)? as usize] = true;
                }
                self.game.board[id].retainers = retainers;
            }
            "cards" => {
                let (cards, held) =
                    (usize::from(number(field, value, 0, 12)?), usize::from(board[id].cards));
                self.in_battle()?;
                self.give_cards(id, cards.saturating_sub(held));
                self.game.deck.discard_to(id, cards);
                self.recount(id.side);
            }
            _ => {
                self.in_battle()?;
                self.befall(id, Fate::parse(value)?, None);
            }
        }
        Ok(())
    }
}
