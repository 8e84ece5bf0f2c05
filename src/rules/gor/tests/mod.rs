mod maps;
mod reports;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::odds::{at_least, capture, mean_blow, retreat};
use super::order::{Action, Order};
use super::state::Damage;
use super::state::{Arm, Phase, Rank, SIDES, SquadId, Zone};
use super::view::View;
use super::{Gor, parse};
use crate::property::for_seeds;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::dice::FastRng;
use crate::rules::kit::named::Named;
use crate::rules::seam::{
    Actor, Command, Diagnostic, Joining, Record, RoomId, Rules, Seat, SideId, Source, Step, Viewer,
};
use crate::text::{plain, typed};

fn open(text: &str) -> Result<Gor, Vec<Diagnostic>> {
    Gor::open(&Source::parse(text)?)
}

fn built_in(index: usize) -> Gor {
    open(Gor::INFO.scenarios[index].text).unwrap()
}

/// A war in its muster, with so many squads a side. The first side has the first seats.
fn mustered(mut game: Gor, sizes: [u16; 2]) -> Gor {
    let mut dice = FastRng::new(0);
    let squads = SIDES
        .into_iter()
        .flat_map(|side| (0..sizes[side.index()]).map(move |n| (side, usize::from(n))));
    for ((side, n), seat) in squads.zip(0..) {
        let rank = if n == 0 { Rank::Ubar } else { Rank::ALL[1 + (n - 1) % 4] };
        let player = typed(&format!("Longish Name {seat}"));
        let joining = Joining { side, role: rank.name().to_owned(), player, name: None };
        game.join(Seat(seat), &joining, &mut Step::unwatched(&mut dice)).unwrap();
    }
    game.start(&mut Step::unwatched(&mut dice)).unwrap();
    game
}

fn give_orders(
    game: &mut Gor,
    rng: &mut FastRng,
    player: fn(&View, &mut FastRng) -> Option<Order>,
) {
    for seat in game.windows().remove(0).waits_for {
        while let Some(order) = player(&game.view(Viewer::Seat(seat)), rng) {
            game.apply(Actor::Seat(seat), &order, &mut Step::unwatched(rng));
        }
    }
}

fn give(game: &mut Gor, seat: u16, action: Action) {
    let mut dice = FastRng::new(0);
    game.apply(Actor::Seat(Seat(seat)), &Order::Act(action), &mut Step::unwatched(&mut dice));
}

fn close(game: &mut Gor, rng: &mut FastRng) -> Record {
    let mut record = Record::default();
    game.close(game.windows()[0].id, &mut Step::new(rng, &mut record, 86_400));
    record
}

#[test]
fn offers_are_legal() {
    crate::rules::skeleton::laws::offers_are_legal::<Gor>();
}

#[test]
fn an_offers_verb_and_target_can_be_typed() {
    let mut verbs = BTreeSet::new();
    for seed in 0..6 {
        let (mut game, mut rng) = (mustered(built_in(seed % 2), [4, 5]), FastRng::new(seed as u64));
        while game.outcome().is_none() {
            for seat in game.windows().remove(0).waits_for {
                let view = game.view(Viewer::Seat(seat));
                for offer in Gor::offers(&view) {
                    // A stance and a prisoner's fate need options that an offer does not name.
                    let verb = offer.verb.filter(|verb| !["stance", "prisoner"].contains(verb));
                    let Some(verb) = verb else { continue };
                    let target = offer.target.as_ref().map_or("", |target| target.name());
                    let command = Command::new(verb)
                        .with("to", target)
                        .with("as", target)
                        .with("target", target);
                    assert_eq!(Gor::read(&view, &command), Ok(offer.order));
                    verbs.insert(verb);
                }
            }
            give_orders(&mut game, &mut rng, Gor::greedy);
            close(&mut game, &mut rng);
        }
    }
    assert!(verbs.is_superset(&["arm", "move", "attack", "capture", "reinforce", "battle"].into()));
}

#[test]
fn a_large_battle_has_one_picture_for_everyone() {
    let (mut game, mut rng) = (mustered(built_in(0), [50, 50]), FastRng::new(3));
    close(&mut game, &mut rng);
    let map = |viewer| Gor::map(&game.view(viewer), None).unwrap();
    assert!(
        [0, 7, 99].into_iter().all(|seat| map(Viewer::Seat(Seat(seat))) == map(Viewer::Public))
    );
}

