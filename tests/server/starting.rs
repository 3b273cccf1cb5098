//! Starting and stopping the server: its flags, its config file, its folders and its logs.

use std::fs;
use std::io::BufRead;
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;
use tempfile::TempDir;

use crate::harness::{ChildExt, CommandExt};
use crate::harness::{Client, GAME01, Server, Setup, assert_has, questline};

/// A server started by hand, with its address and its first line for players.
struct Started(Child, SocketAddr, String);

impl Started {
    fn with(folder: &TempDir, arguments: &[&str]) -> Self {
        let mut command = questline(folder.path());
        let mut child =
            command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = child.take_stdout().lines().map(Result::unwrap);
        let address = lines.next().unwrap().strip_prefix("listening on ").unwrap().parse().unwrap();
        Self(child, address, lines.find(|line| !line.contains(" on ")).unwrap())
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait_in_time();
    }
}

#[track_caller]
fn fails(folder: &TempDir, arguments: &[&str], status: i32, advice: &str) {
    let output = questline(folder.path()).args(arguments).run_in_time();
    assert_has(&String::from_utf8_lossy(&output.stderr), advice);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &b""[..]));
}

#[test]
fn it_serves_both_games_from_an_empty_folder_and_says_how_to_connect() {
    let folder = TempDir::new().unwrap();
    let server = Started::with(&folder, &["serve", "--listen", "127.0.0.1:0"]);
    assert_has(&server.2, &format!("nc 127.0.0.1 {}", server.1.port()));
    let mut player = Client::connect(server.1);
    player.read_to_prompt();
    assert!(player.types("quest").ends_with("party> "));
    player.types("leave");
    assert!(player.types("zero").ends_with("zero> "));
}

#[test]
fn it_listens_on_ipv6_where_the_machine_has_it() {
    let folder = TempDir::new().unwrap();
    if TcpListener::bind("[::1]:0").is_err() {
        return fails(&folder, &["--listen", "[::1]:0"], 1, "an address of this machine");
    }
    let server = Started::with(&folder, &["--listen", "[::1]:0"]);
    assert_has(&Client::connect(server.1).read_to_prompt(), "Questline");
}

#[test]
fn flags_win_over_the_config_file_which_is_read_only_when_named() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("questline.toml"), "not a config file").unwrap();
    let config = "\u{feff}listen = '127.0.0.1:0'\r\ndata_dir = 'from-file'\r\n";
    fs::write(folder.path().join("mine.toml"), config).unwrap();
    let _unnamed = Started::with(&folder, &["--listen", "127.0.0.1:0"]);
    let _flagged = Started::with(&folder, &["--config", "mine.toml", "--data-dir", "from-flag"]);
    let exists =
        ["questline-data", "from-flag", "from-file"].map(|name| folder.path().join(name).exists());
    assert_eq!(exists, [true, true, false]);
}

#[test]
fn a_bad_config_file_stops_the_start_with_its_line() {
    let folder = TempDir::new().unwrap();
    for (config, cause) in [
        ("\nlisen = '127.0.0.1:0'", "bad.toml:2: unknown field `lisen`"),
        ("[limits]\n\nconnections = -1", "bad.toml:3: this takes a whole number"),
        ("[limits]\nidle_minutes = 'long'", "bad.toml:2: this takes a number"),
        ("[limits]\nturn_seconds = nan", "bad.toml:2: this takes a number"),
        ("listen = 'everywhere'", "bad.toml:1: give an address and a port"),
    ] {
        fs::write(folder.path().join("bad.toml"), config).unwrap();
        fails(&folder, &["--config", "bad.toml"], 1, cause);
    }
    fails(&folder, &["--config", "none.toml"], 1, "cannot read none.toml");
}

