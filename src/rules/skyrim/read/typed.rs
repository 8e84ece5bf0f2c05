//! Turning a typed command into a legal order, and completing a half-typed one.

use crate::rules::seam::{Card, Command, Refusal};
use crate::rules::skyrim::View;
use crate::rules::skyrim::model::{
    Casting, Hold, MAX_QUEUED, Order, Play, Power, Sector, Status, Talent, Terrain, Unit, War,
};
use crate::text::{code, either, names, typed};

const MAX_TERMS: usize = 500;

/// What a queue takes, each with the option that the rest of the line fills.
const QUEUED: [(&str, &str); 8] = [
    ("move", "to"),
    ("attack", "target"),
    ("castle", "unit"),
    ("rest", "unit"),
    ("meditate", "at"),
    ("ultimate", "sectors"),
    ("ride", "to"),
    ("power", "name"),
];

impl War {
    /// "1", "Leader 1" and "Winterhold 1" are a Leader; "C4" is a sector.
    fn read_unit(&self, hold: Hold, typed: &str) -> Result<Unit, Refusal> {
        if let Ok(sector) = self.map.find(typed) {
            return Ok(Unit::Sector(sector));
        }
        let leaders = (0..self[hold].leaders.len() as u8).flat_map(|index| {
            [format!("Leader {}", index + 1), format!("{hold} {}", index + 1)]
                .map(|name| (name, Unit::Leader(index)))
        });
        names::find("Leader", typed, leaders).map_err(|_| {
            let numbers = (1..=self[hold].leaders.len()).map(|number| format!("Leader {number}"));
            Refusal::value("unit", typed, either(numbers.chain(["a sector of yours".to_owned()])))
        })
    }

    /// A sector, or a Hold for its capital.
    pub fn read_place(&self, typed: &str) -> Result<Sector, Refusal> {
        let capital = |refusal| {
            Hold::find(typed, self.sides.iter().copied())
                .map(|hold| self[hold].capital)
                .map_err(|_| refusal)
        };
        self.map.find(typed).or_else(capital)
    }

    /// `hold` is the one whose turn the step is for.
    fn read_play(&self, hold: Hold, command: &Command) -> Result<Play, Refusal> {
        let unit = || command.get("unit").map(|typed| self.read_unit(hold, typed)).transpose();
        let leader = || match unit()? {
            Some(Unit::Leader(index)) => Ok(Some(index)),
            Some(Unit::Sector(sector)) => {
                let there =
                    self[hold].afield().filter(|(_, at)| *at == sector).map(|(index, _)| index);
                let why = "Only a Leader can do that. Name one by number.";
                there
                    .min_by_key(|index| !self.may_act(Unit::Leader(*index)))
                    .map(Some)
                    .ok_or_else(|| Refusal::rule("S4", why))
            }
            None => Ok(None),
        };
        let sectors =
            |option| command.get(option).map_or(Ok(Vec::new()), |typed| self.map.find_all(typed));
        let sector = |option| command.get(option).map(|typed| self.map.find(typed)).transpose();
        Ok(match command.verb.as_str() {
            "move" => Play::Move { to: self.read_place(command.need("to")?)?, unit: unit()? },
            "attack" => {
                Play::Attack { target: self.read_place(command.need("target")?)?, unit: unit()? }
            }
            "castle" => Play::Castle { leader: leader()? },
            "rest" | "meditate" => Play::Meditate { leader: leader()?, at: sector("at")? },
            "ultimate" => Play::Ultimate { sectors: sectors("sectors")? },
            "ride" => Play::Ride { leader: leader()?, to: self.map.find(command.need("to")?)? },
            "capital" => Play::Capital(sector("to")?),
            "claim" => Some(sectors("sectors")?)
                .filter(|named| !named.is_empty())
                .map_or(Play::Accept, Play::Claim),
            "reroll" => Play::Reroll,
            "cancel" => Play::Cancel,
            "defend" => Play::Defend,
            "power" => {
                let mut casting = Casting {
                    leader: leader()?,
                    ..Casting::of(Power::find(command.need("name")?, Power::all())?)
                };
                match (casting.power, command.get("target")) {
                    (_, None) => {}
                    (power, Some(typed)) if power.names_enemy() => {
                        casting.enemy = Some(Hold::find(typed, self.playing())?)
                    }
                    (
                        power
                        @ (Power::Shadow | Power::Warrior | Power::Ethereal | Power::SlowTime),
                        _,
                    ) => {
                        return Err(Refusal::rule(
                            power.rule(),
                            format!("{power} has no target. Leave out {}.", code("target:")),
                        ));
                    }
                    _ => casting.sectors = sectors("target")?,
                }
                Play::Power(casting)
            }
            _ => {
                return Err(Refusal::unreadable(format!(
                    "That is no order of this game. {} lists them.",
                    code("/help")
                )));
            }
        })
    }

