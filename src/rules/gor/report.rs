//! The card that tells a round.

use super::deed::{Deed, Deeds};
use super::order::Target;
use super::squad::{Arm, Rank, SIDES, SquadId, Status, Word, Zone, foe};
use super::victory::QUIET_ROUNDS;
use super::war::{Phase, War};
use crate::rules::seam::{Audience, Card, SideId, Step, Tone};
use crate::text::{bold, count, italic, list};

/// With more squads than this, each gets one short line, so that a round fits one message.
const MAX_IN_FULL: usize = 20;
/// Each side's shape and colour in the picture.
const MARKS: [&str; 2] = ["🟠", "🟦"];
const BRIEF_KEY: &str = "→12 5·9+1=3: struck squad 12, rolled 5 and 9, +1 each, dealt 3.";

/// "▰▰▰▱▱". It is empty or full only when the Blood Points are.
pub fn bar(points: u32, size: u32, cells: u32) -> String {
    let filled =
        if points >= size { cells } else { (points * cells).div_ceil(size).min(cells - 1) };
    "▰".repeat(filled as usize) + &"▱".repeat((cells - filled) as usize)
}

fn dice(rolls: &[u32], between: &str) -> String {
    rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(between)
}

impl War {
    pub fn is_large(&self) -> bool {
        self.squads.len() > MAX_IN_FULL
    }

    pub fn round_card(&self, deeds: &Deeds) -> Card {
        let mut card = Card::new(self.title()).tone(Tone::Fight);
        let names = self.names();
        if !self.is_large() {
            card = card.lines(self.told(deeds));
        } else {
            card = card
                .lines(SIDES.map(|side| self.toll(side, deeds)))
                .lines(deeds.breach.then(breach));
        }
        if self.walls_stand() || deeds.breach {
            card = card.line(self.walls_line(deeds.battered));
        }
        if (1..QUIET_ROUNDS).contains(&self.battle.quiet) {
            card = card.line(self.quiet_line());
        }
        for side in SIDES {
            let shown = |id: &SquadId| {
                self[*id].in_battle()
                    || deeds.list.iter().any(|(by, deed)| {
                        by == id || matches!(deed, Deed::Capture { target, .. } if target == id)
                    })
            };
            let line = |id: SquadId| match self.is_large() {
                true => self.brief_line(id, &names[id.0], deeds),
                false => self.squad_line(id, &names[id.0]),
            };
            card = card.field(self.heading(side), self.of(side).filter(shown).map(line));
        }
        if self.is_large() {
            card = card.line(italic(BRIEF_KEY));
        }
        card
    }

    /// A side's round in one sentence.
    fn toll(&self, side: SideId, deeds: &Deeds) -> String {
        let own = deeds.list.iter().filter(|(id, _)| self[*id].side == side);
        let dealt: u32 = own
            .map(|(_, deed)| if let Deed::Attack { damage, .. } = deed { *damage } else { 0 })
            .sum();
        let lost = deeds.departures().filter(|(id, ..)| self[*id].side == side).count();
        let (name, left) = (bold(self.side_name(side)), count(self.army(side).count(), "squad"));
        format!("{name} deals {dealt} damage, and has {left} in the battle{}.", loss(lost as u32))
    }

    /// No new round calls a player whose squad has left the battle, so this is their last word of
    /// it.
    pub fn tell_the_lost(&self, deeds: &Deeds, step: &mut Step) {
        for (lost, by, deed) in deeds.departures() {
            step.tell(Audience::Seat(self[lost].seat), || {
                let names = self.names();
                let line =
                    format!("{} {}", bold(&names[by.0]), self.sentence(by, deed, &names, "s"));
                Card::new("Your squad is out of the battle").line(line).tone(Tone::Fight)
            });
        }
    }

    pub fn walls_line(&self, lost: u32) -> String {
        let (points, size) = (self.battle.walls, self.options.walls);
        format!("{} {} {points}/{size}{}", bar(points, size, 10), bold("Walls"), loss(lost))
    }

    pub fn quiet_line(&self) -> String {
        let left = count(QUIET_ROUNDS.saturating_sub(self.battle.quiet), "more quiet round");
        match self.favoured() {
            Some(side) => format!(
                "No damage and no move: {left}, and {} wins the battle.",
                self.side_name(side)
            ),
            None => format!("No damage and no move: {left}, and the war is drawn."),
        }
    }

    fn heading(&self, side: SideId) -> String {
        let points =
            if self.phase == Phase::Battle { self.strength(side) } else { self.survivors(side) };
        format!(
            "{} {}: {}",
            MARKS[side.index()],
            self.side_name(side),
            count(points, "Blood Point")
        )
    }

