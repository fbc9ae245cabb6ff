//! Disjoint sets of cell indices (union-find).

use super::distances::CellIndex;

/// A corner of the border, which no coin reaches. With 0, a large board's memory is not even
/// touched until it is needed.
const NO_PARENT: CellIndex = 0;

/// Each index's parent, which is a lower index in its set.
pub struct DisjointSets(Vec<CellIndex>);

impl DisjointSets {
    pub fn new(index_count: usize) -> Self {
        Self(vec![NO_PARENT; index_count])
    }

    /// Merges two sets, given their roots.
    #[inline(always)]
    pub fn union(&mut self, [first, second]: [CellIndex; 2]) {
        self.0[first.max(second) as usize] = first.min(second);
    }

    /// The root of `child`'s set, which is its lowest index. Path halving keeps later calls short.
    #[inline(always)]
    pub fn find(&mut self, mut child: CellIndex) -> CellIndex {
        loop {
            let parent = self.0[child as usize];
            if parent == NO_PARENT {
                return child;
            }
            let grandparent = self.0[parent as usize];
            if grandparent == NO_PARENT {
                return parent;
            }
            self.0[child as usize] = grandparent;
            child = grandparent;
        }
    }
}
