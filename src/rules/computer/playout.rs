//! Playing a game on with computers in every seat.

use std::collections::BTreeSet;

use super::{Effort, Played, Strength, think};
use crate::rules::dice::{Dice, FastRng};
use crate::rules::seam::{
    Actor, Joining, Refusal, Rules, Seat, SideId, Step, Viewer, Window, WindowId,
};

/// A computer that has given this many orders in one window is done with it.
pub const MAX_ORDERS: u32 = 150;
/// A game that is still going after this many windows is reported as unfinished.
const MAX_WINDOWS: u32 = 200_000;

/// Seats computers in a lobby, and plays to the end. Strengths are dealt to the played sides in
/// turn.
pub fn self_play<R: Rules>(
    game: R,
    strengths: &[Strength],
    effort: Effort,
    seed: u64,
) -> Result<Played, Refusal> {
    let sides = sides_of(&game.lineup());
    self_play_among(game, &sides, strengths, effort, seed)
}

/// The sides that a lineup seats, in order.
pub fn sides_of(lineup: &[(SideId, &str)]) -> Vec<SideId> {
    lineup.iter().map(|(side, _)| *side).collect::<BTreeSet<_>>().into_iter().collect()
}

/// As [`self_play`], with only these sides. One that the rule set's lineup lacks is seated like its
/// first.
pub fn self_play_among<R: Rules>(
    mut game: R,
    sides: &[SideId],
    strengths: &[Strength],
    effort: Effort,
    seed: u64,
) -> Result<Played, Refusal> {
    let mut rng = FastRng::new(seed);
    let mut dice = FastRng::new(rng.seed());
    let usual = game.lineup();
    let mut lineup: Vec<_> =
        usual.iter().copied().filter(|(side, _)| sides.contains(side)).collect();
    for &side in sides.iter().filter(|side| usual.iter().all(|(seated, _)| seated != *side)) {
        lineup.extend(
            usual.iter().filter(|(model, _)| *model == usual[0].0).map(|(_, role)| (side, *role)),
        );
    }
    let mut seated = Vec::new();
    for ((side, role), seat) in lineup.into_iter().zip(0..) {
        let joining = Joining {
            side,
            role: role.to_owned(),
            player: format!("Computer {}", seat + 1),
            name: None,
        };
        game.join(Seat(seat), &joining, &mut Step::unwatched(&mut dice))?;
        let dealt = strengths
            .iter()
            .cycle()
            .nth(sides.iter().position(|played| *played == side).unwrap_or(0));
        seated.push(dealt.copied().unwrap_or(Strength::Greedy));
    }
    game.start(&mut Step::unwatched(&mut dice))?;
    let mut player = |view: &R::View, seat: Seat| {
        let strength = seated.get(usize::from(seat.0)).copied().unwrap_or(Strength::Greedy);
        think::<R>(view, seat, strength, effort, &mut rng)
    };
    let orders = play_on(&mut game, &|_| false, &mut dice, &mut player);
    Ok(Played { outcome: game.outcome(), rounds: game.round(), turns: game.turn(), orders })
}

/// Plays until the game ends or has gone `far_enough`, which is asked after each order. Counts the
/// orders given.
pub(super) fn play_on<R: Rules>(
    game: &mut R,
    far_enough: &impl Fn(&R) -> bool,
    dice: &mut dyn Dice,
    player: &mut impl FnMut(&R::View, Seat) -> Option<R::Order>,
) -> u64 {
    let mut orders = 0;
    'windows: for _ in 0..MAX_WINDOWS {
        if far_enough(game) || game.outcome().is_some() {
            break;
        }
        let Some(window) = most_urgent(game) else { break };
        for &seat in &window.waits_for {
            for _ in 0..MAX_ORDERS {
                let Some(order) = player(&game.view(Viewer::Seat(seat)), seat) else { break };
                game.apply(Actor::Seat(seat), &order, &mut Step::unwatched(dice));
                orders += 1;
                match awaits(game, window.id, seat).filter(|_| !far_enough(game)) {
                    None => continue 'windows,
                    Some(false) => break,
                    Some(true) => {}
                }
            }
            if window.is_turn() {
                game.ready(seat);
            }
        }
        game.close(window.id, &mut Step::unwatched(dice));
    }
    orders
}

/// Short windows come before the turn.
fn most_urgent<R: Rules>(game: &R) -> Option<Window> {
    game.windows().into_iter().min_by_key(Window::is_turn)
}

/// Whether a window still waits for a seat; `None` once it is gone, or another comes first.
fn awaits<R: Rules>(game: &R, id: WindowId, seat: Seat) -> Option<bool> {
    most_urgent(game)
        .filter(|window| window.id == id)
        .map(|window| window.waits_for.contains(&seat))
}
