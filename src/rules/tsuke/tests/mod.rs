//! What a view may hold, the odds, the buttons, and the errors of a scenario.

mod limits;
mod manners;

use super::check::{FreeError, Illegal, TurnError, UnitError};
use super::order::Order;
use super::state::{Act, Answer, Duelist, Fights, Melee, Options, PersonId, Spot, Team, Unit};
use super::view::View;
use super::{Tsuke, odds};
use crate::property::for_seeds;
use crate::rules::computer::{Effort, Strength, self_play};
use crate::rules::dice::FastRng;
use crate::rules::seam::{
    Actor, Audience, Command, Diagnostic, Joining, Link, MenuEntry, MenuId, Record, Rules, Seat,
    SideId, Source, Step, Viewer,
};
use crate::rules::skeleton::Check;
use crate::text::plain;

const GLEN: &str = include_str!("../../../../tests/scripts/tsuke/glen.toml");
const PRINCE: Seat = Seat(0);
const LORD: Seat = Seat(1);

fn open(text: &str) -> Result<Tsuke, Vec<Diagnostic>> {
    Tsuke::open(&Source::parse(text)?)
}

/// The leaders take seats 0 and 1, and retainers the rest.
fn started(text: &str, seats: u16) -> Tsuke {
    let (mut game, mut dice) = (open(text).unwrap(), FastRng::new(7));
    for seat in 0..seats {
        let role = if seat < 2 { "leader" } else { "retainer" }.to_owned();
        let joining =
            Joining { side: SideId(seat as u8 % 2), role, player: "someone".into(), name: None };
        game.join(Seat(seat), &joining, &mut Step::unwatched(&mut dice)).unwrap();
    }
    game.start(&mut Step::unwatched(&mut dice)).unwrap();
    game
}

fn edit(game: &mut Tsuke, name: &str, field: &str, value: &str) {
    let piece = game.pieces().into_iter().find(|piece| piece.name.contains(name)).unwrap();
    game.edit(piece.id, field, value, &mut Step::unwatched(&mut FastRng::new(0))).unwrap();
}

fn order(game: &mut Tsuke, seat: Seat, command: &Command) {
    let order = Tsuke::read(&game.view(Viewer::Seat(seat)), command).unwrap();
    game.apply(Actor::Seat(seat), &order, &mut Step::unwatched(&mut FastRng::new(0)));
}

fn close(game: &mut Tsuke, dice: &mut FastRng) -> Record {
    let mut record = Record::default();
    game.close(game.windows()[0].id, &mut Step::new(dice, &mut record, 60));
    record
}

#[test]
fn what_a_lone_traveller_does_changes_nothing_that_others_get() {
    let seen_by_others = |town: &str, recruits: bool| {
        let (mut game, mut dice) = (started(GLEN, 2), FastRng::new(1));
        order(&mut game, PRINCE, &Command::new("move").with("to", town));
        let mut views = vec![game.view(Viewer::Seat(LORD))];
        let mut events = close(&mut game, &mut dice).events;
        if recruits {
            order(&mut game, PRINCE, &Command::new("recruit").with("ally", "Ocho"));
            order(&mut game, PRINCE, &Command::new("stance").with("withdraw_body", 3));
        }
        events.retain(|event| {
            [Audience::All, Team::Lord.audience(), Audience::Seat(LORD)].contains(&event.to)
        });
        views.extend(
            [Viewer::Seat(LORD), Viewer::Room(Team::Lord.room()), Viewer::Public]
                .map(|it| game.view(it)),
        );
        let refusal =
            Tsuke::read(&views[1], &Command::new("duel").with("target", "Yotaro")).unwrap_err();
        (views, events, refusal)
    };
    assert_eq!(seen_by_others("Hamlet", true), seen_by_others("Shrine", false));
}

#[test]
fn an_army_is_seen_but_not_its_goal_its_company_or_its_purse() {
    let mut game = started(GLEN, 2);
    order(&mut game, LORD, &Command::new("move").with("to", "Camp"));
    close(&mut game, &mut FastRng::new(1));
    let board = game.view(Viewer::Seat(PRINCE)).board;
    let (lord, ford) = (board.leader(Team::Lord), Spot::Town(board.land.find("Ford").unwrap()));
    assert_eq!(
        (lord.spot, lord.bound, lord.gold, board.troops_at(Team::Lord, ford)),
        (ford, None, 0, 10)
    );
    assert_eq!(board.members_at(Team::Lord, ford).count(), 1);
    let dump = format!("{board:?}");
    assert!(["Genzo", "Baba", "niece", "Ginseng"].iter().all(|secret| !dump.contains(secret)));
}

