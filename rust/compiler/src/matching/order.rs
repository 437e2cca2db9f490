//! Putting similar poses side by side, so that the runtime's boxes are small.

use poseplan::def::Word;

/// The runtime's block.
const LEAF: usize = 8;

/// Halves the poses along the feature that varies most, again and again. Every cut is at a power of two.
pub(super) fn cluster(poses: &mut [u32], features: &[Word], width: usize) {
    if poses.len() <= LEAF {
        return;
    }
    let row = |pose: u32| &features[pose as usize * width..][..width];
    let mut sums = vec![(0i64, 0i64); width];
    for &pose in &*poses {
        for ((sum, squares), word) in sums.iter_mut().zip(row(pose)) {
            (*sum, *squares) = (*sum + i64::from(word.0), *squares + i64::from(word.0).pow(2));
        }
    }
    let variance = |&at: &usize| i128::from(sums[at].1) * poses.len() as i128 - i128::from(sums[at].0).pow(2);
    let widest = (0..width).max_by_key(variance).unwrap_or(0);
    poses.sort_unstable_by_key(|&pose| (row(pose)[widest].0, pose));
    let (low, high) = poses.split_at_mut(poses.len().next_power_of_two() / 2);
    cluster(low, features, width);
    cluster(high, features, width);
}
