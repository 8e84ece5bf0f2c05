//! What play scripts cannot check. The numbered rules are tested by the scripts.

mod check;
mod limits;
mod maps;
mod scenario;
mod sheet;
mod telling;
mod wall;

use super::Rokugan;
use super::odds::Chances;
use super::state::Phase;
use crate::rules::dice::{Cause, Dice, FastRng};
use crate::rules::kit::contest::{Blow, contest};
use crate::rules::kit::scenario::Source;
use crate::rules::seam::{Diagnostic, Joining, Rules, Seat, SideId, Step, WindowId};

const BUILT_IN: &str = Rokugan::INFO.scenarios[0].text;
const BORDER: &str = include_str!("../../../../tests/scripts/rokugan/border.toml");

fn open(text: &str) -> Result<Rokugan, Vec<Diagnostic>> {
    Rokugan::open(&Source::parse(text)?)
}

/// A game in its set-up, with these roles in each of the clans, seated in that order.
fn started(mut game: Rokugan, clans: &[u8], roles: &[&str]) -> Rokugan {
    let mut dice = FastRng::new(0);
    let step = &mut Step::unwatched(&mut dice);
    for (seat, (clan, role)) in
        (0..).zip(clans.iter().flat_map(|clan| roles.iter().map(move |role| (clan, role))))
    {
        let joining = Joining {
            side: SideId(*clan),
            role: (*role).into(),
            player: format!("p{seat}"),
            name: None,
        };
        game.join(Seat(seat), &joining, step).unwrap();
    }
    game.start(step).unwrap();
    game
}

fn deployed(mut game: Rokugan) -> Rokugan {
    game.close(WindowId::new("turn", 0), &mut Step::unwatched(&mut FastRng::new(0)));
    assert_eq!(game.public.phase, Phase::Orders);
    game
}

#[test]
fn offers_are_legal() {
    crate::rules::skeleton::laws::offers_are_legal::<Rokugan>();
}

#[test]
fn odds_match_values_worked_out_by_hand() {
    // At 1 against 1 the winner of the contest kills unharmed, and a tie kills both.
    let even = Chances::of(1, 1);
    assert!(
        [even.win, even.lose, even.both_fall]
            .iter()
            .all(|chance| (chance - 1.0 / 3.0).abs() < 1e-12)
    );
    // 2 deals 1 whatever happens, and 1 deals at most 1.
    assert!((Chances::of(2, 1).win - 1.0).abs() < 1e-12);
    let huge = Chances::of(100_000, 99_999);
    assert!((huge.win + huge.lose + huge.both_fall - 1.0).abs() < 1e-9);
}

#[test]
fn odds_match_simulation() {
    let mut dice = FastRng::new(7);
    let mut roll = || dice.roll(6, Cause { purpose: "test", piece: 0 });
    for start in [(10, 12), (17, 16), (19, 16)] {
        let mut wins = 0;
        for _ in 0..20_000 {
            let (mut mine, mut theirs): (u32, u32) = start;
            while mine > 0 && theirs > 0 {
                let result = contest(roll(), roll());
                let (dealt, taken) =
                    (Blow::of(mine, result).total(), Blow::of(theirs, result.reverse()).total());
                (mine, theirs) = (mine.saturating_sub(taken), theirs.saturating_sub(dealt));
            }
            wins += u32::from(mine > 0);
        }
        assert!(
            (f64::from(wins) / 20_000.0 - Chances::of(start.0, start.1).win).abs() < 0.012,
            "{start:?}"
        );
    }
}

#[test]
fn one_resource_down_still_wins_a_third_of_built_in_battles() {
    let options = open(BUILT_IN).unwrap().public.options;
    for resources in 0..12 {
        let chances =
            Chances::of(options.entry_force(resources), options.entry_force(resources + 1));
        assert!((1.0 / 3.0..0.5).contains(&chances.win), "{resources}: {chances:?}");
    }
}