#[test]
fn a_start_that_cannot_work_says_what_to_do() {
    let folder = TempDir::new().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    fails(
        &folder,
        &["--listen", &taken.local_addr().unwrap().to_string()],
        1,
        "choose another port",
    );
    fs::write(folder.path().join("file"), "").unwrap();
    fails(
        &folder,
        &["--listen", "127.0.0.1:0", "--data-dir", "file/data"],
        1,
        "choose another with --data-dir",
    );
    fails(&folder, &["--listen", "4000"], 2, "such as 0.0.0.0:4000");
    fails(&folder, &["srve"], 2, "'serve'");
}

#[test]
fn the_folders_add_to_the_built_in_games_and_a_bad_file_is_skipped() {
    let server = Setup::new()
        .file("labyrinths/Ma Grotte é.csv", "7;0;100;0;0\n")
        .file("labyrinths/CELLAR.txt", "9,100,0,0,0\n")
        .file("labyrinths/broken.txt", "1,0,100,0,0\n2,0,0\n")
        .file("boards/notes.md", "no board")
        .start();
    server.await_log("broken.txt:2");
    let mut bot = server.bot();
    for (line, first_cave) in [("quest ma grotte É seed 1", 7), ("quest", 9), ("quest Barrow", 1)]
    {
        bot.does_all([line, "none"]);
        assert_eq!(bot.scene["cave"], first_cave);
        bot.types("resign");
    }
    bot.is_refused("quest broken", "not_found");
}

#[test]
fn a_stop_tells_everyone() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut server = Server::start();
        let mut clients = ["zero", "watch", "who"].map(|line| {
            let mut client = server.join();
            client.types(line);
            client
        });
        let stopped = std::thread::scope(|scope| {
            let stopping = scope.spawn(|| server.stop(signal));
            assert_has(
                &clients[0].read_to_end(),
                "The server is stopping. Your game is saved: 'resume ",
            );
            clients
                .into_iter()
                .skip(1)
                .for_each(|mut client| assert_has(&client.read_to_end(), "stopping"));
            stopping.join().unwrap()
        });
        assert!(stopped.success());
    }
}

#[test]
fn the_log_has_a_line_for_each_arrival_finished_game_refusal_and_departure() {
    let server = Setup::new().limit("connections", 1).start();
    let mut player = server.bot_named("ada");
    player.does_all(["zero"].into_iter().chain(GAME01));
    Client::connect(server.address).read_to_end();
    player.client.send("quit\n");
    let log = server.await_log(" left ");
    let lines: Vec<&str> = log.lines().skip_while(|line| !line.contains("arrived")).collect();
    let wanted = [
        "arrived",
        "renamed address=127.0.0.1 was=\"guest1\" player=\"ada\"",
        "finished game=1 kind=zero name=\"game01\" players=\"ada\" outcome=\"won\"",
        "refused",
        "player=\"ada\" why=\"quit\"",
    ];
    assert_eq!(lines.len(), wanted.len(), "{log}");
    lines.iter().zip(wanted).for_each(|(line, wanted)| assert_has(line, wanted));
}

#[test]
fn help_has_examples_and_version_has_the_version() {
    let folder = TempDir::new().unwrap();
    let printed =
        |flag| String::from_utf8(questline(folder.path()).arg(flag).run_in_time().stdout).unwrap();
    assert_eq!(printed("--version"), format!("questline {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&printed("--help"), "questline --listen 0.0.0.0:4000");
}

#[test_with::executable("systemd-analyze")]
#[test]
fn systemd_accepts_the_unit() {
    let folder = TempDir::new().unwrap();
    let unit = include_str!("../../config/questline.service");
    let unit = unit
        .replace("ExecStart=questline", &format!("ExecStart={}", env!("CARGO_BIN_EXE_questline")));
    let path = folder.path().join("questline.service");
    fs::write(&path, unit).unwrap();
    let verdict = Command::new("systemd-analyze").arg("verify").arg(path).run_in_time();
    let complaints = String::from_utf8_lossy(&verdict.stderr);
    assert!(verdict.status.success(), "{complaints}");
    assert!(!complaints.contains("questline"), "{complaints}");
}
