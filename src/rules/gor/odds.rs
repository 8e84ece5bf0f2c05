//! The table of damage, and exact chances.

use super::order::Target;
use super::squad::{SquadId, Status};
use super::view::View;
use super::war::War;
use crate::rules::seam::{Card, Command, Refusal};
use crate::text::{bold, code, count, percent};

/// G19.
pub const RETREAT_DIE: u32 = 24;

/// G12.
pub fn damage(roll: u32) -> u32 {
    roll.div_ceil(5).clamp(1, 5)
}

pub fn mean_blow(die: u32, bonus: u32) -> f64 {
    f64::from((1..=die).map(|roll| damage(roll + bonus)).sum::<u32>()) / f64::from(die)
}

/// The chance that so many blows deal at least `points`.
pub fn at_least(die: u32, bonus: u32, blows: u32, points: u32) -> f64 {
    let mut chances = vec![1.0];
    for _ in 0..blows {
        let mut next = vec![0.0; chances.len() + 5];
        for (total, chance) in chances.iter().enumerate() {
            for roll in 1..=die {
                next[total + damage(roll + bonus) as usize] += chance / f64::from(die);
            }
        }
        chances = next;
    }
    chances.iter().skip(points as usize).fold(0.0, |sum, chance| sum + chance)
}

/// G19: the chance that 2d24 is not beaten by 2d24.
pub fn retreat() -> f64 {
    let ways = |sum: u32| RETREAT_DIE - sum.abs_diff(RETREAT_DIE + 1);
    let ties: u32 = (2..=2 * RETREAT_DIE).map(|sum| ways(sum).pow(2)).sum();
    0.5 + 0.5 * f64::from(ties) / f64::from(RETREAT_DIE.pow(4))
}

/// G23: the chance that the quarry's die does not beat the captor's.
pub fn capture(captor: u32, quarry: u32) -> f64 {
    f64::from((1..=captor).map(|roll| roll.min(quarry)).sum::<u32>()) / f64::from(captor * quarry)
}

fn attack_text(die: u32, bonus: u32, blows: u32, points: Option<u32>) -> String {
    let (least, most) = (blows * damage(1 + bonus), blows * damage(die + bonus));
    let text = format!(
        "{least} to {most} damage, {:.1} on average",
        f64::from(blows) * mean_blow(die, bonus)
    );
    match points.filter(|points| *points <= most) {
        Some(points) => {
            format!("{text}; {} to finish it off", percent(at_least(die, bonus, blows, points)))
        }
        None => text,
    }
}

fn retreat_line() -> String {
    format!(
        "A retreat gets away {} of the time: 2d24 against 2d24, and a tie is not blocked.",
        bold(percent(retreat()))
    )
}

impl War {
    pub fn points(&self, target: Target) -> u32 {
        match target {
            Target::Squad(id) => self[id].blood,
            Target::Walls => self.battle.walls,
        }
    }

    /// "3 to 15 damage, 8.9 on average; 12.0% to finish it off".
    pub fn attack_odds(&self, id: SquadId, target: Target) -> String {
        attack_text(
            self[id].rank.die(),
            self.bonus(&self[id]),
            self.options.blows,
            Some(self.points(target)),
        )
    }

    pub fn capture_odds(&self, id: SquadId, quarry: SquadId) -> String {
        percent(capture(self[id].rank.die(), self[quarry].rank.die()))
    }

    /// "3 × d23 (+1 home)".
    pub fn dice_text(&self, id: SquadId) -> String {
        let times = if self.options.blows > 1 {
            format!("{} × ", self.options.blows)
        } else {
            String::new()
        };
        format!("{times}d{}{}", self[id].rank.die(), self.bonus_text(id))
    }
}

