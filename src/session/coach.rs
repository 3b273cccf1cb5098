//! Help with playing well: `hint`, `undo` and `review`.

use serde_json::json;

use super::{Done, Session};
use crate::games::zero::{self, LastAttempt};
use crate::games::{Event, Kind, Move, quest};
use crate::refusal::Code;
use crate::table::Act;
use crate::view::{self, Topic};

impl Session {
    fn refuse_in_race(&self, command: &str) -> Done {
        match self.seated()?.race {
            Some(_) => Err(Code::InRace
                .because(format!("There is no '{command}' in a race. You are on your own!"))),
            None => Ok(()),
        }
    }

    /// The game is marked as unranked before the hint is shown, and only if there is one.
    pub(super) async fn hint(&mut self) -> Done {
        self.refuse_in_race("hint")?;
        let none = || Code::WrongPlace.because("There is no move to hint at now. Try 'look'.");
        let entry = self.seated()?.cursor.current.clone();
        let mark = Act::Make(Move::hint(entry.scene.kind));
        if let Some(scene) = entry.scene.scene.zero().cloned() {
            let target = scene.target;
            let hint = self
                .hub
                .thinker
                .run(move |()| zero::hint(&scene.board, scene.steps, target))
                .await?;
            let hint = hint.ok_or_else(none)?;
            self.act(mark).await?;
            view::zero::draw_hint(&mut self.out, &hint, target);
        } else {
            let advice = entry.scene.scene.quest().and_then(quest::advise).ok_or_else(none)?;
            self.act(mark).await?;
            let text = format!("Try '{}'. {}", advice.mv, advice.reason);
            self.out.tell(Topic::Hint, json!({ "move": advice.mv, "reason": advice.reason }), text);
        }
        Ok(())
    }

    pub(super) async fn undo(&mut self) -> Done {
        self.refuse_in_race("undo")?;
        self.act(Act::Make(Move::Zero(zero::Move::Undo))).await
    }

    pub(super) async fn review(&mut self, id: &str) -> Done {
        let mut playback = self.finished_game("review", id, Some(Kind::Zero)).await?;
        let record = &playback.record;
        let (id, name) = (record.header.id, record.header.course.name.clone());
        let Some(start) = record.game.scene().zero().map(|scene| scene.board.clone()) else {
            return Err(Code::Usage.because(format!(
                "Game {id} is a quest, and 'review' is for boards. Try 'replay {id}'."
            )));
        };
        let mut attempt = LastAttempt::default();
        while let Some(stored) = playback.next().await? {
            stored.events.iter().filter_map(Event::zero).for_each(|event| attempt.note(event));
        }
        let LastAttempt { moves, cleared, .. } = attempt;
        let review = self.hub.thinker.run(move |()| zero::review(&start, &moves)).await?;
        view::zero::draw_review(&mut self.out, id, &name, &review, cleared);
        Ok(())
    }
}
