//! Problems as plain data, and the one way in which a call here fails.

use crate::ffi::{self, Status};
use poseplan_bridge::shared::contain;
use poseplan_compiler::{Code, Problem, Refusal};
use std::borrow::Cow;

impl From<&Problem> for ffi::Problem {
    fn from(problem: &Problem) -> Self {
        let place = problem.place.as_deref();
        let number = |number: Option<usize>| number.and_then(|number| number.try_into().ok()).unwrap_or(0);
        let suggestion = problem.suggestion.as_ref().map(|name| format!("; did you mean `{name}`?"));
        Self {
            is_error: problem.is_error(),
            code: problem.code.name().into(),
            file: place.map(|place| place.file.clone().into()).unwrap_or_default(),
            line: number(place.and_then(|place| place.line)),
            column: number(place.and_then(|place| place.column)),
            message: format!("{}{}", problem.message, suggestion.unwrap_or_default()).into(),
            text: format!("{problem} ({})", problem.code.remedy()).into(),
        }
    }
}

/// Runs `body`, which may add warnings to its argument. A refusal gives the status `refused`.
pub(crate) fn reporting<T>(
    problems: &mut Vec<ffi::Problem>,
    refused: Status,
    body: impl FnOnce(&mut Vec<Problem>) -> Result<T, Refusal>,
) -> Result<T, Status> {
    let mut found = Vec::new();
    let result = match contain(|| body(&mut found)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(refusal)) => {
            found.extend(refusal.0);
            Err(refused)
        }
        Err(panic) => {
            found.push(Problem::error(Code::InternalError, panic.0));
            Err(Status::Panicked)
        }
    };
    problems.extend(found.iter().map(ffi::Problem::from));
    result
}

/// Stores a call's result, and leaves `out` alone if there is none.
pub(crate) fn deliver(result: Result<impl Into<Vec<u8>>, Status>, out: &mut Vec<u8>) -> Status {
    result.map(|bytes| *out = bytes.into()).err().unwrap_or(Status::Ok)
}

/// For a name, where a wrong letter does no harm that will not be reported.
pub(crate) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// For a plan, which must not be changed in passing.
pub(crate) fn plan_text(bytes: &[u8]) -> Result<&str, Problem> {
    str::from_utf8(bytes)
        .map_err(|error| Problem::error(Code::Syntax, format!("the plan is not UTF-8: {error}")))
}