#[test]
fn the_odds_match_values_worked_by_hand() {
    let near = |a: f64, b: f64| assert!((a - b).abs() < 1e-12, "{a} is not {b}");
    let usual = &Options::default();
    near(odds::capture(usual), 1.0 / 9.0);
    near(odds::battle(usual, 1, 1).unwrap().win, 1.0 / 3.0);
    near(odds::battle(usual, 2, 1).unwrap().win, 1.0);
    // Two blows to one: only two lost rounds, or a lost one and then a tie, fail to win.
    let chances = odds::single_combat((2, 1), (1, 1));
    near(chances.win, 7.0 / 9.0);
    near(chances.both_fall, 1.0 / 9.0);
    let duelist = |id, body, damage| {
        vec![Duelist { id: PersonId(id), body, damage, is_leader: true, champion: None }]
    };
    let general =
        odds::duel(Melee([duelist(0, 20, 4), duelist(1, 18, 5)]), odds::MAX_STEPS).unwrap();
    near(general.win, odds::single_combat((20, 4), (18, 5)).win);
}

/// The share of closes after which the Prince's side `has_won`.
fn simulated(game: &Tsuke, has_won: impl Fn(&Tsuke) -> bool) -> f64 {
    let mut dice = FastRng::new(3);
    let wins = (0..2000).filter(|_| {
        let mut game = game.clone();
        game.close(game.windows()[0].id, &mut Step::unwatched(&mut dice));
        has_won(&game)
    });
    wins.count() as f64 / 2000.0
}

#[test]
fn the_odds_match_the_game_as_it_is_played() {
    let mut game = started(GLEN, 2);
    edit(&mut game, "Yotaro", "at", "Castle");
    for seat in [PRINCE, LORD] {
        order(&mut game, seat, &Command::new("stance").with("withdraw_body", 0));
    }
    let mut duel = game.clone();
    order(&mut duel, PRINCE, &Command::new("duel").with("target", "Kenshin"));
    let [prince, lord] = duel.board.leaders;
    let exact = odds::duel(
        Melee::between(&duel.board, &Melee::camps(&duel.board, prince, None, lord, None, &[])),
        odds::MAX_STEPS,
    );
    let share = simulated(&duel, |game| {
        game.outcome().is_some_and(|outcome| outcome.winners == [SideId(0)])
    });
    assert!((exact.unwrap().win - share).abs() < 0.035, "{exact:?} against {share}");

    edit(&mut game, "Yotaro", "troops", "11");
    order(&mut game, PRINCE, &Command::new("battle"));
    let (exact, share) = (
        odds::battle(&game.board.options, 11, 10).unwrap().win,
        simulated(&game, |game| game.board.total(Team::Prince) > 0),
    );
    assert!(exact < 0.95 && (exact - share).abs() < 0.035, "{exact} against {share}");
}

/// A GM's edit or spawn, of any piece, at any moment.
fn meddle(game: &mut Tsuke, rng: &mut FastRng, dice: &mut FastRng) {
    let (pieces, mut record) = (game.pieces(), Record::default());
    let (piece, other) = (rng.choose(&pieces).unwrap(), rng.choose(&pieces).unwrap());
    let values = [
        "1", "3", "12", "Prince", "Lord", "none", "active", "slain", "true", "Castle", "Ford",
        "Market",
    ];
    let (field, value) = (rng.choose(piece.fields).unwrap(), rng.choose(&values).unwrap());
    let (mut edited, mut step) = (game.clone(), Step::new(dice, &mut record, 60));
    if *value != "slain" || !game.board.leaders.iter().any(|id| game.board.name(*id) == piece.name)
    {
        *game = edited
            .edit(piece.id, field, value, &mut step)
            .map_or_else(|_| game.clone(), |()| edited);
    }
    let spawn = Command::new("spawn").with("encounter", &piece.name).with("at", &other.name);
    let view = game.view(Viewer::Gm);
    for order in Tsuke::read(&view, &spawn).into_iter().chain(Tsuke::orders(&view).pop()).take(1) {
        game.apply(Actor::Gm, &order, &mut step);
    }
}

