//! The `HIERARCHY` section.

use super::cursor::Cursor;
use crate::budget::check_count;
use crate::names::or_numbered;
use poseplan::glam::DVec3;
use poseplan::limits;
use poseplan_compiler::{Code, Problem};

/// Position, rotation and scale on three axes.
const MOST_COLUMNS: usize = 9;

pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: DVec3,
    /// What its numbers in each frame mean, in order.
    pub columns: Vec<Column>,
}

impl Joint {
    pub fn has(&self, part: Part) -> bool {
        self.columns.iter().any(|column| column.part == part)
    }
}

#[derive(Clone, Copy)]
pub struct Column {
    pub part: Part,
    pub axis: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Position,
    Rotation,
    Scale,
}

/// Reads up to and including `MOTION`.
pub fn parse(cursor: &mut Cursor) -> Result<Vec<Joint>, Problem> {
    cursor.expect("HIERARCHY")?;
    let mut joints: Vec<Joint> = Vec::new();
    let mut open = None;
    loop {
        if cursor.accept(if open.is_some() { "JOINT" } else { "ROOT" }) {
            check_count(joints.len() as u64 + 1, limits::BONES, "or more joints")
                .map_err(|problem| cursor.place(problem))?;
            joints.push(joint(cursor, joints.len(), open)?);
            open = Some(joints.len() - 1);
        } else if let Some(current) = open {
            if cursor.accept("}") {
                open = joints[current].parent;
            } else if cursor.accept("End") {
                skip_end_site(cursor)?;
            } else {
                return Err(cursor.refuse_next("`JOINT`, `End Site` or `}`"));
            }
        } else if !cursor.accept("MOTION") {
            return Err(cursor.refuse_next("`ROOT` or `MOTION`"));
        } else if joints.is_empty() {
            return Err(cursor.place(Problem::error(Code::NoBones, "the hierarchy has no joints")));
        } else {
            return Ok(joints);
        }
    }
}

fn joint(cursor: &mut Cursor, index: usize, parent: Option<usize>) -> Result<Joint, Problem> {
    let name = or_numbered(Some(cursor.name()), "node", index);
    cursor.expect("{")?;
    let columns_before_offset = columns(cursor)?;
    let offset = offset(cursor)?;
    let columns = if columns_before_offset.is_empty() { columns(cursor)? } else { columns_before_offset };
    Ok(Joint { name, parent, offset, columns })
}

fn skip_end_site(cursor: &mut Cursor) -> Result<(), Problem> {
    cursor.name();
    cursor.expect("{")?;
    offset(cursor)?;
    cursor.expect("}")
}

fn offset(cursor: &mut Cursor) -> Result<DVec3, Problem> {
    cursor.expect("OFFSET")?;
    let mut number = || cursor.number(Code::CorruptFile);
    Ok(DVec3::new(number()?, number()?, number()?))
}

fn columns(cursor: &mut Cursor) -> Result<Vec<Column>, Problem> {
    if !cursor.accept("CHANNELS") {
        return Ok(Vec::new());
    }
    let read_count = |word: &str| word.parse::<usize>().ok().filter(|&count| count <= MOST_COLUMNS);
    let count = cursor.parse(&format!("a number of channels up to {MOST_COLUMNS}"), read_count)?;
    (0..count).map(|_| cursor.parse("a channel such as `Xposition` or `Zrotation`", column)).collect()
}

fn column(word: &str) -> Option<Column> {
    let word = word.to_ascii_lowercase();
    let (axis, part) = word.split_at_checked(1)?;
    let part = match part {
        "position" => Part::Position,
        "rotation" => Part::Rotation,
        "scale" => Part::Scale,
        _ => return None,
    };
    Some(Column { part, axis: "xyz".find(axis)? })
}
