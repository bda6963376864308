//! The tests of a suite that fail: a `# cause` line, then the names of those with that cause.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;

const UNEXPLAINED: &str = "Unexplained";

/// Each test's cause, by its name.
pub struct Known(BTreeMap<String, String>);

impl Known {
    pub fn read(path: &str) -> Result<Self> {
        Ok(Self::parse(&fs::read_to_string(path)?))
    }

    pub fn write(&self, path: &str) -> Result<()> {
        Ok(fs::write(path, self.to_text())?)
    }

    fn parse(text: &str) -> Self {
        let (mut tests, mut cause) = (BTreeMap::new(), UNEXPLAINED);
        for line in text.lines().filter(|line| !line.is_empty()) {
            match line.strip_prefix("# ") {
                Some(heading) => cause = heading,
                None => drop(tests.insert(line.into(), cause.into())),
            }
        }
        Known(tests)
    }

    fn to_text(&self) -> String {
        let groups = self
            .by_cause()
            .into_iter()
            .map(|(cause, names)| format!("# {cause}\n{}\n", names.join("\n")));
        groups.collect::<Vec<_>>().join("\n")
    }

    pub fn by_cause(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, cause) in &self.0 {
            groups.entry(cause.as_str()).or_default().push(name.as_str());
        }
        groups
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Records a result, and says whether it is news.
    pub fn record(&mut self, name: &str, passed: bool) -> bool {
        let was_known = self.has(name);
        if passed {
            self.0.remove(name);
        } else if !was_known {
            self.0.insert(name.into(), UNEXPLAINED.into());
        }
        passed == was_known
    }
}

#[test]
fn a_test_keeps_its_cause_until_it_passes() {
    let mut known = Known::parse("# Slow\na.js\nb.js\n");
    let results = [("a.js", false), ("b.js", true), ("c.js", false), ("d.js", true)];
    assert_eq!(
        results.map(|(name, passed)| known.record(name, passed)),
        [false, true, true, false]
    );
    assert_eq!(known.to_text(), "# Slow\na.js\n\n# Unexplained\nc.js\n");
}
