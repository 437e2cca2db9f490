//! Plans, cooked artifacts and scenarios on disk, with the files that they name.

use crate::text::decode;
use crate::{AssetName, Format, import_file, read_file};
use poseplan::def::Definition;
use poseplan::{Manifest, Plan, Target};
use poseplan_compiler::scenario::Scenario;
use poseplan_compiler::{
    AssetRef, ClipChoice, Code, Compiled, CookOptions, Problem, Refusal, Resolver, Source, SourceDocument,
    Verification, cook_document_clip, cook_plan, cook_plan_clip, verify,
};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Finds a plan's files relative to a folder.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

/// Finds a plan's files relative to a folder, and its assets among exported documents.
struct Sources<'a> {
    folder: &'a Path,
    files: &'a Files,
}

impl<'a> Sources<'a> {
    fn beside(file: &'a Path, files: &'a Files) -> Self {
        Self { folder: folder_of(file), files }
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Resolver for Sources<'_> {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        let path = match asset {
            AssetRef::File(path) => self.files.noted(self.folder.join(path)),
            _ => self.files.exported(&asset.to_string())?,
        };
        import_file(&path).map(Arc::new)
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        let AssetRef::File(path) = asset else {
            let message = format!("`{asset}` is an asset, and a cooked clip or a profile must be a file");
            return Err(Problem::error(Code::AssetUnavailable, message));
        };
        read(&self.files.noted(self.folder.join(path)))
    }

    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        Ok(decode(&self.read_bytes(asset)?).into_owned())
    }

    fn read_fragment(&self, asset: &str) -> Result<String, Problem> {
        read_text(&self.files.exported_as(asset, AssetName::fragment_in)?)
    }
}

impl Folder {
    fn sources(&self) -> Sources<'_> {
        Sources { folder: &self.0, files: &NO_ASSETS }
    }
}

impl Resolver for Folder {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        self.sources().resolve(asset)
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        self.sources().read_bytes(asset)
    }

    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        self.sources().read_text(asset)
    }

    fn read_fragment(&self, asset: &str) -> Result<String, Problem> {
        self.sources().read_fragment(asset)
    }
}

/// Reads plans, scenarios and animation files, with Unreal's assets taken from a folder of exported documents.
#[derive(Clone, Debug, Default)]
pub struct Files {
    assets: Option<PathBuf>,
    /// Every file that a plan has asked for, while [`Self::open_plan_noting`] runs.
    pub(crate) asked_for: Option<Arc<Mutex<Vec<PathBuf>>>>,
}

static NO_ASSETS: Files = Files { assets: None, asked_for: None };

impl Files {
    /// Without a folder, every asset is refused as `AssetUnavailable`.
    pub fn new(assets: Option<PathBuf>) -> Self {
        Self { assets, asked_for: None }
    }

    fn noted(&self, path: PathBuf) -> PathBuf {
        self.asked_for.iter().flat_map(|list| list.lock()).for_each(|mut list| list.push(path.clone()));
        path
    }

    pub(crate) fn exported(&self, asset: &str) -> Result<PathBuf, Problem> {
        self.exported_as(asset, AssetName::document_in)
    }

    fn exported_as<'a>(
        &self,
        asset: &'a str,
        path_in: fn(AssetName<'a>, &Path) -> PathBuf,
    ) -> Result<PathBuf, Problem> {
        let unavailable = |cause| Problem::error(Code::AssetUnavailable, format!("`{asset}` {cause}"));
        let Some(folder) = &self.assets else {
            return Err(unavailable("is an Unreal asset, and no `--assets` folder was given".to_owned()));
        };
        let path = self.noted(path_in(AssetName::new(asset)?, folder));
        if path.exists() {
            return Ok(path);
        }
        Err(unavailable(format!("has not been exported: there is no {}", path.display())))
    }

    /// `path`, or its exported document if it is no file but the name of an asset.
    pub fn locate(&self, path: &Path) -> Result<PathBuf, Problem> {
        let is_asset = |name: &&str| {
            let is_mounted = ["/Game/", "/Engine/"].iter().any(|root| name.starts_with(root));
            // Elsewhere, as in a plugin's content, `/a/b.c` is a file with an extension.
            let is_likely =
                |asset: AssetName<'_>| is_mounted || self.assets.is_some() && !asset.short().contains('.');
            !path.exists() && AssetName::new(name).is_ok_and(is_likely)
        };
        path.to_str().filter(is_asset).map_or_else(|| Ok(path.to_owned()), |name| self.exported(name))
    }

    /// As [`import_file`], but `path` may name an asset.
    pub fn import(&self, path: &Path) -> Result<SourceDocument, Problem> {
        import_file(&self.locate(path)?)
    }

