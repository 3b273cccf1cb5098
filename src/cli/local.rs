//! `questline quest` and `questline zero`: one game in this terminal, with no server.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;

use super::{logs, signals};
use crate::config::Limits;
use crate::files;
use crate::games::Kind;
use crate::hub::{Chronicle, Hub, Shelf, name_of};
use crate::link::Link;
use crate::model::{Course, chosen_or_drawn};
use crate::session::{LocalGame, Session};
use crate::store::Store;
use crate::util::clock::Clock;
use crate::util::words::{did_you_mean, list};

/// Played by `questline quest` with no argument, if it is in the current folder.
const USUAL_LABYRINTH: &str = "labyrinth.txt";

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
    let _logs = logs::start("warn");
    let (shelf, _) = Shelf::stock(None);
    let usual = Path::new(USUAL_LABYRINTH);
    let wanted = course.as_deref().or((kind == Kind::Quest && usual.exists()).then_some(usual));
    let (course, source) = find(&shelf, kind, wanted)?;
    let seed = chosen_or_drawn(seed)?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let played = runtime.block_on(play(shelf, LocalGame { course, source, seed, reader }));
    // A read of standard input cannot be cancelled, and must not hold up the exit.
    runtime.shutdown_background();
    played
}

/// A file wins over a built-in of the same name.
fn find(shelf: &Shelf, kind: Kind, wanted: Option<&Path>) -> anyhow::Result<(Arc<Course>, String)> {
    let name = wanted.map(Path::to_string_lossy).unwrap_or_default();
    let built_in = shelf.pick(kind, &name);
    match wanted {
        Some(path) if path.exists() && !(path.is_dir() && built_in.is_ok()) => {
            let loaded = files::load(path, Some(kind))?;
            Ok((
                Course::new(name_of(path), loaded.layout),
                format!("from {}", files::printable(&name)),
            ))
        }
        _ => built_in.map(|course| (course, "built in".into())).map_err(|_| {
            let (near, all) =
                (did_you_mean(&name, shelf.names(kind)), list(shelf.names(kind), "and"));
            anyhow!(
                "{name}: there is no such file or built-in {}.{near} The built-in ones are {all}.",
                kind.ground()
            )
        }),
    }
}

async fn play(shelf: Shelf, game: LocalGame) -> anyhow::Result<()> {
    let hub =
        Hub::new(Limits::lifted(), Store::in_memory(Clock::SYSTEM)?, shelf, Chronicle::Single)
            .await?;
    let mut session = Session::new(&hub, Link::stdio(), Ipv4Addr::LOCALHOST.into());
    let (stop, player) = (signals::stop()?, session.person());
    tokio::spawn(async move {
        stop.await;
        player.dismiss("Interrupted.");
    });
    let played = session.play_locally(game).await;
    let (mut link, last_words) = session.into_link();
    // With standard output closed there is no one left to tell.
    let _ = link.send(&last_words, false).await;
    Ok(played?)
}
