//! The refusals and warnings that every format shares.

use poseplan::keys::KeyError;
use poseplan_compiler::{Code, Problem};

pub fn corrupt(message: impl Into<String>) -> Problem {
    Problem::error(Code::CorruptFile, message)
}

/// Gives a problem its line. The file's name is filled in as the problem leaves the crate.
pub fn on_line(problem: Problem, line: usize) -> Problem {
    problem.in_file("", Some(line))
}

/// Says what was being read when `problem` was met.
pub fn within(context: impl std::fmt::Display, mut problem: Problem) -> Problem {
    problem.message = format!("{context}: {}", problem.message);
    problem
}

pub fn bad_keys(error: KeyError) -> Problem {
    let code = match error {
        KeyError::TooMany(_) | KeyError::TimeOutOfRange(_) => Code::LimitExceeded,
        KeyError::ValueCount { .. } => Code::CorruptFile,
        _ => Code::InvalidKey,
    };
    Problem::error(code, error.to_string())
}

pub fn shear_dropped(node: &str) -> Problem {
    let message = format!("`{node}` is turned under a scale that differs by axis, and its shear is dropped");
    Problem::warning(Code::ShearDropped, message)
}