#[test]
fn live_games_with_a_meddling_gm_stay_sound() {
    let mut live_rounds = 0;
    for_seeds(40, |seed| {
        let (mut game, mut rng, mut dice) =
            (started(GLEN, 4), FastRng::new(seed), FastRng::new(!seed));
        (game.board.options.fights, game.board.options.days) = (Fights::Live, 12);
        edit(&mut game, "Yotaro", "at", "Ford");
        edit(&mut game, "Yotaro", "troops", "12");
        while let Some(window) = game.windows().pop() {
            live_rounds += u32::from(!window.is_turn());
            for seat in window.waits_for.iter().flat_map(|seat| [*seat; 2]) {
                let view = game.view(Viewer::Seat(seat));
                assert_eq!(Tsuke::guess(&view, &mut rng).view(Viewer::Seat(seat)), view);
                let orders = Tsuke::orders(&view);
                let labels: Vec<_> = orders
                    .iter()
                    .map(|it| Tsuke::label(&view, it))
                    .map(|it| (it.menu, it.text))
                    .collect();
                let is_twin = |(at, label)| {
                    labels[..at].contains(label) && label.0.as_deref() == Some("Troops and pace…")
                };
                assert!(!labels.iter().enumerate().any(is_twin), "{labels:?}");
                if let Some(order) = Tsuke::random(&view, &mut rng) {
                    assert!(!Tsuke::receipt(&view, &order).is_empty());
                    game.apply(
                        Actor::Seat(seat),
                        &order,
                        &mut Step::new(&mut dice, &mut Record::default(), 60),
                    );
                }
            }
            (0..3).for_each(|_| meddle(&mut game, &mut rng, &mut dice));
            if game.outcome().is_none() {
                close(&mut game, &mut dice);
            }
            let board = &game.board;
            for contingent in &board.contingents {
                let is_led = |id: PersonId| {
                    board[id].fights_for(contingent.team) && board[id].spot == contingent.spot
                };
                assert!(
                    contingent.troops > 0 && contingent.holder.is_none_or(is_led),
                    "seed {seed}: {contingent:?}"
                );
            }
            assert!(
                board
                    .people
                    .iter()
                    .all(|it| !it.is_active() || it.team.is_none() || it.spot != Spot::Nowhere)
            );
        }
        assert!(game.outcome().is_some());
    });
    assert!(live_rounds > 20, "only {live_rounds} live rounds");
}

fn links(view: &View) -> Vec<Link<Order>> {
    let link = |entry| if let MenuEntry::Link(link) = entry { Some(link) } else { None };
    Tsuke::menu(view).into_iter().filter_map(link).collect()
}

#[test]
fn a_link_opens_what_its_old_order_did_and_a_forged_one_opens_nothing() {
    let mut game = started(GLEN, 2);
    edit(&mut game, "Castle", "garrison_lord", "5");
    let top = game.view(Viewer::Seat(LORD));
    assert!(links(&top).len() >= 3);
    for link in links(&top).into_iter().filter(|link| link.format_1_order.is_some()) {
        let (mut linked, mut ordered) = (game.view(Viewer::Seat(LORD)), game.clone());
        Tsuke::open_menu(&mut linked, &link.to);
        let (order, mut dice) = (link.format_1_order.unwrap(), FastRng::new(0));
        ordered.apply(Actor::Seat(LORD), &order, &mut Step::unwatched(&mut dice));
        assert_ne!(Tsuke::menu(&linked), Tsuke::menu(&top));
        assert_eq!(Tsuke::menu(&linked), Tsuke::menu(&ordered.view(Viewer::Seat(LORD))));
    }
    let enemy = game.board.leader(Team::Prince).id.piece();
    for forged in [
        vec![0, 0, enemy],
        vec![1, 1, 9_999],
        vec![0, 7, 0],
        vec![0, 2, 4],
        vec![0, 2, enemy],
        vec![0, 0, u32::MAX],
    ] {
        let mut view = game.view(Viewer::Seat(LORD));
        Tsuke::open_menu(&mut view, &MenuId::new(forged));
        assert_eq!(view, top);
    }
}

#[test]
fn each_offered_action_can_be_typed_with_its_own_names() {
    let mut game = started(GLEN, 2);
    edit(&mut game, "Castle", "garrison_lord", "5");
    let (view, mut typed) = (game.view(Viewer::Seat(LORD)), 0);
    for offer in Tsuke::offers(&view).into_iter().filter(|offer| offer.verb == Some("move")) {
        let command = Command::new("move").with("unit", offer.piece.unwrap());
        let command = command.with("to", offer.target.unwrap().name());
        assert_eq!(Tsuke::read(&view, &command), Ok(offer.order));
        typed += 1;
    }
    let units = view.board.units(view.player().unwrap()).len();
    assert_eq!(typed, units * (view.board.land.towns.len() - 1));
}

