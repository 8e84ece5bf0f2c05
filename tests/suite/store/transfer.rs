//! `gunbai backup`, `migrate-to`, `export` and `import`, as the operator runs them.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use futures_util::TryStreamExt;
use gunbai::store::tables;
use sqlx::Executor;

use super::*;
use crate::support::play;

const PLAY_ON: &str =
    "ann: /orders\nexpect ann sees Hamlet\ngm: /gm close\nexpect campaign.turn = 2";

/// What it printed, as an error if it failed.
async fn gunbai<const N: usize>(database: &str, arguments: [&str; N]) -> Result<String, String> {
    let (mut command, folder) =
        (Command::new(env!("CARGO_BIN_EXE_gunbai")), tempfile::tempdir().unwrap());
    command.env_clear().env("DATABASE_URL", database).args(arguments).current_dir(folder.path());
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
fn assert_refused(outcome: Result<String, String>, why: &str) {
    assert!(outcome.as_ref().is_err_and(|error| error.contains(why)), "{outcome:?}");
}

/// Every row of every table.
async fn contents(url: &str) -> BTreeMap<String, Vec<String>> {
    let schema = tables::describe(&mut Store::in_memory().await.unwrap().read().await.unwrap())
        .await
        .unwrap();
    let (store, mut all) = (Store::open(url).await.unwrap(), BTreeMap::new());
    for table in schema {
        let mut db = store.read().await.unwrap();
        let mut rows: Vec<String> =
            table.rows(&mut db).map_ok(|row| format!("{row:?}")).try_collect().await.unwrap();
        rows.sort();
        all.insert(table.name, rows);
    }
    store.close().await;
    all
}

/// A war, a lobby that is not due, and more rows than go in one statement.
async fn filled(database: &Database) -> Table {
    let mut table = table_on(&database.url, 0).await;
    play(&mut table, WAR).await;
    play(&mut table, &"ann: move Hamlet\n".repeat(70)).await;
    play(
        &mut table,
        "channel lobby\ncat: /campaign create scenario:gor-field\ncat: /dms on:False\nchannel war",
    )
    .await;
    table
}

#[tokio::test]
async fn a_backup_holds_what_was_committed_and_can_be_played_on() {
    for database in Database::both() {
        let (table, copy) = (filled(&database).await, Database::sqlite());
        let committed = contents(&database.url).await;
        let mut in_hand = table.referee.store().write().await.unwrap();
        in_hand.execute("DELETE FROM entries").await.unwrap();
        let said = gunbai(&database.url, ["backup", &copy.url]).await.unwrap();
        assert!(said.starts_with("Backed up 2 campaigns"), "{said}");
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&copy.url).unwrap()) & 0o777,
            0o600
        );
        assert_eq!(Path::new(&copy.url).parent().unwrap().read_dir().unwrap().count(), 1);
        assert_eq!(contents(&copy.url).await, committed);
        play(&mut table_on(&copy.url, 1000).await, PLAY_ON).await;
    }
}

