//! What each side and seat has done in a war, for its ending. Nobody is shown it before then. This is
//! a stored format.

use serde::{Deserialize, Serialize};

use crate::rules::seam::{Feat, Luck, Score, Seat, SideId};

/// Room for every seat to have changed sides, and for every side's garrisons.
const MAX_ROWS: usize = 1000;
/// The column of how much kinder the dice were than the odds, in thousandths of a throw.
const LUCK: usize = 4;

/// Each [`Score`], and then luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures([i32; 5]);

fn column(score: Score) -> usize {
    match score {
        Score::Lost => 0,
        Score::Felled => 1,
        Score::PlacesTaken => 2,
        Score::FightsWon => 3,
    }
}

impl Figures {
    fn only(column: usize, amount: i32) -> Self {
        Self(std::array::from_fn(|at| if at == column { amount } else { 0 }))
    }

    fn plus(self, more: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].saturating_add(more.0[at])))
    }

    pub(crate) fn of(self, score: Score) -> i64 {
        self.0[column(score)].max(0).into()
    }

    /// How much kinder the dice were than the odds, in thousandths of a throw.
    pub fn luck(self) -> i64 {
        self.0[LUCK].into()
    }
}

/// A tuple, since the state is written at every order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Row(SideId, Option<Seat>, Figures);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Row>,
    /// From the last close on, which is what an undo takes back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    recent: Vec<Row>,
}

fn add(rows: &mut Vec<Row>, new: Row) {
    match rows.iter().position(|row| (row.0, row.1) == (new.0, new.1)) {
        Some(at) => rows[at].2 = rows[at].2.plus(new.2),
        None if rows.len() < MAX_ROWS && new.2 != Figures::default() => rows.push(new),
        None => {}
    }
}

impl Tally {
    pub(crate) fn add_feat(&mut self, Feat { side, seat, score, amount }: Feat) {
        let amount = i32::try_from(amount).unwrap_or(i32::MAX);
        add(&mut self.recent, Row(side, seat, Figures::only(column(score), amount)));
    }

    pub fn add_luck(&mut self, side: SideId, Luck { seat, expected, got }: Luck) {
        let surplus = i32::from(got) - i32::from(expected);
        add(&mut self.recent, Row(side, Some(seat), Figures::only(LUCK, surplus)));
    }

    /// Puts all so far beyond the reach of an undo.
    pub fn checkpoint(&mut self) {
        self.recent.drain(..).for_each(|row| add(&mut self.earlier, row));
    }

    pub fn undo(&mut self) {
        self.recent.clear();
    }

    /// Keeps of an imported tally only what a war of so many sides and seats could have.
    pub fn cut_to(&mut self, sides: usize, seats: usize) {
        let Self { earlier, recent } = std::mem::take(self);
        let rows = [earlier, recent].into_iter().flat_map(|rows| rows.into_iter().take(MAX_ROWS));
        let exists = |row: &Row| {
            row.0.index() < sides && row.1.is_none_or(|seat| usize::from(seat.0) < seats)
        };
        rows.filter(exists).for_each(|row| add(&mut self.earlier, row));
    }

    pub fn of_side(&self, side: SideId) -> Figures {
        self.sum(|row| row.0 == side)
    }

    pub fn of_seat(&self, seat: Seat) -> Figures {
        self.sum(|row| row.1 == Some(seat))
    }

    fn sum(&self, counts: impl Fn(&Row) -> bool) -> Figures {
        let rows = self.earlier.iter().chain(&self.recent).filter(|row| counts(row));
        rows.fold(Figures::default(), |sum, row| sum.plus(row.2))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn lost(seat: Option<u16>, amount: u32) -> Feat {
        Feat { side: SideId(0), seat: seat.map(Seat), score: Score::Lost, amount }
    }

    #[test]
    fn an_undo_takes_back_the_last_close_and_all_since() {
        let mut tally = Tally::default();
        [lost(Some(0), 3), lost(None, 2)].into_iter().for_each(|feat| tally.add_feat(feat));
        tally.checkpoint();
        tally.add_feat(lost(Some(0), 10));
        assert_eq!(tally.of_side(SideId(0)).of(Score::Lost), 15);
        tally.undo();
        assert_eq!(tally.of_seat(Seat(0)).of(Score::Lost), 3);
        let stored = json!({ "earlier": [[0, 0, [3, 0, 0, 0, 0]], [0, null, [2, 0, 0, 0, 0]]] });
        assert_eq!(json!(tally), stored);
    }

    #[test]
    fn a_forged_tally_is_cut_to_size_and_cannot_overflow() {
        let row = |n: u16| json!([n % 3, n % 7, [i32::MAX, i32::MIN, 0, 0, i32::MIN]]);
        let rows: Vec<_> = (0..5000).map(row).collect();
        let mut tally = Tally::deserialize(json!({ "earlier": rows, "recent": rows })).unwrap();
        tally.cut_to(2, 2);
        assert_eq!((tally.earlier.len(), tally.recent.len()), (4, 0));
        tally.add_feat(lost(Some(0), u32::MAX));
        let figures = tally.of_seat(Seat(0));
        assert_eq!([figures.of(Score::Lost), figures.of(Score::Felled)], [i32::MAX.into(), 0]);
    }
}
