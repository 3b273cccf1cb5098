//! A place in a race, or at a table, comes along when a guest signs in.

use super::*;
use crate::harness::PASSWORD;

#[test]
fn an_owner_and_a_racer_sign_in_at_a_gathering_and_race_as_their_accounts() {
    for terms in ["zero square", "zero square referee"] {
        let server = server();
        server.account("teacher");
        let mut bots = [server.bot(), server.bot_named("bo")];
        gather(&mut bots, terms);
        let [owner, bo] = &mut bots;
        owner.does("login teacher");
        assert_eq!(owner.is_refused("a wrong one", "bad_login").prompt, "wait");
        assert_eq!(owner.does_all(["login teacher", PASSWORD]).prompt, "wait");
        assert_eq!(bo.does_all(["register Bo", PASSWORD, PASSWORD]).prompt, "wait");
        bo.is_refused("start", "not_owner");

        start(&mut bots);
        bots[1].does(WIN);
        let race = standings(&mut bots[0]);
        assert_eq!(race["owner"], "teacher");
        assert_eq!(
            json!([race["standings"][0]["player"], race["standings"][0]["account"]]),
            json!(["Bo", true])
        );
    }
}

#[test]
fn a_race_that_starts_while_a_racer_types_their_password_is_played_by_the_account() {
    let server = server();
    server.account("ada");
    let mut bots = [server.bot(), server.bot()];
    gather(&mut bots, "zero square referee");
    let [referee, racer] = &mut bots;
    racer.does("login ada");
    referee.does("start");
    assert_eq!(racer.does(PASSWORD).prompt, "zero");
    racer.does(WIN);
    assert_eq!(column(&result(referee), "player"), json!(["ada"]));
    assert_eq!(racer.does("history").info("history")["games"][0]["race"], 1);
}

#[test]
fn a_guests_unfinished_games_turn_private_as_they_pass_to_a_private_account() {
    let server = server();
    server.account("ada").does("private on");
    let mut guest = server.bot();
    guest.does_all(["zero square", "leave", "race zero square open", "start", "leave"]);
    guest.does_all(["login ada", PASSWORD]);
    let mut stranger = server.bot();
    for game in [1, 3] {
        guest.does(&format!("resume {game}"));
        stranger.is_refused(&format!("watch {game}"), "not_found");
        guest.does("leave");
    }
}

#[test]
fn someone_who_was_in_twice_has_one_place_after_signing_in() {
    let server = server();
    let mut bots = [server.bot_named("owner"), server.account("ada"), server.bot()];
    gather(&mut bots, "zero square");
    assert_eq!(bots[2].does_all(["login ada", PASSWORD]).prompt, "wait");
    assert_eq!(column(&standings(&mut bots[0]), "player"), json!(["owner", "ada"]));
}

#[test]
fn a_seat_at_a_table_that_is_gathering_comes_along_too() {
    for (opening, prompt) in [("invite", ["fight", "way"]), ("rivals", ["order", "order"])] {
        let server = server();
        server.account("ada");
        let (mut owner, mut friend) = (server.bot(), server.bot_named("bo"));
        owner.does(opening);
        friend.does("join 1 elf");
        assert_eq!(owner.does_all(["login ada", PASSWORD]).prompt, "wait");
        assert_eq!(owner.scene["players"], json!(["ada", "bo"]));
        assert!(prompt.contains(&&*owner.does("start").prompt));
    }
}
