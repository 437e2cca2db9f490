//! Imports and edits that happen whole or not at all.

use super::reimport;
use crate::{ClipChoice, Code, Problem, SourceDocument};
use poseplan::contract::RootPolicy;

/// A saved document that changes only by transactions.
///
/// Each checks the whole result, then gives its text to `save`, which must replace the file atomically. Only when
/// that succeeds does the working copy change, and its revision go up by one. One that changes nothing saves nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkingCopy {
    document: SourceDocument,
}

impl WorkingCopy {
    /// Takes up a document that was read from its saved form.
    pub fn open(document: SourceDocument) -> Self {
        Self { document }
    }

    /// Makes revision 1 from one clip of `file`, or from its skeleton if it has no clips.
    pub fn import(
        file: &SourceDocument,
        choice: &ClipChoice,
        save: impl FnOnce(&str) -> Result<(), Problem>,
    ) -> Result<Self, Problem> {
        let document = checked(&SourceDocument { revision: 1, ..reimport::first(file, choice)? }.to_text())?;
        save(&document.to_text())?;
        Ok(Self { document })
    }

    /// The document as it was last saved.
    pub fn document(&self) -> &SourceDocument {
        &self.document
    }

    /// Takes the skeleton and keys from `file` again, keeps what people added, and says whether anything changed.
    ///
    /// With [`ClipChoice::Only`], a file of several clips gives the one that has the document's clip's name.
    pub fn reimport(
        &mut self,
        file: &SourceDocument,
        choice: &ClipChoice,
        save: impl FnOnce(&str) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        self.commit(reimport::again(&self.document, file, choice)?, save)
    }

    /// Runs `change` on a draft, commits it, and says whether anything changed.
    pub fn edit(
        &mut self,
        change: impl FnOnce(&mut SourceDocument) -> Result<(), Problem>,
        save: impl FnOnce(&str) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        let mut draft = self.document.clone();
        change(&mut draft)?;
        // A later version's policy is kept, but a new unknown one can only be a mistake.
        if let RootPolicy::Unknown(name) = &draft.root_policy
            && draft.root_policy != self.document.root_policy
        {
            let problem =
                Problem::error(Code::UnsupportedRootPolicy, format!("there is no root policy `{name}`"));
            return Err(problem.suggesting(name, RootPolicy::KNOWN.iter().map(RootPolicy::name)));
        }
        self.commit(draft, save)
    }

    fn commit(
        &mut self,
        draft: SourceDocument,
        save: impl FnOnce(&str) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        let revision = self.document.revision;
        let mut next = checked(&SourceDocument { revision, ..draft }.to_text())?;
        if next.content_hash() == self.document.content_hash() && next.origin == self.document.origin {
            return Ok(false);
        }
        next.revision = revision
            .checked_add(1)
            .ok_or_else(|| Problem::error(Code::LimitExceeded, "the revision cannot go any higher"))?;
        save(&next.to_text())?;
        self.document = next;
        Ok(true)
    }
}

/// The reader is the one judge, so whatever is saved can be loaded.
fn checked(text: &str) -> Result<SourceDocument, Problem> {
    SourceDocument::from_text("", text).map_err(|problem| Problem { place: None, ..problem })
}
