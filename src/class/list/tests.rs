use std::io::{Cursor, Write};

use encoding_rs::{
    Encoding, GBK, ISO_8859_7, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254,
    WINDOWS_1255, WINDOWS_1256,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::*;
use crate::names::Name;
use crate::screens::spreadsheet;

const LAYOUTS: [&str; 5] = [
    include_str!("../../../tests/data/lists/canvas.csv"),
    include_str!("../../../tests/data/lists/moodle.csv"),
    include_str!("../../../tests/data/lists/classroom.csv"),
    include_str!("../../../tests/data/lists/brightspace.csv"),
    include_str!("../../../tests/data/lists/typed.csv"),
];

fn accounts_with(list: impl AsRef<[u8]>, choices: &Choices) -> Result<Vec<String>, String> {
    let sheet = Sheet::read(list.as_ref())?;
    let list = List::read(&sheet, choices)?;
    let mut names = AccountNames::default();
    let give = |(_, listed): (_, &Listed)| {
        names.give(&listed.preferred_name(), |_| Ok(false)).map(|name| name.to_string())
    };
    list.pupils().map(give).collect()
}

fn accounts(list: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    accounts_with(list, &Choices::default())
}

fn cells(list: impl AsRef<[u8]>) -> Vec<Vec<String>> {
    Sheet::read(list.as_ref()).unwrap().rows.iter().map(Row::written).collect()
}

fn separated(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new();
    let mut writer = writer.flexible(true).delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn each_systems_list_gives_the_same_class_however_it_was_saved() {
    for layout in LAYOUTS {
        let rows = cells(layout);
        let with_tabs = format!("\u{feff}{}", separated(&rows, b'\t'));
        let forms: [Vec<u8>; 7] = [
            layout.into(),
            format!("\u{feff}{}", layout.replace('\n', "\r\n\r\n")).into(),
            format!("sep=;\nAutumn term\n{}", separated(&rows, b';')).into(),
            separated(&rows, b'|').replace('\n', "\r").into(),
            with_tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            WINDOWS_1252.encode(layout).0.into(),
            spreadsheet::xlsx(&rows).unwrap(),
        ];
        for form in forms {
            let told = String::from_utf8_lossy(&form);
            assert_eq!(
                accounts(&form).unwrap(),
                ["Ada_King", "Zoë_Ball", "Christopher_F"],
                "{told}"
            );
            assert!(cells(&form).ends_with(&rows), "{told}");
        }
    }
}

#[test]
fn a_list_in_a_countrys_own_encoding_keeps_its_letters() {
    let lists: [(&'static Encoding, &str); 11] = [
        (WINDOWS_1251, "name\nИван"),
        (WINDOWS_1251, "Имя;Фамилия\nИван;Петров\nОльга;Смирнова"),
        (WINDOWS_1252, "name\nZoë\nada"),
        (WINDOWS_1252, "Prénom;Nom\nHélène;Lefèvre\nFrançois;Müller"),
        (WINDOWS_1250, "Imię;Nazwisko\nŁukasz;Wiśniewski\nMałgorzata;Dąbrowska"),
        (WINDOWS_1254, "Adı;Soyadı\nAyşe;Yılmaz\nÇağla;Doğan"),
        (ISO_8859_7, "Όνομα;Επώνυμο\nΕλένη;Παπαδοπούλου\nΝίκος;Γεωργίου"),
        (WINDOWS_1255, "שם פרטי,שם משפחה\nנועה,כהן\nיוסף,לוי"),
        (WINDOWS_1256, "الاسم\nمحمد علي\nفاطمة حسن"),
        (SHIFT_JIS, "氏名\n山田 さくら\n佐藤 ひろし"),
        (GBK, "姓名,学号\n王小明,001\n李雷,002\n韩梅梅,003"),
    ];
    for (encoding, list) in lists {
        let bytes = encoding.encode(list).0;
        assert_eq!(cells(&bytes), cells(list), "{}", encoding.name());
        assert_eq!(accounts(&bytes).unwrap().len(), list.lines().count() - 1, "{list}");
        assert!(Sheet::read(&bytes).unwrap().encoding.is_some(), "{list}");
    }
}

#[test]
fn a_list_that_is_typed_by_hand_is_read() {
    for list in [
        "Zoë\nada",
        "\"Zoë\",\r\n,\r\n ada ,\r\n",
        "1,Zoë\n2,ada",
        ",Name,Role\n1,Zoë,Student\n2,ada,Student",
        "Name,Account\nZoë,Active\nada,Active",
        "Name,Note\nZoë,\"two\nlines\"\nada,5'2\"",
        "Class 7B\nZoë\nada",
        "# 7B\nZoe\u{308}\nada\n# away: bo",
        "Name,Username\n\"Ball, Zoë\",Zoë\nName,Username\nAda Lovelace,ada\nAda Lovelace,ada",
        "```\nAddress,Name\n\"1 High St\nLeeds\",Zoë\n,ada\n```",
        "| Name | Form |\n|---|---|\n| Zoë | 7 |\n| ada | 7 |\n| Total: 2 | |",
    ] {
        assert_eq!(accounts(list).unwrap(), ["Zoë", "ada"], "{list}");
    }
}

#[test]
fn no_ordinary_name_is_refused() {
    for (written, account) in [
        ("Ada  de Byron", "Ada_de_Byron"),
        ("de Byron, Ada", "Ada_de_Byron"),
        ("Siobhán O’Néill", "Siobhán_O'Néill"),
        ("María del Carmen García López", "María_López"),
        ("Wolfeschlegelsteinhausenberger", "Wolfeschlegelsteinha"),
        ("Robert (Bob) Ng", "Robert_Bob_Ng"),
        ("ada.king@school.example", "ada.king"),
        ("Guest7", "pupil_Guest7"),
        ("李雷", "李雷"),
        ("Me An", "Me_An"),
        ("Ada King, Jr.", "Ada_King_Jr"),
    ] {
        assert_eq!(accounts(format!("name\n{written}")).unwrap(), [account]);
    }
    assert_eq!(accounts("username\n4217\nbo@school.example").unwrap(), ["pupil_4217", "bo"]);
    assert_eq!(accounts("Zoë Ball\nLee, Ann").unwrap(), ["Zoë_Ball", "Ann_Lee"]);
    let namesakes =
        accounts(format!("name\n{}sam lee\nSam Lee", "Alexandrina Thompson\n".repeat(2)));
    assert_eq!(
        namesakes.unwrap(),
        ["Alexandrina_Thompson", "Alexandrina_Thomps_2", "sam_lee", "Sam_Lee_2"]
    );
}

#[test]
fn the_teacher_can_pick_the_columns_and_the_header() {
    let list = "Cyfenw;Enw cyntaf\nKing;Ada\nBall;Zoë";
    let picked = |header| Choices { columns: vec![2, 1], header, ..Choices::default() };
    assert_eq!(accounts_with(list, &picked(Some(1))).unwrap(), ["Ada_King", "Zoë_Ball"]);
    assert_eq!(
        accounts_with("King,Ada\nBall,Zoë", &picked(Some(0))).unwrap(),
        ["Ada_King", "Zoë_Ball"]
    );
    assert!(accounts_with(list, &picked(None)).unwrap_err().starts_with("Say which row"));
    let told = accounts_with("name\nada", &picked(None)).unwrap_err();
    assert_eq!(told, "The list has 1 column, so there is no column 2.");
}

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

fn workbook(fill: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(&mut workbook);
    workbook.save_to_buffer().unwrap()
}

#[test]
fn what_is_ambiguous_too_large_or_damaged_is_refused_with_its_cause() {
    let good = spreadsheet::xlsx(&cells(LAYOUTS[0])).unwrap();
    let two_classes = workbook(|workbook| {
        for class in ["7A", "7B"] {
            let sheet = workbook.add_worksheet().set_name(class).unwrap();
            sheet.write_column(0, 0, ["name", "ada"]).unwrap();
        }
    });
    let far_cell = workbook(|it| _ = it.add_worksheet().write(1_000_000, 16_000, "ada").unwrap());
    let [one_text_repeated, one_blank_repeated] = ["a", " "].map(|letter| {
        workbook(|it| {
            _ = it.add_worksheet().write_column(0, 0, vec![letter.repeat(30_000); 100]).unwrap()
        })
    });
    let refused: [(Vec<u8>, &str); 21] = [
        ("".into(), "There are no names"),
        ("name,form\n,7".into(), "There are no names"),
        ("Autumn term\nada\nbo".into(), "Row 1 could be a title or a full name"),
        ("Ada;King\nZoë;Ball".into(), "No heading says which columns"),
        ("name,form\nBall,Zoë,7".into(), "Row 2 has more cells"),
        ("name,form\n\n\"Ada,7\nBo,7\nCy,7".into(), "Row 3 has a quotation mark"),
        ("name\nZo\u{fffd}".into(), "Row 2 has a damaged letter"),
        ("name\nada\nb\0o\ncy".into(), "Row 3 has a NUL byte"),
        ("ada\n".repeat(2_001).into(), "The list has over 2000 names"),
        (vec![b'a'; MAX_BYTES + 1], "The list is over 1 MiB"),
        (b"\xd0\xcf\x11\xe0 an old workbook".into(), "That is neither CSV nor .xlsx"),
        (good[..good.len() / 2].into(), "That is damaged"),
        (zipped("word/document.xml", b"<a/>"), "That is damaged"),
        (zipped("xl/sharedStrings.xml", &vec![b' '; 17 << 20]), "The file unpacks to over 16 MiB"),
        ("Ada\nBo\nNimi\nDi".into(), "Row 3 could be a heading or a name"),
        ("King,Ada,Student\nBall,Zoë,Student".into(), "No heading says which columns"),
        ("name,x\nAda,\"oops\nBo,x\nCy,\"oops\nDi,y".into(), "Row 2 has a quotation mark"),
        (one_blank_repeated, "The list holds over 2 MiB of text"),
        (two_classes, "The sheets '7A' and '7B' could each be the list"),
        (far_cell, "The list has over 500 columns"),
        (one_text_repeated, "The list holds over 2 MiB of text"),
    ];
    for (list, cause) in refused {
        let told = accounts(list).unwrap_err();
        assert!(told.starts_with(cause), "{cause}: {told}");
    }
}

#[test]
fn a_workbooks_cells_are_read_as_they_are_shown() {
    let list = workbook(|workbook| {
        workbook.add_worksheet().write(0, 0, "Read this first").unwrap();
        let sheet = workbook.add_worksheet();
        sheet.write_row(2, 0, ["Name", "ID", "Born", "Score"]).unwrap();
        sheet.write(3, 0, "Ada King").unwrap();
        sheet.write_with_format(3, 1, 4217, &Format::new().set_num_format("0000000")).unwrap();
        let born = ExcelDateTime::from_ymd(2014, 3, 9).unwrap();
        sheet.write_with_format(3, 2, born, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
        sheet.write(3, 3, 12.5).unwrap();
    });
    assert_eq!(cells(list)[1], ["Ada King", "0004217", "2014-03-09", "12.5"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    /// The damage is inside a sound zip, whose checksums would otherwise catch it.
    #[test]
    fn a_damaged_workbook_gives_a_cause_or_a_list(place: prop::sample::Index, junk in "[0-9A-Z<>\"-]{0,12}") {
        let good = spreadsheet::xlsx(&cells("name,id\nada,7")).unwrap();
        let mut parts = ZipArchive::new(Cursor::new(good)).unwrap();
        let mut damaged = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..parts.len() {
            let part = parts.by_index(index).unwrap();
            let name = part.name().unwrap().into_owned();
            let mut xml = std::io::read_to_string(part).unwrap();
            if let Some(cells) = xml.find("<sheetData>") {
                xml.insert_str(cells + place.index(xml.len() - cells), &junk);
            }
            damaged.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
            damaged.write_all(xml.as_bytes()).unwrap();
        }
        match accounts(damaged.finish().unwrap().into_inner()) {
            Ok(names) => prop_assert!(!names.is_empty()),
            Err(cause) => prop_assert!(cause.ends_with('.'), "{cause}"),
        }
    }

    #[test]
    fn any_text_gives_a_cause_or_names_that_could_be_chosen(list in "(name|[,;\"\n\t #@]|guest1|\\PC){0,60}") {
        for name in accounts(&list).unwrap_or_default() {
            prop_assert!(Name::choose(&name).is_ok(), "{name}");
        }
    }
}
