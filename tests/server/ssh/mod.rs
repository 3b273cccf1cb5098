//! Real SSH clients, each with a home of its own in the server's folder.

mod keys;
mod playing;
mod refusals;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use crate::harness::Server;
use crate::harness::{ChildExt, CommandExt};

/// The call of an OpenSSH that reads no config, asks no agent, and has only the key `key`, if any.
fn ssh(server: &Server, key: Option<&str>) -> Vec<String> {
    let known_hosts = format!("UserKnownHostsFile={}", server.path("known_hosts").display());
    let identity = key.map_or("none".into(), |key| key_file(server, key));
    let options = [
        "StrictHostKeyChecking=accept-new",
        "HostKeyAlias=questline",
        "LogLevel=ERROR",
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        &known_hosts,
        &format!("IdentityFile={identity}"),
        &format!("Port={}", server.address_of("ssh").port()),
    ];
    let start = ["ssh", "-F", "none"].map(String::from);
    start.into_iter().chain(options.map(|option| format!("-o{option}"))).collect()
}

/// Makes the key if it is new. Its name begins with its kind, as in `rsa` or `ed25519-ada`.
fn key_file(server: &Server, name: &str) -> String {
    let path = server.path(name);
    if !path.exists() {
        let kind = name.split('-').next().unwrap();
        let made = Command::new("ssh-keygen")
            .args(["-q", "-N", "", "-t", kind, "-f"])
            .arg(&path)
            .run_in_time()
            .status;
        assert!(made.success());
    }
    path.display().to_string()
}

fn with(call: Vec<String>, more: &[&str]) -> Vec<String> {
    call.into_iter().chain(more.iter().map(|&word| word.into())).collect()
}

/// Runs `call` to its end, with `input` piped in.
fn run(call: &[String], input: &str) -> Output {
    let mut command = Command::new(&call[0]);
    command.args(&call[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    child.output_in_time()
}

fn everything(Output { stdout, stderr, .. }: &Output) -> String {
    String::from_utf8_lossy(&[&stdout[..], stderr].concat()).replace("\r\n", "\n")
}

/// All that a visit with these lines piped in was shown. It must end well.
#[track_caller]
pub(crate) fn visit(server: &Server, key: Option<&str>, lines: &str) -> String {
    let output = run(&with(ssh(server, key), &["-T", "anyone@127.0.0.1"]), lines);
    assert!(output.status.success(), "{}", everything(&output));
    assert!(output.stderr.is_empty(), "{}", everything(&output));
    everything(&output)
}
