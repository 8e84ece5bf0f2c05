//! The wall (R2, R3), checked after every step of whole games with random GM edits.

use std::cell::Cell;

use super::{BORDER, BUILT_IN, deployed, open, started};
use crate::property::for_seeds;
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{Battles, Options, Phase, Pick, Role, RoomKind, Stage};
use crate::rules::rokugan::view::View;
use crate::rules::seam::{
    Actor, Asides, Audience, Manner, Part, Record, Rules, Seat, Step, Viewer, Window, WindowId,
};
use crate::rules::skeleton::Check;

/// What brought a step about.
enum Cause {
    Edit,
    Close(WindowId),
    Order(Option<Order>),
}

/// One step, with the game before and after it.
struct Played<'a> {
    before: &'a Rokugan,
    game: &'a Rokugan,
    cause: Cause,
    record: &'a Record,
    manners: &'a [(usize, Manner)],
}

/// Plays one step: a GM's edit, an order, or a close.
fn advance(game: &mut Rokugan, rng: &mut FastRng, step: &mut Step) -> Cause {
    if rng.chance(0.06) {
        let pieces = game.pieces();
        let piece = &pieces[rng.below(9)];
        let place = game.public.land.provinces[rng.below(6)].name.clone();
        let value = *rng
            .choose(&["none", "free", "meeting", "fighting", "defeated", "2", &place, &place])
            .unwrap();
        let mut edited = game.clone();
        if edited.edit(piece.id, rng.choose(piece.fields).unwrap(), value, step).is_ok() {
            *game = edited;
        }
        return Cause::Edit;
    }
    let windows = game.windows();
    let window: &Window = rng.choose(&windows).unwrap();
    let Some(&seat) = rng.choose(&window.waits_for).filter(|_| !rng.chance(0.08)) else {
        game.close(window.id, step);
        return Cause::Close(window.id);
    };
    let view = game.view(Viewer::Seat(seat));
    let order =
        if rng.chance(0.5) { Rokugan::greedy(&view, rng) } else { Rokugan::random(&view, rng) };
    if let Some(order) = &order {
        game.apply(Actor::Seat(seat), order, step);
    }
    Cause::Order(order)
}

fn play(check: impl Fn(&Rokugan, &Record, &mut FastRng)) {
    play_steps(|played, rng| check(played.game, played.record, rng));
}

fn play_steps(check: impl Fn(Played, &mut FastRng)) {
    let mut battles = 0;
    for_seeds(24, |seed| {
        let (text, clans): (_, &[u8]) =
            if seed % 4 == 0 { (BUILT_IN, &[2, 3, 4, 6]) } else { (BORDER, &[0, 1]) };
        let mut game = open(text).unwrap();
        let kind = if seed % 3 == 1 { Battles::Table } else { Battles::Dice };
        game.public.options = Options {
            battles: kind,
            tactics: seed % 2 == 0,
            withdrawal: true,
            turns: 6,
            ..game.public.options
        };
        let mut game = started(game, clans, &["daimyo", "karo", "warlord", "warlord"]);
        let (mut dice, mut rng) = (FastRng::new(seed), FastRng::new(!seed));
        while game.public.phase != Phase::Over {
            let (before, mut record, mut asides) =
                (game.clone(), Record::default(), Asides::default());
            let step = &mut Step::new(&mut dice, &mut record, 900).with_asides(&mut asides);
            let cause = advance(&mut game, &mut rng, step);
            battles += game.clashes.iter().filter(|clash| !clash.fight.is_meeting()).count();
            if game.public.phase != Phase::Over {
                let (before, record, manners) = (&before, &record, &asides.manners[..]);
                check(Played { before, game: &game, cause, record, manners }, &mut rng);
            }
        }
    });
    assert!(battles > 500, "the games saw too little fighting to prove anything: {battles}");
}

/// All the text that a viewer can ask for.
fn answers(view: &View) -> String {
    let labels: Vec<_> =
        Rokugan::orders(view).iter().map(|order| Rokugan::label(view, order)).collect();
    format!(
        "{:?} {:?} {:?} {:?} {labels:?}",
        Rokugan::coach(view),
        Rokugan::status(view),
        Rokugan::brief(view),
        Rokugan::given(view)
    )
}

fn assert_no_battle(text: &str) {
    for word in ["Force", "attack", "attle", "ruce", "eliminat"] {
        assert!(!text.contains(word), "{word} in {text}");
    }
}

