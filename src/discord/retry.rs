//! How long to wait before trying again.

use std::time::Duration;

use backon::{BackoffBuilder, ConstantBuilder, ExponentialBuilder};

use crate::store::Millis;

/// Work that waits for a permission is tried this often, even if nothing in its guild has changed.
pub const PARKED_FOR: Duration = Duration::from_secs(3600);

/// When work that waits for a permission is next tried.
pub struct Parking {
    /// If something changes in its guild.
    pub earliest: Millis,
    /// If nothing does.
    pub latest: Millis,
}

impl Parking {
    pub fn after(failures: i64, now: Millis) -> Self {
        let wait = wait_after(failures, doubling(Duration::from_secs(1), PARKED_FOR));
        Self { earliest: now + wait, latest: now + PARKED_FOR.as_millis() as Millis }
    }
}

/// Waits that double from `first` up to `max`, and never run out.
pub const fn doubling(first: Duration, max: Duration) -> ExponentialBuilder {
    ExponentialBuilder::new().with_min_delay(first).with_max_delay(max).without_max_times()
}

/// The same wait each time, without end.
pub const fn every(wait: Duration) -> ConstantBuilder {
    ConstantBuilder::new().with_delay(wait).without_max_times()
}

/// The wait after this many failures in a row, for work whose count is kept in the database.
pub fn wait_after(failures: i64, backoff: ExponentialBuilder) -> Millis {
    // Every back-off has reached its maximum by then.
    let earlier = (failures - 1).clamp(0, 20) as usize;
    backoff.build().nth(earlier).unwrap_or_default().as_millis() as Millis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_doubles_up_to_its_maximum() {
        let backoff = doubling(Duration::from_millis(250), Duration::from_secs(30));
        let waits = [0, 1, 2, 3, 8, i64::MAX].map(|failures| wait_after(failures, backoff));
        assert_eq!(waits, [250, 250, 500, 1000, 30_000, 30_000]);
    }
}
