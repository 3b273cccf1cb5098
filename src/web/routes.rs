//! What each path gives.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use bytes::Bytes;
use http::header::CACHE_CONTROL;
use http::{HeaderMap, StatusCode};

use super::caller::{self, Peer};
use super::files::Asset;
use super::page_client::PageClient;
use super::preview::Preview;
use super::site::Site;
use super::{MAX_FILE_BYTES, monitoring, qr, security_headers, socket};
use crate::ids::GameId;
use crate::server::{Server, origin};

pub(super) fn all(server: &Server) -> Router {
    let site = Site::new(server);
    let mut routes = routes_under("/");
    // A proxy may or may not take the sub-path off.
    if let Some(path) = &site.sub_path {
        routes = routes.merge(routes_under(path)).route(path.trim_end_matches('/'), get(home));
    }
    routes
        .fallback(async || not_found())
        .layer(middleware::map_response(security_headers::add))
        .with_state(Arc::new(site))
}

/// `top` ends in a slash. The first part of each path must also be among the `ROUTES` in
/// `config/public_url.rs`, so that no sub-path can clash with it.
fn routes_under(top: &str) -> Router<Arc<Site>> {
    let at = |path: &str| format!("{top}{path}");
    let without_slash = async |Path(id): Path<u64>| Redirect::permanent(&format!("../{id}"));
    // A browser does not say why a socket was refused, so the page asks with a request that it can read.
    let may_connect = async |_: PageClient| StatusCode::NO_CONTENT;
    Router::new()
        .route(top, get(home))
        .route(&at("signin"), get(home))
        .route(&at("claim/{secret}"), get(claim))
        .route(&at("watch/{id}"), get(game))
        .route(&at("watch/{id}/"), get(without_slash))
        .route(&at("join/{id}"), get(game))
        .route(&at("join/{id}/"), get(without_slash))
        .route(&at("ws"), get(socket::open).post(may_connect))
        .route(&at("static/version"), get(version))
        .route(&at("static/{version}/{*path}"), get(asset))
        .route(&at("schema.json"), get(schema))
        .route(&at("qr.svg"), get(qr::of_link))
        .route(&at("decode"), post(decode).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route(&at("status"), get(status))
        .route(&at("metrics"), get(metrics))
}

async fn home(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    site.index.response(&headers)
}

async fn game(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Response {
    // A link that is pasted from a message often brings the end of its sentence along.
    let digits = id.trim_end_matches(|last: char| !last.is_alphanumeric());
    let number = match digits.parse::<u64>() {
        Ok(number) if digits == id => number,
        Ok(number) => return Redirect::permanent(&format!("./{number}")).into_response(),
        Err(_) => return not_found(),
    };
    let address = caller::address(peer.address, &headers, &site.config().trusted_proxies);
    let payer = site.server.payer(address.unwrap_or(peer.address));
    let game = GameId(number.try_into().unwrap_or(i64::MAX));
    let preview = match Preview::of_game(site.server.app(), &payer, game).await {
        Ok(Some(preview)) => preview,
        // A busy or failing store is no reason to withhold the page, which reports that for itself.
        Ok(None) | Err(_) => Preview::of_server(&site.config().name),
    };
    site.page_at_link(&preview).response(&headers)
}

/// The page sends the secret over its socket. To fetch the link, as a chat does for a preview,
/// uses nothing up and tells nothing.
async fn claim(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    site.page_at_link(&Preview::of_server(&site.config().name)).response(&headers)
}

/// An open page asks this before each connection, and loads again if it has changed.
async fn version(State(site): State<Arc<Site>>) -> Response {
    ([(CACHE_CONTROL, "no-store")], site.files.version.clone()).into_response()
}

async fn asset(
    State(site): State<Arc<Site>>,
    Path((version, path)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    site.files.get(&version, &path).map_or_else(not_found, |asset| asset.response(&headers))
}

async fn schema(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    site.schema.get_or_init(Asset::schema).response(&headers)
}

/// Decodes a file that was picked in the page, as `questline check` would. Nothing is kept.
async fn decode(State(site): State<Arc<Site>>, client: PageClient, file: Bytes) -> Response {
    let app = site.server.app();
    if !app.catalog.submissions.are_on() || app.moderation.is_banned(origin(client.address.ip())) {
        return (StatusCode::FORBIDDEN, "This server takes no files from you.\n").into_response();
    }
    match app.catalog.submissions.decode(&site.server.payer(client.address), file).await {
        Ok(Ok(text)) => text.into_response(),
        Ok(Err(why)) => (StatusCode::UNSUPPORTED_MEDIA_TYPE, why).into_response(),
        Err(busy) => (StatusCode::SERVICE_UNAVAILABLE, busy.to_string()).into_response(),
    }
}

async fn status(State(site): State<Arc<Site>>) -> Response {
    monitoring::status(&site.server.app().monitor).await
}

async fn metrics(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    if !site.config().metrics {
        let text = "Metrics are off. 'metrics = true' in the config turns them on.\n";
        return (StatusCode::NOT_FOUND, text).into_response();
    }
    monitoring::metrics(&site.server.app().monitor, &headers).await
}

fn not_found() -> Response {
    let text = "There is no such page. A game's link ends in /watch/ and its number.\n";
    (StatusCode::NOT_FOUND, text).into_response()
}
