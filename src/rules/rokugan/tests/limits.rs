//! The largest maps and battles, by the size of what they give.

use std::collections::BTreeMap;

use super::{deployed, open, started};
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{ArmyId, ProvinceId, RoomKind, Token};
use crate::rules::seam::{Audience, Card, Record, Rules, Seat, Step, Viewer, WindowId};
use crate::text::{names, plain};

/// Eight clans on a ring, where each province borders the next `reach`. The first clan has all but
/// the other capitals.
fn ring(size: usize, reach: usize, name: impl Fn(usize) -> String) -> Rokugan {
    let mut text = "name = 'Ring'\nrules = 'rokugan'\noptions.provinces_to_win = 5000\n".to_owned();
    for clan in 0..8 {
        text += &format!("[[clans]]\nname = 'Clan{clan}'\ncapital = '{}'\n", name(clan));
    }
    for at in 0..size {
        let ways: Vec<String> = (1..=reach).map(|step| name((at + step) % size)).collect();
        let (name, clan) = (name(at), if at < 8 { at } else { 0 });
        text +=
            &format!("[[provinces]]\nname = '{name}'\nclan = 'Clan{clan}'\nborders = {ways:?}\n");
    }
    started(open(&text).unwrap(), &[0, 1, 2, 3, 4, 5, 6, 7], &["daimyo"])
}

fn numbered(at: usize) -> String {
    format!("Valley {at}")
}

fn text_of(card: &Card) -> String {
    let fields = card.fields.iter().map(|(_, text)| text);
    plain(&card.lines.iter().chain(fields).cloned().collect::<Vec<_>>().join("\n"))
}

/// What each audience is told when all armies, at the greatest Force, meet in so many provinces.
fn battles(places: u16) -> (Rokugan, BTreeMap<Audience, String>) {
    let mut game = deployed(ring(12, 1, numbered));
    for army in (0..24).map(ArmyId) {
        *game.board.token_mut(army) = Token::free_in(ProvinceId(u16::from(army.0) % places));
        game.strength_mut(army).force = Some(100_000);
    }
    let (mut record, mut dice) = (Record::default(), FastRng::new(1));
    game.close(WindowId::new("turn", 1), &mut Step::new(&mut dice, &mut record, 900));
    let mut told = BTreeMap::<_, String>::new();
    for event in &record.events {
        *told.entry(event.to).or_default() += &text_of(&event.card);
    }
    (game, told)
}

#[test]
fn long_battles_are_fought_out_and_told_by_their_outcome() {
    for places in [1, 12] {
        let (game, told) = battles(places);
        let war_room = &told[&RoomKind::War.audience()];
        let fallen = game.public.armies().filter(|army| game.is_gone(*army)).count();
        assert!(game.clashes.is_empty() && fallen >= 12);
        assert_eq!(war_room.matches("is eliminated").count(), fallen);
        assert!(told.values().map(String::len).sum::<usize>() < 15_000, "{places}");
        assert!(places > 1 || war_room.contains("too many blows to tell"));
    }
}

#[test]
fn the_status_of_the_largest_map_is_short() {
    let game = deployed(ring(5000, 1, numbered));
    let status: String = Rokugan::status(&game.view(Viewer::Gm)).iter().map(text_of).collect();
    assert!(status.len() < 4000 && status.contains("and 4953 more."), "{status}");
}

#[test]
fn a_start_is_offered_in_every_province_with_a_few_of_its_borders() {
    let view = ring(100, 20, numbered).view(Viewer::Seat(Seat(0)));
    let labels = Rokugan::orders(&view).into_iter().map(|order| Rokugan::label(&view, &order));
    let details = labels.filter_map(|label| label.detail);
    assert_eq!(details.filter(|it| it.ends_with("and 32 more")).count(), 3 * 93);
}

#[test]
fn a_shortlist_finds_what_the_whole_map_would() {
    let words = ["Upper", "Lower", "Old", "Ōld-Town", "Up"];
    let name = |at: usize| format!("{} Vale {}", words[at % 5], at / 5);
    let game = ring(600, 1, name);
    let land = &game.public.land;
    let all = || land.province_ids().map(|at| (land.province_name(at), at));
    for typed in ["Up Vale 119", "upvale7", "old vale 1", "town vale 11", "119", "up", "vale", "u"]
    {
        assert_eq!(land.find_province(typed), names::find("province", typed, all()), "{typed}");
    }
    let miss = land.find_province("Lowr Vale 117").unwrap_err().to_string();
    assert!(miss.ends_with("Did you mean Lower Vale 117?"), "{miss}");
}

#[test]
fn a_card_of_the_largest_map_shows_armies_that_are_far_apart() {
    let mut game = deployed(ring(5000, 1, numbered));
    for (army, at) in [(0, 100), (1, 2000), (2, 4000)] {
        *game.board.token_mut(ArmyId(army)) = Token::free_in(ProvinceId(at));
    }
    let svg = Rokugan::card_map(&game.view(Viewer::Seat(Seat(0)))).unwrap().svg;
    assert!(svg.len() < 100_000 && !svg.contains("NaN"));
    assert!([">C01<", ">C02<", ">C03<"].iter().all(|tag| svg.contains(tag)));
}

#[test]
fn a_long_sheet_is_cut_to_its_end() {
    assert_eq!(Rokugan::split_sheet(&"1: stand 2: stand ".repeat(100)).len(), 200);
}

#[test]
fn a_map_of_a_thousand_borders_has_plain_roads() {
    let game = deployed(ring(48, 20, numbered));
    let drawing = Rokugan::map(&game.view(Viewer::Gm), None).unwrap();
    assert!(drawing.svg.len() < 300_000 && !drawing.svg.contains("dasharray"));
}