#[tokio::test]
async fn a_backup_overwrites_nothing_and_makes_no_database() {
    let (source, copy) = (Database::sqlite(), Database::sqlite());
    assert_refused(gunbai(&source.url, ["backup", &copy.url]).await, "cannot be opened");
    assert!(!Path::new(&source.url).exists());
    for (bytes, why) in
        [("not a database, but long enough to be read as one", "not a database"), ("", "never run")]
    {
        std::fs::write(&source.url, bytes).unwrap();
        assert_refused(gunbai(&source.url, ["backup", &copy.url]).await, why);
    }
    Store::open(&source.url).await.unwrap().close().await;
    assert_refused(gunbai(&source.url, ["backup", &source.url]).await, "is there already");
    assert_refused(
        gunbai(&source.url, ["backup", &format!("{}/no/folder", copy.url)]).await,
        "cannot be made",
    );
    assert_refused(
        gunbai(&source.url, ["migrate-to", &copy.url]).await,
        "must be a PostgreSQL URL",
    );
    assert_eq!(Path::new(&copy.url).parent().unwrap().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_move_to_postgres_takes_every_row_once_the_bot_has_stopped() {
    let Some(target) = Database::postgres() else { return };
    let source = Database::sqlite();
    let table = filled(&source).await;
    assert_refused(gunbai(&source.url, ["migrate-to", &target.url]).await, "Stop the bot first");
    table.referee.store().close().await;

    let said = gunbai(&source.url, ["migrate-to", &target.url]).await.unwrap();
    assert!(said.starts_with("Copied 2 campaigns"), "{said}");
    assert_eq!(contents(&target.url).await, contents(&source.url).await);
    play(&mut table_on(&target.url, 1000).await, PLAY_ON).await;

    let played = contents(&target.url).await;
    assert_refused(
        gunbai(&source.url, ["migrate-to", &target.url]).await,
        "the target is not empty",
    );
    assert_eq!(contents(&target.url).await, played);
}

#[tokio::test]
async fn a_move_that_does_not_read_back_leaves_the_target_empty() {
    let Some(target) = Database::postgres() else { return };
    let source = Database::sqlite();
    filled(&source).await.referee.store().close().await;
    let store = Store::open(&target.url).await.unwrap();
    let spoil = "CREATE RULE lose AS ON INSERT TO words DO INSTEAD NOTHING";
    store.read().await.unwrap().execute(spoil).await.unwrap();
    assert_refused(
        gunbai(&source.url, ["migrate-to", &target.url]).await,
        "words does not read back",
    );
    assert!(contents(&target.url).await.values().all(Vec::is_empty));
}

fn names_in(folder: &Path) -> Vec<String> {
    let found = folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = found.collect();
    names.sort();
    names
}

/// A backup of a locked database waits, so it can be stopped with its file half made.
#[cfg(unix)]
#[tokio::test]
async fn what_a_stopped_backup_was_writing_is_removed() {
    let (source, folder) = (Database::sqlite(), tempfile::tempdir().unwrap());
    filled(&source).await.referee.store().close().await;
    let path = |name: &str| folder.path().join(name).display().to_string();
    let url = format!("sqlite:{}", source.url);
    let mut alone = <sqlx::AnyConnection as sqlx::Connection>::connect(&url).await.unwrap();
    alone.execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT").await.unwrap();
    for (signal, left) in [("-TERM", 0), ("-KILL", 1)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gunbai"));
        command.env_clear().env("DATABASE_URL", &source.url).args(["backup", &path("monday.db")]);
        let mut backup = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        while !names_in(folder.path())
            .iter()
            .any(|name| folder.path().join(name).join("file").exists())
        {
            assert_eq!(backup.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill {signal} {}", backup.id()))
            .status()
            .unwrap();
        assert!(!backup.wait().unwrap().success());
        assert_eq!(names_in(folder.path()).len(), left);
    }
    sqlx::Connection::close(alone).await.unwrap();
    for name in ["tuesday.db.aB3dE9.partial", "film.mkv.partial"] {
        std::fs::write(path(name), "").unwrap();
    }
    gunbai(&source.url, ["backup", &path("tuesday.db")]).await.unwrap();
    assert_eq!(names_in(folder.path()), ["film.mkv.partial", "tuesday.db"]);
}

#[tokio::test]
async fn the_operator_lists_exports_and_imports_beside_a_running_referee() {
    for database in Database::both() {
        let (mut table, folder) = (filled(&database).await, tempfile::tempdir().unwrap());
        let (url, id) = (&database.url, table.campaign().await.unwrap().to_string());
        let path = |name: &str| folder.path().join(name).display().to_string();
        let listed = gunbai(url, ["export"]).await.unwrap();
        assert!(listed.contains(&id) && listed.contains("running  Ünïcode"), "{listed}");
        assert_refused(gunbai(url, ["export", "Ünï"]).await, "no campaign has");

        for (campaign, file) in
            [(id.as_str(), "a.json"), ("war", "b.json.gz"), ("Ünïcode 'war' 戦", "c")]
        {
            gunbai(url, ["export", campaign, &path(file)]).await.unwrap();
            assert!(gunbai(url, ["verify", &path(file)]).await.unwrap().contains("is valid"));
        }
        assert_refused(gunbai(url, ["export", &id, &path("c")]).await, "is there already");
        assert_eq!(names_in(folder.path()), ["a.json", "b.json.gz", "c"]);
        assert!(std::fs::read(path("b.json.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(path("c")).unwrap()) & 0o777,
            0o600
        );
        let record = std::fs::read_to_string(path("c")).unwrap();
        assert_eq!(record.matches("Whoever runs the bot exported").count(), 3);

        let import = ["import", &path("b.json.gz"), "--server", "1", "--channel", "2", "--gm", "3"];
        assert!(gunbai(url, import).await.unwrap().contains("Not checked"));
        assert_refused(gunbai(url, import).await, "belongs to a campaign already");
        play(&mut table, &format!("channel 2\n{}", PLAY_ON.replace("gm: ", "3: "))).await;
    }
    let missing = Database::sqlite();
    assert_refused(gunbai(&missing.url, ["export"]).await, "cannot be opened");
    assert!(!Path::new(&missing.url).exists());
}
