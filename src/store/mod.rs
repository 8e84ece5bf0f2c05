//! The database: one set of queries for SQLite and PostgreSQL. It knows rows, not rules.

pub mod campaigns;
pub mod census;
mod checkpoints;
pub mod history;
pub mod outbox;
pub mod people;
pub mod posts;
pub mod presence;
pub mod rooms;
pub mod tables;
pub mod transfer;

use std::sync::Arc;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::Migrator;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, Connection as _, Executor, Transaction};

pub use sqlx::AnyConnection as Connection;

use checkpoints::Checkpoints;

/// Unix time in milliseconds.
pub type Millis = i64;
pub type Result<T> = std::result::Result<T, sqlx::Error>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("DATABASE_URL must be a file's path, or start with sqlite: or postgres://")]
    Scheme,
    #[error("the database cannot be opened: {0}. Check DATABASE_URL")]
    Connect(sqlx::Error),
    #[error("the database cannot be brought up to date (was it made by a newer gunbai?): {0}")]
    Migrate(sqlx::migrate::MigrateError),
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
const WAIT: Duration = Duration::from_secs(10);

/// Without `secure_delete`, erased words would linger in the file's free pages. SQLite's own checkpoint, at 64 MiB,
/// is only for when ours fall behind.
const SQLITE_SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; \
                               PRAGMA wal_autocheckpoint = 16384; PRAGMA journal_size_limit = 67108864";
/// A process that hangs or is cut off must not hold its campaigns' rows for ever.
const POSTGRES_SETTINGS: &str = "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '20s'";

impl Store {
    /// Opens a database, making and migrating it as needed.
    pub async fn open(url: &str) -> std::result::Result<Self, OpenError> {
        if is_postgres(url) {
            // Not through a pool, which would report a server that is down as a mere time-out.
            let mut db = connect(url).await?;
            MIGRATIONS.run(&mut db).await.map_err(OpenError::Migrate)?;
            db.close().await?;
            // Two pools, so that writers who wait for one row hold up no reader.
            let postgres = || pool(6, POSTGRES_SETTINGS).connect_lazy(url);
            return Ok(Self { readers: postgres()?, writers: postgres()?, postgres: true, checkpoints: None });
        }
        let url = sqlite_url(url, "rwc").ok_or(OpenError::Scheme)?;
        // SQLite has one writer at a time; waiting for one connection is fair, and its busy loop is not.
        let writers = sqlite_pool(1).connect(&url).await?;
        writers.execute("PRAGMA journal_mode = WAL").await?;
        MIGRATIONS.run(&writers).await.map_err(OpenError::Migrate)?;
        let checkpoints = Some(Arc::new(Checkpoints::new(sqlite_pool(1).connect_lazy(&url)?, writers.clone())));
        Ok(Self { readers: sqlite_pool(3).connect_lazy(&url)?, writers, postgres: false, checkpoints })
    }

    /// A store that lasts as long as the process. It has one connection, so hold one at a time.
    pub async fn in_memory() -> std::result::Result<Self, OpenError> {
        let pool = sqlite_pool(1).connect("sqlite::memory:").await?;
        MIGRATIONS.run(&pool).await.map_err(OpenError::Migrate)?;
        Ok(Self { readers: pool.clone(), writers: pool, postgres: false, checkpoints: None })
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres
    }

    pub async fn read(&self) -> Result<PoolConnection<Any>> {
        self.readers.acquire().await
    }

    /// A transaction that may write. Never wait for Discord or paint inside one.
    pub async fn write(&self) -> Result<Transaction<'static, Any>> {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.count_write();
        }
        self.writers.begin_with(if self.postgres { "BEGIN" } else { "BEGIN IMMEDIATE" }).await
    }

    /// Whether a transaction that failed so may have been committed after all.
    pub fn leaves_doubt(&self, error: &sqlx::Error) -> bool {
        self.postgres && !matches!(error, sqlx::Error::PoolTimedOut)
    }

    /// Moves what was erased out of SQLite's write-ahead log too.
    pub async fn scrub(&self) -> Result<()> {
        match &self.checkpoints {
            Some(checkpoints) => checkpoints.empty_the_log().await,
            None => Ok(()),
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

/// A connection of no pool.
async fn connect(url: &str) -> Result<Connection> {
    sqlx::any::install_default_drivers();
    let connected = tokio::time::timeout(WAIT, Connection::connect(url)).await;
    connected.unwrap_or_else(|_| Err(std::io::Error::from(std::io::ErrorKind::TimedOut).into()))
}

fn pool(connections: u32, settings: &'static str) -> AnyPoolOptions {
    sqlx::any::install_default_drivers();
    let pool = AnyPoolOptions::new().max_connections(connections).acquire_timeout(WAIT);
    pool.after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }))
}

fn sqlite_pool(connections: u32) -> AnyPoolOptions {
    pool(connections, SQLITE_SETTINGS).test_before_acquire(false).idle_timeout(None).max_lifetime(None)
}

/// The URL of a SQLite file, from a URL or a bare path. The mode `rwc` makes the file on first use, and `rw` does not.
fn sqlite_url(given: &str, mode: &str) -> Option<String> {
    let url = match given {
        url if url.starts_with("sqlite:") => url.to_owned(),
        url if url.contains("://") || url.is_empty() => return None,
        path => format!("sqlite:{}", path.replace('%', "%25").replace('?', "%3F").replace('#', "%23")),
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
    let row = |row: usize| (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>();
    (0..rows).map(|index| format!("({})", row(index).join(","))).collect::<Vec<_>>().join(",")
}
