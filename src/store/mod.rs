//! The database: one set of queries for SQLite and PostgreSQL. It knows rows, not rules.

pub mod campaigns;
pub mod history;
pub mod outbox;
pub mod people;
pub mod posts;
pub mod presence;
pub mod rooms;

use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, Executor, Transaction};

pub use sqlx::AnyConnection as Connection;

/// Unix time in milliseconds.
pub type Millis = i64;
pub type Result<T> = std::result::Result<T, sqlx::Error>;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("DATABASE_URL must be a file's path, or start with sqlite: or postgres://")]
    Scheme,
    #[error("the database cannot be opened: {0}")]
    Connect(#[from] sqlx::Error),
    #[error("the database cannot be brought up to date (was it made by a newer gunbai?): {0}")]
    Migrate(#[from] sqlx::migrate::MigrateError),
}

#[derive(Clone, Debug)]
pub struct Store {
    readers: AnyPool,
    writers: AnyPool,
    postgres: bool,
}

const WAIT: Duration = Duration::from_secs(10);

impl Store {
    /// Opens a database, making and migrating it as needed.
    pub async fn open(url: &str) -> std::result::Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let store = if url.starts_with("postgres://") || url.starts_with("postgresql://") {
            let pool = AnyPoolOptions::new().max_connections(10).acquire_timeout(WAIT).connect(url).await?;
            Self { readers: pool.clone(), writers: pool, postgres: true }
        } else {
            let url = sqlite_url(url).ok_or(OpenError::Scheme)?;
            // SQLite has one writer at a time; waiting for one connection is fair, and its busy loop is not.
            let writers = sqlite_pool(1).connect(&url).await?;
            writers.execute("PRAGMA journal_mode = WAL").await?;
            Self { readers: sqlite_pool(3).connect_lazy(&url)?, writers, postgres: false }
        };
        sqlx::migrate!().run(&store.writers).await?;
        Ok(store)
    }

    /// A store that lasts as long as the process. It has one connection, so hold one at a time.
    pub async fn in_memory() -> std::result::Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let pool = sqlite_pool(1).connect("sqlite::memory:").await?;
        sqlx::migrate!().run(&pool).await?;
        Ok(Self { readers: pool.clone(), writers: pool, postgres: false })
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres
    }

    pub async fn read(&self) -> Result<PoolConnection<Any>> {
        self.readers.acquire().await
    }

    /// A transaction that may write. Never wait for Discord or paint inside one.
    pub async fn write(&self) -> Result<Transaction<'static, Any>> {
        self.writers.begin_with(if self.postgres { "BEGIN" } else { "BEGIN IMMEDIATE" }).await
    }

    /// Moves what was erased out of SQLite's write-ahead log too.
    pub async fn scrub(&self) -> Result<()> {
        if !self.postgres {
            self.writers.execute("PRAGMA wal_checkpoint(TRUNCATE)").await?;
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

fn sqlite_pool(connections: u32) -> AnyPoolOptions {
    let pool = AnyPoolOptions::new().max_connections(connections).acquire_timeout(WAIT);
    pool.test_before_acquire(false).idle_timeout(None).max_lifetime(None).after_connect(|connection, _| {
        // Without secure_delete, erased words would linger in the file's free pages.
        let pragmas = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
        Box::pin(async move { connection.execute(pragmas).await.map(drop) })
    })
}

/// The URL of a SQLite file that is made on first use, from a URL or a bare path.
fn sqlite_url(given: &str) -> Option<String> {
    let url = match given {
        url if url.starts_with("sqlite:") => url.to_owned(),
        url if url.contains("://") || url.is_empty() => return None,
        path => format!("sqlite:{}", path.replace('%', "%25").replace('?', "%3F").replace('#', "%23")),
    };
    let joint = if url.contains('?') { '&' } else { '?' };
    Some(if url.contains("mode=") { url } else { format!("{url}{joint}mode=rwc") })
}

/// `($1,$2),($3,$4)`: the placeholders of a many-row insert.
fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row: usize| (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>();
    (0..rows).map(|index| format!("({})", row(index).join(","))).collect::<Vec<_>>().join(",")
}
