//! The sheet in an `.xlsx` file.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use games::words::{list, quote};
use zip::ZipArchive;

use super::sheet::check_size;
use super::{Row, Sheet, top};

const MAX_UNPACKED_BYTES: u64 = 16 << 20;
const MAX_SHEETS: usize = 20;
/// Room for one sheet of the most rows and columns.
const MAX_CELLS: usize = 1_100_000;
/// A date is a count of days, and this is the first after the year 9999.
const MAX_DAY: f64 = 2_958_466.0;

/// What has been read of all the sheets, which share one set of limits.
#[derive(Default)]
struct Size {
    cells: usize,
    text_bytes: usize,
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn is_zipped(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("That is damaged, or is no .xlsx file ({error}). Save it again as .xlsx or CSV.")
}

/// Of several sheets, it takes the only one that has headings that we know.
pub(super) fn read(bytes: &[u8]) -> Result<Sheet, String> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut shown = workbook.sheets_metadata().to_vec();
    shown.retain(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    if shown.len() > MAX_SHEETS {
        return Err(format!(
            "The file has over {MAX_SHEETS} sheets. Save the class's sheet by itself."
        ));
    }
    let mut sheets = Vec::new();
    let mut so_far = Size::default();
    for calamine::Sheet { name, .. } in shown {
        let sheet = read_sheet(&mut workbook, &name, &mut so_far)?;
        if !sheet.rows.is_empty() {
            sheets.push((name, sheet));
        }
    }
    if sheets.iter().any(|(_, sheet)| top::known_header(sheet).is_some()) {
        sheets.retain(|(_, sheet)| top::known_header(sheet).is_some());
    }
    if sheets.len() > 1 {
        let names = list(sheets.iter().map(|(name, _)| quote(&net::clean(name))), "and");
        return Err(format!(
            "The sheets {names} could each be the list. Save the class's sheet by itself."
        ));
    }
    Ok(sheets.pop().map(|(_, sheet)| sheet).unwrap_or_default())
}

/// It unpacks every part to count it, since the sizes that a file states need not be true.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(|| {
            format!(
                "The file unpacks to over {} MiB, the most for a list.",
                MAX_UNPACKED_BYTES >> 20
            )
        })?;
    }
    Ok(())
}

/// It goes cell by cell, since the library's whole range has room for every blank up to the farthest cell.
fn read_sheet(workbook: &mut Workbook, name: &str, so_far: &mut Size) -> Result<Sheet, String> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let mut width = 0;
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let text = as_shown(cell.get_value(), reader.styles().get(style));
        so_far.text_bytes += text.len();
        if text.trim().is_empty() {
            // A cell of spaces adds no row or column, but it took time to read.
            check_size(0, 0, so_far.text_bytes)?;
            continue;
        }
        let (row, column) = cell.get_position();
        let column = column as usize;
        width = width.max(column + 1);
        check_size(rows.len(), width, so_far.text_bytes)?;
        if so_far.cells + rows.len() * width > MAX_CELLS {
            return Err("The file has too many cells. Save the class's sheet by itself.".into());
        }
        let cells = rows.entry(row).or_default();
        cells.resize(width, String::new());
        cells[column] = text;
    }
    so_far.cells += rows.len() * width;
    let mut sheet = Sheet::default();
    for (row, mut cells) in rows {
        cells.resize(width, String::new());
        sheet.push(Row { line: row as usize + 1, cells })?;
    }
    Ok(sheet)
}

fn as_shown(value: &DataRef, style: Option<&Style>) -> String {
    // An id is often a number that its format, such as `000000`, shows with leading zeros.
    let format = style.and_then(|style| style.number_format.as_ref());
    let format = format.map_or("", |format| format.format_code.as_str());
    let digits = if format.bytes().all(|byte| byte == b'0') { format.len().min(32) } else { 0 };
    match value {
        DataRef::Int(number) => format!("{number:0digits$}"),
        DataRef::Float(number) => format!("{number:0digits$}"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => text.to_string(),
        DataRef::Bool(is_true) => is_true.to_string().to_uppercase(),
        DataRef::DateTime(time)
            if (1.0..MAX_DAY).contains(&time.as_f64()) && time.is_datetime() =>
        {
            match time.to_ymd_hms_milli() {
                (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, ..) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
                }
            }
        }
        DataRef::DateTime(time) => time.as_f64().to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
