//! The largest armies, lists and domains.

use std::collections::BTreeMap;

use super::{open, roses};
use crate::rules::dice::FastRng;
use crate::rules::kit::abridge::bytes;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::check::army_list::MAX_UNITS;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::parse::army_list;
use crate::rules::medieval::state::{Extra, SIDES, SOUTH, Square, Troop};
use crate::rules::seam::{Actor, Audience, Joining, Record, Rules, Seat, Step, Viewer};

fn scenario(extras: &str, armies: &str) -> String {
    format!(
        "name = 'Hosts'\nrules = 'medieval'\n[options]\npoints = 120\nhits_per_stand = 1\n\
         [domain]\nname = 'Cheap'\ntroops = [{{ type = 'Maa', cost = 0.5 }}]\nextras = [{extras}]\n\
         [terrain]\n[[sides]]\nname = 'South'\n{armies}[[sides]]\nname = 'North'\n{armies}"
    )
}

/// Two full armies with the longest names, each unit face to face with an enemy.
fn hosts(dice: &mut FastRng) -> Medieval {
    let units: String =
        (0..MAX_UNITS).map(|n| format!("{}{n:02}, Maa, 2\n", "𝔄".repeat(38))).collect();
    let armies =
        format!("[[sides.armies]]\npoints = 120\nlist = '''\nKing, warlord, 10\n{units}'''\n");
    let mut game = open(&scenario("", &armies)).unwrap();
    for seat in 0..8 {
        let (side, role) = (SIDES[seat % 2], if seat < 2 { "warlord" } else { "leader" });
        let joining = Joining { side, role: role.into(), player: "P".into(), name: None };
        game.join(Seat(seat as _), &joining, &mut Step::unwatched(dice)).unwrap();
    }
    game.start(&mut Step::unwatched(dice)).unwrap();
    game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    for side in SIDES {
        let army = game.board.army_mut(side);
        (army.break_point, army.persons[0].leading) = (1000, false);
        assert_eq!(army.units.len(), MAX_UNITS);
        for (unit, n) in army.units.iter_mut().zip(0..) {
            unit.at = Square { x: n % 24, y: 4 + n / 24 * 5 + i8::from(side != SOUTH) };
        }
    }
    game
}

#[test]
fn a_melee_all_along_the_line_is_told_in_brief() {
    let (mut dice, mut record) = (FastRng::new(1), Record::default());
    let mut game = hosts(&mut dice);
    game.close(game.windows()[0].id, &mut Step::new(&mut dice, &mut record, 60));
    let mut told = BTreeMap::<Audience, usize>::new();
    record.events.iter().for_each(|event| *told.entry(event.to).or_default() += bytes(&event.card));
    assert!(told.values().all(|bytes| *bytes < 30_000), "{told:?}");
    assert!(told.values().sum::<usize>() < 100_000, "{told:?}");
    let text: String = record.events.iter().map(|event| event.card.lines.concat()).collect();
    assert!(text.contains("lose") && !text.contains("needing"), "outcomes stay, and dice go");
    assert!(record.events.iter().any(|event| event.card.title.ends_with("'s go")));
}

#[test]
fn a_full_army_is_offered_each_order_once_and_its_go_ends() {
    let mut dice = FastRng::new(2);
    let mut game = hosts(&mut dice);
    let seat = Seat(game.board.active.0.into());
    let offers = Medieval::offers(&game.view(Viewer::Seat(seat)));
    let distinct: std::collections::HashSet<_> =
        offers.iter().map(|offer| format!("{:?}", offer.order)).collect();
    assert!(offers.len() > MAX_UNITS && distinct.len() == offers.len());
    game.apply(Actor::Seat(seat), &Order::Delegate(None), &mut Step::unwatched(&mut dice));
    assert!(game.board.agenda.is_empty());
}

#[test]
fn a_domain_that_repeats_its_prices_shows_and_charges_the_first() {
    let price =
        |n: usize| format!("{{ name = 'stakes', cost = {}, types = ['Maa', 'maa'] }},", 3 + n % 5);
    let game = open(&scenario(&(0..2000).map(price).collect::<String>(), "")).unwrap();
    let stored = serde_json::to_value(&game).unwrap();
    assert_eq!(stored["board"]["scenario"]["domain"]["extras"].as_array().unwrap().len(), 2000);
    let game: Medieval = serde_json::from_value(stored).unwrap();
    assert_eq!(game.board.scenario.domain.price(Extra::Stakes, Troop::Maa), Some(3));
    let status = Medieval::status(&game.view(Viewer::Public));
    assert_eq!(status[0].fields[0].1, "stakes for Maa: 3 a unit");
}

#[test]
fn a_list_full_of_faults_gets_the_first_of_them() {
    let rows: String =
        (0..199).map(|n| format!("Unit {n},Maa,many,{}\n", "zz+".repeat(60))).collect();
    let list = format!("name,type,stands,extras,rank\nKing,warlord,,,4\n{rows}");
    let errors = army_list::read(&list, roses().board.terms(60)).err().unwrap();
    assert_eq!((errors.len(), errors[0].line), (26, Some(3)));
    assert!(errors[25].cause.contains("more faults"), "{:?}", errors[25]);
}
