//! Reads a cell as a whole number, and refuses one that could mean two.

use super::cells::is_padding;

const NOT_WHOLE: &str = "is not a whole number";
const SEVERAL: &str = "is several numbers in one cell: use one kind of separator in a row";
const ROUNDED: &str = "may be rounded: write it with digits only";
const TOO_LARGE: &str = "is too large a number";
const THOUSANDS: &str = "could be thousands or a fraction: write it with digits only";

/// Reads `12`, `+012`, `12.0`, `12,0` or `1.2e1`. The error finishes a sentence about the cell.
pub(super) fn read(cell: &str) -> Result<i128, &'static str> {
    let (decimal, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let unsigned = decimal.strip_prefix(['+', '-']).unwrap_or(decimal);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    if whole.is_empty() || !are_digits(whole) || !are_digits(fraction) {
        return Err(if holds_several(cell) { SEVERAL } else { NOT_WHOLE });
    }
    // An exponent may only move the point over written digits: 1.23E+03 could be 1234, rounded.
    let shift = exponent.parse().map_err(|_| NOT_WHOLE)?;
    let (moved, fraction) = fraction.split_at_checked(shift).ok_or(ROUNDED)?;
    let magnitude: u64 = format!("{whole}{moved}").parse().map_err(|_| TOO_LARGE)?;
    let has_exponent = decimal != cell;
    if !has_exponent && fraction.len() == 3 && (1..1000).contains(&magnitude) {
        return Err(THOUSANDS);
    }
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err(NOT_WHOLE);
    }
    Ok(if cell.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() })
}

fn holds_several(cell: &str) -> bool {
    cell.split(is_padding).filter(|part| !part.is_empty() && are_digits(part)).count() > 1
}

fn are_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
