//! Watching, and the lists of who and what is here.

use std::sync::Arc;

use games::words::{nearest, quote};
use games::{Course, spec};
use protocol::{Code, Kind, Phase, Refusal, Topic};

use super::{Target, recent, screens};
use crate::ids::GameId;
use crate::names::split_owner;
use crate::session::{Args, Client, CommandResult, Place, Watching, enter, strip_last_word};
use crate::table::Record;
use crate::{crowd, history, race};

pub(crate) async fn watch(client: &mut Client, args: Args<'_>) -> CommandResult {
    let stepwise = strip_last_word(args.text, "steps");
    if let Ok(id) = stepwise.unwrap_or(args.text).parse() {
        return watch_by_id(client, GameId(id), stepwise.is_some()).await;
    }
    let target = target_called(client, args.text).await?;
    if let Target::Course(_, name) = &target
        && client.app.identities.online.find(name).is_some()
    {
        let text = format!("This follows the labyrinth. 'watch player {name}' follows the player.");
        client.out.tell(Topic::Lobby, text);
    }
    if let Target::Player(player) = target
        && client.app.watch.listing.table_of(player).is_none()
        && let Some(live) = client.app.watch.listing.race_of(player, &client.viewer())
    {
        let me = client.me.id();
        let race = live.race().seen_by(me);
        race::screens::draw_whereabouts(&mut client.out, &race, player);
        if !client.out.style.json {
            enter::race(client, &live, false);
            return Ok(());
        }
        // A bot that follows a player counts on being taken to their next game.
        race::screens::draw_standings(&mut client.out, &race, me, None);
    }
    client.go(Place::Watching(Watching::following(&client.app, &client.me, target)));
    Ok(())
}

/// `by_steps` is for a game that turns out to be over, as in `replay`.
async fn watch_by_id(client: &mut Client, id: GameId, by_steps: bool) -> CommandResult {
    let viewer = client.viewer();
    if let Some(table) = client.app.tables.get(id) {
        let watched = enter::watch(client, &table);
        if watched.is_ok() || !table.read(Record::is_over) {
            return watched;
        }
    } else if let Some(live) = client.app.races.load(client.payer(), id).await? {
        live.race().check_access(&viewer)?;
        enter::race(client, &live, false);
        return Ok(());
    }
    let playback = client.playback(id).await?;
    viewer.check_game(&playback.record)?;
    if playback.record.is_finished {
        return history::commands::replay::watch(client, playback, by_steps).await;
    }
    if !playback.record.header.mode.is_crowd() {
        return Err(id.not_live(false));
    }
    let table = client.app.tables.load(client.payer(), id).await?;
    enter::watch(client, &table.ok_or_else(|| id.not_found())?)
}

async fn target_called(client: &Client, name: &str) -> Result<Target, Refusal> {
    let courses = client.app.catalog.courses();
    let viewer = client.viewer();
    if matches!(name, "" | "*") {
        return Ok(Target::Anything);
    }
    if name.eq_ignore_ascii_case("house") {
        return crowd::commands::house(&client.app).map(|_| Target::House);
    }
    // A player may have the name of a board, but not of a submission.
    let is_followed =
        |course: &&Arc<Course>| course.kind() == Kind::Quest || split_owner(name).is_some();
    if let Some(course) =
        client.app.catalog.called(client.payer(), name).await?.iter().find(is_followed)
    {
        return Ok(Target::Course(course.kind(), course.name.clone()));
    }
    if let Ok(kind) = name.parse()
        && !spec(kind).is_scored()
    {
        return Ok(Target::Kind(kind));
    }
    // For a player who shares a labyrinth's name.
    let name = name.strip_prefix("player ").unwrap_or(name);
    let player = match client.find_player(name).await {
        Err(Refusal { code: Code::NotFound, .. }) => {
            let people = client.app.identities.online.chosen_names();
            let known = people.iter().map(String::as_str).chain(courses.names(Kind::Quest));
            return Err(Code::NotFound
                .because(format!("No player or labyrinth is called {}.", quote(name)))
                .suggest(nearest(name, known))
                .advise("Try 'games', 'who' or 'labyrinths'."));
        }
        found => found?,
    };
    if player.id == viewer.player {
        return Err(Code::Usage
            .because("That is you.")
            .advise("'who' lists others, and 'watch' alone finds a game."));
    }
    if viewer.is_blocked_by(player.id) {
        return Err(Code::Blocked
            .because(format!("{}'s games are closed to you.", player.name))
            .advise("'games' lists others."));
    }
    // A private game is passed over in silence, as if it were not there.
    let table = client.app.watch.listing.table_of(player.id);
    match table.map(|table| table.read(|record| viewer.check_game(record))) {
        Some(Err(refusal)) if refusal.code != Code::NotFound => Err(refusal),
        _ => Ok(Target::Player(player.id)),
    }
}

pub(crate) fn pace(client: &mut Client, args: Args) -> CommandResult {
    let on = args.on_or_off()?;
    client.wants_pace = Some(on);
    client.tell_table_its_pace();
    let text = if on {
        "Watched moves now come no faster than can be followed."
    } else {
        "Watched moves now come at once."
    };
    client.out.tell(Topic::Pace { on }, text);
    Ok(())
}

pub(crate) async fn games(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let games = page.of(client.app.watch.listing.games(&client.viewer()));
    // They cost a query, so a busy server and a program that polls by the page do without them.
    let mut recent = Vec::new();
    if args.text.is_empty() && !games.more {
        let viewer = client.viewer();
        recent = client.read(move |db| recent::worth_seeing(db, &viewer)).await?;
    }
    screens::draw_games(&mut client.out, &games, &recent, client.app.config.house);
    Ok(())
}

pub(crate) async fn who(client: &mut Client, args: Args<'_>) -> CommandResult {
    let page = args.page()?;
    let hosts = client.app.moderation.hosts(client.payer()).await?;
    let (people, total) = client.app.watch.listing.people(page.window(), &client.viewer(), &hosts);
    screens::draw_who(&mut client.out, &page.fill(people), total);
    Ok(())
}

/// Any id gets a link: who may see that game is decided when the link is opened.
pub(crate) async fn link(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (here, can_join) = match (client.place.showing(), client.place.attendance()) {
        (Some((entry, _)), _) => (Some(entry.scene.game), entry.scene.phase == Phase::Wait),
        (_, Some(attendance)) => (Some(attendance.race().id), !attendance.race().has_started()),
        _ => (None, false),
    };
    let mut named = None;
    if !args.text.is_empty() {
        let found = history::commands::named::game(client, args.text, |_| true).await?;
        named = Some(found.ok_or_else(|| history::commands::named::unknown(args.text, "game"))?);
    }
    let page = client.page_url.as_deref().unwrap_or_default();
    screens::draw_link(&mut client.out, page, named.or(here), can_join && named.is_none());
    Ok(())
}
