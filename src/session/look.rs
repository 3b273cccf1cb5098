//! Looking at the game in view, as its player or as a watcher.

use serde_json::json;

use super::place::Place;
use super::{Done, Session};
use crate::refusal::Code;
use crate::view::{self, Topic};

impl Session {
    pub(super) fn look(&mut self) -> Done {
        match &self.place {
            Place::Lobby => self.show_banner(),
            Place::Race(at_race) => view::race::draw_standings(&mut self.out, &at_race.pass.race()),
            Place::Watching(watching) if watching.cursor.is_none() => self.say_nothing_is_live(),
            _ => {
                self.show_scene();
                self.tell_of_watchers(true);
            }
        }
        Ok(())
    }

    pub(super) fn status(&mut self) -> Done {
        let Some((entry, _)) = self.place.showing() else { return self.look() };
        self.out.info(Topic::Status, json!({ "scene": entry.scene }), |page| {
            entry.scene.draw_status(page)
        });
        self.tell_of_watchers(true);
        Ok(())
    }

    pub(super) fn map(&mut self) -> Done {
        let quest = self.place.showing().and_then(|(entry, _)| entry.scene.scene.quest());
        let quest =
            quest.ok_or_else(|| Code::WrongPlace.because("'map' is for a quest. Try 'look'."))?;
        view::quest::draw_map(&mut self.out, quest);
        Ok(())
    }

    pub(super) fn row(&mut self, number: &str) -> Done {
        let zero = self.place.showing().and_then(|(entry, _)| entry.scene.scene.zero());
        let zero =
            zero.ok_or_else(|| Code::WrongPlace.because("'row' is for a board. Try 'look'."))?;
        view::zero::draw_row(&mut self.out, &zero.board, number)
    }
}
