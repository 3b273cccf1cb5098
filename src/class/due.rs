//! Due dates, as they are typed and shown.

use games::words::quote;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use protocol::{Code, Refusal};

/// A day alone means its last second. A time with no offset of its own is in `zone`.
pub(super) fn read(typed: &str, zone: &TimeZone) -> Result<Timestamp, Refusal> {
    let written = typed.replace('/', "-");
    if let Ok(exact) = written.parse() {
        return Ok(exact);
    }
    let local = if written.contains([' ', 'T', 't']) {
        written.parse::<DateTime>()
    } else {
        written.parse::<Date>().map(|day| day.at(23, 59, 59, 0))
    };
    local.and_then(|local| zone.to_timestamp(local)).map_err(|_| {
        let form = "Give the year, the month and the day, as in 2026-10-02 or 2026-10-02 09:30.";
        Code::Usage.because(format!("{} is no due date. {form}", quote(typed)))
    })
}

/// As RFC 3339 has it.
pub(super) fn with_offset(due: Timestamp, zone: &TimeZone) -> String {
    due.display_with_offset(zone.to_offset(due)).to_string()
}

/// `Fri 2026-10-02 23:59`, from what [`with_offset`] gave.
pub(super) fn in_words(with_offset: &str) -> String {
    match with_offset.parse::<DateTime>() {
        Ok(local) => local.strftime("%a %F %R").to_string(),
        Err(_) => with_offset.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_the_teachers_zone_and_never_guessed() {
        let zone = TimeZone::get("America/New_York").unwrap();
        for (typed, due) in [
            ("2026-10-02", "2026-10-03T03:59:59Z"),
            ("2026/12/02", "2026-12-03T04:59:59Z"),
            ("2026-10-02 09:30", "2026-10-02T13:30:00Z"),
            ("2026-10-02T09:30:15", "2026-10-02T13:30:15Z"),
            ("2026-10-02T09:30+02:00", "2026-10-02T07:30:00Z"),
        ] {
            assert_eq!(read(typed, &zone).unwrap().to_string(), due);
        }
        for typed in ["02/10/2026", "2026-02-30", "friday", "2026-10-02 25:00", ""] {
            assert_eq!(read(typed, &zone).unwrap_err().code, Code::Usage, "{typed}");
        }
    }
}
