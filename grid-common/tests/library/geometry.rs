//! Directions and grids, against their definitions.

use grid_common::{Direction, Grid, Input, Pos, KING, KNIGHT, ORTHOGONAL};
use itertools::{iproduct, Itertools};
use std::collections::HashSet;
use std::panic::catch_unwind;

/// Each table, with the squared lengths of its moves.
const TABLES: [(&[Direction], &[usize]); 3] = [(ORTHOGONAL, &[1]), (KING, &[1, 2]), (KNIGHT, &[5])];

#[test]
fn neighbors_are_the_cells_at_the_right_distance() {
    for (rows, columns, (table, lengths)) in iproduct!(1..=5, 1..=5, TABLES) {
        let grid = Grid::filled((rows, columns), ());
        for from in grid.all_positions() {
            let near = grid.all_positions().filter(|to| {
                let (down, right) = (to.row.abs_diff(from.row), to.column.abs_diff(from.column));
                lengths.contains(&(down * down + right * right))
            });
            itertools::assert_equal(grid.neighbors(from, table).sorted(), near);
        }
    }
}

#[test]
fn tables_run_clockwise_so_turning_moves_along_them() {
    for (table, _) in TABLES {
        for (index, direction) in table.iter().enumerate() {
            let turned = |quarters| table[(index + quarters * table.len() / 4) % table.len()];
            assert_eq!(direction.turn_right(), turned(1));
            assert_eq!(direction.opposite(), turned(2));
            assert_eq!(direction.turn_left(), turned(3));
        }
    }
}

#[test]
fn named_directions_point_as_the_map_is_printed() {
    let mut grid = Grid::filled((3, 3), b'.');
    let named = [
        Direction::UP,
        Direction::RIGHT,
        Direction::DOWN,
        Direction::LEFT,
    ];
    for (direction, letter) in named.into_iter().zip(*b"URDL") {
        let to = grid.step(Pos::new(1, 1), direction).unwrap();
        grid[to] = letter;
    }
    assert_eq!(grid.to_string(), ".U.\nL.R\n.D.");
    assert_eq!(ORTHOGONAL, named);
}

#[test]
fn the_longest_steps_leave_the_grid() {
    let grid = Grid::filled((3, 3), ());
    for far in [i32::MIN, -2, 2, i32::MAX] {
        assert_eq!(grid.step(Pos::new(1, 1), Direction::new(far, 0)), None);
        assert_eq!(grid.step(Pos::new(1, 1), Direction::new(0, far)), None);
    }
}

#[test]
fn positions_come_row_by_row() {
    let mut grid = Grid::filled((2, 3), 0);
    assert_eq!((grid.rows(), grid.columns()), (2, 3));
    let expected = iproduct!(0..2, 0..3).map(|(row, column)| Pos::new(row, column));
    itertools::assert_equal(grid.all_positions(), expected);

    let marked = [Pos::new(0, 2), Pos::new(1, 0)];
    for at in marked {
        grid[at] = 7;
    }
    itertools::assert_equal(grid.find_all(7), marked);
}

#[test]
fn an_empty_grid_has_no_cells() {
    for size in [(0, 3), (3, 0)] {
        let grid = Grid::filled(size, b'.');
        assert_eq!(grid.all_positions().chain(grid.find_all(b'.')).count(), 0);
        assert_eq!(grid.to_string(), "");
    }
}

#[test]
#[should_panic(expected = "row 0, column 3 is off the grid of 2 rows and 3 columns")]
fn a_column_does_not_wrap_into_the_next_row() {
    Grid::filled((2, 3), 0)[Pos::new(0, 3)] = 1;
}

#[test]
#[should_panic(expected = "row -1, column 0 is off the grid")]
fn a_position_above_the_grid_is_named_as_negative() {
    Grid::filled((2, 3), 0)[Pos::new(0, 0) + Direction::UP] = 1;
}

