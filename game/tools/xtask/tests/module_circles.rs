//! Checks that no modules depend on each other in a circle, in the `src` folder of every crate in the workspace.
//!
//! At each level of the module tree, sibling modules may not import each other in a circle. A module counts together
//! with all its descendants. A name that is re-exported counts as a use of the module that defines it. A child may use
//! an item that its parent defines. Comments and `#[cfg(test)]` modules are ignored.
//!
//! Each file counts as one module. The check sees only paths, so it misses a method call on a type that is not named.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The parts of a path: `a::b` is `["a", "b"]`. A module's path starts below the crate's root, whose path is empty.
type Names = Vec<String>;
/// The modules of one crate, by path.
type Modules = BTreeMap<Names, Module>;
/// For each module, the siblings that it uses, each with one example of such a use.
type Graph = BTreeMap<Names, BTreeMap<Names, String>>;

#[derive(Default)]
struct Module {
    /// Every path that the module mentions, as written.
    paths: Vec<Names>,
    /// The names that `use` brings in, each with the path that it stands for.
    imports: BTreeMap<String, Names>,
    /// The path before the `*` of each `use path::*`.
    globs: Vec<Names>,
    /// The names of the items that the module defines.
    items: BTreeSet<String>,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Returns the length in bytes of the comment, string or character literal at the start of `text`, if there is one.
fn comment_or_literal_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    if text.starts_with("/*") {
        return Some(text.find("*/")? + 2);
    }
    if let Some(after_r) = text.trim_start_matches(['b', 'c']).strip_prefix('r') {
        let after_hashes = after_r.trim_start_matches('#');
        let contents = after_hashes.strip_prefix('"')?;
        let ending = format!("\"{}", "#".repeat(after_r.len() - after_hashes.len()));
        return Some(text.len() - contents.len() + contents.find(&ending)? + ending.len());
    }
    // A single quote may also start a lifetime, which has no closing quote.
    let is_character = text.starts_with("'\\") || (text.starts_with('\'') && text.chars().nth(2) == Some('\''));
    if !is_character && !text.starts_with('"') {
        return None;
    }
    let bytes = text.as_bytes();
    let mut end = 1;
    while bytes[end] != bytes[0] {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    Some(end + 1)
}

/// Splits source code into words, `::` and single punctuation marks. Comments and literals are left out.
fn tokenize(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some(length) = comment_or_literal_length(rest) {
            rest = rest[length..].trim_start();
            continue;
        }
        let length = if is_word_character(first) {
            rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())
        } else if rest.starts_with("::") {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Returns the tokens after the first block in braces.
fn skip_block<'a>(tokens: &'a [&'a str]) -> &'a [&'a str] {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match *token {
            "{" => depth += 1,
            "}" if depth == 1 => return &tokens[index + 1..],
            "}" => depth -= 1,
            _ => {}
        }
    }
    &[]
}

impl Module {
    fn parse(source: &str) -> Module {
        let mut module = Module::default();
        let tokens = tokenize(source);
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            rest = match rest {
                ["#", "[", "cfg", "(", "test", ")", "]", "mod", _, "{", ..] => skip_block(rest),
                ["use", after @ ..] => module.read_path(after, Names::new(), true),
                ["crate" | "super", "::", ..] => module.read_path(rest, Names::new(), false),
                ["const" | "enum" | "fn" | "static" | "struct" | "trait" | "type", name, ..] => {
                    module.items.insert(name.to_string());
                    &rest[1..]
                }
                _ => &rest[1..],
            };
        }
        module
    }

