//! Orders that cost no action: making a character, a stance, recruiting, and items.

use super::Asker;
use crate::rules::seam::{Command, Refusal};
use crate::rules::tsuke::model::{
    Board, Class, ItemKind, MAX_PEOPLE, Offer, Order, Person, PersonId, Point, Rank, Rolled,
    Status, Unit,
};
use crate::text::{code, count, names, shorten, typed};

const MAX_NAME_CHARS: usize = 40;

/// The things of several characters, as holder and slot. Of namesakes, the first.
pub(super) fn find_item(
    board: &Board,
    holders: &[PersonId],
    wanted: &str,
) -> Result<(PersonId, usize), Refusal> {
    let mut things: Vec<(&str, (PersonId, usize))> = Vec::new();
    for &id in holders {
        for (slot, item) in board.things_of(id).enumerate() {
            if things.iter().all(|(name, _)| *name != item.name) {
                things.push((&item.name, (id, slot)));
            }
        }
    }
    Ok(names::find("item at hand", wanted, things)?)
}

impl Asker<'_> {
    pub fn may_roll(&self) -> bool {
        let has_room =
            self.board.people.last().is_some_and(|last| last.id.index() + 1 < MAX_PEOPLE);
        self.me().rank != Rank::Leader && (self.player.fresh || !self.me().is_active()) && has_room
    }

    /// The dice of a character that may still be changed.
    pub fn fresh_dice(&self) -> Option<Rolled> {
        self.player.rolled.filter(|it| {
            self.player.fresh && it.person == self.player.plays && self.me().is_active()
        })
    }

    fn settled(&self) -> Refusal {
        let why = match self.me().rank {
            Rank::Leader => "A leader comes from the scenario, and is not rolled.",
            _ => {
                "You keep the character that you have. A new one is rolled only when yours is slain or captured."
            }
        };
        Refusal::rule("T3", why)
    }

    pub(super) fn roll(&self, command: &Command) -> Result<Order, Refusal> {
        if !self.may_roll() {
            return Err(self.settled());
        }
        let kept = self
            .player
            .rolled
            .filter(|it| matches!(self.board[it.person].status, Status::Active | Status::Gone));
        let class = match command.get("class") {
            Some(class) => {
                names::find("class", class, Class::ALL.map(|class| (class.name(), class)))?
            }
            None => kept.map_or(Class::Samurai, |rolled| rolled.class),
        };
        Ok(Order::Class {
            class,
            name: command.get("name").map(|name| typed(&shorten(name, MAX_NAME_CHARS))),
        })
    }

    pub(super) fn point(&self, command: &Command) -> Result<Order, Refusal> {
        let rolled = self.fresh_dice().ok_or_else(|| {
            Refusal::rule(
                "T3",
                "A point is moved only in a rolled character, before its first day ends or it spends anything.",
            )
        })?;
        let ways =
            [("body", Some(Point::ToBody)), ("damage", Some(Point::ToDamage)), ("none", None)];
        let point = names::find("way to move the point", command.need("to")?, ways)?;
        match (Rolled { point, ..rolled }).stats() {
            Some(_) => Ok(Order::Point(point)),
            None => Err(Refusal::rule(
                "T3",
                "A moved point cannot take Damage above 5 or below 1, or Body above 20.",
            )),
        }
    }

    pub(super) fn take_over(&self, command: &Command) -> Result<Order, Refusal> {
        if !self.may_roll() {
            return Err(self.settled());
        }
        let free =
            self.board.free_bodyguards(self.team).map(|person| (&person.name.full, person.id));
        Ok(Order::TakeOver(names::find("free bodyguard", command.need("bodyguard")?, free)?))
    }

    /// What is not named stays as it was.
    pub(super) fn stance(&self, command: &Command) -> Result<Order, Refusal> {
        let mut stance = self.player.stance.clone();
        if command.flag("reset")? == Some(true) {
            stance = Default::default();
        }
        stance.withdraw_body = command.number("withdraw_body")?.or(stance.withdraw_body);
        stance.withdraw_troops = command.number("withdraw_troops")?.or(stance.withdraw_troops);
        stance.champion = command
            .get("champion")
            .map(|typed| self.champion(typed))
            .transpose()?
            .or(stance.champion);
        match command.get("rearguard") {
            None => {}
            Some(none) if names::same(none, "none") => {
                (stance.rearguard, stance.rearguard_troops) = (Vec::new(), 0)
            }
            Some(troops) if troops.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                stance.rearguard_troops = Command::parse_number("rearguard", troops)?;
            }
            Some(people) => stance.rearguard = Self::several(people, |name| self.friend(name))?,
        }
        Ok(Order::Stance(stance))
    }

    /// The player's characters who stand before an encounter that the side has met, their own
    /// first.
    pub fn envoys(&self, ally: &Person) -> impl Iterator<Item = PersonId> {
        let is_open =
            ally.is_free() && ally.was_met_by(self.team) && ally.is_in_sight_of(self.team);
        let own = Some(self.me()).filter(|me| me.is_active());
        let others = self
            .board
            .members(self.team)
            .filter(|it| it.seat.is_none() && (it.gold > 0 || self.board.follows(it).is_none()));
        let there = own
            .into_iter()
            .chain(others)
            .take_while(move |_| is_open)
            .filter(move |it| it.spot == ally.spot);
        there
            .map(|person| person.id)
            .filter(|id| self.board.may_order(self.player, Unit::Person(*id)))
    }

    pub(super) fn recruit(&self, command: &Command) -> Result<Order, Refusal> {
        let (board, typed) = (self.board, command.need("ally")?);
        let ally = &board[names::find(
            "encounter you know of",
            typed,
            board.roster(|person| person.is_free()),
        )
        .or_else(|error| {
            let taken = names::find("", typed, board.roster(|person| person.rank == Rank::Ally))
                .map_err(|_| Refusal::from(error))?;
            Err(Refusal::rule("T28", format!("{} can be recruited no more.", board.name(taken))))
        })?];
        let name = &ally.name.full;
        let by = self.envoys(ally).next().ok_or_else(|| {
            Refusal::rule(
                "T27",
                format!("You do not stand before {name}. End a day in their town first."),
            )
        })?;
        let price = ally.price().cloned().unwrap_or_default();
        let (gold, troops) = match (command.number("gold")?, command.number("troops")?) {
            (None, None) => (price.gold, price.troops),
            (gold, troops) => (gold.unwrap_or(0), troops.unwrap_or(0)),
        };
        let offer = Offer { by, ally: ally.id, gold, troops };
        if !board.can_pay(offer) {
            let at_hand = count(board.most_troops(self.team, Unit::Person(by)), "troop");
            let why = format!(
                "{} has {} gold and {at_hand}, and cannot pay that. A lower offer, with {}, goes to the GM.",
                board.name(by),
                board[by].gold,
                code("gold:")
            );
            return Err(Refusal::rule("T27", why));
        }
        Ok(Order::Recruit(offer))
    }

    pub fn lurer(&self) -> Option<PersonId> {
        let may_ask = |id| {
            self.board.commander(id) == Some(self.player.seat)
                || self.board.may_order(self.player, Unit::Person(id))
        };
        self.board
            .members(self.team)
            .filter(|person| person.lure)
            .map(|person| person.id)
            .find(|id| may_ask(*id))
    }

    pub fn can_be_lured(&self, person: &Person) -> bool {
        person.fights_for(self.team.enemy()) && person.rank == Rank::Ally
    }

    pub(super) fn lure(&self, command: &Command) -> Result<Order, Refusal> {
        let by = self
            .lurer()
            .ok_or_else(|| Refusal::rule("T28", "None of your allies has a lure left to use."))?;
        let known = self.board.roster(|person| self.can_be_lured(person));
        let target = names::find("enemy ally you know of", command.need("ally")?, known)?;
        Ok(Order::Lure { by, target: Some(target) })
    }

    /// A character, and the followers whose things they may handle.
    pub fn holders(&self, id: PersonId) -> Vec<PersonId> {
        let beside = self
            .board
            .members_at(self.team, self.board[id].spot)
            .filter(|it| it.serves == Some(id));
        std::iter::once(id).chain(beside.map(|person| person.id)).collect()
    }

    /// A friend in the same town, or on the same stretch of road.
    fn companion(&self, of: PersonId, typed: &str) -> Result<PersonId, Refusal> {
        let (board, id) = (self.board, self.friend(typed)?);
        if board[id].spot != board[of].spot {
            let place = board.land.place(board[id].spot);
            return Err(Refusal::rule(
                "T4",
                format!("{} is {place}. You must be in one town.", board.name(id)),
            ));
        }
        Ok(id)
    }

    pub(super) fn use_item(&self, command: &Command) -> Result<Order, Refusal> {
        let user = self.character(command.get("unit"))?;
        let (by, slot) = find_item(self.board, &self.holders(user), command.need("item")?)?;
        if let Some(item) = self.board.things_of(by).nth(slot).filter(|item| !item.is_used_up()) {
            return Err(Refusal::rule(
                "T4",
                format!("{} works for as long as it is carried, and is not used.", item.name),
            ));
        }
        let on = command.get("on").map_or(Ok(user), |typed| self.companion(user, typed))?;
        Ok(Order::Use { by, slot, on })
    }

    pub(super) fn give(&self, command: &Command) -> Result<Order, Refusal> {
        let (board, giver) = (self.board, self.character(command.get("unit"))?);
        let (to, gold) =
            (self.companion(giver, command.need("to")?)?, command.number("gold")?.unwrap_or(0));
        let mut holders = self.holders(giver);
        holders.retain(|id| *id != to);
        let item =
            command.get("item").map(|typed| find_item(board, &holders, typed)).transpose()?;
        let richest = holders.iter().copied().find(|id| board[*id].gold >= gold).unwrap_or(giver);
        let (by, slot) = item.map_or((richest, None), |(by, slot)| (by, Some(slot)));
        if by == to {
            return Err(Refusal::unreadable(format!("Name someone else with {}.", code("to:"))));
        }
        if gold == 0 && slot.is_none() {
            return Err(Refusal::unreadable(format!(
                "Say what to give, with {} or {}.",
                code("gold:"),
                code("item:")
            )));
        }
        if gold > board[by].gold {
            return Err(Refusal::rule(
                "T4",
                format!("{} has only {} gold.", board.name(by), board[by].gold),
            ));
        }
        if slot
            .and_then(|slot| board.things_of(by).nth(slot))
            .is_some_and(|item| item.kind == ItemKind::Curse)
        {
            return Err(Refusal::rule(
                "T4",
                "A curse cannot be given away. A spell or the GM can lift it.",
            ));
        }
        Ok(Order::Give { by, to, gold, slot })
    }
}