#[test]
fn the_three_indices_mean_the_same_cell() {
    let mut ways = Grid::filled((3, 4), 1);
    for (row, column) in iproduct!(1..3, 1..4) {
        ways[(row, column)] = ways[row - 1][column] + ways[Pos::new(row, column - 1)];
    }
    ways[0][3] = 0;
    assert_eq!(
        ways,
        Grid::from_rows([[1, 1, 1, 0], [1, 2, 3, 4], [1, 3, 6, 10]])
    );

    let map = Input::new("ab\ncd".as_bytes()).map(b"abcd").unwrap();
    assert_eq!((map[(1, 0)], map[0][1]), (b'c', b'b'));
}

#[test]
fn no_index_wraps_into_the_next_row() {
    let writes: [fn(&mut Grid<usize>); 4] = [
        |grid| grid[(0, 3)] = 0,
        |grid| grid[0][3] = 0,
        |grid| grid[0][0] = grid[(0, 3)],
        |grid| grid[0][0] = grid[0][3],
    ];
    for write in writes {
        assert!(catch_unwind(|| write(&mut numbered((2, 3)))).is_err());
    }
}

#[test]
fn a_direction_from_a_table_needs_no_star() {
    let (grid, middle) = (numbered((3, 3)), Pos::new(1, 1));
    for way in KING {
        let mut at = middle;
        at += way;
        assert_eq!(at, middle + *way);
        assert_eq!(grid.step(middle, way), Some(at));
        assert_eq!(grid.wrapping_step(middle, way), at);
        assert_eq!(grid.ray(middle, way).collect_vec(), [at]);
    }
}

#[test]
fn the_manhattan_distance_is_that_of_an_open_walk() {
    let grid = Grid::filled((3, 4), ());
    for from in grid.all_positions() {
        for (to, steps) in grid.walk([from], ORTHOGONAL, |_| true) {
            assert_eq!(from.manhattan(to), steps);
        }
    }
}

#[test]
fn prefix_sums_give_every_rectangle() {
    let grid = numbered((3, 4));
    let sums = grid.prefix_sums();
    let ranges = |end| (0..=end).flat_map(move |start| (start..=end).map(move |stop| start..stop));
    for (rows, columns) in iproduct!(ranges(3), ranges(4)) {
        let cells = iproduct!(rows.clone(), columns.clone()).map(|at| grid[at]);
        assert_eq!(sums.sum(rows, columns), cells.sum::<usize>());
    }
    assert_eq!(sums.sum(1..=2, ..=0), 30);
    for (start, end) in [(2, 1), (0, 5)] {
        assert!(catch_unwind(|| sums.sum(.., start..end)).is_err());
    }
}

#[test]
#[should_panic(expected = "widen the cells")]
fn a_prefix_sum_that_overflows_says_so() {
    Grid::filled((20, 20), 1u8).prefix_sums();
}

#[test]
#[should_panic(expected = "widen the cells")]
fn a_rectangle_may_overflow_where_no_prefix_does() {
    let sums = Grid::from_rows([[-100i8, 100, 100]]).prefix_sums();
    sums.sum(.., 1..);
}

#[test]
fn prefix_sums_take_numbers_that_are_no_integers() {
    let halves = Grid::filled((20, 20), 0.5).prefix_sums();
    assert_eq!(halves.sum(.., ..), 200.0);
    let minus_one = ac_library::ModInt998244353::new(-1);
    let modular = Grid::filled((2, 2), minus_one).prefix_sums();
    assert_eq!(modular.sum(.., 1..).val(), 998_244_351);
}

#[test]
fn a_difference_is_the_move_between_two_cells() {
    let grid = numbered((3, 4));
    for (from, to) in iproduct!(grid.all_positions(), grid.all_positions().collect_vec()) {
        assert_eq!(grid.step(from, to - from), Some(to));
        assert_eq!(grid.get(from + (to - from)), Some(&grid[to]));
    }
    for outside in [
        Pos::new(0, 4),
        Pos::new(3, 0),
        Pos::new(1, 0) + Direction::LEFT,
    ] {
        assert_eq!(grid.get(outside), None);
    }
}