#[test]
fn the_buttons_are_exactly_the_legal_actions() {
    for_seeds(12, |seed| {
        let (mut game, mut rng) =
            (mustered(built_in(seed as usize % 2), [4, 5]), FastRng::new(seed));
        while game.outcome().is_none() {
            for id in game.war.ids().filter(|_| game.war.phase == Phase::Battle) {
                let view = game.view(Viewer::Seat(game.war[id].seat));
                let mut commands =
                    ["rest", "retreat", "surrender", "defect"].map(Command::new).to_vec();
                let elsewhere = Zone::ALL.iter().filter(|zone| **zone != game.war[id].zone);
                commands.extend(elsewhere.map(|zone| Command::new("move").with("to", zone.name())));
                for target in game.war.names().into_iter().chain(["walls".to_owned()]) {
                    commands.extend(
                        ["attack", "capture"]
                            .map(|verb| Command::new(verb).with("target", &target)),
                    );
                }
                let legal: Vec<_> =
                    commands.iter().filter_map(|command| Gor::read(&view, command).ok()).collect();
                let offered: Vec<_> = Gor::orders(&view)
                    .into_iter()
                    .filter(|order| matches!(order, Order::Act(_)))
                    .collect();
                assert!(
                    legal.len() == offered.len()
                        && legal.iter().all(|order| offered.contains(order))
                );
            }
            give_orders(&mut game, &mut rng, Gor::random);
            close(&mut game, &mut rng);
        }
    });
}

#[test]
fn an_order_changes_only_the_views_that_may_know_it() {
    let others = [Viewer::Public, Viewer::Room(RoomId(1)), Viewer::Seat(Seat(3))];
    let allies = [Viewer::Room(RoomId(0)), Viewer::Seat(Seat(0))];
    let (mut game, mut rng) = (mustered(built_in(1), [3, 3]), FastRng::new(0));
    let changes = |game: &Gor, order: Order, viewer: Viewer| {
        let mut after = game.clone();
        after.apply(Actor::Seat(Seat(1)), &order, &mut Step::unwatched(&mut FastRng::new(0)));
        after.view(viewer) != game.view(viewer)
    };
    let arm = Order::Arm(Arm::Archers);
    assert!(others.iter().all(|viewer| !changes(&game, arm, *viewer)));
    assert!(allies.iter().all(|viewer| changes(&game, arm, *viewer)));
    close(&mut game, &mut rng);
    let orders = Gor::orders(&game.view(Viewer::Seat(Seat(1))));
    assert!(orders.contains(&Order::Act(Action::Defect)));
    for order in orders {
        assert!(
            others.iter().chain(&allies).all(|viewer| !changes(&game, order, *viewer)),
            "{order:?}"
        );
        assert!(changes(&game, order, Viewer::Gm));
    }
}

#[test]
fn squads_of_one_name_can_be_told_apart() {
    let mut game = mustered(built_in(0), [2, 2]);
    for (squad, name) in
        Arc::make_mut(&mut game.war).squads.iter_mut().zip(["Kai", "kai", "Walls", "Ar"])
    {
        squad.name = name.into();
    }
    assert_eq!(game.war.names(), ["Kai", "kai 2", "Walls 3", "Ar 4"]);
    let view = game.view(Viewer::Public);
    assert_eq!(
        ["Kai", "kai 2", "#3", "4"].map(|typed| parse::squad(&view, typed).unwrap()),
        [0, 1, 2, 3].map(SquadId)
    );
}

#[test]
fn every_error_of_a_scenario_is_told_with_its_line() {
    let text = "[options]\nbattle = 'siege'\nblows = 0\n\
                [[sides]]\nname = 'Ar'\nsquads = ['master']\n\
                [[sides]]\nname = 'AR'\ncitizens = { master = 4000000000 }";
    let lines: Vec<_> = open(text).unwrap_err().iter().filter_map(|error| error.line).collect();
    assert_eq!(lines, [2, 3, 6, 8, 9]);
    let said = |text: &str| open(text).unwrap_err()[0].to_string();
    assert!(said("[[sides]]\nname = 'Ar'").contains("two sides"));
    assert!(said("[options]\nwall = 3").contains("Did you mean walls?"));
    let two = "[[sides]]\nname = 'Ko-ro-ba'\n[[sides]]\nname = 'Cos'";
    assert!(said(&format!("[options]\nhomeland = 'Coss'\n{two}")).contains("Did you mean Cos?"));
    assert_eq!(
        open(&format!("[options]\nhomeland = 'KÖROBA'\n{two}")).unwrap().war.home,
        Some(SideId(0))
    );
}

