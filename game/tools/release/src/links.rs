//! The manual's links, made to suit a download, which lacks the source and keeps some files in other places.

/// `page` is the path of `text` from the root. `place_of` says where the download has a file of the project's.
/// A link to what it lacks becomes text that names the file.
pub fn mended(page: &str, text: &str, place_of: impl Fn(&str) -> Option<String>) -> String {
    let (mut mended, mut rest) = (String::new(), text);
    while let Some((before, label, target, after)) = first_link(rest) {
        let file = target.split('#').next().unwrap_or_default();
        let path = from_root(page, file);
        mended += before;
        mended += &match place_of(&path) {
            _ if file.is_empty() || file.contains("://") => format!("[{label}]({target})"),
            Some(place) if place == path => format!("[{label}]({target})"),
            Some(place) => format!("[{label}]({}{place})", "../".repeat(page.matches('/').count())),
            None if label == path => format!("`{path}` in the source"),
            None => format!("{label} (`{path}` in the source)"),
        };
        rest = after;
    }
    mended + rest
}

fn first_link(text: &str) -> Option<(&str, &str, &str, &str)> {
    let (head, tail) = text.split_once("](")?;
    let ((before, label), (target, after)) = (head.rsplit_once('[')?, tail.split_once(')')?);
    Some((before, label, target, after))
}

fn from_root(page: &str, target: &str) -> String {
    let mut parts = Vec::from_iter(page.split('/'));
    parts.pop();
    for part in target.split('/') {
        if part == ".." { _ = parts.pop() } else { parts.push(part) }
    }
    parts.join("/")
}
