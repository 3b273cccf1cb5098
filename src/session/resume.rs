//! Coming back: a guest's code, and unfinished games.

use serde_json::json;

use super::{Done, Session};
use crate::model::GameId;
use crate::player::secret::ResumeCode;
use crate::refusal::{Code, Refusal};
use crate::store::games;
use crate::util::words::list;
use crate::view::{Ink, Topic};

impl Session {
    /// Gives a guest their resume code, with the rule for how long it is of use.
    pub(super) async fn enrol(&mut self) -> Done {
        if self.code.is_some() || self.me.player().account {
            return Ok(());
        }
        let code = self.hub.enrol(&self.me).await?;
        self.code = Some(code);
        self.explain_code(code);
        Ok(())
    }

    fn explain_code(&mut self, code: ResumeCode) {
        let days = self.hub.limits.guest_days;
        let rule = days.duration().map(|_| {
            let unit = if days.0 == 1.0 { "day" } else { "days" };
            format!(" A guest's unfinished game is kept for {} {unit} after its last move.", days.0)
        });
        let text = format!(
            "If you are cut off, 'resume {code}' brings you back.{}",
            rule.unwrap_or_default()
        );
        self.out.info(Topic::Resume, json!({ "code": code.to_string() }), |page| {
            page.say_in(Ink::Faint, text)
        });
    }

    pub(super) async fn resume(&mut self, arguments: &str) -> Done {
        let wanted = match (ResumeCode::read(arguments), arguments.parse()) {
            (Some(code), _) => return self.redeem(code).await,
            (None, Ok(id)) => Some(GameId(id)),
            _ if arguments.is_empty() => None,
            _ => {
                return Err(Code::BadResume.because(
                    "A resume code is 16 letters and digits, in four groups. A game's id works too.",
                ));
            }
        };
        let unfinished = self.unfinished().await?;
        match unfinished.iter().find(|&&id| wanted.is_none_or(|wanted| wanted == id)) {
            Some(&id) => self.resume_game(id).await,
            None if unfinished.is_empty() => Err(Code::NotFound.because(
                "You have no unfinished game. From an earlier visit, 'resume CODE' or 'login NAME' brings one back.",
            )),
            None => Err(Code::NotFound.because(format!(
                "That is not one of your unfinished games. Try {}.",
                list(unfinished.iter().take(10).map(|id| format!("'resume {id}'")), "or")
            ))),
        }
    }

    async fn redeem(&mut self, code: ResumeCode) -> Done {
        self.hub.redeem(&self.me, code).await?;
        self.code = Some(code);
        self.welcome_back();
        // If this cannot be stored, the older promise stands.
        if self.hub.renew_promise(self.me.id()).await == Ok(true) {
            self.explain_code(code);
        }
        match self.unfinished().await?.first() {
            Some(&latest) => self.resume_game(latest).await,
            None => {
                self.out.tell(
                    Topic::Unfinished,
                    json!({ "games": [] }),
                    "You have no unfinished game.",
                );
                Ok(())
            }
        }
    }

    pub(super) async fn unfinished(&self) -> Result<Vec<GameId>, Refusal> {
        let me = self.me.id();
        self.hub.store.read(move |db| games::unfinished(db, me)).await
    }

    /// Goes back to one of this player's games or races.
    pub(super) async fn resume_game(&mut self, id: GameId) -> Done {
        if let Some(table) = self.hub.table(id).await? {
            return self.sit(&table, None).await;
        }
        let room = self.hub.room(id).await?.ok_or_else(|| id.not_found())?;
        self.go_to_race(&room, true);
        Ok(())
    }

    /// How to come back to the game that a closing connection leaves, if there is one.
    pub(super) fn way_back(&self) -> String {
        match (self.place.seat().is_some() && !self.local, self.code) {
            (true, Some(code)) => format!("Your game is saved: 'resume {code}' brings you back."),
            (true, None) => {
                format!("Your game is saved: 'login {}', then 'resume'.", self.me.name())
            }
            (false, Some(code)) => format!("Next time, 'resume {code}' brings back your games."),
            (false, None) => String::new(),
        }
    }
}