#[test]
fn nothing_crosses_the_wall() {
    play(|game, record, rng| {
        let land = &game.public.land;
        let places = |text: &str| {
            land.province_ids()
                .filter(|at| text.contains(land.province_name(*at)))
                .collect::<Vec<_>>()
        };
        for event in &record.events {
            let text = format!("{:?}", event.card);
            match event.to {
                Audience::All => panic!("the public channel is told {text}"),
                Audience::Room(room) => match RoomKind::of(room).unwrap() {
                    RoomKind::War | RoomKind::Camp(_) => assert_eq!(places(&text), [], "{text}"),
                    _ => assert_no_battle(&text),
                },
                Audience::Seat(seat) => match game.public.member(seat).unwrap().role {
                    Role::Warlord => assert_eq!(places(&event.card.lines.concat()), [], "{text}"),
                    _ => assert_no_battle(&text),
                },
                Audience::Gm | Audience::Chronicle => {}
            }
        }
        assert!(record.maps.iter().all(|to| *to == RoomKind::Map.audience()));
        let member = rng.choose(&game.public.members).unwrap();
        let view = game.view(Viewer::Seat(member.seat));
        assert!(view.courts.iter().all(|(clan, _)| *clan == member.clan));
        match member.role {
            Role::Daimyo => {
                assert!(view.war_room.is_none());
                assert_no_battle(&answers(&view));
            }
            Role::Warlord => {
                assert!(
                    view.board.is_none() && view.courts.is_empty() && view.questions.is_empty()
                );
                let own: Vec<_> = view
                    .led()
                    .filter_map(|army| game.clash_of(army))
                    .map(|clash| clash.at)
                    .collect();
                assert!(Rokugan::card_map(&view).is_err());
                assert_eq!(places(&Rokugan::primer(&view).unwrap().concat()), []);
                assert!(places(&answers(&view)).iter().all(|at| own.contains(at)));
            }
            Role::Karo => assert!(
                view.board.is_some()
                    && view.war_room.is_some()
                    && Rokugan::orders(&view).is_empty()
            ),
        }
        let public = game.view(Viewer::Public);
        assert!(public.board.is_none() && public.war_room.is_none() && public.courts.is_empty());
    });
}

/// Whether an audience is on the war room's side of the wall. A Karo and the GM are on both.
fn is_war_side(game: &Rokugan, to: Audience) -> Option<bool> {
    match to {
        Audience::Room(room) => {
            Some(matches!(RoomKind::of(room)?, RoomKind::War | RoomKind::Camp(_)))
        }
        Audience::Seat(seat) => match game.public.member(seat)?.role {
            Role::Karo => None,
            role => Some(role == Role::Warlord),
        },
        Audience::All | Audience::Gm | Audience::Chronicle => None,
    }
}

/// The names of the posts that are live.
fn running(game: &Rokugan) -> Vec<String> {
    game.windows().iter().filter_map(|window| game.post_of(window)).collect()
}

#[test]
fn no_edit_and_no_sound_crosses_the_wall() {
    let (alerts, edits) = (Cell::new(0), Cell::new(0));
    play_steps(|Played { before, game, cause, record, manners }, _| {
        let changed = |to: Audience| before.view(to.viewer()) != game.view(to.viewer());
        for to in record.events.iter().map(|event| event.to) {
            match (&cause, is_war_side(game, to)) {
                // A battle reaches the map room only where it changes what is seen there.
                (Cause::Order(Some(Order::Fight { .. })), Some(false)) => assert!(changed(to)),
                (Cause::Close(id), Some(false)) if Some(*id) != before.public.window_id() => {
                    assert!(changed(to));
                }
                (Cause::Order(Some(Order::March { .. } | Order::Answer { .. })), _) => {
                    panic!("{to:?} hears of a secret order");
                }
                _ => {}
            }
        }
        // A secret answer that settles nothing edits no post.
        if let Cause::Order(Some(Order::Fight { army, act: Act::Meet(_) | Act::Pick(_) })) = cause {
            let window = |game: &Rokugan| game.clash_of(army).map(|it| it.fight.window_id(it.at));
            assert!(window(before) != window(game) || record.events.is_empty());
        }
        for (index, manner) in manners {
            let to = record.events[*index].to;
            if manner.alerts {
                assert!(matches!(to, Audience::Seat(_) | Audience::Gm), "{to:?}");
                alerts.set(alerts.get() + 1);
            }
            if manner.post.is_some() {
                assert_eq!(is_war_side(game, to), Some(true), "{to:?}");
                edits.set(edits.get() + 1);
            }
        }
        // The deadline that ends a live post names its province.
        for window in game.windows().iter().filter(|window| !window.shown_to.is_empty()) {
            assert_eq!(window.shown_to, [RoomKind::Map.audience()]);
            assert_eq!(Some(window.id), game.public.window_id());
        }
    });
    assert!(alerts.get() > 50 && edits.get() > 500, "{alerts:?} {edits:?}");
}

