//! The fields of the battle as a whole, and of each side.

use std::sync::Arc;

use super::values::{commander_named, in_battle, small_number, square_on_grid};
use crate::rules::kit::fields::{Field, Fields, Typed, or_none};
use crate::rules::medieval::Medieval;
use crate::rules::medieval::state::{Army, Lull, TURNS_APART, TURNS_QUIET};
use crate::rules::medieval::text::refusals;
use crate::rules::seam::{Command, Refusal, SideId};

/// A side's own total, which stays its secret for the whole battle.
pub const POINTS: &str = "points";

pub static CAMPAIGN: Fields<Medieval, (), 3> = Fields::new([
    Field::new("go", go, |game, (), _, _| in_battle(game).and(Err(refusals::go_is_read_only()))),
    Field::new(
        "turns_apart",
        |game, ()| game.board.lull.turns_apart.to_string(),
        |game, (), typed, _| {
            counting(game)?.turns_apart = small_number(typed, 0..=TURNS_APART - 1)?;
            Ok(())
        },
    ),
    Field::new(
        "turns_quiet",
        |game, ()| game.board.lull.turns_quiet.to_string(),
        |game, (), typed, _| {
            counting(game)?.turns_quiet = small_number(typed, 0..=TURNS_QUIET - 1)?;
            Ok(())
        },
    ),
]);

pub static SIDE: Fields<Medieval, SideId, 6> = Fields::new([
    Field::new(
        POINTS,
        |game, side| game.budgets[side.index()].total.to_string(),
        |game, side, typed, _| {
            Arc::make_mut(&mut game.budgets[side.index()]).total = typed.number(20..=150)?;
            Ok(())
        },
    ),
    Field::new(
        "cost",
        |game, side| game.board.army(side).cost.to_string(),
        |game, side, typed, _| {
            army(game, side)?.cost = any_number(typed)?;
            Ok(())
        },
    ),
    Field::new(
        "break_point",
        |game, side| game.board.army(side).break_point.to_string(),
        |game, side, typed, _| {
            army(game, side)?.break_point = any_number(typed)?;
            Ok(())
        },
    ),
    Field::new(
        "lost",
        |game, side| game.board.lost(side).to_string(),
        |game, side, typed, _| {
            let counted = game.board.lost_before_edits(side);
            army(game, side)?.adjustment = any_number(typed)? as i32 - counted as i32;
            Ok(())
        },
    ),
    Field::new("camp", camp, |game, side, typed, _| {
        army(game, side)?;
        game.board.army_mut(side).camp = square_on_grid(&game.board, typed)?;
        Ok(())
    }),
    Field::new("warlord", warlord, |game, side, typed, _| {
        army(game, side)?;
        game.board.army_mut(side).warlord = commander_named(&game.board, side, typed)?;
        Ok(())
    }),
]);

fn go(Medieval { board, .. }: &Medieval, (): ()) -> String {
    or_none((board.turn > 0).then(|| board.side_name(board.active)))
}

fn camp(Medieval { board, .. }: &Medieval, side: SideId) -> String {
    or_none((board.is_grid() && board.has_army(side)).then(|| board.army(side).camp))
}

fn warlord(Medieval { board, .. }: &Medieval, side: SideId) -> String {
    or_none(board.has_army(side).then(|| board.person_name(board.warlord(side))))
}

/// The counts of M23, which an edit begins.
fn counting(game: &mut Medieval) -> Result<&mut Lull, Refusal> {
    in_battle(game)?;
    game.board.lull.begun = true;
    Ok(&mut game.board.lull)
}

/// A side's army, once it has one.
fn army(game: &mut Medieval, side: SideId) -> Result<&mut Army, Refusal> {
    if game.board.has_army(side) {
        Ok(game.board.army_mut(side))
    } else {
        Err(refusals::edit_without_army())
    }
}

fn any_number(typed: Typed) -> Result<u32, Refusal> {
    Command::parse_number(typed.field, typed.text)
}
