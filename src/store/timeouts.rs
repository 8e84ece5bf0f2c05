//! Time limits of our own. A server that vanishes without a word would otherwise hold a query for
//! ever.

use std::io::{Error, ErrorKind};
use std::time::Duration;

use sqlx::Connection as _;
use sqlx::any::AnyPoolOptions;

use super::{Connection, Result};

/// Longer than either database waits for a lock.
const FOR_A_STATEMENT: Duration = Duration::from_secs(15);
const FOR_A_PING: Duration = Duration::from_secs(2);

/// For every statement of a running bot, and every commit.
pub trait Timed<T>: Future<Output = Result<T>> + Sized {
    /// Fails as cut off if no answer comes. The connection must then be dropped.
    fn timed(self) -> impl Future<Output = Result<T>> {
        within(FOR_A_STATEMENT, self)
    }
}

impl<T, F: Future<Output = Result<T>>> Timed<T> for F {}

pub(super) async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    let silent = |_| Err(Error::new(ErrorKind::TimedOut, "its server does not answer").into());
    tokio::time::timeout(limit, work).await.unwrap_or_else(silent)
}

/// Has a pool throw away the connections that are silent. Its own checks would wait for them.
pub(super) fn dropping_the_silent(pool: AnyPoolOptions) -> AnyPoolOptions {
    async fn answers(connection: &mut Connection) -> Result<bool> {
        within(FOR_A_PING, connection.ping()).await.map(|()| true)
    }
    let pool = pool
        .test_before_acquire(false)
        .before_acquire(|connection, _| Box::pin(answers(connection)));
    pool.after_release(|connection, _| Box::pin(answers(connection)))
}
