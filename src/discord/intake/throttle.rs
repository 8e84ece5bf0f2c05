//! Limits how fast each person may send: a burst is free, then requests are delayed, then refused.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::{Clock, DefaultClock};
use governor::middleware::StateInformationMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::{Quota, RateLimiter};
use serenity::all::UserId;

/// A burst may be this many seconds' worth of requests. One more second's worth is delayed.
const BURST_SECONDS: u32 = 8;
/// With this many people on record, those who have gone quiet are dropped.
const MANY_PEOPLE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Allowed,
    Delayed(Duration),
    Refused,
    /// Refused, within a few seconds of an earlier refusal.
    RefusedAgain,
}

impl Verdict {
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refused | Self::RefusedAgain)
    }
}

type PerPerson<C> = RateLimiter<UserId, HashMapStateStore<UserId>, C, StateInformationMiddleware>;

pub struct Throttle<C: Clock = DefaultClock> {
    per_second: NonZeroU32,
    requests: PerPerson<C>,
    refusals: PerPerson<C>,
}

impl<C: Clock + Default> Throttle<C> {
    pub fn new(per_second: u32) -> Self {
        let per_second = NonZeroU32::new(per_second).unwrap_or(NonZeroU32::MIN);
        let burst = per_second.saturating_mul(NonZeroU32::MIN.saturating_add(BURST_SECONDS));
        let once_a_burst = Quota::with_period(Duration::from_secs(BURST_SECONDS.into()));
        let limiter = |quota| RateLimiter::new(quota, HashMapStateStore::default(), C::default());
        Self {
            per_second,
            requests: limiter(Quota::per_second(per_second).allow_burst(burst)),
            refusals: limiter(once_a_burst.unwrap_or(Quota::per_second(per_second))),
        }
    }

    /// Counts one request, and says what to do with it.
    pub fn check(&self, person: UserId) -> Verdict {
        if self.requests.len() >= MANY_PEOPLE {
            self.requests.retain_recent();
            self.refusals.retain_recent();
        }
        match self.requests.check_key(&person) {
            Ok(state) => {
                match self.per_second.get().saturating_sub(state.remaining_burst_capacity()) {
                    0 => Verdict::Allowed,
                    over => Verdict::Delayed(state.quota().replenish_interval() * over),
                }
            }
            Err(_) if self.refusals.check_key(&person).is_ok() => Verdict::Refused,
            Err(_) => Verdict::RefusedAgain,
        }
    }
}

#[cfg(test)]
mod tests {
    use governor::clock::FakeRelativeClock;

    use super::*;

    #[test]
    fn a_flood_is_slowed_and_then_refused_and_nobody_else_is() {
        let throttle = Throttle::<FakeRelativeClock>::new(5);
        let verdicts: Vec<Verdict> = (0..47).map(|_| throttle.check(UserId::new(1))).collect();
        assert!(verdicts[..40].iter().all(|verdict| *verdict == Verdict::Allowed));
        assert_eq!(verdicts[44], Verdict::Delayed(Duration::from_secs(1)));
        assert_eq!(verdicts[45..], [Verdict::Refused, Verdict::RefusedAgain]);
        assert_eq!(throttle.check(UserId::new(2)), Verdict::Allowed);
        throttle.requests.clock().advance(Duration::from_secs(2));
        assert_eq!(throttle.check(UserId::new(1)), Verdict::Allowed);
    }
}
