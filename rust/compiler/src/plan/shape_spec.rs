//! A clip's `range` and `close_loop`.

use super::clip_spec::inside;
use super::root_spec::Rooted;
use crate::reshape::{close_bone, close_channel, nearest_key, trim};
use crate::text::Node;
use crate::{Code, Problem, SourceClip, SourceCurve};
use poseplan::Ticks;
use poseplan::contract::RootPolicy;
use poseplan::keys::KeyError;
use std::borrow::Cow;

pub(super) struct ShapeSpec<'a> {
    pub range: Option<([Ticks; 2], Node<'a>)>,
    /// Where it says `close_loop = true`.
    pub closing: Option<Node<'a>>,
}

impl<'a> ShapeSpec<'a> {
    pub fn read(range: Option<Node<'a>>, close_loop: Option<Node<'a>>) -> Self {
        let times = |node: Node<'a>| match node.array(Node::seconds)? {
            [from, to] if from > to => {
                node.refuse(Code::InvalidValue, "`range` must not end before it starts")
            }
            times => Some((times, node)),
        };
        Self { range: range.and_then(times), closing: close_loop.filter(|node| node.boolean() == Some(true)) }
    }

    pub fn trimmed<'c>(&self, clip: &'c SourceClip) -> Option<Cow<'c, SourceClip>> {
        let Some(([from, to], node)) = self.range else { return Some(Cow::Borrowed(clip)) };
        let to = nearest_key(clip, inside(&clip.name, clip.duration, to, node)?);
        let trimmed = trim(clip, nearest_key(clip, from.min(to)), to);
        node.check(trimmed.map_err(|error| invalid(clip, "trimmed", error))).map(Cow::Owned)
    }

    /// Curves that the plan has `written` for the clip are as they were meant to be.
    pub fn close(&self, Rooted { clip, policy, .. }: &mut Rooted, written: &[SourceCurve]) {
        let Some(node) = self.closing else { return };
        let (duration, root_travels) = (clip.duration, *policy != RootPolicy::Animated);
        let bones = clip.bones.iter_mut().enumerate();
        let bones = bones.map(|(index, keys)| close_bone(keys, duration, index == 0 && root_travels));
        let curves = clip.curves.iter_mut().filter(|curve| written.iter().all(|it| it.name != curve.name));
        let closed: Result<(), _> =
            bones.chain(curves.map(|curve| close_channel(&mut curve.keys, duration))).collect();
        node.check(closed.map_err(|error| invalid(clip, "closed", error)));
    }
}

fn invalid(clip: &SourceClip, deed: &str, error: KeyError) -> Problem {
    Problem::error(Code::InvalidKey, format!("`{}` cannot be {deed}: {error}", clip.name))
}
