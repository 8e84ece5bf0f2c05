//! Erasing what may be large, a little in each transaction, so that other writers get in between.

use sqlx::AssertSqlSafe;

use super::{Connection, Millis, Result, Store, Timed, last_of_a_page, quota};

/// The tables that grow with a war, each with its long column.
const BULKY: [(&str, &str); 5] = [
    ("outbox", "message"),
    ("words", "body"),
    ("pictures", "body"),
    ("entries", "body"),
    ("snapshots", "game"),
];

/// Notes that a campaign's log may be erased from `expires` on, unless the campaign exists by then.
pub async fn note_orphan(db: &mut Connection, campaign: i64, expires: Millis) -> Result<()> {
    let sql = "INSERT INTO orphans (campaign, expires) VALUES ($1, $2) \
               ON CONFLICT (campaign) DO UPDATE SET expires = $2";
    sqlx::query(sql).bind(campaign).bind(expires).execute(db).timed().await.map(drop)
}

pub async fn forget_orphan(db: &mut Connection, campaign: i64) -> Result<()> {
    let sql = "DELETE FROM orphans WHERE campaign = $1";
    sqlx::query(sql).bind(campaign).execute(db).timed().await.map(drop)
}

/// The campaigns whose deletion or import was left unfinished.
pub async fn expired_orphans(db: &mut Connection, now: Millis) -> Result<Vec<i64>> {
    let sql = "SELECT campaign FROM orphans WHERE expires <= $1 \
               AND NOT EXISTS (SELECT 1 FROM campaigns WHERE id = campaign)";
    sqlx::query_scalar(sql).bind(now).fetch_all(db).timed().await
}

/// Erases all that is left of a campaign that has no row.
pub async fn erase_orphan(store: &Store, campaign: i64) -> Result<()> {
    for (table, column) in BULKY {
        erase(store, table, column, &format!("campaign = {campaign}")).await?;
    }
    let mut db = store.write().await?;
    quota::forget(&mut db, campaign).await?;
    forget_orphan(&mut db, campaign).await?;
    db.commit().timed().await
}

/// Erases what one member has typed and uploaded.
pub async fn erase_words(store: &Store, campaign: i64, member: u32) -> Result<()> {
    let theirs = format!("campaign = {campaign} AND member = {member}");
    erase(store, "words", "body", &theirs).await?;
    erase(store, "pictures", "body", &theirs).await
}

async fn erase(store: &Store, table: &str, column: &str, which: &str) -> Result<()> {
    let mut first = i64::MIN + 1;
    loop {
        let rest = format!("{which} AND number >= {first}");
        let last = last_of_a_page(&mut *store.read().await?, table, column, &rest).await?;
        let Some(last) = last else { return Ok(()) };
        let sql = format!("DELETE FROM {table} WHERE {rest} AND number <= {last}");
        let mut db = store.write().await?;
        sqlx::query(AssertSqlSafe(sql)).execute(&mut *db).timed().await?;
        db.commit().timed().await?;
        first = last;
    }
}

/// Drops the record of the requests that acted before this time.
pub async fn erase_requests(store: &Store, before: Millis) -> Result<()> {
    let sql = "DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE at < $1 ORDER BY id LIMIT 5000)";
    loop {
        let mut db = store.write().await?;
        let erased = sqlx::query(sql).bind(before).execute(&mut *db).timed().await?;
        db.commit().timed().await?;
        if erased.rows_affected() == 0 {
            return Ok(());
        }
    }
}
