//! A checkout of test262: which of its files are in the main set, and what each expects.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use yaml_rust2::{Yaml, YamlLoader};

pub const MAIN_FOLDERS: [&str; 2] = ["built-ins", "language"];

/// The main set leaves out these features, and those that the checkout lists as proposals.
const LEFT_OUT: [&str; 13] = [
    "Atomics",
    "Atomics.pause",
    "Atomics.waitAsync",
    "IsHTMLDDA",
    "ShadowRealm",
    "SharedArrayBuffer",
    "Temporal",
    "cross-realm",
    "explicit-resource-management",
    "iterator-chunking",
    "iterator-includes",
    "joint-iteration",
    "tail-call-optimization",
];

pub struct Suite {
    root: PathBuf,
    left_out: HashSet<String>,
}

pub struct Test {
    pub path: PathBuf,
    pub source: String,
    pub includes: Vec<String>,
    pub negative: Option<Negative>,
    flags: Vec<String>,
}

/// The error that a test must end in.
pub struct Negative {
    pub class: String,
    pub at_run_time: bool,
}

impl Test {
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }
}

impl Suite {
    pub fn open(root: &Path) -> Result<Self> {
        let features = fs::read_to_string(root.join("features.txt"))
            .with_context(|| format!("{} is not a checkout of test262", root.display()))?;
        let proposals = features.lines().take_while(|line| !line.starts_with("## Standard"));
        let proposals = proposals.filter_map(|line| line.split('#').next()).map(str::trim);
        Ok(Suite {
            root: root.into(),
            left_out: proposals.chain(LEFT_OUT).map(String::from).collect(),
        })
    }

    /// The names, relative to `test/` and in order, of the files in or under `folder`.
    pub fn names(&self, folder: &str) -> Result<Vec<String>> {
        let (tests, mut names) = (self.root.join("test"), Vec::new());
        for entry in WalkDir::new(tests.join(folder)).sort_by_file_name() {
            let name = entry?.path().strip_prefix(&tests)?.to_string_lossy().replace('\\', "/");
            if name.ends_with(".js") && !name.contains("_FIXTURE") {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// `None` if the file is outside the main set.
    pub fn test(&self, name: &str) -> Result<Option<Test>> {
        let path = self.root.join("test").join(name);
        let source = fs::read_to_string(&path)?;
        let header = source.split_once("/*---").and_then(|(_, rest)| rest.split_once("---*/"));
        let documents = YamlLoader::load_from_str(header.context("it has no front matter")?.0)?;
        let header = documents.first().context("its front matter is empty")?;
        let list = |key: &str| -> Vec<_> {
            header[key].clone().into_iter().filter_map(Yaml::into_string).collect()
        };
        if list("features").iter().any(|feature| self.left_out.contains(feature)) {
            return Ok(None);
        }
        let negative = header["negative"]["type"].as_str().map(|class| Negative {
            class: class.into(),
            at_run_time: header["negative"]["phase"].as_str() == Some("runtime"),
        });
        Ok(Some(Test { path, includes: list("includes"), negative, flags: list("flags"), source }))
    }

    pub fn harness(&self, name: &str) -> PathBuf {
        self.root.join("harness").join(name)
    }
}
