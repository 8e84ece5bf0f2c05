//! Whole games, built-in maps and scenario files. The numbered rules are tested by play scripts.

mod limits;
mod phone;

use std::sync::Arc;

use super::Skyrim;
use super::check::step::check_step;
use super::check::{Illegal, IllegalAlliance, IllegalPower};
use super::computer::SHORTLIST;
use super::info::INFO;
use super::offers::card::card_orders;
use super::order::{Order, PowerUse, TurnStep};
use super::parse::places::find_sector;
use super::state::routes::FAR;
use super::state::{Hold, Map, Power, Sector, Terrain, War};
use super::text::odds::calculate;
use super::text::sector_list;
use crate::property::for_seeds;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::dice::FastRng;
use crate::rules::kit::named::Named;
use crate::rules::seam::{
    Actor, Audience, Command, Diagnostic, Joining, Record, Rules, Seat, Source, Step, Viewer,
};

fn open(text: &str) -> Result<Skyrim, Vec<Diagnostic>> {
    Skyrim::open(&Source::parse(text)?)
}

fn built_in(name: &str) -> Skyrim {
    open(INFO.scenarios.iter().find(|scenario| scenario.name == name).unwrap().text).unwrap()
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
    assert!(Hold::all().all(|hold| has(hold, Terrain::Stone) && has(hold, Terrain::Shout)));
    // Each ability needs something to work on.
    assert!(has(Hold::Haafingar, Terrain::River) && has(Hold::Eastmarch, Terrain::River));
    assert!(has(Hold::Winterhold, Terrain::Mountain) && has(Hold::Whiterun, Terrain::Stable));
    assert!(map.sectors().filter(|sector| map.is_beside(*sector, Terrain::Sea)).count() >= 30);
}

