//! A connection in JSON mode.

use serde_json::Value;

use super::Client;

pub(crate) const LOBBY_PROMPT: &str =
    concat!(r#"{"type":"prompt","prompt":"lobby","place":{"at":"lobby","id":null}}"#, "\r\n");

pub(crate) struct Bot {
    pub client: Client,
    /// The last scene received.
    pub scene: Value,
    /// The resume code, once one has been given.
    pub code: String,
    /// Whether the last object was marked as news.
    pub was_news: bool,
}

/// Everything received up to a prompt, any news before the reply included.
#[derive(Debug)]
pub(crate) struct Reply {
    pub objects: Vec<Value>,
    pub prompt: String,
}

impl Reply {
    /// The objects of one `type`.
    pub(crate) fn all(&self, kind: &str) -> Vec<&Value> {
        self.objects.iter().filter(|object| object["type"] == kind).collect()
    }

    /// The last `info` on a topic.
    #[track_caller]
    pub(crate) fn info(&self, topic: &str) -> &Value {
        let found = self.all("info").into_iter().rfind(|info| info["topic"] == topic);
        found.unwrap_or_else(|| panic!("no {topic} in {self:#?}"))
    }

    pub(crate) fn error_code(&self) -> Option<&str> {
        self.all("error").first().and_then(|error| error["code"].as_str())
    }
}

impl Bot {
    pub(super) fn new(mut client: Client) -> Self {
        client.send("json\n");
        client.read_through(LOBBY_PROMPT);
        Self { client, scene: Value::Null, code: String::new(), was_news: false }
    }

    /// The next object, or `None` once the connection has ended.
    pub(crate) fn try_next(&mut self) -> Option<Value> {
        let line = self
            .client
            .try_read_until(|bytes| Some(bytes.iter().position(|&b| b == b'\n')? + 1))?;
        let mut object = super::parse_message(&line);
        // Taken off, so that what a player and a watcher were sent can be compared.
        self.was_news = object.as_object_mut().unwrap().remove("news") == Some(Value::Bool(true));
        if object["type"] == "scene" {
            self.scene = object.clone();
        } else if object["topic"] == "resume" {
            self.code = object["code"].as_str().unwrap().into();
        }
        Some(object)
    }

    /// Every object up to and including the first that is `wanted`.
    #[track_caller]
    pub(crate) fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let mut objects = Vec::new();
        while !objects.last().is_some_and(&wanted) {
            let Some(object) = self.try_next() else {
                panic!("the connection ended after {objects:#?}")
            };
            objects.push(object);
        }
        objects
    }

    #[track_caller]
    pub(crate) fn reply(&mut self) -> Reply {
        let mut objects = self.until(|object| object["type"] == "prompt");
        let prompt = objects.pop().unwrap()["prompt"].as_str().unwrap().into();
        Reply { objects, prompt }
    }

    #[track_caller]
    pub(crate) fn types(&mut self, line: &str) -> Reply {
        self.client.send(format!("{line}\n"));
        self.reply()
    }

    /// Types a line that must be accepted.
    #[track_caller]
    pub(crate) fn does(&mut self, line: &str) -> Reply {
        let reply = self.types(line);
        assert!(reply.error_code().is_none(), "{line:?} was refused: {reply:#?}");
        reply
    }

    /// Returns the last reply.
    #[track_caller]
    pub(crate) fn does_all<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) -> Reply {
        let mut last = None;
        for line in lines {
            last = Some(self.does(line));
        }
        last.unwrap()
    }

    #[track_caller]
    pub(crate) fn is_refused(&mut self, line: &str, code: &str) -> Reply {
        let reply = self.types(line);
        assert_eq!(reply.error_code(), Some(code), "{line:?} got {reply:#?}");
        reply
    }

    /// The id of the game last seen.
    pub(crate) fn game(&self) -> u64 {
        self.scene["game"].as_u64().unwrap()
    }

    /// A legal move in a quest. It varies with the scene, so that any quest comes to an end.
    pub(crate) fn quest_move(&self) -> String {
        let Some(options) = self.scene["options"].as_array() else {
            return "elf dwarf dwarf".into();
        };
        let mixed = self.scene["seq"].as_u64().unwrap().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        options[mixed as usize % options.len()].as_str().unwrap().into()
    }

    /// Plays a solo quest to its end, and returns every object received on the way.
    #[track_caller]
    pub(crate) fn finishes_quest(&mut self) -> Vec<Value> {
        let mut objects = Vec::new();
        while self.scene["phase"] != "over" {
            objects.extend(self.does(&self.quest_move()).objects);
        }
        objects
    }
}
