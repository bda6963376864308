//! Files that are slow to make. A build never fails for want of them, or of room for them.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Cache(Option<PathBuf>);

/// A hash of everything that an entry was made from.
#[derive(Clone, Copy, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(inputs: impl Hash) -> Key {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        Key(hasher.finish())
    }
}

impl Cache {
    pub fn new(folder: Option<&Path>) -> Cache {
        Cache(folder.map(|it| it.join("erlang")).filter(|it| fs::create_dir_all(it).is_ok()))
    }

    /// An entry that has been damaged is not there.
    pub fn read(&self, name: &str, key: Key) -> Option<Vec<u8>> {
        let bytes = fs::read(self.path(name, key)?).ok()?;
        let (contents, sum) = bytes.split_last_chunk()?;
        (checksum(contents) == *sum).then(|| contents.into())
    }

    /// A reader sees all of it or none.
    pub fn write(&self, name: &str, key: Key, contents: &[u8]) {
        let (Some(folder), Some(path)) = (&self.0, self.path(name, key)) else { return };
        let write = || -> io::Result<File> {
            let mut draft = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
            draft.write_all(&[contents, &checksum(contents)].concat())?;
            Ok(draft.persist(path)?)
        };
        _ = write();
    }

    /// Waits for whoever else holds this lock, so that builds at the same time share their work.
    pub fn lock(&self, key: Key) -> Option<File> {
        File::create(self.path("lock", key)?).ok().filter(|file| file.lock().is_ok())
    }

    fn path(&self, name: &str, Key(key): Key) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(format!("{name}-{key:016x}")))
    }
}

fn checksum(contents: &[u8]) -> [u8; 8] {
    Key::of(contents).0.to_le_bytes()
}

#[test]
fn an_entry_is_found_only_whole_and_by_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, key) = (Cache::new(Some(folder.path())), Key::of(1));
    cache.write("a", key, b"contents");
    assert_eq!(cache.read("a", key).unwrap(), b"contents");
    assert_eq!(cache.read("a", Key::of(2)), None);
    let path = cache.path("a", key).unwrap();
    fs::write(&path, &fs::read(&path).unwrap()[1..]).unwrap();
    assert_eq!(cache.read("a", key), None);
}
