//! Seeing a finished game again: step by step for people, and all at once for bots.

use super::command::usage;
use super::place::{Place, Replaying};
use super::{Done, Session};
use crate::games::Kind;
use crate::model::GameId;
use crate::refusal::{Code, Refusal};
use crate::store::{Playback, results};
use crate::table::Replay;
use crate::util::words::count;
use crate::view::{Ink, Role, Topic, lobby};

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
        let playback = self.hub.store.playback(id).await?;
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
        let (record, moves) = (playback.record.clone(), playback.count_moves().await?);
        let (game, replay) = (record.header.id, Replay::new(playback));
        let current = replay.current();
        let (title, name, players) =
            (lobby::title(current.scene.kind), &record.header.course.name, current.scene.players());
        self.out.info(Topic::Replay, (), |page| {
            page.say_in(Ink::Strong, format!("Game {game}: {players} in {title}, {name}."));
            page.say(format!(
                "It has {}. Enter shows the next; 'back', 'end' and 'leave' work too.",
                count(moves, "turn")
            ));
        });
        self.go(Place::Replaying(Box::new(Replaying { replay, moves })));
        // A quest has nothing to show before its party is picked.
        match record.header.course.kind() {
            Kind::Quest => self.step_replay(|_| 1).await,
            Kind::Zero => self.look(),
        }
    }

    /// Rebuilds the game up to the wanted move, so a replay holds one scene however long it is.
    pub(super) async fn step_replay(&mut self, to: impl FnOnce(usize) -> usize) -> Done {
        let Place::Replaying(replaying) = &mut self.place else { return Ok(()) };
        let Replaying { replay, moves } = &mut **replaying;
        let first = usize::from(replay.current().scene.kind == Kind::Quest);
        let wanted = to(replay.step());
        let step = wanted.max(first).min(*moves);
        if step == replay.step() && wanted != usize::MAX {
            let edge = if step == *moves {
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
        replay.seek(step).await?;
        if step == 0 {
            return self.look();
        }
        self.out.gap();
        self.out.prose(|page| page.say_in(Ink::Faint, format!("Turn {step} of {}", *moves)));
        self.out.entry(replay.current(), Role::Watcher);
        Ok(())
    }

    async fn send_whole_game(&mut self, playback: Playback) -> Done {
        let mut replay = Replay::new(playback);
        while replay.write_events(&mut self.out).await? {
            if self.flush().await.is_err() {
                self.ending = Some("stopped reading");
                break;
            }
        }
        Ok(())
    }
}
