//! Values read by their type, against std's parsing.

use super::{complaint, input, Trickle, BUFFER_BYTES};
use crate::seeded;
use grid_common::{Input, Pos, Readable};
use itertools::{iproduct, Itertools};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::fmt::Debug;
use std::io::{repeat, Read};
use std::str::FromStr;

/// Enough text after a number for it to be read in place.
const ROOM: &str = " 1 2 3 4 5 6 7 8 9 10 11 12 13";

/// Each type's limits and each power of ten, with their neighbours and both signs.
pub fn edges() -> Vec<String> {
    let powers = (0..128).map(|bits| 1u128 << bits);
    let powers = powers.chain((0..39).map(|zeros| 10u128.pow(zeros)));
    let near = powers.flat_map(|power| [power - 1, power, power + 1]);
    let magnitudes = near.chain([u128::MAX]).map(|it| it.to_string());
    let magnitudes = magnitudes.chain(["340282366920938463463374607431768211456".into()]);
    (iproduct!(["", "-"], magnitudes).map(|(sign, digits)| format!("{sign}{digits}"))).collect()
}

#[test]
fn every_integer_type_reads_its_edges_as_std_does() {
    let odd = [
        "+", "-", "+7", "--7", "-+7", "7-", "1.0", "1e3", "1/", "1:", "٣", "7é",
    ];
    let padded = (0..30).map(|zeros| format!("{}255", "0".repeat(zeros)));
    all_agree_with_std(
        &odd.map(String::from)
            .into_iter()
            .chain(padded)
            .chain(edges())
            .collect_vec(),
    );
}

#[test]
fn the_buffer_may_end_at_any_byte_of_a_number() {
    let numbers = "-9223372036854775808\r\n9223372036854775807 9223372036854775808";
    for shift in 0..numbers.len() + ROOM.len() {
        let padding = " ".repeat(BUFFER_BYTES - shift - 2);
        let mut input = input(format!("{padding}0 {numbers}{ROOM}"));
        assert_eq!(
            input.read::<(u8, i64, i64)>().unwrap(),
            (0, i64::MIN, i64::MAX)
        );
        assert_eq!(
            complaint(input.read::<i64>()),
            "line 2, column 21: expected an integer (i64), found `9223372036854775808`"
        );
    }
}

#[test]
fn a_column_is_counted_across_many_buffers() {
    let mut input = input(format!("é {}x", "12 ".repeat(BUFFER_BYTES)));
    input.read::<char>().unwrap();
    let place = format!("line 1, column {}:", 3 * BUFFER_BYTES + 3);
    assert!(complaint(input.vec::<u8>(BUFFER_BYTES + 1)).starts_with(&place));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_word_reads_as_std_does(words in vec("[-+]?[0-9]{1,25}|[-+0-9/:a]{1,10}", 1..9)) {
        all_agree_with_std(&words);
    }

    #[test]
    fn numbers_keep_their_values_and_lines_however_they_arrive(
        numbers in vec((any::<i64>(), 0..64u32, select(&[" ", "\n", "\r\n", " \t", "\u{a0}"])), 0..60),
        chunk in 1..200usize,
    ) {
        let values = numbers.iter().map(|(number, shift, _)| number >> shift).collect_vec();
        let pieces = values.iter().zip(&numbers).map(|(value, (_, _, blank))| format!("{value}{blank}"));
        let text = pieces.format("").to_string() + "x";
        let line = text.matches('\n').count() + 1;
        let mut input = Input::new(Trickle::new(text.into(), chunk));
        prop_assert_eq!(input.vec::<i64>(values.len()).unwrap(), values);
        let place = format!("line {line}, ");
        prop_assert!(complaint(input.read::<i64>()).starts_with(&place));
    }

    #[test]
    fn a_float_keeps_its_value(number in proptest::num::f64::NORMAL) {
        let read = input(format!("{number} {number:e}")).read();
        prop_assert_eq!(read.ok(), Some((number, number)));
    }
}

#[test]
fn a_float_that_overflows_is_an_error() {
    assert_eq!(input("-inf").read::<f64>().unwrap(), f64::NEG_INFINITY);
    assert_eq!(
        complaint(input("1e39").read::<f32>()),
        "line 1, column 1: expected a number (f32), found `1e39`"
    );
}

#[test]
fn words_read_as_characters_strings_or_bytes() {
    let mut input = input("é word #.# UP");
    let read: (char, String, Vec<u8>) = input.read().unwrap();
    assert_eq!(read, ('é', "word".into(), b"#.#".to_vec()));
    assert_eq!(
        complaint(input.read::<char>()),
        "line 1, column 12: expected a single character (char), found `UP`"
    );
}

#[test]
fn arrays_and_words_of_characters_are_values() {
    let mut input = input("é迷x 1 -2 3 4");
    let (word, [a, b, c]): (Vec<char>, [i32; 3]) = input.read().unwrap();
    assert_eq!((word, a, b, c), (vec!['é', '迷', 'x'], 1, -2, 3));
    assert_eq!(
        complaint(input.read::<[u8; 2]>()),
        "line 1, column 13: expected an integer, found the end of the input"
    );
}

