//! Time limits on queries. Without them, a server that silently disappears would hang one for ever.

use std::io::{Error, ErrorKind};
use std::time::Duration;

use sqlx::Connection as _;
use sqlx::any::AnyPoolOptions;

use super::{Connection, Result};

/// Longer than either database waits for a lock.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(15);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// Adds a time limit. Every statement and commit of a running bot must use it.
pub trait Timed<T>: Future<Output = Result<T>> + Sized {
    /// Fails with an I/O error if no answer comes in time. The connection must then be dropped.
    fn timed(self) -> impl Future<Output = Result<T>> {
        within(STATEMENT_TIMEOUT, self)
    }
}

impl<T, F: Future<Output = Result<T>>> Timed<T> for F {}

pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    let silent = |_| Err(Error::new(ErrorKind::TimedOut, "its server does not answer").into());
    tokio::time::timeout(limit, work).await.unwrap_or_else(silent)
}

/// Makes a pool drop connections that do not answer a ping in time. sqlx's own check has no limit.
pub(super) fn with_ping_checks(pool: AnyPoolOptions) -> AnyPoolOptions {
    async fn answers(connection: &mut Connection) -> Result<bool> {
        within(PING_TIMEOUT, connection.ping()).await.map(|()| true)
    }
    let pool = pool
        .test_before_acquire(false)
        .before_acquire(|connection, _| Box::pin(answers(connection)));
    pool.after_release(|connection, _| Box::pin(answers(connection)))
}
