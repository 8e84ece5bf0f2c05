//! Whether Discord serves the bot's requests.
//!
//! A request that fails proves nothing, since the fault may be one guild's or one channel's. Only
//! a probe, which names neither, can show that Discord is down.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::Notify;

use super::{Call, Rest, RestError};
use crate::discord::locked;

/// Two, so that neither one failed request nor one broken route stops every clock.
const PROBES: [&str; 2] = ["/users/@me", "/applications/@me"];
const PROBE_TIMEOUT: Duration = Duration::from_secs(4);
/// To be told to wait for longer than this is a ban, which stops answers to interactions too.
const LONGEST_LIMIT: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub struct Health {
    served: Mutex<Option<Instant>>,
    failed: Notify,
}

impl Health {
    /// Notes how a request ended. `status` is `None` if no answer came.
    pub(super) fn note(&self, status: Option<u16>) {
        match status {
            Some(200..300) => self.note_served(),
            Some(500..) | None => self.failed.notify_one(),
            Some(_) => {}
        }
    }

    fn note_served(&self) {
        *locked(&self.served) = Some(Instant::now());
    }

    /// How long ago Discord last served a request.
    pub fn idle(&self) -> Duration {
        locked(&self.served).map_or(Duration::MAX, |at| at.elapsed())
    }

    /// Waits until a request has failed since the last call.
    pub async fn failure(&self) {
        self.failed.notified().await;
    }
}

impl Rest {
    /// Finds out whether Discord is up.
    pub async fn probe(&self) -> bool {
        for path in PROBES {
            let call = Call::get(path).urgent();
            let is_up = match tokio::time::timeout(PROBE_TIMEOUT, self.send::<Value>(&call)).await {
                Ok(Ok(_) | Err(RestError::Refused { .. })) => true,
                Ok(Err(error)) => error.retry_after().is_some_and(|wait| wait <= LONGEST_LIMIT),
                Err(_) => false,
            };
            if is_up {
                self.health.note_served();
                return true;
            }
        }
        false
    }
}
