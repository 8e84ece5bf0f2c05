//! Who has earned which honour in a war.

use crate::referee::campaign::Figures;
use crate::rules::seam::{Reckoning, Score, Seat};
use crate::text::count;

/// An honour that more would share is given to nobody.
const MAX_HOLDERS: usize = 2;
/// Luck that comes to less than a whole throw is no honour.
const LEAST_LUCK: i64 = 1000;

pub struct Honour {
    pub icon: &'static str,
    pub name: String,
    pub holders: Vec<Seat>,
    /// Such as "31 troops".
    pub figure: String,
}

/// "3 towns", or only the number where the rule set has no noun for it.
pub fn amount(number: i64, noun: &str) -> String {
    if noun.is_empty() { number.to_string() } else { count(number, noun) }
}

/// The seats with the most of something, and how much that is. It must be at least `least`, and more
/// than some other seat has.
fn best(
    seats: &[(Seat, Figures)],
    least: i64,
    measure: impl Fn(Figures) -> i64,
) -> Option<(Vec<Seat>, i64)> {
    let most = seats.iter().map(|(_, figures)| measure(*figures)).max()?;
    let holders = seats.iter().filter(|(_, figures)| measure(*figures) == most);
    let holders: Vec<Seat> = holders.map(|(seat, _)| *seat).collect();
    let is_tie = holders.len() > MAX_HOLDERS || holders.len() == seats.len();
    (most >= least && !is_tie).then_some((holders, most))
}

pub fn earned(seats: &[(Seat, Figures)], reckoning: &Reckoning) -> Vec<Honour> {
    let most = |icon, name: String, score, noun| {
        let (holders, most) = best(seats, 1, |figures| figures.of(score))?;
        Some(Honour { icon, name, holders, figure: amount(most, noun) })
    };
    let luck = |icon, name: &str, sign: i64, mark| {
        let (holders, most) = best(seats, LEAST_LUCK, |figures| sign * figures.luck())?;
        let figure = format!(
            "{:.1} good rolls {mark} than the odds gave",
            (most as f64 / 100.0).round() / 10.0
        );
        Some(Honour { icon, name: name.to_owned(), holders, figure })
    };
    let place = if reckoning.place_noun.is_empty() { "place" } else { reckoning.place_noun };
    let all = [
        most("⚔️", "Most felled".to_owned(), Score::Felled, reckoning.loss_noun),
        most("🚩", format!("Most {place}s taken"), Score::PlacesTaken, ""),
        most("🛡️", "Most fights won".to_owned(), Score::FightsWon, ""),
        luck("🍀", "Luckiest", 1, "more"),
        luck("🌧️", "Unluckiest", -1, "fewer"),
    ];
    all.into_iter().flatten().collect()
}
