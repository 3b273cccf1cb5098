//! The lines about a rating and a running score, at the end of a game against others.

use games::words::list;
use protocol::{Topic, Wins};

use crate::ids::GameId;
use crate::scores::RatingResult;
use crate::scores::sql::tally::Tally;
use crate::screens::Output;

pub(crate) fn draw_rating(out: &mut Output, game: GameId, result: RatingResult) {
    let (rating, change) = match result {
        RatingResult::Rated { rating, change } => (Some(rating), Some(change)),
        RatingResult::NoGain { rating, .. } => (Some(rating), Some(0)),
        RatingResult::AsGuest { .. } | RatingResult::Unranked => (None, None),
    };
    out.gap();
    out.tell(Topic::Rating { game: game.0, rating, change }, in_words(result));
}

/// One game has no running score.
pub(crate) fn draw_tally(out: &mut Output, game: GameId, Tally { games, wins }: Tally) {
    if games > 1 {
        let each = wins.iter().map(|Wins { player, wins }| format!("{wins} for {player}"));
        let text = format!("Wins in {games} games together: {}.", list(each, "and"));
        out.tell(Topic::Tally { game: game.0, games, wins }, text);
    }
}

fn in_words(result: RatingResult) -> String {
    match result {
        RatingResult::Rated { rating, change: 0 } => format!("Your rating stays at {rating}."),
        RatingResult::Rated { rating, change } => {
            let moves = if change > 0 { "rises" } else { "falls" };
            format!("Your rating {moves} by {}, to {rating}.", change.abs())
        }
        RatingResult::NoGain { rating, unfinished: Some(game) } => format!(
            "Your rating stays at {rating}: no win counts until you finish or resign game {game}."
        ),
        RatingResult::NoGain { rating, unfinished: None } => format!(
            "Your rating stays at {rating}: it takes stronger rivals, or new ones, to raise it."
        ),
        RatingResult::AsGuest { is_account_now: false } => {
            "With an account, each game would change your rating.".into()
        }
        RatingResult::AsGuest { is_account_now: true } => {
            "This game was not rated for you when it began. The next one will be.".into()
        }
        RatingResult::Unranked => "A private game, or one with a chosen seed, is not rated.".into(),
    }
}
