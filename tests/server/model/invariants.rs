//! What must hold after every action.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::snapshot::Snapshot;
use super::world::{CLIENTS, PlayerId, World};
use crate::storage::column;

pub(super) fn check(world: &mut World, before: &Snapshot) {
    // Everyone reads their news, and is taken wherever it leads.
    for who in 0..CLIENTS {
        world.asks(who, "look");
    }
    let after = &world.snapshot();
    no_one_loses_a_game_or_a_password(world, before, after);
    a_race_has_one_owner(world, before, after);
    a_race_has_one_row_for_each_racer_and_round(world, before, after);
    no_one_loses_points_or_waits_for_a_race_that_is_over(world, before, after);
    the_screens_agree_with_the_store(world, after);
    nothing_private_is_shown(world, before, after);
    world.merged = None;
    world.deleted = None;
}

/// Whether the latest action leaves what was `was`'s with `now`.
fn is_the_same_person(world: &World, was: PlayerId, now: PlayerId) -> bool {
    was == now || world.merged == Some((was, now))
}

fn no_one_loses_a_game_or_a_password(world: &World, before: &Snapshot, after: &Snapshot) {
    for (id, person) in &world.people {
        let stored = &after.players[id];
        assert_eq!(Some(&stored.name), person.names.last());
        assert_eq!(stored.password.is_some(), person.is_account);
        if let Some(password) = before.players.get(id).and_then(|it| it.password.as_ref()) {
            assert_eq!(stored.password.as_ref(), Some(password));
        }
    }
    for (id, was) in &before.games {
        let Some(now) = after.games.get(id) else {
            let is_deleted = Some(was.player) == world.deleted
                || before.players[&was.player].name == "[deleted]";
            assert!(is_deleted, "game {id} is lost");
            continue;
        };
        assert!(is_the_same_person(world, was.player, now.player), "game {id} changed hands");
        if was.outcome.is_some() {
            assert_eq!((&was.outcome, was.score), (&now.outcome, now.score), "game {id}");
        }
    }
}

fn a_race_has_one_owner(world: &World, before: &Snapshot, after: &Snapshot) {
    for (&id, race) in &after.races {
        let is_racing = after.racers_of(id).any(|racer| racer.player == race.owner);
        assert_eq!(is_racing, !race.refereed, "the owner of race {id}");
    }
    for (id, was) in before.races.iter().filter(|(_, race)| Some(race.owner) != world.deleted) {
        // Only an owner who races can hand a race on, and only before its start.
        if let Some(now) = after.races.get(id)
            && (was.refereed || was.round > 0)
        {
            assert!(is_the_same_person(world, was.owner, now.owner), "race {id} changed hands");
        }
    }
}

fn a_race_has_one_row_for_each_racer_and_round(world: &World, before: &Snapshot, after: &Snapshot) {
    let mut rows = BTreeSet::new();
    for (id, game) in after.games.iter().filter(|(_, game)| game.race.is_some()) {
        assert!(game.replaced || rows.insert((game.race, game.round, game.player)), "game {id}");
        assert!(!game.replaced || game.score.is_none(), "game {id} had a result, and was replaced");
    }
    for racer in &after.racers {
        let Some(game) = racer.game.map(|game| &after.games[&game]) else { continue };
        assert_eq!((game.player, game.round), (racer.player, Some(after.races[&racer.race].round)));
        let was_in = before
            .racers_of(racer.race)
            .any(|was| is_the_same_person(world, was.player, racer.player));
        if racer.removed && was_in && game.score.is_some() {
            assert!(after.races[&racer.race].refereed, "a racer removed a rival who had a result");
        }
    }
}

fn no_one_loses_points_or_waits_for_a_race_that_is_over(
    world: &World,
    before: &Snapshot,
    after: &Snapshot,
) {
    for was in before.racers.iter().filter(|it| it.points > 0 && Some(it.player) != world.deleted) {
        let is_kept = after.racers.iter().any(|now| {
            now.race == was.race
                && is_the_same_person(world, was.player, now.player)
                && now.points >= was.points
        });
        assert!(is_kept || before.players[&was.player].name == "[deleted]", "{was:?} lost points");
    }
    for racer in after.racers.iter().filter(|it| it.game.is_none() && !it.sat_out && !it.removed) {
        assert_ne!(after.stage(racer.race), "over", "{racer:?}");
    }
}

