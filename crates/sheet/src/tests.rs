use std::io::BufReader;

use proptest::prelude::*;

use super::*;

const LAYOUT: Layout = Layout {
    columns: &["name", "lastTry", "note"],
    required: &["name", "lastTry"],
    is_data: |cells| cells.get(1).is_some_and(|cell| cell.parse::<u8>().is_ok()),
};

/// Through a tiny buffer, so that lines and their ends lie across its blocks.
fn read(text: &str) -> Result<Vec<(u64, [String; 3])>, Error> {
    let (mut sheet, mut rows) =
        (Sheet::open(BufReader::with_capacity(3, text.as_bytes()), &LAYOUT)?, Vec::new());
    while let Some(row) = sheet.next_row()? {
        rows.push((row.line, ["name", "lastTry", "note"].map(|column| row.get(column).to_owned())));
    }
    Ok(rows)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "name,lastTry\n\"A, \"\"é\"\"\",1\nB,2\n",
        "\u{feff}\"name\",\"lastTry\"\r\n\"A, \"\"é\"\"\",1\r\n\"B\",\"2\"",
        "sep=;\rMy table\r\rLast Try;other;NAME \r1;x;A, \"é\"\r;;\r2;y;B\r \r",
        "name, lastTry\n \"A, \"\"é\"\"\", 1\nname, lastTry\nB , \"2\",\n",
        "```csv\nname\tlastTry\nA, \"é\"\t1\nB\t2\n```\n",
        "\"A, \"\"é\"\"\",1\nB,2\n",
    ] {
        let cells = Vec::from_iter(read(text).unwrap().into_iter().map(|(_, cells)| cells));
        assert_eq!(cells, [["A, \"é\"", "1", ""], ["B", "2", ""]], "{text:?}");
    }
}

#[test]
fn a_row_knows_its_line() {
    let rows = read("name,lastTry\r\n\r\n\"two\r\nlines\",1\r\nB,2").unwrap();
    assert_eq!((rows[0].0, &*rows[0].1[0], rows[1].0), (3, "two\nlines", 5));
}

#[test]
fn what_cannot_be_read_is_named() {
    for (text, message) in [
        ("\u{feff}\n".to_owned(), "it is empty"),
        ("name,age\nA,x\n".to_owned(), "no row at its top names the columns name, lastTry"),
        (format!("A,1\n\"B,2\n{}", "C,3\n".repeat(99)), "a quotation mark on line 2 is never closed"),
        (format!("A,1\n{}", "x".repeat(LONGEST_ROW + 1)), "line 2 is longer than 65536 bytes"),
    ] {
        assert_eq!(read(&text).unwrap_err().to_string(), message);
    }
}

#[test]
fn numbers_and_dates_are_read_as_spreadsheets_write_them() {
    for text in ["1520", "1520.0", "1520,00", "1,520", "1.520", "1\u{a0}520", "1.52E+03", "1.520e3"] {
        assert_eq!(whole_number(text), Some(1520), "{text}");
    }
    for text in ["-3", "−3", "(3)", "3-", "-3.0"] {
        assert_eq!(whole_number(text), Some(-3), "{text}");
    }
    for text in ["", "1.5", "NaN", "inf", "n/a", "about 3", "--3", "300"] {
        assert_eq!(whole_number::<u8>(text), None, "{text}");
    }
    for text in ["03/02/2025", "3/2/25", "03.02.2025 00:00", "2025.02.03", "2025-02-03T10:00", "3-Feb-25"] {
        assert_eq!(date(text), Some(jiff::civil::date(2025, 2, 3)), "{text}");
    }
    assert_eq!(date("31-OCT-24"), Some(jiff::civil::date(2024, 10, 31)));
    assert_eq!((date("1/31/2024"), date("soon")), (None, None));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_quoted_text_comes_back(note in "x[a-cé,;\t\"\n ]{0,12}x") {
        let rows = read(&format!("name,lastTry,note\nA,1,\"{}\"\n", note.replace('"', "\"\""))).unwrap();
        prop_assert_eq!(&rows[0].1[2], &note);
    }
}
