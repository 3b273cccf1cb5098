//! Looking on, at one game or from one game to the next.

use serde_json::json;

use super::news::Read;
use super::place::{Place, Watching};
use super::{Done, Session};
use crate::games::{Kind, Phase};
use crate::hub::{Following, Target};
use crate::model::GameId;
use crate::refusal::{Code, Refusal};
use crate::table::Cursor;
use crate::util::words::{did_you_mean, quote};
use crate::view::{Ink, Topic, lobby};

impl Session {
    pub(super) async fn watch(&mut self, what: &str) -> Done {
        self.hub.refresh_viewer(&self.me).await?;
        if let Ok(id) = what.parse() {
            return self.watch_by_id(GameId(id)).await;
        }
        let target = self.target_called(what).await?;
        // The old wish goes first, since it may be for the very same thing.
        self.go(Place::Lobby);
        let following = Some(Following::new(&self.hub, &self.me, target));
        self.go(Place::Watching(Watching { cursor: None, following, waiting: false }));
        Ok(())
    }

    async fn watch_by_id(&mut self, id: GameId) -> Done {
        let access = self.me.access();
        if let Some(table) = self.hub.loaded_table(id) {
            let cursor = self.hub.watch(&table, &access)?;
            self.go(Place::Watching(Watching {
                cursor: Some(cursor),
                following: None,
                waiting: false,
            }));
            self.introduce_game();
            return Ok(());
        }
        if let Some(room) = self.hub.room(id).await? {
            room.race().check_access(&access)?;
            self.go_to_race(&room, false);
            return Ok(());
        }
        let playback = self.hub.store.playback(id).await?;
        playback.record.check_access(&access)?;
        Err(id.not_live(playback.is_finished))
    }

    async fn target_called(&self, name: &str) -> Result<Target, Refusal> {
        let (shelf, access) = (self.hub.shelf(), self.me.access());
        if name.is_empty() {
            return Ok(Target::Anything);
        }
        if let Some(labyrinth) = shelf.get(Kind::Quest, name) {
            return Ok(Target::Labyrinth(labyrinth.name.clone()));
        }
        let player = match self.hub.find_player(name).await {
            Err(Refusal { code: Code::NotFound, .. }) => {
                let people = self.hub.people.chosen_names();
                let near = did_you_mean(
                    name,
                    people.iter().map(String::as_str).chain(shelf.names(Kind::Quest)),
                );
                let text = format!(
                    "No player or labyrinth is called {}.{near} Try 'games', 'who' or 'labyrinths'.",
                    quote(name)
                );
                return Err(Code::NotFound.because(text));
            }
            found => found?,
        };
        if player.id == access.player {
            return Err(Code::Usage
                .because("That is you. 'who' lists others, and 'watch' alone finds a game."));
        }
        if access.blocked_by.contains(&player.id) {
            return Err(Code::Blocked.because(format!(
                "{}'s games are closed to you. 'games' lists others.",
                player.name
            )));
        }
        // A private game is passed over in silence, as if it were not there.
        let admitted = self
            .hub
            .table_of(player.id)
            .map(|table| table.read(|record| record.check_access(&access)));
        match admitted {
            Some(Err(refusal)) if refusal.code != Code::NotFound => Err(refusal),
            _ => Ok(Target::Player(player.id)),
        }
    }

    /// Decides where a watcher goes next, given how far they have `read` and any game on `offer`.
    pub(super) fn watch_on(&mut self, read: Read, offer: Option<Cursor>) {
        let Place::Watching(Watching { cursor, following, waiting }) = &mut self.place else {
            return;
        };
        let scene = cursor.as_ref().map(|cursor| &cursor.current.scene);
        let is_gone = read == Read::Ejected
            || scene.is_some_and(|scene| scene.phase == Phase::Over || scene.seats.is_empty());
        let closed = if read == Read::Ejected { "This game is no longer open to you." } else { "" };
        let Some(following) = following else {
            return if is_gone {
                self.return_to_lobby(closed)
            };
        };
        // When its players drop, a game is kept in view until they return or there is another.
        let wants_another = is_gone || scene.is_none_or(|scene| !following.is_content_with(scene));
        let was_waiting = *waiting;
        let next = match offer.filter(|_| was_waiting) {
            None if wants_another && !was_waiting && read != Read::Enough => following.seek(),
            None if !is_gone => return,
            offer => offer,
        };
        *waiting = next.is_none();
        let is_same = |next: &Cursor| {
            !is_gone && scene.is_some_and(|scene| scene.game == next.table.header.id)
        };
        match next {
            Some(next) if is_same(&next) => return,
            None if cursor.is_some() && !is_gone => return,
            next => *cursor = next,
        }
        if !closed.is_empty() {
            self.out.note(Topic::Watch, closed);
        }
        self.publish_spot();
        self.introduce_game();
    }

    fn introduce_game(&mut self) {
        let Some((entry, _)) = self.place.showing() else { return self.say_nothing_is_live() };
        let scene = &entry.scene;
        let (players, title, name, game) =
            (scene.players(), lobby::title(scene.kind), &scene.course.name, scene.game);
        self.out.gap();
        self.out.info(Topic::Watch, json!({ "game": game }), |page| {
            page.say_in(
                Ink::Strong,
                format!("Watching {players} in {title}: {name} (game {game})"),
            );
        });
        self.show_scene();
    }

    pub(super) fn say_nothing_is_live(&mut self) {
        self.out.gap();
        let text = "Waiting for a game to watch. It will show here as it starts, or 'leave' returns to the lobby.";
        self.out.tell(Topic::Watch, json!({ "game": null }), text);
    }
}