#[test]
fn no_hold_of_a_built_in_map_is_walled_in() {
    for scenario in INFO.scenarios {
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
                sector_list(map, &map.sectors().filter(lost).collect::<Vec<_>>()),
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

const VALE: &str = "name = \"Vale\"\nrules = \"skyrim\"\n\
    terrain = \"\"\"\nC . ~ S\n ^ V . C\n\"\"\"\n\
    ground = \"\"\"\nw w e e\n w w e e\n\"\"\"\n\
    [options]\nleaders = 1\n[holds]\nw = \"Winterhold\"\ne = \"fastmarch\"\n";

#[test]
fn an_error_has_its_line_and_its_cause() {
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
        let errors = open(&VALE.replace(good, bad)).unwrap_err();
        assert_eq!((errors.len(), errors[0].line), (1, Some(line)), "{errors:?}");
        assert!(errors[0].to_string().contains(cause), "{errors:?}");
    }
}

#[test]
fn a_mangled_map_is_refused_or_can_be_played() {
    let signs: Vec<char> = "..^~=CDTHSVXwe \n\n\t\r\"\\é龍0".chars().collect();
    let mut played = 0;
    for_seeds(1500, |seed| {
        let mut rng = FastRng::new(seed);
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
            Err(errors) => {
                assert!(!errors.is_empty() && errors.iter().all(|error| !error.mend.is_empty()))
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
    });
    assert!(played > 20, "only {played} mangled maps opened");
}

#[test]
fn queues_and_terms_are_seen_only_by_their_owners() {
    let mut dice = FastRng::new(1);
    let mut game = started(built_in("skyrim-small"), &mut dice);
    let views =
        |game: &Skyrim| [Viewer::Public, Viewer::Seat(Seat(2))].map(|viewer| game.view(viewer));
    let (before, mut record) = (views(&game), Record::default());
    let offer = Order::Ally {
        with: game.war.hold_of(Seat(1)).unwrap(),
        terms: Some("the north is yours".to_owned()),
    };
    for order in [Order::Queue(TurnStep::Castle { leader: None }), offer] {
        game.apply(Actor::Seat(Seat(0)), &order, &mut Step::new(&mut dice, &mut record, 60));
    }
    assert_eq!(views(&game), before);
    assert!(record.events.iter().all(|event| event.to == Audience::Seat(Seat(1))));
    let given = |viewer| Skyrim::given(&game.view(viewer)).len();
    assert_eq!([Viewer::Seat(Seat(0)), Viewer::Seat(Seat(1)), Viewer::Gm].map(given), [2, 1, 2]);
}

fn assert_sound(war: &War) {
    for hold in war.playing() {
        assert!(war.is_capital(war[hold].capital) && war.owns(hold, war[hold].capital));
        assert!(war[hold].leaders_on_map().all(|(_, at)| war.owns(hold, at)));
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
        Arc::make_mut(&mut game.war).set_owner(throat, Some(first));
        while game.outcome().is_none() && game.turn() < 130 {
            let (hold, seat) = (game.war.turn.hold, game.war[game.war.player()].seat.unwrap());
            if !game.war.turn.defending {
                let realm = &mut Arc::make_mut(&mut game.war)[hold];
                realm.cooldown = realm.cooldown.min(1);
                realm.powers.extend(rng.choose(&[Power::STONES, Power::SHOUTS].concat()));
            }
            let window = game.windows()[0].id;
            while game.windows().first().is_some_and(|open| open.id == window) {
                let view = game.view(Viewer::Seat(seat));
                let orders = Skyrim::orders(&view);
                offered.extend(orders.iter().filter_map(|order| match order {
                    Order::Play(TurnStep::Power(usage)) => Some(usage.power.name()),
                    Order::Play(TurnStep::Ultimate { .. }) => Some(hold.name()),
                    _ => None,
                }));
                let order = if rng.chance(0.5) {
                    Skyrim::greedy(&view, &mut rng)
                } else {
                    rng.choose(&card_orders(&view, &SHORTLIST)).cloned()
                };
                let Some(order) = order else {
                    game.close(window, &mut Step::unwatched(&mut rng));
                    break;
                };
                if let Order::Play(step) = &order {
                    assert_eq!(check_step(&view.war, step), Ok(()), "{step:?}");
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

fn plain_map(columns: usize, rows: usize) -> Map {
    Map::new(columns, vec![Terrain::Land; columns * rows], vec![None; columns * rows])
}

#[test]
fn hexes_border_as_the_rulebook_says() {
    let map = plain_map(8, 5);
    let around =
        |name| sector_list(&map, &map.around(find_sector(&map, name).unwrap()).collect::<Vec<_>>());
    assert_eq!(around("C3"), "B2, C2, B3, D3, B4 and C4");
    assert_eq!(around("c4"), "C3, D3, B4, D4, C5 and D5");
    assert_eq!(around("A1"), "B1 and A2");
    for a in map.sectors() {
        assert!(
            map.sectors().all(|b| (map.distance(a, b) == 1) == map.around(a).any(|near| near == b))
        );
    }
}

#[test]
fn every_name_finds_its_sector_and_nothing_else_does() {
    let map = plain_map(60, 3);
    assert_eq!(map.name(Sector(26)), "AA1");
    assert!(map.sectors().all(|sector| find_sector(&map, &map.name(sector)) == Ok(sector)));
    for typed in [
        "",
        "7",
        "A",
        "A0",
        "A4",
        "BI1",
        "A1B",
        "???",
        "zzzzzzzzzzzzzzzzzzzzzz1",
        "A99999999999999999999",
    ] {
        assert!(find_sector(&map, typed).is_err(), "{typed}");
    }
}

#[test]
fn the_calculator_refuses_what_no_game_can_reach() {
    assert!(calculate(&[2], &[]).unwrap().lines.concat().contains("83.8%"));
    for (mine, theirs) in
        [(&[][..], &[][..]), (&[0], &[]), (&[7], &[]), (&[2, 2], &[]), (&[2], &[0, 3])]
    {
        assert!(calculate(mine, theirs).is_err());
    }
}

#[test]
fn offers_are_legal() {
    crate::rules::skeleton::laws::offers_are_legal::<Skyrim>();
}

#[test]
fn orders_that_no_command_gives_are_illegal_too() {
    let mut game = started(built_in("skyrim-duel"), &mut FastRng::new(1));
    let hold = game.war.turn.hold;
    Arc::make_mut(&mut game.war)[hold].powers = vec![Power::Warrior, Power::Serpent];
    let view = game.view(Viewer::Seat(game.war[hold].seat.unwrap()));
    let check = |order| <Skyrim as crate::rules::skeleton::Check>::check(&view, &order);
    let aimed =
        |power| TurnStep::Power(PowerUse { sectors: vec![Sector(0)], ..PowerUse::of(power) });
    let cases = [
        (Order::Queue(TurnStep::Accept), Illegal::NotQueueable),
        (Order::Unqueue(Some(TurnStep::Castle { leader: None })), Illegal::NotQueued),
        (Order::Drop(Power::Warrior), Illegal::NothingToDrop),
        (
            Order::Play(aimed(Power::Warrior)),
            Illegal::Power(Power::Warrior, IllegalPower::TakesNoTarget),
        ),
        (
            Order::Queue(aimed(Power::Serpent)),
            Illegal::Power(Power::Serpent, IllegalPower::WrongKindOfTarget),
        ),
        (Order::Break(hold), Illegal::Alliance(IllegalAlliance::NoneToBreak)),
    ];
    for (order, why) in cases {
        assert_eq!(check(order), Err(why));
    }
}

#[test]
fn an_offer_can_be_typed_as_it_is_named() {
    let game = started(built_in("skyrim-duel"), &mut FastRng::new(1));
    let view = game.view(Viewer::Seat(game.war[game.war.turn.hold].seat.unwrap()));
    let moves: Vec<_> =
        Skyrim::offers(&view).into_iter().filter(|offer| offer.verb == Some("move")).collect();
    let land = game.war.map.sectors().filter(|at| game.war.map.terrain(*at).is_land()).count();
    assert!(moves.len() >= 3 * land, "two Leaders and the capital can each head anywhere");
    for offer in moves {
        let command = Command::new("move")
            .with("to", offer.target.unwrap().name())
            .with("unit", offer.piece.unwrap());
        assert_eq!(Skyrim::read(&view, &command), Ok(offer.order));
    }
}

#[test]
fn terms_are_measured_as_they_were_typed() {
    let mut game = started(built_in("skyrim-duel"), &mut FastRng::new(1));
    let (me, other) = (game.war.order[0], game.war.order[1]);
    let war = Arc::make_mut(&mut game.war);
    let beside = war.map.around(war[me].capital).find(|near| war.map.is_unclaimed(*near));
    war.set_owner(beside.unwrap(), Some(other));
    let view = game.view(Viewer::Seat(game.war[me].seat.unwrap()));
    let offer =
        |length| Skyrim::read(&view, &Command::new("ally").with("terms", "é".repeat(length)));
    assert!(offer(500).is_ok());
    assert!(offer(501).unwrap_err().to_string().contains("at most 500 characters"));
}
