//! Holds every object that a test hears to the protocol's JSON Schema.

use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;

static SCHEMA: LazyLock<(Schemas, SchemaIndex)> = LazyLock::new(|| {
    const NAME: &str = "urn:questline";
    let mut schemas = Schemas::new();
    let mut compiler = Compiler::new();
    compiler.add_resource(NAME, serde_json::from_str(&protocol::json_schema()).unwrap()).unwrap();
    let index = compiler.compile(NAME, &mut schemas).unwrap();
    (schemas, index)
});

pub(crate) fn fits_schema(object: &Value) -> bool {
    let (schemas, index) = &*SCHEMA;
    schemas.validate(object, *index).is_ok()
}

#[track_caller]
pub(crate) fn parse_message(line: &[u8]) -> Value {
    let object: Value = serde_json::from_slice(line).unwrap();
    assert!(fits_schema(&object), "the schema does not allow {object:#}");
    if let Some(cause) = object["cause"].as_str() {
        assert!(
            !cause.contains("Type '") && !cause.contains("Try '"),
            "a cause gives advice: {cause}"
        );
    }
    object
}
