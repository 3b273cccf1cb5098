//! The names in a class list: one a line, or a spreadsheet's columns under their headings.

use csv::{ReaderBuilder, StringRecord};
use games::files::{BadFile, Faults, MAX_BYTES, text};
use games::words::quote;
use net::clean;

use crate::names::Name;

const SEPARATORS: [u8; 4] = *b"\t;,|";

/// A name, and the line that it is on.
pub(crate) struct Listed {
    pub line: usize,
    pub name: Name,
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Login,
    Name,
    First,
    Last,
    /// Whose name it is, which may also stand over their numbers.
    Person,
}

/// `file` is what its faults call it.
pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Listed>, BadFile> {
    if bytes.len() > MAX_BYTES {
        return Err(BadFile::at(file, None, "the list is over 1 MiB".into()));
    }
    let text = text::decode(bytes).map_err(|cause| BadFile::at(file, None, cause.into()))?;
    let readings = SEPARATORS.map(|it| rows(&text, it));
    let mut faults = Faults::default();
    let headed = readings.iter().filter_map(|rows| {
        let mut headers = rows.iter().enumerate();
        headers.find_map(|(at, row)| Some((&rows[at..], name_columns(row)?)))
    });
    // A title may look like a heading of one column, so the widest header is taken.
    let listed = match headed.rev().max_by_key(|(rows, _)| filled(&rows[0]).count()) {
        Some((rows, columns)) => under_header(rows, &columns, &mut faults),
        None => {
            let cells =
                |rows: &&Vec<Row>| rows.iter().map(|row| row.cells.len() - 1).sum::<usize>();
            without_header(readings.iter().max_by_key(cells).map_or(&[], |rows| rows), &mut faults)
        }
    };
    if faults.refuse_the_file() {
        Err(BadFile { faults: faults.in_order(file, &text) })
    } else {
        Ok(listed)
    }
}

/// The rows that hold anything, if `separator` is the one.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let read = |record: StringRecord| {
        // A record's position is that of any blank lines before it.
        let start = record.position()?;
        let blanks = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let line = start.line() as usize + blanks.count();
        Some(Row { line, cells: record.iter().map(clean).collect() })
    };
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(read);
    rows.filter(|row| !is_filler(row)).collect()
}

/// A blank row, a remark, a Markdown fence or Excel's `sep=`. A lone `#` may head a column.
fn is_filler(row: &Row) -> bool {
    filled(row).next().is_none_or(|first| {
        let is_remark = first.starts_with('#') && filled(row).count() == 1;
        is_remark || first.starts_with("```") || first.starts_with("sep=")
    })
}

fn filled(row: &Row) -> impl Iterator<Item = &str> {
    row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

fn heading(cell: &str) -> Option<Heading> {
    let letters: String = cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let whose = ["student", "pupil", "player"].iter().find_map(|word| letters.strip_prefix(word));
    Some(match whose.unwrap_or(&letters) {
        "username" | "user" | "login" | "account" => Heading::Login,
        "name" | "names" | "fullname" | "sname" => Heading::Name,
        "firstname" | "first" | "forename" | "givenname" => Heading::First,
        "lastname" | "last" | "surname" | "familyname" => Heading::Last,
        "" | "s" if whose.is_some() => Heading::Person,
        _ => return None,
    })
}

/// The columns that make up a name, if this row is a header.
fn name_columns(row: &Row) -> Option<Vec<usize>> {
    use crate::class::list::Heading::{First, Last, Login, Name, Person};
    let column =
        |wanted: &Heading| row.cells.iter().position(|cell| heading(cell) == Some(*wanted));
    let choices: [&[Heading]; 7] =
        [&[Login], &[First, Last], &[Name, Last], &[First, Name], &[Name], &[Person], &[First]];
    choices.iter().find_map(|headings| headings.iter().map(column).collect())
}

/// `rows` begin with the header. Under it, several words are surely one person's name.
fn under_header(rows: &[Row], columns: &[usize], faults: &mut Faults) -> Vec<Listed> {
    let Some((header, rows)) = rows.split_first() else { return Vec::new() };
    let read = |row: &Row| {
        let cells = columns.iter().filter_map(|&column| row.cells.get(column));
        let words: Vec<&str> = cells.flat_map(|cell| cell.split_whitespace()).collect();
        if filled(row).count() > header.cells.len() {
            faults.error(row.line, "this row has more cells than the header");
        } else if words.is_empty() {
            faults.error(row.line, "this row has no name: write one, or delete the row");
        } else {
            return named(row.line, &words.join("_"), faults);
        }
        None
    };
    rows.iter().filter(|row| row.cells != header.cells).filter_map(read).collect()
}

fn without_header(rows: &[Row], faults: &mut Faults) -> Vec<Listed> {
    let read = |row: &Row| {
        let cause = match filled(row).collect::<Vec<_>>()[..] {
            [name] if !name.contains(' ') => return named(row.line, name, faults),
            [_] => "this could be a title or a full name",
            _ => "this row has several cells",
        };
        faults.error(row.line, format!("{cause}: put the heading 'name' above the names"));
        None
    };
    rows.iter().filter_map(read).collect()
}

fn named(line: usize, written: &str, faults: &mut Faults) -> Option<Listed> {
    let refused =
        |refusal| faults.error(line, format!("{} will not do. {refusal}", quote(written)));
    Name::choose(written).map_err(refused).ok().map(|name| Listed { line, name })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(list: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        let listed = read("list", list.as_ref()).map_err(|bad| bad.to_string())?;
        Ok(listed.iter().map(|listed| listed.name.to_string()).collect())
    }

    #[test]
    fn a_list_is_read_however_it_was_saved() {
        let utf16 = "\u{feff}Name\tForm\r\nZoë\t7B\r\nada\t7B\r\n".encode_utf16();
        for list in [
            "Zoë\nada".into(),
            "\u{feff}\"Zoë\",\r\n,\r\n ada ,\r\n".into(),
            b"name\rZo\xeb\rada\r".to_vec(),
            utf16.flat_map(u16::to_le_bytes).collect(),
            "sep=;\nAutumn term, 7B;;\nNo.;Pupil;Mark\n1;Zoë;1,5\n;;\n2;ada;\n".into(),
            "Name,Username\n\"Ball, Zoë\",Zoë\nName,Username\nAda Lovelace,ada\n".into(),
            "```\nAddress,Name\n\"1 High St\nLeeds\",Zoë\n,ada\n```".into(),
            "# 7B\nZoe\u{308}\nada\n".into(),
        ] {
            assert_eq!(names(&list).unwrap(), ["Zoë", "ada"], "{}", String::from_utf8_lossy(&list));
        }
    }

    #[test]
    fn under_a_heading_a_full_name_becomes_one_word() {
        for list in ["Full name\nAda  de Byron", "Surname,First name\nde Byron,Ada"] {
            assert_eq!(names(list).unwrap(), ["Ada_de_Byron"]);
        }
    }

    #[test]
    fn what_could_mean_two_things_is_refused_with_its_line() {
        for (list, fault) in [
            ("Class 7B\nada", "list:1: this could be a title or a full name"),
            ("ada\nZoë;Ball", "list:2: this row has several cells"),
            ("name,form\nada,7\n\n,7", "list:4: this row has no name"),
            ("name,form\nBall,Zoë,7", "list:2: this row has more cells"),
            ("name\n=1+1", "list:2: '=1+1' will not do"),
            ("PK\x03\x04", "list: this is not plain text"),
        ] {
            let told = names(list).unwrap_err();
            assert!(told.starts_with(fault), "{told}");
        }
    }
}
