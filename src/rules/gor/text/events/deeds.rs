//! A squad's deed, as a sentence or in a few characters.

use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{Arm, Rank, SquadId, Target, WALLS, War, Zone, enemy_of};
use crate::rules::gor::text::{bonus_note, captured_or_scattered, side_mark};
use crate::rules::kit::named::Named;
use crate::text::{bold, italic, list};

/// The deeds of one step, in the order of G10.
#[derive(Default)]
pub struct Deeds {
    all: Vec<(SquadId, Deed)>,
    /// If the walls fell, how many deeds came before.
    breach_at: Option<usize>,
}

impl Deeds {
    pub fn add(&mut self, squad: SquadId, deed: Deed) {
        self.all.push((squad, deed));
    }

    pub fn add_breach(&mut self) {
        self.breach_at = Some(self.all.len());
    }

    pub fn has_breach(&self) -> bool {
        self.breach_at.is_some()
    }

    pub fn by(&self, squad: SquadId) -> impl Iterator<Item = &Deed> {
        self.all.iter().filter(move |(doer, _)| *doer == squad).map(|(_, deed)| deed)
    }

    /// The dice that all attacks rolled.
    pub fn blows(&self) -> usize {
        let blows =
            |deed: &Deed| if let Deed::Attack { rolls, .. } = deed { rolls.len() } else { 0 };
        self.all.iter().map(|(_, deed)| blows(deed)).sum()
    }

    /// The squads that left the battle.
    pub fn removed(&self) -> impl Iterator<Item = SquadId> {
        self.all.iter().filter_map(|(doer, deed)| deed.removes(*doer))
    }

    /// Whether a squad did something, or was taken out of the battle.
    pub fn involve(&self, squad: SquadId) -> bool {
        self.by(squad).next().is_some() || self.removed().any(|removed| removed == squad)
    }

    /// A sentence for each deed, and one for the breach.
    pub fn lines(&self, war: &War, names: &[String]) -> Vec<String> {
        let before = self.breach_at.unwrap_or(self.all.len());
        let mut lines = grouped_lines(war, names, &self.all[..before]);
        lines.extend(self.has_breach().then(breach));
        lines.extend(grouped_lines(war, names, &self.all[before..]));
        lines
    }
}

/// Squads of one side that moved alike share a sentence.
fn grouped_lines(war: &War, names: &[String], deeds: &[(SquadId, Deed)]) -> Vec<String> {
    let mut groups: Vec<(Vec<SquadId>, &Deed)> = Vec::new();
    for (id, deed) in deeds {
        let is_move = matches!(deed, Deed::Moved(_) | Deed::Crossing(_) | Deed::Barred);
        let alike = groups.iter_mut().find(|(doers, other)| {
            is_move && *other == deed && war[doers[0]].side == war[*id].side
        });
        match alike {
            Some((doers, _)) => doers.push(*id),
            None => groups.push((vec![*id], deed)),
        }
    }
    let line = |(doers, deed): (Vec<SquadId>, &Deed)| {
        format!("{} {}", side_mark(war[doers[0]].side), shared_sentence(war, names, &doers, deed))
    };
    groups.into_iter().map(line).collect()
}

pub fn breach() -> String {
    format!("{} The fight goes on behind the breach.", bold("The walls fall!"))
}

pub fn sentence(war: &War, names: &[String], doer: SquadId, deed: &Deed) -> String {
    shared_sentence(war, names, &[doer], deed)
}

