//! Generates `docs/configuration.md`: the sample config, the real help and a real server's metrics.

use std::collections::BTreeSet;

use expect_test::expect_file;
use tempfile::TempDir;

use crate::harness::{CommandExt, Setup, questline};
use crate::web::fetch;

const HEADING: &str = "\
This page is generated from `config/questline.toml`, each command's `--help` and a running server's `/metrics`.

# Configuration reference

It lists [the config file's keys](#the-config-file), [the commands and their flags](#the-command-line), and
[the metrics](#metrics). [Hosting](hosting.md) shows them in use.
";
const SAMPLE: &str = include_str!("../../../config/questline.toml");
/// A label with more values than this has only its name listed.
const MAX_VALUES_LISTED: usize = 6;

#[test]
fn the_generated_files_include_the_configuration() {
    let text = format!(
        "{HEADING}\n## The config file\n\n```toml\n{SAMPLE}```\n\n## The command line\n{}\n## Metrics\n\n{}",
        help(&[]),
        metrics()
    );
    expect_file!["../../../docs/configuration.md"].assert_eq(&text);
}

/// The help of this command, and then that of each subcommand that it lists.
fn help(words: &[&str]) -> String {
    let folder = TempDir::new().unwrap();
    let mut command = questline(folder.path());
    let output = command.env("COLUMNS", "110").args(words).arg("--help").run_in_time();
    assert!(output.status.success());
    let printed = String::from_utf8(output.stdout).unwrap();
    let lines = Vec::from_iter(printed.lines().map(str::trim_end));
    let name = [&["questline"], words].concat().join(" ");
    let mut text = format!("\n### {name}\n\n```\n{}\n```\n", lines.join("\n"));

    let list = lines.iter().skip_while(|line| **line != "Commands:").skip(1);
    for row in list.take_while(|line| !line.is_empty()) {
        let is_wrapped_text = row.starts_with("   ");
        let subcommand = row.split_whitespace().next().unwrap();
        // `serve` has the same flags as `questline` alone.
        if !is_wrapped_text && !["help", "serve"].contains(&subcommand) {
            text += &help(&[words, &[subcommand]].concat());
        }
    }
    text
}

fn metrics() -> String {
    let page = fetch(&Setup::new().key("metrics", true).start(), "/metrics");
    let mut text = String::from("| name | type | label | meaning |\n|---|---|---|---|\n");
    for family in page.split("# HELP ").skip(1) {
        let mut lines = family.lines();
        let (name, meaning) = lines.next().unwrap().split_once(' ').unwrap();
        let kind = lines.next().unwrap().rsplit(' ').next().unwrap();
        text += &format!("| `{name}` | {kind} | {} | {meaning} |\n", label(lines));
    }
    text
}

/// Each sample is a line such as `questline_connections{way_in="web"} 0`.
fn label<'a>(samples: impl Iterator<Item = &'a str>) -> String {
    let mut name = None;
    let mut values = BTreeSet::new();
    for sample in samples {
        if let [_, key, value, _] = sample.split(['{', '=', '}']).collect::<Vec<_>>()[..] {
            name = Some(key);
            values.insert(format!("`{}`", value.trim_matches('"')));
        }
    }
    match name {
        None => String::new(),
        Some(name) if (2..=MAX_VALUES_LISTED).contains(&values.len()) => {
            format!("`{name}`: {}", Vec::from_iter(values).join(", "))
        }
        Some(name) => format!("`{name}`"),
    }
}
