//! The JSON Schema and the TypeScript types.

use std::collections::BTreeMap;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{LabyrinthRules, Message};

/// The JSON Schema of a [`Message`], as text.
pub fn json_schema() -> String {
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with_transform(RecursiveTransform(allow_overlap));
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<Message>().as_value())
}

/// Two shapes can share a topic, and an object may then fit both.
fn allow_overlap(schema: &mut Schema) {
    if schema.get("anyOf").is_none()
        && let Some(shapes) = schema.remove("oneOf")
    {
        schema.insert("anyOf".into(), shapes);
    }
}

/// A declaration file with a namespace, `Wire`, that has a type for [`Message`], and for each type in it.
pub fn typescript() -> String {
    let mut found =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    found.visit::<Message>();
    found.visit::<LabyrinthRules>();
    let declarations = Vec::from_iter(found.by_name.into_values()).join("\n\n");
    format!(
        "// Generated from crates/protocol. CONTRIBUTING.md says how to update it.\n\n\
         declare namespace Wire {{\n\n{declarations}\n\n}}\n"
    )
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path. The others, such as `Vec`, are built into TypeScript.
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = T::docs().unwrap_or_default() + &T::decl(&self.config);
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}
