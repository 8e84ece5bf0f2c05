//! The fields of a personality.

use super::values::{in_battle, small_number, unit_named};
use crate::rules::kit::fields::{Field, Fields, NONE, Typed, or_none};
use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::event::Event;
use crate::rules::medieval::play::{Context, cards, casualties};
use crate::rules::medieval::state::{Banner, Fate, PersonId, Retainer, UnitId};
use crate::rules::seam::Refusal;
use crate::rules::skeleton::Resolution;
use crate::text::names::{fold, same};

const FALLEN: &str = "fallen";

pub static PERSON: Fields<Medieval, PersonId, 7> = Fields::new([
    Field::new(
        "rank",
        |game, who| game.board[who].rank.to_string(),
        |game, who, typed, _| {
            game.board[who].rank = small_number(typed, 1..=10)?;
            Ok(())
        },
    ),
    Field::new("cards", |game, who| game.board[who].cards.to_string(), set_cards),
    Field::new(
        "markers",
        |game, who| game.board[who].markers.to_string(),
        |game, who, typed, _| {
            game.board[who].markers = small_number(typed, 0..=99)?;
            Ok(())
        },
    ),
    Field::new(
        "status",
        |game, who| game.board[who].fate.name().into(),
        |game, who, typed, res| {
            in_battle(game)?;
            casualties::set_fate(&mut Context::new(game, res), who, Fate::parse(typed.text)?, None);
            Ok(())
        },
    ),
    Field::new("retainers", retainers, set_retainers),
    Field::new("with", companions, |game, who, typed, _| {
        game.board[who].with = unit_named(&game.board, who.side, typed)?;
        Ok(())
    }),
    Field::new("banner", banner, set_banner),
]);

fn set_cards(
    game: &mut Medieval,
    who: PersonId,
    typed: Typed,
    res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let wanted = small_number(typed, 0..=12)?;
    in_battle(game)?;
    let lacking = wanted.saturating_sub(game.board[who].cards);
    cards::deal(&mut Context::new(game, res), who, lacking.into(), wanted.into());
    Ok(())
}

fn retainers(game: &Medieval, who: PersonId) -> String {
    let names: Vec<_> = game.board[who].retainers_left().map(Retainer::name).collect();
    or_none((!names.is_empty()).then(|| names.join(" ")))
}

fn set_retainers(
    game: &mut Medieval,
    who: PersonId,
    typed: Typed,
    _res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    let mut retainers = [false; 3];
    for word in fold(typed.text).split(' ').filter(|word| ![NONE, "and"].contains(word)) {
        retainers[Retainer::parse(word)? as usize] = true;
    }
    game.board[who].retainers = retainers;
    Ok(())
}

/// The unit that he goes with.
fn companions(Medieval { board, .. }: &Medieval, who: PersonId) -> String {
    let unit = UnitId { side: who.side, n: board[who].with };
    or_none(board[who].is_free().then(|| board.unit_name(unit)))
}

fn banner(game: &Medieval, who: PersonId) -> String {
    let shown = match game.board[who].banner {
        Banner::With(n) => game.board.unit_name(UnitId { side: who.side, n }),
        Banner::Taken(_) => "taken",
        Banner::Fallen => FALLEN,
    };
    shown.to_owned()
}

fn set_banner(
    game: &mut Medieval,
    who: PersonId,
    typed: Typed,
    _res: &mut Resolution<Event>,
) -> Result<(), Refusal> {
    game.board[who].banner = if same(typed.text, FALLEN) {
        Banner::Fallen
    } else {
        Banner::With(unit_named(&game.board, who.side, typed)?)
    };
    Ok(())
}
