//! A predicting client and a server, a tick at a time, over a link that delays, reorders and loses packets.
//!
//! The player starts a combo and holds the button. The server cancels it in its third section, as if the hero had been
//! hit. Each side hears of the other's input late.

mod link;
mod peer;

pub use peer::{Input, Peer};

use link::Link;
use poseplan::glam::Vec3;
use poseplan::keys::{Channel, Interpolation};
use poseplan::{Plan, Target, Ticks};
use poseplan_compiler::{AssetRef, CookOptions, cook_plan};
use std::sync::Arc;

/// Any failure.
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Ticks a second.
pub const RATE: usize = 60;
/// How fast the combo carries the hero, in cm/s.
pub const ROOT_SPEED: f32 = 300.0;
/// When the player starts the combo.
pub const PLAY_TICK: usize = 10;
/// When the server cancels it.
pub const CANCEL_TICK: usize = 170;
const TICKS: usize = 300;

/// The demo character, whose attack is given a lunge.
pub fn hero(target: Target) -> Fallible<Arc<Plan>> {
    let mut document = poseplan_demo_character::document();
    let mut lunge = document.clips.iter().find(|clip| clip.name == "Attack").ok_or("no attack")?.clone();
    let travel = vec![Vec3::ZERO, Vec3::Y * ROOT_SPEED * lunge.duration.seconds() as f32];
    lunge.bones[0].translation =
        Some(Channel::new(Interpolation::Linear, vec![Ticks::ZERO, lunge.duration], travel)?);
    lunge.name = "Lunge".into();
    document.clips.push(lunge);
    let (document, text) = (Arc::new(document), include_str!("../hero.plan.toml"));
    Ok(cook_plan("hero.plan.toml", text, &|_: &AssetRef| Ok(document.clone()), &CookOptions::new(target))?
        .plan)
}

/// What one side tells the other on every tick. It repeats all that has not been acknowledged, so a loss costs only time.
#[derive(Clone)]
struct Packet {
    first_tick: usize,
    inputs: Vec<Input>,
    /// How many of the receiver's inputs the sender has.
    acknowledged: usize,
    /// The sender's state before that tick, which no input can change any more.
    confirmed: Vec<u8>,
}

/// How one match ended.
#[derive(Debug)]
pub struct Outcome {
    /// The one that poses.
    pub client: Peer,
    /// The one that does not.
    pub server: Peer,
    /// How many of the server's confirmed states the client compared with its own.
    pub compared: usize,
    /// How many of those differed in any byte.
    pub differed: usize,
    /// Packets lost, in both directions.
    pub lost: usize,
}

/// Five seconds over a link of 100 ms each way, with 30 ms of jitter and 5% loss.
pub fn play(plans: &[Arc<Plan>; 2], has_rollback: bool, seed: u64) -> Fallible<Outcome> {
    let mut peers = [Peer::new(&plans[0], has_rollback), Peer::new(&plans[1], has_rollback)];
    let mut links = [0, 1].map(|side| Link::<Packet>::new(0.1, 0.03, 0.05, 2 * seed + side));
    let (mut acknowledged, mut compared, mut differed) = ([0; 2], 0, 0);
    for tick in 0..TICKS {
        let now = tick as f64 / RATE as f64;
        let inputs = [
            Input { plays: tick == PLAY_TICK, holds_attack: tick >= PLAY_TICK, ..Input::default() },
            Input { cancels: tick == CANCEL_TICK, ..Input::default() },
        ];
        for (side, peer) in peers.iter_mut().enumerate() {
            let packets = links[1 - side].receive(now);
            for packet in &packets {
                peer.hear(packet.first_tick, &packet.inputs);
                acknowledged[side] = acknowledged[side].max(packet.acknowledged);
            }
            peer.tick(inputs[side])?;
            for packet in packets.iter().filter(|packet| side == 0 && packet.acknowledged <= peer.confirmed())
            {
                compared += 1;
                differed += usize::from(peer.save_before(packet.acknowledged) != packet.confirmed);
            }
            let (first_tick, confirmed) = (acknowledged[side], peer.confirmed());
            let inputs = peer.own_inputs()[first_tick..].to_vec();
            links[side].send(
                now,
                Packet {
                    first_tick,
                    inputs,
                    acknowledged: confirmed,
                    confirmed: peer.save_before(confirmed).to_vec(),
                },
            );
        }
    }
    let [client, server] = peers;
    Ok(Outcome { client, server, compared, differed, lost: links[0].lost + links[1].lost })
}
