//! The database: one set of queries for SQLite and PostgreSQL. It has no game logic.
//!
//! The queries of an order cast their parameters. SQLite plans a query again at every run if a bare
//! `$1` is compared with anything but a whole unique key.

pub(crate) mod archive;
pub(crate) mod attempts;
mod batch;
pub mod campaigns;
mod checkpoints;
pub(crate) mod dms;
pub(crate) mod erasure;
mod failure;
pub mod history;
pub(crate) mod inherited;
pub(crate) mod lanes;
pub(crate) mod live;
pub(crate) mod missed;
pub mod outbox;
pub(crate) mod partial;
pub mod patch;
pub mod people;
pub(crate) mod pictures;
pub mod posts;
pub mod presence;
pub(crate) mod probe;
pub(crate) mod quota;
pub mod rooms;
pub mod stats;
pub mod tables;
pub(crate) mod threads;
mod timeouts;
pub mod transfer;
pub(crate) mod untaken;

use std::fs::OpenOptions;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::pool::PoolConnection;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, AnyPool, AssertSqlSafe, Connection as _, Executor, Transaction};

pub use batch::Batch;
pub use failure::FailureCause;
pub use sqlx::AnyConnection as Connection;
pub use timeouts::Timed;

pub use crate::compat::store::*;

use checkpoints::Checkpoints;

/// Unix time in milliseconds.
pub type Millis = i64;
pub type Result<T> = std::result::Result<T, sqlx::Error>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("DATABASE_URL must be a file's path, or start with sqlite: or postgres://")]
    Scheme,
    #[error(
        "DATABASE_URL names a database in memory, which would lose every order. Give a file's path"
    )]
    Memory,
    #[error("the database cannot be opened: {0}. Check DATABASE_URL")]
    Connect(sqlx::Error),
    #[error("the database cannot be opened: {} cannot be made: {}. Check DATABASE_URL", .0.display(), .1)]
    File(PathBuf, std::io::Error),
    #[error("the database was last used by a newer gunbai. Upgrade this one, or restore a backup")]
    Newer,
    #[error("the database cannot be brought up to date: {0}")]
    Migrate(MigrateError),
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        if matches!(error, MigrateError::VersionMissing(_)) {
            Self::Newer
        } else {
            Self::Migrate(error)
        }
    }
}

// Not `#[from]`, which would have each cause printed twice.
impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Self::Connect(error)
    }
}

#[derive(Clone, Debug)]
pub struct Store {
    readers: AnyPool,
    writers: AnyPool,
    postgres: bool,
    /// Only for a SQLite file.
    checkpoints: Option<Arc<Checkpoints>>,
}

static MIGRATIONS: Migrator = sqlx::migrate!();
/// The rows in one insert. Few, since each count is a separate statement to plan and cache.
const ROWS_AT_ONCE: usize = 16;
/// How much of a long table one statement reads or erases.
const PAGE_ROWS: usize = 1000;
const PAGE_BYTES: i64 = 1 << 20;
/// More than the workers that one guild can have at once, so that it never holds them all.
const READERS: u32 = 6;
const WAIT: Duration = Duration::from_secs(10);

/// Without `secure_delete`, erased words would linger in the file's free pages. SQLite's own
/// checkpoint, at 64 MiB, is only for when ours fall behind.
const SQLITE_SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; \
                               PRAGMA wal_autocheckpoint = 16384; PRAGMA journal_size_limit = 67108864";
/// A process that hangs or is cut off must not hold its campaigns' rows for ever, and a receipt
/// must wait for the disk.
const POSTGRES_SETTINGS: &str = "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '20s'; \
                                 SELECT set_config('synchronous_commit', 'on', false) \
                                 WHERE current_setting('synchronous_commit') = 'off'";

impl Store {
    /// Opens a database, making and migrating it as needed.
    pub async fn open(url: &str) -> std::result::Result<Self, OpenError> {
        if is_postgres(url) {
            // Not through a pool, which would report a server that is down as a mere time-out.
            let mut db = connect(url).await?;
            MIGRATIONS.run(&mut db).await?;
            db.close().await?;
            // Two pools, so that writers who wait for one row hold up no reader.
            let postgres =
                || timeouts::with_ping_checks(pool(READERS, POSTGRES_SETTINGS)).connect_lazy(url);
            return Ok(Self {
                readers: postgres()?,
                writers: postgres()?,
                postgres: true,
                checkpoints: None,
            });
        }
        let url = sqlite_url(url, "rwc").ok_or(OpenError::Scheme)?;
        make_if_missing(&url)?;
        // SQLite has one writer at a time; waiting for one connection is fair, and its busy loop is
        // not.
        let writers = sqlite_pool(1).connect(&url).await?;
        writers.execute("PRAGMA journal_mode = WAL").await?;
        MIGRATIONS.run(&writers).await?;
        let checkpoints =
            Some(Arc::new(Checkpoints::new(sqlite_pool(1).connect_lazy(&url)?, writers.clone())));
        Ok(Self {
            readers: sqlite_pool(READERS).connect_lazy(&url)?,
            writers,
            postgres: false,
            checkpoints,
        })
    }