/// There is at least one doer, and only a move has more.
fn shared_sentence(war: &War, names: &[String], doers: &[SquadId], deed: &Deed) -> String {
    let (id, name) = (doers[0], |id: SquadId| bold(&names[id.0]));
    let squad = &war[id];
    let (own_side, enemy) = (war.side_name(squad.side), war.side_name(enemy_of(squad.side)));
    let s = if doers.len() == 1 { "s" } else { "" };
    let predicate = match deed {
        Deed::Silent => "gives no order, and holds.".to_owned(),
        Deed::Vanished => "has vanished, and takes no damage for now.".to_owned(),
        Deed::Forfeited => {
            format!("has stayed away too long, and is {}.", captured_or_scattered(squad))
        }
        Deed::Surrendered => format!("surrenders, and is {}.", captured_or_scattered(squad)),
        Deed::Defected { lost } => format!("defects to {own_side}, and loses {lost} on the way."),
        Deed::LetGo => format!("retreats, and {enemy} lets them go."),
        Deed::Retreat { own, block, got_away } => {
            let sum = |[first, second]: [u32; 2]| format!("{first}+{second} = {}", first + second);
            let verb = if *got_away { "retreats" } else { "tries to retreat, and is blocked" };
            format!("{verb}: {} against {}.", sum(*own), sum(*block))
        }
        Deed::Capture { target, own, theirs, taken } => {
            let rank = war[*target].rank;
            let success = if rank == Rank::Civilian { "scatters" } else { "captures" };
            let verb = if *taken { success } else { "fails to capture" };
            let (own_die, their_die) = (squad.rank.die(), rank.die());
            format!("{verb} {}: {own} (d{own_die}) against {theirs} (d{their_die}).", name(*target))
        }
        Deed::Attack { target, rolls, damage, redirected } => {
            let (verb, whom) = match *target {
                Target::Walls => ("batters", "the walls".to_owned()),
                Target::Squad(enemy) if *redirected => ("turns on", name(enemy)),
                Target::Squad(enemy) if squad.arm == Arm::Archers => ("shoots", name(enemy)),
                Target::Squad(enemy) => ("strikes", name(enemy)),
            };
            let (die, rolls) = (squad.rank.die(), joined(rolls, ", "));
            let dice = italic(format!("d{die} rolls {rolls}{}", bonus_note(war, id)));
            // The dice have a line of their own: on a phone they would wrap anyway.
            format!("{verb} {whom} for {}\n{dice}", bold(damage))
        }
        Deed::NoTarget => "finds the target gone.".to_owned(),
        Deed::TooLate(target) => {
            format!("is too late: another has tried to capture {}.", name(*target))
        }
        Deed::Destroyed if squad.rank == Rank::Civilian => {
            "is unharmed, but the squad is scattered.".to_owned()
        }
        Deed::Destroyed => "falls, and the squad is destroyed.".to_owned(),
        Deed::Moved(Zone::Field) => format!("take{s} the field."),
        Deed::Moved(Zone::Wall) => format!("climb{s} the walls."),
        Deed::Moved(Zone::EnemyLine) => format!("break{s} into the line of {enemy}."),
        Deed::Moved(Zone::Line | Zone::Rear) => format!("join{s} the line of {own_side}."),
        Deed::Crossing(Zone::Line) => format!("start{s} back across the field."),
        Deed::Crossing(_) => format!("set{s} out across the field."),
        Deed::Barred => format!("find{s} the way barred, and wait{s} in the field."),
        Deed::FellWithWalls { lost } => format!("falls with the walls, and loses {lost}."),
        Deed::Exposed => "has no other squad in the battle, and takes the line.".to_owned(),
    };
    format!("{} {predicate}", list(doers.iter().copied().map(name)))
}

/// A deed in a few characters, unless the squad's status says it all.
pub fn in_short(war: &War, doer: SquadId, deed: &Deed, with_blows: bool) -> Option<String> {
    Some(match deed {
        Deed::Silent => "silent".to_owned(),
        Deed::Surrendered => "yields:".to_owned(),
        Deed::Forfeited => "absent:".to_owned(),
        Deed::Defected { lost } => format!("defects −{lost}"),
        Deed::Retreat { own, block, got_away } => {
            let result = if *got_away { "" } else { " blocked" };
            format!("{} v {}{result}", joined(own, "+"), joined(block, "+"))
        }
        Deed::Capture { target, own, theirs, taken } => {
            let verb = if *taken { "captures" } else { "fails to capture" };
            format!("{verb} {}: {own} v {theirs}", target.number())
        }
        Deed::Attack { target, rolls, damage, .. } => {
            let target = match target {
                Target::Squad(enemy) => enemy.number().to_string(),
                Target::Walls => WALLS.to_owned(),
            };
            if !with_blows {
                return Some(format!("→{target} ={damage}"));
            }
            let bonus = war.bonus(doer);
            let bonus = if bonus > 0 { format!("+{bonus}") } else { String::new() };
            format!("→{target} {}{bonus}={damage}", joined(rolls, "·"))
        }
        Deed::NoTarget => "no target".to_owned(),
        Deed::TooLate(target) => format!("too late for {}", target.number()),
        Deed::Moved(to) => format!("to {}", to.name()),
        Deed::Exposed => "to line".to_owned(),
        Deed::Crossing(_) => "crossing".to_owned(),
        Deed::Barred => "barred".to_owned(),
        Deed::FellWithWalls { lost } => format!("falls −{lost}"),
        Deed::Vanished | Deed::LetGo | Deed::Destroyed => return None,
    })
}

fn joined(rolls: &[u32], separator: &str) -> String {
    rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}
