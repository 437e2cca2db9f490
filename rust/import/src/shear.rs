//! Finds where a scale that differs by axis meets a turned child, from keys alone.

use crate::placement::NOTICEABLE_SHEAR;
use poseplan::glam::{BVec3, Mat3, Quat, Vec3};
use poseplan::keys::{BoneChannels, Channel, KeyValue};
use poseplan::{Ticks, Transform};

/// The pairs of axes (XY, YZ, ZX) that a node or its ancestors ever scale unequally.
#[derive(Clone, Copy, Default)]
struct UnevenAxes(BVec3);

impl UnevenAxes {
    /// What a child with these keys passes on to its own children.
    fn below(self, rest: &Transform, keys: Option<&BoneChannels>) -> Self {
        let uneven = |scale: Vec3| {
            let sizes = scale.abs();
            let gaps = (sizes - Vec3::new(sizes.y, sizes.z, sizes.x)).abs();
            gaps.cmpgt(Vec3::splat(NOTICEABLE_SHEAR as f32 * sizes.max_element()))
        };
        Self(self.0 | ever(rest.scale, keys.and_then(|keys| keys.scale.as_ref()), uneven))
    }

    /// Whether a child with these keys ever turns one axis of an uneven pair toward the other.
    fn shear(self, rest: &Transform, keys: Option<&BoneChannels>) -> bool {
        let mixed = |rotation: Quat| {
            let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_quat(rotation).abs();
            Vec3::new(x.y.max(y.x), y.z.max(z.y), z.x.max(x.z)).cmpgt(Vec3::splat(NOTICEABLE_SHEAR as f32))
        };
        self.0.any()
            && (self.0 & ever(rest.rotation, keys.and_then(|keys| keys.rotation.as_ref()), mixed)).any()
    }
}

/// The pairs for which `test` holds on any key, or halfway between two.
fn ever<T: KeyValue>(rest: T, keys: Option<&Channel<T>>, test: impl Fn(T) -> BVec3) -> BVec3 {
    let Some(keys) = keys else { return test(rest) };
    let on_keys = (0..keys.times().len()).map(|index| keys.key(index));
    let halfway = keys.times().windows(2).map(|pair| keys.sample(Ticks(pair[0].0.midpoint(pair[1].0))));
    on_keys.chain(halfway).fold(BVec3::FALSE, |found, value| found | test(value))
}

/// The first of `order` that is sheared. It lists nodes below `node_count`, parents first.
pub fn first_sheared<'a>(
    node_count: usize,
    mut order: impl Iterator<Item = usize>,
    node: impl Fn(usize) -> (Option<usize>, &'a Transform, Option<&'a BoneChannels>),
) -> Option<usize> {
    let mut uneven = vec![UnevenAxes::default(); node_count];
    order.find(|&index| {
        let (parent, rest, keys) = node(index);
        let above = parent.map(|parent| uneven[parent]).unwrap_or_default();
        uneven[index] = above.below(rest, keys);
        above.shear(rest, keys)
    })
}
