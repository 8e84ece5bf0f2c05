//! Orders in words: on a button, in a receipt and in the list of those that stand.

use crate::rules::seam::{Given, Label};
use crate::rules::skyrim::View;
use crate::rules::skyrim::fight::Assault;
use crate::rules::skyrim::model::{Casting, Order, Play, Power, Sector, Terrain, Unit, War};
use crate::rules::skyrim::play::Purpose;
use crate::rules::skyrim::powers::COOLDOWN;
use crate::text::{capital, count, percent};

const MORE: &str = "Powers, building and alliances";

impl War {
    /// What is worth knowing of a sector: "Eastmarch, castle, Leader".
    fn sector_text(&self, sector: Sector) -> String {
        let terrain = match self.map.terrain(sector) {
            Terrain::Land => None,
            Terrain::Dwemer => Some("Dwemer hold"),
            other => Some(other.name()),
        };
        let owner = self.map.owner(sector).map(|owner| owner.name());
        let parts = [
            owner,
            terrain,
            self.castles.contains(&sector).then_some("castle"),
            self.has_leader(sector).then_some("Leader"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// "C4 (stone)".
    fn place_text(&self, sector: Sector) -> String {
        match self.sector_text(sector) {
            nothing if nothing.is_empty() => self.map.name(sector),
            about => format!("{} ({about})", self.map.name(sector)),
        }
    }

    /// A plain sector is told by its direction from the capital: "C4 (north)".
    fn goal_text(&self, home: Sector, to: Sector) -> String {
        let place = |sector| {
            let (column, row) = self.map.position(sector);
            (2 * column as i32 + row as i32 % 2, 2 * row as i32)
        };
        let (east, south) = (place(to).0 - place(home).0, place(to).1 - place(home).1);
        let wind = |along: i32, across: i32, names: [&'static str; 2]| {
            (along.abs() * 2 > across.abs()).then(|| names[usize::from(along > 0)])
        };
        let winds = [wind(south, east, ["north", "south"]), wind(east, south, ["west", "east"])];
        let about = match (self.map.terrain(to), self.map.owner(to)) {
            _ if to == home => "home".to_owned(),
            (Terrain::Capital, Some(owner)) => owner.to_string(),
            (Terrain::Land, _) => winds.into_iter().flatten().collect::<Vec<_>>().join("-"),
            (other, _) => other.name().to_owned(),
        };
        format!("{} ({about})", self.map.name(to))
    }

    /// Why a place is worth a move, for a player who has read nothing.
    fn lure_text(&self, to: Sector) -> Option<&'static str> {
        Some(match self.map.terrain(to) {
            Terrain::Stone => "A stone gives a one-use power",
            Terrain::Shout => "A shout gives a one-use power",
            Terrain::Stable => "A stable doubles the move",
            Terrain::Dwemer => "On a 3, tunnels lead from there to the other Dwemer holds",
            Terrain::Throat => "It needs a 6, and gives an extra defence die and the dragon",
            _ => return None,
        })
    }

    pub fn target_text(&self, assault: &Assault) -> String {
        self.place_text(assault.target)
    }

    pub fn odds_text(&self, assault: &Assault) -> String {
        let fight = self.fight(assault);
        let dice =
            if fight.dice == 1 { "1 die".to_owned() } else { format!("{} dice", fight.dice) };
        format!("{dice}, {} to win", percent(fight.chance()))
    }

    fn casting_text(&self, casting: &Casting) -> String {
        let target = match (casting.enemy, &casting.sectors[..]) {
            (Some(enemy), _) => format!(" on {enemy}"),
            (None, []) => String::new(),
            (None, sectors) => format!(" on {}", self.map.names(sectors)),
        };
        match (casting.power, casting.leader) {
            (Power::Dragon, Some(index)) => {
                format!("Dragon{target}, for {}", self.unit_name(Unit::Leader(index)))
            }
            (power, _) => format!("{power}{target}"),
        }
    }

    /// A step by itself, whatever the state: "move toward C4 with Leader 2".
    pub fn plan_text(&self, play: &Play) -> String {
        let with = |unit: Option<Unit>| {
            unit.map(|unit| format!(" with {}", self.unit_name(unit))).unwrap_or_default()
        };
        let name = |sector: &Sector| self.map.name(*sector);
        match play {
            Play::Move { to, unit } => format!("move toward {}{}", name(to), with(*unit)),
            Play::Attack { target, unit } => format!("attack {}{}", name(target), with(*unit)),
            Play::Castle { leader } => format!("build a castle{}", with(leader.map(Unit::Leader))),
            Play::Meditate { leader, .. } => format!("meditate{}", with(leader.map(Unit::Leader))),
            Play::Ultimate { sectors } if sectors.is_empty() => "use the ultimate".to_owned(),
            Play::Ultimate { sectors } => {
                format!("use the ultimate on {}", self.map.names(sectors))
            }
            Play::Ride { leader, to } => {
                format!("ride to {}{}", name(to), with(leader.map(Unit::Leader)))
            }
            Play::Power(casting) => format!("use {}", self.casting_text(casting)),
            Play::Capital(to) => {
                format!(
                    "move the capital{}",
                    to.iter().map(|to| format!(" to {}", name(to))).collect::<String>()
                )
            }
            Play::Defend => "let the dice stand".to_owned(),
            Play::Accept => "accept the proposal".to_owned(),
            Play::Claim(sectors) => format!("take only {}", self.map.names(sectors)),
            Play::Pick(sector) => format!("pick {}", name(sector)),
            Play::Reroll => "roll again".to_owned(),
            Play::Tunnel(target) => format!("tunnel to {}", name(target)),
            Play::Cancel => "put it back".to_owned(),
        }
    }

    fn assault_of(&self, play: &Play) -> Option<Assault> {
        match play {
            Play::Attack { target, unit } => self.plan_attack(*target, *unit).ok(),
            Play::Tunnel(target) => self.plan_tunnel(*target).ok(),
            _ => None,
        }
    }

    fn label(&self, play: &Play) -> Label {
        let (hold, plain) = (self.turn.hold, capital(&self.plan_text(play)));
        let home = self[hold].capital;
        if let Some(assault) = self.assault_of(play) {
            let (name, chance) =
                (self.map.name(assault.target), percent(self.fight(&assault).chance()));
            return match play {
                Play::Attack { unit: Some(unit), .. } => {
                    let detail =
                        format!("{} leads; {}", self.unit_name(*unit), self.odds_text(&assault));
                    Label::item("All attacks", self.target_text(&assault)).detail(detail)
                }
                Play::Tunnel(_) => Label::button(format!("Tunnel to {name}: {chance}")),
                _ => Label::button(format!("Attack {name}: {chance}")),
            };
        }
        match play {
            Play::Move { to, unit: None } => {
                Label::button(format!("Move toward {}", self.goal_text(home, *to)))
            }
            Play::Move { to, unit: Some(unit) } => {
                let roll = match self.place_of(*unit).filter(|_| unit.is_leader()) {
                    Some(at) => format!("1d6+1, from {}", self.map.name(at)),
                    None => "1d6; no Leader moves".to_owned(),
                };
                let lure = self.lure_text(*to).map(|lure| format!(". {lure}")).unwrap_or_default();
                let who =
                    if unit.is_leader() { self.unit_name(*unit) } else { "A sector".to_owned() };
                Label::item("Move elsewhere", format!("{who} toward {}", self.goal_text(home, *to)))
                    .detail(roll + &lure)
            }
            Play::Castle { leader } => {
                let at = self
                    .plan_castle(*leader)
                    .map(|(_, at)| format!(" at {}", self.map.name(at)))
                    .unwrap_or_default();
                Label::item(MORE, plain).detail(format!("+1 to every defence die{at}"))
            }
            Play::Meditate { at: Some(at), .. } => {
                let shout = self.shout_of(*at).map_or("a shout", Power::name);
                Label::item(MORE, format!("Meditate on {}", self.map.name(*at)))
                    .detail(format!("A Leader's action; a 6 gives {shout}"))
            }
            Play::Ultimate { .. } => {
                Label::item(MORE, format!("Ultimate, once in {COOLDOWN} turns"))
                    .detail(hold.ultimate())
            }
            Play::Power(casting) if self.turn.defending => {
                Label::button(format!("Use {}", casting.power))
            }
            Play::Power(casting) => {
                Label::item(MORE, self.casting_text(casting)).detail(casting.power.about())
            }
            Play::Capital(_) => {
                Label::item(MORE, plain).detail("This turn only, and for no action")
            }
            Play::Ride { leader: Some(index), to } => Label::item(
                "Ride",
                format!("{} to {}", self.unit_name(Unit::Leader(*index)), self.place_text(*to)),
            ),
            Play::Accept => Label::button(
                match self
                    .turn
                    .proposal
                    .as_ref()
                    .map(|proposal| (proposal.purpose, &proposal.sectors[..]))
                {
                    Some((Purpose::Move(_) | Purpose::Sprint { .. }, sectors)) => {
                        format!("Claim {}", count(sectors.len(), "sector"))
                    }
                    Some((_, sectors)) => format!("Accept {}", self.map.names(sectors)),
                    None => plain,
                },
            ),
            Play::Pick(sector) => {
                let is_in = self
                    .turn
                    .proposal
                    .as_ref()
                    .is_some_and(|proposal| proposal.sectors.contains(sector));
                let detail = if is_in {
                    Some("Proposed already; picking it keeps it")
                } else {
                    self.lure_text(*sector)
                };
                Label {
                    detail: detail.map(str::to_owned),
                    ..Label::item("Pick sectors yourself", self.place_text(*sector))
                }
            }
            _ => Label::button(plain),
        }
    }
}

impl View {
    pub fn label(&self, order: &Order) -> Label {
        let (war, me) = (&*self.war, self.me.unwrap_or_default());
        match order {
            Order::Play(play) => war.label(play),
            Order::Queue(play) => Label::item(
                "Queue your next turn",
                match play {
                    Play::Move { to, .. } => {
                        format!("Move toward {}", war.goal_text(war[me].capital, *to))
                    }
                    Play::Attack { target, .. } => format!("Attack {}", war.place_text(*target)),
                    other => capital(&war.plan_text(other)),
                },
            ),
            Order::Unqueue(None) => Label::button("Clear the queue"),
            Order::Unqueue(Some(play)) => Label::button(format!("Cancel: {}", war.plan_text(play))),
            Order::Talent(talent) => {
                Label::item("Pick a talent", format!("Talent {talent}")).detail(talent.about())
            }
            Order::Drop(power) => {
                Label::item("Give one up", format!("Drop {power}")).detail(power.about())
            }
            Order::Choose(power) => {
                Label::item("Choose a shout", format!("Choose {power}")).detail(power.about())
            }
            Order::Ally { with, .. } if self.secrets.accepts(me, order) => {
                Label::button(format!("Ally with {with}"))
            }
            Order::Ally { with, .. } => Label::item(MORE, format!("Offer {with} an alliance")),
            Order::Break(with) if war[me].allies.has(*with) => {
                Label::item(MORE, format!("Break with {with}"))
            }
            Order::Break(with) if self.secrets.has_offered(me, *with) => {
                Label::item(MORE, format!("Withdraw the offer to {with}"))
            }
            Order::Break(with) => Label::item(MORE, format!("Decline {with}'s alliance")),
        }
    }

    pub fn receipt(&self, order: &Order) -> String {
        let (war, me) = (&*self.war, self.me.unwrap_or_default());
        match order {
            Order::Play(play) => match (war.assault_of(play), play) {
                (Some(assault), _) => format!(
                    "{} attacks {}: {}. {} defends when its turn opens.",
                    war.unit_name(assault.unit),
                    war.target_text(&assault),
                    war.odds_text(&assault),
                    assault.defender
                ),
                (_, Play::Move { to, unit }) => {
                    let who = war
                        .plan_move(*to, *unit)
                        .map(|unit| war.unit_name(unit))
                        .unwrap_or_default();
                    format!("{who} moves toward {}.", war.map.name(*to))
                }
                (_, Play::Claim(sectors)) => format!("You choose {}.", war.map.names(sectors)),
                (_, Play::Ultimate { .. }) => format!("You use your ultimate. {}", me.ultimate()),
                _ => format!("You {}.", war.plan_text(play)),
            },
            Order::Queue(play) => format!("Queued for your next turn: {}.", war.plan_text(play)),
            Order::Unqueue(None) => "Your queue is empty.".to_owned(),
            Order::Unqueue(Some(play)) => format!("No longer queued: {}.", war.plan_text(play)),
            Order::Talent(talent) => format!("Your talent is {talent}. {}", talent.about()),
            Order::Drop(power) => format!("You give up {power}."),
            Order::Choose(power) => format!("You choose {power}."),
            Order::Ally { with, .. } if self.secrets.accepts(me, order) => {
                format!("You and {with} are allies.")
            }
            Order::Ally { with, .. } => format!("You offer {with} an alliance."),
            Order::Break(with) if war[me].allies.has(*with) => {
                format!("Your alliance with {with} is over.")
            }
            Order::Break(with) => format!("There will be no alliance with {with}."),
        }
    }

    pub fn given(&self) -> Vec<Given<Order>> {
        let (war, is_mine) = (&*self.war, |hold| self.me == Some(hold));
        let attacks =
            war.attacks.iter().filter(|attack| self.me.is_none() || is_mine(attack.attacker));
        let attacks = attacks.map(|attack| Given { text: war.attack_text(attack), cancel: None });
        let queued = self.secrets.queued.iter().map(|(hold, play)| Given {
            text: format!("{hold}, next turn: {}.", war.plan_text(play)),
            cancel: is_mine(*hold).then(|| Order::Unqueue(Some(play.clone()))),
        });
        let offers = self.secrets.pacts.iter().filter(|pact| !pact.sealed).map(|pact| Given {
            text: format!("{} offers {} an alliance.{}", pact.from, pact.to, pact.terms_text()),
            cancel: is_mine(pact.from).then_some(Order::Break(pact.to)),
        });
        attacks.chain(queued).chain(offers).collect()
    }
}
