//! Reading a typed roll.

use super::cursor::Cursor;
use super::modifiers;
use super::notation::{Cause, Choice, Dice, Die, Modifier, Roll, Sum, Test};
use super::remark::{ADVANTAGE, DISADVANTAGE, Remark};
use crate::text::code;

const MAX_CHARS: usize = 500;
const MAX_LINES: usize = 20;
/// Of one kind.
const MAX_COUNT: i64 = 100;
const MAX_SIDES: i64 = 1000;
/// In all, before any explode or are rolled again.
const MAX_DICE: usize = 200;
/// Numbers, kinds of dice and brackets, in all. It also bounds the depth of a sum.
const MAX_TERMS: usize = 100;

const NO_DICE: &str = "That has no dice.";

/// One roll, or several with `;` between them.
pub fn rolls(typed: &str) -> Result<Vec<Roll>, Cause> {
    if typed.chars().nth(MAX_CHARS).is_some() {
        return Err(format!("A roll can have at most {MAX_CHARS} characters."));
    }
    let typed = typed.trim().trim_matches('`');
    let (mut rolls, mut start) = (Vec::new(), 0);
    let (mut terms, mut dice, mut lines) = (0, 0, 0);
    // A `;` that no dice follow is part of a remark.
    let has_dice =
        |text: &str| text.split_whitespace().take(2).any(|rest| Cursor { rest }.is_at_dice());
    let ends = typed.match_indices(';').map(|(at, _)| at).filter(|at| has_dice(&typed[at + 1..]));
    for end in ends.chain([typed.len()]) {
        let mut reader = Reader { at: Cursor { rest: typed[start..end].trim() }, terms: 0 };
        let roll = reader.roll()?;
        terms += roll.repeats * reader.terms;
        dice += roll.dice();
        lines += roll.repeats;
        rolls.push(roll);
        start = end + 1;
    }
    let limits =
        [(lines, MAX_LINES, "rolls"), (dice, MAX_DICE, "dice"), (terms, MAX_TERMS, "terms")];
    match limits.into_iter().find(|(asked, most, _)| asked > most) {
        Some((_, most, what)) => Err(too_many(most, what)),
        None => Ok(rolls),
    }
}

fn too_many(most: usize, what: &str) -> Cause {
    format!("That is more than {most} {what} at once.")
}

struct Reader<'a> {
    at: Cursor<'a>,
    terms: usize,
}

impl Reader<'_> {
    fn roll(&mut self) -> Result<Roll, Cause> {
        let mut remark = Remark::default();
        remark.read_before(&mut self.at)?;
        let repeats = match self.at.attempt(repeats).map(usize::try_from) {
            None => 1,
            Some(Ok(0)) => return Err("That is no roll at all.".to_owned()),
            Some(Ok(repeats @ ..=MAX_LINES)) => repeats,
            Some(_) => return Err(too_many(MAX_LINES, "rolls")),
        };
        // Dice Maiden's `+d20` and `-d20`.
        let signed = self
            .at
            .attempt(|at| at.take("+-").filter(|_| at.peek() == Some('d') && at.is_at_dice()));
        remark.edge =
            signed.map(|it| if it == '+' { ADVANTAGE } else { DISADVANTAGE }).or(remark.edge);
        let mut sum = self.sum()?;
        if sum.count() == 0 {
            // In `2 dice` the number is no die.
            if self.at.spaced().peek().is_some_and(char::is_alphabetic) {
                return Err(NO_DICE.to_owned());
            }
            sum = as_one_die(sum)?;
        }
        let goal = self.at.attempt(|at| {
            at.skip_spaces();
            at.comparison()
        });
        goal.map_or(Ok(()), |goal| need_clear_goal(&sum, goal))?;
        remark.read_after(self.at)?;
        remark.edge.map_or(Ok(()), |edge| give_edge(&mut sum, edge))?;
        Ok(Roll { repeats, sum, goal, edge: remark.edge, remark: remark.words.join(" ") })
    }

    fn sum(&mut self) -> Result<Sum, Cause> {
        let mut sum = self.product()?;
        while let Some(sign) = self.sign(&['+', '-']) {
            sum = Sum::Pair(Box::new(sum), sign, Box::new(self.product()?));
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Sum, Cause> {
        let mut product = self.term()?;
        while let Some(sign) = self.sign(&['*', '×', '/']) {
            product = Sum::Pair(Box::new(product), sign, Box::new(self.term()?));
        }
        Ok(product)
    }

    /// One of the `wanted` signs, if a term follows it.
    fn sign(&mut self, wanted: &[char]) -> Option<char> {
        self.at.attempt(|at| {
            at.skip_spaces();
            let sign = match at.take("+-*×/x") {
                Some('x') => '×',
                Some('/') => at.take("/").unwrap_or('/'),
                Some(sign) => sign,
                None => match at.word().as_str() {
                    "plus" => '+',
                    "minus" => '-',
                    "times" => '×',
                    _ => return None,
                },
            };
            let mut next = at.spaced();
            next.take("+-");
            next.die_letter();
            let has_term = at.spaced().is_at_dice()
                || next.spaced().peek().is_some_and(|c| c.is_ascii_digit() || c == '(');
            (has_term && wanted.contains(&sign)).then_some(sign)
        })
    }

    fn term(&mut self) -> Result<Sum, Cause> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(too_many(MAX_TERMS, "terms"));
        }
        self.at.skip_spaces();
        let term = match self.at.take("+-(") {
            Some('+') => return self.term(),
            Some('-') => return Ok(Sum::Negative(Box::new(self.term()?))),
            Some(_) => {
                let inner = self.sum()?;
                self.at.skip_spaces();
                self.at.take(")").ok_or_else(|| self.at.stuck())?;
                Sum::Brackets(Box::new(inner))
            }
            None => self.number_or_dice()?,
        };
        let note = self.at.attempt(|at| {
            at.skip_spaces();
            at.take("[")?;
            let note = at.take_while(|c| c != ']');
            at.take("]").map(|_| note.split_whitespace().collect::<Vec<_>>().join(" "))
        });
        Ok(match note {
            Some(note) => Sum::Noted(Box::new(term), note),
            None => term,
        })
    }

    fn number_or_dice(&mut self) -> Result<Sum, Cause> {
        let number = self.at.number();
        let Some(die) = self.at.attempt(die) else {
            return number.map(Sum::Number).ok_or_else(|| self.at.stuck());
        };
        let mut dice = checked(number.unwrap_or(1), die)?;
        modifiers::read(&mut self.at, &mut dice)?;
        Ok(Sum::Dice(dice))
    }
}

