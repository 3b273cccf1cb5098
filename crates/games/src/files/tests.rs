//! Each form that a file may take reads as the clean file does, and each fault names its line.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fault::MAX_LISTED;
use super::*;
use crate::Layout;

const LABYRINTH: &str = "1,0,2,0,0\n2,0,0,13,1\n13,2,100,0,0\n";
const BOARD: &str = "2\n3\n1 0 12\n4 5 6\n7\n";

/// What was read, as a clean file, or else the errors.
fn reading(bytes: impl AsRef<[u8]>) -> String {
    parse("f", bytes.as_ref(), None).map_or_else(|bad| bad.to_string(), |ok| write(&ok.content))
}

fn warnings(text: &str) -> Vec<String> {
    parse("f", text.as_bytes(), None).unwrap().warnings.iter().map(Fault::to_string).collect()
}

#[track_caller]
fn assert_form<B: AsRef<[u8]>>(save: impl Fn(&str) -> B) {
    for clean in [LABYRINTH, BOARD] {
        let saved = save(clean);
        assert_eq!(reading(&saved), clean, "{:?}", String::from_utf8_lossy(saved.as_ref()));
        assert_eq!(parse("f", saved.as_ref(), None).unwrap().warnings, []);
    }
}

/// The file has exactly these errors, each given as its line and a part of its cause.
#[track_caller]
fn assert_errors(text: &str, expected: &[(usize, &str)]) {
    let told = parse("f", text.as_bytes(), None).unwrap_err().to_string();
    assert_eq!(told.lines().count(), expected.len(), "{told}");
    for (error, (line, cause)) in told.lines().zip(expected) {
        assert!(error.starts_with(&format!("f:{line}: ")), "{told}");
        assert!(error.contains(cause), "{told}");
    }
}

fn each_row(text: &str, write: impl Fn(Vec<&str>) -> String) -> String {
    text.lines().map(|line| write(line.split([',', ' ']).collect()) + "\n").collect()
}

fn each_cell(text: &str, separator: &str, write: impl Fn(&str) -> String) -> String {
    each_row(text, |cells| cells.into_iter().map(&write).collect::<Vec<_>>().join(separator))
}

fn corridor(length: usize) -> String {
    let id = |place| if place > length { 100 } else { 1000 + place };
    (1..=length)
        .map(|at| format!("{},0,{},0,{}\n", id(at), id(at + 1), id(1.max(at - 1))))
        .collect()
}

#[test]
fn line_ends() {
    assert_form(|text| text.replace('\n', "\r\n"));
    assert_form(|text| text.replace('\n', "\r"));
    assert_form(|text| text.replacen('\n', "\r", 1).replacen('\n', "\r\n", 1));
    assert_form(|text| text.trim_end().to_owned());
    assert_form(|text| format!("{text}\x1a"));
    assert_errors("1,0,2,0,0\r\n\r2,0,100,0,1\nx,0,0,0,0", &[(4, "'x'")]);
}

#[test]
fn encodings() {
    assert_form(|text| format!("\u{feff}{text}"));
    assert_form(|text| format!("Höhle\n{text}"));
    assert_form(|text| [b"H\xf6hle \x96 1\n\xa0", text.as_bytes()].concat());
    for start in ["", "\u{feff}", "迷宮\n"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: String| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
            assert_form(|text| utf16(format!("{start}{text}")));
        }
    }
}

#[test]
fn separators() {
    for separator in [",", ";", "\t", " ", "   ", " , ", "; ", " \t ", ",\t", "|", "\u{a0}"] {
        assert_form(|text| each_row(text, |cells| cells.join(separator)));
        assert_form(|text| each_row(text, |cells| cells.join(separator) + &separator.repeat(2)));
    }
    assert_form(|text| each_row(text, |cells| format!("\t {};", cells.join(","))));
}

#[test]
fn from_a_spreadsheet() {
    assert_form(|text| each_cell(text, ",", |cell| format!("\"{cell}\"")));
    assert_form(|text| each_cell(text, ",", |cell| format!("\"{cell}\"")).replace('\n', ",\"\"\n"));
    assert_form(|text| each_row(text, |cells| format!("\"{}\"", cells.join(","))));
    assert_form(|text| each_cell(text, ",", |cell| format!("{cell}.0")));
    assert_form(|text| each_row(text, |cells| cells.join(",00;") + ";"));
    assert_form(|text| format!("sep=;\n{}", each_row(text, |cells| cells.join(";"))));
    assert_form(|text| text.replace('\n', "\n,,,,\n;;\n\"\",\"\"\n"));
    assert_form(|text| format!("\"# one, two\",,,\n{}", text.replace('\n', ",\"// a, b\"\n")));
    assert_eq!(reading("2,,\n3,,\n1,0,12\n4,5,6\n7,,\n"), BOARD);
}

