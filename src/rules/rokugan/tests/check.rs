//! Orders that no command gives, but that the one test of legality must still judge.

use super::{BORDER, deployed, open, started};
use crate::rules::dice::FastRng;
use crate::rules::rokugan::Rokugan;
use crate::rules::rokugan::check::Illegal;
use crate::rules::rokugan::order::{Act, Order};
use crate::rules::rokugan::state::{
    Answer, ArmyId, Battles, March, ProvinceId, Report, Sealed, Tactic,
};
use crate::rules::seam::{Command, Rules, Seat, Step, Viewer};
use crate::rules::skeleton::Check;

const DAIMYO: Viewer = Viewer::Seat(Seat(0));
/// The Warlord of Lion 1.
const WARLORD: Viewer = Viewer::Seat(Seat(1));
const LION: [ArmyId; 2] = [ArmyId(0), ArmyId(1)];
const SCORPION: [ArmyId; 2] = [ArmyId(3), ArmyId(4)];

fn setting_up() -> Rokugan {
    started(open(BORDER).unwrap(), &[0, 1], &["daimyo", "warlord"])
}

/// Lion 1 and Scorpion 1 in a battle.
fn battle(battles: Battles) -> Rokugan {
    let mut game = deployed(setting_up());
    game.public.options.battles = battles;
    game.board.token_mut(SCORPION[0]).at = game.board.token(LION[0]).at;
    let (lion, mut dice) = (game.pieces()[0].id, FastRng::new(0));
    game.edit(lion, "status", "fighting", &mut Step::unwatched(&mut dice)).unwrap();
    game.clashes[0].fight.seated.sort_by_key(|fighter| fighter.army);
    game
}

fn judge(game: &Rokugan, viewer: Viewer, order: Order) -> Result<(), Illegal> {
    Rokugan::check(&game.view(viewer), &order)
}

#[test]
fn a_daimyo_orders_only_what_is_theirs() {
    let (before, after) = (setting_up(), deployed(setting_up()));
    let sealed = Sealed { army: Some(LION[0]), words: String::new(), reading: Ok(March::Stand) };
    let cases = [
        (&before, Order::Share([3, 1, 0]), Illegal::SharesDoNotAddUp),
        (&before, Order::Share([u32::MAX, 4, 0]), Illegal::SharesDoNotAddUp),
        (&before, Order::Appoint { army: LION[0], warlord: Seat(3) }, Illegal::NotCommander),
        (&after, Order::Share([1, 1, 1]), Illegal::AlreadyDeployed),
        (&after, Order::March { army: SCORPION[0], march: March::Stand }, Illegal::NotOwnArmy),
        (&after, Order::Sealed(sealed), Illegal::NotStrict),
        (&after, Order::Cancel(LION[0]), Illegal::NothingToCancel),
        (&after, Order::Answer { at: ProvinceId(0), veto: None }, Illegal::NothingToCancel),
        (&after, Order::SendBack { army: SCORPION[1], count: 1 }, Illegal::NotOwnArmy),
    ];
    for (game, order, why) in cases {
        assert_eq!(judge(game, DAIMYO, order), Err(why));
    }
}

#[test]
fn an_act_must_fit_its_battle() {
    let (dice, table) = (battle(Battles::Dice), battle(Battles::Table));
    let attack = |target, tactic| Act::Attack { target, tactic };
    let report = |winner, loser| Act::Report(Report::elimination(winner, loser));
    let confirmed = Report { unconfirmed: Vec::new(), ..Report::elimination(LION[0], SCORPION[0]) };
    let cases = [
        (&dice, attack(SCORPION[0], None), Ok(())),
        (&dice, attack(SCORPION[1], None), Err(Illegal::NotOpponent(SCORPION[1]))),
        (&dice, attack(SCORPION[0], Some(Tactic::Spears)), Err(Illegal::NoTactics)),
        (&dice, Act::Meet(Answer::Truce), Err(Illegal::BattleHasBegun)),
        (&table, report(LION[0], SCORPION[0]), Ok(())),
        (&table, report(LION[0], SCORPION[1]), Err(Illegal::ReportDoesNotFit)),
        (&table, report(LION[1], SCORPION[0]), Err(Illegal::ReportDoesNotFit)),
        (&table, Act::Report(confirmed), Err(Illegal::ReportDoesNotFit)),
    ];
    for (game, act, expected) in cases {
        assert_eq!(judge(game, WARLORD, Order::Fight { army: LION[0], act }), expected);
    }
    let truce = |army| Order::Fight { army, act: Act::Truce };
    assert_eq!(judge(&table, WARLORD, truce(SCORPION[0])), Err(Illegal::NotLed));
    assert_eq!(judge(&table, Viewer::Gm, truce(LION[0])), Err(Illegal::GmInFight));
}

#[test]
fn no_refusal_or_suggestion_crosses_the_wall() {
    let game = battle(Battles::Dice);
    let own = Rokugan::INFO.verbs.iter().map(|verb| verb.name);
    let shared = Rokugan::INFO.shared.iter().map(|shared| shared.verb);
    let options = ["unit", "to", "then", "province", "near", "target", "winner", "loser", "spare"];
    for verb in own.chain(shared).chain(["odds", "map"]) {
        let misspelt =
            options[1..].iter().fold(Command::new(verb), |it, key| it.with(key, "Akodoo"));
        let answers = |viewer| {
            let view = game.view(viewer);
            let suggested = options.map(|option| Rokugan::suggest(&view, &misspelt, option));
            let refusal = Rokugan::read(&view, &misspelt).err().map(|why| why.to_string());
            format!("{suggested:?} {refusal:?}").replace("Akodoo", "")
        };
        let (warlord, daimyo) = (answers(WARLORD), answers(DAIMYO));
        let provinces = &game.public.land.provinces;
        assert!(provinces.iter().all(|it| !warlord.contains(&it.name)), "{verb}: {warlord}");
        assert!(!daimyo.contains("Scorpion 1"), "{verb}: {daimyo}");
    }
}
