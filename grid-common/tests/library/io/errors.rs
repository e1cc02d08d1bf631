//! Bad input gets one exact line: where, what was expected and what was found.

use super::{read_problem, Unplugged};
use grid_common::Input;
use std::io::{self, repeat, Read};

#[test]
fn empty_or_cut_off_input() {
    complains(
        b"",
        "line 1, column 1: expected the number of rows, found the end of the input",
    );
    complains(
        b" \r\n\x1a",
        "line 2, column 1: expected the number of rows, found the end of the input",
    );
    complains(
        b"2",
        "line 1, column 2: expected the number of columns, found the end of the input",
    );
    complains(
        b"2 3\n",
        "line 2, column 1: expected the health, found the end of the input",
    );
    complains(
        b"2 3 1\n",
        "line 2, column 1: expected row 1 of 2, found the end of the input",
    );
    complains(
        b"2 3 1\nS..\n",
        "line 3, column 1: expected row 2 of 2, found the end of the input",
    );
    complains(
        b"2 3 1\nS..\n.",
        "line 3, column 2: expected cell 2 of 3, found the end of the input",
    );
}

#[test]
fn a_row_of_the_wrong_length() {
    complains(
        b"2 3 1\nS.\n....\n",
        "line 2, column 3: expected cell 3 of 3, found the end of the line",
    );
    complains(
        b"2 3 1\nS...\n..\n",
        "line 2, column 4: expected the row to end after cell 3, found `.`",
    );
    complains(
        b"1 2 1\nS . #\n",
        "line 2, column 5: expected the row to end after cell 2, found `#`",
    );
    complains(
        b"1 2 1 S.\n",
        "line 1, column 7: expected the map to start on a new line, found `S`",
    );
}

#[test]
fn an_unknown_symbol() {
    complains(
        b"1 3 1\nS?.",
        "line 2, column 2: expected one of `.#SB`, found `?`",
    );
    complains(
        b"1 3 1\nS\x1b.",
        "line 2, column 2: expected one of `.#SB`, found `\\u{1b}`",
    );
    complains(
        b"1 3 1\nS\xff.",
        "line 2, column 2: expected one of `.#SB`, found bytes that are not Unicode text",
    );
    // The low byte of U+012E is a dot.
    complains(
        "1 3 1\nSĮ.".as_bytes(),
        "line 2, column 2: expected one of `.#SB`, found `Į`",
    );
}

#[test]
fn a_missing_or_repeated_mark() {
    complains(
        b"2 2 1\n..\n..",
        "lines 2 to 3: expected one `S`, found none",
    );
    complains(b"1 2 1\n..", "line 2: expected one `S`, found none");
    complains(
        b"2 2 1\n\n..\n\n\n..",
        "lines 3 to 6: expected one `S`, found none",
    );
    complains(
        b"2 2 1\nS.\n.S",
        "line 3, cell 2: expected only one `S`, found a second",
    );
    complains(
        b"3 2 1\nSB\r\r. B\r\r..",
        "line 4, cell 2: expected only one `B`, found a second",
    );
}

#[test]
fn a_bad_number() {
    complains(
        b"1 1 ten",
        "line 1, column 5: expected the health (u8), found `ten`",
    );
    complains(
        b"1 1 256",
        "line 1, column 5: expected the health (u8), found `256`",
    );
    complains(
        b"1 1 -1",
        "line 1, column 5: expected the health (u8), found `-1`",
    );
    complains(
        "1 1 １０".as_bytes(),
        "line 1, column 5: expected the health (u8), found `１０`",
    );
    complains(
        b"0 1",
        "line 1, column 1: expected the number of rows (1 to 25000000), found `0`",
    );
    complains(
        b"1 2.5",
        "line 1, column 3: expected the number of columns (1 to 25000000), found `2.5`",
    );
}

#[test]
fn a_size_beyond_the_limit() {
    complains(
        b"5000 5001",
        "line 1: expected a map of 1 to 25000000 cells, found 5000 x 5001",
    );
    complains(
        b"5000 5000",
        "line 1, column 10: expected the health, found the end of the input",
    );
    complains(
        b"25000001 1",
        "line 1, column 1: expected the number of rows (1 to 25000000), found `25000001`",
    );
    for (rows, columns) in [(0, 3), (usize::MAX, 2)] {
        let error = Input::new(io::empty())
            .grid((rows, columns), b".")
            .unwrap_err();
        let found =
            format!("line 1: expected a map of 1 to 25000000 cells, found {rows} x {columns}");
        assert_eq!(error.to_string(), found);
    }
}

