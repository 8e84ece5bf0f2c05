//! Serves two pages for an operator's tools: `/health`, and `/metrics` for Prometheus.

mod metrics;

use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::net::TcpListener;

pub use metrics::METRICS;

use crate::store::stats::{self, Backlog};
use crate::store::{self, Millis, Store, presence};

/// A shard whose heartbeat is older than this is having an outage.
const MAX_HEARTBEAT_AGE: Millis = 30_000;
const QUERY_TIMEOUT: Duration = Duration::from_secs(3);
const STATUSES: [&str; 4] = ["lobby", "running", "paused", "ended"];

/// Parses an address with a port, or a bare port, which means loopback.
pub fn address(given: &str) -> anyhow::Result<SocketAddr> {
    let bare = given.parse::<u16>().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let address = bare.ok().or_else(|| given.parse().ok());
    address
        .context("GUNBAI_MONITOR must be a port such as 9464, or an address such as 127.0.0.1:9464")
}

pub async fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    let listener = listener
        .map_err(|error| anyhow!("GUNBAI_MONITOR: {address} cannot be listened on: {error}"))?;
    tracing::info!("/health and /metrics are at http://{}", listener.local_addr()?);
    Ok(listener)
}

/// Serves both pages, for a process that runs these shards.
pub async fn serve(
    listener: TcpListener,
    store: Store,
    shards: RangeInclusive<u32>,
) -> std::io::Result<()> {
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(scrape));
    axum::serve(listener, routes.with_state(Monitor { store, shards })).await
}

#[derive(Clone)]
struct Monitor {
    store: Store,
    shards: RangeInclusive<u32>,
}

impl Monitor {
    /// The shards with no recent heartbeat. A stored heartbeat shows that the gateway, the timer
    /// and database writes all work.
    async fn silent_shards(&self) -> store::Result<Vec<u32>> {
        let (beats, now) = (presence::heartbeats(&mut *self.store.read().await?).await?, now());
        let is_alive = |shard: u32| {
            beats
                .iter()
                .any(|(each, at)| *each == i64::from(shard) && now - at <= MAX_HEARTBEAT_AGE)
        };
        Ok(self.shards.clone().filter(|shard| !is_alive(*shard)).collect())
    }

    async fn stats(&self) -> store::Result<(Vec<(String, i64)>, Backlog)> {
        let mut db = self.store.read().await?;
        Ok((stats::statuses(&mut db).await?, stats::backlog(&mut db, now()).await?))
    }

    /// Why the bot is unhealthy, if it is.
    async fn problem(&self) -> Option<String> {
        let Some(silent) = with_timeout(self.silent_shards()).await else {
            return Some("the database does not answer".to_owned());
        };
        let shard = silent.first()?;
        Some(format!(
            "shard {shard} has no recent heartbeat: the gateway is silent, or the database \
             cannot be written to"
        ))
    }
}

fn now() -> Millis {
    chrono::Utc::now().timestamp_millis()
}

async fn with_timeout<T>(query: impl Future<Output = store::Result<T>>) -> Option<T> {
    tokio::time::timeout(QUERY_TIMEOUT, query).await.ok()?.ok()
}

async fn health(State(monitor): State<Monitor>) -> (StatusCode, String) {
    match monitor.problem().await {
        None => (StatusCode::OK, "ok\n".to_owned()),
        Some(problem) => (StatusCode::SERVICE_UNAVAILABLE, problem + "\n"),
    }
}

async fn scrape(State(monitor): State<Monitor>) -> Result<impl IntoResponse, StatusCode> {
    let (problem, stats) = tokio::join!(monitor.problem(), with_timeout(monitor.stats()));
    let mut page = METRICS.page();
    page.gauge("healthy", "1 while /health answers 200", problem.is_none().into());
    if let Some((statuses, backlog)) = stats {
        let none = STATUSES.map(|status| (status.to_owned(), 0));
        page.gauges(
            "campaigns",
            "Campaigns, by status",
            "status",
            none.into_iter().chain(statuses).collect(),
        );
        page.gauge("outbox_posts", "Posts that are not delivered yet", backlog.posts);
        page.gauge("parked_posts", "Posts that wait for a permission", backlog.parked_posts);
        page.gauge("room_jobs", "Campaigns whose rooms are yet to be updated", backlog.room_jobs);
        let overdue = (now() - backlog.first_due).max(0) / 1000;
        page.gauge("overdue_seconds", "How long the oldest deadline has waited", overdue);
    }
    let text = page.text().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok((
        [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        text,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_port_is_on_loopback() {
        assert_eq!(address("9464").unwrap().to_string(), "127.0.0.1:9464");
        assert_eq!(address("[::1]:80").unwrap().to_string(), "[::1]:80");
        for bad in ["on", "70000", "127.0.0.1", ":80"] {
            assert!(address(bad).is_err(), "{bad}");
        }
    }
}
