//! Tests of starting.
