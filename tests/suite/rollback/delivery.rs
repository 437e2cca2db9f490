//! A replay delivers no event twice.

use crate::montages::stage::{cut, staged, started};
use crate::puppet::{Puppet, assert_near};
use poseplan::montage::Which;
use poseplan::rollback::EventLedger;

const KEYS: &str = "segments = 'walk'; events = [{ name = 'grunt', time = 0.05 }]; states = [{ name = 'blade', time = 0.2, duration = 0.6 }]";

struct Game {
    puppet: Puppet,
    ledger: EventLedger,
    delivered: Vec<String>,
    /// Before each tick, with how far it had come.
    saves: Vec<(Vec<u8>, f32)>,
    travel: f32,
}

impl Game {
    fn new() -> Self {
        let puppet = started(staged("", &[cut("m", KEYS)]));
        Self { puppet, ledger: EventLedger::default(), delivered: Vec::new(), saves: Vec::new(), travel: 0.0 }
    }

    /// Plays these ticks, going back first if it is past their start, with the inputs that it now believes in.
    fn run(&mut self, ticks: std::ops::Range<usize>, plays: &[usize], cancel: Option<usize>) -> &mut Self {
        if let Some((save, travel)) = self.saves.drain(ticks.start..).next() {
            self.puppet.restore(&save).unwrap();
            self.travel = travel;
        }
        for tick in ticks {
            self.saves.push((self.puppet.character.save(), self.travel));
            if plays.contains(&tick) {
                self.puppet.start("m");
            }
            if cancel == Some(tick) {
                self.puppet.controls.stop_montage(Which::All, None).unwrap();
            }
            self.travel += self.puppet.travel(1.0 / 60.0, 1).translation.x;
            let new = self.puppet.character.events().filter(|event| self.ledger.admit(event));
            self.delivered.extend(new.map(|event| format!("{} {}", event.kind.name(), event.name)));
        }
        self.ledger.settle(&self.puppet.character, |name| self.delivered.push(format!("undone {name}")));
        self
    }
}

#[test]
fn late_input_ends_at_the_servers_position_with_each_event_once() {
    let mut game = Game::new();
    game.run(0..16, &[], None).run(10..31, &[10], None).run(10..31, &[10], None).run(25..60, &[10], Some(25));
    assert_near(game.travel, 25.0);
    assert_eq!(game.delivered, ["event grunt", "begin blade", "end blade", "blending_out m", "ended m"]);
    assert_eq!(
        game.puppet.character.state_bytes(),
        Game::new().run(0..60, &[10], Some(25)).puppet.character.state_bytes()
    );
}

#[test]
fn an_event_that_a_replay_only_moves_is_not_delivered_again() {
    let mut game = Game::new();
    game.run(0..24, &[10], None).run(10..100, &[13], None);
    assert_eq!(
        game.delivered,
        ["event grunt", "begin blade", "event step", "end blade", "blending_out m", "ended m"]
    );
}

#[test]
fn a_wrong_prediction_ends_its_state_and_silences_nothing_later() {
    let mut game = Game::new();
    game.run(0..24, &[10], None).run(10..30, &[], None).run(30..80, &[60], None);
    assert_eq!(game.delivered, ["event grunt", "begin blade", "undone blade", "event grunt", "begin blade"]);
}
