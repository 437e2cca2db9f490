//! `make_curves`: curves that are worked out from a clip's motion.

use super::feet::Feet;
use super::root_spec::Rooted;
use crate::motion::{Motion, Zero};
use crate::text::Node;
use crate::{Code, Problem, SourceCurve};
use poseplan::Skeleton;

pub(crate) const ZEROS: &[(&str, Zero)] =
    &[("start", Zero::Start), ("stop", Zero::Stop), ("pivot", Zero::Pivot), ("landing", Zero::Landing)];
/// How far keys may be from what was measured, in centimetres or degrees.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy)]
enum Made {
    Distance(Zero),
    RootYaw,
    Turning,
    Contact { side: usize },
}

#[derive(Default)]
pub(super) struct MadeCurves<'a> {
    wanted: Vec<(&'static str, Made, Node<'a>)>,
    feet: Option<Feet<'a>>,
}

impl<'a> MadeCurves<'a> {
    /// A curve that the plan has `written` for the clip is not made.
    pub fn read(node: Node<'a>, written: &[SourceCurve]) -> Option<Self> {
        let table = node.table(&["distance", "root_yaw", "turning", "contacts"])?;
        let flag = |key, made| Some((key, made, table.get(key).filter(|node| node.boolean() == Some(true))?));
        let contact = |name, side| Some((name, Made::Contact { side }, table.get("contacts")?));
        let wanted = [
            table.read("distance", |node| Some(("distance", Made::Distance(node.choice(ZEROS)?), node))),
            flag("root_yaw", Made::RootYaw),
            flag("turning", Made::Turning),
            contact("left_contact", 0),
            contact("right_contact", 1),
        ];
        let wanted =
            wanted.into_iter().flatten().filter(|(name, ..)| written.iter().all(|it| it.name != *name));
        Some(Self { wanted: wanted.collect(), feet: table.read("contacts", Feet::read) })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.wanted.iter().map(|(name, ..)| *name)
    }

    /// They take the place of any curves of the same names in the clip's file.
    pub fn add_to(&self, rooted: &mut Rooted, skeleton: &Skeleton, is_loop: bool) {
        let ankles = self.feet.as_ref().and_then(|feet| feet.find(skeleton)).map_or(Vec::new(), Vec::from);
        if self.wanted.is_empty() {
            return;
        }
        let motion = Motion::new(skeleton, &rooted.clip, rooted.carrier(), &ankles, is_loop);
        for &(name, made, node) in &self.wanted {
            let values = match made {
                Made::Distance(zero) => motion.distance(zero).or_else(|| {
                    let clip = &rooted.clip.name;
                    let message = format!("`{clip}` never turns back, so its `distance` is from its start");
                    node.report(Problem::warning(Code::InvalidValue, message));
                    motion.distance(Zero::Start)
                }),
                Made::RootYaw => Some(motion.root_yaw()),
                Made::Turning => Some(motion.turning()),
                Made::Contact { side } => (side < ankles.len()).then(|| motion.contact(side)),
            };
            let invalid =
                |error| Problem::error(Code::InvalidKey, format!("`{name}` cannot be made: {error}"));
            let keys = values.and_then(|it| node.check(motion.frames.keys(&it, TOLERANCE).map_err(invalid)));
            rooted.clip.curves.retain(|curve| curve.name != name);
            rooted.clip.curves.extend(keys.map(|keys| SourceCurve { name: name.to_owned(), keys }));
        }
    }
}
