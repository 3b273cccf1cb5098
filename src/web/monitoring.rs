//! `/status` and `/metrics`, for the programs that watch over a server.

use axum::response::{IntoResponse, Response};
use http::header::{ACCEPT, CACHE_CONTROL, CONTENT_TYPE};
use http::{HeaderMap, StatusCode};
use prometheus_client::encoding::{prometheus_text, text as open_metrics};
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use protocol::{Stats, StorageHealth};

use crate::monitor::{Meters, Monitor};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

pub(super) async fn status(monitor: &Monitor) -> Response {
    let status = monitor.status().await;
    let code = match status.storage {
        StorageHealth::Failing => StatusCode::SERVICE_UNAVAILABLE,
        StorageHealth::Ok | StorageHealth::NearlyFull => StatusCode::OK,
    };
    match serde_json::to_string(&status) {
        Ok(json) => uncached(code, "application/json", json + "\n"),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// A scraper that reads OpenMetrics asks for it. Other tools know only the older format.
pub(super) async fn metrics(monitor: &Monitor, request: &HeaderMap) -> Response {
    let mut registry = registry_of(&monitor.stats().await, &monitor.meters);
    let commits = monitor.commit_times().histogram.clone();
    registry.register(
        "commit_seconds",
        "The time that a group of writes took to reach the disk",
        commits,
    );
    let mut text = String::new();
    let mut accepted = request.get_all(ACCEPT).into_iter().flat_map(|list| list.to_str());
    // Writing to a string cannot fail.
    let content_type = if accepted.any(|list| list.contains("application/openmetrics-text")) {
        let _ = open_metrics::encode(&mut text, &registry);
        OPEN_METRICS
    } else {
        let _ = prometheus_text::encode(&mut text, &registry);
        PROMETHEUS_TEXT
    };
    uncached(StatusCode::OK, content_type, text)
}

fn registry_of(stats: &Stats, meters: &Meters) -> Registry {
    let mut registry = Registry::with_prefix("questline");
    let status = &stats.status;
    registry.register(
        "build",
        "The release that is running",
        Info::new([("version", status.version)]),
    );
    for (name, help, value) in [
        ("uptime_seconds", "The time since the start", status.uptime_seconds as usize),
        ("playing", "Connections at a game or a race", status.playing),
        ("watching", "Connections that watch", status.watching),
        ("games", "Games that someone is at", stats.live_games),
        ("races", "Races that someone is at", stats.live_races),
        ("write_queue_depth", "Writes that wait for the next commit", stats.queue_depth),
        (
            "storage_failing",
            "1 while moves cannot be stored",
            (status.storage == StorageHealth::Failing).into(),
        ),
        (
            "storage_nearly_full",
            "1 while only new games are refused",
            (status.storage == StorageHealth::NearlyFull).into(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    registry.register("connections", "Connections that are open", meters.connections.clone());
    for (name, help, counters) in [
        ("arrivals", "Connections that were let in", &meters.arrivals),
        ("turned_away", "Connections that were kept out", &meters.turned_away),
        ("games_finished", "Games that have ended", &meters.finished),
        ("refusals", "Lines that were refused", &meters.refusals),
    ] {
        registry.register(name, help, counters.clone());
    }
    registry
}

fn uncached(code: StatusCode, content_type: &'static str, body: String) -> Response {
    (code, [(CONTENT_TYPE, content_type), (CACHE_CONTROL, "no-store")], body).into_response()
}
