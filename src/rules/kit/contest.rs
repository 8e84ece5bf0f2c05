//! The contest (T16) and the table of losses (T22), which rokugan borrows from tsuke (R21).

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::house::Deals;

/// How the first d6 fares against the second: 1-2 beats 5-6, 3-4 beats 1-2, 5-6 beats 3-4.
pub fn contest(first: u32, second: u32) -> Ordering {
    match (3 + first.div_ceil(2) - second.div_ceil(2)) % 3 {
        0 => Ordering::Equal,
        1 => Ordering::Greater,
        _ => Ordering::Less,
    }
}

/// "Yotaro 1 beats Kenshin 5".
pub fn contest_text((first, a): (&str, u32), (second, b): (&str, u32)) -> String {
    match contest(a, b) {
        Ordering::Greater => format!("{first} {a} beats {second} {b}"),
        Ordering::Less => format!("{second} {b} beats {first} {a}"),
        Ordering::Equal => format!("{first} {a} ties {second} {b}"),
    }
}

/// What the winner and the loser of a round deal. A winner always deals some, so battles end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LossTable {
    pub(crate) winner: Deals<1>,
    pub(crate) loser: Deals<0>,
}

impl LossTable {
    pub(crate) const USUAL: Self = Self {
        winner: Deals([1, 1, 2, 3, 3, 4, 5, 5, 6, 6]),
        loser: Deals([0, 1, 1, 1, 1, 2, 2, 3, 3, 4]),
    };

    /// As [`Blow::of`], by this table.
    pub(crate) fn blow(self, strength: u32, result: Ordering) -> Blow {
        let row = if result == Ordering::Less { self.loser.0 } else { self.winner.0 };
        let rest = (strength as usize % 10).checked_sub(1).map(|column| row[column].into());
        Blow { tens: strength / 10, each_ten: row[9].into(), rest }
    }

    /// As [`battle_endings`], or `None` past `max_steps`: a mild table makes for very many ways.
    pub(crate) fn endings(
        self,
        [mine, theirs]: [u32; 2],
        max_steps: u64,
    ) -> Option<Vec<(f64, [u32; 2])>> {
        let (mut endings, mut steps_left) = (Vec::new(), max_steps);
        // The greatest total first: every round costs someone, so nothing later can lead back to it.
        let mut open = BTreeMap::from([((mine + theirs, mine), 1.0)]);
        while let Some(((total, mine), chance)) = open.pop_last() {
            let theirs = total - mine;
            if mine == 0 || theirs == 0 {
                endings.push((chance, [mine, theirs]));
                continue;
            }
            steps_left = steps_left.checked_sub(1)?;
            for result in [Ordering::Greater, Ordering::Equal, Ordering::Less] {
                let a = mine.saturating_sub(self.blow(theirs, result.reverse()).total());
                let b = theirs.saturating_sub(self.blow(mine, result).total());
                *open.entry((a + b, a)).or_default() += chance / 3.0;
            }
        }
        Some(endings)
    }
}

/// The losses that an army deals in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    tens: u32,
    each_ten: u32,
    rest: Option<u32>,
}

impl Blow {
    /// `result` is the contest as that army saw it. A tie deals the winner's figure.
    pub fn of(strength: u32, result: Ordering) -> Self {
        LossTable::USUAL.blow(strength, result)
    }

    pub fn total(self) -> u32 {
        self.tens * self.each_ten + self.rest.unwrap_or(0)
    }
}

/// "23 (6+6+6+5)".
impl std::fmt::Display for Blow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut parts = match self.tens {
            tens @ 0..=4 => vec![self.each_ten.to_string(); tens as usize],
            tens => vec![format!("{tens}×{}", self.each_ten)],
        };
        parts.extend(self.rest.map(|rest| rest.to_string()));
        if parts.len() < 2 && self.tens < 2 {
            return write!(f, "{}", self.total());
        }
        write!(f, "{} ({})", self.total(), parts.join("+"))
    }
}

/// Each way in which a battle fought to the last can end, as its chance and the strength left on
/// each side. A round is won, tied or lost one time in three.
pub(crate) fn battle_endings(mine: u32, theirs: u32) -> Vec<(f64, [u32; 2])> {
    LossTable::USUAL.endings([mine, theirs], u64::MAX).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rulebooks_example_holds() {
        assert_eq!(contest_text(("Kenshin", 5), ("Yotaro", 1)), "Yotaro 1 beats Kenshin 5");
        assert_eq!(Blow::of(38, Ordering::Greater).to_string(), "23 (6+6+6+5)");
        assert_eq!(Blow::of(29, Ordering::Less).to_string(), "11 (4+4+3)");
    }

    #[test]
    fn each_pair_beats_one_and_ties_itself() {
        assert_eq!([contest(3, 2), contest(6, 3), contest(2, 6)], [Ordering::Greater; 3]);
        assert_eq!([contest(1, 2), contest(4, 3), contest(5, 5)], [Ordering::Equal; 3]);
    }
}
