//! Finding the order that a typed command means.

pub mod places;

use self::places::{find_place, find_sector, find_sectors, find_unit};
use super::Skyrim;
use super::check::attack::tunnels;
use super::check::powers::check_takes_target;
use super::check::{Illegal, IllegalAlliance, check_started, choosable, droppable, own_hold};
use super::order::{Order, OrderVerb, PowerUse, TurnStep};
use super::state::{Hold, Power, Sector, Talent, Unit, War};
use super::text::refusals;
use super::view::View;
use crate::rules::kit::named::Named;
use crate::rules::seam::{Command, Refusal};
use crate::rules::skeleton::Parse;
use crate::text::{names, typed};

/// The verbs that a queue takes, each with the option that the rest of the line fills.
pub const QUEUED: [(&str, OrderVerb, &str); 8] = [
    ("move", OrderVerb::Move, "to"),
    ("attack", OrderVerb::Attack, "target"),
    ("castle", OrderVerb::Castle, "unit"),
    ("rest", OrderVerb::Meditate, "unit"),
    ("meditate", OrderVerb::Meditate, "at"),
    ("ultimate", OrderVerb::Ultimate, "sectors"),
    ("ride", OrderVerb::Ride, "to"),
    ("power", OrderVerb::Power, "name"),
];
/// The word that empties a queue.
pub const CLEAR: &str = "clear";

impl Parse for Skyrim {
    fn parse(view: &View, command: &Command) -> Result<Order, Refusal> {
        let war = &*view.war;
        let refuse = |why| refusals::refusal(&war.map, why);
        let me = own_hold(view).map_err(refuse)?;
        let verb = OrderVerb::called(&command.verb).ok_or_else(refusals::unknown_order)?;
        if verb != OrderVerb::Talent {
            check_started(war).map_err(refuse)?;
        }
        let hold = if war.player() == me { war.turn.hold } else { me };
        let order = Reader { view, war, me, hold, command }.order(verb)?;
        Ok(through_tunnel(war, order))
    }
}

/// While a move of 3 is proposed, attacking or claiming another's Dwemer hold means the tunnel
/// (S18).
fn through_tunnel(war: &War, order: Order) -> Order {
    let target = match &order {
        Order::Play(TurnStep::Attack { target, .. }) => *target,
        Order::Play(TurnStep::Claim(sectors)) if sectors.len() == 1 => sectors[0],
        _ => return order,
    };
    if tunnels(war).contains(&target) { Order::Play(TurnStep::Tunnel(target)) } else { order }
}

/// One command, and who typed it.
struct Reader<'a> {
    view: &'a View,
    war: &'a War,
    me: Hold,
    /// Whose units it names: another Hold's, under Bend Will.
    hold: Hold,
    command: &'a Command,
}

