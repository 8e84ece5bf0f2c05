//! Keeps requests within Discord's rate limits.
//!
//! twilight queues each route by its headers. The bot's overall limit is counted here, since
//! twilight's is not shared among guilds, has no reserve for urgent requests, and cannot be
//! paused after a global 429.

use std::pin::pin;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use reqwest::header::HeaderMap;
use tokio::time::{sleep, timeout};
use twilight_http_ratelimiting::{self as twilight, Bucket, Endpoint, Method, RateLimitHeaders};

use super::shares::{Cooling, MARGIN, Party, Share, Shares};
use crate::discord::locked;

/// The requests that Discord allows a bot each second, over all its processes.
pub const PER_SECOND: usize = 50;
/// Discord names no figure, and takes a bot that opens many DMs quickly for a spammer.
const DMS_OPENED_PER_SECOND: usize = 4;
/// How often a queued request checks whether the one ahead of it has met a long limit.
const RECHECK: Duration = Duration::from_millis(250);
/// twilight never frees a channel's queue, so after this many requests it is started afresh.
const RENEW_AFTER: u32 = 10_000;

/// The requests that share a limit: reads or writes of one path in one channel or guild.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route(Endpoint);

impl Route {
    pub fn new(method: &reqwest::Method, path: &str) -> Self {
        let steps = path.split('?').next().unwrap_or_default().split('/').skip(1).enumerate();
        // The channel or guild is the second step, and later ids make no difference.
        let kept = steps.filter(|(index, step)| *index < 2 || step.parse::<u64>().is_err());
        let path = kept.map(|(_, step)| step).collect::<Vec<_>>().join("/");
        let method = match *method {
            reqwest::Method::GET => Method::Get,
            // Edits and deletions of messages have limits of their own.
            reqwest::Method::PATCH if path.ends_with("/messages") => Method::Patch,
            reqwest::Method::DELETE if path.ends_with("/messages") => Method::Delete,
            _ => Method::Post,
        };
        Self(Endpoint { method, path })
    }
}

/// The queue of each route. Every request that waits or is in flight holds a reference.
#[derive(Debug)]
struct Routes {
    queues: twilight::RateLimiter,
    requests: AtomicU32,
    /// When the last route that is used up will be open again.
    spent_until: Mutex<Instant>,
}

impl Routes {
    fn new() -> Arc<Self> {
        let queues = twilight::RateLimiter::new(u16::MAX);
        Arc::new(Self { queues, requests: 0.into(), spent_until: Mutex::new(Instant::now()) })
    }
}

#[derive(Debug)]
pub struct Limiter {
    routes: Mutex<Arc<Routes>>,
    /// Nine tenths of the overall limit.
    common: Shares,
    /// The rest, so that an urgent request waits behind no backlog of posts, and behind no other
    /// guild's urgent ones.
    reserve: Shares,
    /// Those in `common` that await their answer, so that one guild's slow ones cannot fill it.
    unanswered: Shares,
    dm_openings: Shares,
    paused_until: Mutex<Instant>,
}

