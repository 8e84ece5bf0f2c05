//! How much fighting one close has room for. Each kind of fight has an account of its own for each
//! side, so that nobody can use up another's, or learn from it of a fight that they were not in.

use crate::rules::tsuke::event::Resolution;
use crate::rules::tsuke::state::{Board, Camp, CampId, Fight, FightKind, Melee, Team};

/// The fights of one account.
pub const MAX_FIGHTS: usize = 25;
/// The exchanges of blows that one account's duels share. The largest duel gets a whole round.
pub const MAX_BLOWS: usize = 1_000;
/// The exchanges that a duel may have, whatever the others have used.
pub const OWN_BLOWS: usize = 50;

#[derive(Clone, Copy)]
pub enum Account {
    Challenges,
    EncounterDuels,
    EncounterBattles,
}

#[derive(Clone, Copy, Default)]
struct Used {
    fights: usize,
    blows: usize,
}

#[derive(Default)]
pub struct Allowance([[Used; 3]; 2]);

impl Allowance {
    fn used(&mut self, team: Team, account: Account) -> &mut Used {
        &mut self.0[team.index()][account as usize]
    }

    /// The side that began a duel pays for it, or else the side that an encounter fell upon.
    fn used_by(&mut self, duel: &Fight) -> Option<&mut Used> {
        match duel.camps.each_ref().map(|camp| camp.team) {
            _ if duel.kind != FightKind::Duel => None,
            [Some(team), Some(_)] => Some(self.used(team, Account::Challenges)),
            [first, second] => Some(self.used(first.or(second)?, Account::EncounterDuels)),
        }
    }

    /// Counts a fight that is about to begin, and returns whether it may.
    pub fn admits(&mut self, team: Team, account: Account, res: &mut Resolution) -> bool {
        let used = self.used(team, account);
        used.fights += 1;
        used.fights <= MAX_FIGHTS || !res.cuts_short()
    }

    /// Whether a duel that has had so many exchanges stops before its next round.
    pub fn breaks_off(
        &mut self,
        board: &Board,
        fight: &Fight,
        blows: usize,
        res: &mut Resolution,
    ) -> bool {
        let Some(used) = self.used_by(fight) else { return false };
        let room = MAX_BLOWS.saturating_sub(used.blows).max(OWN_BLOWS);
        // No round has more pairs than a camp has names, and those are quicker to count.
        let is_long = |camp: &Camp| blows + camp.line.len() > room;
        fight.camps.iter().all(is_long) && {
            let melee = Melee::of(board, fight);
            CampId::BOTH.iter().all(|camp| blows + melee.front(*camp).len() > room)
                && res.cuts_short()
        }
    }

    /// Charges a fight that has ended.
    pub fn charge(&mut self, fight: &Fight, blows: usize) {
        if let Some(used) = self.used_by(fight) {
            used.blows += blows;
        }
    }
}
