//! What earlier versions stored opens whole, and plays on. A folder of `tests/fixtures` is never
//! changed.
//!
//! `GUNBAI_NEW_FIXTURES=NAME cargo test fixtures` stores this version's wars in a new one.

use std::collections::BTreeMap;
use std::path::Path;

use gunbai::ledger::{Export, MAX_EXPORT_BYTES, verify};
use gunbai::rules::Registry;
use gunbai::rules::dice::FastRng;
use gunbai::store::{Millis, Store, transfer};
use gunbai::terminal::{SCRIPT_START, Table};
use gunbai::text::plain;
use serde::{Deserialize, Serialize};

use crate::support::{War, files, play, root, table};

/// How a war stood when it was stored.
#[derive(Debug, Serialize, Deserialize)]
struct Facts {
    now: Millis,
    turn: u32,
    people: Vec<String>,
    fields: BTreeMap<String, String>,
}

async fn facts(table: &Table) -> Facts {
    let (game, people) = table.referee.peek(table.campaign().await.unwrap()).await.unwrap();
    let mut fields = BTreeMap::new();
    for piece in game.pieces() {
        for field in piece.fields {
            fields.insert(
                format!("{}.{field}", plain(&piece.name)),
                plain(&game.field(piece.id, field).unwrap()),
            );
        }
    }
    let people = people.into_iter().map(|(_, person)| person).collect();
    Facts { now: table.referee.now(), turn: game.turn(), people, fields }
}

async fn store_anew(folder: &Path) {
    std::fs::create_dir(folder).unwrap();
    for info in Registry::standard().infos() {
        let scratch = tempfile::tempdir().unwrap();
        let url = scratch.path().join("war.db").display().to_string();
        let table =
            Table::over(Store::open(&url).await.unwrap(), Registry::standard(), SCRIPT_START, 0);
        let smallest = info.scenarios.iter().min_by_key(|scenario| scenario.text.len()).unwrap();
        let mut war = War::start(table, smallest.name, "ann", 5).await;
        while facts(&war.table).await.turn < 3 {
            war.run(3).await;
        }
        war.run(2).await;
        play(&mut war.table, "gm: /gm post day:99 text:Winter comes.\ngm: /campaign export").await;
        let path = |ending: &str| folder.join(format!("{}.{ending}", info.name));
        std::fs::write(path("json"), &war.table.files["campaign.json"]).unwrap();
        std::fs::write(path("toml"), toml::to_string(&facts(&war.table).await).unwrap()).unwrap();
        transfer::backup(&url, &path("sqlite")).await.unwrap();
    }
}

async fn is_whole_and_plays_on(table: Table, stored: &Facts, name: &str) {
    let found = facts(&table).await;
    assert_eq!((found.turn, &found.people), (stored.turn, &stored.people), "{name}");
    for (field, value) in &stored.fields {
        assert_eq!(found.fields.get(field), Some(value), "{name}: {field}");
    }
    let mut war = War { table, people: found.people, rng: FastRng::new(0) };
    play(
        &mut war.table,
        "ann: /history turn:1\nann: /map\ngm: /status\nexpect gm sees Queued story",
    )
    .await;
    while facts(&war.table).await.turn < stored.turn + 2 && war.step().await {}
    let export = Export::read(&war.finish().await, MAX_EXPORT_BYTES).unwrap();
    verify(&export, &Registry::standard(), None)
        .unwrap_or_else(|breach| panic!("{name}: {breach}"));
}

#[tokio::test]
async fn every_stored_war_opens_whole_and_plays_on() {
    if let Some(name) = std::env::var_os("GUNBAI_NEW_FIXTURES") {
        store_anew(&root().join("tests/fixtures").join(name)).await;
    }
    let all = files("tests/fixtures", "toml");
    for info in Registry::standard().infos() {
        assert!(
            all.iter().any(|path| path.file_stem().unwrap() == info.name),
            "{} has no fixture",
            info.name
        );
    }
    for path in all {
        let stored: Facts = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let (scratch, name) = (tempfile::tempdir().unwrap(), path.display().to_string());
        let copy = scratch.path().join("war.db");
        std::fs::copy(path.with_extension("sqlite"), &copy).unwrap();
        let store = Store::open(copy.to_str().unwrap()).await.unwrap();
        is_whole_and_plays_on(
            Table::over(store, Registry::standard(), stored.now, 1),
            &stored,
            &name,
        )
        .await;

        let mut table = table().await;
        play(
            &mut table,
            &format!("gm: /campaign import file:{}", path.with_extension("json").display()),
        )
        .await;
        is_whole_and_plays_on(table, &stored, &name).await;
    }
}
