//! The GM's rolls can be checked, and every rule set takes her answers.

use gunbai::ledger::{Export, verify};
use gunbai::rules::Registry;
use serde_json::{Value, json};

use crate::support::{War, play, table};
use crate::trust::{BATTLE, breach, read, rechain};

async fn export_after(lines: &str) -> Export {
    let mut table = table().await;
    let deed = BATTLE.replace("wait 24h", "ann: /act text:I pray for rain.");
    play(&mut table, &format!("{deed}\n{lines}\ngm: /campaign export")).await;
    read(&table.files["campaign.json"])
}

/// The rolls of a log that are the GM's, and the others.
fn rolls(export: &Export) -> (Vec<Value>, Vec<Value>) {
    let all = export.log.iter().filter_map(|link| link.entry["rolls"].as_array()).flatten();
    all.cloned().partition(|roll| roll["purpose"] == "the GM's roll")
}

#[tokio::test]
async fn her_roll_is_checked_and_moves_no_other() {
    // The battle ends the war, which reveals the seed.
    let end = "gm: /gm dice next:2\nwait 24h\nexpect campaign.status = ended";
    let without = export_after(end).await;
    let mut with = export_after(&end.replacen('\n', "\ngm: /gm answer roll:3d6\n", 1)).await;
    let (hers, others) = rolls(&with);
    assert!(hers.len() == 3 && others.len() > 1);
    assert_eq!(others, rolls(&without).1);
    assert!(verify(&with, &Registry::standard(), None).unwrap().replayed);

    let is_hers = |entry: &Value| entry["rolls"][0] == hers[0];
    let link = with.log.iter_mut().find(|link| is_hers(&link.entry)).unwrap();
    link.entry["rolls"][0]["value"] = json!(hers[0]["value"].as_u64().unwrap() % 6 + 1);
    rechain(&mut with);
    assert!(breach(&with, None).contains("where the seed gives"));
}

#[tokio::test]
async fn a_roll_that_comes_to_no_total_is_on_the_record() {
    let export = export_after("dice 3\ngm: /gm answer roll:1/(1d6-3)").await;
    assert_eq!(rolls(&export).0.len(), 1);
}

#[tokio::test]
async fn a_roll_that_waits_in_the_inbox_cannot_be_altered() {
    let mut export = export_after("gm: /gm answer roll:1d20").await;
    assert!(verify(&export, &Registry::standard(), None).is_ok());
    export.desk["inbox"]["items"][0]["rolls"][0] = json!("🎲 1d20: 21");
    assert!(breach(&export, None).contains("its inbox"));
}

#[tokio::test]
async fn every_rule_set_takes_a_deed_and_its_answer() {
    for scenario in Registry::standard().built_ins() {
        let mut war = War::start(table().await, scenario.name, "ann", 1).await;
        let script = "ann: /act text:I light the beacon.
            gm: /gm answer text:It blazes. roll:1d6 when:close
            gm: /gm whisper to:ann text:Wolves howl.
            expect ann sees Wolves howl";
        play(&mut war.table, script).await;
        while war.table.said.iter().all(|said| !said.text().contains("answers your deed")) {
            assert!(war.step().await, "{}: the answer was never told", scenario.name);
        }
        let export = read(&war.finish().await);
        assert!(verify(&export, &Registry::standard(), None).unwrap().replayed);
    }
}