    /// Records the path that continues `path`, or each path of a group in braces. Returns the tokens after it.
    fn read_path<'a>(&mut self, mut rest: &'a [&'a str], mut path: Names, is_import: bool) -> &'a [&'a str] {
        loop {
            match rest {
                ["{", after @ ..] => {
                    rest = after;
                    while rest[0] != "}" {
                        rest = self.read_path(rest, path.clone(), is_import);
                        rest = rest.strip_prefix(&[","]).unwrap_or(rest);
                    }
                    return &rest[1..];
                }
                ["*", after @ ..] => {
                    self.globs.push(path.clone());
                    self.paths.push(path);
                    return after;
                }
                [name, "::", after @ ..] => {
                    path.push(name.to_string());
                    rest = after;
                }
                _ => break,
            }
        }
        if rest[0] != "self" {
            path.push(rest[0].to_owned());
        }
        let (name, after) = match rest {
            [_, "as", alias, after @ ..] => (alias.to_string(), after),
            _ => (path.last().unwrap().clone(), &rest[1..]),
        };
        if is_import {
            self.imports.insert(name, path.clone());
        }
        self.paths.push(path);
        after
    }
}

fn child_path(parent: &[String], name: &str) -> Names {
    let mut path = parent.to_vec();
    path.push(name.to_owned());
    path
}

/// Returns the module that defines what `path` means in the module `from`, or `None` if another crate defines it.
fn resolve(modules: &Modules, from: &[String], path: &[String]) -> Option<Names> {
    let mut current = from.to_vec();
    for (index, name) in path.iter().enumerate() {
        let child = child_path(&current, name);
        match name.as_str() {
            "crate" => current.clear(),
            "super" => current.truncate(current.len().saturating_sub(1)),
            "self" => {}
            _ if modules.contains_key(&child) => current = child,
            _ if index == 0 => return None,
            _ => return resolve_item(modules, &current, name, &path[index + 1..]),
        }
    }
    Some(current)
}

/// Returns the module that defines `name::rest` of the module `owner`. The owner may only be re-exporting the name.
fn resolve_item(modules: &Modules, owner: &[String], name: &str, rest: &[String]) -> Option<Names> {
    let module = &modules[owner];
    if let Some(import) = module.imports.get(name) {
        return resolve(modules, owner, &[import, rest].concat());
    }
    for glob in &module.globs {
        if let Some(source) = resolve(modules, owner, glob)
            && source != owner
            && (modules[&source].items.contains(name) || modules[&source].imports.contains_key(name))
        {
            return resolve_item(modules, &source, name, rest);
        }
    }
    Some(owner.to_vec())
}

fn sibling_graph(modules: &Modules) -> Graph {
    let mut graph = Graph::new();
    for (user, module) in modules {
        for path in &module.paths {
            let Some(used) = resolve(modules, user, path) else { continue };
            // The two paths first differ at a pair of siblings. They never differ if one module contains the other.
            let Some(level) = user.iter().zip(&used).position(|(left, right)| left != right) else { continue };
            let example = format!("{} uses {}", user.join("::"), path.join("::"));
            let edges = graph.entry(user[..=level].to_vec()).or_default();
            edges.entry(used[..=level].to_vec()).or_insert(example);
        }
    }
    graph
}

/// Returns the shortest route from `start` back to `start`, found by breadth-first search.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a Names) -> Option<Vec<&'a Names>> {
    let mut routes = std::collections::VecDeque::from([vec![start]]);
    let mut visited = BTreeSet::new();
    while let Some(route) = routes.pop_front() {
        let Some(edges) = graph.get(*route.last()?) else { continue };
        for next in edges.keys() {
            let mut longer = route.clone();
            longer.push(next);
            if next == start {
                return Some(longer);
            }
            if visited.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}

/// Describes enough circles to show every module that is part of one.
fn find_circles(modules: &Modules) -> Vec<String> {
    let graph = sibling_graph(modules);
    let mut descriptions = Vec::new();
    let mut reported = BTreeSet::new();
    for start in graph.keys() {
        if reported.contains(start) {
            continue;
        }
        let Some(circle) = shortest_circle(&graph, start) else { continue };
        let names = Vec::from_iter(circle.iter().map(|module| module.join("::")));
        let examples = Vec::from_iter(circle.windows(2).map(|pair| graph[pair[0]][pair[1]].as_str()));
        descriptions.push(format!("{} ({})", names.join(" -> "), examples.join("; ")));
        reported.extend(circle);
    }
    descriptions
}

fn folder_entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Adds the modules in `folder`, which holds the children of the module `parent`.
fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for entry in folder_entries(folder) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        if entry.is_dir() {
            read_modules(&entry, &child_path(parent, name), modules);
        } else if entry.extension().is_some_and(|extension| extension == "rs") {
            let is_root = parent.is_empty() && (name == "lib" || (name == "main" && !folder.join("lib.rs").exists()));
            let path = if is_root || name == "mod" { parent.to_vec() } else { child_path(parent, name) };
            modules.insert(path, Module::parse(&fs::read_to_string(&entry).unwrap()));
        }
    }
}

