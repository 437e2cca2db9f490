//! The plans that are built into the compiler.

use crate::problem::name_list;
use crate::resolver::STOCK_FOLDER;
use crate::{Code, Problem};

const ENDING: &str = ".plan.toml";
const PLANS: &[(&str, &str)] = &[
    ("locomotion", include_str!("../../../../Content/Plans/locomotion.plan.toml")),
    ("pistol", include_str!("../../../../Content/Plans/pistol.plan.toml")),
    ("rifle", include_str!("../../../../Content/Plans/rifle.plan.toml")),
    ("unarmed", include_str!("../../../../Content/Plans/unarmed.plan.toml")),
];

/// What stands for its path, in problems and among an artifact's dependencies.
pub(super) fn path(name: &str) -> String {
    format!("{STOCK_FOLDER}{name}{ENDING}")
}

/// `None` if the path is not a stock plan's.
pub(super) fn read(path: &str) -> Option<Result<&'static str, Problem>> {
    let file = path.strip_prefix(STOCK_FOLDER)?;
    Some(text(file.strip_suffix(ENDING).unwrap_or(file)))
}

pub(super) fn text(name: &str) -> Result<&'static str, Problem> {
    let names = || PLANS.iter().map(|(name, _)| name);
    PLANS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let cause = format!("there is no stock plan `{name}`, only {}", name_list(names()));
        Problem::error(Code::InvalidValue, cause).suggesting(name, names())
    })
}
