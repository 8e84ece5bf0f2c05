//! How skyrim's orders are put in a sentence, and what its Leaders, Holds and powers are called.

use std::sync::LazyLock;

use super::leader_name;
use super::orders::landmark;
use crate::rules::kit::named::Named;
use crate::rules::reading::Phrasebook;
use crate::rules::seam::Vocabulary;
use crate::rules::seam::vocabulary::{Name, OWN, PLACE, SIDE};
use crate::rules::skeleton::Phrases;
use crate::rules::skyrim::Skyrim;
use crate::rules::skyrim::offers::card::{Caps, card_orders};
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::{Hold, Power, Talent, Terrain};
use crate::rules::skyrim::view::View;

static BOOK: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("book.toml")));

impl Phrases for Skyrim {
    fn vocabulary(view: &View) -> Vocabulary {
        let (war, Some(me)) = (&*view.war, view.me) else { return Vocabulary::default() };
        let hold = if war.player() == me { war.turn.hold } else { me };
        let called = |kind, hold: Hold| {
            let aliases = hold.aliases().iter().map(|alias| (*alias).to_owned()).collect();
            Name { aliases, ..Name::new(kind, war.name_of(hold)) }
        };
        let leader = |(index, at)| {
            let name = Name::new(OWN, leader_name(index)).at(Some(war.map.name(at)));
            name.numbered(usize::from(index) + 1, "leader|ldr")
        };
        let mut names: Vec<Name> = war[hold].leaders_on_map().map(leader).collect();
        names.push(called(SIDE, me));
        let others = war.sides.iter().filter(|hold| **hold != me);
        names.extend(others.flat_map(|hold| [PLACE, "hold"].map(|kind| called(kind, *hold))));
        names.extend(Power::ALL.iter().map(|power| Name::new("power", power.name())));
        names.extend(Talent::ALL.iter().map(|it| Name::new("talent", it.name())));
        let throat = format!("Throat|Throat of the World|{}", war.titles.word("Throat"));
        let throats = war.map.sectors().filter(|at| war.map.terrain(*at) == Terrain::Throat);
        names.extend(throats.map(|at| Name::new(PLACE, war.map.name(at)).or(&throat)));
        // "The stone" and "north" are the sectors that the card calls so.
        let goals = card_orders(view, &Caps::CARD).into_iter().filter_map(|order| match order {
            Order::Play(TurnStep::Move { to, .. }) => Some(to),
            _ => None,
        });
        let goals: Vec<_> = goals.collect();
        let goal =
            |at: &_| Name::new(PLACE, war.map.name(*at)).or(&landmark(war, war[hold].capital, *at));
        names.extend(goals.iter().map(goal));
        let is_proposed = view.has_turn() && war.turn.proposal.is_some();
        let bare = if is_proposed { "proposed" } else { "free" };
        let toward = goals.first().map(|at| format!("move toward {}", war.map.name(*at)));
        Vocabulary {
            usages: BOOK.groups(&["all", bare]),
            names,
            example: if is_proposed { Some("accept".to_owned()) } else { toward },
            is_whole: true,
            ..Vocabulary::default()
        }
    }
}
