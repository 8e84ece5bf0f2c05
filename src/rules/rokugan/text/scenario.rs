//! Errors in a scenario file, each as its cause and a hint at the fix.

use crate::rules::rokugan::state::{Barrier, Land, ProvinceId};

type Error = (String, &'static str);

pub const BAD_COLOUR: (&str, &str) = ("That is not a colour.", "Write it as \"#0072B2\".");

pub fn borders_itself(province: &str) -> Error {
    (format!("{province} borders itself."), "Take that border out.")
}

pub fn too_many_borders(province: &str, borders: usize, max: usize) -> (String, String) {
    (format!("{province} has {borders} borders."), format!("Give it at most {max}."))
}

pub fn no_coordinates(province: &str) -> Error {
    (format!("{province} lacks x or y."), "Give both to every province, or to none.")
}

pub fn foreign_capital(capital: &str, clan: &str) -> (String, String) {
    (
        format!("The capital {capital} is not a province of {clan}."),
        format!("Give it clan = \"{clan}\", or choose another capital."),
    )
}

pub fn false_gap(land: &Land, ends: [ProvinceId; 2], barrier: &Barrier) -> Error {
    let [a, b] = ends.map(|at| land.province_name(at));
    (
        format!("{a} to {b} is not a border across {}.", barrier.name),
        "A gap names two provinces that border each other, one from each side.",
    )
}

pub fn unlisted_gap(land: &Land, ends: [ProvinceId; 2], barrier: &Barrier) -> Error {
    let [a, b] = ends.map(|at| land.province_name(at));
    (
        format!("{a} borders {b} across {}.", barrier.name),
        "Take that border out, or list it under gaps.",
    )
}

pub fn cut_off(land: &Land, ends: [ProvinceId; 2]) -> Error {
    let [from, to] = ends.map(|at| land.province_name(at));
    (format!("No army could march from {from} to {to}."), "Add a border that joins them.")
}
