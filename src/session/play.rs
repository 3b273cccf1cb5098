//! Starting, playing, leaving and resuming a game.

use std::sync::Arc;

use serde_json::json;

use super::command::{strip_last_word, usage};
use super::place::{Place, Seated};
use super::{Done, LocalGame, Session};
use crate::games::dice::Seed;
use crate::games::{Kind, Move, Phase, zero};
use crate::player::Settings;
use crate::player::secret::{ResumeCode, draw_seed};
use crate::record::{Course, GameId, Mode, today};
use crate::refusal::{Code, Refusal};
use crate::store::{games, results};
use crate::table::{Act, After, Table};
use crate::view::{self, Ink, Prompt, Topic};
use crate::words::list;

impl Session {
    pub(super) async fn quest(&mut self, arguments: &str) -> Done {
        let (before, last) = arguments.rsplit_once(' ').unwrap_or(("", arguments));
        let (name, chosen) = match strip_last_word(before, "seed") {
            Some(name) => (name, Some(last.parse().map_err(|_| bad_seed())?)),
            None if last.eq_ignore_ascii_case("seed") => return Err(bad_seed()),
            None => (arguments, None),
        };
        let course = self.hub.shelf().pick(Kind::Quest, name)?;
        let seed = chosen.map_or_else(draw_seed, |number| Ok(Seed(number)))?;
        self.begin(course, seed, Mode::Solo, chosen.is_none()).await
    }

    pub(super) async fn zero(&mut self, name: &str) -> Done {
        let course = self.hub.shelf().pick(Kind::Zero, name)?;
        self.begin(course, Seed(0), Mode::Solo, true).await
    }

    pub(super) async fn daily(&mut self, game: &str) -> Done {
        let (me, day) = (self.me.player(), today());
        let attempts =
            self.hub.store.read(move |db| results::daily_attempts(db, me.id, day)).await?;
        let attempts_at = |kind| attempts.iter().filter(move |attempt| attempt.kind == kind);
        let is_ranked = |kind| me.account && attempts_at(kind).next().is_none();
        if game.is_empty() {
            let ranked = Kind::ALL.map(is_ranked);
            view::lobby::draw_daily(&mut self.out, day, ranked, me.account);
            return Ok(());
        }
        let kind: Kind = game.parse().map_err(|_| usage("daily"))?;
        if let Some(unfinished) = attempts_at(kind).find(|attempt| !attempt.finished) {
            return self.resume_game(unfinished.game).await;
        }
        let daily = self.hub.daily(day, kind).await?;
        self.begin(daily.course, daily.seed, Mode::Daily(day), is_ranked(kind)).await
    }

    pub(super) async fn begin(
        &mut self,
        course: Arc<Course>,
        seed: Seed,
        mode: Mode,
        ranked: bool,
    ) -> Done {
        self.enrol().await?;
        let table = self.hub.new_table(&self.me.player(), course, seed, mode, ranked).await?;
        self.sit(&table, None).await
    }

    pub(super) async fn begin_locally(
        &mut self,
        LocalGame { course, source, seed, reader }: LocalGame,
    ) -> Done {
        self.hub
            .change_settings(&self.me, Settings { reader: Some(reader), ..Settings::default() })
            .await?;
        self.fit_style();
        let table = self.hub.new_table(&self.me.player(), course, seed, Mode::Solo, false).await?;
        self.sit(&table, Some(source)).await
    }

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

    /// `source` says where a local game's course came from, and stands in for the game's id.
    pub(super) async fn sit(&mut self, table: &Arc<Table>, source: Option<String>) -> Done {
        let (player, header) = (self.me.id(), &table.header);
        let room = match header.mode {
            Mode::Race { race, .. } => self.hub.room(race).await?,
            _ => None,
        };
        let cursor = table.sit(player)?;
        let (seen, race) = (cursor.current.scene.seq, room.map(|room| room.admit(player)));
        self.go(Place::Playing(Seated { cursor, player, seen, watchers_told: 0, race }));
        self.hub.went_live(table);
        view::lobby::draw_title(&mut self.out, header, source);
        self.show_scene();
        let after = table.open(&self.hub.store).await?;
        self.report(after).await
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
        let after = self.seated()?.cursor.act(&self.hub.store, act).await?;
        self.report(after).await
    }

    pub(super) fn seated(&self) -> Result<&Seated, Refusal> {
        self.place
            .seat()
            .ok_or_else(|| Code::WrongPlace.because("You are not in a game. Try 'help'."))
    }

    /// The session that ends a game reports it.
    async fn report(&self, after: After) -> Done {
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
            }
            _ => {}
        }
        self.return_to_lobby(&because);
        Ok(())
    }

    /// How to come back to the game that a closing connection leaves, if there is one.
    pub(super) fn way_back(&self) -> String {
        match (self.place.seat().filter(|_| !self.local), self.code) {
            (None, _) => String::new(),
            (Some(_), Some(code)) => {
                format!("Your game is saved: 'resume {code}' brings you back.")
            }
            (Some(_), None) => {
                format!("Your game is saved: 'login {}', then 'resume'.", self.me.name())
            }
        }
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

fn bad_seed() -> Refusal {
    Code::Usage.because("A seed is a whole number, 0 or more, as in 'quest cellar seed 7'.")
}
