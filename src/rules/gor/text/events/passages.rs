//! Deeds as everyone is told them: a sentence for each thing that happened, and its dice.

use super::deeds::Deeds;
use crate::rules::gor::event::Deed;
use crate::rules::gor::state::{Rank, SquadId, Target, War, Zone, enemy_of};
use crate::rules::gor::text::{captured_or_scattered, loss, side_mark, some_of};
use crate::text::{bold, small};

/// The most squads that a sentence names.
const MAX_NAMED: usize = 4;

pub struct Passage {
    pub sentence: String,
    /// In small print.
    pub dice: Vec<String>,
}

impl Passage {
    pub fn with_dice(self) -> impl Iterator<Item = String> {
        [self.sentence].into_iter().chain(self.dice)
    }
}

/// Attacks on one target share a passage, as do squads of one side that moved alike. Those in which
/// a squad left the battle come first.
pub fn of(war: &War, names: &[String], deeds: &Deeds) -> Vec<Passage> {
    let mut groups: Vec<(Vec<SquadId>, &Deed)> = Vec::new();
    for (id, deed) in &deeds.all {
        let is_told_with_its_attackers =
            *deed == Deed::Destroyed && deeds.attacks_on(Target::Squad(*id)).next().is_some();
        let alike = groups.iter_mut().find(|(doers, other)| match (deed, other) {
            (Deed::Attack { target, .. }, Deed::Attack { target: same, .. }) => target == same,
            (Deed::Moved(_) | Deed::Crossing(_) | Deed::Barred, _) => {
                *other == deed && war[doers[0]].side == war[*id].side
            }
            _ => false,
        });
        match alike {
            Some((doers, _)) => doers.push(*id),
            None if is_told_with_its_attackers => {}
            None => groups.push((vec![*id], deed)),
        }
    }
    groups.sort_by_cached_key(|(doers, deed)| match deed {
        Deed::Attack { target: Target::Squad(id), .. } => !deeds.destroyed(*id),
        _ => deed.removes(doers[0]).is_none(),
    });
    let passage = |(doers, deed): (Vec<SquadId>, &Deed)| {
        let dice = if let Deed::Attack { target, .. } = deed {
            let line = |(id, deed): &(SquadId, Deed)| {
                Some(small(format!("{}: {}", names[id.0], dice(war, *id, deed)?)))
            };
            deeds.attacks_on(*target).filter_map(line).collect()
        } else {
            dice(war, doers[0], deed).map(small).into_iter().collect()
        };
        Passage { sentence: sentence(war, names, deeds, &doers, deed), dice }
    };
    groups.into_iter().map(passage).collect()
}

/// There is at least one doer, and only a move or an attack has more.
fn sentence(war: &War, names: &[String], deeds: &Deeds, doers: &[SquadId], deed: &Deed) -> String {
    let (squad, name) = (&war[doers[0]], |id: SquadId| bold(&names[id.0]));
    let (own_side, enemy) = (war.side_name(squad.side), war.side_name(enemy_of(squad.side)));
    let s = if doers.len() == 1 { "s" } else { "" };
    let predicate = match deed {
        Deed::Attack { target: Target::Squad(id), .. } => {
            return wounding(war, names, deeds, *id, doers);
        }
        Deed::Attack { target: Target::Walls, .. } => format!("batter{s} the walls."),
        Deed::Silent => "gives no order, and holds.".to_owned(),
        Deed::Vanished => "has vanished, and takes no damage for now.".to_owned(),
        Deed::Forfeited => {
            format!("has stayed away too long, and is {}.", captured_or_scattered(squad))
        }
        Deed::Surrendered => format!("surrenders, and is {}.", captured_or_scattered(squad)),
        Deed::Defected { lost } => format!("defects to {own_side}, and loses {lost} on the way."),
        Deed::LetGo => format!("retreats, and {enemy} lets them go."),
        Deed::Retreat { got_away: true, .. } => "retreats from the battle.".to_owned(),
        Deed::Retreat { .. } => "tries to retreat, and is blocked.".to_owned(),
        Deed::Capture { target, taken, .. } => {
            let success = if war[*target].rank == Rank::Civilian { "scatters" } else { "captures" };
            format!("{} {}.", if *taken { success } else { "fails to capture" }, name(*target))
        }
        Deed::NoTarget => "finds the target gone.".to_owned(),
        Deed::TooLate(target) => {
            format!("is too late: another has tried to capture {}.", name(*target))
        }
        Deed::Destroyed if squad.rank == Rank::Civilian => "is scattered.".to_owned(),
        Deed::Destroyed => "falls.".to_owned(),
        Deed::Moved(Zone::Field) => format!("take{s} the field."),
        Deed::Moved(Zone::Wall) => format!("climb{s} the walls."),
        Deed::Moved(Zone::EnemyLine) => format!("break{s} into the line of {enemy}."),
        Deed::Moved(Zone::Line | Zone::Rear) => format!("join{s} the line of {own_side}."),
        Deed::Crossing(Zone::Line) => format!("start{s} back across the field."),
        Deed::Crossing(_) => format!("set{s} out across the field."),
        Deed::Barred => format!("find{s} the way barred, and wait{s} in the field."),
        Deed::FellWithWalls { lost } => format!("loses {lost} as the walls come down."),
        Deed::Exposed => "has no other squad in the battle, and takes the line.".to_owned(),
    };
    let doers = some_of(doers.iter().copied().map(name).collect(), MAX_NAMED);
    format!("{} {doers} {predicate}", side_mark(war, squad.side))
}

/// What all the attacks on one squad cost it.
fn wounding(war: &War, names: &[String], deeds: &Deeds, id: SquadId, by: &[SquadId]) -> String {
    let by = some_of(by.iter().map(|id| names[id.0].clone()).collect(), MAX_NAMED);
    let (name, lost) = (&names[id.0], deeds.wounds(war, id));
    let told = if !deeds.destroyed(id) {
        format!("{} loses {lost} to {by}", bold(name))
    } else if war[id].rank == Rank::Civilian {
        format!("{} by {by}{}", bold(format!("{name} is scattered")), loss(lost))
    } else {
        format!("{} to {by}{}", bold(format!("{name} falls")), loss(lost))
    };
    format!("{} {told}.", side_mark(war, war[id].side))
}

/// A deed's rolls, if it had any: "d23 rolls 5, 9 (+1) for 4".
pub fn dice(war: &War, doer: SquadId, deed: &Deed) -> Option<String> {
    let die = war.die(&war[doer]);
    match deed {
        Deed::Attack { rolls, damage, .. } => {
            let bonus = war.bonus(doer);
            let bonus = if bonus > 0 { format!(" (+{bonus})") } else { String::new() };
            Some(format!("d{die} rolls {}{bonus} for {damage}", joined(rolls, ", ")))
        }
        Deed::Retreat { own, block, .. } => {
            let sum = |[first, second]: [u32; 2]| format!("{first}+{second} = {}", first + second);
            Some(format!("2d24 rolls {} against {}", sum(*own), sum(*block)))
        }
        Deed::Capture { target, own, theirs, .. } => {
            Some(format!("d{die} rolls {own} against {theirs} on a d{}", war.die(&war[*target])))
        }
        _ => None,
    }
}

pub fn joined(rolls: &[u32], separator: &str) -> String {
    rolls.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}