#[test]
fn letters_run_clockwise_from_up() {
    for (&direction, letter) in ORTHOGONAL.iter().zip(*b"^>v<") {
        assert_eq!(Direction::from_letter(letter, b"^>v<"), Some(direction));
        assert_eq!(direction.letter(b"^>v<"), Some(letter));
    }
    assert_eq!(Direction::new(0, 2).letter(b"^>v<"), None);
}

#[test]
fn a_ray_runs_from_the_next_cell_to_the_edge() {
    let grid = numbered((3, 4));
    let ray = |way| {
        grid.ray(Pos::new(2, 1), way)
            .map(|at| grid[at])
            .collect_vec()
    };
    assert_eq!(ray(Direction::UP), [11, 1]);
    assert_eq!(ray(Direction::new(-1, 1)), [12, 3]);
    assert_eq!(ray(Direction::DOWN), []);
}

#[test]
fn a_wrapping_step_goes_round_any_number_of_times() {
    let torus = numbered((3, 5));
    let step =
        |down, right| torus[torus.wrapping_step(Pos::new(0, 4), Direction::new(down, right))];
    assert_eq!([step(-1, 0), step(0, 1), step(1, -1)], [24, 0, 13]);
    assert_eq!([step(-31, 52), step(i32::MIN, i32::MAX)], [21, 11]);
}

#[test]
fn a_loop_over_moves_may_change_the_grid() {
    let mut grid = Grid::filled((2, 4), b'.');
    for at in grid.neighbors(Pos::new(0, 0), KING) {
        grid[at] = b'n';
    }
    for at in grid.ray(Pos::new(1, 1), Direction::RIGHT) {
        grid[at] = b'r';
    }
    assert_eq!(grid.to_string(), ".n..\nnnrr");
}

#[test]
fn a_grid_is_built_from_rows_and_gives_them_back() {
    let mut grid = numbered((2, 3));
    assert_eq!(grid, Grid::from_rows([[0, 1, 2], [10, 11, 12]]));
    grid.row_mut(1).reverse();
    let doubled = grid.map(|cell| 2 * cell);
    itertools::assert_equal(doubled.all_rows(), [[0, 2, 4], [24, 22, 20]]);
    assert_eq!(Grid::from_rows([[0; 0]; 2]).all_rows().count(), 2);
}

#[test]
#[should_panic(expected = "row 2 has 1 cells, but row 0 has 2")]
fn ragged_rows_panic() {
    Grid::from_rows(["ab", "cd", "e", "fgh"].map(str::bytes));
}

#[test]
#[should_panic(expected = "row 2 is off the grid of 2 rows")]
fn a_row_beyond_the_last_panics() {
    numbered((2, 0)).row(2);
}

#[test]
fn reshaping_moves_every_cell() {
    let grid = numbered((2, 3));
    assert_eq!(
        grid.transposed(),
        Grid::from_rows([[0, 10], [1, 11], [2, 12]])
    );
    assert_eq!(
        grid.rotated_right(),
        Grid::from_rows([[10, 0], [11, 1], [12, 2]])
    );
    assert_eq!(grid.rotated_right().rotated_left(), grid);
    assert_eq!(grid.padded(7).row(2), [7, 10, 11, 12, 7]);
    assert_eq!(numbered((0, 1)).padded(7), Grid::filled((2, 3), 7));
}

#[test]
fn grids_with_the_same_cells_in_another_shape_differ() {
    let grids = [(2, 3), (3, 2), (2, 3)].map(|size| Grid::filled(size, 0));
    assert_eq!(HashSet::from(grids).len(), 2);
}

#[test]
fn debug_shows_a_row_a_line() {
    let shown = "[\n    [0, 1],\n    [10, 11],\n]";
    let grid = numbered((2, 2));
    assert_eq!([format!("{grid:?}"), format!("{grid:#?}")], [shown; 2]);
}

/// A grid whose cells have their row as the tens and their column as the units.
fn numbered(size: (usize, usize)) -> Grid<usize> {
    Grid::from_fn(size, |at| 10 * at.row + at.column)
}
