//! The province in numbers: what each town is worth to a unit, and what it risks there.

use super::estimates::{ally_worth, battle_chance};
use crate::rules::tsuke::offers::FEW_CHOICES;
use crate::rules::tsuke::state::{Act, Board, Person, Rank, Spot, Team, TownId, Unit};
use crate::rules::tsuke::view::SeatView;

/// A battle is begun only at these odds, until time runs short for the Prince.
const BOLDNESS: f64 = 0.72;
/// What winning or losing the war is worth, in troops.
pub const WAR: f64 = 40.0;
/// The Lord leaves at least this in the capital, or a quarter of all that he has.
const HOME_GUARD: u32 = 4;
/// The days at the end in which the Prince takes ever longer odds.
const LAST_DAYS: u32 = 14;
/// Each list is by town.
pub struct Survey<'a> {
    pub seat: &'a SeatView<'a>,
    pub board: &'a Board,
    pub team: Team,
    pub own: Vec<u32>,
    pub theirs: Vec<u32>,
    /// Our troops that are on their way there.
    pub coming: Vec<u32>,
    /// Theirs that are.
    nearing: Vec<u32>,
    /// Each enemy army.
    armies: Vec<(Spot, u32)>,
    held: u32,
    pub days_left: u32,
}

/// A unit as it weighs its day.
pub struct Marcher<'a> {
    pub person: Option<&'a Person>,
    pub town: TownId,
    /// The troops that it would take.
    pub troops: u32,
    pub is_leader: bool,
}

impl<'a> Survey<'a> {
    pub fn new(seat: &'a SeatView<'a>) -> Self {
        let (board, team) = (seat.board, seat.team);
        let [mut own, mut theirs, mut coming, mut nearing] =
            [(); 4].map(|()| vec![0; board.land.towns.len()]);
        for contingent in &board.contingents {
            match (contingent.spot, contingent.team == team) {
                (Spot::Town(town), true) => own[town.index()] += contingent.troops,
                (Spot::Town(town), false) => theirs[town.index()] += contingent.troops,
                (Spot::Road(leg), true) => coming[leg.to.index()] += contingent.troops,
                (Spot::Road(leg), false) => nearing[leg.to.index()] += contingent.troops,
                (Spot::Nowhere, _) => {}
            }
        }
        for plan in &board.plans {
            if let (Act::March { march, troops, .. }, Some(from)) =
                (&plan.act, board.spot_of(plan.unit).town())
            {
                let going = troops.unwrap_or_else(|| board.usual_troops(team, plan.unit));
                own[from.index()] = own[from.index()].saturating_sub(going);
                coming[march.to.index()] += going;
            }
        }
        let armies = board.armies(team.enemy());
        let (held, days_left) =
            (board.towns_held(Team::Prince), (board.options.days + 1).saturating_sub(board.day));
        Self { seat, board, team, own, theirs, coming, nearing, armies, held, days_left }
    }

    /// The strongest enemy army that could be in a town within so many days, and half of the
    /// others.
    pub fn threat(&self, town: TownId, days: u32) -> u32 {
        let days_away = self.board.land.days_to(town);
        let near = self.armies.iter().filter(|(spot, _)| days_away(*spot) <= days);
        let (most, all) =
            near.fold((0, 0), |(most, all), (_, troops)| (most.max(*troops), all + troops));
        (most + all) / 2
    }

    pub fn is_desperate(&self) -> bool {
        self.team == Team::Prince && self.days_left <= LAST_DAYS
    }

    /// The troops that should stay when the rest leave.
    pub fn keep(&self, town: TownId) -> u32 {
        let land = &self.board.land;
        if self.team == Team::Lord && town == land.capital {
            return HOME_GUARD.min(self.board.total(Team::Lord) / 4).max(self.threat(town, 3));
        }
        u32::from(!land[town].village && (self.team == Team::Prince || self.threat(town, 3) > 0))
    }

