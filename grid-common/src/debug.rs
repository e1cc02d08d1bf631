//! Printing that stays out of a submission.

/// Prints the line, then each expression with its value, on standard error. Without debug
/// assertions, as on a judge, it is no code at all, and its arguments are not evaluated.
///
/// A solution's own `macro_rules! debug` takes its place. The environment variable
/// `GRID_COMMON_QUIET` silences it, which keeps its line numbers out of the snapshots.
///
/// ```
/// use grid_common::debug;
///
/// let (best, heights) = (7, vec![3, 4]);
/// debug!(best, heights[1..]); // line 4: best = 7, heights[1..] = [4]
/// ```
#[macro_export]
macro_rules! debug {
    ($($value:expr),+ $(,)?) => {{
        #[cfg(debug_assertions)]
        if ::std::env::var_os("GRID_COMMON_QUIET").is_none() {
            let values = [$(format!("{} = {:?}", stringify!($value), &$value)),+];
            eprintln!("line {}: {}", line!(), values.join(", "));
        }
    }};
}
