//! Discord's clock, as it is known from here. The host's own may be off by any amount, and may
//! jump.

use std::sync::Mutex;
use std::time::Instant;

use super::locked;
use crate::store::Millis;

const EPOCH: Millis = 1_420_070_400_000;
/// A host's clock is taken to gain at most one part in so many.
const DRIFT: u32 = 10_000;

/// When Discord made this id, by its own clock.
pub fn made_at(id: u64) -> Millis {
    (id >> 22) as Millis + EPOCH
}

/// The least id that Discord can make at that time.
pub fn first_id(at: Millis) -> u64 {
    ((at - EPOCH).max(0) as u64) << 22
}

/// Whatever arrives was made before it arrived. So the freshest thing ever seen tells Discord's
/// time best.
#[derive(Debug, Default)]
pub struct Skew(Mutex<Option<(Instant, Millis)>>);

impl Skew {
    /// Discord's time now, or a little before.
    pub fn now(&self) -> Millis {
        locked(&self.0).map_or_else(
            || chrono::Utc::now().timestamp_millis(),
            |known| carried(known, Instant::now()),
        )
    }

    /// How long ago the id that has just arrived was made.
    pub fn age(&self, id: u64) -> Millis {
        self.observe(made_at(id), Millis::MAX, Instant::now()) - made_at(id)
    }

    /// Learns from the `Date` of an answer, which is in whole seconds.
    pub fn dated(&self, date: Millis, asked: Instant) {
        self.observe(date, date + 2000 + asked.elapsed().as_millis() as Millis, Instant::now());
    }

    /// Discord's time is between these bounds at `now`. Gives the best estimate.
    fn observe(&self, least: Millis, most: Millis, now: Instant) -> Millis {
        let mut known = locked(&self.0);
        match known.map(|known| carried(known, now)) {
            Some(estimate) if (least..=most).contains(&estimate) => estimate,
            _ => known.insert((now, least)).1,
        }
    }
}

fn carried((then, time): (Instant, Millis), now: Instant) -> Millis {
    let passed = now.duration_since(then);
    time + (passed - passed / DRIFT).as_millis() as Millis
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_delayed_event_keeps_its_age_whatever_the_hosts_clock_says() {
        let (skew, start) = (Skew::default(), Instant::now());
        let discord = EPOCH + 5_000_000;
        skew.observe(discord, Millis::MAX, start);
        let made = discord + 2000;
        assert_eq!(skew.observe(made, Millis::MAX, start + Duration::from_secs(10)) - made, 7999);
        assert_eq!(made_at(first_id(made)), made);
    }

    #[test]
    fn a_date_corrects_an_estimate_that_ran_ahead() {
        let (skew, now) = (Skew::default(), Instant::now());
        skew.observe(EPOCH + 900_000, Millis::MAX, now);
        assert_eq!(skew.observe(EPOCH + 1000, EPOCH + 3000, now), EPOCH + 1000);
    }
}
