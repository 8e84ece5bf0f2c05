//! Who fights whom in a duel (T18, T19), apart from the dice, so that exact odds can use it too.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Board, Camp, CampId, Fight, PersonId, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duelist {
    pub id: PersonId,
    pub body: u32,
    pub damage: u32,
    pub is_leader: bool,
    pub champion: Option<PersonId>,
}

/// The challenger's side, then the other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Melee(pub [Vec<Duelist>; 2]);

impl Melee {
    /// Both sides of a challenge. Those who are `spared` have withdrawn today, and stay out of it.
    pub fn camps(
        board: &Board,
        challenger: PersonId,
        sends: Option<PersonId>,
        target: PersonId,
        answers_with: Option<PersonId>,
        spared: &[PersonId],
    ) -> [Camp; 2] {
        let mut first = camp(board, challenger, sends, &[]);
        if let Some(champion) = sends.filter(|id| first.line.contains(&(challenger, Some(*id)))) {
            first.line = vec![(champion, None), (challenger, Some(champion))];
        }
        [first, camp(board, target, answers_with, spared)]
    }

    pub fn of(board: &Board, fight: &Fight) -> Self {
        Self::between(board, &fight.camps)
    }

    pub fn between(board: &Board, camps: &[Camp; 2]) -> Self {
        Self(camps.each_ref().map(|camp| {
            let duelist = |&(id, champion): &(PersonId, Option<PersonId>)| {
                let (stats, is_leader) = (board[id].stats, board[id].rank == Rank::Leader);
                Duelist { id, body: stats.body.max(1), damage: stats.damage(), is_leader, champion }
            };
            let mut line = Vec::with_capacity(camp.line.len());
            line.extend(
                camp.line.iter().filter(|(id, _)| camp.still_has(&board[*id])).map(duelist),
            );
            line
        }))
    }

    pub fn includes(&self, camp: CampId, id: PersonId) -> bool {
        self.0[camp].iter().any(|duelist| duelist.id == id)
    }

    /// Those of a side who are not behind a champion.
    pub fn front(&self, camp: CampId) -> Vec<Duelist> {
        let mut front = self.0[camp].clone();
        front.retain(|it| it.champion.is_none_or(|champion| !self.includes(camp, champion)));
        front
    }

    /// The side that picks the pairs, if there is more than one way to.
    pub fn picker(&self) -> Option<CampId> {
        let sizes = CampId::BOTH.map(|camp| self.front(camp).len());
        (sizes[0] * sizes[1] > 1).then_some(larger(sizes))
    }

    /// This round's pairs, the challenger's side first in each. `picks` are the picker's: friend,
    /// then foe.
    pub fn pairs(&self, picks: &[(PersonId, PersonId)]) -> Vec<[Duelist; 2]> {
        let mut fronts = CampId::BOTH.map(|camp| self.front(camp));
        let picker = larger(fronts.each_ref().map(Vec::len));
        let mut pairs = Vec::new();
        for &(friend, foe) in picks {
            let ids = if picker == CampId::FIRST { [friend, foe] } else { [foe, friend] };
            if let [Some(a), Some(b)] =
                CampId::BOTH.map(|camp| fronts[camp].iter().position(|it| it.id == ids[camp]))
            {
                pairs.push([fronts[0].remove(a), fronts[1].remove(b)]);
            }
        }
        let spare = fronts[picker].len() - fronts[picker.other()].len();
        shield(&mut fronts[picker], spare);
        pairs.extend(fronts[0].iter().zip(&fronts[1]).map(|(a, b)| [*a, *b]));
        pairs
    }
}

/// Takes so many out of a front: the leader first, then the weakest, and of equals the last.
fn shield(front: &mut Vec<Duelist>, spare: usize) {
    if spare == 0 {
        return;
    }
    let need = |at: usize, it: &Duelist| (!it.is_leader, it.body, Reverse(at));
    let mut needs: Vec<_> = front.iter().enumerate().map(|(at, it)| need(at, it)).collect();
    let (_, &mut last, _) = needs.select_nth_unstable(spare - 1);
    let mut places = 0..;
    front.retain(|it| places.next().is_some_and(|at| need(at, it) > last));
}

/// T19: of equal sides, the one that declared first.
fn larger(sizes: [usize; 2]) -> CampId {
    if sizes[1] > sizes[0] { CampId::SECOND } else { CampId::FIRST }
}

/// Everyone of a side who is there, the principal first.
fn camp(board: &Board, chief: PersonId, named: Option<PersonId>, spared: &[PersonId]) -> Camp {
    let (team, spot) = (board[chief].team, board[chief].spot);
    let mut camp = Camp::new(team, spot, Some(chief));
    camp.line.push((chief, None));
    let Some(team) = team else { return camp };
    let spared: BTreeSet<PersonId> = spared.iter().copied().collect();
    let others =
        board.members_at(team, spot).filter(|it| it.id != chief && !spared.contains(&it.id));
    camp.line.extend(others.map(|person| (person.id, None)));
    let mut champions = Vec::new();
    for at in 0..camp.line.len() {
        let person = &board[camp.line[at].0];
        // One who stands in for another cannot stand behind a third.
        if champions.contains(&person.id) {
            continue;
        }
        let in_front = camp.line.iter().filter(|(_, champion)| champion.is_none());
        let mut free = in_front.map(|(id, _)| &board[*id]).filter(|it| {
            it.rank >= Rank::Ally && it.id != person.id && !champions.contains(&it.id)
        });
        let stance = if person.is_follower() { None } else { board.stance(team, Some(person.id)) };
        let named = if person.id == chief { named } else { None };
        let champion = match named.or(stance.and_then(|stance| stance.champion)) {
            Some(champion) => free.find(|it| it.id == champion),
            None if person.rank == Rank::Leader
                && board.land.default_stance.bodyguards_stand_in =>
            {
                let guards = free.filter(|it| it.rank == Rank::Bodyguard && it.is_follower());
                guards.rev().max_by_key(|it| it.stats.body)
            }
            None => None,
        };
        camp.line[at].1 = champion.map(|it| it.id);
        champions.extend(camp.line[at].1);
    }
    camp
}
