//! Why there is no certificate, what the host can do about it, and how long to wait.

use std::time::Duration;

use instant_acme::{Error, Problem};

use super::client::Unanswered;
use crate::clean;

/// A network is often not up yet when a machine starts.
const FIRST_WAIT_FOR_NETWORK: Duration = Duration::from_secs(5);
/// Doubling from here stays within the five failed checks an hour that Let's Encrypt allows.
const FIRST_WAIT: Duration = Duration::from_secs(120);
const MAX_WAIT: Duration = Duration::from_secs(4 * 3_600);

const CAA_ADVICE: &str = "Add the authority to the domain's CAA records.";

pub(super) enum Failure {
    Unreachable(String),
    /// The authority would not take a request.
    Refused(Problem),
    /// It could not confirm that the domain leads here.
    Challenge(Problem),
    /// A new certificate was due for renewal as it came.
    WrongClock,
    Other(anyhow::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Api(problem) => Self::Refused(problem),
            Error::Other(cause) if cause.is::<Unanswered>() => Self::Unreachable(cause.to_string()),
            Error::Json(cause) => Self::Unreachable(format!("its answer is not ACME: {cause}")),
            error => Self::Other(error.into()),
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}

impl Failure {
    /// `last` is the wait before the try that has just failed, or zero.
    pub(super) fn wait_after(&self, last: Duration) -> Duration {
        let shortest = match self {
            Self::Unreachable(_) => FIRST_WAIT_FOR_NETWORK,
            Self::WrongClock => MAX_WAIT,
            _ => FIRST_WAIT,
        };
        (2 * last).clamp(shortest, MAX_WAIT)
    }

    pub(super) fn explain(&self, domain: &str) -> String {
        match self {
            Self::Unreachable(cause) => format!(
                "The authority cannot be reached ({cause}). Check this machine's network, and \
                 --acme-directory and --acme-root if you gave them."
            ),
            Self::Refused(problem) => {
                let advice = match kind(problem) {
                    "rateLimited" => "It has been asked too often. Leave the server running.",
                    "rejectedIdentifier" => "Give --domain a public name that you own.",
                    "caa" => CAA_ADVICE,
                    _ => "It refused the request.",
                };
                format!("{advice} {}", quote(problem))
            }
            Self::Challenge(problem) => {
                let record = format!("Point the A and AAAA records of {domain} at this machine");
                let advice = match kind(problem) {
                    // Authorities differ in which of these they report for a closed port.
                    "connection" | "tls" | "unauthorized" => format!(
                        "The authority did not reach this server on port 443. Open that port in the \
                         firewall, or forward it to the page's port. {record}, with no proxy or CDN in between."
                    ),
                    "caa" => CAA_ADVICE.into(),
                    // Pebble calls a name with no record malformed.
                    "dns" | "malformed" => format!("The name has no usable DNS record. {record}."),
                    _ => "The authority could not check the name.".into(),
                };
                format!("{advice} {}", quote(problem))
            }
            Self::WrongClock => {
                "The new one is already old by this machine's clock. Set the date.".into()
            }
            Self::Other(error) => format!("The order failed: {error:#}."),
        }
    }
}

/// The last part of a type such as `urn:ietf:params:acme:error:dns`.
fn kind(problem: &Problem) -> &str {
    problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next()).unwrap_or("")
}

fn quote(problem: &Problem) -> String {
    format!(
        "The authority said: \"{}\".",
        clean(problem.detail.as_deref().unwrap_or(kind(problem)))
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_waits(failure: &Failure) -> [u64; 9] {
        let mut wait = Duration::ZERO;
        [(); 9].map(|()| {
            wait = failure.wait_after(wait);
            wait.as_secs()
        })
    }

    #[test]
    fn waits_double_up_to_four_hours_and_fit_five_checks_in_the_first_hour() {
        let problem = Problem { r#type: None, detail: None, status: None, subproblems: Vec::new() };
        let waits = first_waits(&Failure::Challenge(problem));
        assert_eq!(waits, [120, 240, 480, 960, 1_920, 3_840, 7_680, 14_400, 14_400]);
        assert!(waits[..5].iter().sum::<u64>() > 3_600);
        assert_eq!(first_waits(&Failure::Unreachable(String::new()))[..3], [5, 10, 20]);
    }
}
