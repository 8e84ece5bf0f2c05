//! The table of damage, and exact chances.

/// G19.
pub const RETREAT_DIE: u32 = 24;

/// G12: the damage of one blow, from its roll with any bonus.
pub fn damage(roll: u32) -> u32 {
    roll.div_ceil(5).clamp(1, 5)
}

/// The mean damage of one blow.
pub fn mean_blow(die: u32, bonus: u32) -> f64 {
    f64::from((1..=die).map(|roll| damage(roll + bonus)).sum::<u32>()) / f64::from(die)
}

/// The chance that so many blows deal at least `points`.
pub fn at_least(die: u32, bonus: u32, blows: u32, points: u32) -> f64 {
    let mut chances = vec![1.0];
    for _ in 0..blows {
        let mut next = vec![0.0; chances.len() + 5];
        for (total, chance) in chances.iter().enumerate() {
            for roll in 1..=die {
                next[total + damage(roll + bonus) as usize] += chance / f64::from(die);
            }
        }
        chances = next;
    }
    chances.iter().skip(points as usize).fold(0.0, |sum, chance| sum + chance)
}

/// G19: the chance that 2d24 is not beaten by 2d24.
pub fn retreat() -> f64 {
    let ways = |sum: u32| RETREAT_DIE - sum.abs_diff(RETREAT_DIE + 1);
    let ties: u32 = (2..=2 * RETREAT_DIE).map(|sum| ways(sum).pow(2)).sum();
    0.5 + 0.5 * f64::from(ties) / f64::from(RETREAT_DIE.pow(4))
}

/// G23: the chance that the quarry's die does not beat the captor's.
pub fn capture(captor: u32, quarry: u32) -> f64 {
    f64::from((1..=captor).map(|roll| roll.min(quarry)).sum::<u32>()) / f64::from(captor * quarry)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::FastRng;

    fn frequency(mut trial: impl FnMut(&mut dyn FnMut(u32) -> u32) -> bool) -> f64 {
        let mut rng = FastRng::new(1);
        let hits = (0..40_000)
            .filter(|_| trial(&mut |sides| rng.below(sides as usize) as u32 + 1))
            .count();
        hits as f64 / 40_000.0
    }

    #[test]
    fn damage_follows_the_table() {
        assert_eq!(
            [1, 5, 6, 10, 11, 15, 16, 20, 21, 24, 26].map(damage),
            [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]
        );
    }

    #[test]
    fn chances_match_values_worked_out_on_paper() {
        let known = [
            (retreat(), 170_500.0 / 331_776.0),
            (capture(24, 24), 25.0 / 48.0),
            (capture(21, 24), 11.0 / 24.0),
            (mean_blow(24, 0), 70.0 / 24.0),
            (at_least(23, 2, 1, 5), 5.0 / 23.0),
            (at_least(21, 0, 3, 3), 1.0),
            (at_least(24, 2, 3, 16), 0.0),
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
                at_least(22, 1, 3, 10),
                frequency(|d| (0..3).map(|_| damage(d(22) + 1)).sum::<u32>() >= 10),
            ),
        ];
        for (exact, seen) in pairs {
            assert!((exact - seen).abs() < 0.008, "{exact} against {seen}");
        }
    }
}
