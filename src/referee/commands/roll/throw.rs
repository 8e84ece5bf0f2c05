//! Rolling what was read, and showing how it fell.

use super::notation::{Cause, Choice, Dice, Die, Modifier, Often, Roll, Sum};
use crate::text::{bold, die, italic, typed};

/// With all that explode or are rolled again.
const MAX_THROWN: usize = 400;
/// More faces would not fit in one message.
const MAX_FACES: usize = 50;
/// On a phone, a roll with a longer name needs a line for its result.
const SHORT_NAME: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Dropped,
    Rerolled,
}

struct Thrown {
    face: i64,
    /// The face, unless a minimum or a maximum has changed it.
    value: i64,
    fate: Fate,
    exploded: bool,
}

struct Cup<'a> {
    chance: &'a mut dyn FnMut(i64) -> i64,
    thrown: usize,
    /// Each six-sided die of the answer is marked until there are too many.
    faces_left: usize,
}

pub fn all(rolls: &[Roll], chance: &mut dyn FnMut(i64) -> i64) -> Result<String, Cause> {
    let asked: usize = rolls.iter().map(Roll::dice).sum();
    let faces_left = if asked <= MAX_FACES { MAX_FACES } else { 0 };
    let mut cup = Cup { chance, thrown: 0, faces_left };
    let texts: Result<Vec<_>, _> = rolls.iter().map(|roll| cup.roll(roll)).collect();
    Ok(texts?.join("\n"))
}

