//! Whole games, built-in maps and scenario files. The numbered rules are tested by play scripts.

use super::model::{FAR, Play, Power, Sector, Terrain};
use super::*;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::seam::Record;

fn open(text: &str) -> Result<Skyrim, Vec<Diagnostic>> {
    Skyrim::open(&Source::parse(text)?)
}

fn built_in(name: &str) -> Skyrim {
    open(info::INFO.scenarios.iter().find(|scenario| scenario.name == name).unwrap().text).unwrap()
}

fn started(mut game: Skyrim, dice: &mut FastRng) -> Skyrim {
    for ((side, role), seat) in game.lineup().into_iter().zip(0..) {
        let joining = Joining { side, role: role.to_owned(), player: String::new(), name: None };
        game.join(Seat(seat), &joining, &mut Step::unwatched(dice)).unwrap();
    }
    game.start(&mut Step::unwatched(dice)).unwrap();
    game
}

#[test]
fn the_great_map_has_all_that_the_rulebook_lists() {
    let map = &built_in("skyrim").war.map;
    let kinds = [
        Terrain::Capital,
        Terrain::Dwemer,
        Terrain::Throat,
        Terrain::Stable,
        Terrain::Stone,
        Terrain::Shout,
    ];
    assert_eq!(kinds.map(|kind| map.all(kind).count()), [9, 3, 1, 4, 9, 9]);
    let has = |hold, kind| map.all(kind).any(|sector| map.ground(sector) == Some(hold));
    assert!(
        Hold::ALL.into_iter().all(|hold| has(hold, Terrain::Stone) && has(hold, Terrain::Shout))
    );
    // Each ability needs something to work on.
    assert!(has(Hold::Haafingar, Terrain::River) && has(Hold::Eastmarch, Terrain::River));
    assert!(has(Hold::Winterhold, Terrain::Mountain) && has(Hold::Whiterun, Terrain::Stable));
    assert!(map.sectors().filter(|sector| map.is_beside(*sector, Terrain::Sea)).count() >= 30);
}

#[test]
fn no_hold_of_a_built_in_map_is_walled_in() {
    for scenario in info::INFO.scenarios {
        let war = open(scenario.text).unwrap().war;
        let map = &war.map;
        for &hold in &war.sides {
            // With no river to cross and without the Throat, which needs a 6.
            let steps = map.steps_from(
                [war[hold].capital],
                |_| false,
                |sector| map.terrain(sector) != Terrain::Throat,
            );
            let lost = |sector: &Sector| {
                map.terrain(*sector).is_land()
                    && map.terrain(*sector) != Terrain::Throat
                    && steps.to(*sector) == FAR
            };
            assert_eq!(
                map.names(&map.sectors().filter(lost).collect::<Vec<_>>()),
                "nothing",
                "{} from {hold}",
                scenario.name
            );
            assert!(
                map.around(war[hold].capital).filter(|near| map.terrain(*near).is_land()).count()
                    >= 3
            );
        }
    }
}

const VALE: &str = "name = \"Vale\"\nrules = \"skyrim\"\nterrain = \"\"\"\nC . ~ S\n ^ V . C\n\"\"\"\n\
    ground = \"\"\"\nw w e e\n w w e e\n\"\"\"\n[options]\nleaders = 1\n[holds]\nw = \"Winterhold\"\ne = \"fastmarch\"\n";

#[test]
fn a_fault_has_its_line_and_its_cause() {
    let cases = [
        (" ^ V . C", " ^ V . Q", 5, "no sign \"Q\""),
        (" ^ V . C", " ^ V C", 5, "This row has 3 sectors"),
        (" ^ V . C", " C V . C", 5, "Winterhold has capitals at both A1 and A2"),
        (" ^ V . C", " ^ V . .", 3, "a war needs two"),
        (" ^ V . C", " T T . C", 5, "second Throat"),
        (" w w e e", " w z e e", 9, "letter \"z\""),
        (" w w e e\n", "", 7, "The ground has 1 row"),
        ("leaders = 1", "leaders = 4000000000", 12, "leaders cannot be"),
        ("leaders = 1", "leeders = 1", 12, "Did you mean leaders"),
        ("Winterhold", "Wintrhold", 14, "Did you mean Winterhold"),
        ("C . ~ S", &".".repeat(6000), 3, "at most 5000"),
    ];
    assert!(open(VALE).is_ok());
    for (good, bad, line, cause) in cases {
        let faults = open(&VALE.replace(good, bad)).unwrap_err();
        assert_eq!((faults.len(), faults[0].line), (1, Some(line)), "{faults:?}");
        assert!(faults[0].to_string().contains(cause), "{faults:?}");
    }
}

