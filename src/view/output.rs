//! Gathers one reply, in the client's style, to be sent in a single write.

use net::{Cue, LinePrompt, Reply};
use protocol::{Prompt, Refusal};
use serde::Serialize;
use serde_json::json;

use super::rivals::Cast;
use super::{Entry, EntryKind, Ink, Page, Role, Style, TableScene, Teller, Topic, write_events};
use crate::model::{Channel, Chat, Header, Mode, Record, StoredMove};

/// These hold most replies, and most JSON objects, without growing.
const REPLY_SIZE: usize = 2_048;
const OBJECT_SIZE: usize = 1_024;

const MAX_WRITE_BYTES: usize = 32 << 10;

pub(crate) struct Output {
    text: String,
    pub style: Style,
    pub prompt: Option<protocol::PromptMessage>,
    pub editor: Option<bool>,
    pub cue: Option<Cue>,
    /// Where the text begins to be news, if it is now.
    news_from: Option<usize>,
}

#[derive(Serialize)]
struct Typed<T> {
    r#type: &'static str,
    #[serde(flatten)]
    fields: T,
}

#[derive(Serialize)]
struct Info<T> {
    topic: Topic,
    text: String,
    #[serde(flatten)]
    facts: T,
}

/// Writes one JSON object on a line of its own.
pub(super) fn object(text: &mut String, r#type: &'static str, fields: impl Serialize) {
    let mut json = Vec::with_capacity(OBJECT_SIZE);
    if serde_json::to_writer(&mut json, &Typed { r#type, fields }).is_ok() {
        text.push_str(str::from_utf8(&json).unwrap_or_default());
    }
    text.push_str("\r\n");
}

impl Output {
    pub(crate) fn new() -> Self {
        Self {
            text: String::new(),
            style: Style::PLAIN,
            prompt: None,
            editor: None,
            cue: None,
            news_from: None,
        }
    }

    pub(crate) fn for_bots() -> Self {
        Self { style: Style { json: true, ..Style::PLAIN }, ..Self::new() }
    }

    fn text(&mut self) -> &mut String {
        if self.text.is_empty() {
            self.text.reserve(REPLY_SIZE);
        }
        &mut self.text
    }

    /// Says whether what follows is news, and so no part of the answer to the line being run.
    /// Bots are told, by a field added here so that renderings can be shared with and without it.
    pub(crate) fn set_news(&mut self, is_news: bool) {
        if is_news {
            self.news_from.get_or_insert(self.text.len());
        } else if let Some(start) = self.news_from.take().filter(|_| self.style.json) {
            for object in self.text.split_off(start).lines() {
                self.text
                    .extend([object.strip_suffix('}').unwrap_or(object), ",\"news\":true}\r\n"]);
            }
        }
    }

    /// Draws what only people need, such as a question. Bots get nothing.
    pub(crate) fn prose(&mut self, draw: impl FnOnce(&mut Page)) {
        let style = self.style;
        if !style.json {
            draw(&mut Page::new(self.text(), style));
        }
    }

    pub(crate) fn gap(&mut self) {
        if !self.text.is_empty() {
            self.prose(|page| page.gap());
        }
    }

    /// What `draw` shows, which bots get as `text` beside the `facts`.
    pub(crate) fn info(
        &mut self,
        topic: Topic,
        facts: impl Serialize,
        draw: impl FnOnce(&mut Page),
    ) {
        if self.style.json {
            let text = Page::plain(self.style, draw);
            object(self.text(), "info", Info { topic, text, facts });
        } else {
            self.prose(draw);
        }
    }

    /// A sentence or two, with their facts.
    pub(crate) fn tell(&mut self, topic: Topic, facts: impl Serialize, text: impl Into<String>) {
        let text = text.into();
        if self.style.json {
            object(self.text(), "info", Info { topic, text, facts });
        } else {
            self.prose(|page| page.say(text));
        }
    }

    pub(crate) fn note(&mut self, topic: Topic, text: impl Into<String>) {
        self.tell(topic, (), text);
    }

    pub(crate) fn refusal(&mut self, refusal: &Refusal) {
        if self.style.json {
            object(self.text(), "error", protocol::ErrorMessage::from(refusal));
        } else {
            self.prose(|page| page.say_in(Ink::Warning, &refusal.to_string()));
        }
    }

    /// Every line of a player's words has a mark before it, so none can pass for the server's.
    pub(crate) fn chat(&mut self, chat: &Chat) {
        if self.style.json {
            return object(self.text(), "chat", chat);
        }
        let Chat { from, host, channel, to, text } = chat;
        let from = super::host::marked(from, *host && *channel != Channel::Host);
        let to = to.as_ref().map(|to| format!(" to {to}")).unwrap_or_default();
        let (mark, said) = (format!("[{channel}] "), format!("{from}{to}: {text}"));
        self.prose(|page| page.wrap(Ink::Talk, &mark, "  | ", &said));
    }

    /// A move or a notice, and the scene after it.
    pub(crate) fn entry(&mut self, entry: &Entry, role: Role) {
        let style = self.style;
        if let (true, Some(notice)) = (style.json, entry.notice()) {
            self.tell(Topic::Table, serde_json::json!({ "game": entry.scene.game }), notice);
        }
        if !matches!(entry.kind, EntryKind::Nothing) {
            self.gap();
        }
        entry.write_news(self.text(), style, role);
    }

    pub(crate) fn scene(&mut self, entry: &Entry, role: Role) {
        let style = self.style;
        self.gap();
        entry.write_scene(self.text(), style, role);
    }

    /// All that a game was made from, for `admin export`. A host may be playing Rivals too, so
    /// its seed, which gives away the unknown caves, is left out until it `is_finished`.
    pub(crate) fn export_header(&mut self, record: &Record, is_finished: bool) {
        let Record { header, seats, .. } = record;
        let Header { id, course, seed, ranked, .. } = header;
        let players: Vec<_> = seats.iter().map(|seat| &seat.name).collect();
        let accounts: Vec<_> = seats.iter().map(|seat| seat.name_owner).collect();
        // The seed is text, since many JSON readers would round a number of 64 bits.
        let seed = (is_finished || !record.is_rivals()).then(|| seed.0.to_string());
        let fields = json!({
            "game": id, "kind": course.kind(), "name": course.name, "players": players, "accounts": accounts,
            "seed": seed, "ranked": ranked, "layout": course.layout,
        });
        object(self.text(), "game", fields);
    }

    /// A stored move's events without its scene, for a bot's replay.
    pub(crate) fn events(
        &mut self,
        record: &Record,
        StoredMove { seq, seat, events }: &StoredMove,
        scene: Option<&TableScene>,
    ) {
        let (header, by) = (&record.header, record.mover(*seat));
        let cast = scene.and_then(|scene| Cast::of(scene, Role::Watcher));
        let teller = Teller { by: by.as_ref(), shared: header.mode == Mode::Shared, cast };
        write_events(self.text(), header.id, *seq, teller, events);
    }

    /// Whole objects, rendered once for many bots.
    pub(crate) fn put_rendered(&mut self, objects: &str) {
        self.text().push_str(objects);
    }

    /// Whether it is time to send what there is, and go on in another write.
    pub(crate) fn is_full(&self) -> bool {
        self.text.len() > MAX_WRITE_BYTES
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Nothing is kept between replies, so an idle session holds no buffer.
    pub(crate) fn take(&mut self) -> Reply {
        self.set_news(false);
        let prompt = self.prompt.take();
        if self.style.json
            && let Some(prompt) = prompt
        {
            object(self.text(), "prompt", prompt);
        }
        Reply {
            text: std::mem::take(&mut self.text),
            prompt: prompt.map(|message| match message.prompt {
                Prompt::Password => LinePrompt::Password,
                Prompt::File => LinePrompt::File,
                other => LinePrompt::Command(other.into()),
            }),
            json: self.style.json,
            editor: self.editor,
            cue: self.cue.take(),
        }
    }
}
