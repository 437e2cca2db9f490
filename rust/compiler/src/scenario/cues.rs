//! `[[at]]`: what a scenario tells its character, and when.

use super::MOST_FRAMES;
use crate::plan::param_value;
use crate::text::{Node, Table};
use crate::{Code, Place, Problem};
use poseplan::{
    ClipId, ControlError, Controls, LayerId, MaskId, ParamId, ParamValue, Plan, Play, TrackId, limits,
};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct Cue {
    pub frame: usize,
    pub place: Place,
    action: Action,
}

/// A track is its `play`'s position among the scenario's.
#[derive(Debug)]
enum Action {
    Set(ParamId, ParamValue),
    Play { layer: LayerId, play: Play, track: usize },
    Stop { track: usize, fade: f32 },
    StopAll { layer: LayerId, fade: f32 },
    Change { track: usize, weight: Option<f32>, fade: f32, rate: Option<f32>, paused: Option<bool> },
}

impl Cue {
    pub fn apply(&self, controls: &mut Controls, tracks: &mut [TrackId]) -> Result<(), ControlError> {
        match self.action {
            Action::Set(param, value) => controls.set(param, value),
            Action::Play { layer, play, track } => controls.play(layer, play).map(|id| tracks[track] = id),
            Action::Stop { track, fade } => controls.stop(tracks[track], fade),
            Action::StopAll { layer, fade } => controls.stop_all(layer, fade),
            Action::Change { track, weight, fade, rate, paused } => {
                weight.map_or(Ok(()), |weight| controls.set_weight(tracks[track], weight, fade))?;
                rate.map_or(Ok(()), |rate| controls.set_rate(tracks[track], rate))?;
                paused.map_or(Ok(()), |paused| controls.set_paused(tracks[track], paused))
            }
        }
    }
}

pub(super) struct CueReader<'a> {
    plan: &'a Arc<Plan>,
    cues: Vec<Cue>,
    track_names: Vec<&'a str>,
    /// What each `play` gave when it was tried.
    tried_tracks: Vec<TrackId>,
}

impl<'a> CueReader<'a> {
    /// The cues in order, and how many tracks they play.
    pub fn read_all(entries: &[Node<'a>], plan: &'a Arc<Plan>, frames: Option<usize>) -> (Vec<Cue>, usize) {
        let mut timed: Vec<(usize, Table<'a>)> =
            entries.iter().filter_map(|&entry| timed_entry(entry, frames)).collect();
        timed.sort_by_key(|(frame, _)| *frame);
        let mut reader = Self { plan, cues: Vec::new(), track_names: Vec::new(), tried_tracks: Vec::new() };
        for (frame, table) in timed {
            for (name, node) in table.get("set").map(Node::dotted_entries).unwrap_or_default() {
                let action = reader.set(&name, node);
                reader.add(frame, node, action);
            }
            // Stops come first, so that stopping a layer and playing on it is a cross-fade.
            for node in ["stop", "play", "change"]
                .into_iter()
                .filter_map(|key| table.get(key))
                .flat_map(Node::one_or_more)
            {
                let action = match node.key {
                    "stop" => reader.stop(node),
                    "play" => reader.play(node),
                    _ => reader.change(node),
                };
                reader.add(frame, node, action);
            }
        }
        (reader.cues, reader.track_names.len())
    }

    /// Tries the cue on spare controls, so that a refusal has a line and comes before any frame.
    fn add(&mut self, frame: usize, node: Node<'_>, action: Option<Action>) {
        let Some(action) = action else { return };
        let cue = Cue { frame, place: node.place(), action };
        match cue.apply(&mut Controls::new(self.plan), &mut self.tried_tracks) {
            Ok(()) => self.cues.push(cue),
            // The track's own `play` was refused, and that is the problem to report.
            Err(_)
                if matches!(cue.action, Action::Stop { .. } | Action::Change { .. })
                    && node.file_has_errors() => {}
            Err(error) => node.report(error.into()),
        }
    }

    fn set(&self, name: &str, node: Node<'a>) -> Option<Action> {
        let value = param_value(node, |part| {
            part.as_number().or_else(|| part.mismatch("a number")).map(|number| number as f32)
        });
        let Some(param) = self.plan.param(name) else {
            let problem =
                Problem::error(Code::UnknownParameter, format!("the plan has no parameter `{name}`"));
            node.report_at_key(problem.suggesting(name, self.plan.params().map(|(known, _)| known)));
            return None;
        };
        Some(Action::Set(param, value?))
    }

    fn layer(&self, node: Node<'_>) -> Option<LayerId> {
        node.name_among("layer", Code::UnknownLayer, &self.plan.layer_names().collect::<Vec<_>>())
            .map(LayerId)
    }

    fn play(&mut self, node: Node<'a>) -> Option<Action> {
        let table = node.table(&[
            "layer", "clip", "track", "weight", "priority", "mask", "rate", "start", "fade", "fade_out",
            "paused",
        ])?;
        let clip_node = table.require("clip");
        let clip = clip_node.and_then(|clip| {
            clip.name_among("clip", Code::UnknownClip, self.plan.clips().iter().map(|clip| clip.name()))
        });
        self.track_names
            .push(table.read("track", Node::text).or(clip_node.and_then(Node::as_text)).unwrap_or_default());
        self.tried_tracks.push(TrackId::from_bits(0));
        let masks: Vec<&str> = self.plan.mask_names().collect();
        let mut play = Play::new(ClipId(clip.unwrap_or(0)));
        play.weight = table.read("weight", Node::number).unwrap_or(play.weight);
        play.priority = table.read("priority", Node::priority).unwrap_or(play.priority);
        play.mask = table.read("mask", |mask| mask.name_among("mask", Code::UnknownMask, &masks)).map(MaskId);
        play.rate = table.read("rate", Node::number).unwrap_or(play.rate);
        play.start = table.read("start", Node::number);
        play.fade = table.read("fade", fade).unwrap_or(play.fade);
        play.fade_out = table.read("fade_out", fade);
        play.paused = table.read("paused", Node::boolean).unwrap_or(play.paused);
        let layer = self.layer(table.require("layer")?)?;
        clip.map(|_| Action::Play { layer, play, track: self.track_names.len() - 1 })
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

fn fade(node: Node<'_>) -> Option<f32> {
    node.number_in(0.0..=limits::CLIP_SECONDS).map(|seconds| seconds as f32)
}

fn timed_entry(entry: Node<'_>, frames: Option<usize>) -> Option<(usize, Table<'_>)> {
    let table = entry.table(&["frame", "set", "play", "stop", "change"])?;
    let node = table.require("frame");
    let frame = node.and_then(|node| node.count(0..=MOST_FRAMES)).unwrap_or(0);
    if let Some((node, frames)) = node.zip(frames).filter(|(_, frames)| frame >= *frames) {
        node.report(Problem::warning(
            Code::InvalidValue,
            format!("frame {frame} never comes: the scenario's {frames} frames count from 0"),
        ));
    }
    Some((frame, table))
}
