//! The distance through a plain maze, a machine word of cells at a time.
//!
//! Turn the maze so that the goal lies right of and below the start. Every step left or up
//! must be paid back by one right or down, so a route's length is the Manhattan distance plus
//! twice its steps back, and only those need counting. Round `k` claims the cells that `k`
//! steps back can reach. Within a round, moving right and down is free, so it needs no order:
//! one addition floods a row to the right, and one AND drops the flood to the next row.

use super::bits::{pack, WIDTH};
use crate::{Grid, Pos};
use std::mem::swap;

const FIRST: u64 = 1;
const LAST: u64 = 1 << (WIDTH - 1);
/// The rounds that are taken at once when nothing but straight corridor lies behind.
const CORRIDOR_ROUNDS: usize = 8;
/// With fewer columns than this, a word a row is more than half a byte a cell.
const NARROW: usize = 16;

/// The fewest steps up, down, left or right from `start` to `goal` over cells that are
/// `is_open`, or `None` if there is no way. The two ends count as open.
///
/// O(cells) at worst, and nearer O(cells / 64) the more open the maze is, after one pass that
/// packs it into a bit a cell. A corridor that turns at every step is the worst, as a word then
/// holds one useful cell. Panics if an end is off the grid.
///
/// ```
/// use grid_common::{maze_distance, Input};
///
/// let maze = Input::new("S#E\n...".as_bytes()).grid((2, 3), b".#SE")?;
/// let (start, goal) = (maze.only(b'S')?, maze.only(b'E')?);
/// assert_eq!(maze_distance(&maze, start, goal, |&cell| cell != b'#'), Some(4));
/// # Ok::<(), grid_common::Error>(())
/// ```
pub fn maze_distance<T>(
    grid: &Grid<T>,
    mut start: Pos,
    mut goal: Pos,
    is_open: impl Fn(&T) -> bool,
) -> Option<usize> {
    let from = grid.bounds.index_of(start);
    let to = grid.bounds.index_of(goal);
    if grid.cells.len() < WIDTH {
        return within_word(grid, pack(&grid.cells, is_open), 1 << from, 1 << to);
    }
    // A row takes at least a word, so a narrow maze is laid on its side.
    let on_its_side = grid.columns() < NARROW && grid.rows() > WIDTH;
    let (mut rows, mut columns) = grid.size();
    if on_its_side {
        swap(&mut rows, &mut columns);
        swap(&mut start.row, &mut start.column);
        swap(&mut goal.row, &mut goal.column);
    }
    if start.column > goal.column {
        swap(&mut start, &mut goal);
    }
    let height = rows + 2;
    let upside_down = start.row > goal.row;
    let locate = |Pos { row, column }| Cells {
        word: column / WIDTH * height + if upside_down { rows - row } else { row + 1 },
        bits: 1 << (column % WIDTH),
    };

    let mut open = vec![0; (columns / WIDTH + 1) * height];
    for (line, mut cells) in grid.cells.chunks(grid.columns()).enumerate() {
        if on_its_side {
            for (row, cell) in cells.iter().enumerate() {
                let Cells { word, bits } = locate(Pos::new(row, line));
                open[word] |= bits * u64::from(is_open(cell));
            }
            continue;
        }
        let mut word = locate(Pos::new(line, 0)).word;
        // Whole words come apart from the rest, as a fixed length packs faster.
        while cells.len() >= WIDTH {
            open[word] = pack(&cells[..WIDTH], &is_open);
            (word, cells) = (word + height, &cells[WIDTH..]);
        }
        open[word] = pack(cells, &is_open);
    }
    let manhattan = start.row.abs_diff(goal.row) + (goal.column - start.column);
    Some(manhattan + 2 * steps_back(&mut open, height, locate(start), locate(goal))?)
}

/// A maze that fits in a word is not worth turning: four shifts take a step of a plain BFS.
fn within_word<T>(grid: &Grid<T>, mut open: u64, mut front: u64, goal: u64) -> Option<usize> {
    let down = grid.columns();
    let has_left = !(0..grid.rows()).fold(0, |edge, _| edge << down | FIRST);
    let mut steps = 0;
    while front & goal == 0 {
        open = (open | goal) & !front;
        let sideways = front << 1 & has_left | (front & has_left) >> 1;
        front = open & (sideways | front << down | front >> down);
        steps += 1;
        if front == 0 {
            return None;
        }
    }
    Some(steps)
}

