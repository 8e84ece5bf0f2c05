//! Battles (T22 to T25).

use std::cmp::Ordering;

use super::{Beat, Camp, Fight, Kind};
use crate::rules::kit::contest::Blow;
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::model::{Answer, Band, Board, PersonId, Rank, Spot, Status, Team, TownId};
use crate::rules::tsuke::play::Scribe;

/// T25: for each die of the victor, the leader's dice that mean capture.
pub(super) const CAPTURES: [[u32; 2]; 6] = [[1, 4], [2, 3], [1, 5], [4, 6], [2, 6], [3, 5]];

impl Camp {
    fn fights(&self, band: &Band) -> bool {
        self.team.is_some_and(|team| band.is_at(team, self.spot))
            && (band.weary == 0 || self.cornered)
    }

    /// The troops that deal and take losses.
    pub fn strength(&self, board: &Board) -> u32 {
        match (self.team, self.chief) {
            (None, Some(wild)) if board[wild].is_free() => board[wild].host,
            _ => board.count(|band| self.fights(band)),
        }
    }
}

impl Board {
    /// T24: where an army falls back to.
    pub fn refuge(&self, team: Team, spot: Spot, came_from: Option<TownId>) -> Option<TownId> {
        let is_free = |town: &TownId| !self.holds(team.enemy(), *town);
        match spot {
            Spot::Town(town) => came_from.filter(is_free).or_else(|| {
                let roads = self.land[town].roads.iter().filter(|(next, _)| is_free(next));
                roads.min_by_key(|(_, days)| *days).map(|(next, _)| *next)
            }),
            Spot::Road(leg) => [leg.from, leg.to].into_iter().find(is_free),
            Spot::Nowhere => None,
        }
    }
}

impl Tsuke {
    /// `spots` are the attacker's and the defender's, which differ on a road.
    pub(in crate::rules::tsuke) fn give_battle(
        &mut self,
        team: Team,
        spots: [Spot; 2],
        log: &mut Scribe,
    ) -> Option<Fight> {
        let board = &self.board;
        if board.troops_at(team, spots[0]) == 0 || board.troops_at(team.enemy(), spots[1]) == 0 {
            return None;
        }
        if spots[0].town().is_some() && board.fit_at(team, spots[0]) == 0 {
            log.side(team, || {
                format!("Our troops {} are too weary to attack.", board.land.place(spots[0]))
            });
            return None;
        }
        let camps = [self.muster(team, spots[0]), self.muster(team.enemy(), spots[1])];
        Some(self.battle(camps))
    }

    /// T22: all of a side's troops in one place, under the senior character there.
    pub(super) fn muster(&mut self, team: Team, spot: Spot) -> Camp {
        let chief = self.board.senior_at(team, spot);
        self.dusk.fought.extend(self.board.members_at(team, spot).map(|person| person.id));
        if let Some(chief) = chief {
            self.expose(chief);
        }
        let has_prince = chief == Some(self.board.leader(Team::Prince).id);
        Camp {
            mustered: self.board.fit_at(team, spot),
            has_prince,
            ..Camp::new(Some(team), spot, chief)
        }
    }

    pub(super) fn battle(&mut self, camps: [Camp; 2]) -> Fight {
        self.dusk.battles += 1;
        Fight::new(Kind::Battle, self.dusk.battles, camps)
    }

    pub(super) fn battle_round(&mut self, fight: &mut Fight, log: &mut Scribe) {
        let before = fight.camps.each_ref().map(|camp| camp.strength(&self.board));
        let (dice, result) = fight.roll_contest(["duel", "battle"], log);
        self.contest_luck(fight.camps.each_ref(), result, log);
        self.lose(&fight.camps[0], Blow::of(before[1], result.reverse()).total());
        self.lose(&fight.camps[1], Blow::of(before[0], result).total());
        fight.beats.push(Beat::Clash { round: fight.round, dice, before });
    }

