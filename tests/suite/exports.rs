//! Forged exports, and large ones.

use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use gunbai::ledger::{Export, MAX_EXPORT_BYTES, verify};
use gunbai::rules::Registry;
use gunbai::terminal::Table;
use serde_json::{Value, json};

use crate::support::{War, files, play, table};
use crate::trust::{BATTLE, battle, breach, read, rechain};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Whether `gunbai verify` passes a file, and all that it prints.
fn run_verify(bytes: &[u8]) -> (bool, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_gunbai")).arg("verify").arg(file.path()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn with(export: &Export, pointer: &str, value: Value) -> Export {
    let mut json = serde_json::to_value(export).unwrap();
    let old = std::mem::replace(json.pointer_mut(pointer).expect(pointer), value.clone());
    assert_ne!(old, value, "{pointer}");
    serde_json::from_value(json).unwrap()
}

/// Makes the chain and both heads fit a changed log.
fn refit(mut export: Export) -> Export {
    rechain(&mut export);
    export.desk["head"] = json!(export.head);
    export
}

async fn import(table: &mut Table, bytes: Vec<u8>) -> String {
    table.files.insert("given".into(), bytes);
    table.channel = format!("channel{}", table.said.len());
    let said = table.said.len();
    table.say("host", "/campaign import file:given").await.unwrap();
    crate::support::assert_no_crash(table, "an import");
    table.said[said..].iter().map(|said| said.text() + "\n").collect()
}

/// A war in its second turn, with a letter, a story, an applicant and a substitute.
async fn midwar() -> (Table, Export) {
    let mut table = table().await;
    let more = "
        gm: /campaign option name:idle_turns value:9
        gm: /gm substitute player:bob with:cat
        gm: /gm post day:5 text:Winter comes.
        ann: /letter to:cat text:Yield.
        dan: /join side:Prince
        gm: /campaign export";
    play(&mut table, &format!("{BATTLE}{more}")).await;
    let export = read(&table.files["campaign.json"]);
    (table, export)
}

#[tokio::test]
async fn an_altered_state_is_refused_by_verify_and_by_import() {
    let (mut table, export) = midwar().await;
    verify(&export, &Registry::standard(), None).unwrap();
    let key = |key: &str| json!(format!("\u{fdd0}{key}\u{fdd1}\u{fdd2}"));
    for (pointer, value, part) in [
        ("/rules", json!("Tsuke"), "names other rules"),
        ("/rules", json!("gor"), "names other rules"),
        ("/rules_version", json!(0), "version of the rules"),
        ("/format", json!(0), "no format 0"),
        ("/seed", json!("0".repeat(64)), "the seed is not"),
        ("/desk/status", json!("ended"), "its status"),
        ("/desk/started", json!(false), "its status"),
        ("/desk/outcome", json!({"winners": [0], "how": "", "story": ""}), "its outcome"),
        ("/desk/head", json!(""), "its head"),
        ("/desk/can_undo", json!(false), "its close to undo"),
        ("/desk/counts/entries", json!(3), "its count of entries"),
        ("/desk/counts/members", json!(1), "its list of members"),
        ("/desk/counts/members", json!(u32::MAX), "its list of members"),
        ("/desk/counts/words", json!(0), "its list of words"),
        ("/desk/counts/words", json!(i64::MAX), "its list of words"),
        ("/desk/idle_rounds", json!(u32::MAX), "its count of idle rounds"),
        ("/desk/chairs", json!([]), "its list of seats"),
        ("/desk/chairs/0/holder", json!({"Member": 0}), "its list of seats"),
        ("/desk/chairs/0/holder", json!({"Computer": "greedy"}), "its list of seats"),
        ("/desk/chairs/0/holder", json!("Gone"), "its list of seats"),
        ("/desk/chairs/1/last", json!(1), "its list of seats"),
        ("/desk/chairs/1/missed", json!(u32::MAX), "its list of seats"),
        ("/desk/letters", json!([]), "its list of letters"),
        ("/desk/letters/0/to", json!(0), "its list of letters"),
        ("/desk/pace", json!("5s"), "its length of a turn"),
        ("/desk/house/idle_turns", json!(1), "house options"),
        ("/desk/cup/mix", json!("00"), "of the dice"),
        ("/desk/cup/set", json!([6]), "of the dice"),
        ("/desk/notice", json!("Send money"), "its scenario"),
        ("/desk/name", json!("Another"), "its name"),
        ("/desk/stories/0/side", json!(9), "its story"),
        ("/desk/epilogue", json!("So it went."), "its story"),
        ("/desk/applicants/0/joining/side", json!(9), "its list of applicants"),
        ("/desk/applicants/0/joining/player", key("p1"), "its list of applicants"),
        ("/desk/stories/0/text", key(&i64::MAX.to_string()), "nobody typed"),
        ("/members/1/person", json!("gm"), "its list of members"),
        ("/members/1/person", json!("a\0"), "its list of members"),
        ("/words/0/0", json!(1), "its list of words"),
        ("/words/0/2", json!("x".repeat(70_000)), "nobody typed"),
    ] {
        let forged = with(&export, pointer, value);
        let (found, said) =
            (breach(&forged, None), import(&mut table, forged.write().unwrap().into()).await);
        assert!(found.contains(part) && said.contains(part), "{pointer}: {found}\n{said}");
        assert!(table.campaign().await.is_err(), "{pointer}");
    }
}

