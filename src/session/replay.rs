//! Seeing a finished game again: step by step for people, and all at once for bots.

use super::command::usage;
use super::news::LONGEST_NEWS;
use super::place::{Place, Replay};
use super::{Done, Session};
use crate::games::Kind;
use crate::model::GameId;
use crate::refusal::{Code, Refusal};
use crate::store::{Playback, Store, games, results};
use crate::table::past_entry;
use crate::util::words::count;
use crate::view::{Entry, Ink, Role, Topic, lobby};

impl Session {
    /// The start of a finished game that this player may see: the one with this `id`, or their
    /// latest of this `kind`.
    pub(super) async fn finished_game(
        &self,
        command: &str,
        id: &str,
        kind: Option<Kind>,
    ) -> Result<Playback, Refusal> {
        let me = self.me.id();
        let id = match id {
            "" => self
                .hub
                .store
                .read(move |db| results::latest_finished(db, me, kind))
                .await?
                .ok_or_else(|| {
                    let what = kind.map_or("game", Kind::ground);
                    Code::NotFound.because(format!(
                        "You have not finished a {what} yet. '{command} ID' takes anyone's."
                    ))
                })?,
            _ => GameId(id.parse().map_err(|_| usage(command))?),
        };
        self.hub.refresh_viewer(&self.me).await?;
        let playback = self.hub.store.playback(id).await?.ok_or_else(|| id.not_found())?;
        let record = &playback.record;
        record.check_access(&self.me.access())?;
        if !playback.is_finished {
            let instead = if record.seat_of(me).is_some() { "resume" } else { "watch" };
            return Err(Code::Unfinished
                .because(format!("Game {id} is not over yet. Try '{instead} {id}'.")));
        }
        Ok(playback)
    }

    pub(super) async fn replay(&mut self, id: &str) -> Done {
        let playback = self.finished_game("replay", id, None).await?;
        if self.out.style.json {
            return self.send_whole_game(playback).await;
        }
        let record = playback.record;
        let game = record.header.id;
        let moves = self.hub.store.read(move |db| games::count_moves(db, game)).await?;
        let current = past_entry(&record, None);
        let (title, name, players) =
            (lobby::title(current.scene.kind), &record.header.course.name, current.scene.players());
        self.out.info(Topic::Replay, (), |page| {
            page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
            page.say(format!(
                "It has {}. Enter shows the next; 'back', 'end' and 'leave' work too.",
                count(moves, "turn")
            ));
        });
        self.go(Place::Replaying(Box::new(Replay { game, step: 0, moves, current })));
        // A quest has nothing to show before its party is picked.
        match record.header.course.kind() {
            Kind::Quest => self.step_replay(|_| 1).await,
            Kind::Zero => self.look(),
        }
    }

    /// Rebuilds the game up to the wanted move, so a replay holds one scene however long it is.
    pub(super) async fn step_replay(&mut self, to: impl FnOnce(usize) -> usize) -> Done {
        let Place::Replaying(replay) = &mut self.place else { return Ok(()) };
        let (game, first) = (replay.game, usize::from(replay.current.scene.kind == Kind::Quest));
        let wanted = to(replay.step);
        let step = wanted.max(first).min(replay.moves);
        if step == replay.step && wanted != usize::MAX {
            let edge = if step == replay.moves {
                "last turn. 'back' goes back,"
            } else {
                "start. Enter goes on,"
            };
            self.out.note(
                Topic::Replay,
                format!("This is the {edge} and 'leave' returns to the lobby."),
            );
            return Ok(());
        }
        (replay.current, replay.step) = (entry_at(&self.hub.store, game, step).await?, step);
        if step == 0 {
            return self.look();
        }
        self.out.gap();
        self.out.prose(|page| page.say_in(Ink::Faint, format!("Turn {step} of {}", replay.moves)));
        self.out.entry(&replay.current, Role::Watcher);
        Ok(())
    }

    async fn send_whole_game(&mut self, mut playback: Playback) -> Done {
        while let Some(stored) = playback.next(&self.hub.store).await? {
            self.out.events(&past_entry(&playback.record, Some(stored)));
            if self.out.len() > LONGEST_NEWS && self.flush().await.is_err() {
                self.ending = Some("stopped reading");
                return Ok(());
            }
        }
        self.out.scene(&past_entry(&playback.record, None), Role::Watcher);
        Ok(())
    }
}

/// A game as it stood after `step` moves, with the last of them.
async fn entry_at(store: &Store, game: GameId, step: usize) -> Result<Entry, Refusal> {
    let (mut playback, mut last) =
        (store.playback(game).await?.ok_or_else(|| game.not_found())?, None);
    for _ in 0..step {
        last = playback.next(store).await?;
    }
    Ok(past_entry(&playback.record, last))
}
