//! The built-in map against R4, and errors in a file.

use std::collections::BTreeSet;

use super::{BORDER, BUILT_IN, deployed, open, started};
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{Land, ProvinceId};
use crate::rules::seam::{Rules, Viewer};

fn clan_of(land: &Land, at: ProvinceId) -> &str {
    &land.clan(land.province(at).home.unwrap()).name
}

/// The borders out of a clan's land, as (its province, the other province, the other clan).
fn borders_of<'a>(land: &'a Land, clan: &str) -> Vec<(&'a str, &'a str, &'a str)> {
    let own = land.province_ids().filter(|at| clan_of(land, *at) == clan);
    let all = own.flat_map(|at| land.neighbours(at).iter().map(move |to| (at, *to)));
    let out = all.filter(|(_, to)| clan_of(land, *to) != clan);
    out.map(|(at, to)| (land.province_name(at), land.province_name(to), clan_of(land, to)))
        .collect()
}

fn neighbours<'a>(land: &'a Land, clan: &str) -> BTreeSet<&'a str> {
    borders_of(land, clan).into_iter().map(|(.., clan)| clan).collect()
}

/// The clans that can be reached from a province without entering these.
fn reach<'a>(land: &'a Land, from: &str, closed: &[&str]) -> BTreeSet<&'a str> {
    let mut seen = vec![land.find_province(from).unwrap()];
    let mut next = 0;
    while let Some(&at) = seen.get(next) {
        next += 1;
        let open = |to: &&ProvinceId| {
            !closed.contains(&land.province_name(**to)) && !closed.contains(&clan_of(land, **to))
        };
        let new: Vec<_> =
            land.neighbours(at).iter().filter(open).filter(|to| !seen.contains(to)).collect();
        seen.extend(new);
    }
    seen.into_iter().map(|at| clan_of(land, at)).collect()
}

const LAKE: &str = "Chrysanthemum Petal Lake";
const TEMPLE: &str = "Temple of Osano-Wo";

#[test]
fn the_crane_have_five_provinces_and_junzo_borders_the_crab_alone() {
    let land = open(BUILT_IN).unwrap().public.land;
    assert_eq!((land.provinces.len(), land.clans.len()), (33, 8));
    for clan in &land.clans {
        assert_eq!(clan.provinces.len(), if clan.name == "Crane" { 5 } else { 4 }, "{}", clan.name);
    }
    assert_eq!(neighbours(&land, "Junzo"), BTreeSet::from(["Crab"]));
}

#[test]
fn every_crane_province_is_coastal() {
    let land = open(BUILT_IN).unwrap().public.land;
    let apart = |a: [i32; 2], b: [i32; 2]| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2);
    for at in land.province_ids().filter(|at| clan_of(&land, *at) == "Crane") {
        let spot = land.province(at).spot.unwrap();
        // Half way to some point of sea, no other province is nearer.
        let on_shore =
            land.sea.iter().map(|sea| [(sea[0] + spot[0]) / 2, (sea[1] + spot[1]) / 2]).any(
                |shore| {
                    land.provinces
                        .iter()
                        .all(|other| apart(other.spot.unwrap(), shore) >= apart(spot, shore))
                },
            );
        assert!(on_shore, "{}", land.province_name(at));
    }
}

#[test]
fn the_spine_has_two_gaps() {
    let land = open(BUILT_IN).unwrap().public.land;
    let north = reach(&land, "Matsu", &["Beiden Pass", LAKE]);
    let south = reach(&land, "Bayushi", &["Beiden Pass", LAKE]);
    assert_eq!(north, BTreeSet::from(["Dragon", "Lion", "Phoenix", "Unicorn"]));
    assert_eq!(south, BTreeSet::from(["Crab", "Crane", "Junzo", "Scorpion", "Unicorn"]));
    assert!(reach(&land, "Matsu", &["Unicorn"]).contains("Scorpion"));
    assert!(reach(&land, "Matsu", &["Beiden Pass"]).contains("Scorpion"));
    assert_eq!(clan_of(&land, land.find_province(LAKE).unwrap()), "Unicorn");
}

