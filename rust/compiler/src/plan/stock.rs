//! The plans that are built into the compiler.

use super::{KEYS, wants};
use crate::problem::name_list;
use crate::resolver::STOCK_FOLDER;
use crate::{Code, Problem, Refusal};

const ENDING: &str = ".plan.toml";
pub(crate) const PLANS: &[(&str, &str)] = &[
    ("locomotion", include_str!(concat!(env!("STOCK_PLANS"), "/locomotion.plan.toml"))),
    ("pistol", include_str!(concat!(env!("STOCK_PLANS"), "/pistol.plan.toml"))),
    ("rifle", include_str!(concat!(env!("STOCK_PLANS"), "/rifle.plan.toml"))),
    ("unarmed", include_str!(concat!(env!("STOCK_PLANS"), "/unarmed.plan.toml"))),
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

fn text(name: &str) -> Result<&'static str, Problem> {
    let names = || PLANS.iter().map(|(name, _)| name);
    PLANS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let cause = format!("there is no stock plan `{name}`, only {}", name_list(names()));
        Problem::error(Code::InvalidValue, cause).suggesting(name, names())
    })
}

/// One of a stock plan's `[wants]`.
pub(crate) struct StockWant {
    pub name: String,
    pub adds: String,
    pub is_required: bool,
    pub is_additive: bool,
    /// Whether it has root motion unless its supplier says otherwise.
    pub has_root_motion: bool,
}

pub(crate) fn stock_wants(name: &str) -> Result<Vec<StockWant>, Refusal> {
    let summary = |want: &wants::Want<'_>| StockWant {
        name: want.node.key.to_owned(),
        adds: want.adds.to_owned(),
        is_required: want.is_required,
        is_additive: want.turns_on("additive"),
        has_root_motion: want.turns_on("root_motion"),
    };
    let read = crate::text::read(&path(name), text(name)?, |top| {
        Some(wants::read(&top.table(KEYS)?).iter().map(summary).collect())
    });
    read.map(|(wants, _)| wants)
}
