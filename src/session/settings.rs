//! A player's choices of screen, talk and privacy.

use serde_json::json;

use super::command::usage;
use super::{Done, Session};
use crate::player::Settings;
use crate::refusal::{Code, Refusal};
use crate::view::{Topic, WIDTHS};

fn switch(command: &str, word: &str) -> Result<bool, Refusal> {
    match word.to_lowercase().as_str() {
        "on" | "yes" => Ok(true),
        "off" | "no" => Ok(false),
        _ => Err(usage(command)),
    }
}

impl Session {
    pub(super) fn switch_to_json(&mut self) -> Done {
        self.link.volunteer_nothing();
        self.out.switch_to_json();
        let facts = json!({ "name": self.me.name(), "version": env!("CARGO_PKG_VERSION") });
        self.out.tell(Topic::Name, facts, format!("You are {}.", self.me.name()));
        Ok(())
    }

    async fn choose(&mut self, settings: Settings, confirmation: &str) -> Done {
        self.hub.change_settings(&self.me, settings).await?;
        self.fit_style();
        self.out.tell(Topic::Settings, settings, confirmation);
        Ok(())
    }

    pub(super) async fn set_colour(&mut self, word: &str) -> Done {
        let on = switch("colour", word)?;
        let text = if on { "Colour is on." } else { "Colour is off." };
        self.choose(Settings { colour: Some(on), ..self.me.settings() }, text).await
    }

    pub(super) async fn set_reader(&mut self, word: &str) -> Done {
        let on = switch("reader", word)?;
        let text = match on {
            true => {
                "Reader mode is on. Each move tells only what changed, and 'look' tells everything."
            }
            false => "Reader mode is off.",
        };
        self.choose(Settings { reader: Some(on), ..self.me.settings() }, text).await
    }

    pub(super) async fn set_width(&mut self, word: &str) -> Done {
        let (width, text) = match word.parse() {
            Ok(width) if WIDTHS.contains(&width) => {
                (Some(width), format!("The width is now {width}."))
            }
            _ if word.eq_ignore_ascii_case("auto") => {
                (None, "The width follows your window.".into())
            }
            _ => {
                let (least, most) = (WIDTHS.start(), WIDTHS.end());
                return Err(Code::Usage
                    .because(format!("A width is {least} to {most} columns, or 'auto'.")));
            }
        };
        self.choose(Settings { width, ..self.me.settings() }, &text).await
    }

    pub(super) async fn set_chat(&mut self, word: &str) -> Done {
        let on = switch("chat", word)?;
        let text = if on {
            "Chat is on."
        } else {
            "Chat is off. Only a host's announcements will reach you."
        };
        self.choose(Settings { chat_off: !on, ..self.me.settings() }, text).await
    }

    pub(super) async fn set_private(&mut self, word: &str) -> Done {
        let private = switch("private", word)?;
        let text = match private {
            true => {
                "Your unfinished and later games are private: no one else can list, watch or replay them, and they stay out of the scores."
            }
            false => {
                "Your unfinished and later games are public. Those you finished in private stay private."
            }
        };
        self.choose(Settings { private, ..self.me.settings() }, text).await
    }
}
