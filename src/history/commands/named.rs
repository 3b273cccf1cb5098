//! Finding a game by a name, where a command takes its id.

use games::words::quote;
use protocol::{Code, HistoryRow, Refusal};

use crate::history::sql;
use crate::ids::GameId;
use crate::session::Client;

/// How far back a name reaches in a player's games.
const LATEST: u32 = 200;

/// `typed` is a game's id, or else a name. A player's name means their latest game that `suits`. That
/// of a labyrinth, a board or a kind of game means the client's own latest such game.
pub(crate) async fn game(
    client: &Client,
    typed: &str,
    suits: impl Fn(&HistoryRow) -> bool,
) -> Result<Option<GameId>, Refusal> {
    if let Ok(id) = typed.parse() {
        return Ok(Some(GameId(id)));
    }
    let me = client.me.id();
    let name = typed.to_lowercase();
    let games_of = |player| client.read(move |db| sql::history(db, player, me, 0..LATEST));
    let is_named =
        |past: &HistoryRow| past.name.to_lowercase() == name || name.parse() == Ok(past.kind);
    let own = games_of(me).await?.into_iter().find(|past| is_named(past) && suits(past));
    let theirs = match client.find_player(typed).await {
        Err(Refusal { code: Code::NotFound, .. }) => None,
        found => games_of(found?.id).await?.into_iter().find(&suits),
    };
    match (own.map(|past| GameId(past.game)), theirs.map(|past| GameId(past.game))) {
        (Some(own), Some(theirs)) if own != theirs => Err(Code::Usage
            .because(format!(
                "{} could be your game {own}, or that player's game {theirs}.",
                quote(typed)
            ))
            .advise("Give the number instead.")),
        (own, theirs) => Ok(own.or(theirs)),
    }
}

/// `what` was wanted, such as `finished game`.
pub(crate) fn unknown(typed: &str, what: &str) -> Refusal {
    Code::Usage.because(format!("No {what} goes by {}.", quote(typed))).advise(
        "Give a player's name, a labyrinth or board that you have played, or an id from 'history'.",
    )
}
