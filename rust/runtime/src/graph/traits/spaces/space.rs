//! The weights of a blend space's samples at a point. All positions are normalised, so the samples lie in the unit
//! square. A wrapping axis is unrolled: the samples are repeated to either side of it.

use glam::DVec2;
use std::collections::BTreeSet;

/// A sample with less weight than this is not visited.
const LEAST_WEIGHT: f64 = 1e-5;
/// Positions are whole multiples of this, so that the repeats of a sample are exact.
const GRAIN: f64 = 1.0 / (1u64 << 30) as f64;
/// The corners of a rectangle are on one circle, and either diagonal would do. Triangulating them slightly sheared
/// picks the same one everywhere, and so on both sides of a seam.
const SHEAR: f64 = 1.0 / 4096.0;
/// A lower triangle is three samples in a row, bent by rounding. It would hide the middle one from outside.
const LEAST_HEIGHT: f64 = 1e-6;
const MOST_CELLS_A_SIDE: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    at: DVec2,
    sample: u16,
}

/// Up to three samples, in order, whose weights sum to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mix([(u16, f32); 3]);

impl Mix {
    fn new<const N: usize>(mut parts: [(u16, f64); N]) -> Self {
        parts.sort_unstable_by_key(|(sample, _)| *sample);
        for at in 1..N {
            // Round a wrapping axis, a sample can be its own neighbour.
            if parts[at].0 == parts[at - 1].0 {
                parts[at].1 += std::mem::take(&mut parts[at - 1].1);
            }
        }
        let kept = || parts.iter().filter(|(_, weight)| *weight >= LEAST_WEIGHT);
        let (total, mut mix) = (kept().map(|(_, weight)| weight).sum::<f64>(), [(0, 0.0); 3]);
        mix.iter_mut()
            .zip(kept())
            .for_each(|(part, &(sample, weight))| *part = (sample, (weight / total) as f32));
        Self(mix)
    }

    fn between([from, to]: [Vertex; 2], share: f64) -> Self {
        Self::new([(from.sample, 1.0 - share), (to.sample, share)])
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().filter(|(_, weight)| *weight > 0.0).map(|&(sample, weight)| (sample.into(), weight))
    }
}

#[derive(Debug)]
pub(super) struct Space(Shape);

#[derive(Debug)]
enum Shape {
    Line(Line),
    Plane(Plane),
}

impl Space {
    /// There is at least one point, and no two coincide.
    pub fn new(points: &[DVec2], wraps: [bool; 2]) -> Self {
        // No empty circle round a point of the square reaches past the second repeat.
        let [across, up] = wraps.map(|wraps| if wraps { -2..=2 } else { 0..=0 });
        let shifts = across.flat_map(|x| up.clone().map(move |y| DVec2::new(x.into(), y.into())));
        let repeat = |shift: DVec2| {
            let vertex = move |(at, sample): (&DVec2, u16)| Vertex {
                at: (*at / GRAIN).round() * GRAIN + shift,
                sample,
            };
            points.iter().zip(0..).map(vertex)
        };
        let vertices: Vec<Vertex> = shifts.flat_map(repeat).collect();
        Self(Plane::new(&vertices).map_or_else(|| Shape::Line(Line::new(vertices)), Shape::Plane))
    }

    pub fn most_mixed(&self) -> usize {
        if matches!(self.0, Shape::Line(_)) { 2 } else { 3 }
    }

    /// A point outside the samples counts as the nearest that is not.
    pub fn mix(&self, point: DVec2) -> Mix {
        match &self.0 {
            Shape::Line(line) => line.mix(point),
            Shape::Plane(plane) => plane.inside(point).unwrap_or_else(|| plane.nearest(point)),
        }
    }
}

/// How far along an edge its nearest point to `point` is.
fn share_along([from, to]: [Vertex; 2], point: DVec2) -> f64 {
    ((point - from.at).dot(to.at - from.at) / from.at.distance_squared(to.at)).clamp(0.0, 1.0)
}

#[derive(Debug)]
struct Line {
    direction: DVec2,
    /// In order along it.
    vertices: Vec<Vertex>,
}

impl Line {
    fn new(mut vertices: Vec<Vertex>) -> Self {
        let farthest = |from: DVec2| {
            let further =
                |a: DVec2, b: DVec2| if b.distance_squared(from) > a.distance_squared(from) { b } else { a };
            vertices.iter().map(|vertex| vertex.at).fold(from, further)
        };
        let end = farthest(vertices[0].at);
        let direction = end - farthest(end);
        vertices.sort_by(|a, b| a.at.dot(direction).total_cmp(&b.at.dot(direction)));
        Self { direction, vertices }
    }

