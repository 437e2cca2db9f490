//! Shades capsules. Depth is sorted pixel by pixel, because limbs cross and sink into each other.

use super::capsule::Capsule;
use poseplan::glam::{UVec2, Vec2, Vec3, Vec4, uvec2, vec2, vec3};
use std::ops::Range;

/// Samples along each side of a pixel.
const SAMPLES: u32 = 3;
/// The thinnest radius drawn, in pixels, so that no bone vanishes.
const THINNEST: f32 = 0.6;
/// Toward the lamp: up, left and in front.
const LIGHT: Vec3 = vec3(-0.36, -0.6, 0.714);
/// A surface this many pixels behind its neighbour gets an outline.
const OUTLINE_GAP: f32 = 7.0;

#[derive(Clone, Copy)]
struct Sample {
    nearness: f32,
    normal: Vec3,
    colour: Vec3,
}

/// The nearest surface at each sample of a panel.
pub struct Raster {
    size: UVec2,
    samples: Vec<Option<Sample>>,
}

impl Raster {
    /// `capsules` are in pixels, with z toward the viewer.
    pub fn new(pixels: UVec2, capsules: impl Iterator<Item = Capsule>) -> Self {
        let size = pixels * SAMPLES;
        let mut raster = Self { size, samples: vec![None; size.element_product() as usize] };
        capsules.for_each(|capsule| raster.add(capsule));
        raster
    }

    fn add(&mut self, mut capsule: Capsule) {
        capsule.ends.iter_mut().for_each(|end| end.radius = end.radius.max(THINNEST));
        let [from, to] = capsule.ends.map(|end| end.centre.truncate());
        let radius = capsule.ends[0].radius.max(capsule.ends[1].radius);
        for row in samples_near(from.y, to.y, radius, self.size.y) {
            // Only the stretch of the axis within a radius of this row can reach it.
            let y = centre(row);
            let [left, right] = if (to.y - from.y).abs() < 1.0 {
                [from.x, to.x]
            } else {
                [y - radius, y + radius]
                    .map(|y| from.lerp(to, ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)).x)
            };
            for column in samples_near(left, right, radius, self.size.x) {
                let sample = &mut self.samples[(row * self.size.x + column) as usize];
                if let Some((nearness, normal)) = capsule.top(vec2(centre(column), y))
                    && sample.is_none_or(|old| nearness > old.nearness)
                {
                    *sample = Some(Sample { nearness, normal, colour: capsule.colour });
                }
            }
        }
    }

    /// Gives `colour` to each surface that `is_chosen` by its place in pixels.
    pub fn recolour(&mut self, colour: Vec3, is_chosen: impl Fn(Vec3) -> bool) {
        for (index, sample) in (0..).zip(&mut self.samples) {
            let [x, y] = [index % self.size.x, index / self.size.x].map(centre);
            if let Some(sample) = sample.as_mut().filter(|sample| is_chosen(vec3(x, y, sample.nearness))) {
                sample.colour = colour;
            }
        }
    }

    /// A pixel's colour, premultiplied, and its coverage from 0 to 1.
    pub fn pixel(&self, pixel: UVec2) -> Vec4 {
        let samples =
            (0..SAMPLES * SAMPLES).map(|index| pixel * SAMPLES + uvec2(index % SAMPLES, index / SAMPLES));
        let colours = samples.filter_map(|at| self.shade(at)).map(|colour| colour.extend(1.0));
        colours.sum::<Vec4>() / (SAMPLES * SAMPLES) as f32
    }

    fn get(&self, at: UVec2) -> Option<Sample> {
        let at = at.min(self.size - 1);
        self.samples[(at.y * self.size.x + at.x) as usize]
    }

    fn shade(&self, at: UVec2) -> Option<Vec3> {
        let Sample { nearness, normal, colour } = self.get(at)?;
        let steps = [UVec2::X, UVec2::Y].map(|axis| axis * SAMPLES);
        let mut neighbours = steps.into_iter().flat_map(|step| [at + step, at.saturating_sub(step)]);
        if neighbours.any(|at| self.get(at).is_some_and(|other| other.nearness > nearness + OUTLINE_GAP)) {
            return Some(colour * 0.42);
        }
        let lit = normal.dot(LIGHT) * 0.5 + 0.5;
        let rim = 0.7 + 0.3 * (normal.z * 2.2).min(1.0);
        // The far side is dimmer, which tells left from right in a side view.
        let distance_fade = 0.94 + 0.1 * (nearness / 30.0).clamp(-1.0, 0.6);
        let gleam = normal.dot((LIGHT + Vec3::Z).normalize()).max(0.0).powi(24);
        let body = colour * (0.5 + 0.58 * lit * lit) * rim * distance_fade;
        Some(body.lerp(Vec3::splat(255.0), 0.2 * gleam).min(Vec3::splat(255.0)))
    }
}

fn centre(sample: u32) -> f32 {
    (sample as f32 + 0.5) / SAMPLES as f32
}

/// The samples of one axis, below `count`, that lie between pixels `a` and `b` or within `radius` of them.
fn samples_near(a: f32, b: f32, radius: f32, count: u32) -> Range<u32> {
    let range = Vec2::new(a.min(b) - radius, a.max(b) + radius) * SAMPLES as f32;
    range.x as u32..(range.y.ceil() as u32).min(count)
}