/// Permission to send one request. A route has one in flight at a time, so its headers are exact.
pub struct Permit {
    routes: Arc<Routes>,
    /// Taken when it is dropped.
    queue: Option<twilight::Permit>,
    /// The state of the route once this request has been counted.
    state: RateLimitHeaders,
    _slot: Cooling,
    _unanswered: Option<Share>,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            routes: Mutex::new(Routes::new()),
            common: Shares::new(common_part(PER_SECOND)),
            reserve: Shares::keeping_room(PER_SECOND - common_part(PER_SECOND)),
            unanswered: Shares::keeping_room(common_part(PER_SECOND)),
            dm_openings: Shares::new(DMS_OPENED_PER_SECOND),
            paused_until: Mutex::new(Instant::now()),
        }
    }

    /// Lowers the overall limit, for a process that shares the bot with others.
    pub fn restrict_to(&self, per_second: usize) {
        self.common.restrict_to(common_part(per_second));
        self.reserve.restrict_to(per_second - common_part(per_second));
        self.unanswered.restrict_to(common_part(per_second));
        self.dm_openings.restrict_to((DMS_OPENED_PER_SECOND * per_second / PER_SECOND).max(1));
    }

    /// Waits until one more DM may be opened.
    pub async fn pace_dm_opening(&self, party: &Party) -> Cooling {
        Cooling(self.dm_openings.take(party, 1).await)
    }

    /// Holds back the requests of every route.
    pub fn pause(&self, wait: Duration) {
        let mut until = locked(&self.paused_until);
        *until = until.max(Instant::now() + wait + MARGIN);
    }

    /// The queues for one more request. Old ones are replaced once nothing depends on them.
    fn routes(&self) -> Arc<Routes> {
        let mut routes = locked(&self.routes);
        let is_old = routes.requests.fetch_add(1, Ordering::Relaxed) >= RENEW_AFTER;
        let is_idle =
            Arc::strong_count(&routes) == 1 && *locked(&routes.spent_until) <= Instant::now();
        if is_old && is_idle {
            *routes = Routes::new();
        }
        routes.clone()
    }

    fn pause_left(&self) -> Duration {
        locked(&self.paused_until).duration_since(Instant::now())
    }

    /// How long the route is known to be used up for. This may lag an answer that has just come.
    pub async fn wait_for(&self, route: &Route) -> Duration {
        let routes = locked(&self.routes).clone();
        let bucket = routes.queues.bucket(route.0.clone()).await;
        bucket.map_or(Duration::ZERO, |bucket| time_left(bucket.remaining, bucket.reset_at))
    }

    /// Waits until a request may be sent. Fails with the wait if that is known to be over
    /// `max_wait`.
    pub async fn acquire(
        &self,
        route: &Route,
        party: &Party,
        max_wait: Duration,
    ) -> Result<Permit, Duration> {
        let routes = self.routes();
        let mut queued = pin!(routes.queues.acquire(route.0.clone()));
        let queue = loop {
            let wait = self.wait_for(route).await.max(self.pause_left());
            if wait > max_wait {
                return Err(wait);
            }
            if let Ok(permit) = timeout(RECHECK, &mut queued).await {
                break permit;
            }
        };
        match self.pause_left() {
            wait if wait > max_wait => return Err(wait),
            _ => self.sit_out_pause().await,
        }
        let common = async {
            let unanswered = self.unanswered.take(party, 1).await;
            (self.common.take(party, 1).await, unanswered)
        };
        let (slot, unanswered) = tokio::select! {
            biased;
            taken = common => taken,
            slot = self.reserve.take(party, 1), if party.urgent => (slot, None),
        };
        self.sit_out_pause().await;
        let state = counted(route, routes.queues.bucket(route.0.clone()).await);
        Ok(Permit {
            routes: routes.clone(),
            queue: Some(queue),
            state,
            _slot: Cooling(slot),
            _unanswered: unanswered,
        })
    }

    async fn sit_out_pause(&self) {
        let wait = self.pause_left();
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }
}

impl Permit {
    pub fn read_headers(&mut self, headers: &HeaderMap) {
        if let Some(remaining) = number(headers, RateLimitHeaders::REMAINING)
            && let Some(after) = number(headers, RateLimitHeaders::RESET_AFTER)
        {
            self.state.remaining = remaining as u16;
            self.state.reset_at = Instant::now() + seconds(after) + MARGIN;
        }
    }

    /// Marks the route as used up for this long.
    pub fn exhaust(&mut self, wait: Duration) {
        (self.state.remaining, self.state.reset_at) = (0, Instant::now() + wait + MARGIN);
    }

    /// Hands the route to its next request, and returns how long that must wait.
    pub fn finish(self) -> Duration {
        time_left(self.state.remaining, self.state.reset_at)
    }
}

/// A request that is given up in flight counts too.
impl Drop for Permit {
    fn drop(&mut self) {
        if self.state.remaining == 0 {
            let mut until = locked(&self.routes.spent_until);
            *until = until.max(self.state.reset_at);
        }
        if let Some(queue) = self.queue.take() {
            queue.complete(Some(self.state.clone()));
        }
    }
}

/// A route's state after one more request, which counts even if no answer comes.
fn counted(route: &Route, before: Option<Bucket>) -> RateLimitHeaders {
    RateLimitHeaders {
        // Named here, since an answer may not name its bucket, or may never come.
        bucket: [route.0.method.name(), &route.0.path].concat().into_bytes(),
        // twilight only reports it back.
        limit: 1,
        remaining: before.map_or(1, |bucket| bucket.remaining.saturating_sub(1)),
        reset_at: before.map_or_else(Instant::now, |bucket| bucket.reset_at),
    }
}

fn time_left(remaining: u16, reset_at: Instant) -> Duration {
    if remaining == 0 { reset_at.duration_since(Instant::now()) } else { Duration::ZERO }
}

fn common_part(per_second: usize) -> usize {
    per_second - per_second / 10
}

pub fn number(headers: &HeaderMap, name: &str) -> Option<f64> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

