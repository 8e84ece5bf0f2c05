//! Keeps requests within Discord's limits: each route's by its headers, and the bot's 50 a second
//! by counting.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::header::HeaderMap;
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, sleep_until};

use crate::discord::locked;

/// Allows for a coarse clock at the other end.
const MARGIN: Duration = Duration::from_millis(10);
/// Routes are forgotten once there are so many, except those still in force.
const MANY_ROUTES: usize = 2000;

#[derive(Debug)]
struct Bucket {
    remaining: u32,
    resets: Instant,
}

#[derive(Debug)]
pub struct Pace {
    all: Arc<Semaphore>,
    /// A part of `all`, so that a receipt never waits behind a thousand closes.
    bulk: Arc<Semaphore>,
    halted_until: Mutex<Instant>,
    routes: Mutex<HashMap<String, Arc<tokio::sync::Mutex<Bucket>>>>,
}

/// Leave to make one request. A route has one in flight at a time, so that its headers are exact.
pub struct Turn {
    bucket: OwnedMutexGuard<Bucket>,
    permits: Vec<OwnedSemaphorePermit>,
}

impl Pace {
    pub fn new(per_second: usize) -> Self {
        Self {
            all: Arc::new(Semaphore::new(per_second)),
            bulk: Arc::new(Semaphore::new(per_second - per_second / 10)),
            halted_until: Mutex::new(Instant::now()),
            routes: Mutex::default(),
        }
    }

    /// Gives up all but `per_second`, for a process that shares the bot with others.
    pub fn narrow(&self, from: usize, per_second: usize) {
        self.all.forget_permits(from - per_second);
        self.bulk.forget_permits((from - from / 10) - (per_second - per_second / 10));
    }

    fn bucket(&self, route: &str) -> Arc<tokio::sync::Mutex<Bucket>> {
        let (mut routes, now) = (locked(&self.routes), Instant::now());
        if routes.len() >= MANY_ROUTES {
            routes.retain(|_, each| {
                Arc::strong_count(each) > 1 || each.try_lock().is_ok_and(|it| it.resets > now)
            });
        }
        let fresh = || Arc::new(tokio::sync::Mutex::new(Bucket { remaining: 1, resets: now }));
        routes.entry(route.to_owned()).or_insert_with(fresh).clone()
    }

    /// How long the route is known to be spent for.
    pub fn delay(&self, route: &str) -> Duration {
        self.bucket(route).try_lock().map(|bucket| bucket.delay()).unwrap_or_default()
    }

    /// Waits for a turn, or says how long that would take if it is over `patience`.
    pub async fn turn(
        &self,
        route: &str,
        urgent: bool,
        patience: Duration,
    ) -> Result<Turn, Duration> {
        let mut bucket = self.bucket(route).lock_owned().await;
        let delay = bucket.delay().max(locked(&self.halted_until).duration_since(Instant::now()));
        if delay > patience {
            return Err(delay);
        } else if !delay.is_zero() {
            sleep(delay).await;
        }
        let mut permits = Vec::new();
        if !urgent {
            permits.extend(self.bulk.clone().acquire_owned().await);
        }
        permits.extend(self.all.clone().acquire_owned().await);
        let halted_until = *locked(&self.halted_until);
        if halted_until > Instant::now() {
            sleep_until(halted_until).await;
        }
        // It counts even if no answer comes.
        bucket.remaining = bucket.remaining.saturating_sub(1);
        Ok(Turn { bucket, permits })
    }

    pub fn halt(&self, wait: Duration) {
        let mut until = locked(&self.halted_until);
        *until = until.max(Instant::now() + wait + MARGIN);
    }
}

impl Bucket {
    fn delay(&self) -> Duration {
        if self.remaining == 0 {
            self.resets.duration_since(Instant::now())
        } else {
            Duration::ZERO
        }
    }
}

impl Turn {
    pub fn learn(&mut self, headers: &HeaderMap) {
        let remaining = number(headers, "x-ratelimit-remaining");
        if let (Some(remaining), Some(after)) =
            (remaining, number(headers, "x-ratelimit-reset-after"))
        {
            *self.bucket = Bucket {
                remaining: remaining as u32,
                resets: Instant::now() + seconds(after) + MARGIN,
            };
        }
    }

    pub fn halt(&mut self, wait: Duration) {
        *self.bucket = Bucket { remaining: 0, resets: Instant::now() + wait + MARGIN };
    }
}

impl Drop for Turn {
    /// A permit comes back a second after the answer. So no second at Discord holds too many,
    /// whatever the delays.
    fn drop(&mut self) {
        let permits = std::mem::take(&mut self.permits);
        tokio::spawn(async move {
            sleep(Duration::from_secs(1) + MARGIN).await;
            drop(permits);
        });
    }
}

pub fn number(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

pub fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.min(7.0 * 86_400.0)).unwrap_or_default()
}

/// Discord limits each route apart for each channel or guild, which is the path's first id.
pub fn route(reading: bool, path: &str) -> String {
    let path = path.split('?').next().unwrap_or_default();
    let kept = path
        .split('/')
        .enumerate()
        .filter(|(index, step)| *index <= 2 || step.parse::<u64>().is_err());
    kept.fold(String::from(if reading { "read" } else { "write" }), |route, (_, step)| {
        route + " " + step
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn routes_differ_by_their_first_id_alone() {
        assert_eq!(
            route(false, "/guilds/1/members/2/roles/3"),
            route(false, "/guilds/1/members/4/roles/5")
        );
        assert_ne!(route(false, "/channels/1/messages"), route(false, "/channels/2/messages"));
        assert_ne!(
            route(false, "/channels/1/messages"),
            route(true, "/channels/1/messages?limit=1")
        );
    }

    #[tokio::test]
    async fn a_spent_route_holds_up_no_other() {
        let pace = Pace::new(50);
        pace.turn("a", false, Duration::ZERO).await.unwrap().halt(Duration::from_secs(3600));
        assert!(pace.turn("a", false, Duration::from_secs(10)).await.is_err());
        assert!(pace.turn("b", false, Duration::ZERO).await.is_ok());
    }
}
