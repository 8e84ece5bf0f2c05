//! What a round tells, what asks first, the help and the ending.

use super::{built_in, close, give, give_orders, melee, mustered};
use crate::rules::dice::FastRng;
use crate::rules::gor::Gor;
use crate::rules::gor::order::{Action, Order};
use crate::rules::gor::state::{Phase, SIDES, SquadId, Target, Zone};
use crate::rules::seam::{Asides, Audience, Card, Part, Record, Rules, Score, Seat, Step, Viewer};
use crate::text::plain;

/// A war in its first round.
fn begun(sizes: [u16; 2]) -> Gor {
    let mut game = mustered(built_in(0), sizes);
    close(&mut game, &mut FastRng::new(0));
    game
}

fn close_live(game: &mut Gor, rng: &mut FastRng) -> (Record, Asides) {
    let (mut record, mut asides) = (Record::default(), Asides::default());
    let window = game.windows()[0].id;
    game.close(window, &mut Step::new(rng, &mut record, 86_400).with_asides(&mut asides));
    (record, asides)
}

fn text(card: &Card) -> String {
    plain(&card.lines.join("\n"))
}

#[test]
fn a_round_is_told_as_it_was_before_the_verdict() {
    let mut game = begun([2, 2]);
    // The first side loses a prisoner, and wins the war in the same round.
    give(&mut game, 1, Action::Surrender);
    give(&mut game, 2, Action::Surrender);
    let record = close(&mut game, &mut FastRng::new(0));
    let card = &record.events.last().unwrap().card;
    assert_eq!((game.war.phase, card.title.as_str()), (Phase::Over, "Battle 1, round 1"));
    assert!(game.war[SquadId(1)].is_free());
    assert!(plain(&card.lines[0]).ends_with("go free: Longish Name 1."));
    assert!(plain(&card.lines[1]).ends_with("Cos loses 50 Blood Points, and Ar 40."));
}

#[test]
fn a_defector_costs_the_side_that_it_leaves_all_its_points() {
    let mut game = begun([3, 2]);
    give(&mut game, 1, Action::Defect);
    let record = close(&mut game, &mut FastRng::new(0));
    let told = text(&record.events.last().unwrap().card);
    assert!(told.contains("Ar loses 40 Blood Points, and Cos none."), "{told}");
}

#[test]
fn own_squads_come_first_then_a_short_summary_then_every_die() {
    for (scenario, sizes) in [(0, [1, 6]), (0, [10, 10]), (0, [50, 50]), (1, [50, 50])] {
        let (mut game, mut rng) = (mustered(built_in(scenario), sizes), FastRng::new(3));
        while game.outcome().is_none() {
            give_orders(&mut game, &mut rng, Gor::greedy);
            let (record, asides) = close_live(&mut game, &mut rng);
            let first = record.events.iter().position(|it| it.to == Audience::All).unwrap();
            let details = asides.manners.iter().filter(|(_, manner)| manner.part == Part::Detail);
            assert!(details.map(|(index, _)| *index).eq(first + 1..record.events.len()));
            // Beside a map, a phone's screen has room for 21 lines of about 40 characters.
            let summary = text(&record.events[first].card);
            let lines: usize = summary.lines().map(|it| it.chars().count().div_ceil(40)).sum();
            assert!(lines <= 21, "{sizes:?}: {summary}");
        }
    }
}

#[test]
fn only_what_befalls_a_squad_alerts_its_player() {
    let (mut game, mut rng) = (begun([3, 2]), FastRng::new(0));
    give(&mut game, 1, Action::Move(Zone::Field));
    give(&mut game, 4, Action::Move(Zone::Field));
    assert_eq!(close(&mut game, &mut rng).events.len(), 1);
    give(&mut game, 1, Action::Attack(Target::Squad(SquadId(4))));
    give(&mut game, 2, Action::Surrender);
    let (record, asides) = close_live(&mut game, &mut rng);
    let alerts = asides.manners.iter().filter(|(_, manner)| manner.alerts);
    let alerted: Vec<_> = alerts.map(|(index, _)| record.events[*index].to).collect();
    assert_eq!((alerted, record.events.len()), (vec![Audience::Seat(Seat(4))], 4));
}

