//! Dice that can be checked, exports, and being forgotten.

use gunbai::ledger::{
    DiceState, Export, MAX_EXPORT_BYTES, canonical, commitment, link, salt, verify,
};
use gunbai::rules::Registry;
use gunbai::store::Store;
use gunbai::terminal::{SCRIPT_START, Table};
use serde_json::{Value, json};

use crate::support::{War, play, table};

pub fn read(bytes: &[u8]) -> Export {
    Export::read(bytes, MAX_EXPORT_BYTES).unwrap()
}

pub fn breach(export: &Export, head: Option<&str>) -> String {
    verify(export, &Registry::standard(), head).unwrap_err().to_string()
}

/// What a forger with the seed can do: make the chain fit again.
pub fn rechain(export: &mut Export) {
    export.head.clear();
    for exported in &mut export.log {
        exported.hash = link(&export.head, &exported.salt, &canonical(exported.entry.clone()));
        export.head.clone_from(&exported.hash);
    }
}

pub const BATTLE: &str = "
    gm: /campaign create file:ford.toml turn:24h
    ann: /join side:Prince
    bob: /join side:Lord
    gm: /campaign start
    gm: /gm edit piece:Yotaro field:at value:Ford
    gm: /gm edit piece:Yotaro field:troops value:9
    bob: /attack target:Ford
    wait 24h";

pub async fn battle() -> (Table, Export) {
    let mut table = table().await;
    play(&mut table, BATTLE).await;
    table.say("gm", "/campaign end").await.unwrap();
    play(&mut table, "bob: /campaign export").await;
    let export = read(&table.files["campaign.json"]);
    (table, export)
}

/// These figures were worked out by the Python in docs/dice.md. They must never change.
#[test]
fn the_derivation_is_pinned() {
    let mut dice = DiceState::new("00ff".into());
    dice.follow(&gunbai::ledger::Act::Start { stir: "42".into() });
    dice.enter(3);
    let rolls = [6, 6, 20, 24, 60].map(|sides| dice.roll("battle", 7, sides).value);
    assert_eq!(rolls, [3, 2, 18, 13, 27]);
    assert_eq!(
        commitment("00ff"),
        "8909cde2f411a84e86e7a39c8a3916b7cda6a9d977778030b6f6a491401400bc"
    );
    assert_eq!(
        link("", &salt("00ff", 0), &canonical(json!({"b": "é", "a": 1}))),
        "6212b68d60f16126dbe7e7989c07f776aad1ffc832fb282773ed9c088af5a5e9"
    );
}

#[test]
fn every_die_is_uniform() {
    // Pearson's statistic stays below its 99.9th percentile.
    for (sides, bound) in [(2, 10.83), (6, 20.52), (20, 43.82), (23, 48.27), (60, 98.32)] {
        let (mut dice, mut counts) = (DiceState::new("a fixed seed".into()), vec![0.0_f64; sides]);
        (0..sides * 500)
            .for_each(|_| counts[dice.roll("test", 0, sides as u32).value as usize - 1] += 1.0);
        let statistic: f64 = counts.iter().map(|count| (count - 500.0).powi(2) / 500.0).sum();
        assert!(statistic < bound, "d{sides}: {statistic}");
    }
}

#[test]
fn a_hidden_roll_moves_no_public_one() {
    let (mut quiet, mut busy) = (DiceState::new("seed".into()), DiceState::new("seed".into()));
    busy.roll("spy", 1, 6);
    assert_eq!(quiet.roll("battle", 1, 1000), busy.roll("battle", 1, 1000));
}

#[tokio::test]
async fn the_posts_carry_what_an_export_is_checked_against() {
    let (table, export) = battle().await;
    let public: String = table
        .said
        .iter()
        .filter(|said| said.readers.is_none())
        .map(|said| said.text() + "\n")
        .collect();
    let seed = export.seed.clone().unwrap();
    assert!(public.find(&commitment(&seed)).unwrap() < public.find(&seed).unwrap());
    let heads: Vec<&str> = public.split("Log head ").skip(1).map(|rest| &rest[..32]).collect();
    assert!(heads.len() >= 2);
    for head in heads {
        let audit = verify(&export, &Registry::standard(), Some(head)).unwrap();
        assert!(
            audit.replayed && audit.checked_rolls >= 2 && audit.sealed_rolls + audit.set_rolls == 0
        );
    }
    assert_eq!(breach(&export, Some(&"0".repeat(64))), "the posted head is nowhere in this chain");
}

