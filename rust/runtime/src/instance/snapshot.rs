//! A frame's inputs, frozen.

use crate::Plan;
use crate::actions::Command;
use crate::host::{Ground, Script};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

/// What [`crate::Controls`] held at one moment. It keeps its plan and clips alive while a worker reads it.
#[derive(Debug)]
pub struct Snapshot {
    pub(super) plan: Arc<Plan>,
    pub(super) host: u64,
    /// How often its controls had been rewound. Commands from before a restore are void.
    pub(super) restores: u32,
    pub(super) params: Vec<[f32; 4]>,
    /// Every command that no update is known to have consumed.
    pub(super) commands: Vec<Command>,
    pub(super) scripts: Vec<Script>,
    pub(super) ground: Option<Box<Ground>>,
    /// What motion matching follows. It is empty in a plan that has none.
    pub(super) steering: Box<[[f32; 4]]>,
    /// How updates tell the controls which commands they can forget.
    pub(super) consumed: Arc<AtomicU64>,
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        let mut commands = Vec::with_capacity(self.plan.capacity.commands);
        commands.extend_from_slice(&self.commands);
        let mut scripts = Vec::with_capacity(self.plan.capacity.scripts);
        scripts.extend_from_slice(&self.scripts);
        Self {
            scripts,
            ground: self.ground.clone(),
            steering: self.steering.clone(),
            plan: self.plan.clone(),
            host: self.host,
            restores: self.restores,
            params: self.params.clone(),
            commands,
            consumed: self.consumed.clone(),
        }
    }

    /// Between snapshots of one character this neither allocates nor touches a shared count.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.consumed, &source.consumed) {
            self.params.iter_mut().zip(&source.params).for_each(|(param, source)| *param = *source);
            self.restores = source.restores;
            self.commands.clear();
            if !source.commands.is_empty() {
                self.commands.extend_from_slice(&source.commands);
            }
            Ground::copy(&mut self.ground, &source.ground);
            if !source.steering.is_empty() {
                self.steering.copy_from_slice(&source.steering);
            }
            self.scripts.clear();
            if !source.scripts.is_empty() {
                self.scripts.extend_from_slice(&source.scripts);
            }
        } else {
            *self = source.clone();
        }
    }
}