#[test]
fn around_the_data() {
    assert_form(|text| format!("\n \n{}", text.replace('\n', "\n\n")));
    assert_form(|text| format!("# 1,2,3,4,5\n{}// end", text.replace('\n', " // 9 # 9\n")));
    assert_form(|text| format!("```csv\n{text}```\n"));
    assert_form(|text| format!("```{}```", text.trim_end()));
    for title in ["Moria", "Level 2", "Level 1 of 3", "Mine, 12 caves", "2026 edition", "Map 7,,,,"]
    {
        assert_form(|text| format!("{title}\n=====\n{text}"));
    }
}

#[test]
fn digits() {
    assert_form(|text| each_cell(text, ",", |cell| format!("00{cell}")));
    assert_form(|text| each_cell(text, " ", |cell| format!("+{cell}")));
    assert_form(|text| {
        each_cell(text, " ", |cell| format!("{:.4e}", cell.parse::<f64>().unwrap()))
    });
    let widen = |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c > ' ').unwrap_or(c);
    assert_form(|text| text.chars().map(widen).collect::<String>());
}

#[test]
fn a_header_is_followed() {
    for header in ["id,north,east,south,west", "Cave ID;N;E;S;W", "# id north east south west"] {
        assert_eq!(reading(format!("{header}\n{LABYRINTH}")), LABYRINTH);
        assert_eq!(warnings(&format!("{header}\n{LABYRINTH}")), [""; 0]);
    }
    let reordered = "0,0,2,0,1\n0,13,0,1,2\n2,0,100,0,13\n";
    for header in ["north,south,east,west,id", "N S E W Nr", "# northExit,southExit,e,w,caveId"] {
        assert_eq!(reading(format!("{header}\n{reordered}")), LABYRINTH, "{header}");
    }
}

#[test]
fn other_columns_that_a_header_names_are_passed_over() {
    for text in [
        "id,north,east,south,west,Remarks\n1,0,2,0,0,dark; wet\n2,0,0,13,1\n13,2,100,0,0,\"1, 2\"",
        "Cave name;Cave ID;N;S;E;W;Teacher's notes\nHall;1;0;0;2;0;7\nPit;2;0;13;0;1\n;13;2;0;100;0",
        ",id,north,east,south,west\n0,1,0,2,0,0\n1,2,0,0,13,1\n2,13,2,100,0,0",
        "name\tid\tn\te\ts\tw\nHall\t1\t0\t2\t0\t0\n\t2\t0\t0\t13\t1\nPit\t13\t2\t100\t0\t0",
        "|id|n|e|s|w|\n|-|-|-|-|-|\n|1|0|2|0|0|\n|2|0|0|13|1|\n|13|2|100|0|0|",
    ] {
        assert_eq!(reading(text), LABYRINTH, "{text}");
    }
    let remark = "# Moria, id, north, east, south, west";
    assert_eq!(reading(format!("{remark}\n{LABYRINTH}")), LABYRINTH);
}

#[test]
fn other_columns_hide_no_fault() {
    let header = "name,id,north,east,south,west";
    for (row, cause) in [
        ("5,1,0,2,0,", "has 4 numbers"),
        ("Hall,1,0,2,0,0,0", "has 6 numbers"),
        ("Hall,1,,2,0,0", "cell 3 is empty"),
        ("Hall #1,1,0,2,0,0", "'Hall' is not a row"),
    ] {
        assert_errors(&format!("{header}\n{row}\nPit,2,0,100,0,0"), &[(2, cause)]);
    }
    assert_errors("\tid\tn\te\ts\tw\tnote\n7\t1\t0\t100\t0\t0", &[(2, "has 6 numbers")]);
    assert_errors("id,n,e,s,w,room\n1,0,100,0,0,2", &[(2, "has 6 numbers")]);
}

#[test]
fn a_header_that_cannot_be_followed_is_never_ignored() {
    for header in ["id,north,south,?,west", "id,n,n,s,w", "# exits go north, south, east and west"]
    {
        assert_errors(&format!("{header}\n{LABYRINTH}"), &[(1, "another order")]);
    }
    assert_errors(&format!("{LABYRINTH}# id,n,s,e,w"), &[(4, "changes the order")]);
    assert!(warnings(&format!("id,nord,sud,est,ouest\n{LABYRINTH}"))[0].contains("not known"));
}

