//! Coming back as the same player: by a guest's code, or with an account.

mod codes;
mod identity;
mod passwords;
mod registering;
mod tokens;

use std::fs;

use crate::harness::{Bot, PASSWORD, Server};

/// A new connection that has typed a guest's code.
#[track_caller]
pub(crate) fn returning(server: &Server, code: &str) -> Bot {
    let mut bot = server.bot();
    bot.does(&format!("resume {code}"));
    bot
}

#[track_caller]
pub(crate) fn logged_in(server: &Server, name: &str) -> Bot {
    let mut bot = server.bot();
    bot.does_all([&format!("login {name}"), PASSWORD]);
    bot
}

#[track_caller]
fn name_of(bot: &mut Bot) -> String {
    bot.does("name").info("name")["name"].as_str().unwrap().into()
}

/// All of the log so far, and all that is in the data folder.
fn everything_written(server: &Server) -> String {
    server.bot_named("last").client.send("quit\n");
    let mut written = server.await_log(r#"player="last""#);
    for file in fs::read_dir(server.path("questline-data")).unwrap() {
        written += &String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap());
    }
    written
}
