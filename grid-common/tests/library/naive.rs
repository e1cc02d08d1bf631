//! What the searches are checked against: Bellman and Ford's algorithm on a list of edges.

use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt::Debug;

/// `(from, to, cost)` for each edge.
pub struct Graph<S>(pub Vec<(S, S, u64)>);

impl<S: Copy + Ord + Debug> Graph<S> {
    pub fn leaving(&self, from: S) -> impl Iterator<Item = (S, u64)> + '_ {
        let leaving = self.0.iter().filter(move |edge| edge.0 == from);
        leaving.map(|&(_, to, cost)| (to, cost))
    }

    pub fn targets(&self, from: S) -> impl Iterator<Item = S> + '_ {
        self.leaving(from).map(|(to, _)| to)
    }

    /// The least cost of each state that can be reached. Tries every edge until none helps.
    pub fn least_costs(&self, starts: &[S]) -> BTreeMap<S, u64> {
        let mut least: BTreeMap<S, u64> = starts.iter().map(|&start| (start, 0)).collect();
        loop {
            let before = least.clone();
            for &(from, to, cost) in &self.0 {
                let total = least.get(&from).map(|so_far| so_far.saturating_add(cost));
                if let Some(total) = total.filter(|&total| total < u64::MAX) {
                    let known = least.entry(to).or_insert(total);
                    *known = total.min(*known);
                }
            }
            if least == before {
                return least;
            }
        }
    }

    /// Checks that `found` is every state that can be reached, once and nearest first.
    pub fn check_order(&self, starts: &[S], found: impl Iterator<Item = (S, u64)>) {
        let found = found.collect_vec();
        assert!(found.iter().tuple_windows().all(|(a, b)| a.1 <= b.1));
        let expected = self.least_costs(starts).into_iter().collect_vec();
        assert_eq!(found.into_iter().sorted().collect_vec(), expected);
    }

    /// Checks that `cost` is that of the nearest of `goals`.
    pub fn check_cost(&self, starts: &[S], goals: &[S], cost: Option<u64>) {
        let least = self.least_costs(starts);
        let costs = goals.iter().filter_map(|goal| least.get(goal));
        assert_eq!(cost, costs.min().copied());
    }

    /// Checks that `found` is the cost and the states of a cheapest way to one of `goals`.
    pub fn check_route(&self, starts: &[S], goals: &[S], found: Option<(u64, Vec<S>)>) {
        self.check_cost(starts, goals, found.as_ref().map(|found| found.0));
        if let Some((cost, route)) = found {
            assert!(starts.contains(&route[0]) && goals.contains(&route[route.len() - 1]));
            let step = |(&from, &to)| {
                let ways = self.leaving(from).filter(|way| way.0 == to);
                ways.map(|(_, cost)| cost).min().expect("an edge")
            };
            assert_eq!(route.iter().tuple_windows().map(step).sum::<u64>(), cost);
        }
    }
}

/// Puts every question to the search that `$search` makes, and checks the answers on `$graph`.
/// It is a macro because the searches' types have no public names.
macro_rules! check_search {
    ($graph:expr, $starts:expr, $goals:expr, $search:expr) => {{
        let (graph, starts, goals) = (&$graph, &$starts, &$goals);
        let is_goal = |at| goals.contains(&at);
        let wide = |distance| u64::try_from(distance).unwrap();
        graph.check_order(starts, $search.map(|(at, distance)| (at, wide(distance))));
        graph.check_cost(starts, goals, $search.distance_to(is_goal).map(wide));
        let route = $search.route_to(is_goal);
        let route = route.map(|route| (wide(route.distance), route.states));
        graph.check_route(starts, goals, route);

        let (distances, least) = ($search.distances(), graph.least_costs(starts));
        for at in least.keys().chain(goals) {
            assert_eq!(distances.get(at).map(wide), least.get(at).copied());
        }
    }};
}

pub(crate) use check_search;
