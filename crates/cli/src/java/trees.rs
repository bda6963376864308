//! Finds the .java files below a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::Error;

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("java"))
}

/// Editors keep their locks and drafts in hidden files.
fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let is_wanted = |it: &DirEntry| it.file_type().is_file() && is_source(it.path());
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).filter(move |it| match it {
        Ok(entry) => is_wanted(entry),
        // A link that leads nowhere matters only if it was meant to be a source.
        Err(error) => error.path().is_some_and(|it| it.is_dir() && error.loop_ancestor().is_none()),
    })
}

pub fn is_tree(folder: &Path) -> bool {
    walk(folder).any(|entry| entry.is_ok())
}

/// Puts the .java files below each folder in its place. One that is reached twice counts once.
pub fn open_trees(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
        } else if !is_tree(path) {
            return Err(Error::file("compile", path, "it is a folder with no .java files"));
        }
        for entry in walk(path).filter(|_| path.is_dir()) {
            files.push(entry.map_err(|error| Error::file("read", path, error))?.into_path());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|it| !is_source(it) || seen.insert(it.canonicalize().unwrap_or(it.clone())));
    Ok(files)
}
