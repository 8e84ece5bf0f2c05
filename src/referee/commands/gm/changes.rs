//! Reading the changes to pieces that go with an answer.

use super::pieces::{find_field, value_for};
use crate::referee::campaign::inbox::{Change, MAX_CHANGES, NewValue};
use crate::referee::transaction::answers;
use crate::rules::seam::{Command, Game, Refusal};

const LIKE: &str = "like Yotaro.gold += 3; Yotaro.at = Ford";

/// Changes with `;` or a line break between them, if all of them can be made now.
pub fn read(game: &dyn Game, written: &str) -> Result<Vec<Change>, Refusal> {
    let lines = written.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty());
    if lines.clone().count() > MAX_CHANGES {
        return Err(Refusal::not_now(format!("One answer can make {MAX_CHANGES} changes.")));
    }
    let changes = lines.map(|line| read_one(game, line)).collect::<Result<Vec<_>, _>>()?;
    answers::rehearse(game.copy().as_mut(), &changes)?;
    Ok(changes)
}

/// `piece.field = value`, with `+=` or `-=` for a number. A space will do for the dot.
fn read_one(game: &dyn Game, line: &str) -> Result<Change, Refusal> {
    let unreadable = || Refusal::value("changes", line, LIKE);
    let (left, value) = line.split_once('=').ok_or_else(unreadable)?;
    let (left, value) = (left.trim(), value.trim());
    let (piece, field) =
        left.trim_end_matches(['+', '-', ' ']).rsplit_once(['.', ' ']).ok_or_else(unreadable)?;
    if value.is_empty() {
        return Err(unreadable());
    }
    let (piece, field) = find_field(game, piece.trim_end_matches("'s"), field)?;
    let amount = || Command::parse_number(field, value).map(u32::cast_signed);
    let to = match left.chars().last() {
        Some('+') => NewValue::Plus(amount()?),
        Some('-') => NewValue::Plus(-amount()?),
        _ => NewValue::Is(value_for(field, value)),
    };
    Ok(Change { piece: piece.name, field: field.to_owned(), to })
}
