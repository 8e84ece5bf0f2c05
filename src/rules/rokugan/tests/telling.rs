//! Warnings, help, notifications and the ending.

use super::{BORDER, BUILT_IN, deployed, open, started};
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{ArmyId, Battles, Report, Token};
use crate::rules::seam::{
    Actor, Asides, Audience, Record, Rules, Score, Seat, SideId, Step, Viewer,
};
use crate::text::plain;

/// Lion's seats come first, and then Scorpion's.
fn border(roles: &[&str]) -> Rokugan {
    deployed(started(open(BORDER).unwrap(), &[0, 1], roles))
}

fn put(game: &mut Rokugan, army: u8, province: &str) {
    let at = game.public.land.find_province(province).unwrap();
    *game.board.token_mut(ArmyId(army)) = Token::free_in(at);
}

fn read(game: &Rokugan, seat: Seat, line: &str) -> Order {
    Rokugan::read_line(&game.view(Viewer::Seat(seat)), line).unwrap().unwrap()
}

fn give(game: &mut Rokugan, seat: Seat, order: &Order) {
    game.apply(Actor::Seat(seat), order, &mut Step::unwatched(&mut FastRng::new(0)));
}

/// Closes the last of the open windows.
fn close(game: &mut Rokugan) -> (Record, Asides) {
    let (mut record, mut asides) = (Record::default(), Asides::default());
    let (id, mut dice) = (game.windows().pop().unwrap().id, FastRng::new(1));
    game.close(id, &mut Step::new(&mut dice, &mut record, 900).with_asides(&mut asides));
    (record, asides)
}

fn warning(game: &Rokugan, seat: Seat, order: &Order) -> Option<String> {
    Rokugan::warning(&game.view(Viewer::Seat(seat)), order)
}

#[test]
fn a_capture_that_would_end_the_war_asks_both_daimyo_first() {
    let mut game = border(&["daimyo"]);
    put(&mut game, 0, "Bayushi");
    let capture = read(&game, Seat(0), "1 capture");
    let label = Rokugan::label(&game.view(Viewer::Seat(Seat(0))), &capture);
    assert_eq!(label.text, "1: capture Bayushi (capital)");
    let at = game.board.token(ArmyId(0)).at.unwrap();
    let [allow, veto] = [false, true].map(|veto| Order::Answer { at, veto: Some(veto) });
    game.public.options.provinces_to_win = Some(5);
    assert_eq!([warning(&game, Seat(0), &capture), warning(&game, Seat(1), &allow)], [None, None]);
    game.public.options.provinces_to_win = Some(4);
    assert!(warning(&game, Seat(0), &capture).unwrap().contains("ends the war"));
    give(&mut game, Seat(0), &capture);
    close(&mut game);
    assert!(warning(&game, Seat(1), &allow).unwrap().contains("Lion would hold enough"));
    assert_eq!(warning(&game, Seat(1), &veto), None);
}

#[test]
fn only_a_report_of_ones_own_loss_asks_first() {
    let mut game = border(&["daimyo", "warlord"]);
    game.public.options.battles = Battles::Table;
    let report = |winner, loser| {
        let act = Act::Report(Report::elimination(ArmyId(winner), ArmyId(loser)));
        warning(&game, Seat(1), &Order::Fight { army: ArmyId(0), act })
    };
    assert!(report(3, 0).unwrap().contains("your own Lion 1"));
    assert_eq!(report(0, 3), None);
}

#[test]
fn a_lost_province_notifies_its_daimyo_alone_and_counts_for_the_taker() {
    let mut game = border(&["daimyo"]);
    game.public.options.provinces_to_win = Some(6);
    put(&mut game, 0, "Soshi");
    put(&mut game, 5, "Bayushi");
    let capture = read(&game, Seat(0), "1 capture");
    give(&mut game, Seat(0), &capture);
    let (record, asides) = close(&mut game);
    let alerts = asides.manners.iter().filter(|(_, manner)| manner.alerts);
    let alerts: Vec<_> =
        alerts.map(|(it, _)| (record.events[*it].to, &*record.events[*it].card.title)).collect();
    assert_eq!(alerts, [(Audience::Seat(Seat(1)), "You have lost Soshi")]);
    let feats: Vec<_> = asides.feats.iter().map(|it| (it.seat, it.score, it.amount)).collect();
    assert_eq!(feats, [(Some(Seat(0)), Score::PlacesTaken, 1)]);
    let reckoning = game.reckoning();
    assert_eq!(reckoning.standings[0], (SideId(0), "4 provinces, 1 capital".to_owned()));
    assert_eq!(reckoning.fates[1].1, "Under you, Scorpion went from 3 to 2 provinces.");
}

#[test]
fn a_battle_counts_no_more_losses_than_an_army_had() {
    let mut game = border(&["daimyo"]);
    put(&mut game, 0, "Bayushi");
    game.strength_mut(ArmyId(0)).force = Some(100);
    let had = game.force(ArmyId(3));
    let (_, asides) = close(&mut game);
    let total = |side, score| {
        let own = asides.feats.iter().filter(|it| (it.side, it.score) == (SideId(side), score));
        own.map(|feat| feat.amount).sum::<u32>()
    };
    assert_eq!([total(1, Score::Lost), total(0, Score::Felled)], [had, had]);
    assert_eq!([total(0, Score::FightsWon), total(1, Score::FightsWon)], [1, 0]);
}

#[test]
fn the_primers_example_is_legal_and_the_coach_names_a_control_on_the_card() {
    let mut game = started(open(BUILT_IN).unwrap(), &[0, 1, 2, 3, 4, 5, 6, 7], &["daimyo"]);
    let mut rng = FastRng::new(5);
    for _ in 0..4 {
        for seat in (0..8).map(Seat) {
            let view = game.view(Viewer::Seat(seat));
            let primer = plain(&Rokugan::primer(&view).unwrap().concat());
            let example = primer.split("as text: ").nth(1).unwrap().split('.').next().unwrap();
            if ArmyId::of(view.me.unwrap().clan).iter().any(|army| !game.is_gone(*army)) {
                read(&game, seat, example);
            }
            let tip = plain(&Rokugan::coach(&view).unwrap());
            let item = tip.split("pick ").nth(1).and_then(|rest| rest.split([' ', '.']).next());
            let mut labels =
                Rokugan::orders(&view).into_iter().map(|it| Rokugan::label(&view, &it));
            match item {
                Some(item) => assert!(labels.any(|label| label.text.contains(item)), "{tip}"),
                None => assert!(tip.contains("Ready"), "{tip}"),
            }
            for _ in 0..3 {
                if let Some(order) = Rokugan::greedy(&game.view(Viewer::Seat(seat)), &mut rng) {
                    give(&mut game, seat, &order);
                }
            }
        }
        let turn = game.public.turn;
        while game.public.turn == turn {
            close(&mut game);
        }
    }
}
