//! All of the game's prose. This file has the phrases that the others share.

mod events;
pub mod map;
pub mod odds;
pub mod orders;
pub mod outcome;
mod phrases;
pub mod refusals;
pub mod scenario;
pub mod status;

use super::state::{
    Arm, Battle, BattleKind, Citizens, Phase, QUIET_ROUNDS, Rank, SIDES, Squad, SquadId, Status,
    War, Zone, enemy_of,
};
use crate::rules::kit::named::Named;
use crate::rules::seam::SideId;
use crate::text::{bold, colour, count, list};

/// The shape and colour that a side has in the picture.
fn side_mark(war: &War, side: SideId) -> &'static str {
    colour::marks(war.scenario.livery(side).colour)[side.index()]
}

fn rank_title(rank: Rank) -> &'static str {
    match rank {
        Rank::Ubar => "Ubar",
        Rank::Master => "Master Warrior",
        Rank::Registered => "registered Warrior",
        Rank::Unregistered => "unregistered Warrior",
        Rank::Civilian => "civilian",
    }
}

/// A zone as its own side says it: "the field".
fn zone_phrase(zone: Zone) -> &'static str {
    match zone {
        Zone::Rear => "the rear",
        Zone::Line => "the line",
        Zone::Field => "the field",
        Zone::EnemyLine => "the enemy line",
        Zone::Wall => "the walls",
    }
}

/// "1 Master Warrior and 2 civilians".
fn citizens_phrase(citizens: Citizens) -> String {
    if citizens == Citizens::default() {
        return "nobody".to_owned();
    }
    let ranks = citizens.by_rank().into_iter().filter(|(_, number)| *number > 0);
    list(ranks.map(|(rank, number)| count(number, rank_title(rank))))
}

/// "Amy and Abe", or with more than `most` of them, "Amy, Abe and 9 more".
fn some_of(mut names: Vec<String>, most: usize) -> String {
    if names.len() > most {
        let rest = names.split_off(most - 1);
        names.push(format!("{} more", rest.len()));
    }
    list(names)
}

/// " (−3)", or nothing.
fn loss(amount: u32) -> String {
    if amount > 0 { format!(" (−{amount})") } else { String::new() }
}

/// The heading of the present turn.
fn title(war: &War) -> String {
    match war.phase {
        Phase::Lobby | Phase::Muster => "The muster".to_owned(),
        Phase::Battle => round_title(war.battle),
        Phase::Camp { .. } => format!("Camp after battle {}", war.battle.number),
        Phase::Over => "The war is over".to_owned(),
    }
}

fn round_title(Battle { number, kind, round, .. }: Battle) -> String {
    match kind {
        BattleKind::Field => format!("Battle {number}, round {round}"),
        BattleKind::Siege => format!("Battle {number} (siege), round {round}"),
    }
}

fn opening_title(battle: Battle) -> String {
    format!("Battle {} begins", battle.number)
}

/// Where this battle is fought, as a sentence.
fn setting(war: &War) -> String {
    let Some(home) = war.home else {
        let [first, second] = SIDES.map(|side| war.side_name(side));
        return format!("{first} and {second} meet in the field, on neutral ground.");
    };
    let (home, invader) = (war.side_name(home), war.side_name(enemy_of(home)));
    match war.battle.kind {
        BattleKind::Field => {
            format!("{invader} marches on the homeland of {home}, and they meet in the field.")
        }
        BattleKind::Siege => {
            format!("{invader} lays siege to {home}, whose walls have {} points.", war.battle.walls)
        }
    }
}

/// "▰▰▰▱▱". It is empty or full only when the points are.
fn bar(points: u32, size: u32, cells: u32) -> String {
    let filled =
        if points >= size { cells } else { (points * cells).div_ceil(size).min(cells - 1) };
    "▰".repeat(filled as usize) + &"▱".repeat((cells - filled) as usize)
}

fn blood_bar(war: &War, squad: &Squad, cells: u32) -> String {
    bar(squad.blood, war.size(squad), cells)
}

fn walls_line(war: &War) -> String {
    let (points, size) = (war.battle.walls, war.options.walls);
    format!("{} {} {points}/{size}", bar(points, size, 10), bold("Walls"))
}

/// G27: how near the battle is to a standstill.
fn quiet_line(war: &War) -> String {
    let left = count(QUIET_ROUNDS.saturating_sub(war.battle.quiet_rounds), "more quiet round");
    let result = match war.favoured() {
        Some(side) => format!("{} wins the battle", war.side_name(side)),
        None => "the war is drawn".to_owned(),
    };
    format!("No damage and no move. After {left}, {result}.")
}

/// " (+1 mounted)", or nothing.
fn bonus_note(war: &War, id: SquadId) -> &'static str {
    match (war[id].is_mounted(), war.has_home_bonus(id)) {
        (true, true) => " (+2: mounted, home)",
        (true, false) => " (+1 mounted)",
        (false, true) => " (+1 home)",
        (false, false) => "",
    }
}

/// G5: what a squad that is taken becomes.
fn captured_or_scattered(squad: &Squad) -> &'static str {
    if squad.rank == Rank::Civilian { "scattered" } else { "captured" }
}

/// Where a squad is, or why it is not there.
fn whereabouts(war: &War, id: SquadId) -> &'static str {
    let squad = &war[id];
    if squad.is_free() && war.phase.is_camp() {
        "free"
    } else if squad.status != Status::Fighting {
        squad.status.name()
    } else if squad.record.crossing.is_some() {
        "crossing"
    } else if squad.zone == Zone::EnemyLine {
        "enemy line"
    } else {
        squad.zone.name()
    }
}

/// "Ubar", or else a squad's arm, or its rank where the arm is not known.
fn squad_kind(war: &War, squad: &Squad, arm: Option<Arm>) -> &'static str {
    if squad.is_ubar() { "Ubar" } else { arm.map_or(rank_word(war, squad.rank), Arm::name) }
}

/// A rank's role, or its title if the scenario has its own word for that.
fn rank_word(war: &War, rank: Rank) -> &'static str {
    if is_retitled(war, rank) { rank_title(rank) } else { rank.name() }
}

fn is_retitled(war: &War, rank: Rank) -> bool {
    war.scenario.titles.word(rank_title(rank)) != rank_title(rank)
}

/// "🟠 Ar: 120 Blood Points".
fn side_heading(war: &War, side: SideId) -> String {
    let points =
        if war.phase == Phase::Battle { war.strength(side) } else { war.free_strength(side) };
    format!("{} {}: {}", side_mark(war, side), war.side_name(side), count(points, "Blood Point"))
}
