use super::roses;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::dice::FastRng;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::scenario::{Ground, Options};
use crate::rules::seam::{Actor, Joining, Record, RoomId, Rules, Seat, SideId, Step, Viewer};

fn started(ground: Ground, dice: &mut FastRng) -> Medieval {
    let mut game = roses();
    game.set_options(Options { ground, points: 30, hits_per_stand: 1, ..Options::default() })
        .unwrap();
    for (seat, side, role) in [(0, 0, "warlord"), (1, 1, "warlord"), (2, 0, "leader")] {
        let joining =
            Joining { side: SideId(side), role: role.into(), player: "P".into(), name: None };
        game.join(Seat(seat), &joining, &mut Step::unwatched(dice)).unwrap();
    }
    game.start(&mut Step::unwatched(dice)).unwrap();
    game
}

#[test]
fn a_view_holds_no_enemy_list_total_or_card() {
    let dice = &mut FastRng::new(1);
    let mut game = started(Ground::Grid, dice);
    let others = [Viewer::Public, Viewer::Seat(Seat(1)), Viewer::Room(RoomId(1))];
    let before = others.map(|viewer| game.view(viewer));
    game.apply(Actor::Seat(Seat(0)), &Order::ReadyMade, &mut Step::unwatched(dice));
    assert_eq!(others.map(|viewer| game.view(viewer)), before);
    assert!(!game.view(Viewer::Seat(Seat(2))).board.army(0).units.is_empty());
    while game.deck.held.iter().all(|held| held.by.side == 1) {
        game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    }
    for view in others.map(|viewer| game.view(viewer)) {
        assert!(view.purse(0).is_none() && view.held.iter().all(|held| held.by.side == 1));
    }
}

fn edit_at_random(game: &mut Medieval, rng: &mut FastRng, step: &mut Step) {
    let values = [
        "0", "1", "12", "K9", "X16", "dead", "captured", "well", "steady", "routed", "block",
        "Edward", "none",
    ];
    let pieces = game.pieces();
    let piece = rng.choose(&pieces).unwrap();
    let (field, mut edited) = (rng.choose(piece.fields).unwrap(), game.clone());
    if edited.edit(piece.id, field, rng.choose(&values).unwrap(), step).is_ok() {
        *game = edited;
    }
}

/// People tap any button and the GM edits anything, and the table stays one that could be played
/// on.
#[test]
fn every_button_is_legal_and_keeps_the_table_sound() {
    for seed in 0..12 {
        let (mut rng, mut dice) = (FastRng::new(seed), FastRng::new(!seed));
        let mut game = started(if seed % 4 == 0 { Ground::Table } else { Ground::Grid }, &mut dice);
        while let Some(window) = game.windows().pop() {
            let mut record = Record::default();
            let step = &mut Step::new(&mut dice, &mut record, 60);
            let seat = *rng.choose(&window.waits_for).unwrap();
            let view = game.view(Viewer::Seat(seat));
            assert_eq!(Medieval::guess(&view, &mut rng).view(view.viewer), view);
            let mut orders = Medieval::orders(&view);
            for order in &orders {
                assert_eq!(view.vet(order), Ok(()), "{order:?}");
                assert!(!view.label(order).text.is_empty() && !view.receipt(order).is_empty());
            }
            orders.extend(
                Medieval::greedy(&view, &mut rng)
                    .inspect(|order| assert_eq!(view.vet(order), Ok(()))),
            );
            match rng.choose(&orders) {
                _ if rng.chance(0.1) => edit_at_random(&mut game, &mut rng, step),
                Some(order) if rng.chance(0.85) => game.apply(Actor::Seat(seat), order, step),
                _ => game.close(window.id, step),
            }
            let (board, deck) = (&game.board, &game.deck);
            assert_eq!(deck.stock.len() + deck.used.len() + deck.held.len(), 54);
            for (id, unit) in (0..2).flat_map(|side| board.units(side)).filter(|_| board.is_grid())
            {
                assert_eq!(board.unit_at(unit.at), Some(id));
            }
        }
        assert!(game.outcome().is_some());
    }
}

#[test]
fn greedy_beats_random() {
    let mut won = 0;
    for seed in 0..10 {
        let mut players = [Strength::Greedy, Strength::Random];
        players.rotate_left(seed % 2);
        let outcome =
            self_play(roses(), &players, Effort::samples(0), seed as u64).unwrap().outcome.unwrap();
        won += usize::from(outcome.winners == [SideId(seed as u8 % 2)]);
    }
    assert!(won >= 9, "{won}");
}
