//! Config files and passwords, as Windows editors save them.

use std::fs::{self, File};

use tempfile::TempDir;

use crate::harness::{CommandExt, Server, assert_has, questline};

#[test]
fn a_config_file_in_an_older_encoding_is_refused_and_not_garbled() {
    let folder = TempDir::new().unwrap();
    let config = b"listen = '127.0.0.1:0'\r\ndata_dir = 'donn\xe9es'\r\n";
    fs::write(folder.path().join("old.toml"), config).unwrap();
    let output = questline(folder.path()).args(["--config", "old.toml"]).run_in_time();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8(output.stderr).unwrap(), "old.toml:2: this is not UTF-8");
}

#[test]
fn a_byte_order_mark_is_no_part_of_a_piped_password() {
    let server = Server::start();
    server.account("ada");
    fs::write(server.path("password.txt"), "\u{feff}battery staple\r\n").unwrap();
    let file = File::open(server.path("password.txt")).unwrap();
    let mut admin = questline(&server.path(""));
    let output = admin.args(["admin", "password", "ada"]).stdin(file).run_in_time();
    assert!(output.status.success(), "{output:?}");

    let mut ada = server.bot();
    ada.does("login ada");
    assert_eq!(ada.types("battery staple").error_code(), None);
}
