//! What is posted and to whom, the card and its map, and the ending.

use std::collections::BTreeSet;

use super::{GLEN, LORD, PRINCE, close, edit, links, open, order, started};
use crate::rules::dice::FastRng;
use crate::rules::seam::{
    Asides, Audience, Command, MenuEntry, Part, Record, Rules, Score, Seat, Step, Telling, Viewer,
};
use crate::rules::tsuke::Tsuke;
use crate::rules::tsuke::state::{Fights, Team};
use crate::rules::tsuke::view::View;
use crate::text::plain;

fn province() -> Tsuke {
    started(Tsuke::INFO.scenarios[0].text, 4)
}

fn seen(game: &Tsuke, seat: Seat) -> View {
    game.view(Viewer::Seat(seat))
}

/// Closes a window, and gives each card with its manner.
fn told(game: &mut Tsuke) -> (Vec<Telling>, Asides) {
    let (mut dice, mut record, mut asides) =
        (FastRng::new(1), Record::default(), Asides::default());
    let window = game.windows()[0].id;
    game.close(window, &mut Step::new(&mut dice, &mut record, 60).with_asides(&mut asides));
    let mut all: Vec<Telling> = record.events.into_iter().map(Into::into).collect();
    for (at, manner) in asides.manners.drain(..) {
        all[at].manner = manner;
    }
    (all, asides)
}

/// The Prince is about to attack the Lord at Ford.
fn before_battle(troops: [&str; 2]) -> Tsuke {
    let mut game = started(GLEN, 4);
    for ((leader, troops), town) in
        ["Yotaro", "Kenshin"].into_iter().zip(troops).zip(["Market", "Ford"])
    {
        edit(&mut game, leader, "at", town);
        edit(&mut game, leader, "troops", troops);
    }
    order(&mut game, PRINCE, &Command::new("attack").with("target", "Ford"));
    game
}

/// The height of each text of a picture as an embed on a phone shows it.
fn texts(svg: &str) -> Vec<(String, f64)> {
    let after = |text: &str, key: &str| {
        text.split_once(key).unwrap().1.split(['"', '<']).next().unwrap().to_owned()
    };
    let frame: Vec<f64> =
        after(svg, "viewBox=\"").split(' ').map(|it| it.parse().unwrap()).collect();
    let scale = f64::min(282.0 / frame[2], 300.0 / frame[3]);
    let text =
        |it: &str| (after(it, ">"), after(it, "font-size=\"").parse::<f64>().unwrap() * scale);
    svg.split("<text").skip(1).map(text).collect()
}

#[test]
fn from_every_town_a_cards_map_names_its_neighbours_legibly() {
    let mut game = province();
    let land = game.board.land.clone();
    for town in &land.towns {
        edit(&mut game, "Yotaro", "at", &town.name);
        for seat in (0..4).map(Seat) {
            let svg = Tsuke::card_map(&seen(&game, seat)).unwrap().svg;
            assert!(texts(&svg).iter().all(|(_, height)| *height >= 9.0), "{:?}", texts(&svg));
        }
        let names = texts(&Tsuke::card_map(&seen(&game, PRINCE)).unwrap().svg);
        for wanted in town.roads.iter().map(|(next, _)| &land[*next].name).chain([&town.name]) {
            assert!(names.iter().any(|(name, _)| name == wanted), "{wanted} from {}", town.name);
        }
    }
}

#[test]
fn the_public_map_names_every_town_legibly() {
    let game = province();
    let names = texts(&Tsuke::map(&game.view(Viewer::Public), None).unwrap().svg);
    for town in &game.board.land.towns {
        assert!(names.iter().any(|(name, high)| *name == town.name && *high >= 9.0), "{names:?}");
    }
}

