//! Rewrites the manual's links for a release package, which has no source code and keeps some files in other places.

/// Rewrites the links in `text`, whose path from the project's root is `page`. `place_of` gives a project file's path
/// in the package. A link to a file that is not in the package becomes text that names the file.
pub fn rewrite(page: &str, text: &str, place_of: impl Fn(&str) -> Option<String>) -> String {
    let mut result = String::new();
    let mut rest = text;
    while let Some(MarkdownLink { before, label, target, after }) = first_link(rest) {
        let file = target.split('#').next().unwrap_or_default();
        let anchor = &target[file.len()..];
        let path = from_root(page, file);
        result += before;
        result += &match place_of(&path) {
            _ if file.is_empty() || file.contains("://") => format!("[{label}]({target})"),
            Some(place) if place == path => format!("[{label}]({target})"),
            Some(place) => format!("[{label}]({}{place}{anchor})", "../".repeat(page.matches('/').count())),
            None if label == path => format!("`{path}` in the source"),
            None => format!("{label} (`{path}` in the source)"),
        };
        rest = after;
    }
    result + rest
}

/// A link written `[label](target)`, with the text on each side of it.
struct MarkdownLink<'a> {
    before: &'a str,
    label: &'a str,
    target: &'a str,
    after: &'a str,
}

fn first_link(text: &str) -> Option<MarkdownLink<'_>> {
    let (head, tail) = text.split_once("](")?;
    let (before, label) = head.rsplit_once('[')?;
    let (target, after) = tail.split_once(')')?;
    Some(MarkdownLink { before, label, target, after })
}

fn from_root(page: &str, target: &str) -> String {
    let mut parts = Vec::from_iter(page.split('/'));
    parts.pop();
    for part in target.split('/') {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_to_a_moved_file_keeps_its_anchor() {
        let moved = |_: &str| Some("manual/notes.md".to_owned());
        let text = "See [this](../notes.md#limits) and [that](../notes.md).";
        assert_eq!(
            rewrite("docs/a.md", text, moved),
            "See [this](../manual/notes.md#limits) and [that](../manual/notes.md)."
        );
    }
}
