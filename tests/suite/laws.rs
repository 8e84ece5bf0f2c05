//! Seeded random play, written once for every rule set: no panic, no dead end, no game without end.

use std::cell::Cell;

use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, Strength};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{
    Actor, Audience, Command, Game, Joining, Record, Seat, Step, Viewer, Window,
};
use gunbai::text::typed;
use serde_json::Value;

use crate::property::for_seeds;

struct Match {
    game: Box<dyn Game>,
    seats: Vec<Seat>,
    rng: FastRng,
    name: String,
}

impl Match {
    fn start(registry: &Registry, scenario: &str, seed: u64) -> Self {
        let (header, game) = registry.open(scenario).unwrap();
        let mut play = Self {
            game,
            seats: Vec::new(),
            rng: FastRng::new(seed),
            name: format!("{} with seed {seed}", header.name),
        };
        play.look_at_everything();
        for ((side, role), seat) in play.game.lineup().into_iter().zip((0..).map(Seat)) {
            let joining = Joining {
                side,
                role: role.into(),
                player: typed(&format!("P{}", seat.0)),
                name: None,
            };
            play.step(|game, step| game.join(seat, &joining, step).unwrap());
            play.seats.push(seat);
        }
        play.look_at_everything();
        play.step(|game, step| game.start(step).unwrap());
        play
    }

    /// Takes a step, and now and then checks that nobody's watching it makes no difference.
    fn step(&mut self, work: impl Fn(&mut dyn Game, &mut Step)) -> Record {
        let (seed, mut record) = (self.rng.seed(), Record::default());
        let mut twin = self.rng.chance(0.1).then(|| self.game.copy());
        work(
            self.game.as_mut(),
            &mut Step::new(&mut FastRng::new(seed), &mut record, 24 * 60 * 60),
        );
        if let Some(twin) = &mut twin {
            work(twin.as_mut(), &mut Step::unwatched(&mut FastRng::new(seed)));
            assert_eq!(
                twin.save().unwrap(),
                self.game.save().unwrap(),
                "{}: watching changed the game",
                self.name
            );
        }
        record
    }

    fn order(&mut self, by: Actor, order: &Value) -> Record {
        self.step(|game, step| game.apply(by, order, step).unwrap())
    }

    /// One order, or one close. False once the game is over.
    fn advance(&mut self, silent: bool) -> bool {
        if self.game.outcome().is_some() {
            return false;
        }
        let windows = self.game.windows();
        assert!(
            windows.iter().filter(|window| window.is_turn()).count() <= 1,
            "{}: two turns are open",
            self.name
        );
        let window = windows.into_iter().min_by_key(|window| window.is_turn());
        let window =
            window.unwrap_or_else(|| panic!("{}: a dead end, with no window open", self.name));
        if let Some(&seat) = self.rng.choose(&window.waits_for).filter(|_| !silent) {
            let sight = self.game.sight(Viewer::Seat(seat));
            let choice = match self.rng.below(3) {
                0 => self.rng.choose(&sight.choices()).cloned(),
                1 => sight.think(seat, Strength::Random, Effort::samples(0), &mut self.rng),
                _ => sight.think(seat, Strength::Greedy, Effort::samples(0), &mut self.rng),
            };
            if let Some(choice) = choice.filter(|_| !self.rng.chance(0.1)) {
                self.order(Actor::Seat(seat), &choice.order);
                return true;
            }
        }
        self.step(|game, step| game.close(window.id, step));
        let open = self.game.outcome().is_none()
            && self.game.windows().iter().any(|open| open.id == window.id);
        assert!(!open, "{}: {} stayed open", self.name, window.id);
        true
    }

    /// A GM sets some field to a number, or to what another piece has there.
    fn meddle(&mut self) {
        let pieces = self.game.pieces();
        let (piece, other) = (self.rng.choose(&pieces).unwrap(), self.rng.choose(&pieces).unwrap());
        let Some(field) = self.rng.choose(piece.fields) else { return };
        let fixed = ["0", "1", "7", "1000000", "none", other.name.as_str()].map(str::to_owned);
        let values: Vec<String> = fixed
            .into_iter()
            .chain(pieces.iter().take(40).filter_map(|any| self.game.field(any.id, field)))
            .collect();
        let (value, mut edited) = (self.rng.choose(&values).unwrap(), self.game.copy());
        if edited
            .edit(piece.id, field, value, &mut Step::new(&mut self.rng, &mut Record::default(), 60))
            .is_ok()
        {
            self.name += &format!(", {}.{field} = {value}", piece.name);
            self.game = edited;
        }
        if let Some(choice) = self.rng.choose(&self.game.sight(Viewer::Gm).choices()) {
            self.order(Actor::Gm, &choice.order);
        }
    }

