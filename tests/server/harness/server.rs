//! The server as a child process.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{Bot, Client, PASSWORD, TIMEOUT};
use super::{ChildExt, CommandExt};

/// A program that is, or runs, the binary. Whoever runs the tests may have variables that name their
/// real server's data or domain.
pub(crate) fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name == "RUST_LOG" || name.as_encoded_bytes().starts_with(b"QUESTLINE_") {
            command.env_remove(name);
        }
    }
    command
}

/// The binary, run in `folder`.
pub(crate) fn questline(folder: &Path) -> Command {
    let mut command = isolated(env!("CARGO_BIN_EXE_questline"));
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// A server's folder and limits, before it starts.
pub(crate) struct Setup {
    folder: TempDir,
    keys: toml::Table,
    limits: toml::Table,
    /// Variables and a command that the server is run through, as `env` takes them.
    wrapper: &'static [&'static str],
}

pub(crate) struct Server {
    pub address: SocketAddr,
    pub web: SocketAddr,
    /// What it printed as it started, on loopback.
    pub ways_in: Vec<String>,
    child: Child,
    log: Arc<(Mutex<String>, Condvar)>,
    setup: Setup,
}

impl Setup {
    /// Tests type faster than people, so the pace of lines starts lifted.
    pub(crate) fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            keys: toml::Table::new(),
            limits: toml::Table::new(),
            wrapper: &[],
        }
        .key("listen", "127.0.0.1:0")
        .limit("lines_per_second", 0)
    }

    pub(crate) fn limit(mut self, key: &str, value: impl Into<toml::Value>) -> Self {
        self.limits.insert(key.into(), value.into());
        self
    }

    pub(crate) fn through(self, wrapper: &'static [&'static str]) -> Self {
        Self { wrapper, ..self }
    }

    /// A key at the top of the config.
    pub(crate) fn key(mut self, key: &str, value: impl Into<toml::Value>) -> Self {
        self.keys.insert(key.into(), value.into());
        self
    }

    /// Writes a file such as `labyrinths/maze.txt`.
    pub(crate) fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn with_config(self) -> Self {
        let config = format!("{}[limits]\n{}", self.keys, self.limits);
        self.file("questline.toml", config)
    }

    fn command(&self) -> Command {
        let mut command = isolated("env");
        command.args(self.wrapper).arg(env!("CARGO_BIN_EXE_questline"));
        command.args(["--config", "questline.toml"]).current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// The folder that the server will run in.
    pub(crate) fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join(inside)
    }

    /// Starts a server, and kills it as soon as `file` has `bytes`, whether or not it is listening yet.
    pub(crate) fn crash_once_written(self, file: &str, bytes: u64) -> Self {
        let setup = self.with_config();
        let file = setup.path(file);
        let is_written = || file.metadata().is_ok_and(|file| file.len() >= bytes);
        let mut child =
            setup.command().stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let began = Instant::now();
        // A commit's writes are over in less time than the shortest sleep.
        while !is_written() && began.elapsed() < TIMEOUT && child.try_wait().unwrap().is_none() {
            std::hint::spin_loop();
        }
        child.kill().unwrap();
        let output = child.output_in_time();
        assert!(is_written(), "{} never had {bytes} bytes: {output:?}", file.display());
        setup
    }

    pub(crate) fn start(self) -> Server {
        let setup = self.with_config();
        let log = Arc::default();
        let (child, ways_in) = launch(&setup, &log);
        let [address, web] = addresses(&ways_in);
        Server { address, web, ways_in, child, log, setup }
    }
}

fn launch(setup: &Setup, log: &Arc<(Mutex<String>, Condvar)>) -> (Child, Vec<String>) {
    let mut child = setup.command().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (stderr, log) = (child.stderr.take().unwrap(), Arc::clone(log));
    let logger = std::thread::spawn(move || {
        for line in BufReader::new(stderr).lines().map_while(Result::ok) {
            *log.0.lock().unwrap() += &(line + "\n");
            log.1.notify_all();
        }
        log
    });
    let lines = child.take_stdout().lines().map(Result::unwrap);
    let ways_in: Vec<String> = lines.take_while(|line| !line.starts_with("To let other")).collect();
    if !ways_in.first().is_some_and(|first| first.starts_with("listening on ")) {
        child.wait_in_time();
        panic!("the server did not start:\n{}", logger.join().unwrap().0.lock().unwrap());
    }
    (child, ways_in)
}

