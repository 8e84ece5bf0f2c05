//! What `search` promises in every rule set. Its strength is measured by the benchmark.

use std::sync::atomic::{AtomicU32, Ordering};

use gunbai::rules::Registry;
use gunbai::rules::computer::{Effort, Strength};
use gunbai::rules::dice::FastRng;
use gunbai::rules::seam::{Actor, Game, Joining, Seat, Step, Viewer, Window};

/// The clock runs out at this look, which is in the middle of a play-out.
const BUDGET: u32 = 25;

fn started(mut game: Box<dyn Game>, step: &mut Step) -> Box<dyn Game> {
    for ((side, role), seat) in game.lineup().into_iter().zip((0..).map(Seat)) {
        game.join(seat, &Joining { side, role: role.into(), player: "P".into(), name: None }, step)
            .unwrap();
    }
    game.start(step).unwrap();
    game
}

#[test]
fn search_stops_when_its_time_is_up_and_gives_greedys_order() {
    let registry = Registry::standard();
    for scenario in registry.built_ins() {
        let mut dice = FastRng::new(1);
        let step = &mut Step::unwatched(&mut dice);
        let mut game = started(registry.open(scenario.text).unwrap().1, step);
        let mut was_cut_short = false;
        while !was_cut_short {
            let window =
                game.windows().into_iter().min_by_key(Window::is_turn).expect(scenario.name);
            let next = window.waits_for.iter().find_map(|&seat| {
                let sight = game.sight(Viewer::Seat(seat));
                Some((
                    seat,
                    sight.think(
                        seat,
                        Strength::Greedy,
                        Effort::samples(0),
                        &mut FastRng::new(2),
                    )?,
                    sight,
                ))
            });
            let Some((seat, greedy, sight)) = next else {
                game.close(window.id, step);
                continue;
            };
            let looks = AtomicU32::new(0);
            let time_is_up = || looks.fetch_add(1, Ordering::Relaxed) >= BUDGET;
            let endless = Effort { samples: u32::MAX, time_is_up: &time_is_up };
            assert!(
                sight.think(seat, Strength::Search, endless, &mut FastRng::new(2)).is_some(),
                "{}",
                scenario.name
            );
            let looks = looks.into_inner();
            assert!(
                looks <= BUDGET + 3,
                "{}: it played on for {} steps",
                scenario.name,
                looks - BUDGET
            );
            was_cut_short = looks > BUDGET;

            let no_time = Effort { samples: u32::MAX, time_is_up: &|| true };
            let hurried = sight.think(seat, Strength::Search, no_time, &mut FastRng::new(2));
            assert_eq!(hurried.as_ref(), Some(&greedy), "{}", scenario.name);
            game.apply(Actor::Seat(seat), &greedy.order, step).unwrap();
        }
    }
}