#[tokio::test]
async fn a_log_that_is_rewritten_to_fit_must_still_be_one_that_could_be_played() {
    let (_, export) = battle().await;
    let at =
        |kind: &str| export.log.iter().position(|link| link.entry["act"]["kind"] == kind).unwrap();
    let won = |how: &str, side: u8| json!({"winners": [side], "how": how, "story": ""});
    for (entry, pointer, value, why) in [
        (at("end"), "act/outcome", won("capital taken", 1), "did not end so"),
        (at("end"), "act/outcome", won("ended by the GM", 7), "did not end so"),
        (at("join"), "act/seat", json!(60_000), "does not allow it here"),
        (at("join"), "act/joining/name", json!("x".repeat(2000)), "longer than any"),
        (at("order"), "act", json!({"kind": "undo"}), "does not allow it here"),
        (at("order"), "act/order", json!(vec![[0; 0]; 60_000]), "larger than any"),
        (at("close"), "checkpoint", json!(false), "whether it ended a turn"),
    ] {
        let found =
            breach(&refit(with(&export, &format!("/log/{entry}/entry/{pointer}"), value)), None);
        assert!(
            found.starts_with(&format!("entry {entry}: ")) && found.contains(why),
            "{pointer}: {found}"
        );
    }
}

#[tokio::test]
async fn verify_and_import_say_what_they_could_not_check() {
    let (mut table, export) = midwar().await;
    let (passes, said) = run_verify(export.write().unwrap().as_bytes());
    assert!(passes && said.contains("is valid") && !said.contains("word otherwise"), "{said}");
    let told = import(&mut table, export.write().unwrap().into()).await;
    for gap in ["no posted log head", "has not been revealed", "names and words", "rehearsal"] {
        assert!(said.split_once("NOT CHECKED").unwrap().1.contains(gap), "{gap}: {said}");
        assert_eq!(told.matches(gap).count(), 2, "{gap}: {told}");
    }

    let close = export.log.iter().position(|link| link.entry["checkpoint"] == true).unwrap();
    let reworded = refit(with(&export, &format!("/log/{close}/entry/events"), json!([])));
    let peeking = with(&export, "/desk/house/gm_sees_all", json!(true));
    for (forged, gap) in [(reworded, "word otherwise"), (peeking, "gm_sees_all = true")] {
        assert!(run_verify(forged.write().unwrap().as_bytes()).1.contains(gap), "{gap}");
    }

    let newer = with(&export, "/rules_version", json!(2)).write().unwrap();
    let (passes, said) = run_verify(newer.as_bytes());
    assert!(
        !passes && !said.contains("is valid") && said.contains("could not be replayed"),
        "{said}"
    );
    assert!(import(&mut table, newer.into()).await.contains("upgrade"));
}

#[tokio::test]
async fn another_winner_fails_verify() {
    let mut table = table().await;
    play(&mut table, &format!("{BATTLE}\ngm: /campaign end winner:Prince\ngm: /campaign export"))
        .await;
    let export = read(&table.files["campaign.json"]);
    assert!(run_verify(&table.files["campaign.json"]).0);
    let forged = with(&export, "/desk/outcome/winners", json!([1]));
    let (passes, said) = run_verify(forged.write().unwrap().as_bytes());
    assert!(!passes && said.contains("FAILS: its outcome"), "{said}");
}

#[tokio::test]
async fn every_stored_export_verifies_and_imports_plain_or_compressed() {
    let mut table = table().await;
    for path in [files("tests/fixtures", "json"), files("tests/exports", "json")].concat() {
        let bytes = std::fs::read(&path).unwrap();
        for bytes in [gzip(&bytes), bytes] {
            assert!(run_verify(&bytes).0 && read(&bytes).format == 1, "{}", path.display());
            assert!(import(&mut table, bytes).await.contains("✅"), "{}", path.display());
        }
    }
}

#[tokio::test]
async fn an_export_verifies_after_any_change_of_seats_and_a_second_import() {
    for scenario in Registry::standard().built_ins() {
        let mut war = War::start(table().await, scenario.name, "ann", 3).await;
        war.run(8).await;
        for (who, line) in [
            ("gm", "/gm dice next:100 1 2 3"),
            ("ann", "/letter to:p1 text:Hello"),
            ("gm", "/gm close"),
            ("gm", "/gm seat player:late side:#0"),
            ("gm", "/gm undo"),
            ("gm", "/gm substitute player:p1 with:sub"),
            ("gm", "/campaign option name:turn value:2h"),
            ("asks", "/join side:#0 accept:true name:Asker"),
            ("ann", "/forget-me"),
            ("sub", "/leave"),
            ("gm", "/gm pause"),
        ] {
            war.table.say(who, line).await.unwrap();
            play(&mut war.table, "gm: /campaign export").await;
            let found =
                verify(&read(&war.table.files["campaign.json"]), &Registry::standard(), None);
            found.unwrap_or_else(|breach| panic!("{} after {line}: {breach}", scenario.name));
        }
        for _ in 0..2 {
            let file = war.table.files["campaign.json"].clone();
            let said = import(&mut war.table, file).await;
            assert!(said.contains("✅"), "{}: {said}", scenario.name);
            play(&mut war.table, "host: /history turn:1\nhost: /campaign export").await;
        }
    }
}

