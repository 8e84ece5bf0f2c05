//! How medieval's commands are put in a sentence, and what its units are called.

use std::sync::LazyLock;

use crate::rules::kit::named::Named;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::rights;
use crate::rules::medieval::state::{
    Board, Facing, Phase, Retainer, Shape, Terrain, Troop, UnitId, enemy_of,
};
use crate::rules::medieval::view::View;
use crate::rules::reading::Phrasebook;
use crate::rules::seam::Vocabulary;
use crate::rules::seam::vocabulary::{FOE, Name, OWN, SIDE};
use crate::rules::skeleton::Phrases;

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("book.toml")));

fn words<T: Named>(
    kind: &'static str,
    is_wanted: impl Fn(T) -> bool,
) -> impl Iterator<Item = Name> {
    let all = T::ALL.iter().filter(move |value| is_wanted(**value));
    all.map(move |value| Name::new(kind, value.name()).or(&value.spellings().join("|")))
}

/// A unit goes by its kind of troops too.
fn unit(kind: &'static str, board: &Board, id: UnitId) -> Name {
    let troop = board[id].profile.troop;
    let spellings = troop.spellings().iter().filter(|it| it.len() > 3).map(|it| (*it).to_owned());
    let name = Name { aliases: spellings.collect(), ..Name::new(kind, board.unit_name(id)) };
    let name = name.at(board.is_grid().then(|| board[id].at.to_string()));
    match troop {
        Troop::Lb | Troop::Bw | Troop::Xbw | Troop::Ha => name.or("archers|bowmen|bows"),
        Troop::Kn | Troop::Fkn => name.or("knights|cavalry|horse"),
        _ => name,
    }
}

impl Phrases for Medieval {
    fn vocabulary(view: &View) -> Vocabulary {
        let (board, Some(side)) = (&view.board, view.side) else { return Vocabulary::default() };
        let seen = |side| {
            board
                .units(side)
                .map(|(id, _)| id)
                .filter(move |_| rights::sees_army(view, side).is_ok())
        };
        let numbered = |kind, id: UnitId| {
            let labelled = |it: Name| Name {
                aliases: [it.aliases, vec![format!("{} ({})", it.value, id.number())]].concat(),
                ..it
            };
            labelled(unit(kind, board, id).numbered(id.number().into(), "unit"))
        };
        let mut names = vec![Name::new(SIDE, board.side_name(side))];
        names.extend(seen(side).map(|id| numbered(OWN, id)));
        names.extend(
            seen(enemy_of(side)).flat_map(|id| [numbered(FOE, id), unit("named", board, id)]),
        );
        names.extend(
            board.persons(side).map(|(who, _)| Name::new("commander", board.person_name(who))),
        );
        names.extend(words::<Facing>("facing", |_| true).chain(words::<Facing>("way", |_| true)));
        names.extend(["left", "right"].map(|way| Name::new("way", way)));
        names.push(Name::new("way", "back").or("backward|backwards"));
        names.extend(words::<Shape>("shape", |_| true));
        names.extend(words::<Retainer>("retainer", |_| true));
        let is_muster = board.phase == Phase::Muster;
        names.extend(words::<Terrain>("terrain", |terrain| is_muster && terrain != Terrain::Open));
        let first = view.own_units().next().filter(|_| !is_muster);
        let example =
            first.map_or("ready-made".to_owned(), |id| format!("{} forward", board.unit_name(id)));
        Vocabulary {
            usages: BOOK.groups(&[if is_muster { "muster" } else { "battle" }, "both"]),
            names,
            example: Some(example),
            ..Vocabulary::default()
        }
    }
}
