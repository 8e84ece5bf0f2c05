//! How tsuke's orders are put in a sentence, and what its people and towns are called.

use std::sync::LazyLock;

use crate::rules::reading::Phrasebook;
use crate::rules::seam::Vocabulary;
use crate::rules::seam::vocabulary::{FOE, Name, OWN, PLACE, Scope};
use crate::rules::skeleton::Phrases;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::check;
use crate::rules::tsuke::parse::lookup;
use crate::rules::tsuke::state::{PersonId, Spot, TownId};
use crate::rules::tsuke::view::{SeatView, View};

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("book.toml")));

impl Phrases for Tsuke {
    fn vocabulary(view: &View) -> Vocabulary {
        let Some(seat) = SeatView::of(view) else { return Vocabulary::default() };
        let (board, is_fighting) = (seat.board, seat.fight().is_some());
        let groups: &[&str] =
            if is_fighting { &["fight", "pair", "day", "free"] } else { &["day", "free", "fight"] };
        let next = seat.me().spot.town().and_then(|town| board.land[town].roads.first());
        let example = next.map(|(town, _)| format!("go to {}", board.town(*town)));
        Vocabulary {
            usages: BOOK.groups(groups),
            names: names(&seat),
            example: if is_fighting { Some("fight on".to_owned()) } else { example },
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}

fn names(seat: &SeatView) -> Vec<Name> {
    let (board, me) = (seat.board, seat.me());
    let town = |spot: Spot| spot.town().map(|town| board.town(town));
    let person = |kind, (name, id): (String, PersonId)| {
        let name = Name { aliases: vec![board[id].name.short.clone()], ..Name::new(kind, name) };
        name.at(town(board[id].spot).filter(|_| kind == OWN)).scope(if id == me.id {
            Scope::Me
        } else {
            Scope::One
        })
    };
    let place = |id: TownId| {
        let name = Name::new(PLACE, board.town(id));
        if id == board.land.capital { name.or("capital") } else { name }
    };
    let garrison = |id: TownId| {
        let town = board.town(id);
        let aliases = ["at", "in", "of"].map(|link| format!("garrison {link} {town}")).into();
        Name { aliases, ..Name::new(OWN, lookup::garrison_name(board, id)).at(Some(town)) }
    };
    let friends = seat.friends();
    let follows = |(_, id): &(String, PersonId)| board.follows(&board[*id]) == Some(me.id);
    let mut names: Vec<Name> = board.land.ids().map(place).collect();
    names.extend(friends.iter().filter(|it| follows(it)).map(|it| person("companion", it.clone())));
    names.extend(friends.into_iter().map(|it| person(OWN, it)));
    names.extend(board.garrisons(seat.team).into_iter().map(garrison));
    names.extend(seat.foes().into_iter().map(|it| person(FOE, it)));
    let items = lookup::items(board, &check::holders(seat, me.id));
    names.extend(items.into_iter().map(|(name, _)| Name::new("item", name)));
    let classes = board.setting.classes().filter(|_| check::may_roll(seat).is_ok());
    names.extend(classes.map(|(name, _)| Name::new("class", name)));
    names
}
