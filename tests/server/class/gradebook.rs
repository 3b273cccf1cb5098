//! The list, as it comes back with its marks.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use calamine::{Data, Reader, Xlsx};

use super::{add_from, logs_in, slips, teacher};
use crate::harness::{GAME01, Server, assert_has};
use crate::storage::{complaint, printed};

const CANVAS: &str = include_str!("../../data/lists/canvas.csv");

#[test]
fn it_is_the_same_sheet_with_a_column_for_each_assignment() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let slips = slips(add_from(&server, CANVAS, &["--class", "7B"]));
    teacher.does_all([
        "assign week-1 zero game01",
        "assign week-2 board",
        "mark Zoë_Ball week-2 0",
    ]);
    let mut ada = logs_in(&server, &slips[0]);
    ada.does("homework week-1");
    ada.does_all(GAME01);

    let added = ["week-1,week-2", "100,100", "100,", ",0", ",", ","];
    let rows = CANVAS.lines().zip(added).map(|(row, added)| format!("{row},{added}\r\n"));
    let expected = format!("\u{feff}{}", String::from_iter(rows));
    assert_eq!(printed(server.admin(&["gradebook"])), expected);
    assert_eq!(teacher.does("gradebook 7B").info("gradebook")["csv"], expected);

    // It can serve as the next list, and its marks are then no new columns.
    printed(add_from(&server, format!("{expected}\"Ng, Bo\",5104,,,,,,90,90"), &[]));
    assert!(printed(server.admin(&["gradebook"])).contains("\"Ng, Bo\",5104,,,,,,,\r\n"));
}

#[test]
fn ids_and_accents_survive_and_nothing_becomes_a_formula() {
    let server = Server::start();
    let mut teacher = teacher(&server);
    let list = "Name,ID,Long,Note,=Sum,Dash,Change\nZoë,007,1234567890123456789,=1+1,@x,-,-5";
    printed(add_from(&server, list, &[]));
    teacher.does_all(["assign hw zero", "mark Zoë hw 85"]);
    assert_eq!(
        printed(server.admin(&["gradebook"])),
        "\u{feff}Name,ID,Long,Note,'=Sum,Dash,Change,hw\r\nZoë,007,1234567890123456789,'=1+1,'@x,-,-5,85\r\n"
    );

    printed(server.admin(&["gradebook", "--xlsx", "marks.xlsx"]));
    assert_has(&complaint(server.admin(&["gradebook", "--xlsx", "marks.xlsx"])), "cannot write");
    let sent = teacher.does("gradebook xlsx").info("gradebook")["xlsx"].clone();
    let sent = BASE64_STANDARD.decode(sent.as_str().unwrap()).unwrap();
    for bytes in [sent, std::fs::read(server.path("marks.xlsx")).unwrap()] {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).unwrap();
        let cells = workbook.worksheet_range("Sheet1").unwrap();
        let texts = ["Zoë", "007", "1234567890123456789", "=1+1", "@x", "-"].map(Data::from);
        assert_eq!(cells[1], [&texts[..], &[Data::Float(-5.0), Data::Float(85.0)]].concat());
        assert!(workbook.worksheet_formula("Sheet1").unwrap().is_empty());
    }
}
