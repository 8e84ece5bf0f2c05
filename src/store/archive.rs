//! What exporting, importing and moving a campaign ask of the database.

use std::ops::Range;

use super::people::{self, WordsRow};
use super::{Connection, Millis, Result, Timed, last_of_a_page};

/// Every campaign's id, guild, channel and status, the oldest first.
pub async fn campaigns(db: &mut Connection) -> Result<Vec<(i64, String, String, String)>> {
    let sql = "SELECT id, guild, channel, status FROM campaigns ORDER BY id";
    sqlx::query_as(sql).fetch_all(db).timed().await
}

/// Takes about a megabyte of words off the front of `numbers`. It is empty once they are all read.
pub async fn next_words(
    db: &mut Connection,
    campaign: i64,
    numbers: &mut Range<i64>,
) -> Result<Vec<WordsRow>> {
    let Range { start, end } = *numbers;
    let which = format!("campaign = {campaign} AND number >= {start} AND number < {end}");
    let Some(last) = last_of_a_page(db, "words", "body", &which).await? else {
        return Ok(Vec::new());
    };
    numbers.start = last + 1;
    let mut rows = people::words(db, campaign, &[start, last]).await?;
    rows.sort_unstable_by_key(|row| row.number);
    Ok(rows)
}

/// The head that a campaign's log had after this entry.
pub async fn head_at(db: &mut Connection, campaign: i64, entry: i64) -> Result<Option<String>> {
    let sql = "SELECT hash FROM entries WHERE campaign = $1 AND number = $2";
    sqlx::query_scalar(sql).bind(campaign).bind(entry).fetch_optional(db).timed().await
}

/// Reserves an id for an import, as an [orphan](super::erasure::note_orphan). Returns false if
/// another has it.
pub async fn reserve(db: &mut Connection, campaign: i64, expires: Millis) -> Result<bool> {
    let sql = "INSERT INTO orphans (campaign, expires) SELECT $1, $2 \
               WHERE NOT EXISTS (SELECT 1 FROM campaigns WHERE id = $1) ON CONFLICT DO NOTHING";
    Ok(sqlx::query(sql).bind(campaign).bind(expires).execute(db).timed().await?.rows_affected()
        == 1)
}

/// Those who chose one campaign for their DMs have chosen another.
pub async fn redirect_dms(db: &mut Connection, from: i64, to: i64) -> Result<()> {
    let sql = "UPDATE people SET campaign = $2 WHERE campaign = $1";
    sqlx::query(sql).bind(from).bind(to).execute(db).timed().await.map(drop)
}