#[test]
fn a_mistyped_first_row_is_no_title() {
    let rows = ["1,0,two,0,0", "one,0,2,0,0", "1 0 two 0 0", "l,O,2,O,O", "1.0.2.0.0", "1,two"];
    for row in
        rows.into_iter().chain(["#REF!,0,2,0,0", "1 o two o o", "cave 1: 0,2,0,0", "١,٠,٢,٠,٠"])
    {
        let told = reading(format!("{row}\n2,0,0,3,0\n3,2,100,0,0\n"));
        assert!(told.starts_with("f:1: "), "{row}: {told}");
    }
}

#[test]
fn what_is_ambiguous_is_refused() {
    for (row, cause) in [
        ("2,0,,3,1", "cell 3 is empty"),
        ("2\t0\t\t3\t1", "cell 3 is empty"),
        ("2,0,0,2.5,1", "'2.5' is not a whole number"),
        ("2;0;0;2,5;1", "'2,5' is not a whole number"),
        ("2,0,0,3²,1", "is not a whole number"),
        ("2,0,0,1.000,1", "could be thousands"),
        ("2,0,0,\"1,600\",1", "could be thousands"),
        ("2,0,0,1.23E+03,1", "may be rounded"),
        ("2,0,0,1 000,1", "several numbers"),
        ("2,0,0,99999999999999999999,1", "too large"),
        ("2,0,0,3", "has 4 numbers"),
        ("2,0,0,3,1,0", "has 6 numbers"),
    ] {
        assert_errors(&format!("1,0,2,0,0\n{row}\n3,2,100,0,0\n"), &[(2, cause)]);
    }
    assert_errors(&format!("{LABYRINTH}the end"), &[(4, "not a row of numbers")]);
}

#[test]
fn ids_come_in_any_order_and_mount_api_s_row_is_ignored() {
    let caves = "250,0,7,0,0\n7,100,0,0,250\n";
    assert_eq!(reading(format!("100,0,0,0,0\n{caves}100,9,9,9,9\n")), caves);
}

#[test]
fn a_labyrinth_s_errors_are_all_told_at_once() {
    let text = "1,0,2,0,9\n0,0,0,0,0\n2,100,-1,0,1\n1,0,0,x,0\n-4,0,0,0,0\n";
    let expected = [
        (1, "cave 9, which has no row"),
        (2, "1 or more"),
        (3, "east exit is -1"),
        (4, "'x'"),
        (4, "also on line 1"),
        (5, "1 or more"),
    ];
    assert_errors(text, &expected);
    assert_errors("# mine\n1,0,2,0,0\n2,0,0,0,1\n3,100,0,0,0", &[(2, "no route")]);
    assert_errors("100,0,0,0,0", &[(1, "no caves")]);
    assert_errors("", &[(1, "no caves")]);
}

