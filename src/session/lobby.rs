//! Looking around: the first screen, and the lists of what is here.

use std::collections::HashMap;
use std::sync::Arc;

use super::command::page_of;
use super::{Done, Session};
use crate::games::Kind;
use crate::hub::{Person, Spot};
use crate::model::{CourseRow, PersonRow};
use crate::player::Name;
use crate::view::lists::{self, NAMES_SHOWN, Paged};
use crate::view::{self, Topic};

impl Session {
    pub(super) fn show_banner(&mut self) {
        let (me, busy, gatherings) =
            (self.me.player(), self.hub.people.busy(), self.hub.gatherings(&self.me.access()));
        let facts = view::lobby::Facts {
            name: &me.name,
            playing: busy[0],
            watching: busy[1],
            gatherings: &gatherings,
        };
        self.out.info(Topic::Welcome, &facts, |page| facts.draw(page, me.account));
    }

    pub(super) async fn list_games(&mut self, arguments: &str) -> Done {
        let page = page_of("games", arguments)?;
        self.hub.refresh_viewer(&self.me).await?;
        lists::draw_games(&mut self.out, &page.of(self.hub.live_games(&self.me.access())));
        Ok(())
    }

    pub(super) fn list_people(&mut self, arguments: &str) -> Done {
        let page = page_of("who", arguments)?;
        let (people, total) =
            self.hub.people.with_all(|all| (page.of(all.values()).map(Arc::clone), all.len()));
        let people = people.map(|person| self.describe(&person));
        lists::draw_who(&mut self.out, &people, total);
        Ok(())
    }

    /// A game's id is given only to someone who could watch it.
    fn describe(&self, person: &Person) -> PersonRow {
        let (doing, game) = match person.spot() {
            Spot::Lobby => ("lobby", None),
            Spot::Playing(game) => ("playing", Some(game)),
            Spot::Waiting(race) => ("waiting", Some(race)),
            Spot::Watching(game) => ("watching", game),
        };
        let game = game.filter(|&id| self.hub.is_open_to(id, &self.me.access()));
        PersonRow { name: person.name(), doing, game }
    }

    pub(super) async fn list_offered(&mut self, kind: Kind, arguments: &str) -> Done {
        let page = page_of(&format!("{}s", kind.ground()), arguments)?;
        let Paged { rows: shelved, page, more } = page.of(self.hub.shelf().all(kind));
        let mut playing: HashMap<String, (usize, Vec<Name>)> = HashMap::new();
        for table in self
            .hub
            .live_tables(&self.me.access())
            .filter(|table| table.header.course.kind() == kind)
        {
            let listed = table.row();
            let (count, names) = playing.entry(listed.name).or_default();
            *count += listed.players.len();
            names.extend(listed.players.into_iter().take(NAMES_SHOWN - names.len()));
        }
        let mut rows = Vec::new();
        for item in shelved {
            let name = item.course.name.clone();
            let difficulty = match item.known_difficulty() {
                Some(known) => known,
                None => self.hub.thinker.run(move |()| item.difficulty()).await?,
            };
            let (playing, players) = playing.remove(&name).unwrap_or_default();
            rows.push(CourseRow { name, difficulty, playing, players });
        }
        lists::draw_offered(&mut self.out, kind, &Paged { rows, page, more });
        Ok(())
    }
}
