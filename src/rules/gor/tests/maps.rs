//! The picture of the ground, and the one on a card.

use super::{built_in, close, give, give_orders, melee, mustered};
use crate::rules::dice::FastRng;
use crate::rules::gor::Gor;
use crate::rules::gor::order::Action;
use crate::rules::gor::state::{SquadId, Target, Zone};
use crate::rules::seam::{Rules, Seat, Viewer};

/// The first attribute of this name.
fn number(markup: &str, name: &str) -> f64 {
    let (_, rest) = markup.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

/// Where a line of text stands.
fn position(svg: &str, words: &str) -> Option<(f64, f64)> {
    let text = svg.split("<text").find(|text| text.contains(&format!(">{words}<")))?;
    Some((number(text, "x"), number(text, "y")))
}

#[test]
fn all_on_a_cards_map_is_9_px_tall_on_a_phone() {
    for (scenario, sizes) in [(0, [5, 5]), (1, [5, 5]), (0, [1, 6]), (0, [50, 50])] {
        let (mut game, mut rng) = (mustered(built_in(scenario), sizes), FastRng::new(3));
        while game.outcome().is_none() {
            give_orders(&mut game, &mut rng, Gor::greedy);
            for squad in game.war.squads.iter().step_by(1 + game.war.squads.len() / 12) {
                let svg = Gor::card_map(&game.view(Viewer::Seat(squad.seat))).unwrap().svg;
                let (width, height) = (number(&svg, "width"), number(&svg, "height"));
                let scale = (282.0 / width).min(300.0 / height) * width / 1200.0;
                assert!(width <= 800.0 && height <= 0.8 * width, "{width} by {height}");
                for text in svg.split("<text").skip(1) {
                    assert!(number(text, "font-size") * scale >= 9.0, "{text:.200}");
                }
            }
            close(&mut game, &mut rng);
        }
    }
}

#[test]
fn a_card_shows_its_target_and_its_attacker_among_a_hundred() {
    let mut game = melee();
    std::sync::Arc::make_mut(&mut game.war).options.blows = 1;
    give(&mut game, 177, Action::Attack(Target::Squad(SquadId(1))));
    close(&mut game, &mut FastRng::new(0));
    give(&mut game, 1, Action::Attack(Target::Squad(SquadId(100))));
    let caption = Gor::card_map(&game.view(Viewer::Seat(Seat(1)))).unwrap().caption;
    assert!(
        caption.contains("Name 100 50: your target. Longish Name 177 40: hit you."),
        "{caption}"
    );
}

#[test]
fn a_prisoner_stands_in_the_captors_rear() {
    let (mut game, mut rng) = (mustered(built_in(0), [3, 2]), FastRng::new(0));
    close(&mut game, &mut rng);
    give(&mut game, 1, Action::Surrender);
    close(&mut game, &mut rng);
    let svg = Gor::map(&game.view(Viewer::Public), None).unwrap().svg;
    let south = |words| position(&svg, words).unwrap().1;
    assert!(south("Longish Name 1") > south("Longish Name 4"));
}

#[test]
fn squads_stand_across_from_those_that_they_fought() {
    let (mut game, mut rng) = (mustered(built_in(0), [4, 4]), FastRng::new(0));
    close(&mut game, &mut rng);
    for seat in [1, 2, 3, 5, 6, 7] {
        give(&mut game, seat, Action::Move(Zone::Field));
    }
    close(&mut game, &mut rng);
    let pairs = [(1, 7), (2, 5), (3, 6)];
    for (seat, target) in pairs {
        give(&mut game, seat, Action::Attack(Target::Squad(SquadId(target))));
    }
    close(&mut game, &mut rng);
    let svg = Gor::map(&game.view(Viewer::Public), None).unwrap().svg;
    let east = |nth: usize| position(&svg, &format!("Longish Name {nth}")).unwrap().0;
    for (seat, target) in pairs {
        assert!((east(seat.into()) - east(target)).abs() < 1.0);
    }
}