#[test]
fn a_labyrinth_loads_with_its_warnings() {
    insta::assert_snapshot!(warnings("1,0,2,3,0\n2,2,100,0,0\n3,3,0,0,0\n4,1,0,0,0").join("\n"), @"
    f:1: warning: cave 1 cannot be entered a second time: a thief there keeps the code for good
    f:3: warning: Mount Api cannot be reached from cave 3: it strands the quest
    f:4: warning: cave 4 cannot be reached from cave 1, where the quest starts
    ");
}

#[test]
fn caves_with_the_same_fault_share_one_warning() {
    let corridor: String = (1..=12).map(|id| format!("{id},0,{},0,0\n", id + 1)).collect();
    insta::assert_snapshot!(warnings(&(corridor + "13,0,100,0,0\n14,1,0,0,0\n15,1,0,0,0")).join("\n"), @"
    f:1: warning: caves 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 3 more cannot be entered a second time: a thief there keeps the code for good
    f:14: warning: caves 14 and 15 cannot be reached from cave 1, where the quest starts
    ");
}

#[test]
fn a_board_s_size_or_all_of_it_may_share_a_line() {
    assert_eq!(reading("2 3\n1 0 12\n4 5 6\n7"), BOARD);
    assert_eq!(reading("2 3 1 0 12 4 5 6 7 // all of it"), BOARD);
}

#[test]
fn a_board_s_errors() {
    assert_errors("0\n33\n1\n", &[(1, "height is 0"), (2, "width is 33")]);
    assert_errors(
        "2 2\n10000 -1\n1 2 3\n-4",
        &[(2, "10000"), (2, "-1"), (3, "3 numbers"), (4, "negative")],
    );
    assert_errors("2 2\n1 1\n1 1\n", &[(3, "target is missing")]);
    assert_errors("2 2\n1 1\n4\n", &[(3, "has 1 row")]);
    assert_errors("1 2\n1 1\n1 1\n4\n5", &[(3, "left over"), (5, "left over")]);
    assert_errors("2 2 1 1 1 1 4 4", &[(1, "left over")]);
    assert_errors("3 3 1 1 1 1 1 1", &[(1, "needs 9 values")]);
    assert_errors("2\n1 1\n1 1\n4", &[(2, "the width belongs here")]);
    assert_errors("5", &[(1, "width is missing")]);
}

#[test]
fn the_kind_is_told_by_content() {
    assert_eq!(reading("1,0,100,0,0"), "1,0,100,0,0\n");
    assert_eq!(reading("1,1,100,0,0"), "1,1,100,0,0\n");
    assert_eq!(reading("1,2,100,0,0"), "1\n2\n100 0\n0\n");
    assert_eq!(reading("1,5\n1,0,100,0,0\n3"), "1\n5\n1 0 100 0 0\n3\n");
    assert_errors("1,0\n2,0,0,3,1\n3,2,100,0,0", &[(1, "a cave needs 5")]);
    assert_errors("2\n5\n1 0 100 0 0\n1 1 1 1 1", &[(4, "target is missing")]);
}

#[test]
fn a_file_of_the_other_kind_is_called_so() {
    let told = |text: &str, kind| parse("f", text.as_bytes(), Some(kind)).unwrap_err().to_string();
    assert!(told(BOARD, Kind::Quest).starts_with("f:1: this is a board, not a labyrinth"));
    assert!(told(LABYRINTH, Kind::Zero).starts_with("f:1: this is a labyrinth, not a board"));
}

#[test]
fn limits() {
    assert_eq!(reading(corridor(10_000)), corridor(10_000));
    assert_errors(&corridor(10_001), &[(10_001, "10,000 is the most")]);
    let padded = |size: usize| format!("{BOARD}{}", " ".repeat(size - BOARD.len()));
    assert_eq!(reading(padded(MAX_BYTES)), BOARD);
    assert_errors(&padded(MAX_BYTES + 1), &[(1, "over 1 MiB")]);
    assert_errors("PK\x03\x04 1,0,100,0,0", &[(1, "not plain text")]);

    let told = reading(LABYRINTH.to_owned() + &"1,0,0,0,0\n".repeat(MAX_LISTED + 50));
    assert_eq!(told.lines().count(), MAX_LISTED + 1);
    assert!(told.ends_with("and 50 more, not listed"));
}

/// Noise, or a good file with pieces of other files spliced into it.
fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let piece =
        "[0-9]{1,3}|[-+.,;|\t \r\n\"'#/`\x00\x1b\u{9b}\u{202e}é３]{1,3}|id,n,s,e,w\n|9{19,40}";
    let splices = prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, piece), 0..6);
    let good = prop::sample::select(vec![LABYRINTH, BOARD, "1 2 3 4 5", ""]);
    let spliced = (good, splices).prop_map(|(good, splices)| {
        let mut bytes = good.as_bytes().to_vec();
        for (place, cut, piece) in splices {
            let from = place.index(bytes.len() + 1);
            bytes.splice(from..bytes.len().min(from + cut), piece.bytes());
        }
        bytes
    });
    prop_oneof![1 => any::<Vec<u8>>(), 5 => spliced]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(100),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_load_or_get_short_printable_errors(bytes in any_file()) {
        for expected in [None, Some(Kind::Quest), Some(Kind::Zero)] {
            match parse("f", &bytes, expected) {
                Ok(GoodFile { content, .. }) => {
                    prop_assert!(expected.is_none_or(|kind| kind == Layout::from(content.clone()).kind()));
                    prop_assert_eq!(reading(write(&content)), write(&content));
                }
                Err(bad) => for error in bad.to_string().split('\n') {
                    prop_assert!(error.starts_with("f:"), "{:?}", error);
                    prop_assert!(error.len() < 300, "{:?}", error);
                    prop_assert!(!error.contains(char::is_control), "{:?}", error);
                },
            }
        }
    }
}
