//! What a crowd tells C++.

use super::Crowd;
use super::ffi::{CrowdReport, CrowdStanding, MatrixRange};
use crate::contain::attempt;
use crate::convert::{NO_INDEX, nth};
use crate::ffi::{Status, Transform};
use poseplan::crowd::CrowdId;

impl Crowd {
    fn working(&self) -> Result<&poseplan::crowd::Crowd, Status> {
        self.crowd.as_ref().map_err(|_| Status::Panicked)
    }

    pub fn count(&self) -> i32 {
        self.working().map_or(0, |crowd| crowd.len() as i32)
    }

    pub fn matrices(&self) -> usize {
        self.working().map_or(0, |crowd| crowd.matrices())
    }

    pub fn pose_range(&self, character: u64) -> MatrixRange {
        let range =
            self.working().ok().and_then(|crowd| crowd.pose_range(CrowdId::from_bits(character)).ok());
        range.unwrap_or_default().into()
    }

    pub fn root_motion(&self, character: u64, motion: &mut Transform) -> Status {
        *motion = poseplan::Transform::IDENTITY.into();
        attempt(|| {
            *motion = self.working()?.character(CrowdId::from_bits(character))?.root_motion().into();
            Ok(())
        })
    }

    pub fn standing(&self, character: u64, standing: &mut CrowdStanding) -> Status {
        attempt(|| {
            let found = self.working()?.standing(CrowdId::from_bits(character))?;
            *standing = CrowdStanding {
                tier: found.tier.map_or(NO_INDEX, |tier| tier as i32),
                distance: found.distance,
                is_slowed: found.is_slowed,
                is_sharing: found.is_sharing,
                is_written: found.is_written,
            };
            Ok(())
        })
    }

    pub fn explain_tier(&self, character: u64, text: &mut Vec<u8>) -> Status {
        text.clear();
        attempt(|| {
            *text = self.working()?.standing(CrowdId::from_bits(character))?.to_string().into_bytes();
            Ok(())
        })
    }

    pub fn report_count(&self) -> i32 {
        self.reports.len() as i32
    }

    pub fn report(&self, index: i32, report: &mut CrowdReport, name: &mut Vec<u8>) -> Status {
        name.clear();
        attempt(|| {
            let &(id, at) = nth(&self.reports, index)?;
            let character = self.working()?.character(id)?;
            *report = CrowdReport { character: id.to_bits(), layer: NO_INDEX, ..CrowdReport::default() };
            if let Some(event) = character.events().nth(at) {
                (report.kind, report.layer, report.offset) =
                    (event.kind.into(), event.layer.0.into(), event.offset.seconds());
                name.extend_from_slice(event.name.as_bytes());
            } else {
                let diagnostic =
                    character.diagnostics().get(at - character.events().len()).ok_or(Status::BadIndex)?;
                report.is_diagnostic = true;
                *name =
                    format!("{}: {}", diagnostic.code(), diagnostic.describe(character.plan())).into_bytes();
            }
            Ok(())
        })
    }
}
