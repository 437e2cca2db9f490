//! The ground that a capsule mover walks on, as tiles round the figure.

use super::camera::Shot;
use super::canvas::Canvas;
use super::capsule::Capsule;
use super::palette;
use poseplan::glam::{DVec2, Vec3, dvec2};
use poseplan::host::Placement;
use poseplan_compiler::scenario::{Axis, Ground, Mover};

/// How far the tiles spread from under the figure, in pixels.
const REACH: f32 = 130.0;
/// How far inside a tile its corners' heights are read, as a share of its size.
const INSET: f64 = 1e-3;

/// A mover's ground in a panel's space, whose origin is on the ground under the capsule.
pub struct Terrain<'a> {
    ground: &'a Ground,
    placement: Placement,
}

struct Face {
    corners: [Vec3; 4],
    /// How much ink is in its colour.
    shade: f32,
}

impl<'a> Terrain<'a> {
    pub fn new(mover: &'a Mover) -> Self {
        let mut placement = mover.owner().placement;
        placement.translation.z -= mover.ground_distance();
        Self { ground: mover.ground(), placement }
    }

    fn in_world(&self, point: Vec3) -> DVec2 {
        (self.placement.translation + self.placement.rotation * point.as_dvec3()).truncate()
    }

    /// The ground straight below or above a point.
    pub fn under(&self, point: Vec3) -> Vec3 {
        point.with_z((self.ground.height(self.in_world(point)) - self.placement.translation.z) as f32)
    }

    pub fn draw(&self, canvas: &mut Canvas, shot: &Shot, tile: f32) {
        let mut faces =
            self.faces(self.in_world(shot.focus), REACH / shot.pixels_per_centimetre, tile.into());
        let nearness = |face: &Face| shot.project((face.corners.iter().sum::<Vec3>() / 4.0).with_z(0.0)).z;
        faces.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        for Face { corners, shade } in faces {
            let colour = palette::BACKDROP.lerp(palette::FAINT_INK, shade);
            canvas.polygon(&corners.map(|corner| shot.project(corner).truncate()), colour);
        }
    }

    /// It falls straight down, so a foot that floats is apart from its shadow.
    pub fn draw_shadow(&self, canvas: &mut Canvas, body: &[Capsule], shot: &Shot) {
        const BALLS: u8 = 8;
        let (mut shadow, scale) = (Canvas::clear(canvas.size()), shot.pixels_per_centimetre);
        for Capsule { ends: [from, to], .. } in body {
            for ball in (0..=BALLS).map(|at| from.lerp(*to, f32::from(at) / f32::from(BALLS))) {
                let (centre, radius) = (self.under(ball.centre), ball.radius * scale);
                let normal = self.placement.offset_of(self.ground.normal(self.in_world(centre)));
                let origin = shot.project(centre).truncate();
                let axes = <[Vec3; 2]>::from(normal.any_orthonormal_pair())
                    .map(|axis| shot.project(centre + axis / scale).truncate() - origin);
                shadow.flat_rod([Default::default(); 2], 2.0 * radius, origin, axes);
            }
        }
        canvas.fade_in(&shadow, 0.25);
    }

    /// Tiles are fixed to the world, and cut at the ground's edges so that each is flat.
    fn faces(&self, centre: DVec2, reach: f32, tile: f64) -> Vec<Face> {
        let [xs, ys] = [Axis::X, Axis::Y].map(|axis| {
            let (middle, reach) = (centre[axis as usize], f64::from(reach));
            let (first, last) = (middle - reach, middle + reach);
            let lines =
                (0..=(2.0 * reach / tile) as u32).map(|at| ((first / tile).ceil() + f64::from(at)) * tile);
            let cuts = lines.chain(self.ground.edges(axis)).filter(|cut| (first..last).contains(cut));
            let mut cuts: Vec<f64> = cuts.chain([first, last]).collect();
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            cuts
        });
        let mut faces = Vec::new();
        for (x, y) in xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
            let corners = [dvec2(x[0], y[0]), dvec2(x[1], y[0]), dvec2(x[1], y[1]), dvec2(x[0], y[1])];
            let middle = corners[0].midpoint(corners[2]);
            let raised = |corner: DVec2, towards: DVec2| {
                self.placement.position_of(corner.extend(self.ground.height(corner.lerp(towards, INSET))))
            };
            let is_dark = (middle / tile).floor().element_sum().rem_euclid(2.0) == 0.0;
            let shade = if is_dark { 0.26 } else { 0.14 };
            faces.push(Face { corners: corners.map(|corner| raised(corner, middle)), shade });
            for (a, b) in [(corners[0], corners[1]), (corners[3], corners[0])] {
                let beyond = a + b - middle;
                let riser = [raised(a, middle), raised(b, middle), raised(b, beyond), raised(a, beyond)];
                if (riser[0].z - riser[3].z).abs().max((riser[1].z - riser[2].z).abs()) > 0.5 {
                    faces.push(Face { corners: riser, shade: 0.5 });
                }
            }
        }
        faces
    }
}
