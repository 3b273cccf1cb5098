//! What the clients and the host do. An action may be refused, unless the model says that it cannot.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustix::process::Signal;

use super::snapshot::Snapshot;
use super::world::{CLIENTS, Client, Person, PlayerId, World, guest_number};
use crate::harness::PASSWORD;
use crate::races::{PLOD, WIN};
use crate::storage::printed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Register,
    LogIn,
    Resume,
    LogOut,
    Rename,
    Private,
    PlayAlone,
    Gather,
    Join,
    Leave,
    GoBack,
    Remove,
    Admit,
    Start,
    Clear,
    Resign,
    Finish,
    Rematch,
    Watch,
    Delete,
    DropLine,
    Restart,
}

/// Each with its weight.
pub(super) const ACTIONS: [(Action, u32); 22] = [
    (Action::Register, 2),
    (Action::LogIn, 5),
    (Action::Resume, 4),
    (Action::LogOut, 2),
    (Action::Rename, 2),
    (Action::Private, 3),
    (Action::PlayAlone, 2),
    (Action::Gather, 5),
    (Action::Join, 20),
    (Action::Leave, 7),
    (Action::GoBack, 6),
    (Action::Remove, 7),
    (Action::Admit, 7),
    (Action::Start, 8),
    (Action::Clear, 14),
    (Action::Resign, 3),
    (Action::Finish, 4),
    (Action::Rematch, 8),
    (Action::Watch, 8),
    (Action::Delete, 1),
    (Action::DropLine, 2),
    (Action::Restart, 1),
];

impl Action {
    /// Returns whether the server accepted it.
    pub(super) fn perform(self, world: &mut World, stored: &Snapshot, who: usize) -> bool {
        let dice = &mut world.dice;
        // The latest races are the ones that most can happen to.
        let race = stored.races.keys().rev().take(2).choose(dice).copied().unwrap_or(0);
        let someone = world.clients.choose(dice).unwrap().name.clone();
        let owner = world.clients[who].player;
        let racers = stored
            .racers
            .iter()
            .filter(|it| stored.races[&it.race].owner == owner && it.player != owner);
        let racer = racers.filter(|it| it.removed == (self == Self::Admit)).choose(dice);
        let racer = racer.map_or(someone.clone(), |it| stored.players[&it.player].name.clone());
        let line = match self {
            Self::Register => return register(world, who),
            Self::LogIn => return sign_in(world, who, true),
            Self::Resume => return sign_in(world, who, false),
            Self::LogOut => return log_out(world, who),
            Self::Rename => return rename(world, who),
            Self::Clear => return clear(world, who),
            Self::Delete => return delete(world),
            Self::DropLine => {
                world.reconnect(who);
                return true;
            }
            Self::Restart => {
                world.server.stop(*[Signal::KILL, Signal::TERM].choose(dice).unwrap());
                world.relaunch();
                return true;
            }
            Self::Private => format!("private {}", ["on", "off"].choose(dice).unwrap()),
            Self::PlayAlone => "zero square".into(),
            Self::Gather => {
                let options = [" open", " referee"].map(|it| if dice.random() { it } else { "" });
                let rounds = ["", "", " rounds 2", " rounds 3"].choose(dice).unwrap();
                format!("race zero square{}{rounds}", options.concat())
            }
            Self::Join => format!("join {race}"),
            Self::Leave => "leave".into(),
            Self::GoBack => "resume".into(),
            Self::Remove => format!("remove {racer}"),
            Self::Admit => format!("admit {racer}"),
            Self::Start => "start".into(),
            Self::Resign => "resign".into(),
            Self::Finish => "finish".into(),
            Self::Rematch => "rematch".into(),
            Self::Watch => {
                let game = stored.games.keys().rev().take(4).choose(dice).unwrap_or(&0);
                let lines = [
                    format!("watch {race}"),
                    format!("watch {game}"),
                    format!("watch {someone}"),
                    format!("replay {game}"),
                    "watch".into(),
                ];
                lines.choose(dice).unwrap().clone()
            }
        };
        world.types(who, &line)
    }

    /// Mostly one for whom it could work. `None` if it is better left for later.
    pub(super) fn choose_client(self, world: &mut World, stored: &Snapshot) -> Option<usize> {
        if world.dice.random_bool(0.1) {
            return Some(world.dice.random_range(0..CLIENTS));
        }
        let suited: Vec<usize> =
            (0..CLIENTS).filter(|&who| self.suits(world, stored, who)).collect();
        suited.choose(&mut world.dice).copied()
    }

    fn suits(self, world: &World, stored: &Snapshot, who: usize) -> bool {
        let Client { player, prompt, .. } = &world.clients[who];
        let runs_a_race = |stages: &[&str]| {
            stored
                .races
                .iter()
                .any(|(&id, race)| race.owner == *player && stages.contains(&stored.stage(id)))
        };
        let has_raced = |is_done| {
            stored.games.values().any(|it| {
                it.player == *player && it.race.is_some() && it.outcome.is_some() == is_done
            })
        };
        let is_any_open = stored.races.keys().any(|&id| stored.stage(id) != "over");
        let is_in_lobby = prompt == "lobby";
        match self {
            Self::Remove | Self::Admit => runs_a_race(&["gathering", "running", "between"]),
            Self::Start => runs_a_race(&["gathering", "between"]),
            Self::Finish => runs_a_race(&["running", "between"]),
            Self::Clear => prompt == "zero",
            Self::Leave | Self::Resign => !is_in_lobby,
            Self::Gather | Self::PlayAlone => is_in_lobby,
            Self::Join => is_any_open && (is_in_lobby || prompt == "watch"),
            Self::Watch => is_in_lobby || prompt == "watch",
            Self::GoBack => {
                is_in_lobby && (has_raced(false) || runs_a_race(&["gathering", "between"]))
            }
            Self::Rematch => is_in_lobby && has_raced(true),
            Self::LogOut => is_in_lobby && is_account(world, who),
            Self::Register | Self::LogIn => may_sign_in(world, who),
            Self::Resume => is_in_lobby,
            Self::Rename | Self::Private | Self::Delete | Self::DropLine | Self::Restart => true,
        }
    }
}

