//! Colours, as red, green and blue from 0 to 255.

use poseplan::glam::{Vec3, vec3};

/// The colour index of a plain grey, for bones that nothing drives.
pub const NEUTRAL_COLOUR: usize = usize::MAX;

pub const PAGE: Vec3 = vec3(255.0, 255.0, 255.0);
pub const BACKDROP: Vec3 = vec3(240.0, 243.0, 247.0);
pub const INK: Vec3 = vec3(30.0, 36.0, 48.0);
pub const FAINT_INK: Vec3 = vec3(88.0, 98.0, 116.0);
/// For what is under the ground.
pub const BURIED: Vec3 = vec3(225.0, 30.0, 45.0);

/// Okabe and Ito's hues, which stay apart under the common kinds of colour blindness.
const HUES: [Vec3; 7] = [
    vec3(86.0, 180.0, 233.0),
    vec3(230.0, 159.0, 0.0),
    vec3(0.0, 158.0, 115.0),
    vec3(204.0, 121.0, 167.0),
    vec3(0.0, 114.0, 178.0),
    vec3(213.0, 94.0, 0.0),
    vec3(240.0, 228.0, 66.0),
];

pub fn colour(index: usize) -> Vec3 {
    if index == NEUTRAL_COLOUR {
        return vec3(186.0, 190.0, 198.0);
    }
    let hue = HUES[index % HUES.len()];
    [hue, hue.lerp(INK, 0.5), hue.lerp(PAGE, 0.55)][index / HUES.len() % 3]
}
