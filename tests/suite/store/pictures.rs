//! Pictures in the database and in exports, and the quota.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gunbai::store::tables;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Executor};

use super::*;
use crate::support::play;

const PICTURES: &str = "
    ann: /character portrait:face.png description:Young and proud.
    gm: /gm post text:Snow. picture:pass.webp";

async fn war(database: &Database) -> Table {
    let mut table = table_on(&database.url, 0).await;
    play(&mut table, WAR).await;
    play(&mut table, PICTURES).await;
    table
}

async fn number(table: &Table, sql: &'static str) -> i64 {
    let mut db = table.referee.store().read().await.unwrap();
    sqlx::query_scalar(sql).fetch_one(&mut *db).await.unwrap()
}

/// Checks the running total against the rows, and the number of pictures.
async fn assert_stored(table: &Table, pictures: i64) {
    let total = "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM quota";
    let rows = "SELECT CAST(COALESCE(SUM(octet_length(body) + 64), 0) AS BIGINT) \
                FROM (SELECT body FROM words UNION ALL SELECT body FROM pictures) AS bodies";
    assert_eq!(number(table, total).await, number(table, rows).await);
    let mut db = table.referee.store().read().await.unwrap();
    assert_eq!(tables::count(&mut db, "pictures").await.unwrap(), pictures);
}

/// As if a member of the channel's campaign had sent so much.
async fn use_up(table: &Table, member: i64, mib: i64) {
    let (campaign, bytes) = (table.campaign().await.unwrap(), mib << 20);
    let sql = format!(
        "INSERT INTO quota VALUES ({campaign}, {member}, {bytes}) \
         ON CONFLICT (campaign, member) DO UPDATE SET bytes = {bytes}"
    );
    let mut db = table.referee.store().write().await.unwrap();
    db.execute(AssertSqlSafe(sql)).await.unwrap();
    db.commit().await.unwrap();
}

#[tokio::test]
async fn a_picture_is_counted_until_it_is_removed_forgotten_or_deleted() {
    for database in Database::both() {
        let mut table = war(&database).await;
        assert_stored(&table, 2).await;
        for (lines, left) in [
            ("gm: /campaign export\nchannel other\ngm: /campaign import file:campaign.json", 4),
            ("gm: /gm remove\ngm clicks A picture by gm", 3),
            ("ann: /forget-me", 1),
            ("channel war\ngm: /campaign delete confirm:true", 0),
        ] {
            play(&mut table, lines).await;
            assert_stored(&table, left).await;
        }
    }
}

#[tokio::test]
async fn a_full_quota_refuses_prose_and_pictures_but_no_order_close_or_erasure() {
    for database in Database::both() {
        let mut table = war(&database).await;
        use_up(&table, 1, 4).await;
        let one_player = "
            ann: /character description:More.
            expect refused your 4 MiB
            bob: /character portrait:face.png";
        play(&mut table, one_player).await;
        use_up(&table, 9, 44).await;
        let all_players = "
            bob: /character description:More.
            expect refused this campaign's quota
            gm: /gm post text:The GM still speaks.
            gm: /campaign export
            channel other
            gm: /campaign create file:ford.toml";
        play(&mut table, all_players).await;
        use_up(&table, 9, 208).await;
        let whole_server = "
            channel third
            gm: /campaign import file:campaign.json
            expect refused this server's quota
            channel war
            gm: /gm post picture:pass.webp
            expect refused this server's quota
            gm: /gm resume
            ann: rest
            gm: /gm close
            expect campaign.turn = 2
            gm: /gm remove what:snow
            gm clicks Snow
            bob: /forget-me
            channel other
            gm: /campaign delete confirm:true
            channel war
            gm: /gm post picture:pass.webp";
        play(&mut table, whole_server).await;
        assert_eq!(number(&table, "SELECT COUNT(*) FROM pictures").await, 3);
    }
}

#[tokio::test]
async fn an_export_with_an_altered_picture_is_refused() {
    let mut table = crate::support::table().await;
    play(&mut table, &format!("{WAR}{PICTURES}\ngm: /campaign export\nchannel other")).await;
    let export: Value = serde_json::from_slice(&table.files["campaign.json"]).unwrap();
    let [one, other] = [0, 1].map(|index| &export["pictures"][index]);
    for (field, value) in [
        ("body", other["body"].clone()),
        ("body", json!(STANDARD.encode("<script>"))),
        ("name", other["name"].clone()),
        ("number", other["number"].clone()),
        ("member", json!(-2)),
    ] {
        assert_ne!(one[field], value);
        let mut altered = export.clone();
        altered["pictures"][0][field] = value;
        table.files.insert("altered".into(), serde_json::to_vec(&altered).unwrap());
        let import =
            "gm: /campaign import file:altered\nexpect refused has been changed or damaged";
        play(&mut table, import).await;
    }
}