#[test]
fn the_card_follows_the_unit_that_is_picked_and_knows_its_march() {
    let mut game = province();
    order(&mut game, PRINCE, &Command::new("move").with("unit", "Tomoe").with("to", "Shiomi"));
    (0..2).for_each(|_| drop(close(&mut game, &mut FastRng::new(0))));
    let mut view = seen(&game, PRINCE);
    let link = links(&view).into_iter().find(|link| link.label.text.contains("Tomoe")).unwrap();
    Tsuke::open_menu(&mut view, &link.to);
    assert!(Tsuke::card_map(&view).unwrap().caption.contains("around Tsuru"));
    assert!(plain(&Tsuke::brief(&view).concat()).contains("The march to Shiomi goes on"));
}

#[test]
fn a_card_never_has_more_lists_than_fit_above_its_buttons() {
    let mut game = province();
    order(&mut game, LORD, &Command::new("move").with("unit", "Robuko").with("to", "Matsuda"));
    order(&mut game, LORD, &Command::new("move").with("to", "Yanagi"));
    order(&mut game, Seat(3), &Command::new("move").with("to", "Yanagi"));
    for view in (0..4).map(|seat| seen(&game, Seat(seat))) {
        let entries = Tsuke::menu(&view);
        let heading = |entry: &MenuEntry<_>| match entry {
            MenuEntry::Order(order) => Tsuke::label(&view, order).menu,
            MenuEntry::Link(link) => link.label.menu.clone(),
        };
        assert!(entries.iter().filter_map(heading).collect::<BTreeSet<_>>().len() <= 3);
        assert_eq!(entries.iter().find_map(heading).unwrap(), "Move to…");
        let mut cancels = Tsuke::given(&view).into_iter().filter_map(|given| given.cancel);
        assert!(cancels.all(|cancel| entries.contains(&MenuEntry::Order(cancel))));
    }
}

#[test]
fn a_leader_who_has_fled_is_not_drawn_where_he_was_beaten() {
    let mut game = before_battle(["40", "2"]);
    told(&mut game);
    assert_eq!(game.board.leader(Team::Lord).spot.town(), game.board.land.find("Castle").ok());
    for viewer in [Viewer::Public, Viewer::Seat(PRINCE)] {
        let svg = Tsuke::map(&game.view(viewer), None).unwrap().svg;
        assert!(svg.contains("Yotaro") && !svg.contains("Kenshin"));
    }
}

#[test]
fn a_battle_is_tallied_and_alerts_only_the_beaten() {
    let mut game = before_battle(["38", "20"]);
    let before = Team::BOTH.map(|team| game.board.total(team));
    let (cards, asides) = told(&mut game);
    let sum = |team: Team, score| -> u32 {
        let feats = asides.feats.iter().filter(|it| (it.side, it.score) == (team.side(), score));
        feats.map(|feat| feat.amount).sum()
    };
    for team in Team::BOTH {
        let lost = before[team.index()] - game.board.total(team);
        assert_eq!((sum(team, Score::Lost), sum(team.enemy(), Score::Felled)), (lost, lost));
    }
    assert_eq!([Score::FightsWon, Score::PlacesTaken].map(|it| sum(Team::Prince, it)), [1, 1]);
    let alerted: BTreeSet<_> = cards.iter().filter(|it| it.manner.alerts).map(|it| it.to).collect();
    assert_eq!(alerted, [Audience::Seat(LORD)].into());
}

#[test]
fn a_live_battle_is_one_post_that_no_bystander_gets() {
    let mut game = before_battle(["60", "60"]);
    game.board.options.fights = Fights::Live;
    let mut cards = told(&mut game).0;
    let post = game.post_of(&game.windows()[0]);
    assert!(post.is_some());
    while game.windows().first().is_some_and(|window| !window.is_turn()) {
        assert_eq!(game.post_of(&game.windows()[0]), post);
        cards.extend(told(&mut game).0);
    }
    cards.retain(|it| it.manner.post.is_some() || it.card.title.starts_with("Battle"));
    assert!(cards.iter().all(|it| it.manner.post == post));
    let hearers: BTreeSet<_> = cards.iter().map(|it| it.to).collect();
    assert_eq!(hearers, [Audience::All, Audience::Seat(PRINCE), Audience::Seat(LORD)].into());
    let last = cards.iter().rfind(|it| it.manner.part == Part::Lead).unwrap();
    assert!(last.card.lines[0].contains("holds the field"));
}