fn is_account(world: &World, who: usize) -> bool {
    world.people.get(&world.clients[who].player).is_some_and(|person| person.is_account)
}

/// Whether a client is where signing in must work.
fn may_sign_in(world: &World, who: usize) -> bool {
    !is_account(world, who) && ["lobby", "wait"].contains(&&*world.clients[who].prompt)
}

fn take_name(world: &mut World, who: usize, name: String) {
    let client = &mut world.clients[who];
    if let Some(person) = world.people.get_mut(&client.player) {
        person.names.push(name.clone());
    }
    client.name = name;
}

fn register(world: &mut World, who: usize) -> bool {
    let must_work = may_sign_in(world, who);
    let name = world.new_name();
    world.types(who, &format!("register {name}"));
    world.types(who, PASSWORD);
    if !world.types(who, PASSWORD) {
        assert!(!must_work, "a guest could not register");
        return false;
    }
    let token = world.asks(who, "token").info("token")["token"].as_str().unwrap().into();
    let person = world.people.entry(world.clients[who].player).or_default();
    *person = Person { is_account: true, secret: token, ..person.clone() };
    take_name(world, who, name);
    true
}

fn sign_in(world: &mut World, who: usize, to_an_account: bool) -> bool {
    let candidates = world.people.iter().filter(|(_, person)| person.is_account == to_an_account);
    let Some((&id, person)) = candidates.choose(&mut world.dice) else { return false };
    let Person { names, secret, .. } = person.clone();
    let name = names.last().unwrap();
    let was = world.clients[who].player;
    let was_an_account = is_account(world, who);
    let mut must_work = may_sign_in(world, who);
    let has_worked = if to_an_account && (secret.is_empty() || world.dice.random_bool(0.3)) {
        world.types(who, &format!("login {name}"));
        world.types(who, PASSWORD)
    } else if to_an_account {
        world.types(who, &format!("token {secret}"))
    } else {
        must_work &= world.clients[who].prompt == "lobby";
        world.types(who, &format!("resume {secret}"))
    };
    assert!(!(has_worked && was_an_account), "an account became someone else");
    assert!(has_worked || !must_work, "{name} could not come back");
    if !has_worked {
        return false;
    }
    world.reconnect_all_who_were(id, Some(who));
    world.clients[who].player = id;
    world.clients[who].name = name.clone();
    if to_an_account {
        world.merged = Some((was, id));
        world.people.remove(&was);
    }
    true
}

fn log_out(world: &mut World, who: usize) -> bool {
    let was = world.clients[who].player;
    if !world.types(who, "logout") {
        return false;
    }
    // The token may have been this connection's, which has now ended it.
    world.people.get_mut(&was).unwrap().secret.clear();
    let name = world.asks(who, "name").info("name")["name"].as_str().unwrap().to_owned();
    world.clients[who].player = guest_number(&name);
    world.clients[who].name = name;
    true
}

fn rename(world: &mut World, who: usize) -> bool {
    let name = world.new_name();
    let has_worked = world.types(who, &format!("name {name}"));
    assert_eq!(has_worked, !is_account(world, who));
    if has_worked {
        take_name(world, who, name);
    }
    has_worked
}

/// Wins the board `square`, or clears it over its target. A later round's board is not known.
fn clear(world: &mut World, who: usize) -> bool {
    let client = &world.clients[who];
    if client.prompt != "zero" || client.bot.scene["name"] != "square" {
        return false;
    }
    if client.bot.scene["steps"] != 0 {
        world.types(who, "restart");
    }
    let moves: &[&str] = if world.dice.random_bool(0.7) { &[WIN] } else { &PLOD };
    moves.iter().all(|line| world.types(who, line))
}

fn delete(world: &mut World) -> bool {
    let Some(&id) = world.people.keys().choose(&mut world.dice) else { return false };
    let Person { names, .. } = world.people.remove(&id).unwrap();
    let is_running = world.dice.random_bool(0.25);
    world.transcript.push(format!("admin delete {names:?}, with the server running: {is_running}"));
    if !is_running {
        world.server.stop(Signal::KILL);
    }
    printed(world.server.admin(&["delete", names.last().unwrap(), "--yes"]));
    if is_running {
        world.reconnect_all_who_were(id, None);
    } else {
        world.relaunch();
    }
    mark_deleted(world, id, names);
    true
}

fn mark_deleted(world: &mut World, id: PlayerId, names: Vec<String>) {
    // What was on its way to them before the deletion may still have the name.
    for who in 0..CLIENTS {
        world.asks(who, "look");
        world.clients[who].received.clear();
    }
    world.deleted = Some(id);
    world.deleted_names.extend(names.into_iter().filter(|name| !name.starts_with("guest")));
}
