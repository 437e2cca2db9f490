//! A loaded database: each pose's features, and the tree that finds the nearest.

use super::tree::{REACH, Tree, Wanted};
use super::{DatabaseDef, Spec, Take};
use crate::{ClipId, LoadError, Plan, SimdLevel, Ticks};

/// One of a plan's `[databases]`. Its poses are numbered from 0, clip by clip.
#[derive(Debug)]
pub struct Database {
    pub(crate) spec: Spec,
    centres: Vec<f32>,
    scales: Vec<f32>,
    unit: f32,
    features: Vec<i16>,
    tree: Tree,
    pub(crate) simd: SimdLevel,
}

/// Where one of a database's poses comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pose {
    /// One of the plan's.
    pub clip: ClipId,
    /// In that clip.
    pub time: Ticks,
    /// Whether left and right have changed places.
    pub is_mirrored: bool,
    /// A bit for each of [`Database::tags`], from the lowest.
    pub tags: u32,
    /// Whether a search may choose it: it is not excluded, and has the database's `margin` left to play.
    pub is_candidate: bool,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Search<'a> {
    /// As [`Database::features`] gives them. Each is clamped to ±3,745.
    pub features: &'a [i16],
    /// The tags that the pose must have.
    pub with_tags: u32,
    /// Those that it must not have.
    pub without_tags: u32,
    /// It must cost less than this. The lower, the quicker the search.
    pub below: u32,
}

impl<'a> Search<'a> {
    /// For the nearest of all candidates.
    pub fn new(features: &'a [i16]) -> Self {
        Self { features, with_tags: 0, without_tags: 0, below: u32::MAX }
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Its number in the database.
    pub pose: usize,
    /// The sum of the squared differences of the features.
    pub cost: u32,
}

/// The poses of one take that are within some of another, round the seam of a loop too.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a> {
    pub take: &'a Take,
    pub pose: u32,
    pub within: u32,
}

impl Neighbours<'_> {
    pub fn contains(&self, pose: u32) -> bool {
        let (poses, apart) = (&self.take.poses, self.pose.abs_diff(pose));
        poses.contains(&pose)
            && (apart <= self.within || (self.take.is_looping && poses.len() as u32 - apart <= self.within))
    }
}

impl Plan {
    /// Those that its `motion_match` nodes search.
    pub fn databases(&self) -> &[Database] {
        &self.graph.databases
    }
}

impl Database {
    /// It has no poses until [`Self::fill`].
    pub(crate) fn new(spec: Spec) -> Self {
        let (centres, scales, features) = Default::default();
        Self { spec, centres, scales, unit: 1.0, features, tree: Tree::default(), simd: SimdLevel::best() }
    }

    /// Checks what was cooked against the plan's text, and takes it.
    pub(crate) fn fill(&mut self, def: DatabaseDef) -> Result<(), LoadError> {
        let (spec, width) = (&self.spec, self.spec.width());
        let is_scale = |scale: &f32| (1e-20..=1e20).contains(scale);
        let are_candidates = || {
            let mut sorted = def.order.clone();
            sorted.sort_unstable();
            !sorted.is_empty() && spec.candidates().eq(sorted)
        };
        let fits = [def.centres.len(), def.scales.len()] == [width; 2]
            && def.features.len() == spec.poses() * width
            && def.centres.iter().all(|centre| centre.is_finite())
            && def.scales.iter().chain([&def.unit]).all(is_scale)
            && def.features.iter().all(|word| word.0.unsigned_abs() <= DatabaseDef::LARGEST as u16)
            && are_candidates();
        if !fits {
            return Err(LoadError::corrupt(format!("database `{}` does not fit its clips", spec.name)));
        }
        self.tree = Tree::new(&def, |pose| self.pose(pose as usize).map_or(0, |pose| pose.tags));
        self.features = def.features.iter().map(|word| word.0).collect();
        (self.centres, self.scales, self.unit) = (def.centres, def.scales, def.unit);
        Ok(())
    }

    /// Its name in the plan.
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    /// How many poses it has, candidates or not.
    pub fn poses(&self) -> usize {
        self.spec.poses()
    }

    /// The names of its tags, in the order of their bits.
    pub fn tags(&self) -> &[String] {
        &self.spec.tags
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.features) + self.tree.bytes()
    }

    /// `None` past the last.
    pub fn pose(&self, pose: usize) -> Option<Pose> {
        let take = self.spec.takes.get(self.take_of(pose))?;
        let time = self.spec.time(take, pose as u32);
        let (tags, is_candidate) = (take.tags_at(time), take.left_at(time) >= self.spec.margin);
        Some(Pose { clip: take.clip, time, is_mirrored: take.is_mirrored, tags, is_candidate })
    }

    /// A pose's features, normalised and weighted, in the schema's order. Past the last pose there are none.
    pub fn features(&self, pose: usize) -> &[i16] {
        self.features.chunks_exact(self.centres.len()).nth(pose).unwrap_or_default()
    }

    /// Features as what they measure: centimetres, centimetres a second, and cosines and sines.
    pub fn values(&self, features: &[i16]) -> impl Iterator<Item = f32> {
        (0..self.centres.len()).zip(features).map(|(at, &feature)| self.value(at, feature))
    }

    /// The cheapest candidate, and the first of equals. `None` if none fits, or the query has too few features or too many.
    pub fn search(&self, search: &Search<'_>, simd: SimdLevel) -> Option<Match> {
        self.search_but(search, simd, &|_| false)
    }

    pub(crate) fn search_but(
        &self,
        search: &Search<'_>,
        simd: SimdLevel,
        is_skipped: &dyn Fn(u32) -> bool,
    ) -> Option<Match> {
        let wanted = Wanted { with: search.with_tags, without: search.without_tags };
        (search.features.len() == self.centres.len())
            .then(|| self.tree.nearest(simd, search.features, (wanted, search.below), is_skipped))?
    }

    pub(crate) fn take_of(&self, pose: usize) -> usize {
        self.spec.takes.partition_point(|take| take.poses.end as usize <= pose)
    }

    /// The take's nearest to a time.
    pub(crate) fn pose_at(&self, take: &Take, time: Ticks) -> u32 {
        let (spacing, count) = (self.spec.spacing.0, take.poses.len() as i64);
        let nearest = (time.0 + spacing / 2) / spacing;
        take.poses.start + if take.is_looping { nearest % count } else { nearest.min(count - 1) } as u32
    }

    pub(crate) fn value(&self, at: usize, feature: i16) -> f32 {
        f32::from(feature) / self.scales[at] + self.centres[at]
    }

    pub(crate) fn feature(&self, at: usize, value: f32) -> i16 {
        (libm::roundf((value - self.centres[at]) * self.scales[at]) as i16).clamp(-REACH, REACH)
    }

    /// What a cost of 1 is in whole numbers.
    pub(crate) fn unit_cost(&self) -> f64 {
        f64::from(self.unit) * f64::from(self.unit)
    }

    pub(crate) fn cost(query: &[i16], features: &[i16]) -> u32 {
        let gap = |(query, own): (&i16, &i16)| u32::from((*query).clamp(-REACH, REACH).abs_diff(*own));
        query.iter().zip(features).map(gap).map(|gap| gap * gap).sum()
    }
}
