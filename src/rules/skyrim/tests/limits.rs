//! The largest maps and longest steps, and the short cuts that keep them cheap.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::{built_in, open, plain_map, started};
use crate::property::for_seeds;
use crate::rules::dice::FastRng;
use crate::rules::kit::abridge::bytes;
use crate::rules::kit::named::Named;
use crate::rules::kit::scenario::MAX_PLACES;
use crate::rules::seam::{Actor, Audience, Command, Record, Rules, Step, Viewer};
use crate::rules::skeleton::Check;
use crate::rules::skyrim::check::Illegal;
use crate::rules::skyrim::order::{Order, PowerUse, TurnStep};
use crate::rules::skyrim::state::attack::MAX_PENDING;
use crate::rules::skyrim::state::blocking::blockable;
use crate::rules::skyrim::state::{Hold, Map, Power, Rivers, Sector, Talent, Terrain, Unit, War};
use crate::rules::skyrim::{Skyrim, View};

/// 100 by 50, with the nine capitals at the start of the first row. All ground beyond them is
/// Whiterun's.
fn largest(sign: impl Fn(usize, usize) -> char) -> Skyrim {
    let draw = |of: &dyn Fn(usize, usize) -> char| -> String {
        (0..50).flat_map(|y| (0..100).map(move |x| of(x, y)).chain(['\n'])).collect()
    };
    let terrain = draw(&|x, y| if y == 0 && x < 9 { 'C' } else { sign(x, y) });
    let ground = draw(&|x, y| char::from(b'0' + if y == 0 && x < 9 { x as u8 } else { 3 }));
    let holds: String = Hold::all().map(|hold| format!("{} = '{hold}'\n", hold as u8)).collect();
    let text = format!(
        "name = 'Vast'\nrules = 'skyrim'\nterrain = '''\n{terrain}'''\nground = '''\n{ground}'''\n\
         [options]\nleaders = 9\n[holds]\n{holds}"
    );
    let mut game = started(open(&text).unwrap(), &mut FastRng::new(1));
    war(&mut game).realms.iter_mut().for_each(|realm| realm.talent = Some(Talent::Mason));
    game
}

fn war(game: &mut Skyrim) -> &mut War {
    Arc::make_mut(&mut game.war)
}

/// Gives out all the unclaimed land.
fn share(game: &mut Skyrim, owner: impl Fn(usize, usize) -> Option<Hold>) {
    let war = war(game);
    for sector in war.map.sectors() {
        let (x, y) = war.map.position(sector);
        if war.map.is_unclaimed(sector) {
            war.set_owner(sector, owner(x, y));
        }
    }
}

fn player_view(game: &Skyrim) -> View {
    game.view(Viewer::Seat(game.war[game.war.player()].seat.unwrap()))
}

fn play(game: &mut Skyrim, step: TurnStep, dice: &mut FastRng) -> Record {
    let (order, mut record) = (Order::Play(step), Record::default());
    assert_eq!(Skyrim::check(&player_view(game), &order), Ok(()));
    let seat = game.war[game.war.player()].seat.unwrap();
    game.apply(Actor::Seat(seat), &order, &mut Step::new(dice, &mut record, 60));
    record
}

fn assert_short(record: &Record) {
    let mut told = BTreeMap::<Audience, usize>::new();
    record.events.iter().for_each(|event| *told.entry(event.to).or_default() += bytes(&event.card));
    assert!(told.values().all(|bytes| *bytes < 30_000), "{told:?}");
    assert!(told.values().sum::<usize>() < 100_000, "{told:?}");
}

#[test]
fn one_search_finds_all_that_would_cut_a_capital_off() {
    use Terrain::{Capital, Land, Mountain, River};
    let (mut allowed, mut barred) = (0, 0);
    for_seeds(150, |seed| {
        let mut rng = FastRng::new(seed);
        let mut kinds: Vec<_> =
            (0..63).map(|_| [Land, Land, Land, River, River, Mountain][rng.below(6)]).collect();
        (0..3).for_each(|_| kinds[rng.below(63)] = Capital);
        let map = Map::new(9, kinds, vec![None; 63]);
        let links = |map: &Map| {
            [Rivers::Barred, Rivers::Fordable].map(|rivers| map.linked_capitals(rivers))
        };
        for terrain in [Mountain, River] {
            let mut earlier = Vec::new();
            for sector in map.all(Land).filter(|at| !map.is_beside(*at, Capital)) {
                let mut after = map.clone();
                earlier.iter().chain([&sector]).for_each(|at| after.set_terrain(*at, terrain));
                let is_harmless = links(&after) == links(&map);
                assert_eq!(blockable(&map, &earlier, terrain)(sector), is_harmless, "{sector:?}");
                *(if is_harmless { &mut allowed } else { &mut barred }) += 1;
                earlier.extend((is_harmless && rng.chance(0.2)).then_some(sector));
            }
        }
    });
    assert!(allowed > 100 && barred > 100, "{allowed} allowed and {barred} barred");
}

