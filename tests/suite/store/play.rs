//! The referee's queries: whole games, requests that race, and a database that is full.

use gunbai::referee::{Input, Origin};
use gunbai::store::tables;
use gunbai::terminal::run_script;
use gunbai::text::decode;
use sqlx::{AssertSqlSafe, Executor};

use super::*;
use crate::support::{files, play, table};

fn transcript(table: &Table) -> Vec<String> {
    table.said.iter().map(|said| format!("{}: {}", said.place, said.text())).collect()
}

async fn rows(store: &Store, table: &str) -> i64 {
    tables::count(&mut store.read().await.unwrap(), table).await.unwrap()
}

async fn empty(store: &Store) {
    let mut db = store.write().await.unwrap();
    for table in tables::names(&mut db).await.unwrap() {
        db.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await.unwrap();
    }
    db.commit().await.unwrap();
}

/// All of the referee's own scripts, and a few of each rule set's.
#[tokio::test]
async fn scripts_say_the_same_on_postgres_as_on_sqlite() {
    let Some(database) = Database::postgres() else { return };
    let store = Store::open(&database.url).await.unwrap();
    let all = files("tests/scripts", "play").into_iter().enumerate();
    for (_, path) in
        all.filter(|(index, path)| index % 12 == 0 || path.parent().unwrap().ends_with("referee"))
    {
        let script = decode(&std::fs::read(&path).unwrap()).unwrap();
        // The dice of one belong to no campaign, and so to no seed. The other names the database.
        if script.contains(": /roll") || script.contains(": /campaign doctor") {
            continue;
        }
        let mut tables =
            [table().await, Table::over(store.clone(), Registry::standard(), SCRIPT_START, 0)];
        for table in &mut tables {
            table.folder = path.parent().unwrap().to_owned();
            assert_eq!(
                run_script(table, &script, async |_, _| {}).await,
                Ok(()),
                "{}",
                path.display()
            );
        }
        assert_eq!(transcript(&tables[0]), transcript(&tables[1]), "{}", path.display());
        empty(&store).await;
    }
}

#[tokio::test]
async fn a_campaign_is_undone_exported_imported_forgotten_and_deleted() {
    for database in Database::both() {
        let mut table = table_on(&database.url, 0).await;
        play(&mut table, WAR).await;
        let middle = "
            gm: /gm close
            gm: /gm undo
            expect campaign.turn = 1
            ann: /campaign use
            ann: /dms on:False
            ann: /history
            bob: /campaign list
            gm: /campaign end
            gm: /campaign export";
        play(&mut table, middle).await;
        let file = table.files.keys().next().unwrap().clone();
        play(&mut table, &format!("channel other\ngm: /campaign import file:{file}")).await;
        let store = table.referee.store().clone();
        assert_eq!(rows(&store, "campaigns").await, 2);

        let members = rows(&store, "members").await;
        play(&mut table, "ann: /forget-me").await;
        assert_eq!(rows(&store, "members").await, members - 2);
        let delete = "gm: /campaign delete confirm:true";
        play(&mut table, &format!("{delete}\nchannel war\n{delete}")).await;
        for table in ["campaigns", "members", "words", "entries", "snapshots", "outbox"] {
            assert_eq!(rows(&store, table).await, 0, "{table}");
        }
    }
}

#[tokio::test]
async fn two_referees_that_race_lose_no_order_and_take_none_twice() {
    for database in Database::both() {
        let (mut table, other) =
            (table_on(&database.url, 0).await, table_on(&database.url, 0).await);
        play(&mut table, WAR).await;
        let before = rows(other.referee.store(), "entries").await;
        let mut racing = tokio::task::JoinSet::new();
        for (who, order) in [("ann", "move Hamlet"), ("bob", "move Ford")].repeat(10) {
            let request = table.request(who, Origin::Dm, Input::Text(order.to_owned()));
            for referee in [table.referee.clone(), other.referee.clone()] {
                let request = request.clone();
                racing.spawn(async move { referee.handle(request).await });
            }
        }
        let replies: Vec<_> = racing.join_all().await.into_iter().flatten().collect();
        assert!(replies.len() == 20 && replies.iter().all(|reply| !reply.refused), "{replies:?}");
        assert_eq!(rows(other.referee.store(), "entries").await, before + 20);
    }
}

