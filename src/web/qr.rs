//! The QR code on a big screen, or on a pupil's slip.

use std::fmt::Write;

use axum::response::{IntoResponse, Response};
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use http::{StatusCode, Uri};
use qrcode::{Color, QrCode};

const MAX_LINK_BYTES: usize = 400;
/// The white margin that readers need, in modules.
const QUIET_ZONE: usize = 4;

/// The query is the link, since only the page knows by which name it was reached.
pub(super) async fn of_link(uri: Uri) -> Response {
    // A slip's link has the pupil's name as its fragment, which a query cannot hold as it is.
    let link = uri.query().map(|link| link.replacen("/signin%23", "/signin#", 1));
    let Some(svg) = link.as_deref().filter(|link| is_our_link(link)).and_then(svg) else {
        let text = "The query must be a link that ends in /signin, or in /join/ or /watch/ and a number.\n";
        return (StatusCode::BAD_REQUEST, text).into_response();
    };
    ([(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "max-age=86400")], svg).into_response()
}

fn is_our_link(link: &str) -> bool {
    let Some((route, last)) = link.rsplit_once('/') else { return false };
    let is_a_games =
        (route.ends_with("/join") || route.ends_with("/watch")) && last.parse::<u64>().is_ok();
    let is_a_slips = last.split('#').next() == Some("signin");
    (is_a_games || is_a_slips) && link.starts_with("http") && link.len() <= MAX_LINK_BYTES
}

fn svg(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    let width = code.width();
    let mut path = String::new();
    for (at, _) in code.to_colors().iter().enumerate().filter(|(_, it)| **it == Color::Dark) {
        write!(path, "M{} {}h1v1h-1z", QUIET_ZONE + at % width, QUIET_ZONE + at / width).ok()?;
    }
    let side = width + 2 * QUIET_ZONE;
    Some(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{side}v{side}H0z"/><path d="{path}"/></svg>"##
    ))
}
