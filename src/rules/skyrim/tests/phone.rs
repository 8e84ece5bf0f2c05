//! What a phone shows: a round's post, notifications, warnings and the card's map.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{built_in, started};
use crate::rules::dice::FastRng;
use crate::rules::kit::canvas::WIDTH;
use crate::rules::seam::{
    Actor, Asides, Audience, Card, Command, Manner, Part, Record, Rules, Score, Step, Viewer,
};
use crate::rules::skyrim::info::INFO;
use crate::rules::skyrim::order::{Order, TurnStep};
use crate::rules::skyrim::state::{Hold, Sector, Talent};
use crate::rules::skyrim::{Skyrim, View};
use crate::text::{Piece, Span, pieces, plain, spans};

/// What an emoji face takes of Discord's limits.
const FACE: usize = 30;
/// Of a message's 6,000 characters, what the clock below a round leaves.
const ROOM: usize = 5_700;

type Told = Vec<(Audience, Card, Manner)>;

fn view_of(game: &Skyrim, hold: Hold) -> View {
    game.view(Viewer::Seat(game.war[hold].seat.unwrap()))
}

/// Gives an order for whoever has the turn, or ends it.
fn act(game: &mut Skyrim, order: Option<Order>, dice: &mut FastRng) -> (Told, Asides) {
    let (mut record, mut asides) = (Record::default(), Asides::default());
    let step = &mut Step::new(dice, &mut record, 60).with_asides(&mut asides);
    match order {
        Some(order) => {
            game.apply(Actor::Seat(game.war[game.war.player()].seat.unwrap()), &order, step)
        }
        None => game.close(game.windows()[0].id, step),
    }
    let mut manners: BTreeMap<usize, Manner> = asides.manners.iter().cloned().collect();
    let told = record.events.into_iter().enumerate();
    let told = told.map(|(at, it)| (it.to, it.card, manners.remove(&at).unwrap_or_default()));
    (told.collect(), asides)
}

fn play_greedily(game: &mut Skyrim, dice: &mut FastRng) -> (Told, Asides) {
    let order = Skyrim::greedy(&view_of(game, game.war.player()), dice);
    act(game, order, dice)
}

/// A duel in which the first Hold has all the land around the second's capital.
fn siege() -> (Skyrim, [Hold; 2], Sector) {
    let mut game = started(built_in("skyrim-duel"), &mut FastRng::new(1));
    let war = Arc::make_mut(&mut game.war);
    let (me, other) = (war.order[0], war.order[1]);
    let capital = war[other].capital;
    for near in war.map.around(capital).collect::<Vec<_>>() {
        if war.map.is_unclaimed(near) {
            war.set_owner(near, Some(me));
        }
    }
    war[other].warned.set(me, true);
    war[me].talent = Some(Talent::Mason);
    (game, [me, other], capital)
}

/// An upper estimate of a line's length on Discord.
fn length(line: &str) -> usize {
    let length = |piece| match piece {
        Piece::Command => 0,
        Piece::Span(Span::Text(run, style)) => run.chars().count() + 4 * usize::from(style.bold),
        Piece::Small => 3,
        Piece::Span(_) | Piece::Die(..) | Piece::Prose(..) => FACE,
    };
    1 + pieces(line).into_iter().map(length).sum::<usize>()
}

#[test]
fn every_public_line_is_in_its_own_rounds_post_and_that_fits_a_message() {
    for (scenario, rounds) in [("skyrim-small", 20), ("skyrim", 12)] {
        let mut dice = FastRng::new(3);
        let mut game = started(built_in(scenario), &mut dice);
        let (mut round, mut lengths) = (1, BTreeMap::<u32, usize>::new());
        while game.outcome().is_none() && game.round() <= rounds {
            assert_eq!(game.post_of(&game.windows()[0]), Some(format!("round {round}")));
            let (told, _) = play_greedily(&mut game, &mut dice);
            for (to, card, manner) in told {
                if to != Audience::All {
                    assert_eq!(manner.post, None);
                    continue;
                }
                round += u32::from(manner.part == Part::Lead);
                let title = (manner.part == Part::Lead).then(|| format!("Round {round}"));
                assert_eq!(card.title, title.unwrap_or_default());
                assert_eq!(manner.post, Some(format!("round {round}")), "{card:?}");
                *lengths.entry(round).or_default() +=
                    card.lines.iter().map(|line| length(line)).sum::<usize>();
            }
        }
        assert!(lengths.len() > 5 && lengths.values().all(|length| *length < ROOM), "{lengths:?}");
    }
}

