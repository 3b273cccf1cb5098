//! Whole games, learnt once through JSON, which a bot can then play in either mode unthinking.

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::client::{Client, Dialect};
use crate::questline::Questline;
use crate::script::{Script, Step};

/// The labyrinths and boards of middling size.
const COURSES: [(&str, &str); 3] =
    [("barrow", "pyramid"), ("warren", "volcano"), ("rapids", "comet")];
pub(crate) const SMALLEST_BOARD: &str = "spark";
/// A long game is still going after this many moves.
pub(crate) const LONG_GAME: usize = 20;
const MAX_LINES: usize = 80;
const MAX_SEEDS: u32 = 100;

/// In the first two lists, quests and boards take turns.
pub(crate) struct Repertoire {
    pub usual: Vec<Script>,
    /// Games of more than [`LONG_GAME`] moves.
    pub long: Vec<Script>,
    pub boards: Vec<Script>,
    pub shortest: Script,
}

impl Repertoire {
    pub(crate) async fn learn() -> Result<Self> {
        let server = Questline::start()?;
        let client = &mut server.endpoint(Dialect::Json).connect().await?;
        let (mut usual, mut long, mut boards) = (Vec::new(), Vec::new(), Vec::new());
        for (labyrinth, board) in COURSES {
            let quest = long_quest(client, labyrinth).await?;
            let board = solved_board(client, board).await?;
            long.extend([quest.clone(), with_restarts(&board)]);
            usual.extend([quest, board.clone()]);
            boards.push(board);
        }
        Ok(Self { usual, long, boards, shortest: solved_board(client, SMALLEST_BOARD).await? })
    }
}

/// A chosen seed fixes the dice, so the same lines always make the same quest.
async fn long_quest(client: &mut Client, labyrinth: &str) -> Result<Script> {
    for seed in 1..=MAX_SEEDS {
        let start = format!("quest {labyrinth} seed {seed}");
        match record(client, start, async |_, scene| Ok(any_option(scene))).await? {
            Some(script) if script.0.len() > LONG_GAME + 1 => return Ok(script),
            _ => {}
        }
    }
    bail!("no seed gives a long quest in {labyrinth}")
}

/// Varies with the scene, so that the Fellowship does not walk in a circle.
fn any_option(scene: &Value) -> String {
    let scrambled = scene["seq"].as_u64().unwrap_or(0).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    let option = scene["options"].as_array().map(|all| &all[scrambled as usize % all.len()]);
    option.and_then(Value::as_str).unwrap_or("elf dwarf dwarf").into()
}

/// The hints are no part of the script, so its games are ranked.
async fn solved_board(client: &mut Client, board: &str) -> Result<Script> {
    let take_hint = async |client: &mut Client, _: &Value| {
        let reply = client.ask_json("hint").await?;
        let hint = reply.iter().find_map(|object| object["move"].as_str());
        Ok(hint.context("a hint named no move")?.into())
    };
    let script = record(client, format!("zero {board}"), take_hint).await?;
    script.with_context(|| format!("the hints do not clear {board}"))
}

/// No board takes long to clear, so this player starts again just before the end, a few times.
fn with_restarts(Script(steps): &Script) -> Script {
    let restart = Step { line: "restart".into(), prompt: "zero".into(), is_move: true };
    let (start, moves) = steps.split_at(1);
    let attempt = [&moves[..moves.len() - 1], &[restart]].concat();
    let attempts = vec![attempt; LONG_GAME / moves.len()].concat();
    Script([start, &attempts, moves].concat().into())
}

/// Plays one game with the moves that `choose` gives. `None` if it went on too long.
async fn record(
    client: &mut Client,
    start: String,
    choose: impl AsyncFn(&mut Client, &Value) -> Result<String>,
) -> Result<Option<Script>> {
    let (mut steps, mut line) = (Vec::new(), start);
    while steps.len() < MAX_LINES {
        let reply = client.ask_json(&line).await?;
        let last = |kind| reply.iter().rfind(|object| object["type"] == kind).context(kind);
        let prompt = last("prompt")?["prompt"].as_str().unwrap_or_default();
        steps.push(Step { line, prompt: prompt.into(), is_move: !steps.is_empty() });
        if prompt == "lobby" {
            return Ok(Some(Script(steps.into())));
        }
        line = choose(client, last("scene")?).await?;
    }
    client.ask_json("resign").await?;
    Ok(None)
}