/// `6 `, `6x` or `6#` before a roll. `2 d6` is two dice.
fn repeats(at: &mut Cursor) -> Option<i64> {
    let repeats = at.number()?;
    let is_spaced = at.skip_spaces();
    let is_marked = at.take("x#").is_some();
    at.skip_spaces();
    let has_count = at.peek().is_some_and(|c| c.is_ascii_digit() || c == '(');
    let mut next = *at;
    next.take_while(|c| c.is_ascii_digit() || c == '(');
    let has_dice = die(&mut next).is_some();
    (has_dice && (is_marked || (is_spaced && has_count))).then_some(repeats)
}

fn die(at: &mut Cursor) -> Option<Die> {
    at.skip_spaces();
    at.die_letter()?;
    match at.take("%f") {
        Some('%') => Some(Die::Percent),
        Some(_) => Some(Die::Fate),
        None => {
            at.skip_spaces();
            at.number().map(Die::Sides)
        }
    }
}

fn checked(count: i64, die: Die) -> Result<Dice, Cause> {
    let has_sides = !matches!(die, Die::Sides(sides) if !(2..=MAX_SIDES).contains(&sides));
    if !has_sides || !(1..=MAX_COUNT).contains(&count) {
        return Err(format!("A kind of dice is 1 to {MAX_COUNT} dice of 2 to {MAX_SIDES} sides."));
    }
    Ok(Dice::new(count as usize, die))
}

/// `20` and `20+3` roll a d20.
fn as_one_die(sum: Sum) -> Result<Sum, Cause> {
    match sum {
        Sum::Number(sides) => Ok(Sum::Dice(checked(1, Die::Sides(sides))?)),
        Sum::Pair(left, sign @ ('+' | '-'), right) if matches!(*left, Sum::Number(_)) => {
            Ok(Sum::Pair(Box::new(as_one_die(*left)?), sign, right))
        }
        _ => Err(NO_DICE.to_owned()),
    }
}

/// Some bots read `6d6>=4` as a count of successes, and others as a test of the total.
fn need_clear_goal(sum: &Sum, goal: Test) -> Result<(), Cause> {
    let Sum::Dice(dice) = sum else { return Ok(()) };
    let (sign, number) = match goal {
        Test::Is(number) => ("=", number),
        Test::AtLeast(number) => (">=", number),
        Test::AtMost(number) => ("<=", number),
    };
    if dice.count == 1 || !dice.modifiers.is_empty() || !dice.die.faces().contains(&number) {
        return Ok(());
    }
    Err(format!(
        "To count the dice that pass, type {}. To test their total, type {}.",
        code(format!("{sum}t{sign}{number}")),
        code(format!("({sum}){sign}{number}"))
    ))
}

/// Rolls the first single d20 twice, or else the first single die.
fn give_edge(sum: &mut Sum, edge: &str) -> Result<(), Cause> {
    let single = sum.dice().into_iter().filter(|dice| dice.count == 1);
    let dice = single.min_by_key(|dice| dice.die != Die::Sides(20));
    let dice = dice.ok_or_else(|| format!("Only a single die can have {edge}."))?;
    let (choice, suffix) =
        if edge == ADVANTAGE { (Choice::Highest(1), "kh1") } else { (Choice::Lowest(1), "kl1") };
    dice.count = 2;
    dice.modifiers.push(Modifier::Keep(choice));
    dice.suffix += suffix;
    Ok(())
}
