//! `[mover]`, and an `at` entry's `move`.

use super::{Axis, Ground, Mover, MoverSettings, Piece};
use crate::Code;
use crate::text::Node;
use poseplan::glam::DVec2;
use poseplan::limits;

const LARGEST: f64 = limits::MAGNITUDE as f64;
const MOST_PIECES: usize = 4096;

/// What a `move` gives. The rest stays as it was.
#[derive(Clone, Copy, Debug)]
pub(in crate::scenario) struct Move {
    stick: Option<DVec2>,
    face: Option<f64>,
    max_speed: Option<f64>,
    crouch: Option<bool>,
    jump: bool,
}

impl Move {
    pub fn read(node: Node<'_>) -> Option<Self> {
        let table = node.table(&["stick", "face", "max_speed", "crouch", "jump"])?;
        Some(Self {
            stick: table.read("stick", |it| it.array(|part| part.number_in(-1.0..=1.0))).map(DVec2::from),
            face: table.read("face", signed),
            max_speed: table.read("max_speed", unsigned),
            crouch: table.read("crouch", Node::boolean),
            jump: table.read("jump", Node::boolean).unwrap_or(false),
        })
    }

    pub fn give(&self, Mover { input, settings, .. }: &mut Mover) {
        settings.max_speed = self.max_speed.unwrap_or(settings.max_speed);
        input.stick = self.stick.unwrap_or(input.stick);
        input.face = self.face.or(input.face);
        input.crouch = self.crouch.unwrap_or(input.crouch);
        input.jump |= self.jump;
    }
}

pub(in crate::scenario) fn mover(node: Node<'_>) -> Option<Mover> {
    let mut settings = MoverSettings::default();
    let numbers = [
        ("max_speed", &mut settings.max_speed),
        ("crouch_speed", &mut settings.crouch_speed),
        ("acceleration", &mut settings.acceleration),
        ("friction", &mut settings.friction),
        ("braking_friction", &mut settings.braking_friction),
        ("braking", &mut settings.braking),
        ("jump_speed", &mut settings.jump_speed),
        ("gravity", &mut settings.gravity),
        ("air_control", &mut settings.air_control),
        ("step_height", &mut settings.step_height),
        ("turn_rate", &mut settings.turn_rate),
    ];
    let keys: Vec<&str> = numbers.iter().map(|(key, _)| *key).chain(["position", "yaw", "ground"]).collect();
    let table = node.table(&keys)?;
    for (key, number) in numbers {
        *number = table.read(key, unsigned).unwrap_or(*number);
    }
    let pieces = table.list("ground", MOST_PIECES, Node::items).into_iter().filter_map(piece);
    let mut mover = Mover::new(settings, Ground(pieces.collect()));
    let position = table.read("position", |node| match node.one_or_more().len() {
        2 => point(node).map(|point| point.extend(0.0)),
        3 => node.array(signed).map(Into::into),
        _ => node.mismatch("`[x, y]` or `[x, y, z]`"),
    });
    mover.place(position.unwrap_or_default(), table.read("yaw", signed).unwrap_or(0.0));
    Some(mover)
}

fn piece(node: Node<'_>) -> Option<Piece> {
    let table = node.table(&["from", "to", "height", "along"])?;
    let [from, to] = ["from", "to"].map(|key| table.require(key).and_then(point));
    let height = table.require("height")?;
    let (heights, along) = match table.get("along") {
        _ if height.is_array() => {
            (height.array(unsigned)?, table.require("along")?.choice(&[("x", Axis::X), ("y", Axis::Y)])?)
        }
        Some(along) => return along.refuse(Code::InvalidValue, "`along` is for a slope: give two heights"),
        None => ([unsigned(height)?; 2], Axis::X),
    };
    let (from, to) = (from?, to?);
    if (to - from).abs().min_element() < super::EDGE_GAP {
        return node.refuse(Code::InvalidValue, "`from` and `to` must be opposite corners, apart in x and y");
    }
    Some(Piece { from, to, heights, along })
}

fn point(node: Node<'_>) -> Option<DVec2> {
    node.array(signed).map(DVec2::from)
}

fn signed(node: Node<'_>) -> Option<f64> {
    node.number_in(-LARGEST..=LARGEST)
}

fn unsigned(node: Node<'_>) -> Option<f64> {
    node.number_in(0.0..=LARGEST)
}
