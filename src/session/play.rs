//! Making moves, and leaving.

use super::place::{Place, Seated};
use super::{Done, Session};
use crate::games::{Kind, Move, Phase, zero};
use crate::refusal::{Code, Refusal};
use crate::table::{Act, After, moves};
use crate::view::Prompt;

impl Session {
    /// A line that is no command.
    pub(super) async fn answer(&mut self, line: &str) -> Done {
        match (&self.place, self.place.prompt()) {
            (_, Prompt::Lobby | Prompt::Watch | Prompt::Wait) if line.is_empty() => Ok(()),
            (Place::Replaying(_), _) if line.is_empty() => {
                Box::pin(self.step_replay(|step| step + 1)).await
            }
            (Place::Playing(seat), _) if seat.cursor.current.scene.phase != Phase::Wait => {
                self.act(Act::Answer { line, seen: seat.seen }).await
            }
            _ => Err(self.unknown_command(line)),
        }
    }

    pub(super) async fn act(&mut self, act: Act<'_>) -> Done {
        let after = moves::play(&self.seated()?.cursor, &self.hub.store, act).await?;
        self.report(after).await
    }

    pub(super) fn seated(&self) -> Result<&Seated, Refusal> {
        self.place
            .seat()
            .ok_or_else(|| Code::WrongPlace.because("You are not in a game. Try 'help'."))
    }

    /// The session that ends a game reports it.
    pub(super) async fn report(&self, after: After) -> Done {
        if let (After::Ended, Some(seat)) = (after, self.place.seat()) {
            Box::pin(self.hub.game_ended(&seat.cursor.table)).await;
            if let Some(pass) = &seat.race {
                Box::pin(self.hub.report_to_race(&pass.room)).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn restart(&mut self) -> Done {
        self.act(Act::Make(Move::Zero(zero::Move::Restart))).await
    }

    pub(super) async fn resign(&mut self) -> Done {
        match self.place {
            Place::Race(_) => self.leave().await,
            _ => self.act(Act::Resign).await,
        }
    }

    /// Before the start there is nothing to put aside, so leaving frees the place for another.
    pub(super) async fn leave(&mut self) -> Done {
        let mut because = String::new();
        match &self.place {
            Place::Playing(_) if self.local => return self.act(Act::Resign).await,
            Place::Playing(seat) if seat.cursor.current.scene.phase == Phase::Wait => {
                return self.act(Act::Withdraw).await;
            }
            Place::Playing(seat) => {
                because = format!(
                    "Game {} is put aside until you 'resume' it.",
                    seat.cursor.table.header.id
                );
            }
            Place::Race(at_race) if at_race.waiting => {
                self.hub.withdraw_from_race(&at_race.pass.room, &self.me.player()).await?;
                self.hub.charge_a_line(&self.me);
            }
            _ => {}
        }
        self.return_to_lobby(&because);
        Ok(())
    }

    pub(super) fn quit(&mut self) -> Done {
        if !self.local {
            let at_board =
                self.place.seat().is_some_and(|seat| seat.cursor.current.scene.kind == Kind::Zero);
            let farewell = if at_board { "Bye Bye!" } else { "Farewell." };
            let way_back = self.way_back();
            self.out.prose(|page| {
                if !way_back.is_empty() {
                    page.say(way_back);
                }
                page.say(farewell);
            });
        }
        self.ending = Some("quit");
        Ok(())
    }
}
