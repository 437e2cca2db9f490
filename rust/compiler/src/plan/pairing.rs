//! Whether a file's clips may play on the plan's skeleton.

use super::sources::Named;
use crate::problem::name_list;
use crate::text::Node;
use crate::{AssetRef, Code, Problem, SourceDocument};
use poseplan::LoadError;
use poseplan::contract::{Compatibility, Finding, FindingKind, RootPolicy};

/// Compares the two skeletons, and reports at `file`. `None` is a refusal.
pub(super) fn pair<'a>(
    file: &Named<'a>,
    document: &SourceDocument,
    rig: &SourceDocument,
    require_rest_pose: bool,
    warnings: &mut Warnings<'a>,
) -> Option<Compatibility> {
    let pairing = document.contract().compare(&rig.contract()).demanding_proof(require_rest_pose);
    if let Some(finding) = &pairing.refusal {
        file.node.report(refusal(finding).in_file(file.asset.to_string(), None));
        return None;
    }
    if document.skeleton != rig.skeleton {
        warnings.add(file, pairing.warnings.iter().map(Problem::from));
    }
    Some(pairing)
}

/// A profile bridges two skeletons, but neither reads an unknown root policy nor proves a rest pose.
pub(super) fn admit_retargeted(
    file: &Named<'_>,
    document: &SourceDocument,
    rig: &SourceDocument,
    require_rest_pose: bool,
) -> Option<()> {
    let problem = match &document.root_policy {
        RootPolicy::Unknown(name) => LoadError::UnsupportedRootPolicy(name.clone()).into(),
        _ if require_rest_pose && !(document.rest_is_trusted && rig.rest_is_trusted) => {
            Problem::error(Code::RestPoseUnavailable, FindingKind::RestPoseUnavailable.cause())
        }
        _ => return Some(()),
    };
    file.node.check(Err(problem.in_file(file.asset.to_string(), None)))
}

fn refusal(finding: &Finding) -> Problem {
    match finding.kind {
        // No profile would mend these.
        FindingKind::UnsupportedRootPolicy | FindingKind::RestPoseUnavailable => finding.into(),
        kind => Problem::error(
            Code::RetargetProfileMissing,
            format!(
                "it was made for another skeleton, and has no `retarget` profile ({}: {finding})",
                kind.code()
            ),
        ),
    }
}

/// Files from one exporter share their quirks, so each finding is reported once, where it first arises.
#[derive(Default)]
pub(super) struct Warnings<'a>(Vec<(Problem, Node<'a>, Vec<AssetRef>)>);

impl<'a> Warnings<'a> {
    pub fn add(&mut self, file: &Named<'a>, findings: impl IntoIterator<Item = Problem>) {
        for finding in findings {
            match self.0.iter_mut().find(|(known, ..)| *known == finding) {
                Some((_, _, files)) if files.contains(&file.asset) => {}
                Some((_, _, files)) => files.push(file.asset.clone()),
                None => self.0.push((finding, file.node, vec![file.asset.clone()])),
            }
        }
    }

    pub fn report(self) {
        for (finding, node, files) in self.0 {
            let files = match &files[..] {
                [file] => file.to_string(),
                files => name_list(files.iter().map(AssetRef::to_string)),
            };
            node.report(finding.into_warning().in_file(files, None));
        }
    }
}
