//! What lies outside a campaign's state: its log and its snapshots.

use std::ops::RangeInclusive;

use sqlx::{AssertSqlSafe, FromRow, Row};

use super::patch::{self, Base};
use super::{Connection, Result};

/// A column for a query of campaign `$1`: the state that its others are patches on.
pub(super) const BASE: &str =
    "COALESCE((SELECT game FROM snapshots WHERE campaign = $1 AND kind = 'base' AND number = 0), '') AS base";

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct EntryRow {
    pub number: i64,
    pub turn: i64,
    pub salt: String,
    pub hash: String,
    pub body: String,
}

pub async fn append(db: &mut Connection, campaign: i64, row: &EntryRow) -> Result<()> {
    let sql = "INSERT INTO entries (campaign, number, turn, salt, hash, body) VALUES ($1, $2, $3, $4, $5, $6)";
    let query = sqlx::query(sql).bind(campaign).bind(row.number).bind(row.turn);
    query.bind(&row.salt).bind(&row.hash).bind(&row.body).execute(db).await.map(drop)
}

pub async fn entries(db: &mut Connection, campaign: i64, turns: RangeInclusive<u32>) -> Result<Vec<EntryRow>> {
    let sql = "SELECT number, turn, salt, hash, body FROM entries WHERE campaign = $1 AND turn BETWEEN $2 AND $3 \
               ORDER BY number";
    let (first, last) = (i64::from(*turns.start()), i64::from(*turns.end()));
    sqlx::query_as(sql).bind(campaign).bind(first).bind(last).fetch_all(db).await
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

/// What packs the states of a campaign that is locked. If it has no base yet, `game` becomes that.
pub async fn base(db: &mut Connection, campaign: i64, game: &str) -> Result<Base> {
    let sql = "SELECT game FROM snapshots WHERE campaign = $1 AND kind = 'base' AND number = 0";
    if let Some(stored) = sqlx::query_scalar(sql).bind(campaign).fetch_optional(&mut *db).await? {
        return Ok(Base::new(stored));
    }
    let first = SnapshotRow { number: 0, turn: 0, game: game.to_owned() };
    save_snapshot(db, campaign, SnapshotKind::Base, &first).await?;
    Ok(Base::new(first.game))
}

/// Its game may be whole, or packed by [`base`].
pub async fn save_snapshot(db: &mut Connection, campaign: i64, kind: SnapshotKind, row: &SnapshotRow) -> Result<()> {
    let sql = "INSERT INTO snapshots (campaign, kind, number, turn, game) VALUES ($1, $2, $3, $4, $5) \
               ON CONFLICT (campaign, kind, number) DO UPDATE SET turn = $4, game = $5";
    let number = if kind == SnapshotKind::Undo { 0 } else { row.number };
    let query = sqlx::query(sql).bind(campaign).bind(kind.name()).bind(number).bind(row.turn);
    query.bind(&row.game).execute(db).await.map(drop)
}

pub async fn snapshot(db: &mut Connection, campaign: i64, number: i64) -> Result<Option<SnapshotRow>> {
    unpacked(db, campaign, "'turn', 'map'", number).await
}

pub async fn undo_point(db: &mut Connection, campaign: i64) -> Result<Option<SnapshotRow>> {
    unpacked(db, campaign, "'undo'", 0).await
}

async fn unpacked(db: &mut Connection, campaign: i64, kinds: &'static str, number: i64) -> Result<Option<SnapshotRow>> {
    let sql = format!("SELECT s.*, {BASE} FROM snapshots s WHERE campaign = $1 AND kind IN ({kinds}) AND number = $2");
    let query = sqlx::query(AssertSqlSafe(sql)).bind(campaign).bind(number);
    let Some(found) = query.fetch_optional(db).await? else { return Ok(None) };
    let row = SnapshotRow::from_row(&found)?;
    Ok(Some(SnapshotRow { game: patch::unpack(row.game, found.try_get("base")?), ..row }))
}

/// The number and turn of each snapshot that opens a turn or ends the game, in order.
pub async fn turn_snapshots(db: &mut Connection, campaign: i64) -> Result<Vec<(i64, i64)>> {
    let sql = "SELECT number, turn FROM snapshots WHERE campaign = $1 AND kind = 'turn' ORDER BY number";
    sqlx::query_as(sql).bind(campaign).fetch_all(db).await
}