impl View {
    pub(super) fn odds(&self, command: &Command) -> Result<Card, Refusal> {
        let war = &*self.war;
        let card = Card::new("Exact odds");
        let Some(me) = command.get("unit").map(|typed| self.squad(typed)).transpose()?.or(self.me)
        else {
            return Ok(card
                .line(retreat_line())
                .line(format!("For an attack or a capture, add {}.", code("unit: target:"))));
        };
        let targets: Vec<Target> = match command.get("target") {
            Some(typed) => vec![self.target(typed)?],
            None => {
                let squads =
                    war.ids().filter(|id| war[*id].status == Status::Fighting).map(Target::Squad);
                squads
                    .chain([Target::Walls])
                    .filter(|target| war.reach(me, *target).is_ok())
                    .collect()
            }
        };
        let names = war.names();
        let mut card =
            card.line(format!("{} attacks with {}.", bold(&names[me.0]), war.dice_text(me)));
        for target in targets {
            let mut line = match target {
                Target::Walls => format!("{}: {}.", bold("The walls"), war.attack_odds(me, target)),
                Target::Squad(id) => {
                    let when =
                        if war.may_capture(me, id).is_ok() { "" } else { ", when it is allowed" };
                    let (attack, capture) = (war.attack_odds(me, target), war.capture_odds(me, id));
                    format!("{}: {attack}. Capture {capture}{when}.", bold(&names[id.0]))
                }
            };
            if let Err(ban) = war.reach(me, target) {
                line += &format!(" {}", Refusal::from(ban));
            }
            card = card.line(line);
        }
        Ok(card.line(retreat_line()))
    }
}

fn die(option: &str, sides: Option<&u32>) -> Result<u32, Refusal> {
    let sides = *sides.ok_or_else(|| Refusal::Missing(option.to_owned()))?;
    if (21..=24).contains(&sides) {
        Ok(sides)
    } else {
        Err(Refusal::value(option, &sides.to_string(), "a die of 21 to 24 sides"))
    }
}

pub fn work_retreat(_: &[u32], _: &[u32]) -> Result<Card, Refusal> {
    Ok(Card::new("A retreat (G19)").line(retreat_line()))
}

pub fn work_capture(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (captor, quarry) = (die("mine", mine.first())?, die("theirs", theirs.first())?);
    let line = format!(
        "A d{captor} captures a d{quarry} {} of the time.",
        bold(percent(capture(captor, quarry)))
    );
    Ok(Card::new("A capture (G23)").line(line))
}

pub fn work_attack(mine: &[u32], theirs: &[u32]) -> Result<Card, Refusal> {
    let (die, bonus, blows) =
        (die("mine", mine.first())?, mine.get(1).map_or(0, |n| *n), mine.get(2).map_or(1, |n| *n));
    if bonus > 2 || !(1..=20).contains(&blows) {
        let typed = format!("{die} {bonus} {blows}");
        return Err(Refusal::value("mine", &typed, "a die, a bonus of 0 to 2, and 1 to 20 blows"));
    }
    let line = format!(
        "{} of d{die}+{bonus}: {}.",
        count(blows, "blow"),
        attack_text(die, bonus, blows, theirs.first().copied())
    );
    Ok(Card::new("An attack (G12)").line(line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    fn frequency(mut trial: impl FnMut(&mut dyn FnMut(u32) -> u32) -> bool) -> f64 {
        let mut rng = FastRng::new(1);
        let hits = (0..40_000)
            .filter(|_| trial(&mut |sides| rng.below(sides as usize) as u32 + 1))
            .count();
        hits as f64 / 40_000.0
    }

    #[test]
    fn damage_follows_the_table() {
        assert_eq!(
            [1, 5, 6, 10, 11, 15, 16, 20, 21, 24, 26].map(damage),
            [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]
        );
    }

    #[test]
    fn chances_match_values_worked_out_on_paper() {
        let known = [
            (retreat(), 170_500.0 / 331_776.0),
            (capture(24, 24), 25.0 / 48.0),
            (capture(21, 24), 11.0 / 24.0),
            (mean_blow(24, 0), 70.0 / 24.0),
            (at_least(23, 2, 1, 5), 5.0 / 23.0),
            (at_least(21, 0, 3, 3), 1.0),
            (at_least(24, 2, 3, 16), 0.0),
        ];
        for (worked, paper) in known {
            assert!((worked - paper).abs() < 1e-12, "{worked} is not {paper}");
        }
    }

    #[test]
    fn chances_match_simulation() {
        let pairs = [
            (retreat(), frequency(|d| d(24) + d(24) >= d(24) + d(24))),
            (capture(24, 21), frequency(|d| d(24) >= d(21))),
            (
                at_least(22, 1, 3, 10),
                frequency(|d| (0..3).map(|_| damage(d(22) + 1)).sum::<u32>() >= 10),
            ),
        ];
        for (exact, seen) in pairs {
            assert!((exact - seen).abs() < 0.008, "{exact} against {seen}");
        }
    }
}