/// A wait that Discord has named, capped at a week.
pub fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.min(7.0 * 86_400.0)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    static BACKGROUND: Party = Party { guild: String::new(), urgent: false };
    const HOUR: Duration = Duration::from_secs(3600);
    const MAX_WAIT: Duration = Duration::from_secs(10);

    fn write(path: &str) -> Route {
        Route::new(&reqwest::Method::POST, path)
    }

    fn channel(id: usize) -> Route {
        write(&format!("/channels/{id}/messages"))
    }

    #[test]
    fn routes_differ_by_their_first_id_alone() {
        assert_eq!(write("/guilds/1/members/2/roles/3"), write("/guilds/1/members/4/roles/5"));
        assert_ne!(channel(1), channel(2));
        assert_ne!(channel(1), Route::new(&reqwest::Method::GET, "/channels/1/messages?limit=1"));
    }

    #[tokio::test]
    async fn a_spent_route_holds_up_no_other() {
        let (limiter, spent) = (Limiter::new(), channel(1));
        let mut permit = limiter.acquire(&spent, &BACKGROUND, Duration::ZERO).await.unwrap();
        let (queued, ()) = tokio::join!(limiter.acquire(&spent, &BACKGROUND, MAX_WAIT), async {
            sleep(Duration::from_millis(20)).await;
            permit.exhaust(HOUR);
            assert!(permit.finish() > HOUR / 2);
        });
        assert!(queued.is_err());
        assert!(limiter.acquire(&spent, &BACKGROUND, MAX_WAIT).await.is_err());
        assert!(limiter.acquire(&channel(2), &BACKGROUND, Duration::ZERO).await.is_ok());
    }

    #[tokio::test]
    async fn a_request_with_no_answer_still_counts() {
        let (limiter, route) = (Limiter::new(), channel(1));
        let mut headers = HeaderMap::new();
        headers.insert(RateLimitHeaders::REMAINING, 1.into());
        headers.insert(RateLimitHeaders::RESET_AFTER, 3600.into());
        let mut answered = limiter.acquire(&route, &BACKGROUND, MAX_WAIT).await.unwrap();
        answered.read_headers(&headers);
        assert!(answered.finish().is_zero());
        drop(limiter.acquire(&route, &BACKGROUND, MAX_WAIT).await.unwrap());
        assert!(limiter.acquire(&route, &BACKGROUND, MAX_WAIT).await.is_err());
    }

    #[tokio::test]
    async fn old_queues_are_freed_once_no_request_or_limit_needs_them() {
        let limiter = Limiter::new();
        let is_renewed = || {
            locked(&limiter.routes).requests.store(RENEW_AFTER, Ordering::Relaxed);
            limiter.routes().requests.load(Ordering::Relaxed) == 0
        };
        let in_flight = limiter.acquire(&channel(1), &BACKGROUND, MAX_WAIT).await.unwrap();
        assert!(!is_renewed());
        in_flight.finish();
        assert!(is_renewed());
        limiter.acquire(&channel(1), &BACKGROUND, MAX_WAIT).await.unwrap().exhaust(HOUR);
        assert!(!is_renewed());
    }

    /// Takes so many permits, and checks that the party must then wait for another.
    async fn take_all(limiter: &Limiter, party: &Party, count: usize) -> Vec<Permit> {
        let route = |number| write(&format!("/channels/{}{number}/messages", party.guild));
        let mut permits = Vec::new();
        for number in 0..count {
            let permit = timeout(6 * MAX_WAIT, limiter.acquire(&route(number), party, HOUR)).await;
            permits.push(permit.unwrap().unwrap());
        }
        assert!(timeout(RECHECK, limiter.acquire(&route(count), party, HOUR)).await.is_err());
        permits
    }

    #[tokio::test]
    async fn one_guilds_unanswered_requests_leave_room_for_anothers() {
        let limiter = Limiter::new();
        let _slow = take_all(&limiter, &Party::of("slow"), 23).await;
        take_all(&limiter, &Party::of("other"), 11).await;
    }

    #[tokio::test]
    async fn no_guild_can_fill_the_reserve_for_urgent_requests() {
        let (limiter, busy) = (Limiter::new(), Party::of("busy"));
        let _backlog = limiter.common.take(&busy, common_part(PER_SECOND)).await;
        take_all(&limiter, &busy, 0).await;
        let _flood = take_all(&limiter, &Party { urgent: true, ..busy }, 3).await;
        take_all(&limiter, &Party { urgent: true, ..Party::of("other") }, 1).await;
    }
}
