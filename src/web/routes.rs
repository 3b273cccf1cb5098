//! What each path gives.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, State, WebSocketUpgrade};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use bytes::Bytes;
use http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use http::request::Parts;
use http::{HeaderMap, HeaderValue, StatusCode};
use net::WebSocket;
use protocol::WayIn;

use super::files::Asset;
use super::{MAX_FILE_BYTES, caller, monitoring, qr};
use crate::config::Config;
use crate::server::{Server, origin};

/// The page runs only its own files, and talks only to its own server.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";
/// A line that is merely too long is refused as on TCP. Past this, the socket is closed.
const MAX_MESSAGE_BYTES: usize = 16 << 10;
/// The library's own buffers would take 135 KiB for each socket.
const READ_BUFFER: usize = 1_024;

/// The other end of the request's connection, which may be a proxy.
#[derive(Clone, Copy)]
pub(super) struct Peer {
    pub address: SocketAddr,
    pub is_encrypted: bool,
}

/// The client behind a request that only our own page may make. It is checked before any body is read.
struct PageClient {
    address: SocketAddr,
    is_encrypted: bool,
}

impl FromRequestParts<Arc<Site>> for PageClient {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Response> {
        let Extension(Peer { address: peer, is_encrypted }) =
            Extension::from_request_parts(parts, site)
                .await
                .map_err(IntoResponse::into_response)?;
        let headers = &parts.headers;
        if !caller::is_from_our_page(headers, site.config.public_url.as_ref()) {
            let why = "refused: a socket from another site's page; behind a proxy, set public_url";
            site.server.payer(peer).log(|| tracing::warn!(%peer, "{why}"));
            let text = "Only this server's own page may open its socket, or send it a file.\n";
            return Err((StatusCode::FORBIDDEN, text).into_response());
        }
        let Some(address) = caller::address(peer, headers, &site.config.trusted_proxies) else {
            let text = "X-Forwarded-For does not end in an address.\n";
            return Err((StatusCode::BAD_REQUEST, text).into_response());
        };
        Ok(Self { address, is_encrypted: is_encrypted || caller::came_by_https(headers) })
    }
}

struct Site {
    server: Server,
    config: Config,
    /// The page as it is served at the top, and one folder down.
    index: [Asset; 2],
    assets: HashMap<String, Asset>,
    /// Made when it is first asked for.
    schema: OnceLock<Asset>,
}

pub(super) fn all(server: &Server, config: &Config) -> Router {
    // A sub-path is named in full, since a link to it may lack its last slash.
    let sub_path = config.public_url.as_ref().map(|url| &*url.path).filter(|path| *path != "/");
    let site = Site {
        server: server.clone(),
        config: config.clone(),
        index: ["./", "../"].map(|up| Asset::index(sub_path.unwrap_or(up), &config.name)),
        assets: Asset::all_but_index(),
        schema: OnceLock::new(),
    };
    let without_slash = async |Path(id): Path<u64>| Redirect::permanent(&format!("../{id}"));
    let mut routes = Router::new();
    // A proxy may or may not take the sub-path off.
    for top in ["/"].into_iter().chain(sub_path) {
        routes = routes.route(top, get(home)).route(&format!("{top}ws"), get(socket));
        routes = routes.route(&format!("{top}static/{{*path}}"), get(asset));
        routes = routes.route(&format!("{top}qr.svg"), get(qr::of_link));
        routes = routes.route(&format!("{top}status"), get(status));
        routes = routes.route(&format!("{top}metrics"), get(metrics));
        routes = routes.route(&format!("{top}schema.json"), get(schema));
        let small_file = DefaultBodyLimit::max(MAX_FILE_BYTES);
        routes = routes.route(&format!("{top}decode"), post(decode).layer(small_file));
        for link in ["watch", "join"] {
            routes = routes.route(&format!("{top}{link}/{{id}}"), get(game));
            routes = routes.route(&format!("{top}{link}/{{id}}/"), get(without_slash));
        }
    }
    if let Some(path) = sub_path {
        routes = routes.route(path.trim_end_matches('/'), get(home));
    }
    routes
        .fallback(async || not_found())
        .layer(middleware::map_response(add_security_headers))
        .with_state(Arc::new(site))
}

async fn home(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    site.index[0].response(&headers)
}

/// The same for every id, so that it tells nothing of a private game.
async fn game(
    State(site): State<Arc<Site>>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Response {
    if id.parse::<u64>().is_ok() { site.index[1].response(&headers) } else { not_found() }
}

async fn asset(
    State(site): State<Arc<Site>>,
    Path(path): Path<String>,
    headers: HeaderMap,
) -> Response {
    site.assets.get(&path).map_or_else(not_found, |asset| asset.response(&headers))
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

async fn metrics(State(site): State<Arc<Site>>) -> Response {
    if !site.config.metrics {
        let text = "Metrics are off. 'metrics = true' in the config turns them on.\n";
        return (StatusCode::NOT_FOUND, text).into_response();
    }
    monitoring::metrics(&site.server.app().monitor).await
}

fn not_found() -> Response {
    (
        StatusCode::NOT_FOUND,
        "There is no such page. A game's link ends in /watch/ and its number.\n",
    )
        .into_response()
}

async fn socket(
    State(site): State<Arc<Site>>,
    client: PageClient,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let link = WebSocket::new(socket, site.config.limits.write_timeout(), client.is_encrypted);
        site.server.receive(client.address, WayIn::Web, link);
    })
}

async fn add_security_headers(mut response: Response) -> Response {
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
