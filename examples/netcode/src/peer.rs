//! One machine's copy of the hero. When it hears of an input too late, it goes back and plays those ticks again.

use crate::{Fallible, RATE};
use poseplan::montage::{Blend, PlayMontage};
use poseplan::rollback::EventLedger;
use poseplan::{Character, Controls, Plan, Snapshot, Step, Target, Transform, Workspace};
use std::sync::Arc;

/// What one side does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Starts the combo.
    pub plays: bool,
    /// Lets it go on to its next section.
    pub holds_attack: bool,
    /// Stops it.
    pub cancels: bool,
}

impl Input {
    fn and(self, other: Self) -> Self {
        Self {
            plays: self.plays | other.plays,
            holds_attack: self.holds_attack | other.holds_attack,
            cancels: self.cancels | other.cancels,
        }
    }

    /// The guess for the tick after it: buttons stay held, and nothing new happens.
    fn held(self) -> Self {
        Self { holds_attack: self.holds_attack, ..Self::default() }
    }
}

/// A client or a server.
#[derive(Debug)]
pub struct Peer {
    /// The hero's animation.
    pub character: Character,
    /// Where root motion has taken it.
    pub place: Transform,
    /// Each event that the game was given, such as `begin blade`.
    pub delivered: Vec<String>,
    /// How many ticks it has played again.
    pub replayed: usize,
    /// By how many ticks it heard late of the other side's play or cancel.
    pub heard_late_by: usize,
    has_rollback: bool,
    controls: Controls,
    snapshot: Snapshot,
    workspace: Workspace,
    ledger: EventLedger,
    own: Vec<Input>,
    /// The other side's, as far as they are known.
    heard: Vec<Input>,
    /// How many of those have been acted on.
    used: usize,
    /// Before each tick, and after the last. A game would keep only the unconfirmed ones.
    saves: Vec<(Vec<u8>, Transform)>,
    /// What each tick took the other side's input to be.
    assumed: Vec<Input>,
}

impl Peer {
    pub(crate) fn new(plan: &Arc<Plan>, has_rollback: bool) -> Self {
        let (character, mut controls) = (Character::new(plan), Controls::new(plan));
        Self {
            saves: vec![(character.save(), Transform::IDENTITY)],
            snapshot: controls.snapshot(),
            character,
            controls,
            place: Transform::IDENTITY,
            delivered: Vec::new(),
            replayed: 0,
            heard_late_by: 0,
            has_rollback,
            workspace: Workspace::new(),
            ledger: EventLedger::default(),
            own: Vec::new(),
            heard: Vec::new(),
            used: 0,
            assumed: Vec::new(),
        }
    }

    pub(crate) fn own_inputs(&self) -> &[Input] {
        &self.own
    }

    /// How many ticks have both sides' inputs.
    pub(crate) fn confirmed(&self) -> usize {
        self.used
    }

    pub(crate) fn save_before(&self, tick: usize) -> &[u8] {
        &self.saves[tick].0
    }

    pub(crate) fn hear(&mut self, first_tick: usize, inputs: &[Input]) {
        for (tick, input) in (first_tick..).zip(inputs).skip(self.heard.len().saturating_sub(first_tick)) {
            if input.plays || input.cancels {
                self.heard_late_by = self.own.len() - tick;
            }
            self.heard.push(*input);
        }
    }

    pub(crate) fn tick(&mut self, own: Input) -> Fallible<()> {
        let (now, news) = (self.own.len(), self.used..self.heard.len());
        let mut theirs = self.heard.last().copied().unwrap_or_default().held();
        self.own.push(own);
        self.used = news.end;
        if !self.has_rollback {
            theirs = self.heard[news].iter().fold(theirs, |all, late| all.and(*late));
        } else if let Some(wrong) = news.into_iter().find(|&tick| self.assumed[tick] != self.heard[tick]) {
            let (save, place) = &self.saves[wrong];
            self.character.restore(save, &mut self.controls)?;
            self.place = *place;
            self.saves.truncate(wrong + 1);
            self.assumed.truncate(wrong);
            self.replayed += now - wrong;
            for tick in wrong..now {
                self.step(tick, self.heard.get(tick).copied().unwrap_or(theirs), false)?;
            }
        }
        self.step(now, theirs, self.character.plan().target() != Target::Server)?;
        self.ledger.settle(&self.character, |name| self.delivered.push(format!("end {name}")));
        Ok(())
    }

    fn step(&mut self, tick: usize, theirs: Input, is_shown: bool) -> Fallible<()> {
        let (plan, input) = (self.character.plan(), self.own[tick].and(theirs));
        let combo = plan.montage("combo").ok_or("the plan has no combo")?;
        self.controls
            .set(plan.param("attack").ok_or("the plan has no `attack`")?, f32::from(input.holds_attack))?;
        if input.plays {
            self.controls.play_montage(PlayMontage::new(combo))?;
        }
        if input.cancels {
            self.controls.stop_montage(combo, Some(Blend::fade(0.15)))?;
        }
        self.controls.snapshot_into(&mut self.snapshot);
        let step = Step::from_seconds(1.0 / RATE as f64)?;
        if is_shown {
            self.character.update(&self.snapshot, step);
            self.character.evaluate(&mut self.workspace);
        } else {
            self.character.simulate(&self.snapshot, step);
        }
        self.place = self.place * self.character.root_motion();
        let new = self.character.events().filter(|event| self.ledger.admit(event));
        self.delivered.extend(new.map(|event| format!("{} {}", event.kind.name(), event.name)));
        self.assumed.push(theirs);
        self.saves.push((self.character.save(), self.place));
        Ok(())
    }
}
