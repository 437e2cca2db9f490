//! What a capsule walks on: boxes and slopes over a level floor at 0.

use poseplan::glam::{DVec2, DVec3};

/// A world axis along the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the axes' names")]
pub enum Axis {
    X,
    Y,
}

/// A box that stands on the floor, with its edges along the world's axes. Its top may slope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// One corner.
    pub from: DVec2,
    /// The opposite corner.
    pub to: DVec2,
    /// Of its top, at `from` and at `to`.
    pub heights: [f64; 2],
    /// The axis along which its height changes.
    pub along: Axis,
}

impl Piece {
    fn covers(&self, point: DVec2) -> bool {
        let (least, most) = (self.from.min(self.to), self.from.max(self.to));
        least.cmplt(most).all() && least.cmple(point).all() && point.cmple(most).all()
    }

    /// Its top's height over a point, and its rise for each centimetre along X and Y.
    fn top(&self, point: DVec2) -> (f64, DVec2) {
        let (axis, mut gradient) = (self.along as usize, DVec2::ZERO);
        gradient[axis] = (self.heights[1] - self.heights[0]) / (self.to[axis] - self.from[axis]);
        (self.heights[0] + gradient.dot(point - self.from), gradient)
    }
}

/// Pieces over a level floor at 0. Where they overlap, the highest counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ground(pub Vec<Piece>);

impl Ground {
    fn top(&self, point: DVec2) -> (f64, DVec2) {
        let tops = self.0.iter().filter(|piece| piece.covers(point)).map(|piece| piece.top(point));
        tops.fold((0.0, DVec2::ZERO), |highest, top| if top.0 > highest.0 { top } else { highest })
    }

    /// Its height at a point of the world.
    pub fn height(&self, point: DVec2) -> f64 {
        self.top(point).0
    }

    /// Its unit normal there.
    pub fn normal(&self, point: DVec2) -> DVec3 {
        (-self.top(point).1).extend(1.0).normalize()
    }

    /// Every place along an axis at which the height may jump, in no order.
    pub fn edges(&self, axis: Axis) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(move |piece| [piece.from[axis as usize], piece.to[axis as usize]])
    }
}
