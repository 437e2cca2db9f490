//! One plan on its way to artifacts, with the documents and cache entries that the editor has found for it.

use crate::bake::unseal;
use crate::ffi::{
    self, BlendAxis, BlendProfile, BlendSample, CacheEntry, MirrorAxis, MontageAsset, NamePair, NamedAsset,
    SkeletonBone, Status, Target,
};
use crate::fragments::Fragment;
use crate::named::{named_assets, named_fragments};
use crate::problems::{deliver, lossy, plan_text, reporting};
use crate::text_files::TextFiles;
use parking_lot::Mutex;
use poseplan_bridge::shared::contain;
use poseplan_compiler::{
    AssetRef, Cache, Code, CookOptions, Problem, Refusal, Resolver, SourceDocument, cache_keys, cook_plan,
    sub_plans,
};
use poseplan_import::{AssetName, Folder};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Raise it whenever the same samples would be baked to another document. The compressor's version is in its own keys.
pub(crate) const VERSION: &str = "POSEPLAN_1";

pub struct Build {
    file: String,
    text: Vec<u8>,
    /// Empty if only a sub-plan has a source file, since the paths from that one are absolute.
    folder: Option<Folder>,
    text_files: TextFiles,
    /// Those that the editor gave, and the files read so far.
    documents: Mutex<BTreeMap<AssetRef, Result<Arc<SourceDocument>, Problem>>>,
    fragments: BTreeMap<String, Fragment>,
    /// The new name of each asset that has one.
    moves: BTreeMap<AssetRef, String>,
    entries: Mutex<BTreeMap<String, Entry>>,
}

struct Entry {
    bytes: Vec<u8>,
    /// The editor has yet to store it.
    is_new: bool,
}

pub(crate) fn cache_version() -> &'static [u8] {
    VERSION.as_bytes()
}

pub(crate) fn new_build(file: &[u8], folder: &[u8], text: &[u8]) -> Box<Build> {
    Box::new(Build {
        file: lossy(file).into_owned(),
        text: text.to_vec(),
        folder: (!folder.is_empty()).then(|| Folder(lossy(folder).into_owned().into())),
        text_files: TextFiles::default(),
        documents: Mutex::default(),
        fragments: BTreeMap::new(),
        moves: BTreeMap::new(),
        entries: Mutex::default(),
    })
}

impl Build {
    pub(crate) fn assets(&self) -> Vec<NamedAsset> {
        let samples = self.fragments.values().flat_map(|fragment| &fragment.clips);
        contain(|| named_assets(&self.texts(), samples)).unwrap_or_default()
    }

    pub(crate) fn fragment_assets(&self) -> Vec<NamedAsset> {
        let mut wanted = self.all_fragment_assets();
        wanted.retain(|asset| {
            let name = lossy(&asset.name).into_owned();
            !self.fragments.contains_key(&name)
                && !self.documents.lock().get(&AssetRef::Asset(name)).is_some_and(Result::is_err)
        });
        wanted
    }

    fn all_fragment_assets(&self) -> Vec<NamedAsset> {
        contain(|| named_fragments(&self.texts())).unwrap_or_default()
    }

    /// The plan's own, and then those of its sub-plans.
    fn texts(&self) -> Vec<String> {
        let own = lossy(&self.text).into_owned();
        let others = sub_plans(&own, self).into_iter().map(|(_, text)| text);
        std::iter::once(own).chain(others).collect()
    }

    pub(crate) fn file_stamp(&self) -> Vec<u8> {
        self.text_files.stamp()
    }

    pub(crate) fn add_plan(&mut self, asset: &[u8], file: &[u8], text: &[u8]) {
        if !file.is_empty() {
            self.folder.get_or_insert(Folder(PathBuf::new()));
        }
        self.add_fragment(asset, || Fragment::of_plan(&lossy(file), &lossy(text)));
    }