    fn lose(&mut self, camp: &Camp, troops: u32) {
        match (camp.team, camp.chief) {
            (None, Some(wild)) => {
                self.board[wild].host = self.board[wild].host.saturating_sub(troops)
            }
            _ => drop(self.board.detach_as_losses(troops, |band| camp.fights(band))),
        }
    }

    fn refuge_of(&self, camp: &Camp) -> Option<TownId> {
        let team = camp.team?;
        self.board.refuge(
            team,
            camp.spot,
            camp.spot.town().and_then(|town| self.came_from(team, town)),
        )
    }

    fn weary(&self, camp: &Camp) -> u32 {
        camp.team
            .map_or(0, |team| self.board.troops_at(team, camp.spot))
            .saturating_sub(camp.strength(&self.board))
    }

    /// Deals with any army that has no fit troops left (T15, T25).
    pub(super) fn battle_is_decided(&mut self, fight: &mut Fight, log: &mut Scribe) -> bool {
        let is_spent = |game: &Self, camp: &Camp| camp.strength(&game.board) == 0;
        for (at, camp) in fight.camps.iter_mut().enumerate() {
            if is_spent(self, camp) && self.weary(camp) > 0 && self.refuge_of(camp).is_none() {
                fight.beats.push(Beat::Cornered { camp: at, troops: self.weary(camp) });
                camp.cornered = true;
            }
        }
        let spent = fight.camps.each_ref().map(|camp| is_spent(self, camp));
        for camp in (0..2).filter(|camp| spent[*camp]) {
            let (weary, has_victor) = (self.weary(&fight.camps[camp]), !spent[1 - camp]);
            fight.camps[camp].beaten = true;
            if fight.round > 0 {
                fight.beats.push(Beat::Destroyed(camp));
            }
            let Camp { team, spot, chief, rearguard, .. } = fight.camps[camp];
            let Some(team) = team else {
                if let Some(wild) = chief.filter(|wild| self.board[*wild].is_free()) {
                    self.fall(wild, Status::Slain, log);
                    self.expose(wild);
                    fight.beats.push(Beat::Slain(wild));
                }
                continue;
            };
            if has_victor && fight.round > 0 && fight.camps[1 - camp].team.is_some() && !rearguard {
                self.hunt_down(fight, camp, team, log);
            }
            self.lose_orders(team, spot);
            let has_left = weary > 0 || self.board.senior_at(team, spot).is_some();
            if has_left
                && !self.is_over()
                && (has_victor || self.weary(&fight.camps[1 - camp]) > 0 && weary > 0)
            {
                self.fall_back(fight, camp, team);
            }
        }
        spent.contains(&true)
    }

    /// T25, for the leader and then for the others.
    fn hunt_down(&mut self, fight: &mut Fight, camp: usize, team: Team, log: &mut Scribe) {
        let mut hunted: Vec<PersonId> =
            self.board.members_at(team, fight.camps[camp].spot).map(|it| it.id).collect();
        hunted.sort_by_key(|id| self.board[*id].seniority());
        for who in hunted {
            let (dice, result) = fight.roll_contest(["capture"; 2], log);
            let table = result.is_gt().then(|| fight.roll_contest(["capture table"; 2], log).0);
            let is_taken =
                table.is_some_and(|[row, column]| CAPTURES[row as usize - 1].contains(&column));
            let fate = match is_taken {
                false => Status::Active,
                true if self.board[who].is_follower() => Status::Slain,
                true => Status::Captured,
            };
            self.note_luck(who, 8.0 / 9.0, f64::from(u8::from(!is_taken)), log);
            fight.beats.push(Beat::Capture { who, victor: 1 - camp, dice, table, fate });
            if is_taken {
                self.fall(who, fate, log);
            } else if table.is_some() && self.board[who].rank == Rank::Leader {
                log.aside(|| {
                    format!(
                        "{} was run down, and slipped away at the last throw.",
                        self.board.name(who)
                    )
                });
            }
            self.expose(who);
            self.check_leaders();
            if self.is_over() {
                break;
            }
        }
    }

