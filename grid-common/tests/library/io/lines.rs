//! Whole lines, alone and among values.

use super::{complaint, input, Trickle, Unplugged, BUFFER_BYTES};
use grid_common::Input;
use std::io::{repeat, Read};

#[test]
fn a_line_keeps_its_inside_whatever_ends_it() {
    let text = "2 \r\n  a  b\u{a0}c\t\r\n\r3\t x y\n\nlast\x1a";
    for chunk in [1, 2, 3, usize::MAX] {
        let mut input = Input::new(Trickle::new(text.into(), chunk));
        assert_eq!(input.read::<u8>().unwrap(), 2);
        assert_eq!(
            input.vec_with(2, Input::line).unwrap(),
            ["  a  b\u{a0}c", ""]
        );
        assert_eq!(input.read::<u8>().unwrap(), 3);
        assert_eq!(input.vec_with(3, Input::line).unwrap(), ["x y", "", "last"]);
        assert_eq!(
            complaint(input.line()),
            "line 6, column 5: expected a line, found the end of the input"
        );
    }
}

#[test]
fn unicode_spaces_are_blanks_only_between_values() {
    let mut input = input("1\u{a0}\n\u{3000}甲\u{3000}乙\u{a0}\n2\u{3000}丙\u{3000}丁");
    assert_eq!(input.read::<u8>().unwrap(), 1);
    assert_eq!(input.line().unwrap(), "\u{3000}甲\u{3000}乙\u{a0}");
    assert_eq!(input.read::<(u8, char, char)>().unwrap(), (2, '丙', '丁'));
}

#[test]
fn a_case_may_be_an_empty_line() {
    let mut lengths = Vec::new();
    let solved = input("3\nab\n\n\n").each_case(|input| {
        lengths.push(input.line()?.len());
        Ok(())
    });
    solved.unwrap();
    assert_eq!(lengths, [2, 0, 0]);
}

#[test]
fn looking_for_the_end_leaves_blank_lines_and_indents() {
    let blanks = 3 * BUFFER_BYTES;
    let mut input = input(format!(" a\n{} b\n \n\n", "\n".repeat(blanks)));
    let mut lines = Vec::new();
    while !input.at_end().unwrap() {
        lines.push(input.line().unwrap());
    }
    assert_eq!((lines.len(), lines.concat()), (blanks + 2, " a b".into()));
}

#[test]
fn a_line_that_is_cut_short_by_a_fault_is_an_error() {
    assert_eq!(
        complaint(input(b"caf\xe9 noir\n").line()),
        "line 1, column 4: expected a line, found bytes that are not Unicode text"
    );
    let cut = |text: &'static str| Input::new(text.as_bytes().chain(Unplugged));
    let unplugged = "cannot read the input: unplugged";
    assert_eq!(complaint(cut("a b").line()), unplugged);
    assert_eq!(complaint(cut(" \n").at_end()), unplugged);
}

#[test]
fn a_complaint_about_a_line_names_that_line() {
    let mut input = input("first\nsecond\nthird");
    input.vec_with(2, Input::line).unwrap();
    assert!(!input.at_end().unwrap());
    assert_eq!(
        input.error("no verb").to_string(),
        "line 2, column 1: no verb"
    );
}

#[test]
fn an_endless_word_or_line_is_an_error() {
    let found = format!("(under 100000000 bytes), found `{}...`", "a".repeat(24));
    assert_eq!(
        complaint(Input::new(repeat(b'a')).read::<String>()),
        format!("line 1, column 1: expected a word {found}")
    );
    assert_eq!(
        complaint(Input::new(repeat(b'a')).line()),
        format!("line 1, column 1: expected a line {found}")
    );
}
