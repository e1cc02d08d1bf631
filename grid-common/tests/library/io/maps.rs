//! Maps in which space is a symbol, and maps of unknown size or alphabet.

use super::{complaint, input, Trickle, Unplugged};
use grid_common::{Input, Pos, ANY_SYMBOL};
use itertools::iproduct;
use std::io::Read;

#[test]
fn where_space_is_a_symbol_it_is_a_cell() {
    for text in [
        "2 3\n S# \n### \n",
        "2 3 \r\n S#\r\n###",
        "2 3\n\u{a0}S#\n###\t\n",
    ] {
        let mut input = input(text);
        let size = input.size().unwrap();
        assert!(!input.at_end().unwrap());
        let map = input.grid(size, b"# SE").unwrap();
        assert_eq!(map.to_string(), " S#\n###", "{text:?}");
        assert_eq!(map.only(b'S').unwrap(), Pos::new(0, 1));
    }
}

#[test]
fn where_space_is_a_symbol_an_empty_line_is_a_row() {
    for (rows, expected) in [
        ("x\n\n  x", "x  \n   \n  x"),
        ("\nx\n", "   \nx  \n   "),
        ("\n\n", "   \n   \n   "),
    ] {
        for (line_end, chunk) in iproduct!(["\n", "\r\n", "\r"], [1, usize::MAX]) {
            let text = format!("7\n{rows}\n{rows}\n0 0\n").replace('\n', line_end);
            let mut input = Input::new(Trickle::new(text.into(), chunk));
            input.read::<u8>().unwrap();
            for _ in 0..2 {
                assert_eq!(input.grid((3, 3), b" x").unwrap().to_string(), expected);
            }
            assert_eq!(input.line().unwrap(), "0 0");
        }
    }
}

#[test]
fn only_spaces_at_the_end_of_a_row_may_be_missing() {
    let read = |text| input(text).grid((3, 3), b"# ");
    assert_eq!(read("   \n#\n #").unwrap().to_string(), "   \n#  \n # ");
    for (text, expected) in [
        (
            "#\n#\n",
            "line 3, column 1: expected row 3 of 3, found the end of the input",
        ),
        (
            "\t##",
            "line 1, column 1: expected one of `# `, found `\\t`",
        ),
        (
            "# # #",
            "line 1, column 5: expected the row to end after cell 3, found `#`",
        ),
    ] {
        assert_eq!(complaint(read(text)), expected);
    }
}

#[test]
fn a_map_of_unknown_size_ends_at_a_blank_line_or_with_the_input() {
    for chunk in [1, usize::MAX] {
        let text = "7 \r\n\r\n a~ !\r\n b\\c \r\n \r\n#\n.\x1a";
        let mut input = Input::new(Trickle::new(text.into(), chunk));
        input.read::<u8>().unwrap();
        assert_eq!(input.map(ANY_SYMBOL).unwrap().to_string(), "a~!\nb\\c");
        assert_eq!(input.map(b".#").unwrap().to_string(), "#\n.");
        assert_eq!(
            complaint(input.map(b".#")),
            "line 7, column 2: expected a map, found the end of the input"
        );
    }
    let ragged = input(" #\n####\n#\n\n#").map(b"# ").unwrap();
    assert_eq!(ragged.to_string(), " #  \n####\n#   ");
}

#[test]
fn a_map_of_unknown_size_is_checked_like_any_other() {
    assert_eq!(
        complaint(input("...\n..\n...").map(b".")),
        "line 2, column 3: expected cell 3 of 3, found the end of the line"
    );
    let text = "..\n..\n".as_bytes();
    for length in 0..=text.len() {
        let mut cut = Input::new(text[..length].chain(Unplugged));
        assert_eq!(complaint(cut.map(b".")), "cannot read the input: unplugged");
    }
}

#[test]
fn any_symbol_is_all_of_visible_ascii() {
    assert!(ANY_SYMBOL.iter().copied().eq(b'!'..=b'~'));
}
