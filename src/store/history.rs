//! A campaign's log and its snapshots.

use std::ops::{Range, RangeInclusive};

use sqlx::{AssertSqlSafe, FromRow, Row};

use super::batch::Bound::{Number, Text};
use super::{Batch, Connection, ROWS_AT_ONCE, Result, Timed, last_of_a_page, patch, placeholders};

/// SQL for a column `base`: the campaign's first state, on which later ones are patches.
pub(super) fn base_of(campaign: &str) -> String {
    let base = format!(
        "SELECT game FROM snapshots WHERE campaign = {campaign} AND kind = 'base' AND number = 0"
    );
    format!("COALESCE(({base}), '') AS base")
}

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct EntryRow {
    pub number: i64,
    pub turn: i64,
    pub salt: String,
    pub hash: String,
    pub body: String,
}

pub async fn append(db: &mut Connection, campaign: i64, row: &EntryRow) -> Result<()> {
    append_all(db, &[(campaign, row)]).await
}

pub async fn append_all(db: &mut Connection, rows: &[(i64, &EntryRow)]) -> Result<()> {
    Batch::default().entries(rows).write(db).await
}

pub async fn entries(
    db: &mut Connection,
    campaign: i64,
    turns: RangeInclusive<u32>,
) -> Result<Vec<EntryRow>> {
    let sql = "SELECT number, turn, salt, hash, body FROM entries WHERE campaign = $1 AND turn BETWEEN $2 AND $3 \
               ORDER BY number";
    let (first, last) = (i64::from(*turns.start()), i64::from(*turns.end()));
    sqlx::query_as(sql).bind(campaign).bind(first).bind(last).fetch_all(db).timed().await
}

/// The numbers from the first entry of these turns to the last. After an undo, entries of other
/// turns may lie between.
pub(crate) async fn span(
    db: &mut Connection,
    campaign: i64,
    turns: RangeInclusive<u32>,
) -> Result<Range<i64>> {
    let sql = "SELECT COALESCE(MIN(number), 0), COALESCE(MAX(number) + 1, 0) FROM entries \
               WHERE campaign = $1 AND turn BETWEEN $2 AND $3";
    let (first, last) = (i64::from(*turns.start()), i64::from(*turns.end()));
    let query = sqlx::query_as(sql).bind(campaign).bind(first).bind(last);
    query.fetch_one(db).timed().await.map(|(start, end)| start..end)
}

/// Takes about a megabyte of entries off the front of `numbers`. It is empty once they are all read.
pub(crate) async fn next_page(
    db: &mut Connection,
    campaign: i64,
    numbers: &mut Range<i64>,
) -> Result<Vec<EntryRow>> {
    let Range { start, end } = *numbers;
    let which = format!("campaign = {campaign} AND number >= {start} AND number < {end}");
    let Some(last) = last_of_a_page(db, "entries", "body", &which).await? else {
        return Ok(Vec::new());
    };
    numbers.start = last + 1;
    let sql = "SELECT number, turn, salt, hash, body FROM entries WHERE campaign = $1 AND number BETWEEN $2 AND $3 \
               ORDER BY number";
    sqlx::query_as(sql).bind(campaign).bind(start).bind(last).fetch_all(db).timed().await
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotKind {
    /// As a turn opened, or as the game ended.
    Turn,
    /// For a map that was posted within a turn.
    Map,
    /// Just before the last close. Only one is kept.
    Undo,
    /// The first that was stored. It never changes, since the others are patches on it.
    Base,
}

impl SnapshotKind {
    fn name(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Map => "map",
            Self::Undo => "undo",
            Self::Base => "base",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct SnapshotRow {
    pub number: i64,
    pub turn: i64,
    pub game: String,
}

pub async fn save_snapshot(
    db: &mut Connection,
    campaign: i64,
    kind: SnapshotKind,
    row: &SnapshotRow,
) -> Result<()> {
    save_snapshots(db, &[(campaign, kind, row)]).await
}

pub async fn save_snapshots(
    db: &mut Connection,
    rows: &[(i64, SnapshotKind, &SnapshotRow)],
) -> Result<()> {
    Batch::default().snapshots(rows).write(db).await
}

impl<'a> Batch<'a> {
    /// Appends log entries, each given with its campaign.
    pub fn entries(self, rows: &[(i64, &'a EntryRow)]) -> Self {
        rows.chunks(ROWS_AT_ONCE).fold(self, |batch, rows| {
            let marks = placeholders(rows.len(), 6);
            let sql = format!(
                "INSERT INTO entries (campaign, number, turn, salt, hash, body) VALUES {marks}"
            );
            let values =
                rows.iter().flat_map(|&(campaign, EntryRow { number, turn, salt, hash, body })| {
                    [
                        Number(campaign),
                        Number(*number),
                        Number(*turn),
                        Text(salt),
                        Text(hash),
                        Text(body),
                    ]
                });
            batch.with(sql, values.collect::<Vec<_>>())
        })
    }

    /// Saves snapshots, each given with its campaign. A game may be whole, or a patch.
    pub fn snapshots(self, rows: &[(i64, SnapshotKind, &'a SnapshotRow)]) -> Self {
        rows.chunks(ROWS_AT_ONCE).fold(self, |batch, rows| {
            let sql = format!(
                "INSERT INTO snapshots (campaign, kind, number, turn, game) VALUES {} \
                 ON CONFLICT (campaign, kind, number) DO UPDATE SET turn = excluded.turn, game = excluded.game",
                placeholders(rows.len(), 5)
            );
            let values = rows.iter().flat_map(|&(campaign, kind, row)| {
                let number = if kind == SnapshotKind::Undo { 0 } else { row.number };
                [Number(campaign), Text(kind.name()), Number(number), Number(row.turn), Text(&row.game)]
            });
            batch.with(sql, values.collect::<Vec<_>>())
        })
    }
}

pub async fn snapshot(
    db: &mut Connection,
    campaign: i64,
    number: i64,
) -> Result<Option<SnapshotRow>> {
    unpacked(db, campaign, "'turn', 'map'", number).await
}

pub async fn undo_point(db: &mut Connection, campaign: i64) -> Result<Option<SnapshotRow>> {
    unpacked(db, campaign, "'undo'", 0).await
}

async fn unpacked(
    db: &mut Connection,
    campaign: i64,
    kinds: &'static str,
    number: i64,
) -> Result<Option<SnapshotRow>> {
    let base = base_of("$1");
    let sql = format!(
        "SELECT s.*, {base} FROM snapshots s WHERE campaign = $1 AND kind IN ({kinds}) AND number = $2"
    );
    let query = sqlx::query(AssertSqlSafe(sql)).bind(campaign).bind(number);
    let Some(found) = query.fetch_optional(db).timed().await? else { return Ok(None) };
    let row = SnapshotRow::from_row(&found)?;
    Ok(Some(SnapshotRow { game: patch::unpack(row.game, found.try_get("base")?), ..row }))
}

/// The number and turn of each snapshot that opens a turn or ends the game, in order.
pub async fn turn_snapshots(db: &mut Connection, campaign: i64) -> Result<Vec<(i64, i64)>> {
    let sql =
        "SELECT number, turn FROM snapshots WHERE campaign = $1 AND kind = 'turn' ORDER BY number";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).timed().await
}
