//! The pictures, as a phone shows them.

use super::roses;
use crate::rules::dice::FastRng;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::state::{Ground, Options, SIDES};
use crate::rules::medieval::view::{Menu, View};
use crate::rules::seam::{Actor, Drawing, Joining, Rules, Seat, Step, Viewer};

/// Looks at each seat's view after each step of a battle between computers.
fn each_view(ground: Ground, points: u32, mut look: impl FnMut(View)) {
    let (mut game, dice) = (roses(), &mut FastRng::new(3));
    game.set_options(Options { ground, points, ..Options::default() }).unwrap();
    for side in SIDES {
        let joining = Joining { side, role: "warlord".into(), player: "P".into(), name: None };
        game.join(Seat(side.0.into()), &joining, &mut Step::unwatched(dice)).unwrap();
    }
    game.start(&mut Step::unwatched(dice)).unwrap();
    look(game.view(Viewer::Seat(Seat(0))));
    game.apply(Actor::Seat(Seat(0)), &Order::ReadyMade, &mut Step::unwatched(dice));
    for _ in 0..12 {
        let Some(window) = game.windows().pop() else { break };
        [0, 1].map(|seat| game.view(Viewer::Seat(Seat(seat)))).into_iter().for_each(&mut look);
        if game.board.turn > 0 && ground == Ground::Grid {
            let by = Actor::Seat(window.waits_for[0]);
            game.apply(by, &Order::Delegate(None), &mut Step::unwatched(dice));
        }
        game.close(window.id, &mut Step::unwatched(dice));
    }
}

fn values<'a>(svg: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    svg.split(name).skip(1).filter_map(|rest| rest.split('"').nth(1))
}

/// The height of the smallest text in an embed's 282 by 300 px.
fn least_px(drawing: &Drawing) -> f64 {
    let view_box = values(&drawing.svg, "viewBox=").next().unwrap();
    let size: Vec<f64> = view_box.split(' ').map(|number| number.parse().unwrap()).collect();
    let sizes = values(&drawing.svg, "font-size=").map(|size| size.parse().unwrap());
    sizes.reduce(f64::min).unwrap() * (282.0 / size[2]).min(300.0 / size[3])
}

#[test]
fn every_name_on_a_card_can_be_read_and_the_open_unit_is_named() {
    for (ground, points) in [(Ground::Grid, 60), (Ground::Grid, 120), (Ground::Table, 120)] {
        each_view(ground, points, |mut view| {
            for unit in view.own_units().map(Some).chain([None]).collect::<Vec<_>>() {
                view.menu = Menu::of(unit);
                let card = Medieval::card_map(&view).unwrap();
                assert!(least_px(&card) >= 9.0, "{} px: {}", least_px(&card), card.caption);
                let name = unit.map(|id| format!(">{}<", view.board.unit_name(id)));
                assert!(name.as_ref().is_none_or(|name| card.svg.contains(name)), "{name:?}");
            }
        });
    }
}

#[test]
fn a_seats_map_is_of_the_whole_table() {
    each_view(Ground::Grid, 60, |mut view| {
        let first = view.own_units().next();
        view.menu = Menu::of(first);
        let svg = Medieval::map(&view, None).unwrap().svg;
        assert!([">A<", ">X<", ">1<", ">16<"].iter().all(|edge| svg.contains(edge)));
    });
}
