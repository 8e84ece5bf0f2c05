//! Copies of the whole database: a backup, and the move from SQLite to PostgreSQL.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::TryStreamExt;
use sha2::{Digest, Sha256};
use sqlx::{Connection as _, Executor};

use super::partial::PartialFile;
use super::tables::{self, Row, Table};
use super::{Connection, MIGRATIONS, OpenError, Store, connect, is_postgres, sqlite_url};

const ROWS_AT_ONCE: usize = 64;

/// Each table of a copy, and how many rows it has.
pub type Counts = Vec<(String, i64)>;

/// Writes either database, as it stands at one moment, to a new SQLite file. The bot may go on
/// running.
pub async fn backup(url: &str, file: &Path) -> Result<Counts> {
    let partial = PartialFile::create(file)?;
    let mut source = open_existing(url).await?;
    let counts = write_backup(&mut source, &partial.path()).await;
    source.close().await.ok();
    let counts = counts.map_err(|error| anyhow!("no backup was made: {error}"))?;
    partial.publish()?;
    Ok(counts)
}

async fn write_backup(source: &mut Connection, file: &Path) -> Result<Counts> {
    let postgres = super::batch::is_postgres(source);
    let path = file.to_str().context("the file's name is not UTF-8")?;
    if !postgres {
        sqlx::query("VACUUM INTO $1").bind(path).execute(&mut *source).await?;
    }
    let mut target = connect(&sqlite_url(path, "rw").ok_or(OpenError::Scheme)?).await?;
    if postgres {
        // A file that fails is thrown away, so it needs no journal.
        target.execute("PRAGMA journal_mode = MEMORY").await?;
        MIGRATIONS.run(&mut target).await?;
        let mut moment =
            source.begin_with("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        let same = schema_version(&mut moment).await? == schema_version(&mut target).await?;
        ensure!(
            same,
            "another version of gunbai last ran on this database. Back it up with that version"
        );
        let (tables, mut tx) = (tables::describe(&mut target).await?, target.begin().await?);
        copy(&tables, &mut moment, &mut tx).await?;
        tx.commit().await?;
    }
    let verdict: String =
        sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut target).await?;
    ensure!(verdict == "ok", "the copy is damaged: {verdict}");
    let counts = counts(&mut target).await?;
    target.close().await?;
    Ok(counts)
}

/// Copies a SQLite database that nothing else has open into an empty PostgreSQL one: all of it, or
/// nothing.
pub async fn migrate(from: &str, to: &str) -> Result<Counts> {
    ensure!(
        is_postgres(to),
        "the target must be a PostgreSQL URL, such as postgres://user:password@host/database"
    );
    ensure!(
        !is_postgres(from),
        "DATABASE_URL must name the SQLite file to move from, and it names a PostgreSQL"
    );
    let mut source = open_existing(from).await?;
    let counts = move_all(&mut source, to).await;
    source.close().await.ok();
    counts.map_err(|error| anyhow!("nothing was moved: {error}"))
}

async fn move_all(source: &mut Connection, to: &str) -> Result<Counts> {
    // In WAL mode this lock is refused while any other connection is open. It is kept until this
    // one closes.
    let alone =
        "PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT";
    if let Err(error) = source.execute(alone).await {
        bail!(
            "the SQLite database cannot be locked ({error}). Stop the bot first, or its later orders would be lost"
        );
    }
    let mut target =
        connect(to).await.map_err(|error| anyhow!("the target cannot be opened: {error}"))?;
    ensure_empty(&mut target).await?;
    for db in [&mut *source, &mut target] {
        MIGRATIONS.run(db).await.map_err(OpenError::from)?;
    }
    let mut tx = target.begin().await?;
    // A bot or another move may have started there meanwhile.
    tx.execute("LOCK TABLE campaigns").await?;
    ensure_empty(&mut tx).await?;
    copy(&tables::describe(source).await?, source, &mut tx).await?;
    let counts = counts(&mut tx).await?;
    tx.execute("ANALYZE").await?;
    tx.commit().await?;
    target.close().await.ok();
    Ok(counts)
}

/// Opens a database as the bot does, but makes none.
pub(crate) async fn open_store(url: &str) -> Result<Store> {
    open_existing(url).await?.close().await?;
    Ok(Store::open(url).await?)
}

/// Opens an existing gunbai database, without creating or migrating it.
async fn open_existing(url: &str) -> Result<Connection> {
    let (address, name) = if is_postgres(url) {
        (url.to_owned(), "the PostgreSQL database")
    } else {
        (sqlite_url(url, "rw").ok_or(OpenError::Scheme)?, url)
    };
    let unopened = |error| anyhow!("{name} cannot be opened: {error}. Check DATABASE_URL");
    let mut db = connect(&address).await.map_err(unopened)?;
    let ours =
        tables::names(&mut db).await.map_err(unopened)?.iter().any(|table| table == "campaigns");
    ensure!(ours, "gunbai has never run on {name}. Check DATABASE_URL");
    Ok(db)
}

async fn schema_version(db: &mut Connection) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations").fetch_one(db).await?)
}

async fn counts(db: &mut Connection) -> Result<Counts> {
    let mut counts = Vec::new();
    for table in tables::names(db).await? {
        let rows = tables::count(db, &table).await?;
        counts.push((table, rows));
    }
    Ok(counts)
}

async fn ensure_empty(db: &mut Connection) -> Result<()> {
    match counts(db).await?.into_iter().find(|(_, rows)| *rows > 0) {
        Some((table, _)) => {
            bail!("the target is not empty: its table {table} has rows. Make a new database for it")
        }
        None => Ok(()),
    }
}

/// Copies each table, and reads it back to compare.
async fn copy(tables: &[Table], source: &mut Connection, target: &mut Connection) -> Result<()> {
    for table in tables {
        let (mut rows, mut sum) = (table.rows(source).try_chunks(ROWS_AT_ONCE), 0);
        while let Some(some) = rows.try_next().await.map_err(|error| error.1)? {
            sum = some.iter().fold(sum, add_digest);
            table.insert(target, some).await?;
        }
        let copied = table
            .rows(target)
            .try_fold(0, |sum, row| std::future::ready(Ok(add_digest(sum, &row))))
            .await?;
        ensure!(copied == sum, "the table {} does not read back as it was written", table.name);
    }
    Ok(())
}

/// Adds a row's hash to a sum. A sum ignores order, which differs between the two databases.
fn add_digest(sum: u128, row: &Row) -> u128 {
    let digest = Sha256::digest(serde_json::to_vec(row).unwrap_or_default());
    sum.wrapping_add(digest.first_chunk().map_or(0, |bytes| u128::from_le_bytes(*bytes)))
}
