//! Our types as SQLite values.

use std::str::FromStr;
use std::time::Duration;

use games::Seed;
use jiff::Timestamp;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, RowIndex, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;
use crate::ids::{AssignmentId, ClassId, GameId, PlayerId};
use crate::names::Name;

pub(crate) fn micros(span: Duration) -> i64 {
    span.as_micros().try_into().unwrap_or(i64::MAX)
}

pub(crate) fn time(row: &Row, column: impl RowIndex) -> Result<Timestamp> {
    Timestamp::from_microsecond(row.get(column)?).map_err(unreadable)
}

pub(crate) fn optional_time(row: &Row, column: &str) -> Result<Option<Timestamp>> {
    let micros: Option<i64> = row.get(column)?;
    micros.map(Timestamp::from_microsecond).transpose().map_err(unreadable)
}

pub(crate) fn date(row: &Row, column: impl RowIndex) -> Result<String> {
    Ok(time(row, column)?.strftime("%F").to_string())
}

/// A span that ran backwards, because the date was set meanwhile, is none.
pub(crate) fn span(micros: i64) -> Duration {
    Duration::from_micros(micros.try_into().unwrap_or(0))
}

pub(crate) fn unreadable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    FromSqlError::other(error).into()
}

/// A text column that holds a `T` as `Display` wrote it.
pub(crate) struct Parsed<T>(pub T);

impl<T: FromStr<Err: std::error::Error + Send + Sync + 'static>> FromSql for Parsed<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(FromSqlError::other)
    }
}

/// A text column that holds a `T` as JSON.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, assign: Assign) -> Result<()> {
        serde_json::to_string(&self.0).map_err(unreadable)?.to_sql(assign)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

macro_rules! stored_as_integer {
    ($($wrapper:ident),*) => {$(
        impl ToSql for $wrapper {
            fn to_sql(&self, assign: Assign) -> Result<()> {
                self.0.to_sql(assign)
            }
        }

        impl FromSql for $wrapper {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    )*};
}
stored_as_integer!(PlayerId, GameId, ClassId, AssignmentId);

/// SQLite's integers are signed, so a seed is stored as the one with the same bits.
pub(crate) fn seed_bits(seed: Seed) -> i64 {
    seed.0.cast_signed()
}

pub(crate) fn seed(row: &Row, column: &str) -> Result<Seed> {
    Ok(Seed(row.get::<_, i64>(column)?.cast_unsigned()))
}

impl FromSql for Name {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Self::stored)
    }
}