    fn mix(&self, point: DVec2) -> Mix {
        if let [only] = self.vertices[..] {
            return Mix::new([(only.sample, 1.0)]);
        }
        let along = point.dot(self.direction);
        let passed = self.vertices.partition_point(|vertex| vertex.at.dot(self.direction) <= along);
        let next = passed.clamp(1, self.vertices.len() - 1);
        let edge = [self.vertices[next - 1], self.vertices[next]];
        Mix::between(edge, share_along(edge, point))
    }
}

/// A Delaunay triangulation, with a grid over the square so that a query tries only a few triangles.
#[derive(Debug)]
struct Plane {
    triangles: Vec<[Vertex; 3]>,
    side: usize,
    /// Row by row, the triangles that may reach into each cell.
    cells: Vec<Vec<u32>>,
    outline: Vec<[Vertex; 2]>,
}

fn bounds(corners: &[Vertex]) -> (DVec2, DVec2) {
    corners.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it.at), high.max(it.at)))
}

fn meets_square(corners: &[Vertex]) -> bool {
    let (low, high) = bounds(corners);
    low.max_element() <= 1.0 && high.min_element() >= 0.0
}

impl Plane {
    /// `None` if the vertices are in a row.
    fn new(vertices: &[Vertex]) -> Option<Self> {
        let sheared = |it: &Vertex| delaunator::Point { x: it.at.x + it.at.y * SHEAR, y: it.at.y };
        let all = delaunator::triangulate(&vertices.iter().map(sheared).collect::<Vec<_>>()).triangles;
        let has_height = |corners: &[usize; 3]| {
            let [a, b, c] = corners.map(|corner| vertices[corner].at);
            (b - a).perp_dot(c - a).abs() > LEAST_HEIGHT * a.distance(b).max(b.distance(c)).max(c.distance(a))
        };
        let kept: Vec<[usize; 3]> = all.as_chunks().0.iter().copied().filter(has_height).collect();
        let edges: BTreeSet<[usize; 2]> =
            kept.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        let outline: Vec<_> = edges
            .iter()
            .filter(|&&[from, to]| !edges.contains(&[to, from]))
            .map(|edge| edge.map(|end| vertices[end]))
            .collect();
        let triangles: Vec<_> = kept
            .iter()
            .map(|corners| corners.map(|corner| vertices[corner]))
            .filter(|it| meets_square(it))
            .collect();
        let side = (triangles.len().isqrt() + 1).min(MOST_CELLS_A_SIDE);
        let mut plane = Self { triangles, side, cells: vec![Vec::new(); side * side], outline };
        for (triangle, index) in plane.triangles.iter().zip(0..) {
            let (low, high) = bounds(triangle);
            let ([left, bottom], [right, top]) = (plane.cell(low), plane.cell(high));
            for row in bottom..=top {
                plane.cells[row * side..][left..=right].iter_mut().for_each(|cell| cell.push(index));
            }
        }
        (!plane.outline.is_empty()).then_some(plane)
    }

    fn cell(&self, point: DVec2) -> [usize; 2] {
        point.to_array().map(|share| ((share * self.side as f64) as usize).min(self.side - 1))
    }

    fn inside(&self, point: DVec2) -> Option<Mix> {
        /// So that rounding cannot put a point on a shared edge outside both triangles.
        const SLACK: f64 = 1e-9;
        let [column, row] = self.cell(point);
        self.cells[row * self.side + column].iter().find_map(|&triangle| {
            let [a, b, c] = self.triangles[triangle as usize];
            let (to_b, to_c, to_point) = (b.at - a.at, c.at - a.at, point - a.at);
            let weights = DVec2::new(to_point.perp_dot(to_c), to_b.perp_dot(to_point)) / to_b.perp_dot(to_c);
            let parts =
                [(a.sample, 1.0 - weights.element_sum()), (b.sample, weights.x), (c.sample, weights.y)];
            parts.iter().all(|(_, weight)| *weight >= -SLACK).then(|| Mix::new(parts))
        })
    }

    fn nearest(&self, point: DVec2) -> Mix {
        let foot = |edge: [Vertex; 2]| {
            let share = share_along(edge, point);
            (edge, share, edge[0].at + (edge[1].at - edge[0].at) * share)
        };
        let mut best = foot(self.outline[0]);
        for rival in self.outline[1..].iter().copied().map(foot) {
            // The difference of the squared distances, in a form that keeps its digits however far the point is.
            if (rival.2 - best.2).dot(rival.2 + best.2 - 2.0 * point) < 0.0 {
                best = rival;
            }
        }
        Mix::between(best.0, best.1)
    }
}
