//! The notices of `admit` and `rematch` are no way round the limits on talk.

use super::*;

/// How many have come since this bot's last line.
fn invitations(bot: &mut Bot, occasion: &str) -> usize {
    bot.does("name").objects.iter().filter(|news| news["occasion"] == occasion).count()
}

#[test]
fn a_mute_and_chat_off_each_stop_a_notice_but_not_the_joining() {
    for is_muted in [true, false] {
        let server = server();
        let [mut pest, mut ada] = racing(&server, ["pest", "ada"], "zero square");
        ada.does("resign");
        if is_muted {
            let mut host = server.account("teacher");
            assert!(server.admin(&["grant", "teacher"]).status.success());
            host.does("mute pest");
        } else {
            ada.does("chat off");
        }
        pest.does_all(["resign", "rematch"]);
        assert_eq!(invitations(&mut ada, "rematch"), 0);
        pest.does_all(["start", "admit ada"]);
        assert_eq!(invitations(&mut ada, "admitted"), 0);
        assert_eq!(ada.does("join 4").prompt, "zero");
    }
}

#[test]
fn admitting_someone_who_never_asked_keeps_to_the_pace_of_talk() {
    let server = Setup::new().limit("chat_lines_per_minute", 1).start();
    let [mut pest, mut ada] = ["pest", "ada"].map(|name| server.bot_named(name));
    for _ in 0..15 {
        pest.does_all(["race zero", "admit ada", "leave"]);
    }
    assert!((1..=10).contains(&invitations(&mut ada, "admitted")));
}

#[test]
fn a_latecomer_with_chat_off_is_told_that_they_may_come_in() {
    let server = server();
    let [mut teacher] = racing(&server, ["teacher"], "zero square");
    let mut zoe = server.bot_named("zoe");
    zoe.does("chat off");
    zoe.is_refused("join 1", "not_open");
    teacher.does("admit zoe");
    assert_eq!(invitations(&mut zoe, "admitted"), 1);
    assert_eq!(zoe.does("join 1").prompt, "zero");
}
