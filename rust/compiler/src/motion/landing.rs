//! The height still to fall.

use super::{Motion, greatest, least};

/// A root that drops by less does not fall.
const DROP: f64 = 0.03;
/// How near its last height counts as down: for a root, and for an ankle, which settles after the foot has touched.
const ROOT_DOWN: f64 = 1e-5;
const ANKLE_DOWN: f64 = 0.003;

impl Motion {
    /// Minus that height. It never decreases, so it holds while the clip rises to its top.
    pub(super) fn fall(&self) -> Vec<f64> {
        let last = self.frames.last;
        let root: Vec<f64> = self.root.iter().map(|at| at.translation.z).collect();
        let lower_ankle = |frame: usize| least(self.feet.iter().map(|foot| foot.joints[0].path[frame].z));
        // A first bone that ends above the ankles is the hips, which go on down after the feet have landed.
        let root_falls = greatest(root.iter().copied()) - root[last] > self.size * DROP
            && root[last] <= lower_ankle(last) + self.size * DROP;
        let (heights, margin) = match (root_falls, self.feet.is_empty()) {
            (true, _) => (root, ROOT_DOWN),
            (false, false) => ((0..=last).map(lower_ankle).collect(), ANKLE_DOWN),
            (false, true) => return vec![0.0; last + 1],
        };
        let top = (0..=last).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap_or(0);
        let is_down = |&frame: &usize| heights[frame] <= heights[last] + self.size * margin;
        let mut fall = vec![0.0; last + 1];
        for frame in (0..(top..=last).find(is_down).unwrap_or(last)).rev() {
            fall[frame] = f64::min(heights[last] - heights[frame], fall[frame + 1]);
        }
        fall
    }
}
