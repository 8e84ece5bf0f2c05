//! What is read to judge a campaign that the first release may have stored.

use sqlx::AssertSqlSafe;

use super::{Connection, Result, Timed};

pub(crate) async fn desk(db: &mut Connection, campaign: i64) -> Result<Option<String>> {
    let sql = "SELECT desk FROM campaigns WHERE id = $1";
    sqlx::query_scalar(sql).bind(campaign).fetch_optional(db).timed().await
}

/// The body of a log's first entry, and of those that match one of `signs`, in order.
pub(crate) async fn entries_with(
    db: &mut Connection,
    campaign: i64,
    signs: &[&'static str],
) -> Result<Vec<String>> {
    let others: String = signs.iter().map(|sign| format!(" OR body LIKE '%{sign}%'")).collect();
    let sql = format!(
        "SELECT body FROM entries WHERE campaign = $1 AND (number = 0{others}) ORDER BY number"
    );
    sqlx::query_scalar(AssertSqlSafe(sql)).bind(campaign).fetch_all(db).timed().await
}
