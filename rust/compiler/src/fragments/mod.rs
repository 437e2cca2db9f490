//! Unreal's blend spaces, blend profiles, mirror tables and montages. The host gives each as a fragment: TOML with the keys
//! that the plan would have had inline. They are put in place before the plan is read, so the usual checks judge them.

mod blend_space;
mod clips;
mod montage;
mod splice;

use crate::cook::record;
use crate::resolver::{beside, text_hash};
use crate::{Code, Problem, Resolver};
use poseplan::SourceRecord;
use splice::{Value, child_mut, fill, moved_to, table_in};
use std::collections::BTreeMap;
use toml::de::{DeTable, DeValue};

/// The newest `format` of a fragment.
pub const FRAGMENT_FORMAT: u32 = 1;
/// A graph that nests deeper is refused when it is read.
const DEEPEST: usize = 128;

#[derive(Clone, Copy)]
enum Kind {
    BlendSpace,
    Mask,
    Mirror,
    Montage,
}

/// The assets of which a plan's own text needs fragments, each once. The text is not judged.
pub fn fragment_assets(text: &str) -> Vec<String> {
    let mut assets: Vec<String> = Vec::new();
    if text.contains("asset") {
        let mut top = DeTable::parse_recoverable(text.trim_start_matches('\u{feff}')).0.into_inner();
        each_reference(&mut top, &mut |_, asset, _| {
            if !assets.iter().any(|known| known == asset) {
                assets.push(asset.to_owned());
            }
        });
    }
    assets
}

/// Visits each table that has `asset = "..."` in place of its keys.
fn each_reference<'a>(top: &mut DeTable<'a>, visit: &mut dyn FnMut(Kind, &str, &mut DeTable<'a>)) {
    for (section, kind) in [("masks", Kind::Mask), ("mirrors", Kind::Mirror), ("montages", Kind::Montage)] {
        for (_, entry) in child_mut(top, section).into_iter().flat_map(|table| table.iter_mut()) {
            offer(kind, entry, visit);
        }
    }
    for section in ["layers", "montages"] {
        top.get_mut(section).into_iter().for_each(|sources| each_blend_space(sources, 0, visit));
    }
}

fn each_blend_space<'a>(
    value: &mut Value<'a>,
    depth: usize,
    visit: &mut dyn FnMut(Kind, &str, &mut DeTable<'a>),
) {
    match value.get_mut() {
        _ if depth > DEEPEST => {}
        DeValue::Array(items) => items.iter_mut().for_each(|item| each_blend_space(item, depth + 1, visit)),
        DeValue::Table(table) => {
            for (key, entry) in table.iter_mut() {
                each_blend_space(entry, depth + 1, visit);
                if ["blend_space", "aim_offset"].contains(&&**key.get_ref()) {
                    offer(Kind::BlendSpace, entry, visit);
                }
            }
        }
        _ => {}
    }
}

fn offer<'a>(kind: Kind, value: &mut Value<'a>, visit: &mut dyn FnMut(Kind, &str, &mut DeTable<'a>)) {
    if let DeValue::Table(table) = value.get_mut()
        && let Some(asset) = table.get("asset").and_then(|asset| asset.get_ref().as_str()).map(str::to_owned)
    {
        visit(kind, &asset, table);
    }
}

/// The text of each fragment that some plans need, or why there is none.
#[derive(Default)]
pub(crate) struct Fragments(BTreeMap<String, Result<String, Problem>>);

