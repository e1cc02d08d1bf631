//! Untidy text reads like the clean file, however it arrives.

use super::{read_problem, Trickle, BUFFER_BYTES};
use crate::seeded;
use grid_common::Input;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, Index};
use std::io::Cursor;

const CLEAN: &str = "2 3 10\nS.#\n#.B\n";

type Encoding = fn(&str) -> Vec<u8>;
const ENCODINGS: &[Encoding] = &[
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| utf16(text, u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
];

#[test]
fn each_untidy_form_reads_like_the_clean_file() {
    let forms = [
        CLEAN,
        "2 3 10\r\nS.#\r\n#.B\r\n",
        "2 3 10\rS.#\r#.B\r",
        "2 3 10\rS.#\n#.B\r\n",
        "2 3 10\nS.#\n#.B",
        "\n\n2 3 10\n\nS.#\n \n\n#.B\n\n",
        "2\n3\n10\nS.#\n#.B\n",
        " \t2\t3  10 \n\tS.# \t\n  #.B\t\n",
        "2 3 10\nS . #\n#\t. B\n",
        "2\u{a0}3\u{3000}10\u{a0}\n\u{3000}S\u{a0}.#\n#.B\u{3000}\n",
        "2 3 10\nS.#\n#.B\x1a",
        "2 3 10\r\nS.#\r\n#.B\r\n\x1a",
        "2 3 10\r\nS.#\r\n#.B\r\n\x1a\r\n",
    ];
    for (form, encode) in forms.iter().cartesian_product(ENCODINGS) {
        for chunk in [1, 2, 3, usize::MAX] {
            let read = outcome(encode(form), chunk);
            assert_eq!(read.as_deref(), Ok(CLEAN), "{form:?} by {chunk}");
        }
    }
}

#[test]
fn the_buffer_may_end_at_any_byte() {
    let row = ".#".repeat(20);
    let clean = format!("2 41 10\nS{row}\n{row}B\n");
    let untidy = format!("2\u{3000}41 10\r\nS{row}\r\n{row}\u{a0}B\r\n\x1a");
    let broken = untidy.replace('B', "\u{1f9f1}");
    let complaint = "line 4, column 42: expected one of `.#SB`, found `\u{1f9f1}`";

    for encode in &ENCODINGS[1..3] {
        let space = encode(" ").len() - encode("").len();
        for shift in 0..=encode(&broken).len() / space {
            let padding = " ".repeat(BUFFER_BYTES / space - shift);
            let read = |text| outcome(encode(&format!("{padding}\n{text}")), usize::MAX);
            assert_eq!(read(&untidy).as_ref(), Ok(&clean), "shift {shift}");
            assert_eq!(read(&broken), Err(complaint.into()), "shift {shift}");
        }
    }
}

#[test]
fn a_row_may_be_longer_than_the_buffer() {
    let row = ".".repeat(3 * BUFFER_BYTES);
    let clean = format!("2 {} 1\n{row}S\nB{row}\n", row.len() + 1);
    assert!(outcome(clean.clone().into(), usize::MAX) == Ok(clean));
}

#[test]
fn numbers_and_words_keep_their_values() {
    for encode in ENCODINGS {
        let text = encode("-7 +8 2.5e3 18446744073709551615 迷宫\u{1f9f1}\u{a0}end\x1a");
        let mut input = Input::new(Cursor::new(text));
        assert_eq!(input.number::<i8>("a").unwrap(), -7);
        assert_eq!(input.number::<u8>("b").unwrap(), 8);
        assert_eq!(input.number::<f64>("c").unwrap(), 2500.0);
        assert_eq!(input.number::<u64>("d").unwrap(), u64::MAX);
        assert_eq!(input.word("e").unwrap(), "迷宫\u{1f9f1}");
        assert!(!input.at_end().unwrap());
        assert_eq!(input.word("f").unwrap(), "end");
        assert!(input.at_end().unwrap());
        input.end().unwrap();
    }
}

#[test]
fn each_case_is_solved_in_order() {
    let mut maps = Vec::new();
    let mut input = Input::new("2\n1 2\n.#\n\n2 1\n#\n.\n\n".as_bytes());
    let solved = input.each_case(|input| {
        let size = input.size()?;
        maps.push(input.grid(size, b".#")?.to_string());
        Ok(())
    });
    solved.unwrap();
    assert_eq!(maps, [".#", "#\n."]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn untidy_forms_combine(
        (clean, untidy) in problem().prop_flat_map(|clean| (Just(clean.clone()), untidy(clean))),
        encode in select(ENCODINGS),
        chunk in 1..200usize,
    ) {
        prop_assert_eq!(outcome(encode(&untidy), chunk), Ok(clean));
    }

    #[test]
    fn a_stray_symbol_is_found_where_it_is(clean in problem(), spot: Index, chunk in 1..200usize) {
        let header = clean.find('\n').unwrap();
        let cells = clean.match_indices(['.', '#', 'S']).map(|(at, _)| at).collect_vec();
        let at = *spot.get(&cells);
        let line = clean[header..at].matches('\n').count() + 1;
        let column = at - clean[..at].rfind('\n').unwrap();

        let mut broken = clean.into_bytes();
        broken[at] = b'?';
        let complaint = format!("line {line}, column {column}: expected one of `.#SB`, found `?`");
        prop_assert_eq!(outcome(broken, chunk), Err(complaint));
    }

    #[test]
    fn arbitrary_bytes_get_one_short_line(
        start in select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"2 2 1\n"]),
        rest in vec(any::<u8>(), 0..80),
    ) {
        let complaint = outcome([start, &rest].concat(), usize::MAX).unwrap_err();
        prop_assert!(complaint.starts_with("line ") && complaint.len() < 300, "{complaint}");
        prop_assert!(!complaint.contains(char::is_control), "{complaint:?}");
    }

    #[test]
    fn damage_reads_the_same_however_it_arrives(
        clean in problem(),
        encode in select(ENCODINGS),
        damage in vec(any::<(Index, u8)>(), 0..3),
        cut: Option<Index>,
        chunk in 1..8usize,
    ) {
        let mut bytes = encode(&clean);
        for (spot, byte) in damage {
            *spot.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        prop_assert_eq!(outcome(bytes.clone(), chunk), outcome(bytes, usize::MAX));
    }
}

/// A clean problem, with rows both shorter and longer than the blocks that they are read in.
fn problem() -> impl Strategy<Value = String> {
    let cells = |(rows, columns)| (Just(columns), vec(select(&['.', '#']), rows * columns));
    let map = (1..4usize, 1..100usize).prop_flat_map(cells);
    (map, any::<(Index, u8)>()).prop_map(|((columns, mut cells), (start, health))| {
        *start.get_mut(&mut cells) = 'S';
        let map = cells.chunks(columns).map(String::from_iter).join("\n");
        format!("{} {columns} {health}\n{map}\n", cells.len() / columns)
    })
}

fn untidy(clean: String) -> impl Strategy<Value = String> {
    let space = || select(&[" ", "\t", "\u{a0}", "\u{3000}", " \t "]);
    let line_end = || select(&["\n", "\r\n", "\r", "\n\n", " \r\n\t\r\n ", "\n\r"]);
    let spell = |symbol| match symbol {
        ' ' => space().prop_map(String::from).boxed(),
        '\n' => line_end().prop_map(String::from).boxed(),
        '0'..='9' => Just(symbol.to_string()).boxed(),
        _ => proptest::option::weighted(0.05, space())
            .prop_map(move |space| format!("{symbol}{}", space.unwrap_or("")))
            .boxed(),
    };
    let body = clean.trim_end().chars().map(spell).collect_vec();
    let start = select(&["", " ", "\r\n"]);
    let end = select(&["", "\n", "\r", "\x1a", "\r\n\x1a", "\n\n "]);
    (start, body, end).prop_map(|(start, body, end)| format!("{start}{}{end}", body.concat()))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(bytes).collect()
}

fn outcome(bytes: Vec<u8>, chunk: usize) -> Result<String, String> {
    let reader = Trickle::new(bytes, chunk);
    read_problem(reader).map_err(|error| error.to_string())
}
