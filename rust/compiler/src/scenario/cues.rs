//! `[[at]]`: what a scenario tells its character, and when.

use super::game::Game;
use super::hosting::{self, Montage};
use super::montages;
use super::mover::read::Move;
use super::timing::{MOST_FRAMES, Timing};
use crate::plan::{lod_number, param_value};
use crate::text::{Node, Table};
use crate::{Code, Place, Problem};
use poseplan::binding::{AssetKey, LateClip, Placeholder};
use poseplan::glam::Vec3;
use poseplan::host::{BoneWrite, Owner};
use poseplan::{BoneIndex, ClipId, LayerId, MaskId, ParamId, ParamValue, Plan, Play, SlotId, limits};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct Cue {
    pub frame: usize,
    pub place: Place,
    pub action: Action,
}

/// A track is its `play`'s position among the scenario's.
#[derive(Debug)]
pub(super) enum Action {
    Set(ParamId, ParamValue),
    Play { layer: LayerId, play: Play, track: usize },
    PlayLate { layer: LayerId, play: Play<LateClip>, track: usize, arrives: usize },
    Cancel { track: usize },
    MeshChanged,
    Lod(u8),
    Stop { track: usize, fade: f32 },
    StopAll { layer: LayerId, fade: f32 },
    Change { track: usize, weight: Option<f32>, fade: f32, rate: Option<f32>, paused: Option<bool> },
    Slot { slot: SlotId, frame: usize, montage: Option<Montage> },
    Write { bone: BoneIndex, write: BoneWrite, weight: f32 },
    Reach { tip: BoneIndex, target: Vec3, pole: Option<Vec3>, weight: f32 },
    Clear(BoneIndex),
    Owner(Box<Owner>),
    Move(Move),
    Montage(Box<montages::Order>),
}

pub(crate) const PLAY_KEYS: &[&str] = &[
    "layer",
    "clip",
    "track",
    "weight",
    "priority",
    "mask",
    "rate",
    "start",
    "fade",
    "fade_out",
    "paused",
    "asset",
    "revision",
    "placeholder",
    "arrives",
];
/// In the order applied. Stops come first, so that stopping a layer and playing on it is a cross-fade.
pub(crate) const COMMANDS: [&str; 16] = [
    "lod",
    "owner",
    "move",
    "mesh_changed",
    "stop",
    "play",
    "change",
    "cancel",
    "slot",
    "clear",
    "write",
    "reach",
    "stop_montage",
    "play_montage",
    "change_montage",
    "warp",
];

pub(super) struct CueReader<'a> {
    plan: &'a Arc<Plan>,
    cues: Vec<Cue>,
    track_names: Vec<&'a str>,
}

