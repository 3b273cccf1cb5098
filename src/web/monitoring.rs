//! `/status` and `/metrics`, for the programs that watch over a server.

use axum::response::{IntoResponse, Response};
use http::StatusCode;
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use crate::hub::Monitor;
use crate::model::{Counts, Stats, Storage};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Label = [(&'static str, &'static str); 1];

pub(super) async fn status(monitor: &Monitor) -> Response {
    let status = monitor.status().await;
    let code = match status.storage {
        Storage::Failing => StatusCode::SERVICE_UNAVAILABLE,
        Storage::Ok | Storage::NearlyFull => StatusCode::OK,
    };
    fresh(code, "application/json", serde_json::to_string(&status).unwrap_or_default() + "\n")
}

pub(super) async fn metrics(monitor: &Monitor) -> Response {
    let mut registry = registry_of(&monitor.stats().await);
    let commits = monitor.commit_times().histogram.clone();
    registry.register(
        "commit_seconds",
        "The time that a group of writes took to reach the disk",
        commits,
    );
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = encode(&mut text, &registry);
    fresh(StatusCode::OK, OPEN_METRICS, text)
}

fn registry_of(stats: &Stats) -> Registry {
    let (mut registry, status) = (Registry::with_prefix("questline"), &stats.status);
    registry.register(
        "build",
        "The release that is running",
        Info::new([("version", status.version)]),
    );
    for (name, help, value) in [
        ("uptime_seconds", "The time since the start", status.uptime_seconds as usize),
        ("playing", "Connections at a game or a race", status.headcount.playing),
        ("watching", "Connections that watch", status.headcount.watching),
        ("games", "Games that someone is at", stats.live_games),
        ("races", "Races that someone is at", stats.live_races),
        ("write_queue_depth", "Writes that wait for the next commit", stats.queue_depth),
        (
            "storage_failing",
            "1 while moves cannot be stored",
            (status.storage == Storage::Failing).into(),
        ),
        (
            "storage_nearly_full",
            "1 while only new games are refused",
            (status.storage == Storage::NearlyFull).into(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    let open = family("way_in", &stats.ways_in, |gauge: &Gauge, count| gauge.set(count as i64));
    registry.register("connections", "Connections that are open", open);
    for (name, help, label, counts) in [
        ("arrivals", "Connections that were let in", "way_in", &stats.arrivals),
        ("turned_away", "Connections that were kept out", "reason", &stats.turned_away),
        ("games_finished", "Games that have ended", "kind", &stats.finished),
        ("refusals", "Lines that were refused", "code", &stats.refusals),
    ] {
        registry.register(name, help, family(label, counts, Counter::<u64>::inc_by));
    }
    registry
}

fn family<M: Default, T>(
    label: &'static str,
    counts: &Counts,
    set: impl Fn(&M, u64) -> T,
) -> Family<Label, M> {
    let family = Family::<Label, M>::default();
    for (&word, &count) in counts {
        set(&family.get_or_create(&[(label, word)]), count);
    }
    family
}

fn fresh(code: StatusCode, content_type: &'static str, body: String) -> Response {
    (code, [(CONTENT_TYPE, content_type), (CACHE_CONTROL, "no-store")], body).into_response()
}