/// Some cells of one word.
#[derive(Clone, Copy)]
struct Cells {
    word: usize,
    bits: u64,
}

/// The fewest steps left or up on a way from `start` to `goal`.
///
/// `open` holds the unclaimed cells in strips 64 columns wide, each `height` words from top to
/// bottom, of which the first and the last are walls.
fn steps_back(open: &mut [u64], height: usize, start: Cells, goal: Cells) -> Option<usize> {
    open[start.word] |= start.bits;
    open[goal.word] |= goal.bits;
    let mut frontier = vec![start];
    let mut next_frontier = Vec::new();
    let mut round = 0;
    while !frontier.is_empty() {
        let mut done = 0;
        while let Some(&Cells { mut word, mut bits }) = frontier.get(done) {
            done += 1;
            let mut above = open[word - 1];
            let mut here = open[word];
            let mut left = 0;
            bits &= here;
            while bits != 0 {
                // The carry runs from each new cell to the next wall on its right.
                let run = here & !here.wrapping_add(bits) | bits;
                open[word] = here ^ run;
                if run & (FIRST | LAST) != 0 {
                    let east = word + height;
                    let west = word.wrapping_sub(height);
                    let beside = |word: usize| open.get(word).unwrap_or(&0);
                    push_frontier(&mut frontier, east, run >> (WIDTH - 1) & beside(east));
                    push_frontier(&mut next_frontier, west, run << (WIDTH - 1) & beside(west));
                }
                push_frontier(&mut next_frontier, word - 1, (left | run) & above);
                (word, above, left) = (word + 1, here ^ run, run >> 1);
                here = open[word];
                bits = run & here;
            }
            push_frontier(&mut next_frontier, word - 1, left & above);
        }
        if open[goal.word] & goal.bits == 0 {
            return Some(round);
        }
        frontier.clear();
        swap(&mut frontier, &mut next_frontier);
        round += 1;
        // Looking for corridors after every round would cost more than it saves.
        while round % CORRIDOR_ROUNDS == 0 && skip_corridors(open, &mut frontier, goal) {
            round += CORRIDOR_ROUNDS;
        }
    }
    None
}

#[inline]
fn push_frontier(frontier: &mut Vec<Cells>, word: usize, bits: u64) {
    if bits != 0 {
        frontier.push(Cells { word, bits });
    }
}

/// Takes `CORRIDOR_ROUNDS` rounds at once if all they would do is move the whole frontier back
/// along a corridor.
fn skip_corridors(open: &mut [u64], frontier: &mut [Cells], goal: Cells) -> bool {
    let is_clear = |&cells: &Cells| {
        let may_pass_goal = cells.word.wrapping_sub(goal.word) < CORRIDOR_ROUNDS;
        !may_pass_goal && (corridor_left(open, cells) || corridor_up(open, cells))
    };
    if frontier.is_empty() || !frontier.iter().all(is_clear) {
        return false;
    }
    // Claiming the last cell passed keeps the flood from running back over the others.
    for Cells { word, bits } in frontier {
        if open[*word - 1] & *bits == 0 {
            *bits >>= CORRIDOR_ROUNDS;
            open[*word] &= !(*bits << 1);
        } else {
            *word -= CORRIDOR_ROUNDS;
            open[*word + 1] &= !*bits;
        }
    }
    true
}

fn corridor_left(open: &[u64], Cells { word, bits }: Cells) -> bool {
    let corridor = (bits << 1).wrapping_sub(bits >> CORRIDOR_ROUNDS);
    (1 << CORRIDOR_ROUNDS..LAST).contains(&bits)
        && bits.is_power_of_two()
        && open[word] & (corridor | bits << 1) == corridor
        && (open[word - 1] | open[word + 1]) & corridor == 0
}

fn corridor_up(open: &[u64], Cells { word, bits }: Cells) -> bool {
    let with_walls = bits << 1 | bits | bits >> 1;
    bits & (FIRST | LAST) == 0
        && word >= CORRIDOR_ROUNDS
        && open[word + 1] & bits == 0
        && open[word - CORRIDOR_ROUNDS..=word]
            .iter()
            .all(|row| row & with_walls == bits)
}
