//! Starting a game, and sitting down to it.

use std::sync::Arc;

use super::command::{last_word, strip_last_word, usage};
use super::place::{Place, Seated};
use super::{Done, LocalGame, Session};
use crate::games::Kind;
use crate::games::dice::Seed;
use crate::model::{Course, Mode, chosen_or_drawn};
use crate::player::Settings;
use crate::refusal::{Code, Refusal};
use crate::store::results;
use crate::table::{Cursor, Table, moves};
use crate::view;

impl Session {
    pub(super) async fn quest(&mut self, arguments: &str) -> Done {
        let (before, last) = last_word(arguments);
        let (name, chosen) = match strip_last_word(before, "seed") {
            Some(name) => (name, Some(last.parse().map_err(|_| bad_seed())?)),
            None if last.eq_ignore_ascii_case("seed") => return Err(bad_seed()),
            None => (arguments, None),
        };
        let course = self.hub.shelf().pick(Kind::Quest, name)?;
        let seed = chosen_or_drawn(chosen)?;
        self.begin(course, seed, Mode::Solo, chosen.is_none()).await
    }

    pub(super) async fn zero(&mut self, name: &str) -> Done {
        let course = self.hub.shelf().pick(Kind::Zero, name)?;
        self.begin(course, Seed(0), Mode::Solo, true).await
    }

    pub(super) async fn daily(&mut self, game: &str) -> Done {
        let (me, day) = (self.me.player(), self.hub.store.clock.today());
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

    /// `source` says where a local game's course came from, and stands in for the game's id.
    pub(super) async fn sit(&mut self, table: &Arc<Table>, source: Option<String>) -> Done {
        let (player, header) = (self.me.id(), &table.header);
        let room = match header.mode {
            Mode::Race { race, .. } => self.hub.room(race).await?,
            _ => None,
        };
        let cursor = Cursor::sit(table, player)?;
        let (seen, race) = (cursor.current.scene.seq, room.map(|room| room.admit(player)));
        self.go(Place::Playing(Seated { cursor, player, seen, watchers_told: 0, race }));
        self.hub.went_live(table);
        view::lobby::draw_title(&mut self.out, header, source);
        self.show_scene();
        let after = moves::open(table, &self.hub.store).await?;
        self.report(after).await
    }
}

fn bad_seed() -> Refusal {
    Code::Usage.because("A seed is a whole number, 0 or more, as in 'quest cellar seed 7'.")
}
