//! What may follow dice: `kh3`, `!`, `ro<3`, `t7`, `drop lowest`.

use super::cursor::{Cursor, plainly};
use super::notation::{Cause, Choice, Dice, Modifier, Often, Test};

const MAX_MODIFIERS: usize = 8;

pub fn read(at: &mut Cursor, dice: &mut Dice) -> Result<(), Cause> {
    let (faces, count) = (dice.die.faces(), dice.count);
    loop {
        let start = at.spaced();
        let Some(modifier) = at.attempt(|at| one(at, *faces.end())) else { return Ok(()) };
        let typed = &start.rest[..start.rest.len() - at.rest.len()];
        let typed: String = typed.chars().map(plainly).collect();
        let passing = |test: Test| faces.clone().filter(|face| test.passes(*face)).count();
        let may_grow = dice.modifiers.iter().any(|it| matches!(it, Modifier::Explode(..)));
        let fault = match modifier {
            _ if dice.modifiers.len() == MAX_MODIFIERS => Some("is one modifier too many"),
            Modifier::Keep(Choice::Highest(0) | Choice::Lowest(0)) => Some("would leave no dice"),
            Modifier::Drop(Choice::Highest(n) | Choice::Lowest(n)) if n >= count && !may_grow => {
                Some("would drop every die. To add dice, put + between them")
            }
            Modifier::Explode(test, Often::Always) | Modifier::Reroll(test, Often::Always)
                if passing(test) == faces.clone().count() =>
            {
                Some("would never stop")
            }
            Modifier::Count(test, _) if passing(test) == 0 => Some("is a face that no die has"),
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(format!("\"{typed}\" {fault}."));
        }
        let needs_space = typed.contains([' ', '+'])
            || typed.starts_with("explod")
            || matches!(modifier, Modifier::Explode(_, Often::Once));
        dice.suffix += &if needs_space { format!(" {typed}") } else { typed };
        dice.modifiers.push(modifier);
    }
}

/// A bare number means what it does in the bot whose modifier it is. Both have `e`, which Dice
/// Maiden writes after a space and applies once.
fn one(at: &mut Cursor, top: i64) -> Option<Modifier> {
    let is_spaced = at.skip_spaces();
    let or_top = |at: &mut Cursor, bare| test(at, bare).unwrap_or(Test::Is(top));
    if at.take("!").is_some() {
        // After a space, it starts a remark.
        let is_modifier = !is_spaced || at.rest.trim().is_empty();
        let is_single = at.peek() != Some('!');
        return (is_modifier && is_single)
            .then(|| Modifier::Explode(or_top(at, Test::AtLeast), Often::Always));
    }
    if let Some(least) = at.number() {
        // A wargamer's `6d6 4+`.
        at.take("+")?;
        let next = at.spaced();
        let is_sum =
            next.is_at_dice() || next.peek().is_some_and(|c| c.is_ascii_digit() || c == '(');
        return (!is_sum).then_some(Modifier::Count(Test::AtLeast(least), 1));
    }
    Some(match at.word().as_str() {
        "kh" => Modifier::Keep(Choice::Highest(how_many(at))),
        "kl" => Modifier::Keep(Choice::Lowest(how_many(at))),
        "dh" | "ph" => Modifier::Drop(Choice::Highest(how_many(at))),
        "dl" | "pl" => Modifier::Drop(Choice::Lowest(how_many(at))),
        "k" => Modifier::Keep(choice(at, Choice::Highest)?),
        "d" => Modifier::Drop(choice(at, Choice::Lowest)?),
        "p" => Modifier::Drop(Choice::Passing(test(at, Test::Is)?)),
        "keep" => Modifier::Keep(in_words(at, Choice::Highest)?),
        "drop" => Modifier::Drop(in_words(at, Choice::Lowest)?),
        "e" if is_spaced => {
            // Not the word in `1d20 e poi`.
            let is_last = at.rest.trim().is_empty().then_some(Test::Is(top));
            Modifier::Explode(test(at, Test::AtLeast).or(is_last)?, Often::Once)
        }
        "e" => Modifier::Explode(or_top(at, Test::Is), Often::Always),
        "ie" | "explode" | "exploding" => {
            Modifier::Explode(or_top(at, Test::AtLeast), Often::Always)
        }
        "r" => Modifier::Reroll(test(at, Test::AtMost)?, Often::Once),
        "ir" => Modifier::Reroll(test(at, Test::AtMost)?, Often::Always),
        "rg" => Modifier::Reroll(test(at, Test::AtLeast)?, Often::Once),
        "irg" => Modifier::Reroll(test(at, Test::AtLeast)?, Often::Always),
        "ro" => Modifier::Reroll(test(at, Test::Is)?, Often::Once),
        "rr" => Modifier::Reroll(test(at, Test::Is)?, Often::Always),
        "ra" => Modifier::AddOne(test(at, Test::Is)?),
        "mi" | "min" => Modifier::AtLeast(at.number()?),
        "ma" | "max" => Modifier::AtMost(at.number()?),
        "t" => Modifier::Count(test(at, Test::AtLeast)?, 1),
        "tl" => Modifier::Count(test(at, Test::AtMost)?, 1),
        "f" => Modifier::Count(test(at, Test::AtMost)?, -1),
        _ => return None,
    })
}

fn test(at: &mut Cursor, bare: fn(i64) -> Test) -> Option<Test> {
    at.comparison().or_else(|| at.number().map(bare))
}

fn spaced_count(at: &mut Cursor) -> Option<usize> {
    at.attempt(|at| {
        at.skip_spaces();
        at.number()?.try_into().ok()
    })
}

fn how_many(at: &mut Cursor) -> usize {
    spaced_count(at).unwrap_or(1)
}

fn choice(at: &mut Cursor, bare: fn(usize) -> Choice) -> Option<Choice> {
    at.comparison().map(Choice::Passing).or_else(|| spaced_count(at).map(bare))
}

/// `3`, `highest 3`, `the 3 best` or `lowest`.
fn in_words(at: &mut Cursor, bare: fn(usize) -> Choice) -> Option<Choice> {
    let next_word = |at: &mut Cursor| at.skip_spaces().then(|| at.word());
    at.attempt(|at| next_word(at).filter(|word| word == "the"));
    let before = spaced_count(at);
    let end = at.attempt(|at| -> Option<fn(usize) -> Choice> {
        match next_word(at)?.as_str() {
            "highest" | "high" | "best" | "top" => Some(Choice::Highest),
            "lowest" | "low" | "worst" => Some(Choice::Lowest),
            _ => None,
        }
    });
    match end {
        Some(end) => Some(end(before.unwrap_or_else(|| how_many(at)))),
        None => before.map(bare),
    }
}