#[test]
fn the_attacker_gets_the_dice_and_the_defender_one_notification() {
    let (mut game, [me, other], capital) = siege();
    let war = Arc::make_mut(&mut game.war);
    war.options.auto_end = false;
    let ring: Vec<Sector> = war.map.around(capital).filter(|at| war.owns(me, *at)).collect();
    let outer = ring.iter().flat_map(|at| war.map.around(*at));
    let mut targets: Vec<Sector> = outer.filter(|at| war.map.is_unclaimed(*at)).collect();
    targets = vec![targets[0], targets[targets.len() - 1]];
    targets.iter().for_each(|at| war.set_owner(*at, Some(other)));
    let [attacker, defender] = [me, other].map(|hold| Audience::Seat(war[hold].seat.unwrap()));

    let mut alerts = Vec::new();
    for target in targets {
        Arc::make_mut(&mut game.war).turn.acted.clear();
        let order = Order::Play(TurnStep::Attack { target, unit: None });
        let (told, _) = act(&mut game, Some(order), &mut FastRng::new(1));
        let is_receipt = |(to, card, manner): &(Audience, Card, Manner)| {
            *to == attacker && *manner == Manner::default() && card.lines[1].contains("leads")
        };
        assert!(told.iter().any(is_receipt), "{told:?}");
        alerts.extend(told.into_iter().filter(|(.., manner)| manner.alerts));
    }
    let [(to, card, _)] = &alerts[..] else { panic!("{alerts:?}") };
    assert!(*to == defender && card.title.contains("attacks your"), "{card:?}");
}

#[test]
fn an_attack_on_the_last_capital_says_so_and_asks_first() {
    let (game, [me, _], target) = siege();
    let view = view_of(&game, me);
    let attack = Order::Play(TurnStep::Attack { target, unit: None });
    assert!(Skyrim::label(&view, &attack).text.starts_with("Attack capital"));
    assert!(Skyrim::warning(&view, &attack).unwrap().contains("the war ends"));
    let ultimate = Order::Play(TurnStep::Ultimate { sectors: Vec::new() });
    assert!(Skyrim::warning(&view, &ultimate).unwrap().contains("cannot be put back"));
    assert_eq!(Skyrim::warning(&view, &Order::Play(TurnStep::Castle { leader: None })), None);
}

#[test]
fn the_end_counts_what_was_taken_and_ranks_the_winner_first() {
    let (mut game, _, _) = siege();
    let (mut dice, mut feats) = (FastRng::new(2), Vec::new());
    while game.outcome().is_none() {
        feats.extend(play_greedily(&mut game, &mut dice).1.feats);
    }
    let (winner, reckoning) = (game.outcome().unwrap().winners[0], game.reckoning());
    assert_eq!((reckoning.standings[0].0, reckoning.fates.len()), (winner, 2));
    for score in [Score::FightsWon, Score::PlacesTaken] {
        assert!(feats.iter().any(|feat| feat.side == winner && feat.score == score));
    }
}

#[test]
fn the_primers_example_is_a_legal_move() {
    for scenario in INFO.scenarios {
        assert!(Skyrim::primer(&built_in(scenario.name).view(Viewer::Public)).is_some());
        let game = started(built_in(scenario.name), &mut FastRng::new(1));
        let view = view_of(&game, game.war.player());
        let primer = Skyrim::primer(&view).unwrap().concat();
        let to = spans(&primer).into_iter().find_map(|span| match span {
            Span::Text(run, _) => Some(run.strip_prefix("/move to:")?.to_owned()),
            _ => None,
        });
        assert!(Skyrim::read(&view, &Command::new("move").with("to", to.unwrap())).is_ok());
        assert!(plain(&Skyrim::coach(&view).unwrap()).contains("Pick a talent"));
    }
}

fn number(element: &str, name: &str) -> f64 {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn every_name_on_a_card_is_nine_pixels_tall_on_a_phone() {
    for scenario in INFO.scenarios {
        let mut dice = FastRng::new(4);
        let mut game = started(built_in(scenario.name), &mut dice);
        for round in [1, 4, 8] {
            while game.round() < round && game.outcome().is_none() {
                play_greedily(&mut game, &mut dice);
            }
            for hold in game.war.playing().filter(|_| game.outcome().is_none()) {
                let svg = Skyrim::card_map(&view_of(&game, hold)).unwrap().svg;
                assert_eq!(svg, Skyrim::card_map(&view_of(&game, hold)).unwrap().svg);
                let (width, height) = (number(&svg, "width"), number(&svg, "height"));
                assert!(width <= 800.0 && height <= width, "{width} by {height}");
                let scale = 282.0 / WIDTH;
                let mut names = 0;
                for element in svg.split("<text").skip(1) {
                    let text = element.split(['>', '<']).nth(1).unwrap();
                    if text.contains(char::is_alphabetic) {
                        let size = number(element, "font-size") * scale;
                        assert!(size >= 9.0 && !text.contains('…'), "{text} is {size} px");
                        names += 1;
                    }
                }
                assert!(names > 20 && svg.contains(">You<"), "{hold}: {names} names");
            }
        }
    }
}
