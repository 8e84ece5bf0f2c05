use super::{roses, started};
use crate::property::for_seeds;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::dice::FastRng;
use crate::rules::medieval::Medieval;
use crate::rules::medieval::order::Order;
use crate::rules::medieval::state::{Ground, NORTH, SIDES, SOUTH};
use crate::rules::seam::{Actor, Record, RoomId, Rules, Seat, SideId, Step, Viewer};
use crate::rules::skeleton::Check;

#[test]
fn a_view_holds_no_enemy_list_total_or_card() {
    let dice = &mut FastRng::new(1);
    let mut game = started(Ground::Grid, dice);
    let others = [Viewer::Public, Viewer::Seat(Seat(1)), Viewer::Room(RoomId(1))];
    let before = others.map(|viewer| game.view(viewer));
    game.apply(Actor::Seat(Seat(0)), &Order::ReadyMade, &mut Step::unwatched(dice));
    assert_eq!(others.map(|viewer| game.view(viewer)), before);
    assert!(!game.view(Viewer::Seat(Seat(2))).board.army(SOUTH).units.is_empty());
    while game.deck.held.iter().all(|held| held.by.side == NORTH) {
        game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    }
    for view in others.map(|viewer| game.view(viewer)) {
        assert!(view.budget(SOUTH).is_none() && view.held.iter().all(|held| held.by.side == NORTH));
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
    for_seeds(12, |seed| {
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
                assert_eq!(Medieval::check(&view, order), Ok(()), "{order:?}");
                assert!(
                    !Medieval::label(&view, order).text.is_empty()
                        && !Medieval::receipt(&view, order).is_empty()
                );
            }
            orders.extend(
                Medieval::greedy(&view, &mut rng)
                    .inspect(|order| assert_eq!(Medieval::check(&view, order), Ok(()))),
            );
            match rng.choose(&orders) {
                _ if rng.chance(0.1) => edit_at_random(&mut game, &mut rng, step),
                Some(order) if rng.chance(0.85) => game.apply(Actor::Seat(seat), order, step),
                _ => game.close(window.id, step),
            }
            let (board, deck) = (&game.board, &game.deck);
            assert_eq!(deck.stock.len() + deck.used.len() + deck.held.len(), 54);
            for (id, unit) in
                SIDES.into_iter().flat_map(|side| board.units(side)).filter(|_| board.is_grid())
            {
                assert_eq!(board.unit_at(unit.at), Some(id));
            }
        }
        assert!(game.outcome().is_some());
    });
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