    /// Compiles a plan file.
    pub fn compile(&self, path: &Path, target: Target) -> Result<Compiled, Refusal> {
        let (name, options) = (path.display().to_string(), CookOptions::new(target));
        cook_plan(&name, &plan_text(path)?, &Sources::beside(path, self), &options)
    }

    /// Cooks a plan file, or with `clip` one of its clips alone. An animation file always gives one clip alone.
    pub fn cook(
        &self,
        path: &Path,
        clip: Option<&str>,
        options: &CookOptions<'_>,
    ) -> Result<Compiled, Refusal> {
        let name = path.display().to_string();
        if Format::of_path(path).is_some() {
            let choice = clip.map_or(ClipChoice::Only, |clip| ClipChoice::Name(clip.to_owned()));
            return cook_document_clip(&name, &import_file(path)?, &choice, options);
        }
        let (text, sources) = (plan_text(path)?, Sources::beside(path, self));
        match clip {
            Some(clip) => cook_plan_clip(&name, &text, clip, &sources, options),
            None => cook_plan(&name, &text, &sources, options),
        }
    }

    /// Checks an artifact against the plan or animation file that it was cooked from, if that was found.
    ///
    /// With a `target`, it must have been cooked for that one. The only error is an artifact that cannot be read.
    pub fn verify(
        &self,
        path: &Path,
        source: Option<&Path>,
        target: Option<Target>,
    ) -> Result<Verification, Problem> {
        let (name, artifact) = (path.display().to_string(), read(path)?);
        let against = |source: Result<Source<'_>, Problem>| verify(&name, &artifact, target, source);
        let Some(source) = source else {
            let known = Manifest::read(&artifact).map(|manifest| format!(" `{}`", manifest.source.name));
            let message =
                format!("its source{} was not found, so nothing was compared", known.unwrap_or_default());
            return Ok(against(Err(Problem::error(Code::SourceNotFound, message).in_file(&name, None))));
        };
        let (file, resolver) = (&source.display().to_string(), &Sources::beside(source, self));
        let found = match Format::of_path(source) {
            Some(_) => import_file(source)
                .map(|document| against(Ok(Source::Document { file, document: &document }))),
            None => plan_text(source).map(|text| against(Ok(Source::Plan { file, text: &text, resolver }))),
        };
        Ok(found.unwrap_or_else(|problem| against(Err(problem))))
    }

    /// Compiles a plan file, or loads a cooked artifact. The plan comes with its warnings.
    ///
    /// With a `target`, a plan is compiled for it and an artifact must have been cooked for it.
    pub fn load_plan(
        &self,
        path: &Path,
        target: Option<Target>,
    ) -> Result<(Arc<Plan>, Vec<Problem>), Refusal> {
        self.open_plan(path, target).map(|opened| (opened.plan, opened.warnings))
    }

    /// Reads a scenario or a recording, and its plan as [`Self::load_plan`] does. It comes with the warnings of both.
    pub fn load_scenario(
        &self,
        path: &Path,
        target: Option<Target>,
    ) -> Result<(Scenario, Vec<Problem>), Refusal> {
        self.open_scenario(path, None, target).map(|(scenario, opened)| (scenario, opened.warnings))
    }
}

fn plan_text(path: &Path) -> Result<String, Problem> {
    let bytes = read(path)?;
    let is_not = |what: &str| {
        let message = format!("this is {what}; a plan is TOML text that names animation files");
        Err(Problem::error(Code::Syntax, message).in_file(path.display().to_string(), None))
    };
    match Format::of_path(path) {
        Some(_) => is_not("an animation file"),
        None if Definition::is_artifact(&bytes) => is_not("a cooked artifact"),
        None => Ok(decode(&bytes).into_owned()),
    }
}

/// An artifact whose first bytes are damaged is still not text, and one cut within them is no plan either.
pub(crate) fn is_meant_as_artifact(path: &Path, bytes: &[u8]) -> bool {
    Definition::is_artifact(bytes)
        || (!has_extension(path, "toml") && b"POSEPLAN".starts_with(bytes))
        || decode(bytes).contains('\0')
}

/// A text file, in any encoding that a plan may have.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    Ok(decode(&read(path)?).into_owned())
}

/// A file's bytes, or a problem that names it.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_file(path).map_err(|error| {
        let name = path.display().to_string();
        // As in "clips\run.fbx".
        if name.contains(char::is_control) {
            let cause = "its name has a control character; in double quotes `\\` starts an escape, so use `/` or single quotes";
            return Problem::error(Code::FileUnreadable, cause).in_file(name.escape_debug().to_string(), None);
        }
        Problem::error(Code::FileUnreadable, format!("the file cannot be read: {error}")).in_file(name, None)
    })
}
