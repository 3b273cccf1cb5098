//! The order in which the folders of `src` may use each other.

use std::path::{Path, PathBuf};

/// Each uses only those before it.
#[rustfmt::skip]
const ORDER: [&str; 28] = [
    "ids", "names", "util", "config", "cost", "bus", "db", "screens",
    "identity", "catalog", "table", "access", "scores", "race", "history", "crowd", "watch",
    "talk", "moderation", "class", "retention", "monitor", "play",
    "app", "session", "server", "arena", "cli",
];

fn sources(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            found.push(path);
        }
    }
}

/// The first word of each path that begins with `crate::`, as in `crate::race` and `crate::{db, race}`.
fn folders_used(code: &str) -> Vec<&str> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => used.extend(group.split('}').next().unwrap().split(',').map(str::trim)),
            None => used.extend(path.split(|c| !is_in_a_name(c)).next()),
        }
    }
    used
}

/// A feature's `commands` work on a session's client, so they may use the session and any feature.
/// They still call only the commands of the features before their own.
#[test]
fn no_folder_uses_a_later_one() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    sources(&top, &mut files);
    let mut faults = Vec::new();
    for file in &files {
        let name = file.strip_prefix(&top).unwrap().with_extension("");
        let parts = Vec::from_iter(name.iter().map(|part| part.to_str().unwrap()));
        // The page's server is one more way in, and so a part of `server`.
        let folder = if parts[0] == "web" { "server" } else { parts[0] };
        if ["lib", "main"].contains(&folder) {
            continue;
        }
        let rank = ORDER.iter().position(|&known| known == folder).expect(folder);
        let code = std::fs::read_to_string(file).unwrap().replace("crate::web", "crate::server");
        for &later in &ORDER[rank + 1..] {
            let is_used = folders_used(&code).contains(&later);
            let may_use =
                parts.get(1) == Some(&"commands") && !["server", "arena", "cli"].contains(&later);
            let calls_its_commands =
                later != "session" && code.contains(&format!("{later}::commands"));
            if (is_used && !may_use) || calls_its_commands {
                faults.push(format!("{} uses {later}", name.display()));
            }
        }
    }
    assert!(files.len() > ORDER.len());
    assert_eq!(faults, [""; 0]);
}

/// Most work is done on Linux, where a call that only Unix has would pass every other test.
#[test]
fn only_the_system_crate_asks_which_system_this_is() {
    let mut files = Vec::new();
    for folder in ["src", "crates/games", "crates/net", "crates/protocol"] {
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    for file in files {
        let code = std::fs::read_to_string(&file).unwrap();
        let before_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for sign in ["::unix", "::windows", "os::fd", "(unix)", "(windows)", "target_os"] {
            assert!(!before_tests.contains(sign), "{} has {sign}", file.display());
        }
    }
}
