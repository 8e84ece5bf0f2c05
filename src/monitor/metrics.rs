//! The process's metrics. No label holds an id, a name or anything from a game.

use std::sync::LazyLock;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::store::Millis;

type Label = [(&'static str, String); 1];

/// This process's own counts, since it started.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    requests: Family::default(),
    request_seconds: Histogram::new([0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 1.0, 3.0]),
    timer_delay_seconds: Histogram::new([0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 30.0]),
    faults: Counter::default(),
    discord_requests: Family::default(),
    gateway_ends: Family::default(),
    dropped_events: Counter::default(),
});

pub struct Metrics {
    requests: Family<Label, Counter>,
    request_seconds: Histogram,
    timer_delay_seconds: Histogram,
    faults: Counter,
    discord_requests: Family<Label, Counter>,
    gateway_ends: Family<Label, Counter>,
    dropped_events: Counter,
}

impl Metrics {
    pub fn request(&self, outcome: &'static str, took: Duration) {
        self.requests.get_or_create(&[("outcome", outcome.to_owned())]).inc();
        self.request_seconds.observe(took.as_secs_f64());
    }

    pub fn timer_delay(&self, late: Millis) {
        self.timer_delay_seconds.observe(late as f64 / 1000.0);
    }

    pub fn fault(&self) {
        self.faults.inc();
    }

    /// Counts a request to Discord. `status` is `None` if no answer came.
    pub fn discord_request(&self, status: Option<u16>) {
        let status = status.map_or_else(|| "none".to_owned(), |status| status.to_string());
        self.discord_requests.get_or_create(&[("status", status)]).inc();
    }

    pub(crate) fn gateway_end(&self, cause: String) {
        self.gateway_ends.get_or_create(&[("cause", cause)]).inc();
    }

    pub(crate) fn dropped_event(&self) {
        self.dropped_events.inc();
    }

    pub(super) fn page(&self) -> Page {
        let mut all = Registry::with_prefix("gunbai");
        all.register("requests", "Commands, buttons and DMs, by outcome", self.requests.clone());
        all.register(
            "request_seconds",
            "How long the referee took for each request",
            self.request_seconds.clone(),
        );
        all.register(
            "timer_delay_seconds",
            "From a deadline to its commit",
            self.timer_delay_seconds.clone(),
        );
        all.register(
            "campaign_faults",
            "Campaigns that were halted by a crash",
            self.faults.clone(),
        );
        all.register(
            "discord_requests",
            "Requests to Discord, by status",
            self.discord_requests.clone(),
        );
        all.register(
            "gateway_disconnects",
            "Connections to the gateway that ended, by close code or other cause",
            self.gateway_ends.clone(),
        );
        all.register(
            "dropped_events",
            "Payloads from Discord that could not be read",
            self.dropped_events.clone(),
        );
        Page(all)
    }
}

/// One scrape: the counts, and what is read for it from the database.
pub(super) struct Page(Registry);

impl Page {
    pub fn gauge(&mut self, name: &str, help: &str, value: i64) {
        let gauge: Gauge = Gauge::default();
        gauge.set(value);
        self.0.register(name, help, gauge);
    }

    pub fn gauges(
        &mut self,
        name: &str,
        help: &str,
        label: &'static str,
        values: Vec<(String, i64)>,
    ) {
        let family = Family::<Label, Gauge>::default();
        for (key, value) in values {
            family.get_or_create(&[(label, key)]).set(value);
        }
        self.0.register(name, help, family);
    }

    pub fn text(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.0).map(|()| text)
    }
}
