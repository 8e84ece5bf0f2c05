//! What must hold between a rule set's parts. Each rule set's own tests call it.

use super::{Check, Computer, Offers, RuleSet};
use crate::rules::dice::FastRng;
use crate::rules::seam::{
    Actor, Joining, MenuEntry, MenuId, Rules, Seat, Source, Step, Viewer, Window,
};

const STEPS: usize = 120;
/// Checking every offer of a large army at every step would take minutes.
const SAMPLE: usize = 12;

/// Plays each built-in scenario. All that is offered, shown in a menu or chosen by a computer must
/// pass the one test of legality, and offers must say what they are about.
pub(crate) fn offers_are_legal<G>()
where
    G: Check + Computer + Rules<View = <G as RuleSet>::View, Order = <G as RuleSet>::Order>,
{
    for (scenario, seed) in <G as RuleSet>::INFO.scenarios.iter().zip(0..) {
        let (mut rng, mut dice) = (FastRng::new(seed), FastRng::new(!seed));
        let step = &mut Step::unwatched(&mut dice);
        let mut game = G::open(&Source::parse(scenario.text).unwrap()).unwrap();
        for ((side, role), seat) in game.lineup().into_iter().zip((0..).map(Seat)) {
            let joining =
                Joining { side, role: role.into(), player: format!("P{}", seat.0), name: None };
            game.join(seat, &joining, step).unwrap();
        }
        game.start(step).unwrap();
        let mut aimed = 0;
        for _ in 0..STEPS {
            let Some(window) = game.windows().into_iter().min_by_key(Window::is_turn) else {
                break;
            };
            let Some(&seat) = rng.choose(&window.waits_for).filter(|_| rng.chance(0.8)) else {
                game.close(window.id, step);
                continue;
            };
            let view = game.view(Viewer::Seat(seat));
            if rng.chance(0.2) {
                aimed += check_offers::<G>(&view, &mut rng);
                check_menus::<G>(game.view(Viewer::Seat(seat)), &mut rng);
            }
            let think =
                if rng.chance(0.3) { <G as Computer>::random } else { <G as Computer>::greedy };
            if let Some(order) = think(&view, &mut rng) {
                assert_legal::<G>(&view, &order);
                game.apply(Actor::Seat(seat), &order, step);
            }
        }
        assert!(aimed > 0, "{}: no offer had both a piece and a target", scenario.name);
    }
}

fn assert_legal<G: Check>(view: &G::View, order: &G::Order) {
    G::check(view, order).unwrap_or_else(|illegal| panic!("{order:?} is illegal: {illegal:?}"));
}

/// Counts the offers that have a piece and a target.
fn check_offers<G: Check + Offers>(view: &G::View, rng: &mut FastRng) -> usize {
    let mut offers = G::offers(view);
    rng.shuffle(&mut offers);
    for offer in offers.iter().take(SAMPLE) {
        assert_legal::<G>(view, &offer.order);
        let shared = G::INFO.shared.iter().map(|shared| shared.verb);
        let mut verbs = shared.chain(G::INFO.verbs.iter().map(|verb| verb.name));
        assert!(offer.verb.is_none_or(|own| verbs.any(|verb| verb == own)), "{offer:?}");
    }
    offers.iter().filter(|offer| offer.piece.is_some() && offer.target.is_some()).count()
}

/// Follows a few links, and then a forged one.
fn check_menus<G: Check + Offers>(mut view: G::View, rng: &mut FastRng) {
    for is_forged in [false, false, true, false] {
        let (mut entries, mut links) = (G::menu(&view), Vec::new());
        rng.shuffle(&mut entries);
        for (index, entry) in entries.into_iter().enumerate() {
            match entry {
                MenuEntry::Order(order) if index < SAMPLE => assert_legal::<G>(&view, &order),
                MenuEntry::Order(_) => {}
                MenuEntry::Link(link) => {
                    assert!(link.to.numbers().len() <= 4, "{link:?} does not fit in a button");
                    links.push(link.to);
                }
            }
        }
        let numbers = [0, 1, 2, 7, 255, u32::MAX];
        let forged = MenuId::new((0..=rng.below(4)).map(|_| numbers[rng.below(numbers.len())]));
        let Some(next) = is_forged.then_some(forged).or(links.pop()) else { continue };
        G::open_menu(&mut view, &next);
    }
}