#[test]
fn a_clash_keeps_one_post_which_no_later_one_shares() {
    play_steps(|Played { before, game, record, manners, .. }, _| {
        let (was, is) = (running(before), running(game));
        let post = |game: &Rokugan, at| {
            let id = game.clashes.iter().find(|it| it.at == at)?.fight.window_id(at)?;
            game.post_of(game.windows().iter().find(|window| window.id == id)?)
        };
        for (index, manner) in manners.iter().filter(|(_, it)| it.part == Part::Lead) {
            let (name, title) = (manner.post.as_ref().unwrap(), &record.events[*index].card.title);
            assert!(!(title.starts_with('🏁') && is.contains(name)), "{title} is still live");
        }
        // A turn's close may end a clash and begin another in its province.
        if before.public.turn == game.public.turn && before.public.phase == Phase::Orders {
            for clash in &game.clashes {
                if let (Some(old), Some(new)) = (post(before, clash.at), post(game, clash.at)) {
                    assert_eq!(old, new, "{was:?} {is:?}");
                }
            }
        }
    });
}

#[test]
fn answers_and_tactics_stay_secret() {
    play(|game, _, rng| {
        let view = game.view(Viewer::Seat(rng.choose(&game.public.members).unwrap().seat));
        let is_mine = |army| view.led().any(|own| own == army);
        for seen in view.clashes() {
            match seen.fight.stage {
                Stage::Meeting => {
                    assert!(
                        seen.fight.seated.iter().all(|it| it.answer.is_none() || is_mine(it.army))
                    );
                }
                Stage::Round(round) => {
                    assert!(
                        round
                            .armies
                            .iter()
                            .zip(round.picks)
                            .all(|(army, it)| it == Pick::Open || is_mine(*army))
                    );
                }
                Stage::Go | Stage::Table { .. } => {}
            }
        }
    });
}

#[test]
fn the_map_and_the_clashes_agree_and_a_guess_fits_its_view() {
    play(|game, _, rng| {
        for army in game.public.armies() {
            let (token, clash) = (game.board.token(army), game.clash_of(army));
            assert_eq!(if token.held { token.at } else { None }, clash.map(|clash| clash.at));
        }
        let viewer = Viewer::Seat(rng.choose(&game.public.members).unwrap().seat);
        let view = game.view(viewer);
        assert_eq!(Rokugan::guess(&view, rng).view(viewer), view);
    });
}

#[test]
fn all_that_a_card_shows_is_legal_and_among_the_offers() {
    play(|game, _, rng| {
        let seat = Viewer::Seat(rng.choose(&game.public.members).unwrap().seat);
        let view = game.view(if rng.chance(0.1) { Viewer::Gm } else { seat });
        let offered: Vec<_> = Rokugan::offers(&view).into_iter().map(|offer| offer.order).collect();
        for order in Rokugan::orders(&view) {
            assert!(offered.contains(&order), "{order:?}");
            assert_eq!(Rokugan::check(&view, &order), Ok(()), "{order:?}");
        }
    });
}

#[test]
fn plans_are_drawn_for_their_own_court_alone_and_sealed_orders_for_nobody() {
    let viewers = [0, 1, 2, 3]
        .map(|seat| Viewer::Seat(Seat(seat)))
        .into_iter()
        .chain([Viewer::Room(RoomKind::Map.id())]);
    let maps = |game: &Rokugan| {
        viewers.clone().map(|it| Rokugan::map(&game.view(it), None).unwrap()).collect::<Vec<_>>()
    };
    let changed = |mut game: Rokugan, line: &str| {
        let before = maps(&game);
        let order = Rokugan::read_line(&game.view(Viewer::Seat(Seat(0))), line).unwrap().unwrap();
        game.apply(Actor::Seat(Seat(0)), &order, &mut Step::unwatched(&mut FastRng::new(0)));
        before.iter().zip(maps(&game)).map(|(before, after)| *before != after).collect::<Vec<_>>()
    };
    let mut game = started(open(BORDER).unwrap(), &[0, 1], &["daimyo", "karo", "warlord"]);
    assert_eq!(changed(game.clone(), "1 Akodo"), [true, true, false, false, false]);
    assert_eq!(changed(deployed(game.clone()), "1 move Ikoma"), [true, true, false, false, false]);
    game.public.options.strict_orders = true;
    assert_eq!(changed(deployed(game), "1 move Ikoma"), [false; 5]);
}
