//! The port for plain HTTP, which only sends people on to HTTPS.

use axum::Router;
use axum::response::{IntoResponse, Redirect};
use http::{StatusCode, Uri};

use crate::config::PublicUrl;
use crate::server::Tls;

const NOT_YET: &str = "This server has no certificate yet. If it has only just started, try again \
    in a minute. Otherwise its log says what is wrong.\n";

/// The request's own `Host` is never used, so that no link to here can lead to another site.
pub(super) fn routes(url: PublicUrl, tls: Option<Tls>) -> Router {
    Router::new().fallback(async move |uri: Uri| {
        if tls.is_some_and(|tls| !tls.has_certificate()) {
            return (StatusCode::SERVICE_UNAVAILABLE, NOT_YET).into_response();
        }
        let path = uri.path_and_query().map_or("", |path| path.as_str().trim_start_matches('/'));
        Redirect::permanent(&format!("{}/{path}", url.origin())).into_response()
    })
}