#[tokio::test]
async fn two_timers_that_race_close_a_turn_once() {
    for database in Database::both() {
        let (mut table, other) =
            (table_on(&database.url, 0).await, table_on(&database.url, 0).await);
        play(&mut table, WAR).await;
        let due = [(table.campaign().await.unwrap(), Vec::new())];
        for referee in [&table.referee, &other.referee] {
            referee.rehearsal().unwrap().run_to(SCRIPT_START + 400 * 86_400_000);
        }
        tokio::try_join!(table.referee.tick(&due), other.referee.tick(&due)).unwrap();
        play(&mut table, "expect campaign.turn = 2").await;
    }
}

#[tokio::test]
async fn a_full_database_refuses_clearly_and_takes_orders_again_once_there_is_room() {
    let database = Database::sqlite();
    let mut table = table_on(&database.url, 0).await;
    play(&mut table, WAR).await;
    let store = table.referee.store().clone();
    let limit = async |pages: u32| {
        let mut db = store.write().await.unwrap();
        db.execute(AssertSqlSafe(format!("PRAGMA max_page_count = {pages}"))).await.unwrap();
    };
    // It cannot be set below the present size.
    limit(1).await;
    let mut entries = rows(&store, "entries").await;
    let refusal = loop {
        let reply = table.say("ann", "move Hamlet").await.unwrap();
        if reply.refused {
            break reply.message.text;
        }
        entries += 1;
        assert!(entries < 2000, "the database never filled");
    };
    assert!(
        refusal.contains("not taken, since the bot cannot use its database: its disk is full"),
        "{refusal}"
    );
    assert_eq!(rows(&store, "entries").await, entries);
    limit(1_000_000).await;
    play(&mut table, "ann: move Hamlet\ngm: /gm close\nexpect campaign.turn = 2").await;
}

#[tokio::test]
async fn the_write_ahead_log_is_moved_in_the_background() {
    let database = Database::sqlite();
    let store = Store::open(&database.url).await.unwrap();
    let size = || std::fs::metadata(&database.url).unwrap().len();
    let before = size();
    for id in 0..2000 {
        let mut db = store.write().await.unwrap();
        gunbai::store::campaigns::note_request(&mut db, id, 0).await.unwrap();
        db.commit().await.unwrap();
        if size() > before {
            return;
        }
    }
    panic!("nothing reached the database's own file");
}

#[tokio::test]
async fn what_is_erased_during_a_backup_leaves_the_log_once_that_has_ended() {
    let database = Database::sqlite();
    let mut table = table_on(&database.url, 0).await;
    play(&mut table, &WAR.replace("bob", "zebedee")).await;
    let (store, log) = (table.referee.store().clone(), format!("{}-wal", database.url));
    let lingers = || std::fs::read(&log).unwrap().windows(7).any(|bytes| bytes == b"zebedee");
    let mut backup = store.read().await.unwrap();
    backup.execute("BEGIN; SELECT COUNT(*) FROM members").await.unwrap();
    play(&mut table, "zebedee: /forget-me\nann: move Hamlet").await;
    assert!(lingers());
    backup.execute("COMMIT").await.unwrap();
    for _ in 0..600 {
        if !lingers() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    panic!("the name is still in the log");
}

#[tokio::test]
async fn a_database_of_a_newer_gunbai_is_left_alone() {
    for database in Database::both() {
        let store = Store::open(&database.url).await.unwrap();
        let sql = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
                   SELECT 9999, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
        store.read().await.unwrap().execute(sql).await.unwrap();
        assert!(
            Store::open(&database.url).await.unwrap_err().to_string().contains("a newer gunbai")
        );
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_new_database_is_for_its_owner_alone() {
    let database = Database::sqlite();
    let _open = Store::open(&format!("sqlite://{}", database.url)).await.unwrap();
    for file in [database.url.clone(), format!("{}-wal", database.url)] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(file).unwrap()) & 0o777,
            0o600
        );
    }
}

#[tokio::test]
async fn a_database_that_cannot_be_opened_is_explained_without_its_password() {
    let error = async |url: &str| Store::open(url).await.unwrap_err().to_string();
    assert!(error("mysql://127.0.0.1/x").await.contains("must be a file's path"));
    assert!(
        error(&format!("{}/no/folder.db", Database::sqlite().url))
            .await
            .contains("folder.db cannot be made")
    );
    assert!(error("sqlite::memory:").await.contains("would lose every order"));
    let Some(database) = Database::postgres() else { return };
    let mut url = reqwest::Url::parse(&database.url).unwrap();
    url.set_password(Some("sesame")).unwrap();
    url.set_path("gunbai_test_missing");
    let error = error(url.as_str()).await;
    assert!(error.contains("Check DATABASE_URL") && !error.contains("sesame"), "{error}");
}
