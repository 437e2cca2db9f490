//! The interface for a crowd. `ffi.rs` declares and documents all of it.

#[allow(unsafe_code, reason = "cxx generates the calls")]
pub(crate) mod ffi;
mod inputs;
pub(crate) mod jobs;
mod results;

use crate::contain::{Panic, contain};
use crate::controls::Controls;
use crate::ffi::Status;
use crate::plan::Plan;
use poseplan::Step;
use poseplan::crowd::{CrowdError, CrowdId, Skin};
use poseplan::glam::Mat4;

pub(crate) struct Crowd {
    /// Lost to a panic, which may leave it half changed.
    crowd: Result<poseplan::crowd::Crowd, Panic>,
    last_refusal: Option<CrowdError>,
    /// While `lent_to` names a character, these and that character's have changed places.
    lent: Controls,
    lent_to: Option<CrowdId>,
    /// What is lent for a character that is not there.
    nobodys: Controls,
    /// The last frame's, by character and by place among its events and then its diagnostics.
    reports: Vec<(CrowdId, usize)>,
}

pub(crate) fn new_crowd() -> Box<Crowd> {
    Box::new(Crowd {
        crowd: contain(|| poseplan::crowd::Crowd::new(1).expect("one bone is allowed")),
        last_refusal: None,
        lent: Controls::new(None),
        lent_to: None,
        nobodys: Controls::new(None),
        reports: Vec::new(),
    })
}

fn step_of(seconds: f32) -> Result<Step, CrowdError> {
    Step::from_f32_seconds(seconds)
        .map_err(|_| CrowdError::InvalidValue("seconds must be finite, and not below 0"))
}

impl Crowd {
    #[inline]
    fn change(&mut self, body: impl FnOnce(&mut poseplan::crowd::Crowd) -> Result<(), CrowdError>) -> Status {
        self.take_controls_back();
        let Ok(crowd) = &mut self.crowd else { return Status::Panicked };
        match contain(|| body(crowd)) {
            Ok(Ok(())) => Status::Ok,
            Ok(Err(error)) => (*self.last_refusal.insert(error)).into(),
            Err(panic) => {
                self.crowd = Err(panic);
                Status::Panicked
            }
        }
    }

    pub fn last_refusal(&self) -> Vec<u8> {
        match &self.crowd {
            Ok(_) => self.last_refusal.map(|error| error.to_string()).unwrap_or_default().into_bytes(),
            Err(Panic(message)) => message.clone().into_bytes(),
        }
    }

    pub fn add(&mut self, plan: &Plan, start_seconds: f32, character: &mut u64) -> Status {
        *character = 0;
        let Ok(plan) = plan.loaded() else { return Status::NoPlan };
        if self.lent_to.is_none() && self.lent.working().is_none() {
            self.lent = Controls::new(Some(plan));
        }
        self.change(|crowd| {
            let start = step_of(start_seconds)?;
            crowd.widen(plan.skeleton().bones().len())?;
            crowd.add(plan, start).map(|id| *character = id.to_bits())
        })
    }

    pub fn remove(&mut self, character: u64) -> Status {
        self.change(|crowd| crowd.remove(CrowdId::from_bits(character)).map(drop))
    }

    pub fn reload(&mut self, old: &Plan, replacement: &Plan) -> Status {
        let (Ok(old), Ok(new)) = (old.loaded(), replacement.loaded()) else { return Status::NoPlan };
        self.change(|crowd| {
            crowd.widen(new.skeleton().bones().len())?;
            crowd.reload(old, new).map(drop)
        })
    }

    pub fn teleport(&mut self, character: u64) -> Status {
        self.change(|crowd| crowd.teleport(CrowdId::from_bits(character)))
    }

    pub fn set_leader(&mut self, follower: u64, leader: u64) -> Status {
        let leader = (leader != 0).then(|| CrowdId::from_bits(leader));
        self.change(|crowd| crowd.set_leader(CrowdId::from_bits(follower), leader))
    }

    pub fn set_skin(&mut self, characters: &[u64], inverse_binds: &[[f32; 16]]) -> Status {
        self.change(|crowd| {
            let skin = Skin::new(&inverse_binds.iter().map(Mat4::from_cols_array).collect::<Vec<_>>())?;
            let skin = Some(&skin).filter(|_| !inverse_binds.is_empty());
            characters.iter().try_for_each(|&character| crowd.set_skin(CrowdId::from_bits(character), skin))
        })
    }
}
