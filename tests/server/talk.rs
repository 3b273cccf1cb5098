//! Tests of talk.
