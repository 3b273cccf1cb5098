//! `questline quest` and `questline zero`: one game in this terminal, with no server.
//!
//! It is the usual session, over standard input and output, with a database in memory.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use games::words::{list, nearest};
use games::{Course, files, spec};
use net::{Link, Stdio};
use protocol::{Kind, WayIn};

use super::logs;
use crate::app::App;
use crate::catalog::{Courses, name_of};
use crate::config::{Config, Limits};
use crate::db::Store;
use crate::identity::Dismissal;
use crate::play;
use crate::play::commands::LocalGame;
use crate::session::{Client, Session};
use crate::table::{SummaryFile, chosen_or_drawn};
use crate::util::clock::Clock;

/// Played by `questline quest` with no argument, if it is in the current folder.
const DEFAULT_LABYRINTH: &str = "labyrinth.txt";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file, or the name of a built-in one
    #[arg(value_name = "FILE|NAME")]
    course: Option<PathBuf>,
    /// Use sentences in place of tables and drawings, for a screen reader
    #[arg(long)]
    reader: bool,
}

#[derive(clap::Args)]
pub(super) struct QuestArgs {
    #[command(flatten)]
    pub args: Args,
    /// Fix the dice: the same seed and the same moves give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

pub(super) fn run(
    kind: Kind,
    Args { course, reader }: Args,
    seed: Option<u64>,
) -> anyhow::Result<()> {
    let _logs = logs::start(tracing::Level::WARN);
    let (courses, _) = Courses::load(None);
    let usual = Path::new(DEFAULT_LABYRINTH);
    let wanted = match course.as_deref() {
        None if kind == Kind::Quest && usual.exists() => Some(usual),
        named => named,
    };
    let (course, source) = find(&courses, kind, wanted)?;
    let seed = chosen_or_drawn(seed)?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let played = runtime.block_on(play(courses, LocalGame { course, source, seed, reader }));
    // A read of standard input cannot be cancelled, and must not hold up the exit.
    runtime.shutdown_background();
    played
}

/// The course, and where it is from in words. A file wins over a built-in of the same name, and a
/// folder does not.
fn find(
    courses: &Courses,
    kind: Kind,
    wanted: Option<&Path>,
) -> anyhow::Result<(Arc<Course>, String)> {
    let name = wanted.map(Path::to_string_lossy).unwrap_or_default();
    let built_in = courses.pick(kind, &name);
    if let Some(path) = wanted
        && path.exists()
        && !(path.is_dir() && built_in.is_ok())
    {
        let loaded = files::load(path, Some(kind))?;
        let source = format!("from {}", files::printable(&name));
        return Ok((Course::new(name_of(path), loaded.content.into()), source));
    }
    if let Ok(course) = built_in {
        return Ok((course, "built in".into()));
    }
    let guess = match nearest(&name, courses.names(kind)) {
        Some(near) => format!(" Did you mean '{near}'?"),
        None => String::new(),
    };
    let noun = spec(kind).course_noun;
    let all = list(courses.names(kind), "and");
    bail!("{name}: there is no such file or built-in {noun}.{guess} The built-in ones are {all}.")
}

async fn play(courses: Courses, game: LocalGame) -> anyhow::Result<()> {
    let app = App::new(
        &Config { limits: Limits::unlimited(), ..Config::default() },
        Store::in_memory(Clock::SYSTEM)?,
        courses,
        SummaryFile::InCurrentFolder,
    )
    .await?;
    let link = Stdio::default();
    let mut client = Client::new(&app, Ipv4Addr::LOCALHOST.into(), WayIn::Telnet);
    let stop = system::stop_signal()?;
    let me = Arc::clone(&client.me);
    tokio::spawn(async move {
        stop.await;
        me.inbox.dismiss(Dismissal::Interrupted);
    });
    client.fit(link.terminal());
    play::commands::begin_locally(&mut client, game).await?;

    let mut session = Session { link, client, silent_peer: None };
    session.run().await;
    let Session { mut link, mut client, .. } = session;
    let resigned = play::commands::moves::resign_if_playing(&mut client).await;
    // With standard output closed there is no one left to tell.
    let _ = link.send(client.into_final_reply()).await;
    Ok(resigned?)
}
