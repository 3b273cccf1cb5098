//! Brings a session up to date with its table, its race and its post.

use serde_json::json;

use super::Session;
use super::place::{AtRace, Place};
use crate::games::Phase;
use crate::hub::{Letter, Post};
use crate::table::Reading;
use crate::util::words::count;
use crate::view::{self, Happening, Ink, Role, Topic};

/// How far reading a table's log got.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Read {
    Everything,
    Enough,
    Ejected,
}

impl Session {
    pub(super) async fn catch_up(&mut self) {
        // Taken first: a game on offer must not displace moves still unread in the old one.
        let Post { letters, missed, offer, dismissal, banned } = self.me.take_post();
        let read = self.read_table();
        if missed > 0 {
            self.out.note(
                Topic::Skipped,
                format!("You fell behind, and missed {}.", count(missed, "message")),
            );
        }
        for letter in letters {
            match letter {
                Letter::Chat(chat) => self.out.chat(&chat),
                Letter::Note(topic, text) => self.out.note(topic, &*text),
                Letter::Race { race, news } => {
                    if !news.is_empty() && race.check_access(&self.me.access()).is_ok() {
                        view::race::draw_news(&mut self.out, &race, &news);
                    }
                }
            }
        }
        if let Some(why) = dismissal {
            if banned {
                // So that the goodbye promises no way back.
                self.go(Place::Lobby);
                self.code = None;
            }
            return self.dismiss("dismissed", &why);
        }
        match &self.place {
            Place::Playing(seat) if read == Read::Ejected => {
                let game = seat.cursor.table.header.id;
                self.return_to_lobby(&format!("You have given up your seat in game {game}."));
            }
            Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Over => {
                let racing = seat.race.is_some();
                self.return_to_lobby(if racing { "'standings' shows the race." } else { "" });
            }
            Place::Watching(_) => self.watch_on(read, offer),
            Place::Race(_) => Box::pin(self.follow_race()).await,
            _ => {}
        }
        self.tell_of_watchers(false);
    }

    fn read_table(&mut self) -> Read {
        let Some(cursor) = self.place.cursor_mut() else { return Read::Everything };
        let mut movers = cursor.current.scene.turn.len();
        while let Some(reading) = cursor.read() {
            let entry = &cursor.current;
            match reading {
                Reading::Ejected => return Read::Ejected,
                Reading::Entry => self.out.entry(entry, cursor.role()),
                Reading::Skipped => {
                    let text = "You fell behind, so some moves were skipped. This is the game now.";
                    self.out.tell(Topic::Skipped, json!({ "game": entry.scene.game }), text);
                    self.out.scene(entry, cursor.role());
                }
            }
            self.question_due |= match &entry.happening {
                Happening::Move { events, .. } => !events.iter().all(|event| event.is_hint()),
                Happening::Notice(_) => entry.scene.shared,
                Happening::Nothing => entry.scene.shared && entry.scene.turn.len() != movers,
            };
            movers = entry.scene.turn.len();
            if cursor.role() == Role::Watcher && self.out.is_full() {
                return Read::Enough;
            }
        }
        Read::Everything
    }

    /// Shows the game as it stands.
    pub(super) fn show_scene(&mut self) {
        if let Some((entry, role)) = self.place.showing() {
            self.out.scene(entry, role);
            self.question_due = true;
        }
    }

    /// Arrivals are told with the player's next screen, not one by one.
    pub(super) fn tell_of_watchers(&mut self, even_if_unchanged: bool) {
        let Place::Playing(seat) = &mut self.place else { return };
        if !self.question_due && !even_if_unchanged {
            return;
        }
        let watchers = seat.cursor.table.watchers();
        let changed = watchers != std::mem::replace(&mut seat.watchers_told, watchers);
        if changed || (even_if_unchanged && watchers > 0) {
            self.out.gap();
            let text = if watchers == 0 {
                "No one is watching now.".into()
            } else {
                format!("{watchers} watching.")
            };
            self.out.info(Topic::Watchers, json!({ "watchers": watchers }), |page| {
                page.say_in(Ink::Faint, text)
            });
        }
    }

    pub(super) fn ask_question(&mut self) {
        // A watcher is asked nothing, but is told whose move it is at a shared table.
        if let (Some((entry, _)), None) = (self.place.showing(), &self.asking) {
            let asked = self.place.seat().is_some_and(|seat| entry.scene.is_turn_of(seat.player));
            self.out.prose(|page| entry.scene.draw_question(page, asked));
        }
    }

    /// Sits a racer down at the start, and sends everyone to the lobby at the end.
    async fn follow_race(&mut self) {
        let Place::Race(AtRace { pass, waiting }) = &mut self.place else { return };
        let race = pass.room.race();
        if race.started && std::mem::take(waiting) {
            match race.racer(self.me.id()).and_then(|racer| racer.game) {
                Some(game) => {
                    if let Err(refusal) = self.resume_game(game).await {
                        self.out.refusal(&refusal);
                        self.publish_spot();
                    }
                    // A board of zeros has been won already.
                    return Box::pin(self.catch_up()).await;
                }
                None => {
                    self.publish_spot();
                    let text = "'watch NAME' looks on at a racer, 'cheer TEXT' speaks to them all, 'standings' shows how they stand, and 'finish' ends the race.";
                    self.out.prose(|page| page.say(text));
                }
            }
        }
        if race.check_access(&self.me.access()).is_err() {
            self.return_to_lobby("This race is no longer open to you.");
        } else if race.over {
            self.return_to_lobby("");
        }
    }

    pub(super) fn return_to_lobby(&mut self, because: &str) {
        let was_playing = self.place.seat().is_some();
        self.go(Place::Lobby);
        if !self.local {
            let next = if was_playing && because.is_empty() {
                " 'look' shows what to do next."
            } else {
                ""
            };
            self.out.gap();
            self.out.note(
                Topic::Lobby,
                format!("{because} You are back in the lobby.{next}").trim_start(),
            );
        }
    }
}