impl Fragments {
    pub fn load<'t>(plans: impl IntoIterator<Item = &'t str>, resolver: &dyn Resolver) -> Self {
        let mut texts = BTreeMap::new();
        for asset in plans.into_iter().flat_map(fragment_assets) {
            texts.entry(asset).or_insert_with_key(|asset| resolver.read_fragment(asset));
        }
        Self(texts)
    }

    pub fn records(&self) -> impl Iterator<Item = SourceRecord> {
        self.0.iter().filter_map(|(asset, text)| Some(record(asset, 0, text_hash(text.as_ref().ok()?))))
    }

    /// Replaces each reference. All that it adds has the place of the asset's name, and so has each problem.
    /// Only a top plan has slot groups.
    pub fn expand<'a>(&'a self, top: &mut DeTable<'a>, is_top_plan: bool) -> Vec<(usize, Problem)> {
        let mut problems = Vec::new();
        if self.0.is_empty() {
            return problems;
        }
        let mut clips = child_mut(top, "clips").map(|clips| clips.clone()).unwrap_or_default();
        let (declared, mut memberships) = (clips.len(), Vec::new());
        each_reference(top, &mut |kind, asset, table| {
            let at = table.remove("asset").map_or(0, |name| name.span().start);
            let expanded = self.parsed(asset, at).and_then(|fragment| match kind {
                Kind::BlendSpace => {
                    let space = part(fragment, "blend_space", asset, "a blend space")?;
                    blend_space::expand(table, space, &mut clips, (asset, at))
                }
                Kind::Mask => profile(table, fragment, asset).map(|weights| fill(table, weights)),
                Kind::Mirror => {
                    part(fragment, "mirror", asset, "a mirror table").map(|keys| fill(table, keys))
                }
                Kind::Montage => {
                    let keys = part(fragment, "montage", asset, "a montage")?;
                    montage::expand(table, keys, &mut clips, (asset, at)).map(|new| memberships.extend(new))
                }
            });
            problems.extend(expanded.err().map(|problem| (at, problem)));
        });
        if is_top_plan {
            montage::join_groups(top, memberships);
        }
        if clips.len() > declared {
            match top.get_mut("clips").map(Value::get_mut) {
                Some(DeValue::Table(table)) => *table = clips,
                Some(_) => {}
                None => splice::put(top, "clips", DeValue::Table(clips), 0),
            }
        }
        problems
    }

    fn parsed(&self, asset: &str, at: usize) -> Result<DeTable<'_>, Problem> {
        let text = self.0.get(asset).ok_or_else(|| damaged(asset, "it was not read"))?;
        Ok(moved_to(parse(text.as_ref().map_err(Problem::clone)?, asset)?, at))
    }
}

/// A plan asset's path and text. The path is its source file, from which its own paths start, or else its name.
pub(crate) fn plan_in(fragment: &str, asset: &str) -> Result<(String, String), Problem> {
    let plan = part(parse(fragment, asset)?, "plan", asset, "a plan")?;
    let text_at = |key: &str| plan.get(key).and_then(|value| value.get_ref().as_str());
    let text = text_at("text").ok_or_else(|| damaged(asset, "it has no `text`"))?;
    Ok((beside("", text_at("file").unwrap_or(asset)), text.to_owned()))
}

fn damaged(asset: &str, cause: &str) -> Problem {
    Problem::error(Code::InvalidAsset, format!("`{asset}` is damaged: {cause}"))
}

fn parse<'a>(text: &'a str, asset: &str) -> Result<DeTable<'a>, Problem> {
    let fragment = DeTable::parse(text).map_err(|error| damaged(asset, error.message()))?.into_inner();
    let format = fragment.get("format").and_then(|it| it.get_ref().as_integer()?.as_str().parse().ok());
    match format {
        Some(1..=FRAGMENT_FORMAT) => Ok(fragment),
        Some(version) => Err(Problem::error(
            Code::UnsupportedFormat,
            format!("`{asset}` has format {version}, and this PosePlan reads up to {FRAGMENT_FORMAT}"),
        )),
        None => Err(damaged(asset, "it has no `format`")),
    }
}

fn part<'a>(mut fragment: DeTable<'a>, key: &str, asset: &str, what: &str) -> Result<DeTable<'a>, Problem> {
    let problem = || Problem::error(Code::InvalidAsset, format!("`{asset}` is not {what}"));
    fragment.remove(key).and_then(table_in).ok_or_else(problem)
}

fn profile<'a>(
    mask: &mut DeTable<'a>,
    mut fragment: DeTable<'a>,
    asset: &str,
) -> Result<DeTable<'a>, Problem> {
    let given = mask.remove("profile");
    let name = given.as_ref().and_then(|name| name.get_ref().as_str()).ok_or_else(|| {
        Problem::error(
            Code::MissingKey,
            "`asset` needs `profile` beside it, with a blend profile's name in quotes",
        )
    })?;
    let profiles = fragment.remove("profiles").and_then(table_in).unwrap_or_default();
    let found = profiles.iter().find(|(known, _)| known.get_ref().eq_ignore_ascii_case(name));
    found.and_then(|(_, weights)| table_in(weights.clone())).ok_or_else(|| {
        Problem::error(Code::InvalidAsset, format!("`{asset}` has no blend profile `{name}`"))
            .suggesting(name, profiles.keys().map(|known| &**known.get_ref()))
    })
}