    pub fn marcher(&self, unit: Unit) -> Option<Marcher<'a>> {
        let (board, town) = (self.board, self.board.spot_of(unit).town()?);
        let person = unit.person().map(|id| &board[id]);
        let is_leader = person.is_some_and(|person| person.rank == Rank::Leader);
        let (most, here) = (board.most_troops(self.team, unit), self.own[town.index()]);
        let leader = board.leader(self.team);
        let has_first_pick = is_leader
            || leader.spot != Spot::Town(town)
            || board.plan(self.team, Unit::Person(leader.id)).is_some();
        let most =
            if has_first_pick { most } else { person.map_or(0, |it| board.troops_with(it.id)) };
        let is_hunted = is_leader && self.team == Team::Prince && self.threat(town, 1) > here;
        let troops = most.min(here.saturating_sub(if is_hunted { 0 } else { self.keep(town) }));
        Some(Marcher { person, town, troops, is_leader })
    }

    /// What one more town is worth to the Prince, or one fewer to the Lord.
    fn town_worth(&self, town: TownId) -> f64 {
        let progress = f64::from(self.held + 1) / f64::from(self.board.options.towns_to_win);
        if self.board.land[town].village { 0.0 } else { 2.0 + 16.0 * progress.min(1.0).powi(4) }
    }

    /// What it is worth to be in a town when the enemy troops who are on the road to it come.
    pub fn ambush(&self, marcher: &Marcher, town: TownId) -> f64 {
        let (at, theirs) = (town.index(), self.nearing[town.index()]);
        if theirs == 0 || marcher.troops == 0 || self.theirs[at] > 0 {
            return 0.0;
        }
        let others = self.without(marcher, town) + self.coming[at];
        let chance = battle_chance(self.board, others + marcher.troops, theirs);
        let gain =
            if chance >= 0.5 { chance - battle_chance(self.board, others, theirs) } else { 0.0 };
        gain * (2.0 * self.town_worth(town) + f64::from(theirs))
    }

    /// Our troops in a town, other than this unit's.
    fn without(&self, marcher: &Marcher, town: TownId) -> u32 {
        self.own[town.index()].saturating_sub(if town == marcher.town { marcher.troops } else { 0 })
    }

    /// The days by which the Lord's own army, in a town in so many days, would be too late to save
    /// the capital.
    fn strays(&self, marcher: &Marcher, town: TownId, days: u8) -> u32 {
        if self.team == Team::Prince || !marcher.is_leader {
            return 0;
        }
        let (land, home) = (&self.board.land, self.board.land.capital);
        let strong = self.armies.iter().filter(|(_, troops)| *troops > self.without(marcher, home));
        let due = strong.map(|(spot, _)| *spot).map(land.days_to(home)).min();
        due.map_or(0, |due| (u32::from(days) + land.days(home, town)).saturating_sub(due))
    }

    pub fn worth(&self, marcher: &Marcher, town: TownId) -> f64 {
        let (board, at, spot) = (self.board, town.index(), Spot::Town(town));
        let (own, theirs, troops) =
            (self.own[at] + self.coming[at], self.theirs[at], marcher.troops);
        let (marks, is_capital) = (board.marks[at], town == board.land.capital);
        let prize =
            if is_capital && (self.team == Team::Lord || marcher.is_leader) { WAR } else { 0.0 };
        let is_due = board.would_reward(self.team, town);
        let reward = if is_due {
            f64::from(board.land[town].levy) + 0.4 * f64::from(board.land[town].gold)
        } else {
            0.0
        };
        let mut worth = self.ambush(marcher, town);
        if troops > 0 && theirs > 0 {
            let (chance, foe) = (
                battle_chance(self.board, troops + self.coming[at], theirs),
                board.leader(self.team.enemy()),
            );
            let head = if foe.spot == spot && foe.is_in_sight_of(self.team) {
                [5.0, 12.0][self.team.index()]
            } else {
                0.0
            };
            if self.dares(chance) && self.coming[at] < 3 * theirs {
                let cost =
                    f64::from(theirs) * f64::from(theirs) / f64::from(troops + self.coming[at]);
                worth += chance
                    * (self.town_worth(town)
                        + reward
                        + prize
                        + head
                        + 0.5 * (f64::from(theirs) - cost));
            }
        } else if troops > 0 && own == 0 {
            worth += reward + prize + self.town_worth(town) * [1.0, 0.2][self.team.index()];
        } else if troops > 0 && is_capital {
            worth +=
                if self.team == Team::Prince || own < self.keep(town) { prize * 0.6 } else { 0.0 };
        } else if troops > 2
            && !marcher.is_leader
            && board.leader(self.team).spot.next_town().is_some_and(|it| it.0 == town)
        {
            worth += 0.2 * f64::from(troops);
        }
        let Some(person) = marcher.person else { return worth };
        if marcher.is_leader || troops == 0 {
            worth += 0.4
                * f64::from(
                    board
                        .garrison(self.team, town)
                        .min(self.own[at])
                        .saturating_sub(self.keep(town)),
                );
        }
        let is_taken = || {
            let plans = board.plans.iter().filter(|plan| plan.unit.person().is_some());
            plans.filter_map(|plan| plan.act.route()).any(|march| march.to == town)
        };
        if !marks.visited[self.team.index()] && !is_taken() {
            // An army has more to lose by any step, and so needs more to draw it out.
            worth +=
                (1.2 + 0.25 * f64::from(person.gold.min(6))) * if troops > 8 { 1.6 } else { 1.0 };
        }
        for ally in
            board.people.iter().filter(|it| it.spot == spot && it.is_free()).take(FEW_CHOICES)
        {
            let can_pay = ally.price().is_some_and(|price| {
                price.gold <= person.gold
                    && 3 * price.troops <= troops
                    && price.favour.as_ref().is_none_or(|it| board.has_done(person, it))
            });
            worth += if can_pay {
                (ally_worth(ally)
                    - 0.6 * f64::from(ally.price().map_or(0, |it| it.gold + 2 * it.troops)))
                .max(0.0)
            } else {
                0.0
            };
        }
        worth
    }

    pub fn dares(&self, chance: f64) -> bool {
        chance
            >= if self.is_desperate() {
                BOLDNESS.min(0.1 + 0.05 * f64::from(self.days_left))
            } else {
                BOLDNESS
            }
    }

    /// What may be lost by being in a town in so many days, with so many troops.
    pub fn risk(&self, marcher: &Marcher, town: TownId, days: u8, troops: u32) -> f64 {
        let lurks = |it: &&Person| {
            it.spot == Spot::Town(town)
                && it.is_free()
                && (it.hostile
                    || it.profile.as_ref().is_some_and(|profile| profile.temper)
                        && town == marcher.town)
        };
        let beasts = marcher.person.map_or(0, |_| self.board.people.iter().filter(lurks).count());
        let (at, stays) = (town.index(), town == marcher.town);
        let ours = if stays { self.own[at] } else { troops + self.own[at] + self.coming[at] };
        let is_prince = marcher.is_leader && self.team == Team::Prince;
        // The Prince allows for forced marches, since one defeat can end his war.
        let threat = self.threat(town, u32::from(days) + u32::from(is_prince && days > 1));
        let loses = if threat == 0 || ours == 0 {
            0.0
        } else {
            1.0 - battle_chance(self.board, ours, threat)
        };
        let is_routed = is_prince
            && self.board.total(Team::Lord)
                > 4 * self.board.total(Team::Prince).saturating_sub(ours);
        let head = if is_routed { WAR } else { 6.0 * f64::from(u8::from(marcher.is_leader)) };
        let late = if stays || troops == 0 { 0 } else { self.strays(marcher, town, days) };
        let nerve = if self.is_desperate() { 0.15 } else { 1.0 };
        nerve * loses * loses * (0.3 * f64::from(troops) + head)
            + 1.5 * beasts as f64
            + 2.0 * f64::from(late)
    }
}
