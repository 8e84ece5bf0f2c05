//! Exact chances of a fight in which nobody withdraws. Each round lowers the total of Body or of
//! troops, so the states can be worked through once each, from the largest total down.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::state::{CampId, Duelist, Melee, Options, PersonId, Spot, Stats, TownId, Unit};
use super::view::SeatView;
use crate::rules::kit::contest::LossTable;

const RESULTS: [Ordering; 3] = [Ordering::Greater, Ordering::Equal, Ordering::Less];
/// Bounds the time and memory that one duel's odds take.
pub const MAX_STEPS: u64 = 60_000;
/// A step copies the whole duel, so it counts once more for each time that this many are in it.
const CROWD: u64 = 12;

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
pub fn capture(options: &Options) -> f64 {
    f64::from(options.capture_table.cells()) / 36.0 / 3.0
}

/// `None` if a house table makes it too long to work out.
pub fn battle(options: &Options, mine: u32, theirs: u32) -> Option<Chances> {
    let (table, mut chances) = (options.losses(), Chances::default());
    let max_steps = if table == LossTable::USUAL { u64::MAX } else { MAX_STEPS };
    for (chance, left) in table.endings([mine, theirs], max_steps)? {
        chances.add(chance, left.map(|troops| troops > 0), left[0]);
    }
    Some(chances.averaged())
}

/// A side has lost when its leader or all of it is slain. `None` if there are too many to work out.
pub fn duel(melee: Melee, max_steps: u64) -> Option<Chances> {
    let body = |line: &[Duelist]| line.iter().map(|duelist| duelist.body).sum::<u32>();
    let key = |melee: Melee| (body(&melee.0[0]) + body(&melee.0[1]), melee);
    let leaders = melee.0.each_ref().map(|line| line.iter().any(|duelist| duelist.is_leader));
    let (mut chances, mut steps) = (Chances::default(), 0_u64);
    let max_steps = max_steps / (1 + (melee.0[0].len() + melee.0[1].len()) as u64 / CROWD);
    let mut open = BTreeMap::from([(key(melee), 1.0)]);
    while let Some(((_, melee), chance)) = open.pop_last() {
        let stands = CampId::BOTH
            .map(|camp| melee.0[camp].iter().any(|duelist| duelist.is_leader || !leaders[camp]));
        if stands.contains(&false) {
            chances.add(chance, stands, body(&melee.0[0]));
            continue;
        }
        let pairs = melee.pairs(&[]);
        let ways = 3_u64.checked_pow(pairs.len() as u32)?;
        steps = steps.checked_add(ways).filter(|steps| *steps <= max_steps)?;
        for way in 0..ways {
            let mut next = melee.clone();
            for (at, pair) in pairs.iter().enumerate() {
                let result = RESULTS[(way / 3_u64.pow(at as u32) % 3) as usize];
                for camp in
                    CampId::BOTH.into_iter().filter(|camp| [result.is_le(), result.is_ge()][*camp])
                {
                    for duelist in next.0[camp].iter_mut().filter(|it| it.id == pair[camp].id) {
                        duelist.body = duelist.body.saturating_sub(pair[camp.other()].damage);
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

/// The duel that a challenge would bring on, as far as the side can see it.
fn melee(
    seat: &SeatView,
    id: PersonId,
    target: PersonId,
    champion: Option<PersonId>,
) -> Option<Melee> {
    if !seat.faces(id, target) {
        return None;
    }
    let mut melee =
        Melee::between(seat.board, &Melee::camps(seat.board, id, champion, target, None, &[]));
    melee.0[1].retain(|duelist| seat.faces(id, duelist.id));
    Some(melee)
}

pub struct Challenge {
    pub chances: Chances,
    /// How many fight on each side, in those chances.
    pub sizes: [usize; 2],
    /// Others would be drawn in, but they are too many to work out.
    pub is_too_large: bool,
}

/// Where the group is too large to work out, or out of sight, the chances are for the two alone.
pub fn challenge(
    seat: &SeatView,
    id: PersonId,
    target: PersonId,
    champion: Option<PersonId>,
    max_steps: u64,
) -> Challenge {
    let melee = melee(seat, id, target, champion);
    let sizes = melee.as_ref().map_or([1, 1], |melee| melee.0.each_ref().map(Vec::len));
    if let Some(chances) = melee.and_then(|melee| duel(melee, max_steps)) {
        return Challenge { chances, sizes, is_too_large: false };
    }
    let points = |stats: Stats| (stats.body.max(1), stats.damage());
    let chances = single_combat(points(seat.board[id].stats), points(seat.board[target].stats));
    Challenge { chances, sizes: [1, 1], is_too_large: sizes != [1, 1] }
}

/// The troops that a unit's side would fight with at a town, and against.
pub fn armies(seat: &SeatView, unit: Unit, town: TownId, going: Option<u32>) -> (u32, u32) {
    let (board, team, spot) = (seat.board, seat.team, Spot::Town(town));
    let is_there = board.spot_of(unit) == spot;
    let brought =
        if is_there { 0 } else { going.unwrap_or_else(|| board.usual_troops(team, unit)) };
    let enemy = team.enemy();
    let arriving = board.count(|it| {
        it.team == enemy && matches!(it.spot, Spot::Road(leg) if leg.to == town && leg.left() == 1)
    });
    (
        board.fit_at(team, spot) + brought,
        Some(board.troops_at(enemy, spot)).filter(|troops| *troops > 0).unwrap_or(arriving),
    )
}
