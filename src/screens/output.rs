//! Gathers one reply, in the client's style, to be sent in a single write.

use std::sync::OnceLock;

use net::{Cue, LinePrompt, Reply};
use protocol::{Body, Channel, Chat, Info, Message, Prompt, PromptMessage, Refusal, Topic};

use super::{Entry, EntryKind, Ink, Page, Part, Style, Viewpoint};

/// These hold most replies, and most JSON objects, without growing.
const REPLY_SIZE: usize = 2_048;
const OBJECT_SIZE: usize = 1_024;
const MAX_WRITE_BYTES: usize = 32 << 10;

pub(crate) struct Output {
    text: String,
    pub style: Style,
    pub prompt: Option<PromptMessage>,
    pub editor: Option<bool>,
    pub cue: Option<Cue>,
    /// What is written now is no part of the answer to the line that is being run.
    pub is_news: bool,
    /// The prompt that a bot was last sent, with its JSON. The next is most often the same.
    last_prompt: Option<(PromptMessage, Box<str>)>,
}

/// Messages that many bots are sent. They are encoded once as news, and once as an answer.
pub(crate) struct SharedMessages {
    bodies: Vec<Body>,
    as_news: OnceLock<String>,
    as_answer: OnceLock<String>,
}

impl SharedMessages {
    pub(crate) fn new(bodies: Vec<Body>) -> Self {
        Self { bodies, as_news: OnceLock::new(), as_answer: OnceLock::new() }
    }

    fn encoded(&self, news: bool) -> &str {
        let encoded = if news { &self.as_news } else { &self.as_answer };
        encoded.get_or_init(|| {
            let mut text = String::new();
            self.bodies.iter().for_each(|body| write_message(&mut text, body.clone(), news));
            text
        })
    }
}

/// Writes one JSON object on a line of its own.
pub(super) fn write_message(text: &mut String, body: Body, news: bool) {
    let mut json = Vec::with_capacity(OBJECT_SIZE);
    let written = serde_json::to_writer(&mut json, &Message { body, news });
    match (written, str::from_utf8(&json)) {
        (Ok(()), Ok(json)) => text.extend([json, "\r\n"]),
        (written, _) => tracing::error!(error = ?written.err(), "cannot encode a message"),
    }
}

/// No name has a space or a bracket in it, so only a host can show this mark.
pub(crate) fn with_host_mark(name: &str, is_host: bool) -> String {
    if is_host { format!("{name} (host)") } else { name.into() }
}

impl Output {
    pub(crate) fn new() -> Self {
        Self {
            text: String::new(),
            style: Style::PLAIN,
            prompt: None,
            editor: None,
            cue: None,
            is_news: false,
            last_prompt: None,
        }
    }

    pub(crate) fn for_bots() -> Self {
        Self { style: Style::JSON, ..Self::new() }
    }

    fn text(&mut self) -> &mut String {
        if self.text.is_empty() {
            self.text.reserve(REPLY_SIZE);
        }
        &mut self.text
    }

    /// For a bot alone.
    pub(crate) fn send(&mut self, body: Body) {
        let news = self.is_news;
        write_message(self.text(), body, news);
    }

    /// For a bot alone.
    pub(crate) fn send_shared(&mut self, messages: &SharedMessages) {
        let encoded = messages.encoded(self.is_news);
        self.text().push_str(encoded);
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

    /// What `draw` shows, which bots get as `text` beside the topic's facts.
    pub(crate) fn info(&mut self, topic: Topic, draw: impl FnOnce(&mut Page)) {
        if self.style.json {
            self.send(Body::Info(Info { topic, text: Page::plain(self.style, draw) }));
        } else {
            self.prose(draw);
        }
    }

    /// A sentence or two, with their facts.
    pub(crate) fn tell(&mut self, topic: Topic, text: impl Into<String>) {
        let text = text.into();
        if self.style.json {
            self.send(Body::Info(Info { topic, text }));
        } else {
            self.prose(|page| page.say(text));
        }
    }

    pub(crate) fn refusal(&mut self, refusal: &Refusal) {
        if self.style.json {
            self.send(Body::Error(refusal.into()));
        } else {
            self.prose(|page| page.say_in(Ink::Warning, refusal.to_string()));
        }
    }

    /// Every line of a player's words has a mark before it, so none can pass for the server's.
    pub(crate) fn chat(&mut self, chat: &Chat) {
        if self.style.json {
            return self.send(Body::Chat(chat.clone()));
        }
        let Chat { from, host, channel, to, game, text } = chat;
        let from = with_host_mark(from, *host && *channel != Channel::Host);
        let to = to.as_ref().map(|to| format!(" to {to}")).unwrap_or_default();
        let game = game.map(|id| format!(" {id}")).unwrap_or_default();
        let mark = format!("[{channel}{game}] ");
        self.prose(|page| page.wrap(Ink::Talk, &mark, "  | ", &format!("{from}{to}: {text}")));
    }

    /// A move or a notice, and the scene after it.
    pub(crate) fn entry(&mut self, entry: &Entry, viewpoint: Viewpoint) {
        if self.style.json
            && let EntryKind::Notice(notice) = &entry.kind
        {
            self.tell(Topic::Table { game: entry.scene.game.0 }, notice);
        }
        if !matches!(entry.kind, EntryKind::SceneChanged) {
            self.gap();
        }
        self.write(entry, Part::Change, viewpoint);
    }

    pub(crate) fn scene(&mut self, entry: &Entry, viewpoint: Viewpoint) {
        self.gap();
        self.write(entry, Part::Scene, viewpoint);
    }

    pub(crate) fn question(&mut self, entry: &Entry, viewpoint: Viewpoint) {
        if !self.style.json {
            self.write(entry, Part::Question, viewpoint);
        }
    }

    fn write(&mut self, entry: &Entry, part: Part, viewpoint: Viewpoint) {
        let Self { style, is_news, .. } = *self;
        entry.write(self.text(), part, style, viewpoint, is_news);
    }

    /// Whether it is time to send what there is, and go on in another write.
    pub(crate) fn is_full(&self) -> bool {
        self.text.len() > MAX_WRITE_BYTES
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn send_prompt(&mut self, prompt: PromptMessage) {
        if let Some((last, json)) = &self.last_prompt
            && *last == prompt
        {
            return self.text.push_str(json);
        }
        let start = self.text.len();
        self.send(Body::Prompt(prompt));
        // A connection in the lobby may be one of thousands that say nothing for hours.
        if prompt.prompt != Prompt::Lobby {
            self.last_prompt = Some((prompt, self.text[start..].into()));
        }
    }

    /// Only the last prompt is kept between replies, so an idle session holds no buffer.
    pub(crate) fn take(&mut self) -> Reply {
        self.is_news = false;
        let prompt = self.prompt.take();
        if self.style.json
            && let Some(prompt) = prompt
        {
            self.send_prompt(prompt);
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
