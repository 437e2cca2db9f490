//! When a movement is under way, and when it is over. An actor who stands never stops swaying.

use super::{Frames, greatest};
use poseplan::glam::DVec2;

/// As shares of the greatest speed: surely under way, and as good as still.
const UNDER_WAY: f64 = 0.25;
const STILL: f64 = 0.03;
/// Speeds are taken over this long, so that a glitch in a capture is no movement.
const WINDOW_SECONDS: f64 = 0.1;

/// The first and last steps that are surely part of the movement, with its direction at each.
pub(super) fn under_way(frames: Frames, steps: &[DVec2]) -> Option<[(usize, DVec2); 2]> {
    let smooth = |step: usize| steps[frames.around(step, WINDOW_SECONDS)].iter().sum::<DVec2>();
    let smooth: Vec<DVec2> = (0..steps.len()).map(smooth).collect();
    let fastest = greatest(smooth.iter().map(|moved| moved.length()));
    let is_fast = |moved: &DVec2| moved.length() > fastest * UNDER_WAY;
    let ends = [smooth.iter().position(is_fast)?, smooth.iter().rposition(is_fast)?];
    Some(ends.map(|step| (step, smooth[step].normalize())))
}

/// The frame at which the last of the movement stalls. It is the clip's end if none does, and 0 without movement.
pub(super) fn end_of(frames: Frames, steps: &[DVec2]) -> usize {
    let Some([_, (last_fast, direction)]) = under_way(frames, steps) else { return 0 };
    let mean = |step: usize| {
        let window = &steps[frames.around(step, WINDOW_SECONDS)];
        window.iter().sum::<DVec2>().length() / window.len() as f64
    };
    let still = STILL * greatest((0..steps.len()).map(mean));
    let has_stalled = |&step: &usize| steps[step].dot(direction) <= still;
    // The window of the last fast step may reach past a sudden stop.
    let from = frames.around(last_fast, WINDOW_SECONDS).find(|step| !has_stalled(step)).unwrap_or(last_fast);
    (from..steps.len()).find(has_stalled).unwrap_or(steps.len())
}
