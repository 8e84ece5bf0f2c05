//! Exact chances of a fight in which nobody withdraws. Each round lowers the total of Body or of
//! troops, so the states can be worked through once each, from the largest total down.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::battle::CAPTURES;
use super::{Duelist, Melee};
use crate::rules::kit::contest::Blow;

const RESULTS: [Ordering; 3] = [Ordering::Greater, Ordering::Equal, Ordering::Less];
/// Bounds the time that one answer takes.
const MAX_STEPS: u64 = 60_000;

/// As the first side sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f64,
    pub both_fall: f64,
    pub lose: f64,
    /// The Body or troops left on average after a win.
    pub left: f64,
}

impl Chances {
    fn add(&mut self, chance: f64, stands: [bool; 2], left: u32) {
        match stands {
            [true, _] => {
                (self.win, self.left) = (self.win + chance, self.left + chance * f64::from(left))
            }
            [false, true] => self.lose += chance,
            [false, false] => self.both_fall += chance,
        }
    }

    fn averaged(self) -> Self {
        Self { left: if self.win > 0.0 { self.left / self.win } else { 0.0 }, ..self }
    }
}

/// T25: the victor must win a contest, and then the table must say so.
pub fn capture() -> f64 {
    CAPTURES.as_flattened().len() as f64 / 36.0 / 3.0
}

pub fn battle(mine: u32, theirs: u32) -> Chances {
    let mut chances = Chances::default();
    let mut open = BTreeMap::from([((mine + theirs, mine), 1.0)]);
    while let Some(((total, mine), chance)) = open.pop_last() {
        let theirs = total - mine;
        if mine == 0 || theirs == 0 {
            chances.add(chance, [mine > 0, theirs > 0], mine);
            continue;
        }
        for result in RESULTS {
            let a = mine.saturating_sub(Blow::of(theirs, result.reverse()).total());
            let b = theirs.saturating_sub(Blow::of(mine, result).total());
            *open.entry((a + b, a)).or_default() += chance / 3.0;
        }
    }
    chances.averaged()
}

/// A side has lost when its leader or all of it is slain. `None` if there are too many to work out.
pub fn duel(melee: Melee) -> Option<Chances> {
    let body = |line: &[Duelist]| line.iter().map(|duelist| duelist.body).sum::<u32>();
    let key = |melee: Melee| (body(&melee.0[0]) + body(&melee.0[1]), melee);
    let leaders = melee.0.each_ref().map(|line| line.iter().any(|duelist| duelist.is_leader));
    let (mut chances, mut steps) = (Chances::default(), 0_u64);
    let mut open = BTreeMap::from([(key(melee), 1.0)]);
    while let Some(((_, melee), chance)) = open.pop_last() {
        let stands = [0, 1]
            .map(|camp| melee.0[camp].iter().any(|duelist| duelist.is_leader || !leaders[camp]));
        if stands.contains(&false) {
            chances.add(chance, stands, body(&melee.0[0]));
            continue;
        }
        let pairs = melee.pairs(&[]);
        let ways = 3_u64.checked_pow(pairs.len() as u32)?;
        steps = steps.checked_add(ways).filter(|steps| *steps <= MAX_STEPS)?;
        for way in 0..ways {
            let mut next = melee.clone();
            for (at, pair) in pairs.iter().enumerate() {
                let result = RESULTS[(way / 3_u64.pow(at as u32) % 3) as usize];
                for camp in
                    [0, 1].into_iter().filter(|camp| [result.is_le(), result.is_ge()][*camp])
                {
                    for duelist in next.0[camp].iter_mut().filter(|it| it.id == pair[camp].id) {
                        duelist.body = duelist.body.saturating_sub(pair[1 - camp].damage);
                    }
                }
            }
            next.0.iter_mut().for_each(|line| line.retain(|duelist| duelist.body > 0));
            *open.entry(key(next)).or_default() += chance / ways as f64;
        }
    }
    Some(chances.averaged())
}

/// One against one, each as Body and Damage. Only the blows that each can take matter.
pub fn single_combat(mine: (u32, u32), theirs: (u32, u32)) -> Chances {
    let blows = [mine.0.div_ceil(theirs.1.max(1)), theirs.0.div_ceil(mine.1.max(1))]
        .map(|blows| blows as usize);
    let mut chances = Chances::default();
    // `row[b]` is the chance of reaching `a` blows taken and `b` dealt.
    let mut row = vec![0.0; blows[1] + 1];
    row[0] = 1.0;
    for a in 0..=blows[0] {
        let mut next = vec![0.0; row.len()];
        for b in 0..=blows[1] {
            if a == blows[0] || b == blows[1] {
                chances.add(
                    row[b],
                    [a < blows[0], b < blows[1]],
                    mine.0.saturating_sub(a as u32 * theirs.1),
                );
                continue;
            }
            let third = row[b] / 3.0;
            row[b + 1] += third;
            next[b] += third;
            next[b + 1] += third;
        }
        row = next;
    }
    chances.averaged()
}