#[test]
fn the_manuals_example_opens() {
    let example = Gor::INFO
        .rulebook
        .split("```toml")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    assert_eq!(open(example).unwrap().lineup().len(), 7);
}

#[test]
fn greedy_beats_random_and_neither_side_is_favoured() {
    let wins = |scenario, players: &[Strength], side| {
        let play = |seed| {
            self_play(built_in(scenario), players, Effort::samples(0), seed)
                .unwrap()
                .outcome
                .unwrap()
        };
        (0..200).filter(|seed| play(*seed).winners == [side]).count()
    };
    for scenario in 0..2 {
        assert!(wins(scenario, &[Strength::Greedy, Strength::Random], SideId(0)) >= 180);
        assert!(wins(scenario, &[Strength::Random, Strength::Greedy], SideId(1)) >= 180);
        for side in SIDES {
            assert!((70..=130).contains(&wins(scenario, &[Strength::Greedy], side)));
        }
    }
}

fn frequency(mut trial: impl FnMut(&mut dyn FnMut(u32) -> u32) -> bool) -> f64 {
    let mut rng = FastRng::new(1);
    let hits =
        (0..40_000).filter(|_| trial(&mut |sides| rng.below(sides as usize) as u32 + 1)).count();
    hits as f64 / 40_000.0
}

#[test]
fn damage_follows_the_table() {
    assert_eq!(
        [1, 5, 6, 10, 11, 15, 16, 20, 21, 24, 26].map(|roll| Damage::USUAL.of(roll)),
        [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]
    );
}

#[test]
fn chances_match_values_worked_out_on_paper() {
    let known = [
        (retreat(), 170_500.0 / 331_776.0),
        (capture(24, 24), 25.0 / 48.0),
        (capture(21, 24), 11.0 / 24.0),
        (mean_blow(Damage::USUAL, 24, 0), 70.0 / 24.0),
        (at_least(Damage::USUAL, 23, 2, 1, 5), 5.0 / 23.0),
        (at_least(Damage::USUAL, 21, 0, 3, 3), 1.0),
        (at_least(Damage::USUAL, 24, 2, 3, 16), 0.0),
    ];
    for (worked, paper) in known {
        assert!((worked - paper).abs() < 1e-12, "{worked} is not {paper}");
    }
}

#[test]
fn chances_match_simulation() {
    let pairs = [
        (retreat(), frequency(|d| d(24) + d(24) >= d(24) + d(24))),
        (capture(24, 21), frequency(|d| d(24) >= d(21))),
        (
            at_least(Damage::USUAL, 22, 1, 3, 10),
            frequency(|d| (0..3).map(|_| Damage::USUAL.of(d(22) + 1)).sum::<u32>() >= 10),
        ),
    ];
    for (exact, seen) in pairs {
        assert!((exact - seen).abs() < 0.008, "{exact} against {seen}");
    }
}

/// A full campaign whose squads all stand in the field, and strike 20 blows.
fn melee() -> Gor {
    let mut game = mustered(built_in(0), [100, 100]);
    close(&mut game, &mut FastRng::new(0));
    let war = Arc::make_mut(&mut game.war);
    war.options.blows = 20;
    war.squads.iter_mut().for_each(|squad| squad.zone = Zone::Field);
    game
}

#[test]
fn the_odds_of_a_full_field_give_the_ubar_and_the_weakest() {
    let card = Gor::odds(&melee().view(Viewer::Seat(Seat(1))), &Command::new("odds")).unwrap();
    let lines: Vec<String> = card.lines.iter().map(|line| plain(line)).collect();
    assert!(lines[1].starts_with("Longish Name 100:") && lines[2].starts_with("Longish Name 104:"));
    assert!(lines.len() == 23 && lines[21].starts_with("And 80 more"), "{lines:?}");
}