    /// Adds every squad of both sides, with its arm where `arm` knows it.
    pub fn with_rosters(&self, mut card: Card, arm: impl Fn(SquadId) -> Option<Arm>) -> Card {
        let names = self.names();
        for side in SIDES {
            let line = |id: SquadId| {
                let (squad, name) = (&self[id], &names[id.0]);
                let kind = if squad.is_ubar() {
                    "Ubar"
                } else {
                    arm(id).map_or(squad.rank.word(), Arm::word)
                };
                match self.is_large() {
                    true => {
                        format!("{} {name} {} {kind}, {}", id.number(), squad.blood, self.state(id))
                    }
                    false => format!(
                        "{} {} {} · {kind}, {}",
                        bar(squad.blood, squad.rank.size(), 5),
                        bold(name),
                        squad.blood,
                        self.state(id)
                    ),
                }
            };
            card = card.field(
                format!("{}, reserve {}", self.heading(side), self.city(side).reserve),
                self.of(side).map(line),
            );
        }
        card
    }

    /// Where a squad is, or why it is not there.
    pub fn state(&self, id: SquadId) -> &'static str {
        let squad = &self[id];
        match squad.status {
            _ if squad.is_free() && matches!(self.phase, Phase::Camp { .. }) => "free",
            Status::Fighting if squad.service.crossing.is_some() => "crossing",
            Status::Fighting if squad.zone == Zone::EnemyLine => "enemy line",
            Status::Fighting => squad.zone.word(),
            status => status.word(),
        }
    }

    fn squad_line(&self, id: SquadId, name: &str) -> String {
        let squad = &self[id];
        let (bar, lost) = (bar(squad.blood, squad.rank.size(), 5), loss(squad.service.bled));
        format!("{bar} {} {}{lost} · {}", bold(name), squad.blood, self.state(id))
    }

    fn brief_line(&self, id: SquadId, name: &str, deeds: &Deeds) -> String {
        let squad = &self[id];
        let mut line = format!(
            "{} {name} {} {}",
            id.number(),
            bar(squad.blood, squad.rank.size(), 4),
            squad.blood
        );
        let own = deeds.list.iter().filter(|(by, _)| *by == id);
        let words = own.filter_map(|(_, deed)| self.in_brief(id, deed));
        for word in
            words.chain((squad.status != Status::Fighting).then(|| squad.status.word().to_owned()))
        {
            line += &format!(" {word}");
        }
        line
    }

    /// A deed in a few characters, unless the squad's status says it all.
    fn in_brief(&self, id: SquadId, deed: &Deed) -> Option<String> {
        Some(match deed {
            Deed::Silent => "silent".to_owned(),
            Deed::Surrendered => "yields:".to_owned(),
            Deed::Forfeited => "absent:".to_owned(),
            Deed::Defected { lost } => format!("defects −{lost}"),
            Deed::Retreat { own, block, away } => {
                format!(
                    "{} v {}{}",
                    dice(own, "+"),
                    dice(block, "+"),
                    if *away { "" } else { " blocked" }
                )
            }
            Deed::Capture { target, own, theirs, taken } => {
                format!(
                    "{} {}: {own} v {theirs}",
                    if *taken { "captures" } else { "fails to capture" },
                    target.number()
                )
            }
            Deed::Attack { target, rolls, damage, .. } => {
                let target = if let Target::Squad(enemy) = target {
                    enemy.number().to_string()
                } else {
                    "walls".to_owned()
                };
                let bonus = self.bonus(&self[id]);
                let bonus = if bonus > 0 { format!("+{bonus}") } else { String::new() };
                format!("→{target} {}{bonus}={damage}", dice(rolls, "·"))
            }
            Deed::Missed => "no target".to_owned(),
            Deed::Forestalled(target) => format!("too late for {}", target.number()),
            Deed::Moved(to) => format!("to {}", to.word()),
            Deed::Exposed => "to line".to_owned(),
            Deed::Crossing(_) => "crossing".to_owned(),
            Deed::Barred => "barred".to_owned(),
            Deed::Toppled { lost } => format!("falls −{lost}"),
            Deed::Vanished | Deed::LetGo | Deed::Destroyed => return None,
        })
    }

    /// Every deed as a sentence, in the order of G10. Squads that moved alike share one.
    pub fn told(&self, deeds: &Deeds) -> Vec<String> {
        let names = self.names();
        let (mut lines, mut breach_untold) = (Vec::new(), deeds.breach);
        for (at, (id, deed)) in deeds.list.iter().enumerate() {
            if breach_untold && matches!(deed, Deed::Toppled { .. } | Deed::Exposed) {
                lines.push(breach());
                breach_untold = false;
            }
            let alike = |(other, same): &&(SquadId, Deed)| {
                same == deed && self[*other].side == self[*id].side
            };
            let mark = MARKS[self[*id].side.index()];
            if !matches!(deed, Deed::Moved(_) | Deed::Crossing(_) | Deed::Barred) {
                lines.push(format!(
                    "{mark} {} {}",
                    bold(&names[id.0]),
                    self.sentence(*id, deed, &names, "s")
                ));
            } else if !deeds.list[..at].iter().any(|earlier| alike(&earlier)) {
                let group: Vec<_> =
                    deeds.list.iter().filter(alike).map(|(id, _)| bold(&names[id.0])).collect();
                let ending = if group.len() == 1 { "s" } else { "" };
                lines.push(format!(
                    "{mark} {} {}",
                    list(group),
                    self.sentence(*id, deed, &names, ending)
                ));
            }
        }
        lines.extend(breach_untold.then(breach));
        lines
    }

    /// What follows the squad's name. `s` ends the verb of a move, which several may share.
    fn sentence(&self, id: SquadId, deed: &Deed, names: &[String], s: &str) -> String {
        let squad = &self[id];
        let (own_side, enemy) = (self.side_name(squad.side), self.side_name(foe(squad.side)));
        let lost_as =
            |id: SquadId| if self[id].rank == Rank::Civilian { "scattered" } else { "captured" };
        match deed {
            Deed::Silent => "gives no order, and holds.".to_owned(),
            Deed::Vanished => "has vanished, and takes no damage for now.".to_owned(),
            Deed::Forfeited => format!("has stayed away too long, and is {}.", lost_as(id)),
            Deed::Surrendered => format!("surrenders, and is {}.", lost_as(id)),
            Deed::Defected { lost } => {
                format!("defects to {own_side}, and loses {lost} on the way.")
            }
            Deed::LetGo => format!("retreats, and {enemy} lets them go."),
            Deed::Retreat { own, block, away } => {
                let sum =
                    |rolls: &[u32; 2]| format!("{} = {}", dice(rolls, "+"), rolls[0] + rolls[1]);
                let deed = if *away { "retreats" } else { "tries to retreat, and is blocked" };
                format!("{deed}: {} against {}.", sum(own), sum(block))
            }
            Deed::Capture { target, own, theirs, taken } => {
                let deed = match (taken, self[*target].rank) {
                    (false, _) => "fails to capture",
                    (true, Rank::Civilian) => "scatters",
                    (true, _) => "captures",
                };
                let dice = (squad.rank.die(), self[*target].rank.die());
                format!(
                    "{deed} {}: {own} (d{}) against {theirs} (d{}).",
                    bold(&names[target.0]),
                    dice.0,
                    dice.1
                )
            }
            Deed::Attack { target, rolls, damage, turned } => {
                let (verb, whom) = match target {
                    Target::Walls => ("batters", "the walls".to_owned()),
                    Target::Squad(enemy) if *turned => ("turns on", bold(&names[enemy.0])),
                    Target::Squad(enemy) if squad.arm == Arm::Archers => {
                        ("shoots", bold(&names[enemy.0]))
                    }
                    Target::Squad(enemy) => ("strikes", bold(&names[enemy.0])),
                };
                // The dice have a line of their own: on a phone they would wrap anyway.
                let rolled = format!(
                    "d{} rolls {}{}",
                    squad.rank.die(),
                    dice(rolls, ", "),
                    self.bonus_text(id)
                );
                format!("{verb} {whom} for {}\n{}", bold(damage), italic(rolled))
            }
            Deed::Missed => "finds the target gone.".to_owned(),
            Deed::Forestalled(target) => {
                format!("is too late: another has tried to capture {}.", bold(&names[target.0]))
            }
            Deed::Destroyed if squad.rank == Rank::Civilian => {
                "is unharmed, but the squad is scattered.".to_owned()
            }
            Deed::Destroyed => "falls, and the squad is destroyed.".to_owned(),
            Deed::Moved(Zone::Field) => format!("take{s} the field."),
            Deed::Moved(Zone::Wall) => format!("climb{s} the walls."),
            Deed::Moved(Zone::EnemyLine) => format!("break{s} into the line of {enemy}."),
            Deed::Moved(_) => format!("join{s} the line of {own_side}."),
            Deed::Crossing(Zone::Line) => format!("start{s} back across the field."),
            Deed::Crossing(_) => format!("set{s} out across the field."),
            Deed::Barred => format!("find{s} the way barred, and wait{s} in the field."),
            Deed::Toppled { lost } => format!("falls with the walls, and loses {lost}."),
            Deed::Exposed => "has no other squad in the battle, and takes the line.".to_owned(),
        }
    }

    /// " (+1 mounted, +1 home)", or nothing.
    pub fn bonus_text(&self, id: SquadId) -> String {
        match (self[id].is_mounted(), self.at_home(&self[id])) {
            (true, true) => " (+2: mounted, home)",
            (true, false) => " (+1 mounted)",
            (false, true) => " (+1 home)",
            (false, false) => "",
        }
        .to_owned()
    }
}

fn breach() -> String {
    format!("{} The fight goes on behind the breach.", bold("The walls fall!"))
}

fn loss(points: u32) -> String {
    if points > 0 { format!(" (−{points})") } else { String::new() }
}