#[test]
fn the_nearest_source_is_the_first_of_the_nearest() {
    for_seeds(200, |seed| {
        let mut rng = FastRng::new(seed);
        let map = plain_map(1 + rng.below(12), 1 + rng.below(12));
        let mut sources: Vec<Sector> = map.sectors().collect();
        rng.shuffle(&mut sources);
        sources.truncate(rng.below(6));
        let nearest = map.nearest(sources.clone());
        for at in map.sectors() {
            let first = sources.iter().copied().min_by_key(|source| map.distance(*source, at));
            assert_eq!(nearest.to(at), first);
        }
    });
}

#[test]
fn offers_that_are_not_checked_one_by_one_are_just_the_legal_ones() {
    let (mut rng, mut compared) = (FastRng::new(5), 0);
    let mut game = started(built_in("skyrim-small"), &mut rng);
    while game.outcome().is_none() && game.turn() < 24 {
        let hold = game.war.turn.hold;
        let realm = &mut war(&mut game)[hold];
        (realm.cooldown, realm.uproar) = (realm.cooldown.min(1), true);
        realm.powers = vec![Power::STONES[3 + rng.below(2)], Power::SHOUTS[2 + rng.below(4)]];
        let view = player_view(&game);
        let offered: HashSet<Order> =
            Skyrim::offers(&view).into_iter().map(|offer| offer.order).collect();
        let is_legal = |order: &Order| Skyrim::check(&view, order).is_ok();
        assert!(offered.iter().all(is_legal));
        for at in game.war.map.sectors().filter(|_| !game.war.turn.defending) {
            let aimed =
                |power| TurnStep::Power(PowerUse { sectors: vec![at], ..PowerUse::of(power) });
            let steps = [
                TurnStep::Move { to: at, unit: Some(Unit::Leader(0)) },
                TurnStep::Meditate { leader: Some(0), at: Some(at) },
                TurnStep::Ultimate { sectors: vec![at] },
                TurnStep::Capital(Some(at)),
                TurnStep::Pick(at),
            ];
            let powers = [Power::Steed, Power::Thief, Power::Marked, Power::Force];
            for order in steps.into_iter().chain(powers.map(aimed)).map(Order::Play) {
                assert_eq!(offered.contains(&order), is_legal(&order), "{order:?}");
                compared += 1;
            }
        }
        let (turn, seat) = (game.turn(), game.war[game.war.player()].seat.unwrap());
        while game.turn() == turn && game.outcome().is_none() {
            match Skyrim::greedy(&player_view(&game), &mut rng) {
                Some(order) => {
                    game.apply(Actor::Seat(seat), &order, &mut Step::unwatched(&mut rng))
                }
                None => game.close(game.windows()[0].id, &mut Step::unwatched(&mut rng)),
            }
        }
    }
    assert!(compared > 1000);
}

#[test]
fn the_largest_map_has_a_small_picture_and_short_answers() {
    let mut game = largest(|x, y| if (x + y) % 5 == 0 { '~' } else { 'S' });
    let [me, other] = [0, 1].map(|place| game.war.order[place]);
    share(&mut game, |_, y| Some(if y % 2 == 0 { me } else { other }));
    for viewer in [game.view(Viewer::Public), player_view(&game)] {
        let size = Skyrim::map(&viewer, None).unwrap().svg.len();
        assert!(size < 1_000_000, "{size}");
    }
    assert!(Skyrim::card_map(&player_view(&game)).unwrap().svg.len() < 100_000);
    let odds = Skyrim::odds(&player_view(&game), &Command::new("odds")).unwrap();
    assert!(bytes(&odds) < 8_000 && odds.lines.concat().contains("For the other"));
}