    /// While a move of 3 is pending, attacking or claiming another's Dwemer hold means the tunnel
    /// (S18).
    fn through_tunnel(&self, play: Play) -> Play {
        let target = match &play {
            Play::Attack { target, .. } => *target,
            Play::Claim(sectors) if sectors.len() == 1 => sectors[0],
            _ => return play,
        };
        if self.tunnels().contains(&target) { Play::Tunnel(target) } else { play }
    }
}

impl View {
    pub fn is_playing_turn(&self) -> bool {
        self.war.is_running() && self.me == Some(self.war.player())
    }

    /// The viewer's Hold, while it is in the war.
    pub fn player(&self) -> Result<Hold, Refusal> {
        match self.me {
            _ if self.war.outcome.is_some() => Err(Refusal::not_now("The war is over.")),
            None => Err(Refusal::not_yours(format!(
                "Only a Hold's player can do that. Take one with {}.",
                code("/join")
            ))),
            Some(me) if self.war[me].status == Status::Out => {
                Err(Refusal::rule("S15", format!("{me} is out of the war.")))
            }
            Some(me) => Ok(me),
        }
    }

    pub fn read(&self, command: &Command) -> Result<Order, Refusal> {
        let (war, me) = (&*self.war, self.player()?);
        match command.verb.as_str() {
            "talent" => {
                let number = command.need("number")?;
                let talent = number.parse().ok().and_then(Talent::numbered);
                let talent =
                    talent.ok_or_else(|| Refusal::value("number", number, either(Talent::ALL)))?;
                match war[me].talent {
                    Some(own) if war.has_started() => Err(Refusal::rule(
                        "S3",
                        format!("Your talent is {own}, for the whole war."),
                    )),
                    _ => Ok(Order::Talent(talent)),
                }
            }
            _ if !war.has_started() => Err(Refusal::not_now(format!(
                "The war has not begun. Meanwhile pick a {}.",
                code("/skyrim talent")
            ))),
            "drop" if war[me].surplus().next().is_none() => {
                Err(Refusal::rule("S23", "You drop a stone or a shout only when you have three."))
            }
            "drop" => Ok(Order::Drop(Power::find(command.need("name")?, war[me].surplus())?)),
            "choose" if war[me].choices.is_empty() => Err(Refusal::rule(
                "S16",
                "You have no shout to choose. Hjaalmarch earns the choice on a 6.",
            )),
            "choose" => Ok(Order::Choose(Power::find(command.need("name")?, Power::SHOUTS)?)),
            "ally" => self.read_ally(me, command),
            "break" => Ok(Order::Break(self.partner(
                command,
                self.partners(me),
                "You have no alliance, and no offer of one.",
            )?)),
            "queue" => self.read_queue(me, command),
            _ => {
                let hold = if war.player() == me { war.turn.hold } else { me };
                let play = war.through_tunnel(war.read_play(hold, command)?);
                war.check(me, &play).map(|()| Order::Play(play))
            }
        }
    }

    /// The Holds with which it has an alliance or an offer.
    pub fn partners(&self, me: Hold) -> Vec<Hold> {
        self.war.playing().filter(|other| self.secrets.pact(me, *other).is_some()).collect()
    }

    /// The Hold named, or the only one that fits.
    fn partner(&self, command: &Command, fit: Vec<Hold>, none: &str) -> Result<Hold, Refusal> {
        match (command.get("with"), &fit[..]) {
            (_, []) => Err(Refusal::rule("S14", none)),
            (Some(typed), _) => Hold::find(typed, fit.iter().copied())
                .map_err(|_| Refusal::value("with", typed, either(&fit))),
            (None, [only]) => Ok(*only),
            (None, _) => Err(Refusal::rule(
                "S14",
                format!("Say which Hold, with {}: {}.", code("with:"), either(&fit)),
            )),
        }
    }

    fn read_ally(&self, me: Hold, command: &Command) -> Result<Order, Refusal> {
        let war = &*self.war;
        let suitors: Vec<Hold> =
            war.playing().filter(|other| self.secrets.has_offered(*other, me)).collect();
        let with = match command.get("with") {
            Some(typed) => Hold::find(typed, war.playing())?,
            None => {
                let fit = if suitors.is_empty() {
                    war.neighbours(me).iter().filter(|other| war.is_enemy(me, *other)).collect()
                } else {
                    suitors
                };
                self.partner(
                    command,
                    fit,
                    "Your land touches no Hold that is not your ally. Spread to one first.",
                )?
            }
        };
        war.check_ally(me, with)?;
        match command.get("terms") {
            Some(terms) if terms.chars().count() > MAX_TERMS => {
                Err(Refusal::value("terms", terms, format!("at most {MAX_TERMS} characters")))
            }
            None if self.secrets.has_offered(me, with) => {
                Err(Refusal::not_now(format!("Your offer stands. It is for {with} to accept.")))
            }
            terms => Ok(Order::Ally { with, terms: terms.map(typed) }),
        }
    }