impl Cup<'_> {
    fn roll(&mut self, roll: &Roll) -> Result<String, Cause> {
        let results: Result<Vec<_>, _> = (0..roll.repeats).map(|_| self.result(roll)).collect();
        let results = results?.join("\n");
        let goal = roll.goal.map(|goal| format!(" for {goal}")).unwrap_or_default();
        let edge = roll.edge.map(|edge| format!(" ({edge})")).unwrap_or_default();
        let name = format!("{}{edge}{goal}", roll.sum);
        let remark = match roll.remark.as_str() {
            "" => String::new(),
            remark => format!("{} · ", typed(remark)),
        };
        Ok(match roll.repeats {
            1 if remark.is_empty() && name.len() <= SHORT_NAME => format!("🎲 {name}: {results}"),
            1 => format!("🎲 {remark}{name}:\n{results}"),
            repeats => format!("🎲 {remark}{repeats} rolls of {name}:\n{results}"),
        })
    }

    fn result(&mut self, roll: &Roll) -> Result<String, Cause> {
        let (total, working) = self.sum(&roll.sum)?;
        let result = match &roll.sum {
            Sum::Dice(dice) if dice.counts_successes() => {
                let noun = if total == 1 { "success" } else { "successes" };
                format!("{working} = {}", bold(format!("{total} {noun}")))
            }
            Sum::Dice(dice) if dice.count == 1 && dice.modifiers.is_empty() => {
                bold(working.trim_matches(['(', ')']))
            }
            _ => format!("{working} = {}", bold(total)),
        };
        Ok(match roll.goal {
            Some(goal) if goal.passes(total) => format!("{result}, a success"),
            Some(_) => format!("{result}, a failure"),
            None => result,
        })
    }

    /// The total, and how it came about.
    fn sum(&mut self, sum: &Sum) -> Result<(i64, String), Cause> {
        let too_large = || "The total is too large.".to_owned();
        Ok(match sum {
            Sum::Number(number) => (*number, number.to_string()),
            Sum::Dice(dice) => self.dice(dice)?,
            Sum::Noted(sum, _) => self.sum(sum)?,
            Sum::Negative(sum) => {
                let (total, working) = self.sum(sum)?;
                (total.checked_neg().ok_or_else(too_large)?, format!("-{working}"))
            }
            Sum::Brackets(inner) if matches!(**inner, Sum::Dice(_)) => self.sum(inner)?,
            Sum::Brackets(sum) => self.sum(sum).map(|(total, it)| (total, format!("({it})")))?,
            Sum::Pair(left, sign, right) => {
                let ((a, left), (b, right)) = (self.sum(left)?, self.sum(right)?);
                let total = match sign {
                    '+' => a.checked_add(b),
                    '-' => a.checked_sub(b),
                    '/' if b == 0 => return Err("That divides by zero.".to_owned()),
                    // Rounded down, whatever the signs.
                    '/' => {
                        a.checked_mul(b.signum()).zip(b.checked_abs()).map(|(a, b)| a.div_euclid(b))
                    }
                    _ => a.checked_mul(b),
                };
                (total.ok_or_else(too_large)?, format!("{left}{sign}{right}"))
            }
        })
    }

    fn throw(&mut self, die: Die) -> Result<Thrown, Cause> {
        self.thrown += 1;
        if self.thrown > MAX_THROWN {
            return Err(format!("That would take more than {MAX_THROWN} dice."));
        }
        let (low, high) = die.faces().into_inner();
        let face = (self.chance)(high - low + 1) + low - 1;
        Ok(Thrown { face, value: face, fate: Fate::Kept, exploded: false })
    }

    fn dice(&mut self, dice: &Dice) -> Result<(i64, String), Cause> {
        let pool: Result<Vec<_>, _> = (0..dice.count).map(|_| self.throw(dice.die)).collect();
        let mut pool = pool?;
        for modifier in &dice.modifiers {
            self.apply(*modifier, dice.die, &mut pool)?;
        }
        let kept = pool.iter().filter(|it| it.fate == Fate::Kept);
        let total = kept.clone().map(|it| worth(dice, it.value)).sum();
        let shown: Vec<String> = kept.map(|it| self.show(dice, it)).collect();
        let is_sum = !dice.counts_successes() && dice.die != Die::Fate;
        let mut parts = vec![shown.join(if is_sum { "+" } else { " " })];
        for (fate, word) in [(Fate::Dropped, "dropped"), (Fate::Rerolled, "rerolled")] {
            let gone = pool.iter().filter(|it| it.fate == fate).map(|it| self.face(dice, it.value));
            let gone = gone.collect::<Vec<_>>().join(" ");
            parts.extend((!gone.is_empty()).then(|| format!("{} {gone}", italic(word))));
        }
        parts.retain(|part| !part.is_empty());
        Ok((total, format!("({})", parts.join(", "))))
    }

    fn apply(&mut self, modifier: Modifier, die: Die, pool: &mut Vec<Thrown>) -> Result<(), Cause> {
        let mut kept: Vec<usize> =
            (0..pool.len()).filter(|at| pool[*at].fate == Fate::Kept).collect();
        match modifier {
            Modifier::Keep(choice) | Modifier::Drop(choice) => {
                kept.sort_by_key(|at| pool[*at].value);
                for (rank, at) in kept.iter().enumerate() {
                    let is_chosen = match choice {
                        Choice::Lowest(count) => rank < count,
                        Choice::Highest(count) => kept.len() - rank <= count,
                        Choice::Passing(test) => test.passes(pool[*at].value),
                    };
                    if is_chosen == matches!(modifier, Modifier::Drop(_)) {
                        pool[*at].fate = Fate::Dropped;
                    }
                }
            }
            Modifier::Explode(test, often) | Modifier::Reroll(test, often) => {
                for mut at in kept {
                    while test.passes(pool[at].value) {
                        match modifier {
                            Modifier::Explode(..) => pool[at].exploded = true,
                            _ => pool[at].fate = Fate::Rerolled,
                        }
                        at = pool.len();
                        pool.push(self.throw(die)?);
                        if often == Often::Once {
                            break;
                        }
                    }
                }
            }
            Modifier::AddOne(test) => {
                if let Some(at) = kept.into_iter().find(|at| test.passes(pool[*at].value)) {
                    pool[at].exploded = true;
                    pool.push(self.throw(die)?);
                }
            }
            Modifier::AtLeast(least) => {
                kept.into_iter().for_each(|at| pool[at].value = pool[at].value.max(least));
            }
            Modifier::AtMost(most) => {
                kept.into_iter().for_each(|at| pool[at].value = pool[at].value.min(most));
            }
            Modifier::Count(..) => {}
        }
        Ok(())
    }

    fn face(&mut self, dice: &Dice, face: i64) -> String {
        match dice.die {
            Die::Fate if face != 0 => format!("{face:+}"),
            // A face cannot be bold, as a success is.
            Die::Sides(6) if self.faces_left > 0 && !dice.counts_successes() => {
                self.faces_left -= 1;
                die(face)
            }
            _ => face.to_string(),
        }
    }

    fn show(&mut self, dice: &Dice, thrown: &Thrown) -> String {
        let Thrown { face, value, .. } = *thrown;
        let shown = if face == value { self.face(dice, face) } else { format!("{face}→{value}") };
        let shown = if thrown.exploded { shown + "!" } else { shown };
        if dice.counts_successes() && worth(dice, value) > 0 { bold(shown) } else { shown }
    }
}

/// What a kept die adds to the total.
fn worth(dice: &Dice, value: i64) -> i64 {
    let counts = dice.modifiers.iter().filter_map(|modifier| match modifier {
        Modifier::Count(test, worth) => Some(if test.passes(value) { *worth } else { 0 }),
        _ => None,
    });
    counts.reduce(|a, b| a + b).unwrap_or(value)
}
