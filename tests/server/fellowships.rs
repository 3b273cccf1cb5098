//! Tests of fellowships.
