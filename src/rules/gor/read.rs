//! From typed commands to orders, and the names that autocomplete offers.

use super::order::{Action, Order, Stance, Target};
use super::scenario::Citizens;
use super::squad::{Arm, Fate, Ground, SIDES, SquadId, Status, Word, Zone};
use super::view::View;
use super::war::{Claim, Phase};
use crate::rules::seam::{Command, Refusal};
use crate::text::{code, names};

impl View {
    pub(super) fn read(&self, command: &Command) -> Result<Order, Refusal> {
        if command.verb != "settle" {
            // Whoever can give no order at all hears that first.
            self.allows(Order::Cancel)?;
        }
        let order = match command.verb.as_str() {
            "move" => self.read_move(command.need("to")?)?,
            "rest" | "hold" => Order::Act(Action::Hold),
            "attack" => Order::Act(Action::Attack(self.target(command.need("target")?)?)),
            "capture" => Order::Act(Action::Capture(self.squad(command.need("target")?)?)),
            "retreat" => Order::Act(Action::Retreat),
            "surrender" => Order::Act(Action::Surrender),
            "defect" => Order::Act(Action::Defect),
            "arm" => Order::Arm(Arm::parse(command.need("as")?)?),
            "stance" => Order::Stance(read_stance(command)?),
            "muster" => Order::List(read_citizens(command)?),
            "object" => Order::Object,
            "settle" => self.read_settle(command)?,
            "reinforce" => self.read_reinforce(command)?,
            "prisoner" => Order::Prisoner {
                squad: self.squad(command.need("target")?)?,
                fate: Fate::parse(command.need("fate")?)?,
            },
            "battle" => Order::Battle(Ground::parse(command.need("target")?)?),
            other => {
                return Err(Refusal::unreadable(format!(
                    "This war has no order called {}.",
                    code(other)
                )));
            }
        };
        self.allows(order)?;
        Ok(order)
    }

    fn read_move(&self, typed: &str) -> Result<Order, Refusal> {
        let others = [("walls", Zone::Wall), ("own line", Zone::Line)].into_iter();
        let to = match others.into_iter().find(|(name, _)| names::same(name, typed)) {
            Some((_, zone)) => zone,
            None => Zone::parse(typed)?,
        };
        let steps_down =
            self.war.phase == Phase::Muster && to == Zone::Line && self.sheet.action.is_some();
        Ok(if steps_down { Order::Cancel } else { Order::Act(Action::Move(to)) })
    }

    fn read_settle(&self, command: &Command) -> Result<Order, Refusal> {
        let side = self.war.scenario.side(command.need("side")?)?;
        let city = self.war.city(side);
        let listed = if let Claim::Disputed(points) = city.claim { points } else { city.reserve };
        Ok(Order::Settle { side, reserve: command.number("reserve")?.unwrap_or(listed) })
    }

    fn read_reinforce(&self, command: &Command) -> Result<Order, Refusal> {
        let points = command.number("points")?;
        if command.get("target").is_none() && points.is_none() {
            return Ok(Order::Share(true));
        }
        let squad = self.squad(command.need("target")?)?;
        // With nothing to spare, asking for one point brings the refusal that says why.
        Ok(Order::Reinforce { squad, points: points.unwrap_or(self.spare_for(squad).max(1)) })
    }

    /// By name, or by the number that a large battle's cards give it.
    pub(super) fn target(&self, typed: &str) -> Result<Target, Refusal> {
        let names = self.war.names();
        let number = typed.trim_start_matches('#').parse::<usize>().ok();
        let numbered = self.war.ids().find(|id| Some(id.number()) == number);
        if let Some(id) = numbered.filter(|_| !names.iter().any(|name| names::same(name, typed))) {
            return Ok(Target::Squad(id));
        }
        let walls = (self.war.walls_stand() || names::same(typed, "walls"))
            .then(|| ("walls".to_owned(), Target::Walls));
        Ok(names::find(
            "squad",
            typed,
            names.into_iter().zip(self.war.ids().map(Target::Squad)).chain(walls),
        )?)
    }

    pub(super) fn squad(&self, typed: &str) -> Result<SquadId, Refusal> {
        match self.target(typed)? {
            Target::Squad(id) => Ok(id),
            Target::Walls => Err(Refusal::unreadable("The walls are no squad. Name a squad.")),
        }
    }

    pub(super) fn suggest(&self, command: &Command, option: &str) -> Vec<String> {
        let war = &*self.war;
        let names = war.names();
        let squads = |fits: &dyn Fn(SquadId) -> bool| {
            war.ids().filter(|id| fits(*id)).map(|id| names[id.0].clone()).collect()
        };
        let legal = |order| self.allows(order).is_ok();
        match (command.verb.as_str(), option) {
            ("move", "to") => words(|to| legal(Order::Act(Action::Move(to)))),
            ("arm", "as") => words(|arm| legal(Order::Arm(arm))),
            ("battle", "target") => words(|ground| legal(Order::Battle(ground))),
            (_, "fate") => Fate::words(),
            (_, "side") => SIDES.map(|side| war.side_name(side).to_owned()).to_vec(),
            ("attack", "target") => {
                let mut found: Vec<String> =
                    squads(&|id| legal(Order::Act(Action::Attack(Target::Squad(id)))));
                found.extend(
                    legal(Order::Act(Action::Attack(Target::Walls))).then(|| "walls".to_owned()),
                );
                found
            }
            ("capture", "target") => squads(&|id| legal(Order::Act(Action::Capture(id)))),
            ("reinforce", "target") => {
                squads(&|squad| legal(Order::Reinforce { squad, points: 1 }))
            }
            ("prisoner", "target") => {
                squads(&|squad| legal(Order::Prisoner { squad, fate: Fate::Hold }))
            }
            (_, "target" | "unit" | "near") => squads(&|id| war[id].status == Status::Fighting),
            _ => Vec::new(),
        }
    }
}

fn words<W: Word>(fits: impl Fn(W) -> bool) -> Vec<String> {
    W::ALL.iter().filter(|value| fits(**value)).map(|value| value.word().to_owned()).collect()
}

fn read_stance(command: &Command) -> Result<Stance, Refusal> {
    let stance = Stance {
        repeat: command.flag("repeat")?,
        block: command.flag("block")?,
        mounted: command.flag("mounted")?,
    };
    if stance == Stance::default() {
        return Err(Refusal::unreadable(format!(
            "Say what to change, as in {}.",
            code("/gor stance repeat:true")
        )));
    }
    Ok(stance)
}

fn read_citizens(command: &Command) -> Result<Citizens, Refusal> {
    let ranks = ["master", "registered", "unregistered", "civilian"];
    if ranks.iter().all(|rank| command.get(rank).is_none()) {
        let example = code("/gor muster registered:2 civilian:3");
        return Err(Refusal::unreadable(format!(
            "Say how many citizens of each rank lead no squad, as in {example}."
        )));
    }
    let [master, registered, unregistered, civilian] =
        ranks.map(|rank| command.number(rank).map(|n| n.unwrap_or(0)));
    Ok(Citizens {
        master: master?,
        registered: registered?,
        unregistered: unregistered?,
        civilian: civilian?,
    })
}
