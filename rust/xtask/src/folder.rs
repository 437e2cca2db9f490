//! Writes a set of files into a folder that may hold someone's own.
//!
//! A record in the folder names what was written there. Nothing else is ever replaced or removed.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

const RECORD: &str = "PosePlan.files.json";

/// Each file's hash, by its path with forward slashes.
type Record = BTreeMap<String, String>;

enum Content {
    CopyOf(PathBuf),
    Text(String),
}

/// What a folder should hold, by path with forward slashes.
#[derive(Default)]
pub struct Files(BTreeMap<String, Content>);

impl Files {
    /// What an earlier `write` put in `folder`, without anything that was added since.
    pub fn recorded_in(folder: &Path) -> Result<Self> {
        let record = read_record(folder)?;
        ensure!(!record.is_empty(), "{} was not made by `cargo xtask package`", folder.display());
        Ok(Self(record.into_keys().map(|name| (name.clone(), Content::CopyOf(folder.join(name)))).collect()))
    }

    pub fn copy(&mut self, name: impl Into<String>, source: impl Into<PathBuf>) {
        self.0.insert(name.into(), Content::CopyOf(source.into()));
    }

    pub fn text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.0.insert(name.into(), Content::Text(text.into()));
    }

    /// `prefix` is empty or ends in a slash.
    pub fn copy_tree(&mut self, prefix: &str, source: &Path) -> Result<()> {
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__")
        };
        for entry in WalkDir::new(source).follow_links(true).into_iter().filter_entry(wanted) {
            let entry = entry.with_context(|| format!("cannot list {}", source.display()))?;
            if entry.file_type().is_file() {
                let parts = entry.path().strip_prefix(source)?.iter().map(|part| part.to_string_lossy());
                self.copy(format!("{prefix}{}", parts.collect::<Vec<_>>().join("/")), entry.path());
            }
        }
        Ok(())
    }

    /// The files under `prefix`, as a folder of their own.
    pub fn within(self, prefix: &str) -> Self {
        let inside = |(name, content): (String, _)| Some((name.strip_prefix(prefix)?.to_owned(), content));
        Self(self.0.into_iter().filter_map(inside).collect())
    }

    pub fn any_under(&self, prefix: &str) -> bool {
        self.0.keys().any(|name| name.starts_with(prefix))
    }

    /// Works out every change without making one. Of the files written earlier, those that `keep` accepts stay.
    pub fn changes(self, folder: &Path, keep: impl Fn(&str) -> bool) -> Result<Changes> {
        let before = read_record(folder)?;
        let mut changes = Changes { folder: folder.to_owned(), ..Changes::default() };
        let mut in_the_way = Vec::new();
        for (name, content) in self.0 {
            let wanted = match &content {
                Content::Text(text) => hash(text.as_bytes()),
                Content::CopyOf(source) => {
                    hash_file(source)?.with_context(|| format!("{} is missing", source.display()))?
                }
            };
            match hash_file(&folder.join(&name))? {
                // Left alone, so that the engine does not rebuild it.
                Some(present) if present == wanted => {}
                Some(present) if before.get(&name) != Some(&present) => in_the_way.push(name.clone()),
                _ => changes.write.push((name.clone(), content)),
            }
            changes.record.insert(name, wanted);
        }
        for (name, written) in before {
            if changes.record.contains_key(&name) {
                continue;
            }
            if keep(&name) {
                changes.record.insert(name, written);
            } else if let Some(present) = hash_file(&folder.join(&name))? {
                if present == written { changes.remove.push(name) } else { in_the_way.push(name) }
            }
        }
        if !in_the_way.is_empty() {
            bail!(
                "nothing was written, because these files in {} were edited or are not PosePlan's. \
                 Move them away and try again:\n  {}",
                folder.display(),
                in_the_way.join("\n  ")
            );
        }
        Ok(changes)
    }
}

#[derive(Default)]
#[must_use]
pub struct Changes {
    folder: PathBuf,
    write: Vec<(String, Content)>,
    remove: Vec<String>,
    record: Record,
}

impl Changes {
    /// The record goes last, and each file appears whole, so an interrupted run can be repeated.
    pub fn apply(self) -> Result<()> {
        for name in &self.remove {
            let path = self.folder.join(name);
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            // Only an empty folder can be removed this way.
            let parents = path.ancestors().skip(1).take_while(|parent| *parent != self.folder);
            parents.map_while(|parent| fs::remove_dir(parent).ok()).for_each(drop);
        }
        let record = Content::Text(serde_json::to_string_pretty(&self.record)? + "\n");
        for (name, content) in self.write.into_iter().chain([(RECORD.to_owned(), record)]) {
            let path = self.folder.join(name);
            replace(&path, &content).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

fn replace(path: &Path, content: &Content) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut partial = path.as_os_str().to_owned();
    partial.push(".poseplan-partial");
    match content {
        Content::Text(text) => fs::write(&partial, text)?,
        // A copy would keep its source's date on some systems, and the engine goes by dates.
        Content::CopyOf(source) => {
            fs::write(&partial, fs::read(source)?)?;
            #[cfg(unix)]
            {
                use std::os::unix::fs::PermissionsExt;
                let mode = fs::metadata(source)?.permissions().mode();
                fs::set_permissions(&partial, fs::Permissions::from_mode(mode | 0o200))?;
            }
        }
    }
    fs::rename(partial, path)
}

/// Blind to line endings in text, which version control may have changed.
pub fn hash(bytes: &[u8]) -> String {
    let hash = match str::from_utf8(bytes) {
        Ok(text) => blake3::hash(text.replace("\r\n", "\n").as_bytes()),
        Err(_) => blake3::hash(bytes),
    };
    hash.to_hex()[..32].to_owned()
}

fn hash_file(path: &Path) -> Result<Option<String>> {
    Ok(read_if_present(path)?.map(|bytes| hash(&bytes)))
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn read_record(folder: &Path) -> Result<Record> {
    let path = folder.join(RECORD);
    let Some(bytes) = read_if_present(&path)? else { return Ok(Record::new()) };
    let record: Record =
        serde_json::from_slice(&bytes).with_context(|| format!("{} is damaged", path.display()))?;
    let inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    match record.keys().find(|name| !inside(name)) {
        Some(name) => bail!("{} names {name}, which is outside its folder", path.display()),
        None => Ok(record),
    }
}