fn the_screens_agree_with_the_store(world: &mut World, stored: &Snapshot) {
    for who in 0..CLIENTS {
        let name = world.asks(who, "name").info("name")["name"].clone();
        let client = &world.clients[who];
        assert_eq!(name, client.name);
        let player = client.player;
        match &*client.prompt {
            "zero" | "again" => {
                let game = &stored.games[&(client.bot.game() as i64)];
                assert!(game.player == player, "{who} plays {game:?}");
                assert!(game.outcome.is_none(), "{who} plays {game:?}");
            }
            "wait" => {
                // This is the copy in memory, where `standings` reads the store.
                let shown = world.asks(who, "look").info("race").clone();
                assert_standings(stored, &shown, Some(player));
            }
            "lobby" => {
                let history = world.asks(who, "history").info("history")["games"].clone();
                let own = stored.games.iter().rev().filter(|(_, game)| game.player == player);
                assert_eq!(
                    column(&history, "game"),
                    json!(Vec::from_iter(own.map(|(id, _)| id).take(20)))
                );
            }
            _ => {}
        }
    }
    for (id, race) in stored.races.iter().rev().take(3) {
        let reply = world.stranger.types(&format!("standings {id}"));
        if stored.players[&race.owner].private {
            assert_eq!(reply.error_code(), Some("not_found"));
        } else {
            assert_standings(stored, reply.info("race"), None);
        }
        assert_no_deleted_name(world, &reply.objects);
    }
    let scores = world.stranger.does("scores square").info("scores").clone();
    let rows = scores["scores"].as_array().unwrap();
    for row in rows {
        let game = &stored.games[&row["game"].as_i64().unwrap()];
        assert!(!game.private, "{row}");
        assert!(json!(game.score) == row["score"], "{row}");
        let better = BTreeSet::from_iter(
            rows.iter().map(|it| it["score"].as_u64()).filter(|&it| it < row["score"].as_u64()),
        );
        assert_eq!(row["rank"], better.len() + 1);
    }
    let in_spread =
        scores["spread"].as_array().unwrap().iter().map(|it| it["players"].as_u64().unwrap());
    assert_eq!(in_spread.sum::<u64>(), rows.len() as u64);
    assert_no_deleted_name(world, &[scores]);
}

/// `insider` is the viewer, if they must be in the race.
fn assert_standings(stored: &Snapshot, shown: &Value, insider: Option<PlayerId>) {
    let id = shown["race"].as_i64().unwrap();
    assert_eq!(shown["stage"], stored.stage(id), "race {id}");
    if let Some(player) = insider {
        let is_in =
            stored.races[&id].owner == player || stored.racers_of(id).any(|it| it.player == player);
        assert!(is_in, "{player} waits at race {id}, and is not in it");
    }
    let visible =
        stored.racers_of(id).filter(|racer| insider.is_some() || !stored.is_hidden(racer));
    let mut expected: Vec<_> = visible
        .map(|it| (it.game, it.game.and_then(|game| stored.games[&game].outcome.clone())))
        .collect();
    let row = |it: &Value| {
        let game = it["game"].as_i64();
        (game, game.and(it["outcome"].as_str().map(String::from)))
    };
    let mut rows: Vec<_> = shown["standings"].as_array().unwrap().iter().map(row).collect();
    expected.sort();
    rows.sort();
    assert_eq!(rows, expected, "race {id}");
}

fn nothing_private_is_shown(world: &mut World, before: &Snapshot, after: &Snapshot) {
    for (id, game) in after.games.iter().filter(|(_, game)| game.outcome.is_none()) {
        assert_eq!(game.private, after.players[&game.player].private, "game {id}");
    }
    for who in 0..CLIENTS {
        let received = std::mem::take(&mut world.clients[who].received);
        let viewer = world.clients[who].player;
        for object in received.iter().filter(|it| it["type"] == "scene" || it["type"] == "event") {
            let game = object["game"].as_i64().unwrap();
            // One that has only just closed may have been sent a moment before.
            let was_open = before.games.contains_key(&game) && !before.keeps_from(viewer, game);
            let was_own = before
                .games
                .get(&game)
                .is_some_and(|it| is_the_same_person(world, it.player, viewer));
            assert!(
                was_open || was_own || !after.keeps_from(viewer, game),
                "{who} was shown {object}"
            );
        }
        assert_no_deleted_name(world, &received);
    }
    let lists = ["who", "games"].map(|line| world.stranger.does(line).info(line).clone());
    for person in lists[0]["people"].as_array().unwrap() {
        let Some(id) = person["game"].as_i64() else { continue };
        assert!(!after.keeps_from(0, id), "{person}");
        let is_them = |player: PlayerId| after.players[&player].name == person["name"];
        assert!(
            !after.racers_of(id).any(|it| is_them(it.player) && after.is_hidden(it)),
            "{person}"
        );
    }
    for game in lists[1]["games"].as_array().unwrap() {
        let id = game["game"].as_i64().unwrap();
        let is_a_private_race =
            after.races.get(&id).is_some_and(|race| after.players[&race.owner].private);
        assert!(!after.keeps_from(0, id), "{game}");
        assert!(!is_a_private_race, "{game}");
    }
    assert_no_deleted_name(world, &lists);
}

fn assert_no_deleted_name(world: &World, objects: &[Value]) {
    for name in &world.deleted_names {
        assert!(
            !objects.iter().any(|object| object.to_string().contains(name)),
            "{name} in {objects:?}"
        );
    }
}
