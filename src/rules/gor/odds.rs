//! Exact chances.

use super::state::Damage;

/// G19.
pub const RETREAT_DIE: u32 = 24;

/// The mean damage of one blow.
pub fn mean_blow(table: Damage, die: u32, bonus: u32) -> f64 {
    f64::from((1..=die).map(|roll| table.of(roll + bonus)).sum::<u32>()) / f64::from(die)
}

/// The chance that so many blows deal at least `points`.
pub fn at_least(table: Damage, die: u32, bonus: u32, blows: u32, points: u32) -> f64 {
    let mut chances = vec![1.0];
    for _ in 0..blows {
        let mut next = vec![0.0; chances.len() + table.most as usize];
        for (total, chance) in chances.iter().enumerate() {
            for roll in 1..=die {
                next[total + table.of(roll + bonus) as usize] += chance / f64::from(die);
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