impl Reader<'_> {
    fn order(&self, verb: OrderVerb) -> Result<Order, Refusal> {
        let (war, command) = (self.war, self.command);
        let place = |option| find_place(war, command.need(option)?);
        Ok(match verb {
            OrderVerb::Move => Order::Play(TurnStep::Move { to: place("to")?, unit: self.unit()? }),
            OrderVerb::Attack => {
                Order::Play(TurnStep::Attack { target: place("target")?, unit: self.unit()? })
            }
            OrderVerb::Castle => Order::Play(TurnStep::Castle { leader: self.leader()? }),
            OrderVerb::Meditate => {
                Order::Play(TurnStep::Meditate { leader: self.leader()?, at: self.sector("at")? })
            }
            OrderVerb::Ultimate => {
                Order::Play(TurnStep::Ultimate { sectors: self.sectors("sectors")? })
            }
            OrderVerb::Ride => Order::Play(TurnStep::Ride {
                leader: self.leader()?,
                to: find_sector(&war.map, command.need("to")?)?,
            }),
            OrderVerb::Power => Order::Play(TurnStep::Power(self.power_use()?)),
            OrderVerb::Capital => Order::Play(TurnStep::Capital(self.sector("to")?)),
            OrderVerb::Defend => Order::Play(TurnStep::Defend),
            OrderVerb::Claim => match self.sectors("sectors")? {
                none if none.is_empty() => Order::Play(TurnStep::Accept),
                sectors => Order::Play(TurnStep::Claim(sectors)),
            },
            OrderVerb::Reroll => Order::Play(TurnStep::Reroll),
            OrderVerb::Cancel => Order::Play(TurnStep::Cancel),
            OrderVerb::Queue => self.queue()?,
            OrderVerb::Talent => Order::Talent(self.talent()?),
            OrderVerb::Drop => Order::Drop(self.power_among(droppable(war, self.me))?),
            OrderVerb::Choose => Order::Choose(self.power_among(choosable(war, self.me))?),
            OrderVerb::Ally => {
                Order::Ally { with: self.ally()?, terms: command.get("terms").map(typed) }
            }
            OrderVerb::Break => {
                let partners = self.view.secrets.partners(war, self.me);
                Order::Break(self.partner(&partners, IllegalAlliance::NoneToBreak)?)
            }
        })
    }

    fn refuse(&self, why: Illegal) -> Refusal {
        refusals::refusal(&self.war.map, why)
    }

    fn unit(&self) -> Result<Option<Unit>, Refusal> {
        self.command.get("unit").map(|typed| find_unit(self.war, self.hold, typed)).transpose()
    }

    /// A sector stands for a Leader who is on it.
    fn leader(&self) -> Result<Option<u8>, Refusal> {
        match self.unit()? {
            None => Ok(None),
            Some(Unit::Leader(index)) => Ok(Some(index)),
            Some(Unit::Sector(sector)) => {
                let there = self.war[self.hold].leaders_on_map().filter(|(_, at)| *at == sector);
                let free = there
                    .map(|(index, _)| index)
                    .min_by_key(|index| !self.war.may_act(Unit::Leader(*index)));
                free.map(Some).ok_or_else(refusals::not_a_leader)
            }
        }
    }

    fn sector(&self, option: &str) -> Result<Option<Sector>, Refusal> {
        self.command.get(option).map(|typed| find_sector(&self.war.map, typed)).transpose()
    }

    fn sectors(&self, option: &str) -> Result<Vec<Sector>, Refusal> {
        find_sectors(&self.war.map, self.command.get(option).unwrap_or_default())
    }

    fn talent(&self) -> Result<Talent, Refusal> {
        let number = self.command.need("number")?;
        let talent = number.parse().map_or_else(|_| Talent::parse(number).ok(), Talent::numbered);
        talent.ok_or_else(|| refusals::not_a_talent("number", number))
    }

    fn power_among(
        &self,
        powers: Result<impl IntoIterator<Item = Power>, Illegal>,
    ) -> Result<Power, Refusal> {
        let powers = powers.map_err(|why| self.refuse(why))?;
        Ok(Power::parse_among(self.command.need("name")?, powers)?)
    }

    fn power_use(&self) -> Result<PowerUse, Refusal> {
        let (leader, power) = (self.leader()?, Power::parse(self.command.need("name")?)?);
        let mut usage = PowerUse { leader, ..PowerUse::of(power) };
        if let Some(target) = self.command.get("target") {
            check_takes_target(power).map_err(|why| self.refuse(why))?;
            if power.names_enemy() {
                usage.enemy = Some(self.war.find_hold(target, self.war.playing())?);
            } else {
                usage.sectors = self.sectors("target")?;
            }
        }
        Ok(usage)
    }

    /// The Hold named, or else the only one that has made an offer, or else the only neighbour.
    fn ally(&self) -> Result<Hold, Refusal> {
        let (war, me) = (self.war, self.me);
        if let Some(typed) = self.command.get("with") {
            return Ok(self.war.find_hold(typed, war.playing())?);
        }
        let mut likely: Vec<Hold> =
            war.playing().filter(|other| self.view.secrets.has_offered(*other, me)).collect();
        if likely.is_empty() {
            likely.extend(war.neighbours(me).iter().filter(|other| war.is_enemy(me, *other)));
        }
        self.partner(&likely, IllegalAlliance::NoNeighbour)
    }

    /// The one of these Holds that is named, or the only one.
    fn partner(&self, among: &[Hold], if_none: IllegalAlliance) -> Result<Hold, Refusal> {
        match (self.command.get("with"), among) {
            (_, []) => Err(self.refuse(Illegal::Alliance(if_none))),
            (Some(typed), _) => self
                .war
                .find_hold(typed, among.iter().copied())
                .map_err(|_| refusals::not_one_of(typed, among)),
            (None, [only]) => Ok(*only),
            (None, _) => Err(refusals::which_hold(among)),
        }
    }

    fn queue(&self) -> Result<Order, Refusal> {
        let line =
            self.command.need("order")?.trim_start_matches('/').trim_start_matches("skyrim ");
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if names::same(word, CLEAR) {
            return Ok(Order::Unqueue(None));
        }
        let (_, verb, mut option) = names::find("order", word, QUEUED.map(|row| (row.0, row)))?;
        // Options may be spelt out inside the line, as in `move to:C4 unit:2`.
        let mut inner = self.command.clone();
        for word in rest.split_whitespace() {
            let (name, value) = word.split_once(':').unwrap_or((option, word));
            let joined = format!("{} {value}", inner.get(name).unwrap_or_default());
            (inner, option) = (inner.with(name, joined), name);
        }
        match (Reader { hold: self.me, command: &inner, ..*self }).order(verb)? {
            Order::Play(step) => Ok(Order::Queue(step)),
            _ => Err(self.refuse(Illegal::NotQueueable)),
        }
    }
}
