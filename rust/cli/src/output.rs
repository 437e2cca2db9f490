//! Results go to standard output, as text or JSON; problems go to standard error.

use poseplan_compiler::{Code, Problem, Refusal};
use serde_json::{Value, json};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    Refused(Vec<Problem>),
    Output(io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(vec![problem])
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.0)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Says what went wrong.
    pub fn exit_code(self) -> ExitCode {
        match self {
            // The reader has all that it wants, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => {
                report(&[Problem::error(Code::FileUnwritable, format!("standard output: {error}"))])
            }
            Self::Refused(problems) => report(&problems),
        }
        ExitCode::FAILURE
    }
}

pub struct Output {
    pub is_json: bool,
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, stdout: BufWriter::new(io::stdout().lock()) }
    }

    /// One value on one line.
    pub fn json(&mut self, value: &Value) -> Outcome {
        Ok(writeln!(self, "{value}")?)
    }

    pub fn finish(mut self, result: Outcome) -> Outcome {
        let flushed = self.flush();
        result.and(flushed.map_err(Failure::from))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}

/// Each problem's first line is in the form that editors and build logs recognise.
pub fn report(problems: &[Problem]) {
    let mut stderr = io::stderr().lock();
    for problem in problems {
        // There is nowhere left to say that standard error is closed.
        let _ = writeln!(stderr, "{problem}\n  help: {}", problem.code.remedy());
    }
}

pub fn problems_json(problems: &[Problem]) -> Value {
    let entry = |problem: &Problem| {
        let place = problem.place.as_deref();
        json!({
            "severity": problem.severity.to_string(),
            "code": problem.code.name(),
            "message": problem.message,
            "file": place.map(|place| &place.file),
            "line": place.and_then(|place| place.line),
            "column": place.and_then(|place| place.column),
            "suggestion": problem.suggestion,
            "remedy": problem.code.remedy(),
        })
    };
    problems.iter().map(entry).collect()
}
