//! What each path gives.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{DefaultBodyLimit, FromRequestParts, Path, State, WebSocketUpgrade};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use bytes::Bytes;
use http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, SEC_WEBSOCKET_KEY,
    X_CONTENT_TYPE_OPTIONS,
};
use http::request::Parts;
use http::{HeaderMap, HeaderValue, StatusCode};
use net::WebSocket;
use protocol::WayIn;

use super::files::{Asset, Files};
use super::preview::Preview;
use super::proxy_faults::{ProxyFault, ProxyFaults};
use super::{MAX_FILE_BYTES, caller, monitoring, qr};
use crate::config::{Config, PublicUrl};
use crate::ids::GameId;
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
        if !caller::is_from_our_page(headers, site.public_url.as_ref()) {
            site.proxy_faults.report(ProxyFault::HostNotPassed, peer.ip());
            let text = "Only this server's own page may open its socket, or send it a file.\n";
            return Err((StatusCode::FORBIDDEN, text).into_response());
        }
        let Some(address) = caller::address(peer, headers, &site.config.trusted_proxies) else {
            site.proxy_faults.report(ProxyFault::GarbledAddress, peer.ip());
            let text = "X-Forwarded-For does not end in an address.\n";
            return Err((StatusCode::BAD_REQUEST, text).into_response());
        };
        site.proxy_faults.inspect(peer.ip(), headers, &site.config.trusted_proxies);
        Ok(Self { address, is_encrypted: is_encrypted || caller::came_by_https(headers) })
    }
}

struct Site {
    server: Server,
    config: Config,
    public_url: Option<PublicUrl>,
    /// The server's own idea of its address, where the host has given none.
    guessed_url: Option<PublicUrl>,
    proxy_faults: ProxyFaults,
    /// The page as it is served at the top.
    index: Asset,
    /// How the page finds the top from a link that is one folder down, such as a game's.
    base_of_links: String,
    files: Files,
    /// Made when it is first asked for.
    schema: OnceLock<Asset>,
}

pub(super) fn all(server: &Server) -> Router {
    let config = &server.app().config;
    let public_url = config.public_url();
    // A sub-path is named in full, since a link to it may lack its last slash.
    let sub_path = public_url.as_ref().map(|url| &*url.path).filter(|path| *path != "/");
    let guessed_url = server.app().page_url.get().filter(|_| public_url.is_none());
    let files = Files::new();
    let site = Site {
        server: server.clone(),
        config: config.clone(),
        public_url: public_url.clone(),
        guessed_url: guessed_url.and_then(|url| url.parse().ok()),
        proxy_faults: ProxyFaults::default(),
        index: files.index(
            sub_path.unwrap_or("./"),
            &config.name,
            &Preview::of_server(&config.name),
        ),
        base_of_links: sub_path.unwrap_or("../").into(),
        files,
        schema: OnceLock::new(),
    };
    let without_slash = async |Path(id): Path<u64>| Redirect::permanent(&format!("../{id}"));
    // A browser does not say why a socket was refused, so the page asks with a request that it can read.
    let may_connect = async |_: PageClient| StatusCode::NO_CONTENT;
    let mut routes = Router::new();
    // A proxy may or may not take the sub-path off.
    for top in ["/"].into_iter().chain(sub_path) {
        routes = routes.route(top, get(home));
        routes = routes.route(&format!("{top}ws"), get(socket).post(may_connect));
        routes = routes.route(&format!("{top}static/version"), get(version));
        routes = routes.route(&format!("{top}static/{{version}}/{{*path}}"), get(asset));
        routes = routes.route(&format!("{top}qr.svg"), get(qr::of_link));
        routes = routes.route(&format!("{top}status"), get(status));
        routes = routes.route(&format!("{top}metrics"), get(metrics));
        routes = routes.route(&format!("{top}schema.json"), get(schema));
        routes = routes.route(&format!("{top}claim/{{secret}}"), get(claim));
        routes = routes.route(&format!("{top}signin"), get(home));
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
    let address = caller::address(peer.address, &headers, &site.config.trusted_proxies);
    let payer = site.server.payer(address.unwrap_or(peer.address));
    let game = GameId(number.try_into().unwrap_or(i64::MAX));
    let preview = match Preview::of_game(site.server.app(), &payer, game).await {
        Ok(Some(preview)) => preview,
        // A busy or failing store is no reason to withhold the page, which reports that for itself.
        Ok(None) | Err(_) => Preview::of_server(&site.config.name),
    };
    site.files.index(&site.base_of_links, &site.config.name, &preview).response(&headers)
}

/// The page sends the secret over its socket. To fetch the link, as a chat does for a preview,
/// uses nothing up and tells nothing.
async fn claim(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    let name = &site.config.name;
    site.files.index(&site.base_of_links, name, &Preview::of_server(name)).response(&headers)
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
    if !site.config.metrics {
        let text = "Metrics are off. 'metrics = true' in the config turns them on.\n";
        return (StatusCode::NOT_FOUND, text).into_response();
    }
    monitoring::metrics(&site.server.app().monitor, &headers).await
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
    Extension(peer): Extension<Peer>,
    client: PageClient,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) => {
            // A browser did ask for a socket, so the rest of its request was changed on the way.
            if headers.contains_key(SEC_WEBSOCKET_KEY) {
                site.proxy_faults.report(ProxyFault::UpgradeNotPassed, peer.address.ip());
            }
            return rejection.into_response();
        }
    };
    let better_url = |guess| caller::page_for_links(client.address.ip(), &headers, guess);
    let page_url = site.guessed_url.as_ref().and_then(better_url).map(|url| url.to_string().into());
    let upgrade = upgrade.read_buffer_size(READ_BUFFER).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        let link = WebSocket::new(
            socket,
            site.config.limits.write_timeout(),
            client.is_encrypted,
            page_url,
        );
        site.server.receive(client.address, WayIn::Web, link);
    })
}

async fn add_security_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // Scripts and styles are under the policies of the page that loads them, and it loads a hundred.
    let is_a_part = |kind: &HeaderValue| {
        kind.as_bytes().starts_with(b"text/javascript") || kind.as_bytes().starts_with(b"text/css")
    };
    if !headers.get(CONTENT_TYPE).is_some_and(is_a_part) {
        headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    }
    response
}