#[test]
fn a_mangled_map_is_refused_or_can_be_played() {
    let signs: Vec<char> = "..^~=CDTHSVXwe \n\n\t\r\"\\é龍0".chars().collect();
    let (mut rng, mut played) = (FastRng::new(5), 0);
    for seed in 0..1500 {
        let mut text: Vec<char> = VALE.replace("leaders = 1", "rounds = 4").chars().collect();
        for _ in 0..=rng.below(3) {
            let (at, sign) = (40 + rng.below(55), *rng.choose(&signs).unwrap());
            match rng.below(4) {
                0 => drop(text.remove(at)),
                1 => text.insert(at, sign),
                _ => text[at] = sign,
            }
        }
        match open(&text.into_iter().collect::<String>()) {
            Err(faults) => {
                assert!(!faults.is_empty() && faults.iter().all(|fault| !fault.mend.is_empty()))
            }
            Ok(game) => {
                assert!(
                    self_play(game, &[Strength::Random], Effort::samples(0), seed)
                        .unwrap()
                        .outcome
                        .is_some()
                );
                played += 1;
            }
        }
    }
    assert!(played > 20, "only {played} mangled maps opened");
}

#[test]
fn queues_and_terms_are_seen_only_by_their_owners() {
    let mut dice = FastRng::new(1);
    let mut game = started(built_in("skyrim-small"), &mut dice);
    let sights =
        |game: &Skyrim| [Viewer::Public, Viewer::Seat(Seat(2))].map(|viewer| game.view(viewer));
    let (before, mut record) = (sights(&game), Record::default());
    let offer = Order::Ally {
        with: game.war.hold_of(Seat(1)).unwrap(),
        terms: Some("the north is yours".to_owned()),
    };
    for order in [Order::Queue(Play::Castle { leader: None }), offer] {
        game.apply(Actor::Seat(Seat(0)), &order, &mut Step::new(&mut dice, &mut record, 60));
    }
    assert_eq!(sights(&game), before);
    assert!(record.events.iter().all(|event| event.to == Audience::Seat(Seat(1))));
    let given = |viewer| Skyrim::given(&game.view(viewer)).len();
    assert_eq!([Viewer::Seat(Seat(0)), Viewer::Seat(Seat(1)), Viewer::Gm].map(given), [2, 1, 2]);
}

fn assert_sound(war: &War) {
    for hold in war.playing() {
        assert!(war.is_capital(war[hold].capital) && war.owns(hold, war[hold].capital));
        assert!(war[hold].afield().all(|(_, at)| war.owns(hold, at)));
    }
    assert_eq!(war.map.all(Terrain::Capital).count(), war.playing().count());
    let held = war.map.sectors().filter_map(|sector| Some((sector, war.map.owner(sector)?)));
    assert!(
        held.into_iter()
            .all(|(sector, owner)| war.is_playing(owner) && war.map.terrain(sector).is_land())
    );
    let built = [&war.castles[..], &war.sites[..]].concat();
    assert!(built.iter().all(|a| war.map.owner(*a).is_some()
        && built.iter().filter(|b| war.map.distance(*a, **b) <= 1).count() == 1));
}

/// Powers are dealt out freely and ultimates never rest, so that they meet each other in every way.
#[test]
fn all_powers_work_together_and_each_is_offered() {
    let mut offered = std::collections::BTreeSet::new();
    for seed in 0..2 {
        let mut rng = FastRng::new(seed);
        let mut game = started(built_in("skyrim"), &mut rng);
        let throat = game.war.map.all(Terrain::Throat).next().unwrap();
        let first = game.war.turn.hold;
        game.war_mut().set_owner(throat, Some(first));
        while game.outcome().is_none() && game.turn() < 130 {
            let (hold, seat) = (game.war.turn.hold, game.war[game.war.player()].seat.unwrap());
            if !game.war.turn.defending {
                let realm = &mut game.war_mut()[hold];
                realm.cooldown = realm.cooldown.min(1);
                realm.powers.extend(rng.choose(&[Power::STONES, Power::SHOUTS].concat()));
            }
            let window = game.windows()[0].id;
            while game.windows().first().is_some_and(|open| open.id == window) {
                let view = game.view(Viewer::Seat(seat));
                let orders = Skyrim::orders(&view);
                offered.extend(orders.iter().filter_map(|order| match order {
                    Order::Play(Play::Power(casting)) => Some(casting.power.name()),
                    Order::Play(Play::Ultimate { .. }) => Some(hold.name()),
                    _ => None,
                }));
                let order = if rng.chance(0.5) {
                    Skyrim::greedy(&view, &mut rng)
                } else {
                    rng.choose(&orders).cloned()
                };
                let Some(order) = order else {
                    game.close(window, &mut Step::unwatched(&mut rng));
                    break;
                };
                if let Order::Play(play) = &order {
                    assert_eq!(view.war.check(view.war.player(), play), Ok(()), "{play:?}");
                }
                game.apply(
                    Actor::Seat(seat),
                    &order,
                    &mut Step::new(&mut rng, &mut Record::default(), 60),
                );
                assert_sound(&game.war);
            }
        }
        assert!(serde_json::to_string(&game).unwrap().len() < 8_000);
    }
    assert_eq!(offered.len(), 9 + 13, "{offered:?}");
}
