//! Reading a graph as a list of edges, into a list of neighbours for each vertex.

use crate::{Input, Readable, Result};

impl Input {
    /// Reads `edges` pairs of vertices from 1 to `vertices`. Gives each vertex's neighbours,
    /// counted from 0, in the input's order. An edge is listed at both ends, so a loop is there twice.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1 3\n2 1".as_bytes());
    /// assert_eq!(input.undirected(3, 2)?, [vec![2, 1], vec![0], vec![0]]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn undirected(&mut self, vertices: usize, edges: usize) -> Result<Vec<Vec<usize>>> {
        self.graph(vertices, edges, |_, from, to| Ok((to, Some(from))))
    }

    /// Like [`undirected`](Self::undirected), but an edge leads only from its first vertex.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1 3\n2 1".as_bytes());
    /// assert_eq!(input.directed(3, 2)?, [vec![2], vec![0], vec![]]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn directed(&mut self, vertices: usize, edges: usize) -> Result<Vec<Vec<usize>>> {
        self.graph(vertices, edges, |_, _, to| Ok((to, None)))
    }

    /// Like [`undirected`](Self::undirected), but a weight follows each edge's vertices. The lists
    /// hold `(neighbour, weight)`, as [`cheapest_first`](crate::cheapest_first) takes them.
    ///
    /// ```
    /// # use grid_common::*;
    /// let roads = Input::new("1 2 700\n3 2 50".as_bytes()).undirected_weighted(3, 2)?;
    /// let least = cheapest_first(0..3, [0], |town: usize| &roads[town]).distances();
    /// assert_eq!((&roads[2][..], least[2]), (&[(1, 50u64)][..], 750));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn undirected_weighted<W: Readable + Clone>(
        &mut self,
        vertices: usize,
        edges: usize,
    ) -> Result<Vec<Vec<(usize, W)>>> {
        self.graph(vertices, edges, |input, from, to| {
            let weight: W = input.read()?;
            Ok(((to, weight.clone()), Some((from, weight))))
        })
    }

    /// Like [`directed`](Self::directed), but a weight follows each edge's vertices.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("2 1 -5".as_bytes());
    /// assert_eq!(input.directed_weighted::<i64>(2, 1)?, [vec![], vec![(0, -5)]]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn directed_weighted<W: Readable>(
        &mut self,
        vertices: usize,
        edges: usize,
    ) -> Result<Vec<Vec<(usize, W)>>> {
        self.graph(vertices, edges, |input, _, to| {
            Ok(((to, input.read()?), None))
        })
    }

    /// Given an edge's two vertices, `entries` makes what the first lists and what the second does.
    fn graph<E>(
        &mut self,
        vertices: usize,
        edges: usize,
        entries: impl Fn(&mut Self, usize, usize) -> Result<(E, Option<E>)>,
    ) -> Result<Vec<Vec<E>>> {
        let mut lists = self.vec_with(vertices, |_| Ok(Vec::new()))?;
        for _ in 0..edges {
            let from = self.up_to(vertices, "a vertex")? - 1;
            let to = self.up_to(vertices, "a vertex")? - 1;
            let (forward, backward) = entries(self, from, to)?;
            lists[from].push(forward);
            lists[to].extend(backward);
        }
        Ok(lists)
    }
}
