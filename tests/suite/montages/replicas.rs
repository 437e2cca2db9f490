//! A machine that follows a character by replicas alone.

use super::stage::{cut, staged, started};
use crate::puppet::{Puppet, assert_near};
use poseplan::ControlError;
use poseplan::montage::{MontageReplica, Which};

fn pair() -> (Puppet, Puppet) {
    let keys =
        "segments = ['marked', 'walk']; sections = [{ name = 'a' }, { name = 'b', segment = 1, next = 'b' }]";
    let server = staged("", &[cut("m", keys)]);
    let proxy = started(Puppet::of(&server.plan));
    (server, proxy)
}

fn packet(server: &Puppet) -> Vec<u8> {
    let mut bytes = Vec::new();
    server.character.montage_replica().write(&mut bytes);
    bytes
}

impl Puppet {
    fn follow(&mut self, packet: &[u8], age: f32) -> &mut Self {
        self.controls.correct_montages(&MontageReplica::read(packet).unwrap(), age, 0.1).unwrap();
        self.step(0.0)
    }

    fn positions(&self) -> Vec<f64> {
        self.playbacks().iter().map(|it| it.position.seconds()).collect()
    }
}

#[test]
fn a_proxy_starts_steers_and_stops_with_the_server() {
    let (mut server, mut proxy) = pair();
    let id = server.start("m");
    let first = packet(server.step(0.05));
    assert!(first.len() <= 18, "{} bytes", first.len());
    assert_eq!(proxy.follow(&first, 0.0).heard(), "event first 0");
    assert_eq!(
        proxy.step(0.5).follow(&packet(server.step(0.5)), 0.0).positions(),
        [0.5],
        "within the tolerance"
    );

    server.controls.set_montage_rate(id, 2.0).unwrap();
    proxy.follow(&packet(server.step(0.35)), 0.125);
    assert_eq!(
        (proxy.positions(), proxy.playbacks()[0].rate, proxy.heard()),
        (vec![1.5], 2.0, String::new())
    );
    assert_near(proxy.character.root_motion().translation.x, 0.0);

    server.controls.stop_montage(Which::All, None).unwrap();
    assert_eq!(proxy.follow(&packet(server.step(0.0)), 0.0).heard(), "blending_out m! 0, ended m! 0");
    assert!(proxy.follow(&first, 0.0).positions().is_empty(), "a repeat does not start it again");
}

#[test]
fn a_small_error_across_a_loops_seam_is_left_alone() {
    let (mut server, mut proxy) = pair();
    server.start("m");
    proxy.follow(&packet(server.step(1.5)), 0.0);
    assert_eq!(proxy.step(0.475).follow(&packet(server.step(0.525)), 0.0).positions(), [1.975]);
}

#[test]
fn a_predicted_playback_outlives_a_replica_from_before_it() {
    let (mut server, mut client) = pair();
    let id = client.start("m");
    assert_eq!(client.step(0.1).follow(&packet(&server), 0.1).positions(), [0.1]);
    server.start("m");
    assert_eq!(client.follow(&packet(server.step(0.05)), 0.0).playbacks()[0].id, id);
}

#[test]
fn any_bytes_are_refused_or_played_safely() {
    let (mut server, mut proxy) = pair();
    server.start("m");
    let sound = packet(server.step(0.3));
    assert!((0..sound.len()).all(|length| MontageReplica::read(&sound[..length]).is_err()));
    for (at, byte) in (0..sound.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let mut damaged = sound.clone();
        damaged[at] = byte;
        if MontageReplica::read(&damaged)
            .is_ok_and(|it| proxy.controls.correct_montages(&it, 0.1, 0.1).is_ok())
        {
            assert!(proxy.step(0.1).local("hand").is_finite());
        }
    }
    let refusal = staged("", &[]).controls.correct_montages(&MontageReplica::read(&sound).unwrap(), 0.0, 0.1);
    assert_eq!(refusal, Err(ControlError::ForeignReplica));
}
