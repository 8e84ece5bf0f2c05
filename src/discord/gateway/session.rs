//! What it takes to resume a session, and where and when to start a new one.

use std::time::Duration;

use reqwest::Url;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::Instant;

/// Discord takes one new session in five seconds from each of its buckets of shards.
const BETWEEN_IDENTIFIES: Duration = Duration::from_millis(5100);
const DISCORDS_DOMAINS: [&str; 3] = ["discord.gg", "discord.com", "discordapp.com"];

pub struct Session {
    pub id: String,
    pub address: String,
    /// Of the last event.
    pub sequence: u64,
    /// How often it has been asked for since it last worked.
    pub resumes: u32,
}

/// Where to resume a session that `gateway` has started. The address that it offers is passed over
/// if it would expose the token, or lead from a stand-in to Discord's own hosts.
pub fn resume_address<'a>(offered: &'a str, gateway: &'a str) -> &'a str {
    let (Ok(to), Ok(from)) = (Url::parse(offered), Url::parse(gateway)) else { return gateway };
    let is_discords = |url: &Url| {
        let host = format!(".{}", url.host_str().unwrap_or_default().trim_end_matches('.'));
        DISCORDS_DOMAINS.iter().any(|domain| host.ends_with(&format!(".{domain}")))
    };
    let is_as_safe = to.scheme() == "wss" || to.scheme() == from.scheme();
    if is_as_safe && (is_discords(&from) || !is_discords(&to)) { offered } else { gateway }
}

/// When each bucket of shards may next identify.
pub struct Identifies(Vec<Mutex<Instant>>);

/// The right to identify. The bucket's other shards wait until it is dropped.
pub struct Turn<'a>(MutexGuard<'a, Instant>);

impl Identifies {
    pub fn new(max_concurrency: u32) -> Self {
        Self((0..max_concurrency).map(|_| Mutex::new(Instant::now())).collect())
    }

    pub async fn turn(&self, shard: u32) -> Turn<'_> {
        let next = self.0[shard as usize % self.0.len()].lock().await;
        tokio::time::sleep_until(*next).await;
        Turn(next)
    }
}

impl Turn<'_> {
    pub fn spend(mut self) {
        *self.0 = Instant::now() + BETWEEN_IDENTIFIES;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resume_never_leads_from_a_stand_in_to_discord() {
        let (real, regional) = ("wss://gateway.discord.gg", "wss://gateway-us-east1-b.discord.gg");
        let (local, other) = ("ws://127.0.0.1:1", "ws://127.0.0.1:2/resume");
        assert_eq!(resume_address(regional, real), regional);
        assert_eq!(resume_address(other, local), other);
        for offered in [real, regional, "wss://Discord.com./", "", "http://127.0.0.1:2"] {
            assert_eq!(resume_address(offered, local), local);
        }
        assert_eq!(resume_address("ws://gateway.discord.gg", real), real);
    }
}
