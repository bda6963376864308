//! The README and `docs`.

use std::fs;
use std::path::{Path, PathBuf};

use mote_bench::ROOT;
use walkdir::WalkDir;

fn pages() -> Vec<PathBuf> {
    let entries =
        ["README.md", "docs", "examples"].map(|it| WalkDir::new(Path::new(ROOT).join(it)));
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let text = heading.trim_start_matches('#').trim().to_lowercase();
    text.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "").replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split('`').step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == fragment)
            };
            if !(target.exists() && (fragment.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 0 && broken.is_empty(), "{broken:#?}");
}
