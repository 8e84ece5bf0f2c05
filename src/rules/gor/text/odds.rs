//! Exact chances in words: for `/odds`, for its calculators, and for receipts.

use super::bonus_note;
use crate::rules::gor::state::{Damage, SquadId, Target, War};
use crate::rules::gor::view::View;
use crate::rules::gor::{Gor, check, odds, parse};
use crate::rules::seam::{Card, Command, Refusal};
use crate::rules::skeleton::{OddsText, RefusalText};
use crate::text::{bold, code, count, percent};

/// With more enemies in reach, `/odds` gives the Ubar and the weakest.
const MAX_TARGETS: usize = 20;

impl OddsText for Gor {
    fn odds(view: &View, command: &Command) -> Result<Card, Refusal> {
        let war = &*view.war;
        let card = Card::new("Exact odds");
        let unit = command.get("unit").map(|typed| parse::squad(view, typed)).transpose()?;
        let Some(me) = unit.or(view.me) else {
            let hint = format!("For an attack or a capture, add {}.", code("unit: target:"));
            return Ok(card.line(retreat_line()).line(hint));
        };
        let mut targets = match command.get("target") {
            Some(typed) => vec![parse::target(view, typed)?],
            None => {
                let walls = check::may_attack(war, me, Target::Walls).ok().map(|()| Target::Walls);
                check::enemies_in_reach(war, me).map(Target::Squad).chain(walls).collect()
            }
        };
        let more = targets.len().saturating_sub(MAX_TARGETS);
        if more > 0 {
            let is_squad =
                |target: &Target| matches!(target, Target::Squad(id) if !war[*id].is_ubar());
            targets.sort_by_key(|target| (is_squad(target), war.points_of(*target)));
            targets.truncate(MAX_TARGETS);
        }
        let rest = || format!("And {more} more in reach. Name one with {}.", code("target:"));
        Ok(card
            .line(format!("{} attacks with {}.", bold(view.name(me)), attack_dice(war, me)))
            .lines(targets.into_iter().map(|target| target_line(view, me, target)))
            .lines((more > 0).then(rest))
            .line(retreat_line()))
    }
}

/// The odds against one target, and why it cannot be attacked now if that is so.
fn target_line(view: &View, me: SquadId, target: Target) -> String {
    let war = &*view.war;
    let attack = attack_odds(war, me, target);
    let line = match target {
        Target::Walls => format!("{}: {attack}.", bold("The walls")),
        Target::Squad(id) => {
            let when =
                if check::may_capture(war, me, id).is_ok() { "" } else { ", when it is allowed" };
            let capture = capture_odds(war, me, id);
            format!("{}: {attack}. Capture {capture}{when}.", bold(view.name(id)))
        }
    };
    match check::may_attack(war, me, target) {
        Ok(()) => line,
        Err(illegal) => format!("{line} {}", Gor::explain(view, illegal)),
    }
}

/// "3 × d23 (+1 home)".
pub fn attack_dice(war: &War, id: SquadId) -> String {
    let blows = war.options.blows;
    let times = if blows > 1 { format!("{blows} × ") } else { String::new() };
    format!("{times}d{}{}", war.die(&war[id]), bonus_note(war, id))
}

/// "3 to 15 damage, 8.9 on average; 12.0% to finish it off".
pub fn attack_odds(war: &War, id: SquadId, target: Target) -> String {
    let (table, points) = (war.options.damage(), Some(war.points_of(target)));
    damage_odds(table, war.die(&war[id]), war.bonus(id), war.options.blows, points)
}

pub fn capture_odds(war: &War, captor: SquadId, target: SquadId) -> String {
    percent(odds::capture(war.die(&war[captor]), war.die(&war[target])))
}

fn damage_odds(
    table: Damage,
    die: u32,
    bonus: u32,
    blows: u32,
    target_points: Option<u32>,
) -> String {
    let (min, max) = (blows * table.of(1 + bonus), blows * table.of(die + bonus));
    let mean = f64::from(blows) * odds::mean_blow(table, die, bonus);
    let damage = format!("{min} to {max} damage, {mean:.1} on average");
    let Some(points) = target_points.filter(|points| *points <= max) else { return damage };
    format!(
        "{damage}; {} to finish it off",
        percent(odds::at_least(table, die, bonus, blows, points))
    )
}

fn retreat_line() -> String {
    let chance = bold(percent(odds::retreat()));
    format!(
        "A retreat gets away {chance} of the time: 2d24 against 2d24, and a tie is not blocked."
    )
}

// The calculators, which work from typed numbers alone.

pub fn calculate_retreat(_mine: &[u32], _theirs: &[u32]) -> Result<Card, Refusal> {
    Ok(Card::new("A retreat (G19)").line(retreat_line()))
}

pub fn calculate_capture(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (captor, target) = (typed_die("mine", mine)?, typed_die("theirs", theirs)?);
    let chance = bold(percent(odds::capture(captor, target)));
    let line = format!("A d{captor} captures a d{target} {chance} of the time.");
    Ok(Card::new("A capture (G23)").line(line))
}

pub fn calculate_attack(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let die = typed_die("mine", mine)?;
    let (bonus, blows) = (mine.get(1).copied().unwrap_or(0), mine.get(2).copied().unwrap_or(1));
    if bonus > 2 || !(1..=20).contains(&blows) {
        let typed = format!("{die} {bonus} {blows}");
        return Err(Refusal::value("mine", &typed, "a die, a bonus of 0 to 2, and 1 to 20 blows"));
    }
    let damage = damage_odds(Damage::USUAL, die, bonus, blows, theirs.first().copied());
    let line = format!("{} of d{die}+{bonus}: {damage}.", count(blows, "blow"));
    Ok(Card::new("An attack (G12)").line(line))
}

/// The first number of an option, which must be one of the dice of G1.
fn typed_die(option: &str, numbers: &[u32]) -> Result<u32, Refusal> {
    let sides = *numbers.first().ok_or_else(|| Refusal::Missing(option.to_owned()))?;
    if (21..=24).contains(&sides) {
        Ok(sides)
    } else {
        Err(Refusal::value(option, &sides.to_string(), "a die of 21 to 24 sides"))
    }
}