#[test]
fn orders_that_no_command_gives_are_illegal_too() {
    let game = started(GLEN, 2);
    let (view, [prince, lord]) = (game.view(Viewer::Seat(LORD)), game.board.leaders);
    let ford = game.board.land.find("Ford").unwrap();
    let cases: [(Order, Illegal); 6] = [
        (Order::Plan(Unit::Person(prince), Act::REST), UnitError::NotAFriend(prince).into()),
        (Order::Cancel(Unit::Person(lord)), UnitError::NoOrder(Unit::Person(lord)).into()),
        (Order::Plan(Unit::Garrison(ford), Act::Wait), UnitError::NoGarrison(ford).into()),
        (Order::Use { by: lord, slot: 9, on: lord }, FreeError::NoSuchItem.into()),
        (Order::Answer(Answer::Withdraw), TurnError::NoFight.into()),
        (Order::Take { from: prince, slot: 0 }, TurnError::OnlyGm.into()),
    ];
    for (order, illegal) in cases {
        assert_eq!(Tsuke::check(&view, &order), Err(illegal));
    }
}

#[test]
fn offers_are_legal() {
    crate::rules::skeleton::laws::offers_are_legal::<Tsuke>();
}

#[test]
fn greedy_beats_random_from_either_side() {
    let game = open(Tsuke::INFO.scenarios[0].text).unwrap();
    let wins = (0..20).filter(|seed| {
        let side = SideId(*seed as u8 % 2);
        let mut players = [Strength::Random; 2];
        players[side.index()] = Strength::Greedy;
        self_play(game.clone(), &players, Effort::samples(0), *seed)
            .unwrap()
            .outcome
            .unwrap()
            .winners
            == [side]
    });
    assert!(wins.count() >= 18);
}

#[test]
fn a_scenarios_errors_come_together_with_their_lines() {
    let changes = [
        ("{ name = \"Mill\" }", "{ name = \"Mill\", capital = true }", 10, "second capital"),
        ("\"Hamlet\", \"Cave\"", "\"Hamlet\", \"Caev\"", 21, "Did you mean Cave?"),
        ("days = 3", "days = 0", 19, "from 1 to 100"),
        ("body = 8", "body = 4000000000", 27, "from 1 to 999"),
        ("side = \"Lord\", at", "side = \"Shogun\", at", 29, "Write Prince or Lord."),
        ("name = \"Sasuke\"", "name = \"HANBEI\"", 42, "already a character"),
    ];
    let errors =
        open(&changes.iter().fold(GLEN.to_owned(), |text, (old, new, ..)| text.replace(old, new)))
            .unwrap_err();
    assert_eq!(errors.len(), changes.len(), "{errors:?}");
    for (_, _, line, words) in changes {
        assert!(
            errors.iter().any(|it| it.line == Some(line) && it.to_string().contains(words)),
            "{words}: {errors:?}"
        );
    }
    let cut_off = open(&GLEN.replace("\"Hamlet\", \"Cave\"", "\"Hamlet\", \"Ford\"")).unwrap_err();
    assert_eq!(
        cut_off[0].to_string(),
        "Line 12: Cave cannot be reached from Castle. Add a road to it."
    );
    assert!(open(&GLEN.replace("at = \"Camp\"", "at = \"CÁMP\"")).is_ok());
}

#[test]
fn the_manuals_example_can_be_played() {
    let example = Tsuke::INFO
        .rulebook
        .split("```toml")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    let played =
        self_play(open(example).unwrap(), &[Strength::Greedy], Effort::samples(0), 1).unwrap();
    assert!(played.outcome.is_some());
}

#[test]
fn a_huge_province_is_drawn_near_the_viewer_and_offered_whole() {
    let mut text =
        GLEN.replace("towns = [", "towns = [\nTOWNS").replace("roads = [", "roads = [\nROADS");
    let towns: String = (0..300).map(|n| format!("{{ name = \"Post {n}\" }},")).collect();
    let road = |n| {
        format!(
            "{{ between = [\"Post {n}\", \"{}\"] }},",
            if n == 0 { "Mill".into() } else { format!("Post {}", n - 1) }
        )
    };
    text = text.replace("TOWNS", &towns).replace("ROADS", &(0..300).map(road).collect::<String>());
    let mut view = started(&text, 2).view(Viewer::Seat(PRINCE));
    let drawn = |near| plain(&Tsuke::map(&view, near).unwrap().svg);
    assert!(drawn(None).contains("Shrine") && !drawn(None).contains("Post 299"));
    assert!(drawn(Some("Post 290")).contains("Post 299"));
    let far = links(&view).into_iter().find(|link| link.format_1_order == Some(Order::LookFar));
    Tsuke::open_menu(&mut view, &far.unwrap().to);
    assert!(Tsuke::menu(&view).len() > 300);
}
