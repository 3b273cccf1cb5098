//! Finding a game by a name, where a command takes its id.

use protocol::{Code, Refusal};

use crate::client::Client;
use crate::model::{GameId, HistoryRow};
use crate::store::results;
use crate::util::words::quote;

/// How far back a name reaches in a player's games.
const LATEST: u32 = 200;

/// The game with this id. Or else the latest that `suits`: of the player with this name, or of the
/// asker's own on this labyrinth or board, or of this kind. `None` if there is no such game.
pub(super) async fn game(
    client: &Client,
    typed: &str,
    suits: impl Fn(&HistoryRow) -> bool,
) -> Result<Option<GameId>, Refusal> {
    if let Ok(id) = typed.parse() {
        return Ok(Some(GameId(id)));
    }
    let (me, name) = (client.me.id(), typed.to_lowercase());
    let games_of = |player| client.read(move |db| results::history(db, player, me, 0..LATEST));
    let is_named =
        |past: &HistoryRow| past.name.to_lowercase() == name || name.parse() == Ok(past.kind);
    let own = games_of(me).await?.into_iter().find(|past| is_named(past) && suits(past));
    let theirs = match client.find_player(typed).await {
        Err(Refusal { code: Code::NotFound, .. }) => None,
        found => games_of(found?.id).await?.into_iter().find(&suits),
    };
    match (own.map(|past| past.game), theirs.map(|past| past.game)) {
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
pub(super) fn unknown(typed: &str, what: &str) -> Refusal {
    Code::Usage.because(format!("No {what} goes by {}.", quote(typed))).advise(
        "Give a player's name, a labyrinth or board that you have played, or an id from 'history'.",
    )
}
