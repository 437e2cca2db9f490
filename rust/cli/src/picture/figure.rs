//! The flesh on a skeleton: capsules whose ends ride on bones.

use super::capsule::{Ball, Capsule};
use super::humanoid::Humanoid;
use super::{Panel, palette};
use poseplan::glam::{Quat, Vec3, Vec4};
use poseplan::{BoneIndex, Skeleton};

/// A ball that follows a bone's position and rotation.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub bone: BoneIndex,
    /// In the bone's own axes, without its scale.
    pub offset: Vec3,
    pub radius: f32,
}

impl Anchor {
    pub fn on(bone: BoneIndex, radius: f32) -> Self {
        Self { bone, offset: Vec3::ZERO, radius }
    }
}

/// A capsule with the colour of its first end's bone.
pub struct Part {
    pub ends: [Anchor; 2],
    /// The radius halfway along, where it is not the mean: a muscle.
    pub middle_radius: Option<f32>,
    /// Drawn dark, as a face is.
    pub is_dark: bool,
}

impl Part {
    pub fn new(from: Anchor, to: Anchor) -> Self {
        Self { ends: [from, to], middle_radius: None, is_dark: false }
    }
}

pub struct Figure {
    parts: Vec<Part>,
    /// How far apart its bones get, or 1 cm if they are all at one point.
    pub size: f32,
}

impl Figure {
    pub fn new(skeleton: &Skeleton, panels: &[Panel]) -> Self {
        let person = Humanoid::recognise(skeleton, &panels[0].pose);
        let size = panels.iter().map(span).fold(0.0, f32::max);
        let size = if size > 1e-6 { size } else { 1.0 };
        Self { parts: person.map_or_else(|| rods(skeleton, &panels[0], size), |person| person.parts()), size }
    }

    /// The figure in a panel's pose and colours, in component space.
    pub fn capsules(&self, panel: &Panel) -> Vec<Capsule> {
        let mut capsules = Vec::new();
        for part in &self.parts {
            let [from, to] = part.ends.map(|Anchor { bone, offset, radius }| {
                let bone = &panel.pose[bone.get()];
                let rotation = Vec4::from(bone.rotation).normalize_or(Vec4::W);
                Ball { centre: bone.translation + Quat::from_vec4(rotation) * offset, radius }
            });
            let colour = palette::colour(panel.colours[part.ends[0].bone.get()]);
            let colour = if part.is_dark { colour.lerp(palette::INK, 0.85) } else { colour };
            if let Some(radius) = part.middle_radius {
                let middle = Ball { radius, ..from.lerp(to, 0.5) };
                capsules.extend([[from, middle], [middle, to]].map(|ends| Capsule { ends, colour }));
            } else {
                capsules.push(Capsule { ends: [from, to], colour });
            }
        }
        capsules
    }
}

/// A tapering rod from each bone to each of its children, and a knob on each joint.
fn rods(skeleton: &Skeleton, panel: &Panel, size: f32) -> Vec<Part> {
    // Crowded rigs get thinner rods, so that they do not merge into one lump.
    let thickest = size * (0.2 / (skeleton.bones().len() as f32).sqrt()).min(0.028);
    let position = |bone: BoneIndex| panel.pose[bone.get()].translation;
    let is_head = |bone: BoneIndex| skeleton.bone(bone).name.to_lowercase().contains("head");
    let is_creature = skeleton.indices().any(is_head);
    // A creature's root on the floor is no part of its body, so what hangs on it hangs by a thread.
    let mut is_floor_root = Vec::new();
    let mut parts = Vec::new();
    for bone in skeleton.indices() {
        let parent = skeleton.bone(bone).parent;
        let is_on_floor = is_creature && position(bone).z.abs() < size * 0.01;
        is_floor_root.push(is_on_floor && parent.is_none_or(|parent| is_floor_root[parent.get()]));
        let mut radius = if is_floor_root[bone.get()] { thickest * 0.4 } else { thickest };
        if let Some(parent) = parent {
            let is_thread = is_floor_root[parent.get()];
            let length = if is_thread { 0.0 } else { position(bone).distance(position(parent)) };
            radius = (length * 0.22).clamp(thickest * 0.25, thickest);
            let [from, to] = if is_thread { [0.0; 2] } else { [radius, radius * 0.55] };
            parts.push(Part::new(Anchor::on(parent, from), Anchor::on(bone, to)));
        }
        let starts_head = is_head(bone) && !parent.is_some_and(is_head);
        let knob = Anchor::on(bone, if starts_head { thickest * 2.2 } else { radius * 0.85 });
        parts.push(Part::new(knob, knob));
    }
    parts
}

/// The diagonal of the box round a panel's bones.
fn span(panel: &Panel) -> f32 {
    let positions = || panel.pose.iter().map(|bone| bone.translation);
    positions().fold(Vec3::MIN, Vec3::max).distance(positions().fold(Vec3::MAX, Vec3::min))
}
