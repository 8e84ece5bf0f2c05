//! What is posted, who is alerted, what is asked first, and what is counted.

use super::started;
use crate::rules::dice::{FastRng, PlayingCard};
use crate::rules::medieval::Medieval;
use crate::rules::medieval::order::{Call, Order};
use crate::rules::medieval::state::{Ground, NORTH, SIDES, UnitId};
use crate::rules::medieval::text::card_name;
use crate::rules::seam::{Actor, Asides, Audience, Record, Rules, Score, Seat, Step, Viewer};

#[test]
fn a_battle_is_told_in_its_goes_and_every_lost_stand_is_counted() {
    let mut alerts = 0;
    for seed in 0..6 {
        let dice = &mut FastRng::new(seed);
        let mut game = started(Ground::Grid, dice);
        game.close(game.windows()[0].id, &mut Step::unwatched(dice));
        let mut feats = Vec::new();
        while let Some(window) = game.windows().pop() {
            let post = game.post_of(&window);
            for &seat in &window.waits_for {
                let (mut record, mut asides) = (Record::default(), Asides::default());
                let step = &mut Step::new(dice, &mut record, 60).with_asides(&mut asides);
                game.apply(Actor::Seat(seat), &Order::Delegate(None), step);
                for (index, event) in record.events.iter().enumerate() {
                    let manner = asides.manners.iter().find(|(at, _)| *at == index);
                    let manner = manner.map(|(_, it)| it.clone()).unwrap_or_default();
                    match event.to {
                        Audience::All => assert_eq!(manner.post, post),
                        Audience::Seat(to) => {
                            assert_eq!((manner.alerts, manner.post), (to != seat, None));
                            alerts += usize::from(to != seat);
                        }
                        _ => {}
                    }
                }
                feats.extend(asides.feats);
            }
            let (mut record, mut asides) = (Record::default(), Asides::default());
            game.close(window.id, &mut Step::new(dice, &mut record, 60).with_asides(&mut asides));
            feats.extend(asides.feats);
        }
        let total = |side, score| {
            let own = feats.iter().filter(|feat| (feat.side, feat.score) == (side, score));
            own.map(|feat| feat.amount).sum::<u32>()
        };
        for (side, enemy) in SIDES.into_iter().zip(SIDES.into_iter().rev()) {
            let fallen = game.board.all_units(side).map(|(_, unit)| u32::from(unit.fallen())).sum();
            assert_eq!((total(side, Score::Lost), total(enemy, Score::Felled)), (fallen, fallen));
        }
        let (reckoning, winners) = (game.reckoning(), game.outcome().unwrap().winners);
        assert!(winners.iter().all(|side| *side == reckoning.standings[0].0));
        assert_eq!(reckoning.fates.len(), 3);
    }
    assert!(alerts > 0);
}

#[test]
fn a_loss_says_that_it_ends_the_battle_just_when_it_does() {
    let dice = &mut FastRng::new(1);
    let mut game = started(Ground::Table, dice);
    game.close(game.windows()[0].id, &mut Step::unwatched(dice));
    while game.outcome().is_none() {
        let unit: UnitId = game.board.units(NORTH).next().unwrap().0;
        let order = Order::Umpire(Call::Loss { unit, stands: 1, by: None });
        let warning = Medieval::warning(&game.view(Viewer::Seat(Seat(1))), &order);
        game.apply(Actor::Seat(Seat(1)), &order, &mut Step::unwatched(dice));
        assert_eq!(warning.is_some_and(|it| it.contains("ends")), game.outcome().is_some());
    }
}

#[test]
fn help_names_only_the_buttons_of_its_ground() {
    for (ground, advances) in [(Ground::Grid, true), (Ground::Table, false)] {
        let dice = &mut FastRng::new(1);
        let mut game = started(ground, dice);
        game.close(game.windows()[0].id, &mut Step::unwatched(dice));
        let view = game.view(Viewer::Seat(game.windows()[0].waits_for[0]));
        for help in [Medieval::primer(&view).unwrap().concat(), Medieval::coach(&view).unwrap()] {
            assert_eq!(help.contains("Advance all"), advances, "{help}");
        }
    }
}

#[test]
fn a_card_is_named_without_its_suits_sign() {
    let name = |code| card_name(PlayingCard::parse(code).unwrap());
    assert_eq!(
        ["KC", "10H", "AS", "RJ"].map(name),
        ["black king", "red 10", "black ace", "red joker"]
    );
}