#[test]
fn a_round_of_4000_blows_keeps_every_die() {
    let mut game = melee();
    for seat in 0..200 {
        give(&mut game, seat, Action::Attack(Target::Squad(SquadId(199 - usize::from(seat)))));
    }
    let record = close(&mut game, &mut FastRng::new(0));
    let card = &record.events.last().unwrap().card;
    let squads = card.fields[0].1.clone() + &card.fields[1].1;
    assert_eq!(squads.matches('·').count(), 200 * 19);
    assert!(card.bytes() < 40_000, "{}", card.bytes());
}

#[test]
fn the_tally_and_the_reckoning_agree_with_the_war() {
    let (mut game, mut rng) = (begun([1, 6]), FastRng::new(3));
    let blood = |game: &Gor| game.war.squads.iter().map(|squad| squad.blood).sum::<u32>();
    let (before, mut feats) = (blood(&game), Vec::new());
    while game.war.phase == Phase::Battle {
        give_orders(&mut game, &mut rng, Gor::greedy);
        feats.extend(close_live(&mut game, &mut rng).1.feats);
    }
    for score in [Score::Lost, Score::Felled] {
        let total: u32 = feats.iter().filter(|it| it.score == score).map(|it| it.amount).sum();
        assert_eq!(total, before - blood(&game));
    }

    let mut game = begun([6, 2]);
    give(&mut game, 0, Action::Surrender);
    close(&mut game, &mut rng);
    let reckoning = game.reckoning();
    assert_eq!(reckoning.standings[0], (SIDES[1], "2 of 2 squads, 90 Blood Points".to_owned()));
    assert_eq!(plain(&reckoning.fallen.concat()), "Captives of Ar: the Ubar Longish Name 0");
    assert_eq!(reckoning.fates[0].1, "You end the war a prisoner of Cos.");
}

#[test]
fn a_retreat_asks_first_only_if_it_would_lose_the_war() {
    let warning = |game: &Gor, seat| {
        Gor::warning(&game.view(Viewer::Seat(Seat(seat))), &Order::Act(Action::Retreat))
    };
    let mut game = begun([1, 2]);
    assert_eq!(warning(&game, 0), None);
    std::sync::Arc::make_mut(&mut game.war).options.battles_to_lose = 1;
    assert!(warning(&game, 0).unwrap().ends_with("Ar would lose the war."));
    assert_eq!(warning(&game, 1), None);
}

#[test]
fn an_ubar_is_never_told_to_choose_an_arm() {
    let game = mustered(built_in(0), [2, 2]);
    let told = |seat| {
        let view = game.view(Viewer::Seat(Seat(seat)));
        let lines = [Gor::primer(&view).unwrap(), Gor::brief(&view)].concat();
        plain(&lines.join(" ")).to_lowercase()
    };
    assert!(!told(0).contains("choose") && told(1).contains("choose"));
}

#[test]
fn the_coach_names_a_button_that_is_on_the_card() {
    for scenario in 0..2 {
        let (mut game, mut rng) = (mustered(built_in(scenario), [5, 5]), FastRng::new(1));
        while game.outcome().is_none() {
            for seat in game.windows().remove(0).waits_for {
                let view = game.view(Viewer::Seat(seat));
                let tip = Gor::coach(&view).unwrap();
                let mut labels = Gor::orders(&view).into_iter().map(|it| Gor::label(&view, &it));
                let names_one = labels.any(|label| tip.contains(&label.text));
                assert!(names_one || plain(&tip).contains("Press Ready"), "{tip}");
            }
            give_orders(&mut game, &mut rng, Gor::greedy);
            close(&mut game, &mut rng);
        }
    }
}