#[tokio::test]
async fn any_change_to_an_export_is_named() {
    let (_, export) = battle().await;
    let at = |test: &dyn Fn(&Value) -> bool| {
        export.log.iter().position(|link| test(&link.entry)).unwrap()
    };
    let (rolled, ordered) = (
        at(&|entry| entry["rolls"][0]["sides"] == 6),
        at(&|entry| entry["act"]["kind"] == "order"),
    );
    let changed = |change: &dyn Fn(&mut Export)| {
        let mut export = export.clone();
        change(&mut export);
        export
    };
    let mut die = changed(&|export| {
        let value = &mut export.log[rolled].entry["rolls"][0]["value"];
        *value = json!(value.as_u64().unwrap() % 6 + 1);
    });
    assert!(breach(&die, None).starts_with(&format!("entry {rolled}: it has been changed")));
    rechain(&mut die);
    assert!(breach(&die, None).contains("where the seed gives"));

    let mut order = changed(&|export| export.log[ordered].entry["act"]["text"] = json!("Rest"));
    assert!(breach(&order, None).starts_with(&format!("entry {ordered}: ")));
    rechain(&mut order);
    assert_eq!(breach(&order, Some(&export.head)), "the posted head is nowhere in this chain");

    assert!(
        breach(&changed(&|export| drop(export.log.remove(ordered))), None)
            .starts_with(&format!("entry {ordered}: "))
    );
    assert!(breach(&changed(&|export| drop(export.log.pop())), None).ends_with("cut short here"));
    assert!(
        breach(&changed(&|export| export.seed = Some("ab".into())), None)
            .contains("not the one whose hash")
    );
    assert!(
        breach(&changed(&|export| export.seed = None), None).contains("seed has been taken out")
    );
    let mut early = table().await;
    play(&mut early, "gm: /campaign create file:ford.toml\ngm: /campaign export").await;
    let other = read(&early.files["campaign.json"]).game;
    assert!(
        breach(&changed(&|export| export.game = other.clone()), None)
            .contains("not the one that the log leads to")
    );
}

#[tokio::test]
async fn an_export_holds_however_it_is_saved_again() {
    let (table, _) = battle().await;
    let pretty = serde_json::to_string_pretty(
        &serde_json::from_slice::<Value>(&table.files["campaign.json"]).unwrap(),
    )
    .unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{}", pretty.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert!(verify(&read(&utf16), &Registry::standard(), None).is_ok());
}

#[tokio::test]
async fn an_export_in_mid_war_has_no_seed_and_plays_on_under_a_new_one() {
    for scenario in Registry::standard().built_ins() {
        let mut war = War::start(table().await, scenario.name, "ann", 1).await;
        war.run(15).await;
        war.table.say("gm", "/gm undo").await.unwrap();
        war.run(5).await;
        play(&mut war.table, "ann: /campaign export\nexpect refused GM\ngm: /campaign export")
            .await;
        let (early, turn) =
            (war.table.files["campaign.json"].clone(), war.field("campaign", "turn").await);
        let first_seed = read(&war.finish().await).seed.unwrap();
        assert!(!String::from_utf8_lossy(&early).contains(&first_seed));

        war.table.files.insert("early.json".into(), early);
        play(
            &mut war.table,
            &format!("channel sequel\ngm: /campaign import file:early.json\nexpect campaign.turn = {turn}"),
        )
        .await;
        war.run(15).await;
        let export = read(&war.finish().await);
        assert_ne!(export.seed, Some(first_seed));
        let audit = verify(&export, &Registry::standard(), None)
            .unwrap_or_else(|breach| panic!("{}: {breach}", scenario.name));
        assert!(audit.replayed);
    }
}

#[tokio::test]
async fn someone_who_is_forgotten_is_nowhere_in_the_database() {
    for scenario in Registry::standard().built_ins() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path().join("war.db").to_str().unwrap()).await.unwrap();
        let mut war = War::start(
            Table::over(store, Registry::standard(), SCRIPT_START, 0),
            scenario.name,
            "zebulon",
            2,
        )
        .await;
        let ally = war.people[1].clone();
        war.table
            .say("zebulon", &format!("/letter to:{ally} text:Quixotic tidings"))
            .await
            .unwrap();
        let story = "gm: /gm cohost player:zebulon\nzebulon: /gm say as:Xerxes text:Vexing news\nzebulon: /gm post text:Jabberwock day:900";
        play(&mut war.table, &format!("{story}\nzebulon: /dms on:true\nzebulon: /campaign use"))
            .await;
        war.run(15).await;
        let on_disk = || {
            let files = std::fs::read_dir(folder.path())
                .unwrap()
                .map(|file| std::fs::read(file.unwrap().path()).unwrap());
            let all = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).to_lowercase();
            ["zebulon", "xerxes", "vexing", "jabberwock", "quixotic"]
                .into_iter()
                .filter(|word| all.contains(word))
                .collect::<Vec<_>>()
        };
        assert!(on_disk().len() >= 4);
        play(&mut war.table, "zebulon: /forget-me").await;
        assert_eq!(on_disk(), [""; 0], "{}", scenario.name);
        war.run(5).await;
        let export = war.finish().await;
        assert!(!String::from_utf8_lossy(&export).contains("zebulon"));
        verify(&read(&export), &Registry::standard(), None)
            .unwrap_or_else(|breach| panic!("{}: {breach}", scenario.name));
    }
}