#[test]
fn extra_data() {
    complains(
        b"1 1 1\nS\n\n 7",
        "line 4, column 2: expected the end of the input, found `7`",
    );
    complains(
        b"1 1 1\nS\n\x1a7",
        "line 3, column 1: expected the end of the input, found `\\u{1a}`",
    );
}

#[test]
fn places_count_lines_and_characters_as_an_editor_does() {
    complains(
        b"\n\r\n\r\r\n1 1 x",
        "line 5, column 5: expected the health (u8), found `x`",
    );
    complains(
        "\u{feff}1\u{3000}1\tx".as_bytes(),
        "line 1, column 5: expected the health (u8), found `x`",
    );
}

#[test]
fn a_cr_and_an_lf_with_a_long_row_between_are_two_line_ends() {
    let text = format!("2 64 1\r{}\n?", ".".repeat(64));
    assert_eq!(
        complaint(io::Cursor::new(text)),
        "line 3, column 1: expected one of `.#SB`, found `?`"
    );
}

#[test]
fn endless_garbage_ends() {
    let endless = |start: &'static str, byte| complaint(start.as_bytes().chain(repeat(byte)));
    let zeros = "0".repeat(24);
    assert_eq!(
        endless("1 1 ", b'0'),
        format!("line 1, column 5: expected the health (u8), found `{zeros}...`")
    );
    assert_eq!(
        endless("1 2 1\n", b'.'),
        "line 2, column 3: expected the row to end after cell 2, found `.`"
    );
    for byte in [0, 0x1a, 0xff, b'9'] {
        assert!(endless("", byte).starts_with("line 1, column 1: expected the number of rows"));
        assert!(endless("1 1 1\nS\n", byte).starts_with("line 3, column 1: expected the end"));
    }
}

#[test]
fn too_few_cases_are_an_error() {
    let solved = Input::new("3\n4\n5\n".as_bytes()).each_case(|input| input.read::<u8>().map(drop));
    assert_eq!(
        solved.unwrap_err().to_string(),
        "line 4, column 1: expected an integer, found the end of the input"
    );
}

#[test]
fn broken_utf16_is_refused_where_it_breaks() {
    for bytes in [
        &b"\xff\xfe1\0 \x001\0\0\xd8 \0"[..],
        b"\xfe\xff\x001\0 \x001\0",
    ] {
        complains(
            bytes,
            "line 1, column 4: expected the number of columns, found bytes that are not Unicode text",
        );
    }
}

#[test]
fn a_word_of_bytes_is_not_taken_from_broken_utf16() {
    let mut input = Input::new(&b"\xff\xfea\0\0\xd8b\0"[..]);
    assert_eq!(
        input.read::<Vec<u8>>().unwrap_err().to_string(),
        "line 1, column 2: expected a word, found bytes that are not Unicode text"
    );
}

#[test]
fn a_failed_read_is_reported_wherever_it_strikes() {
    let text = "2 3 10\nS.#\n#.B\n".as_bytes();
    for length in 0..=text.len() {
        assert_eq!(
            complaint(text[..length].chain(Unplugged)),
            "cannot read the input: unplugged"
        );
    }
}

#[test]
fn a_token_cut_by_a_failed_read_is_not_taken_for_a_whole_one() {
    let cut = || Input::new("12".as_bytes().chain(Unplugged));
    for error in [
        cut().number::<u32>("n").unwrap_err(),
        cut().word("w").unwrap_err(),
    ] {
        assert_eq!(error.to_string(), "cannot read the input: unplugged");
    }
}

#[test]
fn a_word_must_be_text() {
    let error = Input::new(&b" caf\xe9 "[..]).word("the name").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1, column 5: expected the name, found bytes that are not Unicode text"
    );
}

#[track_caller]
fn complains(input: &'static [u8], expected: &str) {
    assert_eq!(complaint(input), expected);
}

fn complaint(reader: impl Read + 'static) -> String {
    read_problem(reader).unwrap_err().to_string()
}
