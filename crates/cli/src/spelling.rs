//! What a misspelt name was meant to be.

/// A question to put after an error, or nothing if no known name is near.
pub fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = wrong.to_lowercase();
    let likenesses = known.into_iter().map(|name| (strsim::jaro_winkler(&wrong, name), name));
    let nearest = likenesses.max_by(|left, right| left.0.total_cmp(&right.0));
    let nearest = nearest.filter(|&(likeness, _)| likeness > 0.75);
    nearest.map(|(_, name)| format!(". Did you mean `{name}`?")).unwrap_or_default()
}
