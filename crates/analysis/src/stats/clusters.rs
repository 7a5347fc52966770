//! Who has beaten whom, which tells on what sides a rating has a limit.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};

use super::fit::Meeting;

/// The least that counts as having beaten someone.
pub const HALF_A_WIN: f64 = 0.5;

/// For each bot, whether its rating has a lower limit, and an upper one.
type Sides = Vec<[bool; 2]>;

/// The sets of bots of which each has beaten each, directly or through others.
pub struct Clusters {
    /// Its edges lead from a winner to a loser.
    beat: DiGraph<(), ()>,
    members: Vec<Vec<usize>>,
    /// By bot.
    cluster_of: Vec<usize>,
}

impl Clusters {
    pub fn new(bots: usize, meetings: &[Meeting]) -> Clusters {
        let mut beat = DiGraph::new();
        let nodes: Vec<NodeIndex> = (0..bots).map(|_| beat.add_node(())).collect();
        for Meeting { bots, wins } in meetings {
            for side in (0..2).filter(|&side| wins[side] >= HALF_A_WIN) {
                beat.add_edge(nodes[bots[side]], nodes[bots[1 - side]], ());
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

    pub fn are_together(&self, [one, other]: [usize; 2]) -> bool {
        self.cluster_of[one] == self.cluster_of[other]
    }

    /// The bots of the one that is larger than all others, if there is one.
    pub fn largest(&self) -> Option<&Vec<usize>> {
        let most = self.members.iter().map(Vec::len).max()?;
        let mut largest = self.members.iter().filter(|members| members.len() == most);
        largest.next().filter(|_| largest.next().is_none())
    }

    /// Measured from one bot: whoever has beaten it has a lower limit, and whom it has beaten an
    /// upper one.
    pub fn limits_from(&self, bot: usize) -> Sides {
        let (start, reversed) = (NodeIndex::new(bot), Reversed(&self.beat));
        let mut limits = vec![[false; 2]; self.cluster_of.len()];
        Dfs::new(reversed, start).iter(reversed).for_each(|bot| limits[bot.index()][0] = true);
        Dfs::new(&self.beat, start).iter(&self.beat).for_each(|bot| limits[bot.index()][1] = true);
        limits
    }

    /// Measured from the mean of all: only the clusters at the very top and bottom have a limit.
    pub fn limits_at_the_ends(&self) -> Sides {
        let mut by_cluster = vec![[true; 2]; self.members.len()];
        for edge in self.beat.raw_edges() {
            let [winner, loser] =
                [edge.source(), edge.target()].map(|bot| self.cluster_of[bot.index()]);
            if winner != loser {
                (by_cluster[loser][0], by_cluster[winner][1]) = (false, false);
            }
        }
        self.cluster_of.iter().map(|&cluster| by_cluster[cluster]).collect()
    }
}