#[test]
fn a_word_of_bytes_may_be_in_any_encoding() {
    // These are GBK. The first starts as UTF-16 may, and the others hold the bytes of Unicode spaces.
    for word in [
        &b"\xfe\x40"[..],
        b"\xd5\xc5\xc2\xa0\xc8\xfd",
        b"\xc2\xa0\xc1\xa6",
        b"\xc2\xa0\xc2\xa0\xc1\xa6",
        b"a\xc2\xa0b\xe3\x80\x80\x40\xc1\xa6",
    ] {
        for chunk in [1, usize::MAX] {
            let text = || Input::new(Trickle::new([word, b" 90"].concat(), chunk));
            assert_eq!(text().read::<(Vec<u8>, u8)>().unwrap(), (word.to_vec(), 90));
            assert!(complaint(text().read::<String>()).ends_with("not Unicode text"));
        }
    }
}

#[test]
fn a_long_line_parted_only_by_unicode_spaces_is_read_in_linear_time() {
    let numbers = input("7\u{a0}".repeat(500_000)).vec::<u8>(500_000).unwrap();
    assert!(numbers.iter().all_equal_value() == Ok(&7));
}

#[test]
fn a_table_with_no_cells_reads_nothing() {
    let mut input = input("7");
    for size in [(0, 3), (3, 0), (0, 0)] {
        assert_eq!(input.table::<u8>(size).unwrap().size(), size);
    }
    assert_eq!(input.read::<u8>().unwrap(), 7);
}

#[test]
fn a_graph_keeps_the_order_of_its_edges_and_checks_its_vertices() {
    let edges = "3 1 5\n1 2 6\n2 2 7\n";
    assert_eq!(
        input(edges).undirected_weighted::<u8>(3, 3).unwrap(),
        [
            vec![(2, 5), (1, 6)],
            vec![(0, 6), (1, 7), (1, 7)],
            vec![(0, 5)]
        ]
    );
    assert_eq!(
        complaint(input("1 2\n2 4").directed(3, 2)),
        "line 2, column 3: expected a vertex (1 to 3), found `4`"
    );
    assert_eq!(
        complaint(input("0 1").undirected(3, 1)),
        "line 1, column 1: expected a vertex (1 to 3), found `0`"
    );
    assert!(complaint(input("").directed(usize::MAX, 0)).contains("at most 100000000"));
}

#[test]
fn wide_words_stay_whole_across_many_buffers() {
    let words = (0..30_000).map(|index| "é迷🧱".repeat(1 + index % 3) + &index.to_string());
    let words = words.collect_vec();
    assert!(input(words.join(" ")).vec::<String>(words.len()).unwrap() == words);
}

#[test]
fn indices_and_positions_are_checked_and_counted_from_0() {
    for room in ["", ROOM] {
        let mut input = input(format!("1 5 2 3 0 6 3{room}"));
        assert_eq!(input.vec_with(2, |input| input.index(5)).unwrap(), [0, 4]);
        assert_eq!(input.position((2, 3)).unwrap(), Pos::new(1, 2));
        for place in [
            "9: expected an index (1 to 5), found `0`",
            "11: expected an index (1 to 5), found `6`",
        ] {
            assert_eq!(complaint(input.index(5)), format!("line 1, column {place}"));
        }
        assert_eq!(
            complaint(input.position((2, 3))),
            "line 1, column 13: expected a row (1 to 2), found `3`"
        );
    }
}

#[test]
fn a_table_is_read_row_by_row() {
    let table = input("1 2 3\n4 5 -6").table::<i8>((2, 3)).unwrap();
    assert_eq!((table[Pos::new(0, 2)], table[Pos::new(1, 2)]), (3, -6));
    assert!(complaint(input("").table::<i8>((usize::MAX, 2))).contains("a map of 1 to"));
}

#[test]
fn a_terminator_or_the_end_stops_the_cases() {
    for text in ["0 1\n1 0\n0 0\njunk", "0 1\n1 0\n\n"] {
        let mut input = input(text);
        let cases = std::iter::from_fn(|| input.until((0, 0)).unwrap());
        assert_eq!(cases.collect_vec(), [(0, 1), (1, 0)]);
    }
}

#[test]
fn a_huge_count_is_an_error() {
    let mut endless = Input::new("\n 18446744073709551615 ".as_bytes().chain(repeat(b'1')));
    let count = endless.read().unwrap();
    assert_eq!(
        complaint(endless.vec::<u8>(count)),
        "line 2, column 2: expected at most 100000000 values, found a count of 18446744073709551615"
    );
    assert_eq!(
        complaint(input("1 2").vec::<u8>(100_000_000)),
        "line 1, column 4: expected an integer, found the end of the input"
    );
}

fn all_agree_with_std(words: &[String]) {
    macro_rules! check {
        ($($integer:ty)*) => { $(agrees_with_std::<$integer>(words);)* };
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

fn agrees_with_std<T: Readable + FromStr + PartialEq + Debug>(words: &[String]) {
    let mut input = input(format!(" {}{ROOM}", words.join(" ")));
    for word in words {
        assert_eq!(input.read::<T>().ok(), word.parse().ok(), "{word}");
    }
}
