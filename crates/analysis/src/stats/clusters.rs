//! The graph of who has beaten whom, which determines whether a rating is bounded above or below.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};

use super::fit::Meeting;

/// The smallest win count that counts as having beaten an opponent.
pub const HALF_A_WIN: f64 = 0.5;

/// Whether a bot's rating is bounded below and above.
#[derive(Clone, Copy)]
pub struct Limits {
    pub lower: bool,
    pub upper: bool,
}

/// The strongly connected components of the win graph: within a cluster, every bot has beaten every
/// other, directly or through other bots.
pub struct Clusters {
    /// The win graph, with edges from winner to loser.
    beat: DiGraph<(), ()>,
    members: Vec<Vec<usize>>,
    /// For each bot, its index in `members`.
    cluster_of: Vec<usize>,
}

impl Clusters {
    pub fn new(bots: usize, meetings: &[Meeting]) -> Clusters {
        let mut beat = DiGraph::new();
        let nodes: Vec<NodeIndex> = (0..bots).map(|_| beat.add_node(())).collect();
        for &Meeting { a, b, a_wins, b_wins } in meetings {
            if a_wins >= HALF_A_WIN {
                beat.add_edge(nodes[a], nodes[b], ());
            }
            if b_wins >= HALF_A_WIN {
                beat.add_edge(nodes[b], nodes[a], ());
            }
        }
        let indices = |nodes: Vec<NodeIndex>| nodes.into_iter().map(NodeIndex::index).collect();
        let members: Vec<Vec<usize>> = kosaraju_scc(&beat).into_iter().map(indices).collect();
        let mut cluster_of = vec![0; bots];
        for (cluster, members) in members.iter().enumerate() {
            members.iter().for_each(|&bot| cluster_of[bot] = cluster);
        }
        Clusters { beat, members, cluster_of }
    }

    pub fn are_together(&self, one: usize, other: usize) -> bool {
        self.cluster_of[one] == self.cluster_of[other]
    }

    /// The bots of the cluster that is larger than all others, if there is one.
    pub fn largest(&self) -> Option<&Vec<usize>> {
        let most = self.members.iter().map(Vec::len).max()?;
        let mut largest = self.members.iter().filter(|members| members.len() == most);
        largest.next().filter(|_| largest.next().is_none())
    }

    /// Each bot's bounds for ratings relative to `origin`. A bot that has beaten `origin`, directly
    /// or not, has a lower bound, and a bot that `origin` has beaten has an upper bound.
    pub fn limits_from(&self, origin: usize) -> Vec<Limits> {
        let start = NodeIndex::new(origin);
        let lost_to = Reversed(&self.beat);
        let mut limits = vec![Limits { lower: false, upper: false }; self.cluster_of.len()];
        for winner in Dfs::new(lost_to, start).iter(lost_to) {
            limits[winner.index()].lower = true;
        }
        for loser in Dfs::new(&self.beat, start).iter(&self.beat) {
            limits[loser.index()].upper = true;
        }
        limits
    }

    /// Each bot's bounds for ratings relative to the mean of all bots. Only the clusters at the
    /// very top and bottom have a bound.
    pub fn limits_at_the_ends(&self) -> Vec<Limits> {
        let mut by_cluster = vec![Limits { lower: true, upper: true }; self.members.len()];
        for edge in self.beat.raw_edges() {
            let winner = self.cluster_of[edge.source().index()];
            let loser = self.cluster_of[edge.target().index()];
            if winner != loser {
                by_cluster[loser].lower = false;
                by_cluster[winner].upper = false;
            }
        }
        self.cluster_of.iter().map(|&cluster| by_cluster[cluster]).collect()
    }
}