    fn read_queue(&self, me: Hold, command: &Command) -> Result<Order, Refusal> {
        let line = command.need("order")?.trim_start_matches('/').trim_start_matches("skyrim ");
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if names::same(word, "clear") {
            return Ok(Order::Unqueue(None));
        }
        let (verb, option) = names::find("order", word, QUEUED.map(|row| (row.0, row)))?;
        // Options may be spelt out inside the line, as in `move to:C4 unit:2`.
        let mut inner = Command { verb: verb.to_owned(), ..command.clone() };
        let mut filling = option;
        for word in rest.split_whitespace() {
            let value = word.split_once(':').map_or(word, |(name, value)| {
                filling = name;
                value
            });
            let joined = format!("{} {value}", inner.get(filling).unwrap_or_default());
            inner = inner.with(filling, joined);
        }
        let play = self.war.read_play(me, &inner)?;
        if let Play::Move { to, .. } | Play::Attack { target: to, .. } | Play::Ride { to, .. } =
            play
        {
            self.war.check_goal(to)?;
        }
        if self.secrets.queue(me).count() >= MAX_QUEUED {
            return Err(Refusal::rule(
                "S4",
                format!(
                    "A queue holds {MAX_QUEUED} orders. Take one back under {}.",
                    code("/orders")
                ),
            ));
        }
        Ok(Order::Queue(play))
    }

    /// Out of turn, the odds are those of the viewer's next turn, if nothing changes.
    pub fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        let me = self.player()?;
        if !self.war.has_started() {
            return Err(Refusal::not_now(format!(
                "The war has not begun. Try {}.",
                code("/odds of:attack mine:2")
            )));
        }
        let war = if self.war.player() == me && self.war.has_action() {
            (*self.war).clone()
        } else {
            self.war.foreseen(me)
        };
        let unit =
            command.get("unit").map(|typed| war.read_unit(war.turn.hold, typed)).transpose()?;
        let Some(target) = command.get("target") else {
            let line =
                |assault: &_| format!("{}: {}", war.target_text(assault), war.odds_text(assault));
            let lines: Vec<String> = war.assaults().iter().map(line).collect();
            let none = lines.is_empty().then(|| "No enemy sector borders your land.".to_owned());
            return Ok(Card::new("Your attacks").lines(lines).lines(none));
        };
        let assault = war.plan_attack(war.read_place(target)?, unit)?;
        Ok(war.fight(&assault).card(format!(
            "{} against {}",
            war.unit_name(assault.unit),
            war.target_text(&assault)
        )))
    }

    pub fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        let war = &*self.war;
        let named = |sectors: Vec<Sector>| {
            sectors.into_iter().map(|sector| war.map.name(sector)).collect::<Vec<_>>()
        };
        let holds = |holds: Vec<Hold>| holds.iter().map(Hold::to_string).collect::<Vec<_>>();
        let everywhere = || {
            named(war.map.sectors().filter(|sector| war.map.terrain(*sector).is_land()).collect())
        };
        let Some(me) = self.me.filter(|_| option != "near") else {
            return [holds(war.sides.clone()), everywhere()].concat();
        };
        let hold = if war.player() == me { war.turn.hold } else { me };
        let power = command.get("name").and_then(|typed| Power::find(typed, Power::all()).ok());
        match (command.verb.as_str(), option) {
            (_, "unit") => {
                let leaders =
                    war[hold].afield().map(|(index, _)| war.unit_name(Unit::Leader(index)));
                leaders.chain(named(war.map.land_of(hold).collect())).collect()
            }
            (_, "with") => holds(war.playing().filter(|other| *other != me).collect()),
            (_, "at") => {
                named(war.map.all(Terrain::Shout).filter(|at| war.owns(hold, *at)).collect())
            }
            (_, "order") => {
                QUEUED.iter().map(|(verb, _)| *verb).chain(["clear"]).map(str::to_owned).collect()
            }
            ("choose", _) => Power::SHOUTS.iter().map(Power::to_string).collect(),
            (_, "name") => war.powers_of(me).iter().map(Power::to_string).collect(),
            ("power", _) if power.is_some_and(Power::names_enemy) => {
                holds(war.enemies(me).collect())
            }
            ("claim", _) => war
                .turn
                .proposal
                .iter()
                .map(|proposal| named(proposal.sectors.clone()).join(" "))
                .filter(|all| !all.is_empty())
                .collect(),
            ("attack" | "odds", _) => named(
                war.frontier(hold, true)
                    .into_iter()
                    .filter(|at| war.map.owner(*at).is_some())
                    .collect(),
            ),
            ("ride", _) => named(war.map.land_of(hold).collect()),
            _ => {
                let mut sectors: Vec<Sector> =
                    war.map.sectors().filter(|sector| war.map.terrain(*sector).is_land()).collect();
                sectors.sort_by_key(|sector| {
                    (war.owns(hold, *sector), war.map.distance(*sector, war[hold].capital))
                });
                named(sectors)
            }
        }
    }
}
