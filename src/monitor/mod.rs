//! What an operator's tools may ask of a running bot: `/health`, and `/metrics` for Prometheus.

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

use crate::store::census::{self, Backlog};
use crate::store::{self, Millis, Store, presence};

/// A shard whose heartbeat is older than this is having an outage.
const SILENT: Millis = 30_000;
const PATIENCE: Duration = Duration::from_secs(3);
const STATUSES: [&str; 4] = ["lobby", "running", "paused", "ended"];

/// A port on loopback, or an address with a port.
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

/// Answers for a process that holds these shards.
pub async fn serve(
    listener: TcpListener,
    store: Store,
    shards: RangeInclusive<u32>,
) -> std::io::Result<()> {
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(scrape));
    axum::serve(listener, routes.with_state(Watched { store, shards })).await
}

#[derive(Clone)]
struct Watched {
    store: Store,
    shards: RangeInclusive<u32>,
}

impl Watched {
    /// The shards with no fresh heartbeat. One on record proves the gateway, the timer and a write,
    /// all at once.
    async fn silent_shards(&self) -> store::Result<Vec<u32>> {
        let (beats, now) = (presence::heartbeats(&mut *self.store.read().await?).await?, now());
        let hears = |shard: u32| {
            beats.iter().any(|(each, at)| *each == i64::from(shard) && now - at <= SILENT)
        };
        Ok(self.shards.clone().filter(|shard| !hears(*shard)).collect())
    }

    async fn census(&self) -> store::Result<(Vec<(String, i64)>, Backlog)> {
        let mut db = self.store.read().await?;
        Ok((census::statuses(&mut db).await?, census::backlog(&mut db, now()).await?))
    }

    async fn trouble(&self) -> Option<String> {
        let Some(silent) = in_time(self.silent_shards()).await else {
            return Some("the database does not answer".to_owned());
        };
        let shard = silent.first()?;
        Some(format!(
            "shard {shard} has no recent heartbeat: the gateway is silent, or the database takes no writes"
        ))
    }
}

fn now() -> Millis {
    chrono::Utc::now().timestamp_millis()
}

async fn in_time<T>(query: impl Future<Output = store::Result<T>>) -> Option<T> {
    tokio::time::timeout(PATIENCE, query).await.ok()?.ok()
}

async fn health(State(watched): State<Watched>) -> (StatusCode, String) {
    match watched.trouble().await {
        None => (StatusCode::OK, "ok\n".to_owned()),
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, trouble + "\n"),
    }
}

async fn scrape(State(watched): State<Watched>) -> Result<impl IntoResponse, StatusCode> {
    let (trouble, census) = tokio::join!(watched.trouble(), in_time(watched.census()));
    let mut page = METRICS.page();
    page.gauge("healthy", "1 while /health answers 200", trouble.is_none().into());
    if let Some((statuses, backlog)) = census {
        let none = STATUSES.map(|status| (status.to_owned(), 0));
        page.gauges(
            "campaigns",
            "Campaigns, by status",
            "status",
            none.into_iter().chain(statuses).collect(),
        );
        page.gauge("outbox_posts", "Posts that are not delivered yet", backlog.posts);
        page.gauge("parked_posts", "Posts that wait for a permission", backlog.parked_posts);
        page.gauge("room_jobs", "Campaigns whose rooms are yet to be put right", backlog.room_jobs);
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
