//! Practice games: each can be played out by buttons, and none outstays its place.

use gunbai::referee::{Input, Origin, Reply, line};
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::store::tables;
use gunbai::terminal::Table;
use gunbai::text::plain;
use sqlx::AssertSqlSafe;

use crate::support::{assert_no_crash, play, table};

const TAPS: usize = 60;

async fn in_dm(table: &mut Table, typed: &str) -> Reply {
    let command = line::slash(table.referee.registry(), typed).unwrap();
    table.send("ann", Origin::Dm, Input::Command(command)).await.unwrap()
}

async fn tap(table: &mut Table, id: &str) -> Reply {
    table.send("ann", Origin::Dm, Input::Press(id.to_owned())).await.unwrap()
}

/// The latest control with this label.
fn control(table: &Table, label: &str) -> String {
    let mut all = table.said.iter().rev().flat_map(|said| said.controls());
    all.find(|(known, _)| known == label).unwrap_or_else(|| panic!("no {label}")).1
}

async fn count(table: &Table, rows: &str) -> i64 {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}")));
    query.fetch_one(&mut *table.referee.store().read().await.unwrap()).await.unwrap()
}

/// The tables that have any row.
async fn tables_in_use(table: &Table) -> Vec<String> {
    let names = tables::names(&mut table.referee.store().read().await.unwrap()).await.unwrap();
    let mut used = Vec::new();
    for name in names {
        used.extend((count(table, &name).await > 0).then_some(name));
    }
    used
}

#[tokio::test]
async fn every_built_in_scenario_is_played_by_buttons_with_no_clock_and_no_channel() {
    for scenario in Registry::standard().built_ins() {
        let (mut table, mut rng) = (table().await, FastRng::new(1));
        let started = in_dm(&mut table, &format!("/practice scenario:{}", scenario.name)).await;
        assert!(!started.refused, "{}: {}", scenario.name, started.message.text);
        for _ in 0..TAPS {
            if count(&table, "campaigns WHERE status = 'running'").await == 0 {
                break;
            }
            let card = table.said.iter().rfind(|said| !said.message.rows.is_empty()).unwrap();
            let mut controls = card.controls();
            controls.retain(|(_, id)| !id.contains("|c|"));
            let ready =
                controls.iter().find(|(_, id)| id.contains("|r|")).filter(|_| rng.chance(0.3));
            let chosen = ready.or_else(|| rng.choose(&controls));
            let (label, id) = chosen.unwrap_or_else(|| panic!("a dead end:\n{}", card.text()));
            let reply = table.press("ann", id).await.unwrap();
            assert!(!reply.refused, "{}, {label}: {}", scenario.name, reply.message.text);
            assert_no_crash(&table, label);
        }
        assert!(count(&table, "entries WHERE turn > 1").await > 0, "{}", scenario.name);
        assert!(table.said.iter().all(|said| said.readers == Some(vec!["ann".to_owned()])));
        assert_eq!(count(&table, "room_jobs").await, 0);
        assert_eq!(count(&table, "campaigns WHERE channel || desk LIKE '%\"ann\"%'").await, 0);
    }
}

#[tokio::test]
async fn the_ending_offers_another_game_and_stays_as_it_is() {
    let mut table = table().await;
    in_dm(&mut table, "/practice scenario:tsuke").await;
    in_dm(&mut table, "/concede").await;
    play(&mut table, "expect ann sees Lord wins\nexpect ann never sees Rematch").await;
    assert!(in_dm(&mut table, "/campaign rematch").await.refused);
    let again = control(&table, "Play again");
    let reply = tap(&mut table, &again).await;
    assert!(!reply.refused && !reply.replaces);
    let running = count(&table, "campaigns WHERE status = 'running'").await;
    assert_eq!((running, count(&table, "campaigns").await), (1, 1));
}

#[tokio::test]
async fn the_log_of_a_finished_game_passes_the_audit_of_an_import() {
    for scenario in ["gor-field", "rokugan"] {
        let mut table = table().await;
        for typed in
            [&format!("/practice scenario:{scenario}"), "/ready", "/concede", "/campaign export"]
        {
            assert!(!in_dm(&mut table, typed).await.refused, "{typed}");
        }
        play(&mut table, "gm: /campaign import file:campaign.json").await;
    }
}

#[tokio::test]
async fn its_player_has_no_power_of_a_gm_and_no_other_seat() {
    let mut table = table().await;
    in_dm(&mut table, "/practice scenario:tsuke").await;
    for (typed, why) in [
        ("/gm view", "has no GM"),
        ("/gm cohost player:ann", "has no GM"),
        ("/campaign option name:gm_sees_all value:true", "has no GM"),
        ("/campaign export", "every secret"),
        ("/join side:Lord", "seats are fixed"),
    ] {
        let reply = in_dm(&mut table, typed).await;
        assert!(reply.refused && plain(&reply.message.text).contains(why), "{typed}: {reply:?}");
    }
    for label in ["Ready", "Map", "End practice"] {
        let id = control(&table, label);
        assert!(table.press("bob", &id).await.unwrap().refused, "{label}");
    }
    assert_eq!(count(&table, "campaigns").await, 1);
}

#[tokio::test]
async fn a_yes_erases_only_the_game_that_it_was_asked_about() {
    let mut table = table().await;
    in_dm(&mut table, "/practice scenario:tsuke").await;
    in_dm(&mut table, "/practice").await;
    for label in ["End practice", "Pick a scenario: roses"] {
        let id = control(&table, label);
        tap(&mut table, &id).await;
    }
    let yes = ["Yes: end practice", "Yes: start roses"].map(|label| control(&table, label));
    in_dm(&mut table, "/practice scenario:gor-field").await;
    for id in yes {
        tap(&mut table, &id).await;
        assert_eq!(count(&table, "campaigns WHERE rules = 'gor'").await, 1);
    }
}

#[tokio::test]
async fn nothing_is_left_of_a_game_however_it_goes() {
    for (line, left) in [
        ("/forget-me", &["requests"][..]),
        ("/practice end:true", &["people", "requests"]),
        ("/concede", &["people", "requests"]),
        ("/leave", &["people", "requests"]),
    ] {
        let mut table = table().await;
        in_dm(&mut table, "/practice scenario:roses").await;
        in_dm(&mut table, "/practice scenario:tsuke").await;
        assert!(!in_dm(&mut table, line).await.refused, "{line}");
        if line.contains("concede") {
            play(&mut table, "wait 3d").await;
        }
        assert_eq!(tables_in_use(&table).await, left, "{line}");
    }
}

#[tokio::test]
async fn when_all_places_are_taken_only_those_who_have_one_can_start_anew() {
    let mut table = table().await;
    play(&mut table, "ann: /practice scenario:tsuke").await;
    let copies = "WITH RECURSIVE n(n) AS (SELECT 1 UNION SELECT n + 1 FROM n WHERE n < 199) \
                  INSERT INTO campaigns SELECT n, guild, n, status, due, 0, format, rules, rules_version, '', '' \
                  FROM campaigns, n";
    let mut db = table.referee.store().write().await.unwrap();
    sqlx::query(copies).execute(&mut *db).await.unwrap();
    db.commit().await.unwrap();
    play(
        &mut table,
        "bob: /practice scenario:tsuke
        expect refused All 200 places for practice games are taken
        gm: /campaign create scenario:tsuke
        ann: /practice scenario:roses
        ann: /practice end:true
        bob: /practice scenario:tsuke",
    )
    .await;
}
