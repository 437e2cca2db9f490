//! What motion matching last looked for, and what it found.

use serde::Serialize;
use std::fmt;

/// A `motion_match` node's last search.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MotionSearch {
    /// The layer that the node is on.
    pub layer: String,
    /// The database that was searched.
    pub database: String,
    /// The seconds that have been played since, with the step in which it searched.
    pub age: f64,
    /// The tags that a pose had to have.
    pub with_tags: Vec<String>,
    /// Those that it had to lack.
    pub without_tags: Vec<String>,
    /// The names of the schema's terms.
    pub terms: Vec<String>,
    /// The features that were looked for. [`crate::matching::Database::values`] gives their meaning.
    pub query: Vec<i16>,
    /// The pose that was playing, if it was of this database.
    pub playing: Option<Candidate>,
    /// Whether that could have gone on, with `favour` off its cost.
    pub could_continue: bool,
    /// `None` if it went on.
    pub jumped_to: Option<Candidate>,
    /// The best few, cheapest first. None is within `nearest_jump` of a better one, or of the one that was playing.
    pub candidates: Vec<Candidate>,
    /// The factor on the clip's rate.
    pub rate: f32,
    /// What is added to its turning, in degrees a second.
    pub turn: f32,
}

/// A pose of a database, beside a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its number in the database.
    pub pose: usize,
    /// Its clip's name.
    pub clip: String,
    /// In that clip, in seconds.
    pub time: f64,
    /// Whether left and right have changed places.
    pub is_mirrored: bool,
    /// The sum of `terms`.
    pub cost: f64,
    /// The cost of each of [`MotionSearch::terms`].
    pub terms: Vec<f64>,
}

impl fmt::Display for Candidate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{} at {:.3} s", self.clip, if self.is_mirrored { " mirrored" } else { "" }, self.time)
    }
}

/// What it did, its candidates, and a table with a column for each and a row for each term.
impl fmt::Display for MotionSearch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "  {} searched {} {:.3} s ago", self.layer, self.database, self.age)?;
        self.with_tags.iter().try_for_each(|tag| write!(out, ", with {tag}"))?;
        self.without_tags.iter().try_for_each(|tag| write!(out, ", without {tag}"))?;
        match &self.jumped_to {
            Some(pose) => write!(out, ", and jumped to {pose}"),
            None if self.could_continue => write!(out, ", and went on"),
            None => write!(out, ", and went on because no pose has those tags"),
        }?;
        writeln!(out, "; rate {:.3}, turning {:.1} degrees a second", self.rate, self.turn)?;
        let ranked = self.candidates.iter().zip(1..).map(|(pose, rank)| (format!("{rank}"), pose));
        let columns: Vec<_> =
            self.playing.iter().map(|pose| ("playing".to_owned(), pose)).chain(ranked).collect();
        for (label, pose) in &columns {
            let is_barred = label == "playing" && !self.could_continue;
            writeln!(
                out,
                "    {label:<7}  {pose}{}",
                if is_barred { ", which could not go on" } else { "" }
            )?;
        }
        let width = self.terms.iter().map(|term| term.chars().count()).max().unwrap_or(0);
        let mut row = |name: &str, cell: &dyn Fn(&(String, &Candidate)) -> String| {
            writeln!(
                out,
                "    {name:width$}{}",
                columns.iter().map(|it| format!(" {:>8}", cell(it))).collect::<String>()
            )
        };
        row("", &|(label, _)| label.clone())?;
        row("cost", &|(_, pose)| format!("{:.3}", pose.cost))?;
        self.terms
            .iter()
            .enumerate()
            .try_for_each(|(at, term)| row(term, &|(_, pose)| format!("{:.3}", pose.terms[at])))
    }
}
