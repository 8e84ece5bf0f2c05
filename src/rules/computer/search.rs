//! Looking ahead: each order is tried on sampled hidden states, and played on greedily.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Effort;
use super::playout::play_on;
use crate::rules::dice::{Dice, FastRng, Paired};
use crate::rules::seam::{Actor, Rules, Seat, Step};

/// Greedy's order stands unless another beats it by this many standard errors.
const CONFIDENCE: f64 = 0.5;
/// An order that falls this many standard errors behind greedy's is tried no more.
const PATIENCE: f64 = 1.0;

pub(super) fn best<R: Rules>(
    view: &R::View,
    seat: Seat,
    effort: Effort,
    rng: &mut FastRng,
) -> Option<R::Order> {
    // Many loops ask on their way out, and the clock need not be read for each.
    let (is_up, clock) = (AtomicBool::new(false), effort.time_is_up);
    let time_is_up = || is_up.load(Relaxed) || (clock() && !is_up.swap(true, Relaxed));
    let effort = Effort { time_is_up: &time_is_up, ..effort };
    let greedy = R::greedy(view, rng)?;
    let mut rivals: Vec<(R::Order, Vec<f64>)> = Vec::new();
    for order in R::alternatives(view, &greedy, rng) {
        if order != greedy && rivals.iter().all(|(known, _)| *known != order) {
            rivals.push((order, Vec::new()));
        }
    }
    'thinking: for sample in 1..=effort.samples {
        if rivals.is_empty() || (effort.time_is_up)() {
            break;
        }
        // One state and one seed for all, so that luck cancels out of the comparison.
        let (state, seed) = (R::guess(view, rng), rng.seed());
        let Some(base) = worth(&state, seat, &greedy, seed, effort) else { break };
        for (order, gains) in &mut rivals {
            let Some(worth) = worth(&state, seat, order, seed, effort) else { break 'thinking };
            gains.push(worth - base);
        }
        if sample % 4 == 0 {
            rivals.retain(|(_, gains)| bound(gains, PATIENCE) > 0.0);
        }
    }
    let proven = rivals.into_iter().map(|(order, gains)| (bound(&gains, -CONFIDENCE), order));
    let best = proven.filter(|(gain, _)| *gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
    Some(best.map_or(greedy, |(_, order)| order))
}

/// The mean gain, moved by so many standard errors.
fn bound(gains: &[f64], errors: f64) -> f64 {
    let n = gains.len() as f64;
    if n < 2.0 {
        return 0.0;
    }
    let mean = gains.iter().sum::<f64>() / n;
    let variance = gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (n - 1.0);
    mean + errors * (variance / n).sqrt()
}

/// `None` if time ran out: in a large game one play-out can take longer than the whole budget.
fn worth<R: Rules>(
    state: &R,
    seat: Seat,
    order: &R::Order,
    seed: u64,
    effort: Effort,
) -> Option<f64> {
    let side = state.place(seat)?.side;
    let mut game = state.clone();
    let (mut quick, mut paired, mut rng) =
        (FastRng::new(seed), Paired::new(seed), FastRng::new(!seed));
    let dice: &mut dyn Dice = if R::PAIRED_DICE { &mut paired } else { &mut quick };
    game.apply(Actor::Seat(seat), order, &mut Step::unwatched(dice));
    let horizon = state.turn().saturating_add(state.lookahead());
    let far_enough = |game: &R| game.turn() >= horizon || (effort.time_is_up)();
    // `far_enough` is not asked between seats that think and then give no order.
    let mut player =
        |view: &R::View, _| if (effort.time_is_up)() { None } else { R::greedy(view, &mut rng) };
    play_on(&mut game, &far_enough, dice, &mut player);
    (!(effort.time_is_up)()).then(|| match game.outcome() {
        None => game.score(side),
        Some(outcome) if outcome.winners.is_empty() => 0.5,
        Some(outcome) if outcome.winners.contains(&side) => 1.0 / outcome.winners.len() as f64,
        Some(_) => 0.0,
    })
}
