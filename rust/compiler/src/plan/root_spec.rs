//! A clip's `root_motion` and `root_lock`.

use super::bones::bone_at;
use crate::motion::Carrier;
use crate::root::{Extracted, Lock, Taken, extract, start_at_lock};
use crate::text::Node;
use crate::{Code, Problem, SourceClip};
use poseplan::Skeleton;
use poseplan::contract::RootPolicy;
use poseplan::keys::KeyError;

pub(crate) const LOCKS: &[(&str, Lock)] =
    &[("first_frame", Lock::FirstFrame), ("reference", Lock::Reference), ("zero", Lock::Zero)];

pub(super) struct RootSpec<'a> {
    /// `None` leaves it to the clip's document.
    pub motion: Option<(bool, Node<'a>)>,
    /// Where the travelling bone is named, and what is taken from it.
    extraction: Option<(Node<'a>, Taken)>,
    lock: Option<(Lock, Node<'a>)>,
    /// The clip's `range`, whose first frame may be anywhere along the take's path.
    range: Option<Node<'a>>,
}

/// A clip as it is to be compressed.
pub(super) struct Rooted {
    pub clip: SourceClip,
    pub policy: RootPolicy,
    pub extracted: Option<Extracted>,
}

impl Rooted {
    pub fn carrier(&self) -> Carrier<'_> {
        match &self.extracted {
            Some(extracted) => Carrier::Track(&extracted.track),
            None if self.policy == RootPolicy::Animated => Carrier::Pose,
            None => Carrier::Root,
        }
    }
}

impl<'a> RootSpec<'a> {
    pub fn read(motion: Option<Node<'a>>, lock: Option<Node<'a>>, range: Option<Node<'a>>) -> Self {
        let flag = |node: Node<'a>| match node.as_boolean() {
            None if node.is_table() => Some((true, node)),
            None => node.mismatch("`true`, `false` or a table such as `{ from = \"Hips\" }`"),
            Some(flag) => Some((flag, node)),
        };
        let extraction = |node: Node<'a>| {
            let table = node.table(&["from", "yaw", "straight"])?;
            let set = |key| table.get(key).filter(|flag| flag.boolean() == Some(true));
            let taken = match (set("yaw"), set("straight")) {
                (None, None) => Some(Taken::Travel),
                (Some(_), None) => Some(Taken::TravelAndYaw),
                (None, Some(_)) => Some(Taken::Straight),
                (Some(yaw), Some(_)) => yaw.refuse(
                    Code::InvalidValue,
                    "`straight` leaves all yaw in the pose, so `yaw` cannot go with it",
                ),
            };
            Some((table.require("from").filter(|bone| bone.text().is_some())?, taken?))
        };
        Self {
            motion: motion.and_then(flag),
            extraction: motion.filter(|node| node.is_table()).and_then(extraction),
            lock: lock.and_then(|node| Some((node.choice(LOCKS)?, node))),
            range,
        }
    }

    pub fn extracts(&self) -> bool {
        self.extraction.is_some()
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.extraction, Some((_, Taken::Straight)))
    }

    pub fn moves_lock(&self) -> bool {
        self.lock.is_some_and(|(lock, _)| lock != Lock::FirstFrame)
    }

    /// After reporting a mistake it gives the clip as it was, so that the other checks go on.
    pub fn apply(
        &self,
        skeleton: &Skeleton,
        clip: &SourceClip,
        policy: &RootPolicy,
        is_additive: bool,
    ) -> Rooted {
        let mut rooted = Rooted { clip: clip.clone(), policy: policy.clone(), extracted: None };
        let invalid = |error: KeyError| {
            Problem::error(
                Code::InvalidKey,
                format!("the root motion of `{}` cannot be worked out: {error}", clip.name),
            )
        };
        let is_held = self.extraction.is_none() && !is_additive && *policy != RootPolicy::Animated;
        let of_range = self.range.filter(|_| is_held).map(|node| (Lock::Reference, node));
        match (self.extraction, self.lock.or(of_range)) {
            (_, Some((_, node))) if is_additive => {
                node.report(Problem::error(Code::InvalidValue, "an additive clip cannot have a `root_lock`"));
            }
            (_, Some((_, node))) if *policy == RootPolicy::Animated => {
                let message = "`root_lock` needs `root_motion` beside it, since this clip's root is not held";
                node.report_at_key(Problem::error(Code::MissingKey, message));
            }
            (Some((_, Taken::Straight)), Some((lock, node))) if lock != Lock::Zero => {
                let message = "`straight` holds the bone over the origin, so `root_lock` can only be `zero`";
                node.report(Problem::error(Code::InvalidValue, message));
            }
            (Some((node, taken)), lock) => {
                let lock = lock.map_or(Lock::FirstFrame, |(lock, _)| lock);
                let from = bone_at(node, skeleton);
                let done = from
                    .and_then(|from| node.check(extract(skeleton, clip, from, taken, lock).map_err(invalid)));
                if let Some((clip, extracted)) = done {
                    rooted = Rooted { clip, policy: RootPolicy::Animated, extracted: Some(extracted) };
                }
            }
            (None, Some((lock, node))) => {
                node.check(
                    start_at_lock(&mut rooted.clip.bones[0], &skeleton.bones()[0].rest, lock)
                        .map_err(invalid),
                );
            }
            (None, None) => {}
        }
        rooted
    }
}
