//! The page's address as players see it.

use std::fmt;
use std::str::FromStr;

use games::words::list;
use http::Uri;

/// The first parts of the page's own paths, which a sub-path would be mistaken for.
const ROUTES: [&str; 11] = [
    "ws",
    "static",
    "signin",
    "watch",
    "join",
    "claim",
    "decode",
    "status",
    "metrics",
    "qr.svg",
    "schema.json",
];

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(serde::Serialize))]
pub(crate) struct PublicUrl {
    pub is_https: bool,
    /// In lower case.
    pub host: String,
    /// `None` for its scheme's usual one.
    pub port: Option<u16>,
    /// It begins and ends with a slash.
    pub path: String,
}

/// `Uri` alone takes a port that is out of range, and then says that there is none.
pub(super) fn uri(text: &str) -> Option<Uri> {
    let uri: Uri = text.parse().ok()?;
    let has_no_port = uri.authority()?.as_str().ends_with(uri.host()?);
    if has_no_port || uri.port_u16().is_some() { Some(uri) } else { None }
}

impl PublicUrl {
    /// As a browser names it, such as `https://example.org`.
    pub(crate) fn origin(&self) -> String {
        let scheme = if self.is_https { "https" } else { "http" };
        match self.port {
            Some(port) => format!("{scheme}://{}:{port}", self.host),
            None => format!("{scheme}://{}", self.host),
        }
    }

    #[cfg(feature = "web")]
    pub(crate) fn is_loopback(&self) -> bool {
        let host = self.host.trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NOT_WHOLE: &str = "give the page's whole address, such as https://example.org/ or \
            http://example.org:8080/games/, with no query and no port above 65535";
        let uri = uri(text).filter(|uri| uri.query().is_none()).ok_or(NOT_WHOLE)?;
        let (is_https, usual_port) = match uri.scheme_str() {
            Some("http") => (false, 80),
            Some("https") => (true, 443),
            _ => return Err(NOT_WHOLE.into()),
        };
        let folders = uri.path().split('/').filter(|folder| !folder.is_empty());
        // The path goes into the page and into the routes, so it is kept plain, and apart from them.
        let is_plain = |folder: &str| {
            folder.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_~.".contains(&byte))
        };
        let is_a_route = folders.clone().next().is_some_and(|top| ROUTES.contains(&top));
        if is_a_route || !folders.clone().all(is_plain) {
            let routes = list(ROUTES, "or");
            return Err(format!(
                "its path takes letters, digits and - _ ~ . and cannot begin with {routes}"
            ));
        }
        Ok(Self {
            is_https,
            host: uri.host().ok_or(NOT_WHOLE)?.to_lowercase(),
            port: uri.port_u16().filter(|&port| port != usual_port),
            path: folders.fold("/".into(), |path, folder| path + folder + "/"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::PublicUrl;

    #[test]
    fn a_public_address_is_put_as_a_browser_would_and_an_odd_one_is_refused() {
        let read = |text: &str| text.parse::<PublicUrl>().ok().map(|url| url.to_string());
        assert_eq!(read("https://Example.org:443").unwrap(), "https://example.org/");
        assert_eq!(read("http://[::1]:8080//a/b").unwrap(), "http://[::1]:8080/a/b/");
        for odd in [
            "example.org",
            "ftp://example.org",
            "http://x:70000",
            "http://x/?a",
            "http://x/{a}",
            "http://x/\"",
            "http://x/watch",
            "http://x/status",
            "http://x/metrics/a",
        ] {
            assert_eq!(read(odd), None, "{odd}");
        }
    }
}
