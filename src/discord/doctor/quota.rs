//! How often a guild may call the doctor.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use governor::RateLimiter;
use governor::clock::{Clock, DefaultClock};
use governor::state::keyed::HashMapStateStore;

use crate::discord::locked;
use crate::rules::seam::Refusal;
use crate::text::count;

/// Enough to fix several things, one after another.
const BURST: NonZeroU32 = NonZeroU32::MIN.saturating_add(4);
const THEN_EVERY: Duration = Duration::from_secs(120);

pub struct Quota {
    runs: RateLimiter<String, HashMapStateStore<String>, DefaultClock>,
    /// Two runs in one guild would clean up each other's things.
    running: Mutex<HashSet<String>>,
}

/// Lets the guild's next run begin when it is dropped.
pub struct Run<'a>(&'a Quota, String);

impl Quota {
    pub fn new() -> Self {
        let quota = governor::Quota::with_period(THEN_EVERY);
        let quota = quota.unwrap_or(governor::Quota::per_minute(NonZeroU32::MIN));
        Self { runs: RateLimiter::hashmap(quota.allow_burst(BURST)), running: Mutex::default() }
    }

    pub fn begin(&self, guild: &str) -> Result<Run<'_>, Refusal> {
        let guild = guild.to_owned();
        if !locked(&self.running).insert(guild.clone()) {
            return Err(Refusal::not_now("A check is running in this server. Try again shortly."));
        }
        let run = Run(self, guild);
        self.runs.retain_recent();
        self.runs.check_key(&run.1).map_err(|until| {
            let seconds = until.wait_time_from(self.runs.clock().now()).as_secs() + 1;
            Refusal::not_now(format!(
                "This server has been checked too often. Try again in {}.",
                count(seconds, "second")
            ))
        })?;
        Ok(run)
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        locked(&self.0.running).remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guild_has_one_run_at_a_time_and_uses_up_only_its_own() {
        let quota = Quota::new();
        let first = quota.begin("1").unwrap();
        assert!(quota.begin("1").is_err());
        drop(first);
        assert_eq!((0..10).filter(|_| quota.begin("1").is_ok()).count(), 4);
        assert!(quota.begin("2").is_ok());
    }
}