    /// A store that lasts as long as the process. It has one connection, so hold one at a time.
    pub async fn in_memory() -> std::result::Result<Self, OpenError> {
        let pool = sqlite_pool(1).connect("sqlite::memory:").await?;
        MIGRATIONS.run(&pool).await?;
        Ok(Self { readers: pool.clone(), writers: pool, postgres: false, checkpoints: None })
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres
    }

    pub async fn read(&self) -> Result<PoolConnection<Any>> {
        self.readers.acquire().await.map_err(|error| self.with_cause(error))
    }

    /// Begins a transaction that may write. Never wait for Discord or paint inside one.
    pub async fn write(&self) -> Result<Transaction<'static, Any>> {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.count_write();
        }
        let begin = if self.postgres { "BEGIN" } else { "BEGIN IMMEDIATE" };
        self.writers.begin_with(begin).timed().await.map_err(|error| self.with_cause(error))
    }

    fn with_cause(&self, error: sqlx::Error) -> sqlx::Error {
        if self.postgres { FailureCause::Unreachable } else { FailureCause::Locked }
            .if_timed_out(error)
    }

    /// Clears erased data out of SQLite's write-ahead log too, now or as soon as possible.
    pub async fn scrub(&self) {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.scrub().await;
        }
    }

    pub async fn close(&self) {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.close().await;
        }
        self.readers.close().await;
        self.writers.close().await;
    }
}

fn is_postgres(url: &str) -> bool {
    url.starts_with("postgres://") || url.starts_with("postgresql://")
}

/// Creates a file that only its owner can read, since it will hold every secret order and seed.
fn make_private(path: &Path) -> std::io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

/// Creates the database file. SQLite would make it readable by all, and would not say why it
/// failed.
fn make_if_missing(url: &str) -> std::result::Result<(), OpenError> {
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(OpenError::Memory);
    }
    let options: SqliteConnectOptions = url.parse()?;
    let path = options.get_filename();
    // A name that starts with `file:` is SQLite's to interpret.
    if !url.ends_with("mode=rwc") || path.to_string_lossy().starts_with("file:") {
        return Ok(());
    }
    match make_private(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            Err(OpenError::File(path.to_owned(), error))
        }
        _ => Ok(()),
    }
}

/// Opens a connection outside any pool.
async fn connect(url: &str) -> Result<Connection> {
    sqlx::any::install_default_drivers();
    timeouts::within(WAIT, Connection::connect(url)).await
}

fn pool(connections: u32, settings: &'static str) -> AnyPoolOptions {
    sqlx::any::install_default_drivers();
    let pool = AnyPoolOptions::new().max_connections(connections).acquire_timeout(WAIT);
    pool.after_connect(move |connection, _| {
        Box::pin(async move { connection.execute(settings).await.map(drop) })
    })
}

fn sqlite_pool(connections: u32) -> AnyPoolOptions {
    pool(connections, SQLITE_SETTINGS)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

/// The URL of a SQLite file, from a URL or a bare path. The mode `rwc` makes the file on first use,
/// and `rw` does not.
fn sqlite_url(given: &str, mode: &str) -> Option<String> {
    let url = match given {
        url if url.starts_with("sqlite:") => url.to_owned(),
        url if url.contains("://") || url.is_empty() => return None,
        path => {
            format!("sqlite:{}", path.replace('%', "%25").replace('?', "%3F").replace('#', "%23"))
        }
    };
    let (file, options) = url.split_once('?').unwrap_or((&url, ""));
    let kept = options.split('&').filter(|option| !option.is_empty() && *option != "mode=rwc");
    let mut options: Vec<String> = kept.map(str::to_owned).collect();
    if !options.iter().any(|option| option.starts_with("mode=")) {
        options.push(format!("mode={mode}"));
    }
    Some(format!("{file}?{}", options.join("&")))
}

/// `($1,$2),($3,$4)`: the placeholders of a many-row insert.
fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row: usize| {
        (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>()
    };
    (0..rows).map(|index| format!("({})", row(index).join(","))).collect::<Vec<_>>().join(",")
}

/// The placeholders of a list of ids, from `$1` on.
fn id_list(count: usize) -> String {
    (1..=count).map(|index| format!("CAST(${index} AS BIGINT)")).collect::<Vec<_>>().join(",")
}

/// A list of numbers as SQL, for when there may be more of them than a statement can have parameters.
fn literal_list(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

/// The `number` at which the first page of the rows that meet `which` ends. A page has at least one
/// row, however long its `column` is.
async fn last_of_a_page(
    db: &mut Connection,
    table: &str,
    column: &str,
    which: &str,
) -> Result<Option<i64>> {
    let sql = format!(
        "SELECT number, CAST(octet_length({column}) AS BIGINT) FROM {table} WHERE {which} \
         ORDER BY number LIMIT {PAGE_ROWS}"
    );
    let rows: Vec<(i64, i64)> = sqlx::query_as(AssertSqlSafe(sql)).fetch_all(db).timed().await?;
    let mut bytes = 0;
    let fills_the_page = |(_, size): &&(i64, i64)| {
        bytes += size;
        bytes >= PAGE_BYTES
    };
    Ok(rows.iter().find(fills_the_page).or(rows.last()).map(|(number, _)| *number))
}