#[tokio::test]
async fn words_that_are_typed_later_never_fill_a_key_of_an_import() {
    let (mut table, export) = midwar().await;
    let (next, last) = (export.desk["counts"]["words"].clone(), export.log.len() - 1);
    let mut forged = export.clone();
    let bait = format!("Overheard: \u{fdd0}{next}\u{fdd1}\u{fdd2}");
    forged.log[last].entry["events"] = json!([{"to": "All", "card": {"lines": [bait]}}]);
    assert!(import(&mut table, refit(forged).write().unwrap().into()).await.contains("✅"));
    play(&mut table, "ann: /letter to:cat text:At dawn\nhost: /gm pause").await;
    let history = table.say("eve", "/history turn:2").await.unwrap();
    let history = format!("{:?}", history.message);
    assert!(history.contains("Overheard") && !history.contains("At dawn"), "{history}");
}

#[tokio::test]
async fn a_file_that_would_fill_memory_is_refused_and_leaves_nothing() {
    let (mut table, export) = midwar().await;
    let mut echoed = with(&export, "/words/0/2", json!("x".repeat(60_000)));
    echoed.game["echo"] = json!("\u{fdd0}0\u{fdd1}\u{fdd2}".repeat(1000));
    let blanks = gzip(&vec![b' '; 1 << 20]);
    let cut = gzip(export.write().unwrap().as_bytes());
    for (bytes, why) in [
        ([gzip(b"{"), blanks.repeat(2000)].concat(), "it is blank"),
        ([gzip(b"{\"game\":\""), blanks.repeat(2000)].concat(), "too large"),
        (format!("{{\"game\":[{}[]]}}", "[],".repeat(1 << 20)).into(), "too large"),
        (format!("{{\"desk\":[{}0]}}", "0,".repeat(300_000)).into(), "too many parts"),
        (format!("{{\"game\":{}", "[".repeat(100)).into(), "deeper"),
        (echoed.write().unwrap().into(), "too large with its words"),
        (cut[..cut.len() / 2].to_vec(), "damaged or cut short"),
        (vec![b' '; MAX_EXPORT_BYTES + 1], "limit of 10 MiB"),
    ] {
        let said = import(&mut table, bytes).await;
        assert!(said.contains(why), "{why}: {said}");
    }
    let mut db = table.referee.store().read().await.unwrap();
    let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(DISTINCT campaign) FROM entries");
    assert_eq!(count.fetch_one(&mut *db).await.unwrap(), 1);
}

#[tokio::test]
async fn a_long_war_is_compressed_and_comes_back_whole() {
    let mut table = table().await;
    play(&mut table, BATTLE).await;
    // Each of these letters is written as six bytes.
    let story = "война".repeat(1180);
    for number in 0..300 {
        table.say("gm", &format!("/gm post text:{number} {story}")).await.unwrap();
    }
    play(&mut table, "gm: /campaign export").await;
    assert_eq!(table.files.keys().collect::<Vec<_>>(), ["campaign.json.gz"]);
    play(
        &mut table,
        "channel new\ngm: /campaign import file:campaign.json.gz\nexpect campaign.turn = 2",
    )
    .await;
    let (id, store) = (table.campaign().await.unwrap(), table.referee.store());
    let sql = "SELECT COUNT(*) FROM words WHERE campaign = $1 AND body LIKE $2";
    let count = sqlx::query_scalar::<_, i64>(sql).bind(id).bind(format!("% {story}"));
    assert_eq!(count.fetch_one(&mut *store.read().await.unwrap()).await.unwrap(), 300);
}

#[tokio::test]
async fn an_import_has_the_maps_of_its_past_turns() {
    let mut war = War::start(table().await, "tsuke", "ann", 2).await;
    war.run(25).await;
    let (file, old) = (war.finish().await, war.table.campaign().await.unwrap());
    import(&mut war.table, file).await;
    let (referee, new) = (&war.table.referee, war.table.campaign().await.unwrap());
    let mut db = referee.store().read().await.unwrap();
    let kept = gunbai::store::history::turn_snapshots(&mut db, new).await.unwrap();
    let whole = "SELECT COUNT(*) FROM snapshots WHERE kind = 'turn' AND game NOT LIKE '[%'";
    assert_eq!(sqlx::query_scalar::<_, i64>(whole).fetch_one(&mut *db).await.unwrap(), 0);
    drop(db);
    assert!(kept.len() > 2);
    for (number, _) in kept {
        let draw = |id| referee.draw(id, number, gunbai::rules::seam::Viewer::Gm);
        assert_eq!(draw(new).await.unwrap(), draw(old).await.unwrap());
    }
}