    fn look_at_everything(&mut self) {
        let seat = self.rng.choose(&self.seats).copied();
        let in_lobby = self.game.windows().is_empty() && self.game.outcome().is_none();
        let room = self.rng.choose(&self.game.rooms()).map(|room| Viewer::Room(room.id));
        for viewer in
            [Viewer::Public, Viewer::Gm].into_iter().chain(room).chain(seat.map(Viewer::Seat))
        {
            let sight = self.game.sight(viewer);
            assert!(
                in_lobby || !sight.status().is_empty(),
                "{}: {viewer:?} has no status",
                self.name
            );
            let _ = (sight.brief(), sight.given(), sight.odds(&Command::new("odds")));
        }
        let Some(seat) = seat else { return };
        let sight = self.game.sight(Viewer::Seat(seat));
        let mut offered: Vec<_> = sight.offers().into_iter().map(|offer| offer.order).collect();
        offered.extend(sight.given().into_iter().filter_map(|given| given.cancel));
        self.rng.shuffle(&mut offered);
        for choice in offered.iter().take(10) {
            assert!(
                !choice.label.text.is_empty() && !sight.receipt(&choice.order).is_empty(),
                "{}: {choice:?}",
                self.name
            );
            let mut record = Record::default();
            self.game
                .copy()
                .apply(
                    Actor::Seat(seat),
                    &choice.order,
                    &mut Step::new(&mut self.rng, &mut record, 60),
                )
                .unwrap();
        }
    }

    fn survive_storage(&mut self, registry: &Registry) {
        let saved = self.game.save().unwrap();
        self.game = registry.load(self.game.info().name, &saved).unwrap();
        assert_eq!(self.game.save().unwrap(), saved, "{}: storing changed the game", self.name);
    }
}

/// `between` is done now and then, between two steps.
fn plays_to_the_end(registry: &Registry, scenario: &str, seed: u64, between: fn(&mut Match)) {
    let mut play = Match::start(registry, scenario, seed);
    let mut steps = 0_u32;
    while play.advance(false) {
        steps += 1;
        assert!(steps < 100_000, "{}: a game without end", play.name);
        // Ever more seldom, so that a long game is checked as often as a short one.
        if play.game.outcome().is_none() && play.rng.chance(8.0 / f64::from(steps + 20)) {
            between(&mut play);
            play.look_at_everything();
            play.survive_storage(registry);
        }
    }
    play.look_at_everything();
    assert!(play.game.sight(Viewer::Gm).map(None).is_ok());
}

/// Every law, for one scenario.
pub fn hold(registry: &Registry, scenario: &str) {
    for_seeds(2, |seed| plays_to_the_end(registry, scenario, seed, |_| {}));
    for_seeds(2, |seed| plays_to_the_end(registry, scenario, seed, Match::meddle));
    let mut silent = Match::start(registry, scenario, 0);
    assert!((0..100_000).any(|_| !silent.advance(true)), "{}: silence never ends it", silent.name);
    let first = registry
        .open(scenario)
        .unwrap()
        .1
        .self_play(&[Strength::Random], Effort::samples(0), 7)
        .unwrap();
    let again = registry
        .open(scenario)
        .unwrap()
        .1
        .self_play(&[Strength::Random], Effort::samples(0), 7)
        .unwrap();
    assert!(first.outcome.is_some() && first == again, "{}: one seed gave two games", silent.name);
}

#[test]
fn every_built_in_scenario_keeps_the_laws() {
    let registry = Registry::standard();
    registry.built_ins().for_each(|scenario| hold(&registry, scenario.text));
}

/// Has one seat give an order. If it waits for a close and a rival is not told of it, the rival's
/// view must stay as it was. Says whether that could be tested.
fn keeps_an_order_secret(play: &mut Match) -> bool {
    let [giver, rival] = [(); 2].map(|()| *play.rng.choose(&play.seats).unwrap());
    let [own, other] = [giver, rival].map(|seat| play.game.place(seat).unwrap());
    let (before, windows) = (play.game.sight(Viewer::Seat(rival)), play.game.windows());
    // Whoever has the turn to themselves plays in the open.
    let in_the_open = windows.iter().any(|window| window.is_turn() && window.waits_for == [giver]);
    if own.side == other.side || in_the_open {
        return false;
    }
    let view = play.game.sight(Viewer::Seat(giver));
    let choices = view.choices();
    let Some(choice) = play.rng.choose(&choices) else { return false };
    let record = play.order(Actor::Seat(giver), &choice.order);
    // An order that acts at once may change what all can see, such as an army's size.
    let stands = play.game.sight(Viewer::Seat(giver)).given().len() > view.given().len();
    let mut hears = vec![Audience::All, Audience::Seat(rival)];
    for room in play.game.rooms() {
        if other.badge.iter().any(|badge| room.badges.contains(badge)) {
            hears.push(Audience::Room(room.id));
        }
    }
    let is_told = record.events.iter().any(|event| hears.contains(&event.to));
    let ids = |windows: Vec<Window>| windows.into_iter().map(|window| window.id);
    if !stands || is_told || !ids(play.game.windows()).eq(ids(windows)) {
        return false;
    }
    let is_same = before.same_as(play.game.sight(Viewer::Seat(rival)).as_ref());
    assert!(is_same, "{}: {} shows to {}", play.name, choice.order, other.title);
    true
}

/// This compares real states, so it finds a secret that is in a view, which `secrecy` cannot.
#[test]
fn an_order_that_a_rival_is_not_told_of_leaves_their_view_alone() {
    let registry = Registry::standard();
    for info in registry.infos() {
        let tested = Cell::new(0);
        for scenario in info.scenarios {
            for_seeds(3, |seed| {
                let mut play = Match::start(&registry, scenario.text, seed);
                for step in 0..150 {
                    tested.set(tested.get() + u32::from(keeps_an_order_secret(&mut play)));
                    // The set-up gets the first twenty, since some games have few secrets after it.
                    if (step >= 20 && !play.advance(false)) || play.game.outcome().is_some() {
                        break;
                    }
                }
            });
        }
        assert!(tested.get() > 0, "{}: no secret order was tested", info.name);
    }
}
