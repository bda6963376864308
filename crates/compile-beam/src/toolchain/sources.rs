//! From the user's files to modules, with those beside them that they name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::erlc::Erlc;
use super::mentions::Mentions;
use super::{Error, Toolchain, cannot, module_file, temporary_folder};
use crate::Beam;
use crate::term::Atom;

/// A program's modules.
#[derive(Debug, Default)]
pub struct Sources {
    /// Those that were named come first, in their order.
    pub beams: Vec<Beam>,
    /// All that `erlc` wrote.
    pub warnings: String,
    /// The files that they were made from, headers included.
    pub inputs: BTreeSet<PathBuf>,
}

impl Toolchain {
    /// Reads .beam files and compiles .erl files. Any module that they name, or that is in `keep`,
    /// is added if its file is in one of their folders.
    pub fn load(
        &self,
        paths: &[PathBuf],
        include: &[PathBuf],
        keep: &[String],
    ) -> Result<Sources, Error> {
        let output = temporary_folder()?;
        let mut folders = Vec::new();
        for folder in paths.iter().filter_map(|path| path.parent().map(PathBuf::from)) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        let mut loader = Loader {
            toolchain: self,
            output: output.path(),
            include,
            folders: &folders,
            sources: Sources::default(),
        };
        loader.add(paths)?;
        loader.add_neighbours(keep)?;
        Ok(loader.sources)
    }
}

struct Loader<'a> {
    toolchain: &'a Toolchain,
    output: &'a Path,
    include: &'a [PathBuf],
    /// Those of the files that were named.
    folders: &'a [PathBuf],
    sources: Sources,
}

impl Loader<'_> {
    fn add_neighbours(&mut self, keep: &[String]) -> Result<(), Error> {
        let (mut called, mut named) =
            (BTreeSet::from_iter(keep.iter().map(|it| Atom::from(&**it))), BTreeSet::new());
        let (mut settled, mut scanned) = (BTreeSet::new(), 0);
        while scanned < self.sources.beams.len() {
            // The compiler says what is wrong with a file that cannot be read.
            for mentions in self.sources.beams[scanned..].iter().filter_map(Mentions::read) {
                settled.insert(mentions.module);
                called.extend(mentions.called);
                named.extend(mentions.atoms);
            }
            scanned = self.sources.beams.len();
            let mut files = |modules: &BTreeSet<Atom>| {
                let new = modules.iter().filter(|&module| settled.insert(module.clone()));
                Vec::from_iter(new.filter_map(|it| module_file(self.folders, it, &["erl", "beam"])))
            };
            let (needed, possible) = (files(&called), files(&named));
            self.add(&needed)?;
            // An atom may have a file's name by chance, so that file cannot fail the build.
            for path in possible {
                match self.add(std::slice::from_ref(&path)) {
                    Err(Error::Rejected(messages)) => {
                        let note = format!("{}: Warning: it is left out\n", path.display());
                        self.sources.warnings.extend([messages, note]);
                        self.sources.inputs.insert(path);
                    }
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        let mut erlc = Erlc::new(&self.toolchain.installation, self.output);
        erlc.command().arg("-MMD");
        self.folders.iter().chain(self.include).for_each(|folder| erlc.folder("-I", folder));
        // Behaviours and parse transforms are loaded while their users are compiled.
        erlc.folder("-pz", self.output);
        self.folders.iter().for_each(|folder| erlc.folder("-pz", folder));

        let (mut files, mut first, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            let bytes = fs::read(path).map_err(cannot("read", path))?;
            if is_source(path) {
                let text = clean(&bytes).map_err(cannot("compile", path))?;
                let batch = if serves_the_compiler(&text) { &mut first } else { &mut rest };
                let is_readable = text == bytes && path.extension() == Some("erl".as_ref());
                batch.push(if is_readable { path.clone() } else { self.copy(path, &text)? });
            }
            files.push(Beam { path: path.clone(), bytes });
        }
        first.append(&mut rest);
        if !first.is_empty() {
            self.sources.warnings += &erlc.run(&first)?;
        }
        for mut file in files {
            if is_source(&file.path) {
                file.bytes = erlc.beam(&file.path)?;
                let inputs = erlc.inputs(&file.path).into_iter();
                self.sources.inputs.extend(inputs.filter(|path| !path.starts_with(self.output)));
            }
            self.sources.inputs.insert(file.path.clone());
            self.sources.beams.push(file);
        }
        Ok(())
    }

    /// Saves cleaned text for `erlc`, which will give it the name and the lines of the original.
    fn copy(&self, path: &Path, text: &[u8]) -> Result<PathBuf, Error> {
        let copy = self.output.join(path.file_name().unwrap_or_default()).with_extension("erl");
        let escape = |it: char| format!("\\x{{{:x}}}", u32::from(it));
        let name = String::from_iter(path.to_string_lossy().chars().map(escape));
        // The encoding may be declared only in the first two lines, which the header pushes down.
        let coding = if declares_latin_1(text) { "% coding: latin-1" } else { "" };
        let header = format!("-file(\"{name}\", 0). {coding}\n");
        fs::write(&copy, [header.as_bytes(), text].concat()).map_err(cannot("write", &copy))?;
        Ok(copy)
    }
}

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("erl"))
}

fn serves_the_compiler(text: &[u8]) -> bool {
    let starts =
        |line: &[u8]| line.starts_with(b"-callback") || line.starts_with(b"parse_transform(");
    text.split(|&byte| byte == b'\n').any(starts)
}

fn declares_latin_1(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|&byte| byte == b'\n').take(2).map(String::from_utf8_lossy);
    lines.any(|line| line.contains("coding") && line.to_lowercase().contains("latin"))
}

/// `erlc` refuses a byte order mark and UTF-16, and keeps carriage returns in strings.
fn clean(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed && !declares_latin_1(bytes) {
        let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
        return Err(io::Error::other(format!("line {line} is not {}", encoding.name())));
    }
    let lines = if is_malformed { bytes } else { text.as_bytes() }.split(|&byte| byte == b'\n');
    Ok(Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line))).join(&b'\n'))
}
