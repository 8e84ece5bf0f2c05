//! The day's one action (T6): move, rest or fight.

use super::Asker;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::model::{Act, March, Order, PersonId, Rank, Spot, TownId, Unit};
use crate::rules::tsuke::words;
use crate::text::{code, count, either, names};

impl Asker<'_> {
    /// The unit that a command names, else the player's own character (T7).
    pub fn unit(&self, typed: Option<&str>) -> Result<Unit, Refusal> {
        let board = self.board;
        let Some(typed) = typed else {
            if !self.me().is_active() {
                let (name, fate) = (&self.me().name.full, self.me().status.name());
                return Err(Refusal::rule(
                    "T25",
                    format!("{name} is {fate}. Roll a new character with {}.", code("/tsuke roll")),
                ));
            }
            return Ok(Unit::Person(self.player.plays));
        };
        let people = board.roster(|person| person.fights_for(self.team));
        let people = || people.iter().map(|(name, id)| (name.clone(), Unit::Person(*id)));
        let guards = |town| (format!("{} garrison", board.town(town)), Unit::Garrison(town));
        let own = names::find(
            "unit",
            typed,
            people().chain(board.garrisons(self.team).into_iter().map(guards)),
        );
        let unit =
            own.or_else(|error| board.land.find(typed).map(Unit::Garrison).map_err(|_| error))?;
        let why = match unit {
            _ if board.may_order(self.player, unit) => return Ok(unit),
            Unit::Garrison(town) if board.garrison(self.team, town) == 0 => {
                format!(
                    "Your side has no garrison at {}. Troops with a character go by that character's order.",
                    board.town(town)
                )
            }
            Unit::Person(id) if board[id].seat.is_some() => {
                format!("{} has a player, who gives their orders.", board.name(id))
            }
            _ => format!("Only your leader can order {}.", words::unit(board, unit)),
        };
        Err(Refusal::rule("T7", why))
    }

    pub(super) fn character(&self, typed: Option<&str>) -> Result<PersonId, Refusal> {
        match self.unit(typed)? {
            Unit::Person(id) => Ok(id),
            Unit::Garrison(_) => {
                Err(Refusal::unreadable("A garrison cannot do that. Name a character."))
            }
        }
    }

    pub(super) fn town_of(&self, unit: Unit) -> Result<TownId, Refusal> {
        let (spot, name) = (self.board.spot_of(unit), words::unit(self.board, unit));
        spot.town().ok_or_else(|| {
            let left = spot.next_town().map_or(0, |(_, left)| left);
            let place = self.board.land.place(spot);
            Refusal::rule(
                "T9",
                format!(
                    "{name} is {place}, and can do nothing else for {} more.",
                    count(left, "day")
                ),
            )
        })
    }

    pub(super) fn march(
        &self,
        command: &Command,
        option: &str,
        attack: bool,
    ) -> Result<Order, Refusal> {
        let (board, unit) = (self.board, self.unit(command.get("unit"))?);
        let (from, typed) = (self.town_of(unit)?, command.need(option)?);
        let to = if attack { self.battlefield(typed)? } else { board.land.find(typed)? };
        let (name, forced) = (words::unit(board, unit), command.flag("forced")?.unwrap_or(false));
        let Some(leg) = board.land.first_leg(from, to, false) else {
            if attack {
                return self.give_battle(unit);
            }
            let mend = format!("Name another town, or stay with {}.", code("/tsuke wait"));
            return Err(Refusal::rule(
                "T9",
                format!("{name} is already at {}. {mend}", board.town(to)),
            ));
        };
        if forced && leg.days == 1 {
            let why = format!(
                "The road to {} takes one day, so a forced march gains nothing. Leave out {}.",
                board.town(leg.to),
                code("forced:")
            );
            return Err(Refusal::rule("T13", why));
        }
        let (troops, most) = (command.number("troops")?, board.most_troops(self.team, unit));
        let going = troops.unwrap_or_else(|| board.usual_troops(self.team, unit));
        if going > most {
            return Err(Refusal::rule(
                "T10",
                format!("{name} can take {} at most.", count(most, "troop")),
            ));
        }
        if going == 0 && (attack || matches!(unit, Unit::Garrison(_))) {
            let mend = match most {
                0 => format!(
                    "Go with {}, or challenge someone with {}.",
                    code("/move"),
                    code("/duel")
                ),
                _ => format!("Say how many go, up to {most}, with {}.", code("troops:")),
            };
            return Err(Refusal::rule("T10", format!("That needs troops. {mend}")));
        }
        // A garrison's number is fixed now, so that troops who join it later do not go too.
        let troops = troops.or(matches!(unit, Unit::Garrison(_)).then_some(going));
        Ok(Order::Plan(unit, Act::March { march: March { to, attack }, troops, forced }))
    }

    /// A town, by its own name or that of someone who leads an army there.
    pub fn battlefield(&self, typed: &str) -> Result<TownId, Refusal> {
        let board = self.board;
        board.land.find(typed).or_else(|error| {
            let enemies = board.roster(|person| person.fights_for(self.team.enemy()));
            let id = names::find("town", typed, enemies).map_err(|_| error)?;
            let town = board[id].spot.town().filter(|_| board[id].is_in_sight_of(self.team));
            town.ok_or_else(|| {
                Refusal::rule(
                    "T11",
                    format!("You do not see {} in any town. Name a town.", board.name(id)),
                )
            })
        })
    }

    pub(super) fn battle(&self, command: &Command) -> Result<Order, Refusal> {
        let Some(typed) = command.get("target") else { return self.give_battle(self.unit(None)?) };
        let town = self.battlefield(typed)?;
        let units = self.board.units(self.player).into_iter();
        let mut there = units.filter(|unit| self.board.spot_of(*unit) == Spot::Town(town));
        let unit = there.next().ok_or_else(|| {
            let (name, verb) = (self.board.town(town), code("/attack"));
            Refusal::rule(
                "T22",
                format!("You have nobody at {name}. To march there and fight, use {verb}."),
            )
        })?;
        self.give_battle(unit)
    }

    fn give_battle(&self, unit: Unit) -> Result<Order, Refusal> {
        let town = self.town_of(unit)?;
        let (spot, name) = (Spot::Town(town), self.board.town(town));
        if !self.board.holds(self.team, town) {
            let why = format!(
                "Your side has no troops at {name}. Characters fight with {}.",
                code("/duel")
            );
            return Err(Refusal::rule("T22", why));
        }
        if self.board.fit_at(self.team, spot) == 0 {
            return Err(Refusal::rule(
                "T15",
                format!("The troops at {name} are weary, and cannot fight until tomorrow."),
            ));
        }
        Ok(Order::Plan(unit, Act::Battle))
    }

    pub(super) fn wait(&self, command: &Command) -> Result<Order, Refusal> {
        let unit = self.unit(command.get("unit"))?;
        self.town_of(unit).map(|_| Order::Plan(unit, Act::Wait))
    }

    pub(super) fn rest(&self, command: &Command) -> Result<Order, Refusal> {
        let (board, id) = (self.board, self.character(command.get("unit"))?);
        let (town, troops) = (self.town_of(Unit::Person(id))?, command.number("troops")?);
        let Some(typed) = command.get("recall") else {
            return troops.map_or(Ok(Order::Plan(Unit::Person(id), Act::REST)), |_| {
                Err(Refusal::Missing("recall".into()))
            });
        };
        if !board.may_recall(id) {
            return Err(Refusal::rule(
                "T15",
                format!("{} is no commander, and cannot recall troops.", board.name(id)),
            ));
        }
        let open = board.recallable(self.team, town);
        let recall = match names::same(typed, "all") {
            true => open.clone(),
            false => Self::several(typed, |name| Ok(board.land.find(name)?))?,
        };
        let closed = recall.iter().find(|from| !open.contains(from));
        if closed.is_some() || recall.is_empty() {
            let mend = match open.is_empty() {
                true => "No garrison can be recalled from here.".to_owned(),
                false => {
                    format!("You can recall {}.", either(open.iter().map(|town| board.town(*town))))
                }
            };
            let cause = closed.map(|from| self.why_not_recalled(*from, town)).unwrap_or_default();
            return Err(Refusal::rule("T15", format!("{cause}{mend}")));
        }
        let most: u32 = recall.iter().map(|from| board.garrison(self.team, *from)).sum();
        if troops.is_some_and(|troops| !(1..=most).contains(&troops)) {
            return Err(Refusal::rule(
                "T15",
                format!("You can recall from 1 to {most} troops from there."),
            ));
        }
        Ok(Order::Plan(Unit::Person(id), Act::Rest { recall, troops }))
    }

    fn why_not_recalled(&self, from: TownId, to: TownId) -> String {
        let (name, days) = (self.board.town(from), self.board.land.days(to, from));
        match days {
            _ if self.board.garrison(self.team, from) == 0 => {
                format!("Your side has no garrison at {name}. ")
            }
            0 => format!("The garrison of {name} is here already. "),
            1..=3 => format!("Enemy troops are in the way from {name}. "),
            _ => format!("{name} is {days} days away, and a recall reaches 3. "),
        }
    }

    pub(super) fn duel(&self, command: &Command) -> Result<Order, Refusal> {
        let (board, id) = (self.board, self.character(command.get("unit"))?);
        self.town_of(Unit::Person(id))?;
        let target = self.foe(command.need("target")?)?;
        // T11: these words must not depend on where the target is.
        if !self.faces(id, target) {
            return Err(Refusal::rule(
                "T11",
                format!(
                    "You do not see {} here. A duel is fought in one town.",
                    board.name(target)
                ),
            ));
        }
        let champion = command.get("champion").map(|typed| self.champion(typed)).transpose()?;
        if let Some(absent) = champion.filter(|champion| board[*champion].spot != board[id].spot) {
            return Err(Refusal::rule(
                "T18",
                format!("{} is not here to stand in.", board.name(absent)),
            ));
        }
        Ok(Order::Plan(Unit::Person(id), Act::Duel { target, champion }))
    }

    pub fn foe(&self, typed: &str) -> Result<PersonId, Refusal> {
        let foes = self.board.roster(|person| person.is_active() && person.team != Some(self.team));
        names::find("enemy or encounter you know of", typed, foes).map_err(|error| {
            match self.friend(typed) {
                Ok(id) => Refusal::unreadable(format!("{} is on your side.", self.board.name(id))),
                Err(_) => error.into(),
            }
        })
    }

    /// Whether someone who is not ours stands before one who is.
    pub fn faces(&self, own: PersonId, other: PersonId) -> bool {
        let other = &self.board[other];
        other.is_active() && other.is_in_sight_of(self.team) && other.spot == self.board[own].spot
    }

    /// "none" and the player's own name both mean that nobody stands in.
    pub(super) fn champion(&self, typed: &str) -> Result<PersonId, Refusal> {
        let id = if names::same(typed, "none") { self.player.plays } else { self.friend(typed)? };
        if id != self.player.plays && self.board[id].rank < Rank::Ally {
            return Err(Refusal::rule(
                "T18",
                format!("{} is no ally or bodyguard, and cannot stand in.", self.board.name(id)),
            ));
        }
        Ok(id)
    }
}