    pub(crate) fn add_blend_space(&mut self, asset: &[u8], axes: &[BlendAxis], samples: &[BlendSample<'_>]) {
        self.add_fragment(asset, || Fragment::of_blend_space(axes, samples));
    }

    pub(crate) fn add_montage(&mut self, asset: &[u8], montage: &MontageAsset<'_>) {
        match montage.segments.iter().find(|segment| segment.asset.is_empty()) {
            Some(empty) => {
                self.add_failure(
                    asset,
                    format!("a segment in `{}` has no sequence", lossy(empty.slot)).as_bytes(),
                );
            }
            None => self.add_fragment(asset, || Fragment::of_montage(montage)),
        }
    }

    pub(crate) fn add_mirror_table(
        &mut self,
        asset: &[u8],
        axis: MirrorAxis,
        bones: &[NamePair<'_>],
        curves: &[NamePair<'_>],
        markers: &[NamePair<'_>],
    ) {
        self.add_fragment(asset, || Fragment::of_mirror(axis, [bones, curves, markers]));
    }

    pub(crate) fn add_blend_profiles(
        &mut self,
        asset: &[u8],
        bones: &[SkeletonBone<'_>],
        profiles: &[BlendProfile<'_>],
    ) {
        self.add_fragment(asset, || Fragment::of_profiles(bones, profiles));
    }

    fn add_fragment(&mut self, asset: &[u8], write: impl FnOnce() -> Fragment) {
        match contain(write) {
            Ok(fragment) => _ = self.fragments.insert(lossy(asset).into_owned(), fragment),
            Err(panic) => self.add_failure(asset, panic.0.as_bytes()),
        }
    }

    pub(crate) fn add_document(&mut self, asset: &[u8], document: &[u8]) -> Status {
        match contain(|| unseal(document)) {
            Ok(Some(document)) => {
                self.documents
                    .get_mut()
                    .insert(AssetRef::Asset(lossy(asset).into_owned()), Ok(Arc::new(document)));
                Status::Ok
            }
            Ok(None) => Status::InvalidValue,
            Err(_) => Status::Panicked,
        }
    }

    pub(crate) fn add_failure(&mut self, asset: &[u8], cause: &[u8]) {
        let asset = AssetRef::Asset(lossy(asset).into_owned());
        let problem = unusable(&asset, &lossy(cause));
        self.documents.get_mut().insert(asset, Err(problem));
    }

    pub(crate) fn add_move(&mut self, asset: &[u8], moved_to: &[u8]) {
        self.moves.insert(AssetRef::Asset(lossy(asset).into_owned()), lossy(moved_to).into_owned());
    }

    pub(crate) fn wanted_entries(&self, target: Target) -> Vec<CacheEntry> {
        let keys = contain(|| self.cooking(target, cache_keys).ok()).ok().flatten().unwrap_or_default();
        let entries = self.entries.lock();
        let wanted = keys.into_iter().filter(|key| !entries.contains_key(key));
        wanted.map(|key| CacheEntry { key: key.into(), bytes: Vec::new() }).collect()
    }

    pub(crate) fn add_entry(&mut self, key: &[u8], bytes: &[u8]) {
        self.entries
            .get_mut()
            .insert(lossy(key).into_owned(), Entry { bytes: bytes.to_vec(), is_new: false });
    }

    pub(crate) fn compile(
        &mut self,
        target: Target,
        artifact: &mut Vec<u8>,
        problems: &mut Vec<ffi::Problem>,
    ) -> Status {
        let compiled = reporting(problems, Status::NoPlan, |warnings| {
            let compiled = self.cooking(target, cook_plan)?;
            *warnings = compiled.warnings;
            // One that has a document too has been warned of at its line.
            let has_only_a_fragment = |asset: &AssetRef| !self.documents.lock().contains_key(asset);
            let moved = self.moves.iter().filter(|(asset, _)| has_only_a_fragment(asset));
            warnings
                .extend(moved.map(|(asset, new_name)| has_moved(asset, new_name).in_file(&self.file, None)));
            Ok(compiled.artifact)
        });
        deliver(compiled, artifact)
    }

    pub(crate) fn take_new_entries(&mut self) -> Vec<CacheEntry> {
        let take = |(key, entry): (&String, &mut Entry)| {
            std::mem::take(&mut entry.is_new)
                .then(|| CacheEntry { key: key.clone().into(), bytes: entry.bytes.clone() })
        };
        self.entries.get_mut().iter_mut().filter_map(take).collect()
    }

    pub(crate) fn export_documents(&self, folder: &[u8], problems: &mut Vec<ffi::Problem>) -> Status {
        let exported = reporting(problems, Status::InvalidValue, |_| {
            let documents = self.assets().into_iter().map(|asset| (asset, false));
            let all = documents.chain(self.all_fragment_assets().into_iter().map(|asset| (asset, true)));
            let export = |(asset, is_fragment): (NamedAsset, bool)| {
                self.export(&lossy(&asset.name), is_fragment, Path::new(&*lossy(folder))).err()
            };
            let faults: Vec<Problem> = all.filter_map(export).collect();
            if faults.is_empty() { Ok(()) } else { Err(Refusal(faults)) }
        });
        exported.err().unwrap_or(Status::Ok)
    }

    /// Leaves a file alone if it is up to date.
    fn export(&self, asset: &str, is_fragment: bool, folder: &Path) -> Result<(), Problem> {
        let placed = |problem: Problem| problem.in_file(&self.file, None);
        let name = AssetName::new(asset).map_err(placed)?;
        let (path, text) = if is_fragment {
            (name.fragment_in(folder), self.read_fragment(asset).map_err(placed)?)
        } else {
            (
                name.document_in(folder),
                self.resolve(&AssetRef::Asset(asset.to_owned())).map_err(placed)?.to_text(),
            )
        };
        if fs::read_to_string(&path).is_ok_and(|present| present == text) {
            return Ok(());
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text)).map_err(
            |cause| {
                Problem::error(Code::FileUnwritable, format!("it cannot be written: {cause}"))
                    .in_file(path.display().to_string(), None)
            },
        )
    }

    /// Runs `work` on threads that have ended when it returns, so that the editor may unload the module.
    fn cooking<T: Send>(
        &self,
        target: Target,
        work: fn(&str, &str, &dyn Resolver, &CookOptions<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let fault = |cause: String| Problem::error(Code::InternalError, cause).in_file(&self.file, None);
        let text = plan_text(&self.text).map_err(|problem| problem.in_file(&self.file, None))?;
        let known = target.try_into().map_err(|_| fault(format!("there is no target {}", target.repr)))?;
        let mut options = CookOptions::new(known);
        options.host_samples = true;
        options.cache = Some(self);
        let on_pool = |pool: &rayon::ThreadPool| pool.install(|| work(&self.file, text, self, &options));
        let result = rayon::ThreadPoolBuilder::new().build_scoped(rayon::ThreadBuilder::run, on_pool);
        result.map_err(|error| fault(format!("no thread could be started: {error}")))?
    }

    fn folder_for(&self, asset: &AssetRef) -> Result<&Folder, Problem> {
        let cause = match (asset, &self.folder) {
            (AssetRef::File(path), Some(folder))
                if folder.0 != Path::new("") || Path::new(path).has_root() =>
            {
                return Ok(folder);
            }
            (AssetRef::File(_), _) => "it is a file, and the plan has no source file to find it from",
            _ => "it was not baked",
        };
        Err(unusable(asset, cause))
    }
}

fn has_moved(asset: &AssetRef, new_name: &str) -> Problem {
    Problem::warning(Code::AssetMoved, format!("`{asset}` has moved to `{new_name}`"))
}

fn unusable(asset: &AssetRef, cause: &str) -> Problem {
    let code = if matches!(asset, AssetRef::File(_)) { Code::FileUnreadable } else { Code::InvalidAsset };
    Problem::error(code, format!("`{asset}` cannot be used: {cause}"))
}

impl Resolver for Build {
    fn resolve(&self, asset: &AssetRef) -> Result<Arc<SourceDocument>, Problem> {
        if let Some(known) = self.documents.lock().get(asset) {
            let Some(new_name) = self.moves.get(asset) else { return known.clone() };
            let warning = has_moved(asset, new_name);
            return Ok(Arc::new(Arc::unwrap_or_clone(known.clone()?).with_warnings(vec![warning])));
        }
        let read = self.folder_for(asset)?.resolve(asset);
        self.documents.lock().insert(asset.clone(), read.clone());
        read
    }

    fn read_bytes(&self, asset: &AssetRef) -> Result<Vec<u8>, Problem> {
        self.folder_for(asset)?.read_bytes(asset)
    }

    fn read_text(&self, asset: &AssetRef) -> Result<String, Problem> {
        self.text_files.read(&self.folder_for(asset)?.0.join(asset.to_string()))
    }

    fn read_fragment(&self, asset: &str) -> Result<String, Problem> {
        self.fragments.get(asset).map(|fragment| fragment.text.clone()).ok_or_else(|| {
            let asset = AssetRef::Asset(asset.to_owned());
            let failure = self.documents.lock().get(&asset).and_then(|known| known.clone().err());
            failure.unwrap_or_else(|| unusable(&asset, "it was not read"))
        })
    }
}

impl Cache for Build {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.entries.lock().get(key).map(|entry| entry.bytes.clone())
    }

    fn put(&self, key: &str, entry: &[u8]) {
        self.entries.lock().insert(key.to_owned(), Entry { bytes: entry.to_vec(), is_new: true });
    }
}