#[test]
fn a_card_lists_no_more_rides_than_a_map_has_sectors() {
    let mut game = largest(|_, _| '.');
    share(&mut game, |_, _| Some(Hold::Rift));
    war(&mut game).turn.hold = Hold::Rift;
    play(&mut game, TurnStep::Ultimate { sectors: Vec::new() }, &mut FastRng::new(1));
    let view = player_view(&game);
    assert!((MAX_PLACES / 2..MAX_PLACES + 200).contains(&Skyrim::menu(&view).len()));
    assert!(Skyrim::read(&view, &Command::new("ride").with("to", "CV50")).is_ok());
}

#[test]
fn a_flood_of_the_whole_map_is_told_in_brief() {
    let mut game = largest(|_, y| if y % 3 == 2 { '~' } else { '.' });
    share(&mut game, |x, _| Some(Hold::ALL[x % Hold::COUNT]));
    war(&mut game).turn.hold = Hold::Eastmarch;
    let record = play(&mut game, TurnStep::Ultimate { sectors: Vec::new() }, &mut FastRng::new(1));
    assert!(game.war.size_of(Hold::Pale) < 100);
    assert_short(&record);
}

#[test]
fn attacks_do_not_pile_up_and_their_defence_is_told_in_brief() {
    let (mut game, mut dice) = (largest(|_, _| 'S'), FastRng::new(2));
    let [me, other] = [0, 1].map(|place| game.war.order[place]);
    share(&mut game, |x, _| Some(if x % 4 == 0 { me } else { other }));
    let targets =
        (2..50).step_by(3).flat_map(|y| (1..100).step_by(4).map(move |x| Sector(y * 100 + x)));
    let mut attacks = targets.map(|target| TurnStep::Attack { target, unit: None });
    for attack in attacks.by_ref().take(MAX_PENDING) {
        war(&mut game).turn.acted.clear();
        play(&mut game, attack, &mut dice);
    }
    war(&mut game).turn.acted.clear();
    let (view, attack) = (player_view(&game), attacks.next().unwrap());
    for order in [Order::Play(attack.clone()), Order::Queue(attack)] {
        assert_eq!(Skyrim::check(&view, &order), Err(Illegal::TooManyAttacks));
    }
    assert!(Skyrim::orders(&view).iter().all(|order| Skyrim::check(&view, order).is_ok()));

    // With fewer dice all of it would be told.
    war(&mut game).attacks.iter_mut().for_each(|attack| attack.dice = vec![6; 6]);
    let mut record = Record::default();
    game.close(game.windows()[0].id, &mut Step::new(&mut dice, &mut record, 60));
    assert_short(&record);
    let public = || record.events.iter().filter(|event| event.to == Audience::All);
    let results = public().filter(|event| event.card.lines.concat().starts_with(['🚩', '🛡']));
    assert_eq!(results.count(), MAX_PENDING);
    assert!(public().all(|event| !event.card.lines.concat().contains(" stops ")));
}

#[test]
fn a_queued_order_cannot_hold_thousands_of_sectors() {
    let view = player_view(&started(built_in("skyrim-duel"), &mut FastRng::new(1)));
    let order = |sectors| {
        Command::new("queue").with("order", format!("ultimate {}", "A1 ".repeat(sectors)))
    };
    assert!(Skyrim::read(&view, &order(20)).is_ok());
    assert!(Skyrim::read(&view, &order(21)).unwrap_err().to_string().contains("more than 20"));
}

#[test]
fn floods_stop_when_a_step_has_used_up_its_dice() {
    use crate::rules::skeleton::EventText;
    use crate::rules::skyrim::play::turn::next_turn;

    /// Every world event is a flood.
    struct Floods(usize);
    impl crate::rules::dice::Dice for Floods {
        fn pick(&mut self, len: usize, cause: crate::rules::dice::Cause) -> usize {
            self.0 += 1;
            if cause.purpose == "event" { 36 } else { len - 1 }
        }
    }
    // One winding way between the capitals, so that no bank may be drowned.
    let is_land = |x, y| y % 3 == 0 && y < 49 || y < 48 && x == if y / 3 % 2 == 0 { 99 } else { 0 };
    let mut game = largest(|x, y| if is_land(x, y) { '.' } else { '~' });
    war(&mut game).map.set_terrain(Sector(4899), Terrain::Capital);
    let (mut dice, mut record) = (Floods(0), Record::default());
    game.resolve(&mut Step::new(&mut dice, &mut record, 60), |game, res| {
        (0..9 * 100).for_each(|_| next_turn(war(game), res));
    });
    assert!((9_900..10_100).contains(&dice.0), "{}", dice.0);
    assert!(record.events.iter().any(|event| event.card.lines.concat().contains("stops short")));
}
