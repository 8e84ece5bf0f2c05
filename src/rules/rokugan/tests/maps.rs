//! What the maps show, read from their SVG.

use super::{BUILT_IN, deployed, open, started};
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::state::{ArmyId, RoomKind, Token};
use crate::rules::seam::{Actor, Rules, Seat, SideId, Step, Viewer, WindowId};

const ALL_CLANS: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

fn attribute(tag: &str, name: &str) -> String {
    let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().to_owned()
}

/// Each text, with its height in the 282 by 300 pixels that a phone gives a picture.
fn texts_on_a_phone(svg: &str) -> Vec<(&str, f64)> {
    let frame: Vec<f64> =
        attribute(svg, "viewBox").split(' ').map(|it| it.parse().unwrap()).collect();
    let scale = (282.0 / frame[2]).min(300.0 / frame[3]);
    let mut texts = Vec::new();
    for element in svg.split("<text").skip(1) {
        let size: f64 = attribute(element, "font-size").parse().unwrap();
        texts.push((element.split(['>', '<']).nth(1).unwrap(), size * scale));
    }
    texts
}

fn assert_card_is_legible(game: &Rokugan, seat: Seat, clan: SideId) {
    let (land, view) = (&game.public.land, game.view(Viewer::Seat(seat)));
    let drawing = Rokugan::card_map(&view).unwrap();
    assert_eq!(Rokugan::card_map(&view).unwrap(), drawing);
    let texts = texts_on_a_phone(&drawing.svg);
    // What is shorter is an owner's letters, or an arrow's number.
    for (text, height) in texts.iter().filter(|(text, _)| text.len() > 2) {
        assert!(*height >= 9.0 && !text.contains('…'), "{text} is {height} px");
    }
    let posts = ArmyId::of(clan).into_iter().filter_map(|army| game.board.token(army).at);
    for at in posts.flat_map(|at| land.neighbours(at).iter().copied().chain([at])) {
        let name = land.province(at).label.as_deref().unwrap_or(land.province_name(at));
        assert!(texts.iter().any(|(text, _)| *text == name), "{name} is not shown");
    }
}

#[test]
fn every_card_names_all_that_its_armies_can_reach_in_nine_pixels() {
    let mut game = started(open(BUILT_IN).unwrap(), &ALL_CLANS, &["daimyo", "karo"]);
    let mut rng = FastRng::new(3);
    for round in 0..5 {
        for member in game.public.members.iter() {
            assert_card_is_legible(&game, member.seat, member.clan);
        }
        if round == 0 {
            game = deployed(game);
            continue;
        }
        let provinces: Vec<_> = game.public.land.province_ids().collect();
        for token in &mut game.board.tokens {
            *token = Token::free_in(*rng.choose(&provinces).unwrap());
        }
    }
}

fn order(game: &mut Rokugan, line: &str) {
    let order = Rokugan::read_line(&game.view(Viewer::Seat(Seat(0))), line).unwrap().unwrap();
    game.apply(Actor::Seat(Seat(0)), &order, &mut Step::unwatched(&mut FastRng::new(0)));
}

#[test]
fn an_arrow_has_its_armys_number_where_another_army_stands_at_its_tail() {
    let mut game = deployed(started(open(BUILT_IN).unwrap(), &[3, 5], &["daimyo"]));
    let numbers = |game: &Rokugan| {
        let svg = Rokugan::card_map(&game.view(Viewer::Seat(Seat(0)))).unwrap().svg;
        let texts = texts_on_a_phone(&svg).into_iter().map(|(text, _)| text);
        texts.filter(|text| text.len() == 1).collect::<String>()
    };
    order(&mut game, "2 move Shinjo");
    assert_eq!(numbers(&game), "");
    let [first, second, _] = ArmyId::of(SideId(3));
    *game.board.token_mut(first) = game.board.token(second);
    assert_eq!(numbers(&game), "2");
}

#[test]
fn an_army_that_has_fallen_leaves_no_arrow() {
    let mut game = deployed(started(open(BUILT_IN).unwrap(), &[3, 5], &["daimyo"]));
    order(&mut game, "2 move Shinjo");
    game.close(WindowId::new("turn", 1), &mut Step::unwatched(&mut FastRng::new(0)));
    let has_arrow = |game: &Rokugan| {
        let map = |game: &Rokugan| Rokugan::map(&game.view(Viewer::Room(RoomKind::Map.id())), None);
        let mut still = game.clone();
        still.board.trails.clear();
        map(game).unwrap() != map(&still).unwrap()
    };
    assert!(has_arrow(&game));
    game.board.token_mut(ArmyId::of(SideId(3))[1]).at = None;
    assert!(!has_arrow(&game));
}
