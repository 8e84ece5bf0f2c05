//! Finding the piece and the field that a GM names.

use std::collections::HashSet;

use crate::rules::kit::fields::NONE;
use crate::rules::seam::{Game, Piece, Refusal};
use crate::text::{names, plain, shorten, typed};

/// Of what is typed as the value of a field or an option.
pub const MAX_VALUE_CHARS: usize = 200;

/// Whether a field holds the GM's own words. The rule set bounds those.
pub fn is_prose(field: &str) -> bool {
    ["text", "favour"].contains(&field)
}

/// What was typed for a field, as it is logged.
pub fn value_for(field: &str, value: &str) -> String {
    if is_prose(field) && !names::same(value, NONE) {
        typed(value)
    } else {
        shorten(value, MAX_VALUE_CHARS)
    }
}

/// Each name once.
pub fn names(game: &dyn Game) -> Vec<String> {
    let (all, mut seen) = (game.pieces().into_iter().map(|piece| piece.name), HashSet::new());
    all.filter(|name| seen.insert(plain(name))).collect()
}

/// The fields of a piece, and of any of another kind that shares its name.
pub fn fields_of(
    game: &dyn Game,
    typed: &str,
) -> Result<Vec<(Piece<usize>, &'static str)>, Refusal> {
    let all = names(game);
    let name = plain(&all[names::position("piece", typed, &all)?]);
    let (pieces, mut seen) = (game.pieces(), HashSet::new());
    let named = pieces.iter().filter(|piece| plain(&piece.name) == name);
    let fields = named.flat_map(|piece| piece.fields.iter().map(|field| (piece.clone(), *field)));
    Ok(fields.filter(|(_, field)| seen.insert(*field)).collect())
}

fn find_piece(game: &dyn Game, typed: &str) -> Result<Piece<usize>, Refusal> {
    let mut pieces = game.pieces();
    Ok(pieces.swap_remove(names::position("piece", typed, pieces.iter().map(|piece| &piece.name))?))
}

/// Finds a piece and its field. Where pieces of different kinds share a name, the field decides.
pub fn find_field(
    game: &dyn Game,
    piece: &str,
    field: &str,
) -> Result<(Piece<usize>, &'static str), Refusal> {
    let mut pieces = game.pieces();
    let (is_field, is_piece) = (names::same_as(field), names::same_as(piece));
    pieces.retain(|piece| piece.fields.iter().any(|known| is_field(known)));
    let exact = pieces.iter().position(|known| is_piece(&known.name));
    let piece =
        match (exact, find_piece(game, piece)) {
            (Some(_), _) | (None, Err(_)) if !pieces.is_empty() => pieces.swap_remove(
                names::position("piece", piece, pieces.iter().map(|piece| &piece.name))?,
            ),
            (_, found) => found?,
        };
    let field = names::find("field", field, piece.fields.iter().map(|field| (*field, *field)))?;
    Ok((piece, field))
}
