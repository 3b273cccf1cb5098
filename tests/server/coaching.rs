//! Tests of coaching.
