//! The largest things that a server takes: a labyrinth, a board, a game, a history and a series.

use anyhow::{Context, Result, bail};

use crate::client::{Client, Dialect};
use crate::questline::Questline;

pub(crate) const CAVES: usize = 10_000;
pub(crate) const MOVES: usize = 10_000;
pub(crate) const GAMES: usize = 100_000;

/// A server that offers the labyrinth `corridor` and the board `field`.
pub(crate) fn server() -> Result<Questline> {
    // Mount Api has the id 100, so no cave does.
    let ids: Vec<usize> = (1..=CAVES + 1).filter(|&id| id != 100).collect();
    let row = |at: usize| {
        let west = at.checked_sub(1).map_or(0, |at| ids[at]);
        format!("{},0,{},0,{west}\n", ids[at], ids.get(at + 1).unwrap_or(&100))
    };
    let mut server = Questline::start()?;
    server.write("labyrinths/corridor.txt", &String::from_iter((0..CAVES).map(row)))?;
    server.write("boards/field.txt", &board(0))?;
    server.restart()?;
    Ok(server)
}

/// The file of a 32x32 board, which differs with `seed`.
pub(crate) fn board(seed: usize) -> String {
    let mut file = String::from("32 32\n");
    for cell in 0..32 * 32 {
        let value = 20 + ((seed + cell) as u32).wrapping_mul(0x9e37_79b9) % 79;
        file += &value.to_string();
        file.push(if (cell + 1) % 32 == 0 { '\n' } else { ' ' });
    }
    file + "1"
}

/// Plays `corridor` to its last cave. Returns the player, called `walker`, and their way back.
pub(crate) async fn deep_quest(server: &Questline) -> Result<(Client, String)> {
    let mut client = server.endpoint(Dialect::Text).connect().await?;
    client.ask("name walker").await?;
    let way_back = client.ask_for_way_back("quest corridor seed 1").await?;
    let (mut screen, mut is_safe) = (String::new(), false);
    while !screen.contains("Mount Api\r") {
        let mut line = String::from("east");
        is_safe |= screen.contains("is safe");
        if !(is_safe && screen.contains("carries it")) {
            let hint = String::from_utf8_lossy(client.ask("hint").await?).into_owned();
            let Some(advised) = hint.split("Try '").nth(1) else {
                bail!("the quest ended: {screen}")
            };
            line = advised.split('\'').next().unwrap_or_default().into();
        }
        screen = String::from_utf8_lossy(client.ask(&line).await?).into_owned();
    }
    Ok((client, way_back))
}

/// Runs a series of 100 rounds, in which none of 64 racers moves. Returns its referee's way back.
pub(crate) async fn long_series(server: &Questline) -> Result<String> {
    let endpoint = server.endpoint(Dialect::Json);
    let mut referee = endpoint.connect().await?;
    let opened = referee.ask_json("race zero spark referee rounds 100").await?;
    let race = opened.iter().find_map(|object| object["race"].as_u64());
    let race = race.context("no race was opened")?;
    let code = opened.iter().find_map(|object| object["code"].as_str());
    let way_back = format!("resume {}", code.context("no resume code was given")?);
    for _ in 0..64 {
        endpoint.connect().await?.ask_json(&format!("join {race}")).await?;
    }
    for _ in 0..100 {
        referee.ask_json("start").await?;
        referee.ask_json("finish").await?;
    }
    Ok(way_back)
}

/// Gives every game of `field` its moves. Written to the database, since playing would take minutes.
pub(crate) fn lengthen_games(server: &Questline) -> Result<()> {
    server.edit_database(&format!(
        r#"UPDATE moves SET seq = {MOVES} + 1 WHERE game IN (SELECT id FROM games WHERE name = 'field');
           WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {MOVES})
           INSERT INTO moves SELECT id, i, 0, 0, '[{{"event":"restarted"}}]' FROM games, n WHERE name = 'field'"#
    ))
}

/// Gives `walker` a long past, of copies of their first game's header.
pub(crate) fn lengthen_history(server: &Questline) -> Result<()> {
    server.edit_database(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {GAMES})
         INSERT INTO games (id, course, name, seed, ranked, shared, created, outcome, ended)
           SELECT 10000 + i, course, 'past', seed, 0, 0, created, 'resigned', created FROM games, n WHERE id = 1;
         INSERT INTO seats (game, place, player, resigned, private, playing, kind, ended)
           SELECT id, 0, 1, 0, 0, 0, 'quest', ended FROM games WHERE name = 'past'"
    ))
}