#[test]
fn a_live_duel_tells_the_public_nothing_while_it_lasts() {
    let mut game = started(GLEN, 2);
    game.board.options.fights = Fights::Live;
    edit(&mut game, "Yotaro", "at", "Castle");
    order(&mut game, PRINCE, &Command::new("duel").with("target", "Kenshin"));
    for _ in 0..2 {
        let cards = told(&mut game).0;
        assert!(!cards.is_empty() && cards.iter().all(|it| matches!(it.to, Audience::Seat(_))));
        assert!(game.windows()[0].shown_to.is_empty());
    }
}

#[test]
fn a_long_duel_posts_its_outcome_and_keeps_its_rounds_in_detail() {
    let mut game = started(GLEN, 2);
    edit(&mut game, "Yotaro", "at", "Castle");
    for name in ["Yotaro", "Hanbei", "Kenshin", "Goro"] {
        edit(&mut game, name, "damage", "1");
    }
    order(&mut game, PRINCE, &Command::new("duel").with("target", "Kenshin"));
    let mut cards = told(&mut game).0;
    cards.retain(|it| it.to == Team::Lord.audience() && it.card.title.starts_with("Duel"));
    let [posted, kept] = &cards[..] else { panic!("{cards:?}") };
    assert!(posted.manner.part == Part::News && posted.card.lines.len() <= 5);
    assert!(kept.manner.part == Part::Detail && kept.card.lines.len() > 6);
}

#[test]
fn only_what_stakes_the_war_asks_first_and_the_capital_is_named() {
    let mut game = started(GLEN, 2);
    edit(&mut game, "Yotaro", "at", "Ford");
    let asks = |game: &Tsuke, verb: &str, target: &str| {
        let view = seen(game, PRINCE);
        let order = Tsuke::read(&view, &Command::new(verb).with("target", target)).unwrap();
        (Tsuke::warning(&view, &order).is_some(), Tsuke::label(&view, &order).text)
    };
    edit(&mut game, "Yotaro", "troops", "3");
    assert_eq!(asks(&game, "attack", "Castle"), (true, "Attack Castle, the capital".into()));
    edit(&mut game, "Yotaro", "troops", "30");
    assert!(!asks(&game, "attack", "Castle").0);
    edit(&mut game, "Yotaro", "at", "Castle");
    assert!(asks(&game, "duel", "Kenshin").0);
}

#[test]
fn help_and_tips_name_what_can_be_done() {
    let lobby = open(GLEN).unwrap();
    assert!(
        plain(&Tsuke::primer(&lobby.view(Viewer::Public)).unwrap().concat()).contains("Castle")
    );
    let mut game = province();
    let primer = |seat| plain(&Tsuke::primer(&seen(&game, seat)).unwrap()[0]);
    assert!(primer(PRINCE).contains("move Sakai") && primer(LORD).contains("move Kitamon"));
    let tip = |game: &Tsuke| plain(&Tsuke::coach(&seen(game, PRINCE)).unwrap());
    assert!(tip(&game).contains("Move to…"));
    order(&mut game, PRINCE, &Command::new("move").with("to", "Momiji"));
    assert!(tip(&game).contains("Ready"));
    close(&mut game, &mut FastRng::new(0));
    assert!(tip(&game).contains("Recruit Oharu"));
}

#[test]
fn the_reckoning_puts_the_winner_first_and_names_the_fallen() {
    let mut game = province();
    edit(&mut game, "Kenshin", "status", "captured");
    let end = game.reckoning();
    assert_eq!(end.standings[0], (Team::Prince.side(), "1 town, 9 troops".to_owned()));
    assert_eq!(end.fallen, ["Lord Kenshin, captured at Fukijo"]);
    assert!(end.fates[0].1.ends_with("at Aizuchi, with 8 troops and 5 gold."), "{end:?}");
    assert_eq!(end.fates.len(), 4);
}
