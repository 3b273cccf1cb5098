//! The title and the line that a chat shows for a game's link.

use games::quest::Quest;
use games::spec;
use games::words::{capital, count};
use protocol::{Code, Phase, Refusal};

use crate::access::Viewer;
use crate::app::App;
use crate::cost::Payer;
use crate::ids::GameId;
use crate::race::Race;
use crate::screens::{TableScene, result_in_words, text_of};
use crate::table::{self, Mode, Record, past_scene};

pub(super) struct Preview {
    pub title: String,
    pub line: String,
}

impl Preview {
    pub(super) fn of_server(name: &str) -> Self {
        let line = "Play or watch Fellowship of Code, Set All to Zero and Rivals.";
        Self { title: name.into(), line: line.into() }
    }

    /// `None` for a private game, exactly as for one that never was.
    pub(super) async fn of_game(
        app: &App,
        payer: &Payer,
        id: GameId,
    ) -> Result<Option<Self>, Refusal> {
        let stranger = Viewer::stranger(&app.access);
        let query =
            move |db: &_| Ok((table::sql::load_start(db, id)?, table::sql::result_of(db, id)?));
        let (Some(record), Some((outcome, score))) = app.store.read(payer, query).await? else {
            let race = app.races.read(payer, id).await?;
            let race = race.filter(|race| race.check_access(&stranger).is_ok());
            return Ok(race.map(|race| of_race(&race.in_public())));
        };
        if let Err(refusal) = stranger.check_game(&record) {
            let is_todays =
                refusal.code == Code::Hidden && matches!(record.header.mode, Mode::Daily(_));
            return Ok(if is_todays { Some(of_todays_daily(&record)) } else { None });
        }
        let live = app.tables.get(id).filter(|table| stranger.watchers_at(table).is_some());
        let line = match (outcome, live) {
            (Some(outcome), _) => {
                let result = result_in_words(record.kind(), Some(&outcome), score);
                format!("{}. Watch the replay.", capital(&result))
            }
            (None, Some(table)) => what_is_happening(&table.latest().scene),
            (None, None) if record.header.mode.is_crowd() => STEER_IT.into(),
            (None, None) => "It is put aside for now.".into(),
        };
        let scene = past_scene(&record);
        let title =
            format!("{} in {}: {}", scene.players(), text_of(scene.kind).title, scene.course.name);
        Ok(Some(Self { title: if scene.crowd { capital(&title) } else { title }, line }))
    }
}

const STEER_IT: &str = "Its watchers steer it. Come and vote on the next move.";

fn what_is_happening(table: &TableScene) -> String {
    if table.phase == Phase::Wait {
        return format!(
            "{} is gathering. Come and join, or watch.",
            capital(text_of(table.kind).gathering)
        );
    }
    let invitation = if table.crowd { STEER_IT } else { "Come and watch." };
    let Some(scene) = table.scene_of::<Quest>().filter(|scene| scene.cave.is_some()) else {
        return format!("Live now. {invitation}");
    };
    let news = match scene.foe() {
        Some(foe) => format!("{} attacks", foe.kind.spoken()),
        None if scene.has_code() => "the code is in hand".into(),
        None => "the code is stolen".into(),
    };
    format!("Live now: after {}, {news}. {invitation}", count(scene.moves, "move"))
}

/// It names no one, and says nothing of how it went.
fn of_todays_daily(record: &Record) -> Preview {
    Preview {
        title: format!("Today's daily in {}", text_of(record.kind()).title),
        line: format!(
            "One {} for everyone. Play it, and then see how this game went.",
            spec(record.kind()).course_noun
        ),
    }
}

fn of_race(race: &Race) -> Preview {
    let course = &race.terms.course;
    let racers = count(race.racers.len(), "racer");
    let line = if race.is_over() {
        format!("It is over. See the standings of its {racers}.")
    } else if race.has_started() {
        format!("Live now, with {racers}. Come and watch.")
    } else {
        format!("It is gathering, with {racers} so far. Come and join.")
    };
    let title =
        format!("{}'s race in {}: {}", race.owner_name, text_of(course.kind()).title, course.name);
    Preview { title, line }
}