    /// T8: an army that withdraws or is destroyed loses its order.
    fn lose_orders(&mut self, team: Team, spot: Spot) {
        let mut plans = std::mem::take(&mut self.board.plans);
        plans.retain(|plan| plan.team != team || self.board.spot_of(plan.unit) != spot);
        self.board.plans = plans;
        for person in
            self.board.people.iter_mut().filter(|it| it.team == Some(team) && it.spot == spot)
        {
            person.bound = None;
        }
        for band in self.board.bands.iter_mut().filter(|band| band.is_at(team, spot)) {
            band.bound = None;
        }
    }

    /// T24: everyone and everything of a side that is there goes at once.
    fn fall_back(&mut self, fight: &mut Fight, camp: usize, team: Team) {
        let (from, to) = (fight.camps[camp].spot, self.refuge_of(&fight.camps[camp]));
        fight.beats.push(Beat::FallsBack { camp, to, troops: self.board.troops_at(team, from) });
        let Some(to) = to.map(Spot::Town) else { return };
        self.lose_orders(team, from);
        let going: Vec<PersonId> =
            self.board.members_at(team, from).map(|person| person.id).collect();
        for person in &mut self.board.people {
            let is_dogging =
                person.is_free() && person.serves.is_some_and(|it| going.contains(&it));
            if going.contains(&person.id) || is_dogging {
                person.spot = to;
            }
        }
        self.board.regroup(u32::MAX, |band| band.is_at(team, from), |band| band.spot = to);
    }

    /// T26.
    pub(super) fn battle_stance(&self, fight: &Fight, camp: usize, team: Team) -> Answer {
        let (board, own) = (&self.board, &fight.camps[camp]);
        let (strength, stance, habits) =
            (own.strength(board), board.stance(team, own.chief), board.land.habits);
        let wants_out =
            match stance.and_then(|stance| stance.withdraw_troops).or(habits.withdraw_troops) {
                Some(figure) => strength <= figure,
                None => {
                    let is_outnumbered = strength < fight.camps[1 - camp].strength(board);
                    habits.outnumbered_withdraw && is_outnumbered && 2 * strength <= own.mustered
                }
            };
        match stance.map_or(0, |stance| stance.rearguard_troops) {
            _ if !wants_out => Answer::FightOn,
            guards
                if (1..=strength).contains(&guards)
                    && (guards < strength || own.chief.is_some()) =>
            {
                Answer::RearguardTroops(guards)
            }
            _ => Answer::Withdraw,
        }
    }

    /// Says whether the whole army got away.
    pub(super) fn leave_battle(
        &mut self,
        fight: &mut Fight,
        camp: usize,
        team: Team,
        answer: &Answer,
        log: &mut Scribe,
    ) -> bool {
        if self.refuge_of(&fight.camps[camp]).is_none() {
            let trapped = Beat::FallsBack { camp, to: None, troops: 1 };
            if !fight.beats.contains(&trapped) {
                fight.beats.push(trapped);
            }
            return false;
        }
        if let Answer::RearguardTroops(troops) = *answer {
            let guards = self.board.detach_as_losses(troops, |band| fight.camps[camp].fights(band));
            fight.beats.push(Beat::Rearguard { camp, who: Vec::new(), troops });
            self.fall_back(fight, camp, team);
            guards
                .into_iter()
                .for_each(|band| self.board.enlist(Band { holder: None, bound: None, ..band }));
            (fight.camps[camp].rearguard, fight.camps[camp].beaten) = (true, true);
            return false;
        }
        let result = self.try_to_withdraw(fight, camp, log);
        if result.is_le() {
            let by = fight.camps[1 - camp].strength(&self.board);
            self.lose(&fight.camps[camp], Blow::of(by, Ordering::Greater).total());
            fight.beats.push(Beat::Pursuit {
                camp,
                by,
                left: fight.camps[camp].strength(&self.board),
            });
        }
        let is_away = result.is_ge() && fight.camps[camp].strength(&self.board) > 0;
        if is_away {
            self.fall_back(fight, camp, team);
            fight.camps[camp].beaten = true;
        }
        is_away
    }
}
