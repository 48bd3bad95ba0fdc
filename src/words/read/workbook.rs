//! Turns a sheet of an Excel or OpenDocument workbook into lines with tabs, to be read as text is.

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::collector::{Collector, MOST_ENTRIES};
use super::lines::regex;
use super::options::says;
use super::report::excerpt;
use crate::error::{Error, Result, fail};
use crate::prose::listed;
use crate::words::text::LARGEST_FILE;

type Book<'b> = Sheets<Cursor<&'b [u8]>>;

/// Both kinds of workbook are zip archives.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "this is no workbook that can be read ({}); save it as xlsx, ods or CSV, without a password",
        excerpt(&cause.to_string())
    ))
}

fn check_size(bytes: u64, cells: u64) -> Result<()> {
    if bytes > LARGEST_FILE || cells > MOST_ENTRIES as u64 {
        fail!(
            "unpacked, the workbook is past the limit of {} MB or {MOST_ENTRIES} cells; copy the list into a new one",
            LARGEST_FILE >> 20
        );
    }
    Ok(())
}

/// The text of the chosen sheet, or else of the first that has any.
pub(super) fn text(bytes: &[u8], out: &mut Collector<'_>) -> Result<String> {
    let mut book = open(bytes, out)?;
    let sheets = book.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let wanted = &out.options.sheet;
    let by_number = || names.get(wanted.as_ref()?.parse::<usize>().ok()?.checked_sub(1)?);
    let quoted = |names: &[&String]| {
        listed(
            &Vec::from_iter(
                names
                    .iter()
                    .take(12)
                    .map(|name| format!("'{}'", excerpt(name))),
            ),
            "and",
        )
    };
    let chosen = match (
        wanted,
        names
            .iter()
            .find(|name| says(wanted, name))
            .or_else(by_number),
    ) {
        (Some(wanted), None) => fail!(
            "--sheet {wanted} names no sheet; there is {}",
            quoted(&Vec::from_iter(&names))
        ),
        (_, Some(name)) => std::slice::from_ref(name),
        (None, None) => &names,
    };
    out.reading.sheets.clone_from(&names);
    for (place, name) in chosen.iter().enumerate() {
        let text = text_of_sheet(&mut book, name, out)?;
        if text.trim().is_empty() {
            continue;
        } else if place + 1 < chosen.len() {
            let others = quoted(&Vec::from_iter(&chosen[place + 1..]));
            out.note(format!(
                "Read the sheet '{}' and left out {others}; --sheet chooses.",
                excerpt(name)
            ));
        }
        out.reading.sheet = Some(name.clone());
        return Ok(text);
    }
    Ok(String::new())
}

/// Opens the workbook, once it is known to stay within the limits when unpacked.
fn open<'b>(bytes: &'b [u8], out: &Collector<'_>) -> Result<Book<'b>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut size, mut is_open_document) = (0, false);
    for place in 0..archive.len() {
        out.watch.check()?;
        let is_content = archive.index_for_name("content.xml") == Some(place);
        let (part, mut xml) = (archive.by_index(place).map_err(damaged)?, Vec::new());
        size += (part.take(LARGEST_FILE + 1 - size).read_to_end(&mut xml)).map_err(damaged)? as u64;
        check_size(size, 0)?;
        if is_content {
            check_repeats(&String::from_utf8_lossy(&xml))?;
            is_open_document = true;
        }
    }
    match is_open_document {
        true => Ods::new(Cursor::new(bytes))
            .map(Sheets::Ods)
            .map_err(damaged),
        false => Xlsx::new(Cursor::new(bytes))
            .map(Sheets::Xlsx)
            .map_err(damaged),
    }
}

/// OpenDocument writes equal rows and cells once, with a count, and the library fills in every
/// sheet as far as its last cell as it opens the file.
fn check_repeats(xml: &str) -> Result<()> {
    let repeated = regex(r#"-repeated\s*=\s*["']([0-9]{1,9})"#);
    let [
        mut bytes,
        mut earlier,
        mut cells,
        mut rows,
        mut row_times,
        mut column,
        mut width,
    ] = [0u64; 7];
    for element in xml.split("<table:") {
        let tag = element.split('>').next().unwrap_or(element);
        let times = repeated
            .captures(tag)
            .and_then(|found| found[1].parse().ok())
            .unwrap_or(1);
        match tag.split([' ', '\n', '/']).next() {
            Some("table") => (earlier, cells, rows, width) = (earlier + cells, 0, 0, 0),
            Some("table-row") => (rows, row_times, column) = (rows + times, times, 0),
            Some("table-cell" | "covered-table-cell") => column += times,
            _ => continue,
        }
        if tag.contains("value-type") || tag.contains("formula") {
            width = width.max(column);
            cells = rows.saturating_mul(width);
            let length = (element.len() - tag.len()) as u64;
            bytes = bytes.saturating_add(length.saturating_mul(times * row_times));
            check_size(bytes, earlier.saturating_add(cells))?;
        }
    }
    Ok(())
}

fn text_of_sheet(book: &mut Book<'_>, name: &str, out: &Collector<'_>) -> Result<String> {
    let (mut cells, mut size) = (Vec::new(), 0);
    let mut add = |(row, column): (u32, u32), value: &Data| {
        let text = match value {
            Data::Error(_) => String::new(),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => Vec::from_iter(other.to_string().split_whitespace()).join(" "),
        };
        size += text.len() as u64;
        cells.extend((!text.is_empty()).then_some((row, column, text)));
        check_size(size, cells.len() as u64).and(out.watch.check())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, so that a stray one far away costs nothing.
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            add(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            add((top + row as u32, left + column as u32), value)?;
        }
    }
    cells.sort();
    let is_one_column = cells.iter().all(|cell| cell.1 == cells[0].1);
    let (mut text, mut at) = (String::new(), (0, 0));
    for (row, column, cell) in cells {
        if row > at.0 {
            text += if row > at.0 + 1 { "\n\n" } else { "\n" };
            at = (row, 0);
        }
        let tabs = if is_one_column { 0 } else { column - at.1 };
        check_size(text.len() as u64 + u64::from(tabs), 0)?;
        text.extend(std::iter::repeat_n('\t', tabs as usize));
        at.1 = column;
        match cell.contains('"') && !is_one_column {
            true => text += &format!("\"{}\"", cell.replace('"', "\"\"")),
            false => text += &cell,
        }
    }
    Ok(text)
}
