use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(rows: &str, merged: &str) -> Result<String, TableError> {
    let link = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='a' Target='{target}' Type='http://schemas.\
             openxmlformats.org/officeDocument/2006/relationships/{kind}'/></Relationships>"
        )
    };
    read(&zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", "<workbook><sheets><sheet name='York' r:id='a'/></sheets></workbook>"),
        (
            "xl/worksheets/a.xml",
            &format!(
                "<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"
            ),
        ),
    ]))
}

fn ods(rows: &str) -> Result<String, TableError> {
    let content = format!(
        "<style name='off'><table-properties display='false'/></style><spreadsheet>\
         <table name='Old' style-name='off'><table-row><table-cell value='1'/></table-row></table>\
         <table name='York'>{rows}</table></spreadsheet>"
    );
    read(&zipped(&[("content.xml", &content)]))
}

#[test]
fn both_formats_give_each_row_on_its_line_with_results_and_merged_cells() {
    let excel = xlsx(
        "<row><c r='B2' t='inlineStr'><is><t>\"A\" &amp;\nB</t></is></c>\
         <c r='C2'><f>2+2</f><v>4.0</v></c></row><row><c r='C4'><f>C2</f></c></row>",
        "<mergeCell ref='B2:B1048576'/>",
    );
    let open = ods("<table-row/><table-row><table-cell/>\
         <table-cell number-rows-spanned='9'><annotation><p>Mine</p></annotation>\
         <p>\"A\" &amp;</p><p>B</p></table-cell>\
         <table-cell formula='2+2' value-type='float' value='4'><p>4,00</p></table-cell>\
         <table-cell number-columns-repeated='16000'/></table-row><table-row/>\
         <table-row><table-cell/><covered-table-cell/><table-cell formula='C2'/></table-row>\
         <table-row number-rows-repeated='1048000'><table-cell/></table-row>");
    let rows = "\n\"\"\"A\"\" & B\",\"4\"\n\n\"\"\"A\"\" & B\",\"=formula\"\n";
    for text in [excel, open] {
        assert_eq!(sheets(&text.unwrap()), [("York", rows)]);
    }
}

#[test]
fn a_workbook_past_its_limits_is_refused() {
    let too_far = || Err(TableError::TooFar("York".into()));
    let corners = "<row><c r='A1'><v>1</v></c></row><row><c r='XFD1048576'><v>1</v></c></row>";
    assert_eq!(xlsx(corners, ""), too_far());
    let repeated = |rows: u64, columns: u64| {
        ods(&format!(
            "<table-row number-rows-repeated='{rows}'>\
             <table-cell number-columns-repeated='{columns}' value='1'/></table-row>"
        ))
    };
    assert_eq!(repeated(9_000_000_000, 1), too_far());
    assert_eq!(repeated(1, 16_384), too_far());
    assert_eq!(repeated(9_000, 250), Err(TableError::TooLarge));
    assert_eq!(ods(&" ".repeat(9 << 20)), Err(TableError::TooLarge));
    assert_eq!(ods(&"</table><table>".repeat(40)), Err(TableError::TooLarge));
}

#[test]
fn other_files_are_told_apart() {
    assert_eq!(read(b"a,b\r\n").as_deref(), Ok("a,b\n"));
    assert_eq!(read(b"PK\x03\x04 cut short"), Err(TableError::Unreadable));
    assert_eq!(read(&zipped(&[("word/document.xml", "")])), Err(TableError::Unreadable));
    assert_eq!(read(&zipped(&[("content.xml", "<text/>")])), Err(TableError::Unreadable));
    assert_eq!(read(b"\xd0\xcf\x11\xe0\xa1"), Err(TableError::OldFormat));
    assert_eq!(ods(""), Err(DecodeError::Empty.into()));
}
