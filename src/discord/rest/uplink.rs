//! How long an upload may take.

use std::sync::Arc;
use std::time::Duration;

/// The slowest line that is waited for, in bytes a second.
const SLOWEST: usize = 16_000;
/// An interaction's token lasts 15 minutes, and an answer without the file must still fit in them.
pub const LONGEST: Duration = Duration::from_secs(12 * 60);

/// The line to Discord. Each upload in flight holds a reference.
#[derive(Debug, Default)]
pub struct Uplink(Arc<()>);

impl Uplink {
    /// Returns once the slowest line would have carried so many bytes, beside the other uploads.
    pub async fn carry(&self, mut bytes: usize) {
        let line = self.0.clone();
        while bytes > 0 {
            tokio::time::sleep(Duration::from_secs(1)).await;
            bytes = bytes.saturating_sub(SLOWEST.div_ceil(Arc::strong_count(&line) - 1));
        }
    }
}

/// How long the slowest line takes for so many bytes.
pub fn slowest_time(bytes: usize) -> Duration {
    Duration::from_secs((bytes / SLOWEST) as u64)
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    #[tokio::test]
    async fn uploads_that_share_the_line_are_given_longer() {
        let (line, began) = (Uplink::default(), Instant::now());
        tokio::join!(line.carry(SLOWEST), line.carry(SLOWEST));
        assert!(began.elapsed() >= Duration::from_secs(2));
        assert!(slowest_time(10 << 20) < LONGEST);
    }
}
