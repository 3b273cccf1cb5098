//! Generates `docs/protocol.md`: the schema in words, and a sample of each scene from a real server.

use expect_test::expect_file;
use serde_json::Value;

use crate::harness::{Bot, Server};

const WIDTH: usize = 110;
const HEADING: &str = "# Protocol reference

This page is generated from [schema.json](schema.json) and from a running server. [bots.md](bots.md) is the lesson.
Each line that the server sends is a [Message](#message). A field with `?` may be absent.
";

#[test]
fn the_generated_files_include_the_reference() {
    let schema: Value = serde_json::from_str(&protocol::json_schema()).unwrap();
    let mut text = format!("{HEADING}\n## A sample of each scene\n{}\n## Types\n", samples());
    text += &section("Message", &schema);
    for (name, definition) in schema["$defs"].as_object().unwrap() {
        text += &section(name, definition);
    }
    expect_file!["../../../docs/protocol.md"].assert_eq(&text);
}

fn samples() -> String {
    let server = Server::without_house();
    let mut bot = server.bot_named("ada");
    let mut text = String::new();
    bot.does("quest cellar seed 1");
    let mut shown = Vec::new();
    loop {
        if !shown.contains(&bot.scene["phase"]) {
            shown.push(bot.scene["phase"].clone());
            text += &sample(&bot, &bot.quest_move());
        }
        if bot.scene["phase"] == "over" {
            break;
        }
        bot.does(&bot.quest_move());
    }
    assert_eq!(shown.len(), 4);
    for (lines, answer) in [
        (&["zero spark"][..], "3 0 0"),
        (&["0 0 0"], "no"),
        (&["no", "rivals new seed 1"], "start"),
        (&["start 2"], "stay elf weapon"),
    ] {
        bot.does_all(lines.iter().copied());
        text += &sample(&bot, answer);
    }
    text
}

fn sample(bot: &Bot, answer: &str) -> String {
    let [kind, phase] = ["kind", "phase"].map(|field| bot.scene[field].as_str().unwrap());
    let answer =
        if phase == "over" { String::new() } else { format!("An answer is `{answer}`.\n\n") };
    format!("\n### {kind}, in phase `{phase}`\n\n{answer}```json\n{}\n```\n", folded(&bot.scene, 0))
}

/// JSON in which whatever fits on one line has one.
fn folded(value: &Value, indent: usize) -> String {
    let flat = value.to_string();
    let inner = " ".repeat(indent + 2);
    let (open, items, close) = match value {
        _ if indent + flat.len() <= WIDTH => return flat,
        Value::Array(items) => {
            ('[', Vec::from_iter(items.iter().map(|it| folded(it, indent + 2))), ']')
        }
        Value::Object(fields) => {
            let field = |(name, it)| format!("\"{name}\": {}", folded(it, indent + 2));
            ('{', fields.iter().map(field).collect(), '}')
        }
        _ => return flat,
    };
    format!("{open}\n{inner}{}\n{}{close}", items.join(&format!(",\n{inner}")), " ".repeat(indent))
}

fn section(name: &str, schema: &Value) -> String {
    let mut text = format!("\n### {name}\n\n");
    if let Some(description) = schema["description"].as_str() {
        text += &format!("{description}\n\n");
    }
    let list = bullets(schema, "");
    text + &if list.is_empty() { format!("It is {}.\n", type_of(schema)) } else { list }
}

/// Its fields, and then the shapes that it can take, each with the fields that it adds.
fn bullets(schema: &Value, indent: &str) -> String {
    let mut text = String::new();
    for (name, field) in fields(schema).filter(|(_, field)| field.get("const").is_none()) {
        let is_required =
            schema["required"].as_array().is_some_and(|all| all.contains(&name.as_str().into()));
        let mark = if is_required { "" } else { "?" };
        text += &format!("{indent}- `{name}`{mark}: {}.{}\n", type_of(field), remark(field));
    }
    for shape in schema["anyOf"].as_array().into_iter().flatten() {
        let tag =
            fields(shape).find_map(|(name, field)| Some((name, field.get("const")?.as_str()?)));
        let title = match (tag, shape.get("$ref")) {
            (Some((name, word)), Some(_)) => {
                format!("With `{name}` **{word}**, it is {}", type_of(shape))
            }
            (Some((name, word)), None) => format!("With `{name}` **{word}**"),
            (None, None) if shape["type"] == "object" => "It may be an object".into(),
            (None, _) => format!("It may be {}", type_of(shape)),
        };
        text += &format!(
            "{indent}- {title}.{}\n{}",
            remark(shape),
            bullets(shape, &format!("{indent}  "))
        );
    }
    text
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn remark(schema: &Value) -> String {
    schema["description"]
        .as_str()
        .map_or(String::new(), |text| format!(" {}", text.replace('\n', " ")))
}

fn type_of(schema: &Value) -> String {
    let either = |choices: &[Value], word: fn(&Value) -> String| {
        Vec::from_iter(choices.iter().map(word)).join(" or ")
    };
    if let Some(path) = schema["$ref"].as_str() {
        let name = path.rsplit('/').next().unwrap();
        format!("[{name}](#{})", name.to_lowercase())
    } else if let Some(word) = schema["const"].as_str() {
        format!("`{word}`")
    } else if let Some(words) = schema["enum"].as_array() {
        either(words, |word| format!("`{}`", word.as_str().unwrap()))
    } else if let Some(shapes) = schema["anyOf"].as_array() {
        either(shapes, type_of)
    } else if let Some(types) = schema["type"].as_array() {
        let as_one = |one: &Value| {
            let mut narrowed = schema.clone();
            narrowed["type"] = one.clone();
            narrowed
        };
        either(&Vec::from_iter(types.iter().map(as_one)), type_of)
    } else {
        match schema["type"].as_str().unwrap() {
            "array" if schema["items"].is_object() => {
                format!("list of {}", type_of(&schema["items"]))
            }
            "array" => "a list of fixed length".into(),
            other => other.into(),
        }
    }
}