fn address_of(way: &str, ways_in: &[String]) -> Option<SocketAddr> {
    let place = ways_in.iter().find_map(|line| line.strip_prefix(&format!("{way} on ")))?;
    place.trim_end_matches('/').rsplit('/').next()?.parse().ok()
}

/// For terminals and for browsers. Without the web feature, no test asks for the second.
fn addresses(ways_in: &[String]) -> [SocketAddr; 2] {
    let address = address_of("listening", ways_in).unwrap();
    [address, address_of("web", ways_in).unwrap_or(address)]
}

impl Server {
    pub(crate) fn start() -> Self {
        Setup::new().start()
    }

    /// Where `watch` waits for a person's game, and no quest of the house's takes an id.
    pub(crate) fn without_house() -> Self {
        Setup::new().key("house", false).start()
    }

    /// Where a way in such as `ssh` is.
    pub(crate) fn address_of(&self, way: &str) -> SocketAddr {
        address_of(way, &self.ways_in).unwrap()
    }

    /// A person with netcat, who has read the banner.
    pub(crate) fn join(&self) -> Client {
        let mut client = Client::connect(self.address);
        client.read_to_prompt();
        client
    }

    pub(crate) fn bot(&self) -> Bot {
        Bot::new(self.join())
    }

    pub(crate) fn bot_named(&self, name: &str) -> Bot {
        let mut bot = self.bot();
        bot.does(&format!("name {name}"));
        bot
    }

    /// Registers `name` with `PASSWORD`.
    pub(crate) fn account(&self, name: &str) -> Bot {
        let mut bot = self.bot();
        bot.does_all([&format!("register {name}"), PASSWORD, PASSWORD]);
        bot
    }

    /// The folder that the server runs in. Its data is in `questline-data`.
    pub(crate) fn path(&self, inside: &str) -> PathBuf {
        self.setup.path(inside)
    }

    pub(crate) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub(crate) fn admin(&self, arguments: &[&str]) -> Output {
        questline(&self.path("")).arg("admin").args(arguments).run_in_time()
    }

    pub(crate) fn stop(&mut self, signal: Signal) -> ExitStatus {
        kill_process(self.pid(), signal).unwrap();
        self.child.wait_in_time()
    }

    /// Starts a stopped server again, in the same folder and on a new port.
    pub(crate) fn relaunch(&mut self) {
        (self.child, self.ways_in) = launch(&self.setup, &self.log);
        [self.address, self.web] = addresses(&self.ways_in);
    }

    /// For a client that comes back by itself.
    pub(crate) fn relaunch_on_the_same_port(&mut self) {
        let Setup { keys, limits, folder, .. } = &mut self.setup;
        keys.insert("listen".into(), self.address.to_string().into());
        keys.extend(["web", "ssh"].map(|way| (way.into(), "off".into())));
        fs::write(folder.path().join("questline.toml"), format!("{keys}[limits]\n{limits}"))
            .unwrap();
        self.relaunch();
    }

    pub(crate) fn crash_and_restart(&mut self) {
        self.stop(Signal::KILL);
        self.relaunch();
    }

    /// Waits until the log has `text`, and returns all of the log.
    #[track_caller]
    pub(crate) fn await_log(&self, text: &str) -> String {
        self.await_log_times(text, 1)
    }

    #[track_caller]
    pub(crate) fn await_log_times(&self, text: &str, times: usize) -> String {
        let (log, changed) = &*self.log;
        let lacks_it = |log: &mut String| log.matches(text).count() < times;
        let mut log =
            changed.wait_timeout_while(log.lock().unwrap(), TIMEOUT, lacks_it).unwrap().0.clone();
        assert!(!lacks_it(&mut log), "{text:?} was not logged {times} times:\n{log}");
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let log = self.log.0.lock().unwrap().clone();
        if std::thread::panicking() {
            eprintln!("the server's log:\n{log}");
        } else {
            assert!(!log.contains("panicked"), "the server panicked:\n{log}");
        }
    }
}
