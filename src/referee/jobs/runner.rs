//! Running a job over and over until the process stops.

use std::fmt::Display;
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::referee::instance::Referee;

const RETRY_DELAY: Duration = Duration::from_secs(1);

/// What the jobs need of the process that runs them.
#[derive(Clone)]
pub struct Runner {
    pub referee: Referee,
    /// The process waits for these before it ends.
    pub tasks: TaskTracker,
    pub stop: CancellationToken,
    /// The longest that a job sleeps, since another process's changes do not wake it.
    pub poll: Duration,
}

impl Runner {
    /// Runs `round` until the process stops. Each says how long to sleep before the next, and a
    /// commit or `wake` cuts that short.
    pub async fn repeat<T, E: Display, F>(
        &self,
        job: &str,
        mut wake: watch::Receiver<T>,
        round: impl Fn() -> F,
    ) where
        F: Future<Output = Result<Duration, E>>,
    {
        let mut changes = self.referee.changes();
        let for_ever = ConstantBuilder::new().with_delay(RETRY_DELAY).without_max_times();
        while !self.stop.is_cancelled() {
            changes.mark_unchanged();
            wake.mark_unchanged();
            let log = |error: &E| tracing::error!("the {job} will try again: {error}");
            let sleep = self.retry(for_ever, &round, log).await.unwrap_or_default();
            tokio::select! {
                Ok(()) = changes.changed() => {}
                Ok(()) = wake.changed() => {}
                () = self.sleep(sleep) => {}
            }
        }
    }

    /// Tries `work` until it succeeds, and logs each failure. Gives `None` if the tries run out, or
    /// the process stops.
    pub(super) async fn retry<T, E, F>(
        &self,
        tries: ConstantBuilder,
        work: impl Fn() -> F,
        log: impl Fn(&E),
    ) -> Option<T>
    where
        F: Future<Output = Result<T, E>>,
    {
        let attempt = || async {
            if self.stop.is_cancelled() {
                return Ok(None);
            }
            work().await.map(Some).inspect_err(&log)
        };
        attempt.retry(tries).sleep(self.sleeper()).await.ok().flatten()
    }

    /// Sleeps, but not past a signal to stop.
    pub async fn sleep(&self, time: Duration) {
        self.stop.run_until_cancelled(tokio::time::sleep(time)).await;
    }

    /// The same sleep, for the waits between retries.
    pub fn sleeper(&self) -> impl Fn(Duration) -> BoxFuture<'static, ()> + use<> {
        let stop = self.stop.clone();
        move |time| {
            stop.clone().run_until_cancelled_owned(tokio::time::sleep(time)).map(drop).boxed()
        }
    }
}
