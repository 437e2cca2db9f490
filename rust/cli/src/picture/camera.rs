//! An orthographic camera, and the one scale that fits every panel.

use super::Panel;
use super::capsule::{Ball, Capsule};
use poseplan::glam::{Mat3, UVec2, Vec2, Vec3, uvec2, vec2};

const PANEL_HEIGHT: f32 = 400.0;
const PANEL_WIDTHS: [f32; 2] = [190.0, 460.0];
/// Clear pixels round the figure: at the sides and top, and below, where the ground needs room.
const MARGIN: f32 = 18.0;
const BOTTOM_MARGIN: f32 = 40.0;

/// Turns component space into `(right, down, toward the viewer)`.
#[derive(Clone, Copy)]
pub struct Camera(Mat3);

/// What all the panels share.
pub struct Framing {
    /// Of one panel, in pixels.
    pub size: UVec2,
    /// The side of a grid square, in centimetres.
    pub grid_step: f32,
    pub shots: Vec<Shot>,
}

/// The camera as one panel has it.
pub struct Shot {
    camera: Camera,
    /// The point on the ground under the middle of the figure.
    pub focus: Vec3,
    focus_pixel: Vec2,
    pub pixels_per_centimetre: f32,
}

impl Camera {
    pub fn looking(direction: Vec3) -> Option<Self> {
        let forward = (direction / direction.abs().max_element()).try_normalize()?;
        // In a left-handed space with Z up, someone who looks along +X has +Y on their right.
        let right = Vec3::Z.cross(forward).normalize_or(Vec3::X);
        Some(Self(Mat3::from_cols(right, right.cross(forward), -forward).transpose()))
    }

    /// Each panel follows its figure across the ground, but not up and down, so that a jump shows.
    pub fn frame(self, bodies: &[Vec<Capsule>], panels: &[Panel], least_span: f32) -> Framing {
        let subjects: Vec<Vec<Ball>> = (bodies.iter().zip(panels))
            .map(|(body, panel)| {
                let markers = panel.markers.iter().map(|&centre| Ball { centre, radius: 0.0 });
                body.iter().flat_map(|capsule| capsule.ends).chain(markers).collect()
            })
            .collect();
        let boxes: Vec<[Vec3; 2]> = subjects.iter().map(|balls| bounds(balls.iter().copied())).collect();
        let span = boxes.iter().map(|[low, high]| (high - low).max_element()).fold(least_span, f32::max);
        let lowest = bounds(bodies.iter().flatten().flat_map(|capsule| capsule.ends))[0].z;
        // A rig that is sunk in z = 0, or far above it, gets a floor of its own.
        let ground = if (-0.1 * span..span).contains(&lowest) { 0.0 } else { lowest };
        let foci: Vec<Vec3> = boxes.iter().map(|[low, high]| low.midpoint(*high).with_z(ground)).collect();

        let seen: Vec<[Vec3; 2]> = (subjects.iter().zip(&foci))
            .map(|(balls, &focus)| {
                bounds(balls.iter().map(|ball| Ball { centre: self.0 * (ball.centre - focus), ..*ball }))
            })
            .collect();
        let width = seen.iter().map(|[low, high]| high.x - low.x).fold(span * 0.2, f32::max);
        let top = seen.iter().map(|[low, _]| low.y).fold(span * -0.2, f32::min);
        let bottom = seen.iter().map(|[_, high]| high.y).fold(0.0, f32::max);
        let room = vec2(PANEL_WIDTHS[1] - 2.0 * MARGIN, PANEL_HEIGHT - MARGIN - BOTTOM_MARGIN);
        let scale = (room / vec2(width, bottom - top)).min_element();
        let size = vec2(width * scale + 2.0 * MARGIN, (bottom - top) * scale + MARGIN + BOTTOM_MARGIN);
        let size = size.max(Vec2::splat(PANEL_WIDTHS[0])).round();
        let shots = foci.into_iter().zip(seen).map(|(focus, [low, high])| Shot {
            camera: self,
            focus,
            focus_pixel: vec2(
                size.x / 2.0 - low.x.midpoint(high.x) * scale,
                size.y - BOTTOM_MARGIN - bottom * scale,
            ),
            pixels_per_centimetre: scale,
        });
        Framing {
            size: uvec2(size.x as u32, size.y as u32),
            grid_step: round_length(36.0 / scale),
            shots: shots.collect(),
        }
    }
}

impl Shot {
    /// The pixel that shows `point`, and its nearness to the viewer in pixels.
    pub fn project(&self, point: Vec3) -> Vec3 {
        self.project_offset(point - self.focus)
    }

    /// The point that [`Self::project`] takes to `seen`.
    pub fn unproject(&self, seen: Vec3) -> Vec3 {
        let offset = (seen - self.focus_pixel.extend(0.0)) / self.pixels_per_centimetre;
        self.focus + self.camera.0.transpose() * offset
    }

    /// [`Self::project`] for a point given from the focus, which stays precise far from the origin.
    pub fn project_offset(&self, offset: Vec3) -> Vec3 {
        self.camera.0 * offset * self.pixels_per_centimetre + self.focus_pixel.extend(0.0)
    }
}

fn bounds(balls: impl Iterator<Item = Ball>) -> [Vec3; 2] {
    balls.fold([Vec3::MAX, Vec3::MIN], |[low, high], ball| {
        [low.min(ball.centre - ball.radius), high.max(ball.centre + ball.radius)]
    })
}

/// The least of 1, 2.5 or 5 times a power of ten that is at least `length`.
fn round_length(length: f32) -> f32 {
    let power = 10f32.powi(length.log10().floor() as i32);
    [1.0, 2.5, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&round| round >= length)
        .unwrap_or(10.0 * power)
}
