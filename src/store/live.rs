//! The messages that are edited in place, and the posts that are their next versions.

use sqlx::AssertSqlSafe;

use super::outbox::LeasedPost;
use super::posts::{TAP_HOLD, Urgency};
use super::{Connection, Millis, Result, Timed, literal_list};

/// What is to become of a message. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Live = 0,
    LosesButtons = 1,
    KeepsNews = 2,
    Deleted = 3,
}

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct LiveRow {
    pub message: i64,
    pub campaign: i64,
    pub name: String,
    pub fate: i64,
    pub body: String,
}

impl LiveRow {
    pub fn is(&self, fate: Fate) -> bool {
        self.fate == fate as i64
    }
}

/// A lane's live message of this name, and all its messages that have been replaced.
pub async fn in_lane(db: &mut Connection, post: &LeasedPost, name: &str) -> Result<Vec<LiveRow>> {
    let sql = "SELECT * FROM live WHERE campaign = $1 AND address = $2 AND (name = $3 OR fate > 0) \
               ORDER BY message";
    let query = sqlx::query_as(sql).bind(post.campaign).bind(&post.address).bind(name);
    query.fetch_all(db).timed().await
}

pub async fn find(db: &mut Connection, message: i64) -> Result<Option<LiveRow>> {
    let sql = "SELECT * FROM live WHERE message = $1 AND fate = 0";
    sqlx::query_as(sql).bind(message).fetch_optional(db).timed().await
}

/// Saves a row, unless its post has been erased meanwhile, with its campaign or its reader.
pub async fn save(db: &mut Connection, row: &LiveRow, post: &LeasedPost) -> Result<()> {
    let sql = "INSERT INTO live (message, campaign, address, name, fate, body) \
               SELECT $1, o.campaign, o.address, $4, $5, $6 FROM outbox o JOIN campaigns c ON c.id = o.campaign \
               WHERE o.campaign = $2 AND o.number = $3 \
               ON CONFLICT (message) DO UPDATE SET fate = $5, body = $6";
    let query = sqlx::query(sql).bind(row.message).bind(post.campaign).bind(post.number);
    query.bind(&row.name).bind(row.fate).bind(&row.body).execute(db).timed().await.map(drop)
}

pub async fn forget(db: &mut Connection, message: i64) -> Result<()> {
    sqlx::query("DELETE FROM live WHERE message = $1")
        .bind(message)
        .execute(db)
        .timed()
        .await
        .map(drop)
}

/// Stores a post's new message, which takes the place of these others and is as urgent as any.
pub async fn rewrite(db: &mut Connection, post: &LeasedPost, absorbed: &[i64]) -> Result<()> {
    let all = literal_list(&absorbed.iter().copied().chain([post.number]).collect::<Vec<_>>());
    let sql = format!(
        "UPDATE outbox SET message = $3, \
         urgency = (SELECT MIN(o.urgency) FROM outbox o WHERE o.campaign = $1 AND o.number IN ({all})) \
         WHERE campaign = $1 AND number = $2"
    );
    let query = sqlx::query(AssertSqlSafe(sql)).bind(post.campaign).bind(post.number);
    query.bind(&post.message).execute(&mut *db).timed().await?;
    let sql =
        format!("DELETE FROM outbox WHERE campaign = $1 AND number <> $2 AND number IN ({all})");
    let query = sqlx::query(AssertSqlSafe(sql)).bind(post.campaign).bind(post.number);
    query.execute(db).timed().await.map(drop)
}

/// The campaign and number of the post that is held for a tap.
pub async fn held_for(db: &mut Connection, tap: i64, now: Millis) -> Result<Option<(i64, i64)>> {
    let sql = "SELECT campaign, number FROM outbox WHERE not_before > 0 AND not_before BETWEEN $1 AND $2 \
               AND urgency = $3 AND message LIKE $4";
    let query = sqlx::query_as(sql).bind(now).bind(now + TAP_HOLD).bind(Urgency::Tap as i64);
    query.bind(format!("%\"tap\":{tap}}}%")).fetch_optional(db).timed().await
}

/// Ends a hold. If the card `is_shown` already, the post is dropped, unless it has waited behind
/// another: that may have reached Discord after the tap's answer. Says whether it was dropped.
pub async fn release(db: &mut Connection, post: (i64, i64), is_shown: bool) -> Result<bool> {
    let drop_it = "DELETE FROM outbox WHERE campaign = $1 AND number = $2 AND holder = '' AND follows = 0 \
                   AND not_before = queued + $3 AND NOT EXISTS (SELECT 1 FROM outbox o \
                   WHERE o.campaign = $1 AND o.address = outbox.address AND o.number < $2)";
    let send_it = "UPDATE outbox SET not_before = 0 \
                   WHERE campaign = $1 AND number = $2 AND holder = '' AND not_before = queued + $3";
    let query = |sql| sqlx::query(sql).bind(post.0).bind(post.1).bind(TAP_HOLD);
    if is_shown && query(drop_it).execute(&mut *db).timed().await?.rows_affected() > 0 {
        return Ok(true);
    }
    query(send_it).execute(db).timed().await.map(|_| false)
}
