//! Drawing an army up: the sound deployment, camps and chosen ground (M8, M13, M24).

use std::sync::Arc;

use super::board::{Army, Board};
use super::grid::{Square, Terrain, WIDTH};
use super::pieces::{Banner, Bar, PersonId, Personality, Unit, UnitId};
use crate::rules::medieval::army::list::List;
use crate::rules::medieval::army::troops::Troop;

pub const HOME_ROWS: i8 = 3;
/// The rows, counted from 0 at a side's own edge, where its Warlord places terrain.
const CHOSEN_ROWS: std::ops::Range<i8> = HOME_ROWS..7;
/// The 6 inches of M13.
const CAMP_REACH: u8 = 2;

/// The squares of a terrain piece: this one and the next to the east.
pub fn piece_squares(at: Square) -> impl Iterator<Item = Square> {
    [0, 1].into_iter().filter_map(move |east| Square::new(at.x + east, at.y))
}

impl Board {
    /// Gives a side this army, soundly deployed, in place of any that it had.
    pub fn raise(&mut self, side: u8, list: List, total: u32) {
        let terms = self.terms(total);
        let units: Vec<Unit> =
            list.units.iter().map(|entry| Unit::new(entry, terms, side)).collect();
        let persons = list.chiefs.iter().zip(0..).map(|(chief, index)| {
            let line = units.iter().zip(0..).filter(|(unit, _)| unit.commander == index);
            let bearer = line.min_by_key(|(unit, _)| {
                (unit.shoots(), !unit.troop().is_formed(), 20 - unit.morale)
            });
            Personality::new(chief.rank, index == 0, bearer.map_or(0, |(_, n)| n))
        });
        let persons = persons.collect();
        let (cost, break_point) = (list.cost(terms), list.break_point(terms));
        let chosen = self.army(side).chosen.clone();
        *self.army_mut(side) = Army {
            list: Arc::new(list),
            units,
            persons,
            cost,
            break_point,
            chosen,
            ..Army::default()
        };
        self.draw_up(side);
        self.pitch_camp(side);
    }

    /// The Warlord in the centre and the Leaders to either hand, each line unbroken, with horse on
    /// its outer end.
    fn draw_up(&mut self, side: u8) {
        let mut order: Vec<UnitId> = Vec::new();
        for (person, _) in self.persons(side) {
            let of = |wanted: fn(&Unit) -> bool| {
                self.line(person).filter(move |(_, u)| wanted(u)).map(|(id, _)| id)
            };
            let mut shooters =
                of(|unit| !unit.is_mounted() && unit.shoots() && unit.troop() != Troop::Art);
            let mut line = Vec::new();
            for fighters in of(|unit| !unit.is_mounted() && !unit.shoots()) {
                line.push(fighters);
                line.extend(shooters.next());
            }
            line.extend(
                shooters.chain(of(Unit::is_mounted)).chain(of(|unit| unit.troop() == Troop::Art)),
            );
            if person.n % 2 == 1 {
                order.extend(line);
            } else {
                line.reverse();
                order.splice(..0, line);
            }
        }
        let start = (i32::from(WIDTH) - order.len() as i32) / 2;
        let mut taken = Vec::new();
        for (id, x) in order.into_iter().zip(start..) {
            let wanted = Square { x: x.clamp(0, i32::from(WIDTH) - 1) as i8, y: HOME_ROWS - 2 };
            let home = Square::all().take_while(|at| at.y < HOME_ROWS).map(|at| at.seen_by(side));
            let free = home.filter(|at| !taken.contains(at) && self.may_deploy(id, *at).is_ok());
            let at = free.min_by_key(|at| at.crow(wanted.seen_by(side))).unwrap_or_default();
            taken.push(at);
            self[id].at = at;
        }
    }

    pub fn may_deploy(&self, id: UnitId, at: Square) -> Result<(), Bar> {
        if at.seen_by(id.side).y >= HOME_ROWS {
            return Err(Bar("M24", "must deploy in their side's first three rows"));
        }
        self[id]
            .cost_of(self.land.at(at))
            .map(drop)
            .ok_or(Bar("M24", "cannot stand on that ground"))
    }

    fn banner_square(&self, side: u8) -> Square {
        match self[PersonId { side, n: 0 }].banner {
            Banner::With(n) => self[UnitId { side, n }].at,
            _ => Square::default().seen_by(side),
        }
    }

    pub fn may_camp(&self, side: u8, corner: Square) -> bool {
        let is_fit = |at: &Square| at.seen_by(side).y < HOME_ROWS && !self.land.at(*at).is_rough();
        let banner = self.banner_square(side);
        corner.camp_squares().filter(is_fit).count() == 4
            && corner.camp_squares().any(|at| at.distance(banner) <= CAMP_REACH)
    }

    /// Puts the camp behind the Warlord's banner.
    pub fn pitch_camp(&mut self, side: u8) {
        let behind = Square { y: 0, ..self.banner_square(side).seen_by(side) }.seen_by(side);
        let near = Square::all().filter(|at| at.distance(behind) <= 3 && self.may_camp(side, *at));
        let spread = |corner: &Square| corner.camp_squares().map(|at| at.crow(behind)).sum::<i32>();
        if let Some(corner) = near.min_by_key(|corner| (spread(corner), corner.seen_by(side).x)) {
            self.army_mut(side).camp = corner;
        }
    }

    pub fn may_place_terrain(&self, side: u8, at: Square) -> Result<(), &'static str> {
        let chosen = &self.army(side).chosen;
        let is_free = |square: &Square| {
            let is_chosen =
                chosen.iter().any(|(_, other)| piece_squares(*other).any(|other| other == *square));
            self.land.at(*square) == Terrain::Open && !is_chosen
        };
        if chosen.len() >= usize::from(self.scenario.domain.terrain_pieces) {
            Err("The domain gives you no more terrain to place.")
        } else if !CHOSEN_ROWS.contains(&at.seen_by(side).y) {
            Err("Terrain goes in the fourth to seventh rows from your own edge.")
        } else if piece_squares(at).filter(is_free).count() < 2 {
            Err(
                "A piece of terrain needs two open squares: the one named, and the next to the east.",
            )
        } else {
            Ok(())
        }
    }
}
