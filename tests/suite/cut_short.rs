//! The log of a fight that was cut short, of one from before there was a limit, and of a forged one.

use gunbai::ledger::{
    Act, Audit, DiceState, Entry, Export, ForcedDice, MAX_EXPORT_BYTES, Roller, perform, replay,
    verify,
};
use gunbai::rules::Registry;
use gunbai::rules::dice::{Cause, Dice};
use gunbai::rules::seam::Step;

use crate::support::{play, table};

/// A war of one close, with a duel between so many a side that would last for 1,500 rounds.
async fn long_duel(size: usize) -> Audit {
    let person = |n: usize| {
        let (side, leader) = (["Prince", "Lord"][n % 2], n < 2);
        format!(r#"{{name="P{n}x",side="{side}",leader={leader},at="Ford",body=999,damage=1}},"#)
    };
    let scenario = format!(
        "name = \"Long\"\nrules = \"tsuke\"\ntowns = [{{name=\"Ford\",capital=true}}]\n\
         characters = [{}]\n[stance]\nwithdraw_body = 0",
        (0..2 * size).map(person).collect::<String>()
    );
    let mut table = table().await;
    table.files.insert("long.toml".into(), scenario.into_bytes());
    let script = "
        gm: /campaign create file:long.toml turn:24h
        ann: /join side:Prince
        bob: /join side:Lord
        gm: /campaign start
        ann: /duel target:P1x
        gm: /gm close
        expect bob sees broken off";
    play(&mut table, script).await;
    table.say("gm", "/campaign end").await.unwrap();
    play(&mut table, "bob: /campaign export").await;
    let export = Export::read(&table.files["campaign.json"], MAX_EXPORT_BYTES).unwrap();
    verify(&export, &Registry::standard(), None).unwrap()
}

/// The entries before the close, and the close.
fn split(mut entries: Vec<Entry>) -> (Vec<Entry>, Entry) {
    let at = entries.iter().position(|entry| matches!(entry.act, Act::Close { .. })).unwrap();
    let close = entries.swap_remove(at);
    entries.truncate(at);
    (entries, close)
}

#[tokio::test]
async fn an_export_whose_duel_was_cut_short_verifies() {
    let audit = long_duel(5).await;
    assert!(audit.replayed && audit.checked_rolls > 2_000);
    let (_, close) = split(audit.entries);
    let marker = close.rolls.last().unwrap();
    assert_eq!((marker.purpose.as_str(), marker.sides), ("cut short", 1));
}

/// The dice of a release that had no limit.
struct Unlimited<'a>(Roller<'a>);

impl Dice for Unlimited<'_> {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        self.0.pick(len, cause)
    }

    fn cut_short(&mut self) -> bool {
        false
    }
}

#[tokio::test]
async fn a_log_that_was_written_with_no_limit_replays_to_its_end() {
    let (registry, (mut entries, close)) =
        (Registry::standard(), split(long_duel(5).await.entries));
    let mut game = replay(&registry, &entries, |_, _| {}).unwrap();
    let (cup, rig) = (&mut DiceState::new("seed".into()), &mut ForcedDice::default());
    let mut dice = Unlimited(Roller { cup, rig, rolls: Vec::new() });
    perform(game.as_mut(), &close.act, &mut Step::unwatched(&mut dice)).unwrap();
    assert!(dice.0.rolls.len() > 10_000 && game.outcome().is_some());
    entries.push(Entry { rolls: dice.0.rolls, ..close });
    let replayed = replay(&registry, &entries, |_, _| {}).unwrap();
    assert_eq!(replayed.save().unwrap(), game.save().unwrap());
}

/// Fought to its end, this duel would take one and a half million dice.
#[tokio::test]
async fn a_forged_log_cannot_keep_a_replay_running_or_stop_it_early() {
    let (entries, close) = split(long_duel(500).await.entries);
    let (marker, dice) = close.rolls.split_last().unwrap();
    let early = [&dice[..1_000], std::slice::from_ref(marker)].concat();
    for rolls in [Vec::new(), dice.to_vec(), early] {
        let forged = [entries.clone(), vec![Entry { rolls, ..close.clone() }]].concat();
        let error = replay(&Registry::standard(), &forged, |_, _| {}).err().unwrap();
        assert_eq!(error.what, "its rolls are not the ones that the rules call for");
    }
}
