//! What stands above the prompt: the round, where the code is, and the ways to go.

use std::time::Duration;

use games::rivals::{Choice, Order, SeenParty, Way};
use games::words::{capital, count, list};

use super::cast::Cast;
use super::map::{Map, contents};
use crate::screens::{Ink, Page};

pub(super) fn draw_question(page: &mut Page, cast: Cast, time_left: Option<Duration>) {
    let round = cast.scene.round;
    let last = cast.scene.last_round;
    let unit = if page.style.reader { "seconds" } else { "s" };
    let gives_an_order = cast.mine().is_some_and(|mine| !mine.dazed);
    let time = if gives_an_order { time_left } else { None };
    let time = time.map(|left| format!(", {:.0} {unit}", left.as_secs_f32())).unwrap_or_default();
    page.say_in(Ink::Strong, format!("Round {round} of {last}{time}. {}", situation(cast)));
    let Some(mine) = cast.mine() else { return };
    let Some(standing) = mine.standing else {
        return page.say_in(Ink::Warning, "You are dazed, and sit this round out. Enter goes on.");
    };
    let has_map = Map::new(page, cast).is_some();
    let ways = mine.ways.iter().map(|choice| way(cast, choice, standing, has_map));
    let reminder = weapon_reminder(cast, mine, standing)
        .or_else(|| how_to_catch(cast, mine))
        .unwrap_or_default();
    let asked = capital(&list(ways, "or"));
    let default = format!("Enter: {standing}{reminder}");
    if asked.len() + 2 + default.len() <= page.width() {
        page.say(format!("{asked}? {default}"));
    } else {
        page.say(format!("{asked}?"));
        page.say(default);
    }
}

/// Where the standing way may bring a fight for the code, says whom a weapon would meet.
fn weapon_reminder(cast: Cast, mine: &SeenParty, standing: Order) -> Option<String> {
    mine.armed()?;
    let scene = cast.scene;
    let choice = mine.ways.iter().find(|choice| choice.way == standing.way && choice.contest)?;
    let creature = choice.odds.as_ref().and(scene.cave(choice.cave)?.living());
    let mut chasers =
        scene.parties.iter().filter(|it| it.id != mine.id && scene.code.party != Some(it.id));
    let is_rival_near = chasers.any(|it| it.to_code <= 1 && !it.dazed);
    let guards_the_code = scene.code.creature && scene.code.cave == choice.cave;
    Some(match creature.map(|creature| creature.kind) {
        Some(kind) if guards_the_code && is_rival_near => {
            format!(". Or 'weapon' for the first foe, or 'weapon {kind}'.")
        }
        Some(kind) if choice.keeps_weapon => {
            format!(". Or 'weapon' for the code, or 'weapon {kind}'.")
        }
        _ => match scene.carrier() {
            Some(carrier) if carrier.id != mine.id && is_rival_near => {
                format!(". Or 'weapon' for the first foe, or 'weapon for {}'.", carrier.id)
            }
            _ => format!(". Or try '{} weapon'.", standing.way),
        },
    })
}

/// The standing order only follows a carrier, and never gains on it.
fn how_to_catch(cast: Cast, mine: &SeenParty) -> Option<String> {
    let carrier = cast.scene.carrier().filter(|carrier| carrier.id != mine.id)?;
    let is_in_time = cast.scene.chart.distance(mine.cave, carrier.door) <= carrier.to_door + 1;
    if is_in_time { Some(format!(". Or cut them off at door {}.", carrier.id)) } else { None }
}

fn situation(cast: Cast) -> String {
    let scene = cast.scene;
    let moves = |moves: u8| count(moves, "move");
    let from_me = match cast.mine().map(|mine| mine.to_code) {
        Some(0) => " here".into(),
        Some(distance) => format!(", {} away", moves(distance)),
        None => String::new(),
    };
    let Some(carrier) = scene.carrier() else {
        return match scene.cave(scene.code.cave).and_then(|cave| cave.living()) {
            Some(holder) if scene.code.creature => {
                format!("{} has the code{from_me}.", capital(holder.kind.spoken()))
            }
            _ => format!("The code lies on the floor{from_me}."),
        };
    };
    let name = &carrier.name;
    let text = match (cast.is_me(carrier.id), carrier.to_door) {
        (true, 0) => "you have the code, at your door. 'api' delivers it!".into(),
        (true, left) => format!("you have the code, {} from your door.", moves(left)),
        (false, 0) => format!("{name} has the code{from_me}, and can deliver!"),
        (false, left) => format!("{name} has the code{from_me}, {left} from their door."),
    };
    cast.sentence(carrier.id, text)
}

/// `north (orc 70%)`. With no map to show it, all else that is there is named too.
fn way(cast: Cast, choice: &Choice, standing: Order, has_map: bool) -> String {
    let Some(cave) = cast.scene.cave(choice.cave) else { return choice.way.to_string() };
    let odds = choice.odds.as_ref().and_then(|odds| odds.get(standing.fighter.as_str()));
    let mut notes =
        Vec::from_iter(odds.zip(cave.living()).map(|(odds, foe)| format!("{} {odds}%", foe.kind)));
    if !has_map && matches!(choice.way, Way::Go(_)) {
        // The creature comes first, and is named already.
        notes.extend(contents(cast, cave).into_iter().skip(notes.len()));
    }
    if cast.scene.forges.contains(&choice.cave) && !notes.iter().any(|note| note == "forge") {
        notes.push(if cave.known { "forge" } else { "unknown forge" }.into());
    }
    if notes.is_empty() {
        choice.way.to_string()
    } else {
        format!("{} ({})", choice.way, notes.join(", "))
    }
}