#[test]
fn the_hidden_forest_is_crossed_at_the_temple_or_round_its_ends() {
    let land = open(BUILT_IN).unwrap().public.land;
    assert!(!reach(&land, "Hida", &[TEMPLE, "Crane", "Unicorn"]).contains("Scorpion"));
    for closed in [["Crane", "Unicorn"], [TEMPLE, "Unicorn"], [TEMPLE, "Crane"]] {
        assert!(reach(&land, "Hida", &closed).contains("Scorpion"), "{closed:?}");
    }
}

#[test]
fn the_dragon_mountains_have_two_passes() {
    let land = open(BUILT_IN).unwrap().public.land;
    assert_eq!(borders_of(&land, "Dragon").len(), 2);
    assert_eq!(neighbours(&land, "Dragon"), BTreeSet::from(["Phoenix", "Unicorn"]));
}

#[test]
fn the_built_in_map_draws_every_border_and_barrier_where_it_is() {
    let game = deployed(started(open(BUILT_IN).unwrap(), &[0, 3], &["daimyo"]));
    let svg = Rokugan::map(&game.view(Viewer::Gm), None).unwrap().svg;
    assert!(game.public.land.barriers.iter().all(|barrier| svg.contains(&barrier.name)));
    assert!(!svg.contains("Road") && !svg.contains("No way through"));
}

#[test]
fn the_manuals_example_opens() {
    let example =
        Rokugan::INFO.rulebook.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(open(example).unwrap().public.land.provinces.len(), 7);
}

fn errors(text: &str) -> Vec<String> {
    open(text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn every_error_is_named_at_once_with_its_line() {
    let text = BORDER
        .replace("turns = 10", "turns = 0")
        .replace("capital = \"Bayushi\"", "capital = \"akodo\"")
        .replace("[\"Ikoma\", \"Shosuro\"]", "[\"IKOMA\", \"Shosuru\"]");
    let expected = [
        "Line 6: The option turns cannot be 0. It must be from 1 to 1000.",
        "Line 14: The capital akodo is not a province of Scorpion. Give it clan = \"Scorpion\", or choose another capital.",
        "Line 25: There is no province called \"Shosuru\". Did you mean Shosuro?",
    ];
    assert_eq!(errors(&text), expected);
}

#[test]
fn a_broken_map_is_refused() {
    let cases = [
        (
            format!("{BORDER}\n[[provinces]]\nname = \"Isle\""),
            "No army could march from Matsu to Isle.",
        ),
        (
            format!("{BORDER}\n[[provinces]]\nname = \"sōshi\""),
            "There is already a province called \"sōshi\".",
        ),
        (format!("{BORDER}x = 1\ny = 2"), "Matsu lacks x or y."),
        (format!("{BORDER}border = []"), "Did you mean borders?"),
        (
            BUILT_IN.replace("    [\"Tamori\", \"Shiba\"],\n", ""),
            "Tamori borders Shiba across Dragon mountains.",
        ),
        (
            BORDER.to_owned() + &"[[clans]]\nname = \"A\"\ncapital = \"B\"\n".repeat(7),
            "The number of clans is 9.",
        ),
    ];
    for (text, expected) in cases {
        assert!(errors(&text)[0].contains(expected), "{:?}", errors(&text));
    }
}

#[test]
fn the_largest_map_opens_and_is_drawn_in_part() {
    let province = |n: u32| {
        let clan = ["A", "B"][n as usize % 2];
        format!(
            "[[provinces]]\nname = \"P{n}\"\nclan = \"{clan}\"\nborders = [\"P{}\"]\n",
            (n + 1) % 5000
        )
    };
    let clans =
        "clans = [{ name = \"A\", capital = \"P0\" }, { name = \"B\", capital = \"P1\" }]\n";
    let game = open(&(clans.to_owned() + &(0..5000).map(province).collect::<String>())).unwrap();
    let view = deployed(started(game, &[0, 1], &["daimyo"])).view(Viewer::Gm);
    let svg = Rokugan::map(&view, Some("P2500")).unwrap().svg;
    assert!(svg.contains("P2501") && !svg.contains("P2600"));
}

#[test]
fn the_built_in_map_is_short_enough_for_a_phone() {
    let game = deployed(started(open(BUILT_IN).unwrap(), &[0, 1, 2, 3, 4, 5, 6, 7], &["daimyo"]));
    let svg = Rokugan::map(&game.view(Viewer::Gm), None).unwrap().svg;
    let height: u32 =
        svg.split("height=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
    assert!(height <= 1400, "{height}");
}