impl<'a> CueReader<'a> {
    /// The cues in order.
    pub fn read_all(entries: &[Node<'a>], plan: &'a Arc<Plan>, timing: Timing, has_mover: bool) -> Vec<Cue> {
        let mut timed: Vec<(usize, Table<'a>)> =
            entries.iter().filter_map(|&entry| timed_entry(entry, timing)).collect();
        timed.sort_by_key(|(frame, _)| *frame);
        let mut reader = Self { plan, cues: Vec::new(), track_names: Vec::new() };
        let mut owner = Owner::default();
        for (frame, table) in timed {
            for (name, node) in table.get("set").map(Node::dotted_entries).unwrap_or_default() {
                let action = reader.set(&name, node);
                reader.add(frame, node, action);
            }
            for node in COMMANDS.into_iter().filter_map(|key| table.get(key)).flat_map(Node::one_or_more) {
                let action = match node.key {
                    "mesh_changed" => {
                        node.boolean().filter(|has_changed| *has_changed).map(|_| Action::MeshChanged)
                    }
                    "lod" => lod_number(node).map(Action::Lod),
                    "stop" => reader.stop(node),
                    "play" => reader.play(node, frame),
                    "change" => reader.change(node),
                    "cancel" => reader.cancel(node),
                    "move" if has_mover => Move::read(node).map(Action::Move),
                    "move" => node.refuse(Code::MissingKey, "`move` needs a `[mover]` in the scenario"),
                    "owner" if has_mover => {
                        node.refuse(Code::InvalidValue, "the `[mover]` is the owner; steer it with `move`")
                    }
                    "owner" => hosting::owner(node, &mut owner),
                    "slot" => hosting::slot(node, plan, frame),
                    "clear" => hosting::clear(node, plan),
                    "write" => hosting::write(node, plan),
                    "reach" => hosting::reach(node, plan),
                    _ => montages::Order::read(node, plan).map(|order| Action::Montage(order.into())),
                };
                reader.add(frame, node, action);
            }
        }
        reader.cues
    }

    /// Tries the cue on spare controls, so that a refusal has a line and comes before any frame.
    fn add(&mut self, frame: usize, node: Node<'_>, action: Option<Action>) {
        let Some(action) = action else { return };
        match Game::new(self.plan).apply(&action) {
            Ok(()) => self.cues.push(Cue { frame, place: node.place(), action }),
            Err(error) => node.report(error.into()),
        }
    }

    fn set(&self, name: &str, node: Node<'a>) -> Option<Action> {
        let Some(param) = self.plan.param(name) else {
            let problem =
                Problem::error(Code::UnknownParameter, format!("the plan has no parameter `{name}`"));
            node.report_at_key(problem.suggesting(name, self.plan.params().map(|(known, _)| known)));
            return None;
        };
        let value = match self.plan.param_info(param).map(|info| &info.scalar) {
            Some(poseplan::Scalar::Enum(names)) if node.as_text().is_some() => {
                node.name_among("choice", Code::InvalidValue, names).map(|choice| f32::from(choice).into())
            }
            _ => param_value(node, |part| {
                part.as_number().or_else(|| part.mismatch("a number")).map(|number| number as f32)
            }),
        };
        Some(Action::Set(param, value?))
    }

    fn layer(&self, node: Node<'_>) -> Option<LayerId> {
        node.name_among("layer", Code::UnknownLayer, &self.plan.layer_names().collect::<Vec<_>>())
            .map(LayerId)
    }

    fn play(&mut self, node: Node<'a>, frame: usize) -> Option<Action> {
        let table = node.table(PLAY_KEYS)?;
        let (what, track) = (table.one_of(&["clip", "asset"]), self.track_names.len());
        self.track_names
            .push(table.read("track", Node::text).or(what.and_then(Node::as_text)).unwrap_or_default());
        let (play, layer) =
            (self.settings(&table), table.require("layer").and_then(|layer| self.layer(layer)));
        if what?.key == "clip" {
            if let Some(stray) =
                ["revision", "placeholder", "arrives"].into_iter().find_map(|key| table.get(key))
            {
                stray.report_at_key(Problem::error(
                    Code::UnknownKey,
                    format!("`{}` goes with `asset`, not `clip`", stray.key),
                ));
            }
            return Some(Action::Play {
                play: play.with_clip(clip(what?, self.plan)?),
                layer: layer?,
                track,
            });
        }
        let revision = table.read("revision", |revision| revision.count(0..=u32::MAX as usize)).unwrap_or(0);
        let arrives = table.read("arrives", |arrives| arrives.count(frame..=MOST_FRAMES)).unwrap_or(frame);
        let mut late = LateClip::new(AssetKey::new(what?.text()?.replace('\\', "/"), revision as u64));
        late.placeholder = table
            .read("placeholder", |name| clip(name, self.plan))
            .map_or(late.placeholder, Placeholder::Clip);
        Some(Action::PlayLate { layer: layer?, play: play.with_clip(late), track, arrives })
    }

    fn settings(&self, table: &Table<'_>) -> Play<()> {
        let masks: Vec<&str> = self.plan.mask_names().collect();
        let mut play = Play::new(());
        play.weight = table.read("weight", Node::number).unwrap_or(play.weight);
        play.priority = table.read("priority", Node::priority).unwrap_or(play.priority);
        play.mask = table.read("mask", |mask| mask.name_among("mask", Code::UnknownMask, &masks)).map(MaskId);
        play.rate = table.read("rate", Node::number).unwrap_or(play.rate);
        play.start = table.read("start", Node::number);
        play.fade = table.read("fade", fade).unwrap_or(play.fade);
        play.fade_out = table.read("fade_out", fade);
        play.paused = table.read("paused", Node::boolean).unwrap_or(play.paused);
        play
    }

    /// The latest track played under this name.
    fn track(&self, node: Node<'_>) -> Option<usize> {
        let name = node.text()?;
        node.check(self.track_names.iter().rposition(|known| *known == name).ok_or_else(|| {
            Problem::error(Code::UnknownTrack, format!("no track `{name}` has been played by this frame"))
                .suggesting(name, &self.track_names)
        }))
    }

    fn stop(&self, node: Node<'_>) -> Option<Action> {
        let table = node.table(&["track", "layer", "fade"])?;
        let (fade, what) = (table.read("fade", fade).unwrap_or(0.0), table.one_of(&["track", "layer"])?);
        match what.key {
            "track" => Some(Action::Stop { track: self.track(what)?, fade }),
            _ => Some(Action::StopAll { layer: self.layer(what)?, fade }),
        }
    }

    fn cancel(&self, node: Node<'_>) -> Option<Action> {
        self.track(node.table(&["track"])?.require("track")?).map(|track| Action::Cancel { track })
    }

    fn change(&self, node: Node<'_>) -> Option<Action> {
        let table = node.table(&["track", "weight", "fade", "rate", "paused"])?;
        Some(Action::Change {
            weight: table.read("weight", Node::number),
            fade: table.read("fade", fade).unwrap_or(0.0),
            rate: table.read("rate", Node::number),
            paused: table.read("paused", Node::boolean),
            track: self.track(table.require("track")?)?,
        })
    }
}

pub(super) fn clip(node: Node<'_>, plan: &Plan) -> Option<ClipId> {
    node.name_among("clip", Code::UnknownClip, plan.clips().iter().map(|clip| clip.name())).map(ClipId)
}

pub(super) fn fade(node: Node<'_>) -> Option<f32> {
    node.number_in(0.0..=limits::CLIP_SECONDS).map(|seconds| seconds as f32)
}

fn timed_entry(entry: Node<'_>, timing: Timing) -> Option<(usize, Table<'_>)> {
    let table = entry.table(&[["frame", "time", "set"].as_slice(), &COMMANDS].concat())?;
    Some((timing.frame_of(&table).unwrap_or(0), table))
}
