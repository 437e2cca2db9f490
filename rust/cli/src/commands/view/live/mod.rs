//! `poseplan view --live`. The page keeps the time: each of its requests gives orders and takes some steps.

mod http;
mod session;
mod watch;

pub use watch::Source;

use super::page;
use crate::output::{Outcome, Output, problems_json, report};
use http::{Request, Response};
use poseplan::SimdLevel;
use poseplan_compiler::{Code, Problem};
use serde::Deserialize;
use serde_json::{Value, json};
use session::{Order, Session, Steering};
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Mutex, PoisonError};
use watch::{Compile, Watch};

/// In one request.
const MOST_STEPS: usize = 60;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    /// The number of the plan that the page is showing, or 0.
    plan: u64,
    steps: usize,
    orders: Vec<Order>,
    steering: Steering,
}

struct Live {
    watch: Watch,
    simd: SimdLevel,
    /// Of the last plan that compiled.
    session: Option<Session>,
    /// The numbers of the last compile, and of the last that succeeded.
    compile: u64,
    plan: u64,
    problems: Value,
}

/// It ends only with the process.
pub fn serve(source: Source, port: u16, simd: SimdLevel, out: &mut Output) -> Outcome {
    let is_missing = !source.plan.is_file();
    let (watch, first) = Watch::start(source);
    // A plan with mistakes can be mended while the page is open, but a wrong path or `--mesh` cannot.
    if first.playable.is_none() && (is_missing || first.is_mesh_refused) {
        return Err(poseplan_compiler::Refusal(first.problems).into());
    }
    let unavailable =
        |error| Problem::error(Code::PortUnavailable, format!("port {port} cannot be used: {error}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unavailable)?;
    let address = listener.local_addr().map_err(unavailable)?;
    let mut live = Live { watch, simd, session: None, compile: 0, plan: 0, problems: Value::Null };
    live.adopt(first);
    match format!("http://{address}/") {
        url if out.is_json => out.json(&json!({ "url": url }))?,
        url => writeln!(out, "Open {url} in a browser. Saving the plan reloads it, and Ctrl-C stops this.")?,
    }
    out.flush()?;
    let live = Mutex::new(live);
    http::serve(&listener, address.port(), &|Request { method, path, body }| match (method, path) {
        ("GET", "/") => Response::html(page::live()),
        ("POST", "/step") => match serde_json::from_slice::<Asked>(body) {
            Ok(asked) if asked.steps <= MOST_STEPS => {
                Response::text(200, live.lock().unwrap_or_else(PoisonError::into_inner).step(&asked))
            }
            Ok(_) => Response::text(400, format!("`steps` may be {MOST_STEPS} at most")),
            Err(error) => Response::text(400, format!("the request is malformed: {error}")),
        },
        _ => Response::text(404, "there is no such page"),
    })
}

impl Live {
    fn adopt(&mut self, Compile { playable, problems, .. }: Compile) {
        report(&problems);
        self.compile += 1;
        self.problems = with_their_lines(&problems);
        if let Some((opened, scene)) = playable {
            self.plan = self.compile;
            self.session = Some(Session::new(&opened.plan, scene, self.session.take(), self.simd));
        }
    }

    fn step(&mut self, asked: &Asked) -> String {
        if let Some(compile) =
            self.watch.poll(asked.orders.iter().any(|order| matches!(order, Order::Reload)))
        {
            self.adopt(compile);
        }
        let mut head = json!({
            "plan": self.plan,
            "compile": self.compile,
            "is_broken": self.plan != self.compile,
            "problems": self.problems,
            "refusals": [],
        });
        let Some(session) = &mut self.session else { return head.to_string() };
        let refusals: Vec<Problem> =
            asked.orders.iter().filter_map(|order| session.obey(order).err()).collect();
        head["refusals"] = problems_json(&refusals);
        let is_new = asked.plan != self.plan;
        if is_new {
            (head["scene"], head["offer"]) = (session.scene.clone(), session.offer());
        }
        // A paused page sees what it has changed, by a step of no time.
        session.advance(asked.steps, is_new || !asked.orders.is_empty(), &asked.steering);
        session.writer.take(&head)
    }
}

fn with_their_lines(problems: &[Problem]) -> Value {
    let mut entries = problems_json(problems);
    for (at, problem) in problems.iter().enumerate() {
        let line = problem.place.as_deref().and_then(|place| {
            let text = poseplan_import::read_text(place.file.as_ref()).ok()?;
            Some(text.trim_start_matches('\u{feff}').lines().nth(place.line?.checked_sub(1)?)?.to_owned())
        });
        line.into_iter().for_each(|line| entries[at]["text"] = line.into());
    }
    entries
}