/// Returns the folder of each crate that `members` lists in the workspace's Cargo.toml.
fn workspace_crates(root: &Path) -> Vec<PathBuf> {
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let (_, after_opening) = manifest.split_once("\nmembers = [").unwrap();
    let (members, _) = after_opening.split_once(']').unwrap();
    let mut folders = Vec::new();
    // Every second piece lies between a pair of quotes.
    for member in members.split('"').skip(1).step_by(2) {
        match member.strip_suffix("/*") {
            Some(parent) => folders.extend(folder_entries(&root.join(parent))),
            None => folders.push(root.join(member)),
        }
    }
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    folders
}

#[test]
fn no_modules_depend_on_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap();
    let crates = workspace_crates(root);
    assert!(crates.contains(&root.join("game/crates/render")), "the workspace's crates were not found");
    let mut report = String::new();
    for folder in crates {
        let mut modules = Modules::new();
        read_modules(&folder.join("src"), &[], &mut modules);
        for circle in find_circles(&modules) {
            report += &format!("{}: {circle}\n", folder.strip_prefix(root).unwrap().display());
        }
    }
    assert!(report.is_empty(), "these modules depend on each other in a circle:\n{report}");
}

/// Finds the circles in a made-up crate, given each module's path and source.
fn circles_in(sources: &[(&str, &str)]) -> Vec<String> {
    let mut modules = Modules::new();
    for (path, source) in sources {
        modules.insert(path.split_terminator("::").map(str::to_owned).collect(), Module::parse(source));
    }
    find_circles(&modules)
}

#[test]
fn a_circle_is_found_through_re_exports_groups_and_descendants() {
    let circles = circles_in(&[
        ("", "pub use door::Door as Gate; pub use key::*;"),
        ("door", "use crate::{room::{self, wall::Wall}}; pub struct Door;"),
        ("key", "pub struct Key(crate::Gate);"),
        ("room", "pub mod wall;"),
        ("room::wall", "use super::super::Key; pub struct Wall;"),
    ]);
    let examples = "door uses crate::room; room::wall uses super::super::Key; key uses crate::Gate";
    assert_eq!(circles, [format!("door -> room -> key -> door ({examples})")]);
}

#[test]
fn a_circle_is_found_below_the_top_level() {
    let circles = circles_in(&[
        ("", "mod room;"),
        ("room", "use wall::Wall;"),
        ("room::floor", "use super::Wall;"),
        ("room::wall", "use crate::room::floor::Floor;"),
    ]);
    let examples = "room::floor uses super::Wall; room::wall uses crate::room::floor::Floor";
    assert_eq!(circles, [format!("room::floor -> room::wall -> room::floor ({examples})")]);
}

#[test]
fn comments_strings_test_modules_and_items_of_the_parent_make_no_circle() {
    let key = r##"
        use crate::Colour; // crate::Door
        /* crate::Door */
        const TEXTS: (char, &'static str, &str) = ('"', "\" crate::Door", r#"" crate::Door"#);
        #[cfg(test)]
        mod tests { fn first() {} use crate::Door; }
    "##;
    let root = "pub use door::Door; pub struct Colour(Door);";
    assert!(circles_in(&[("", root), ("door", "use crate::key::TEXTS;"), ("key", key)]).is_empty());
}
