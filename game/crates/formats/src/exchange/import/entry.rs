//! Writes the properties of one entry of a TOML map.

use std::fmt::Display;

use world::Point;

const POINTS_PER_LINE: usize = 6;

/// Each property as `key = value`.
#[derive(Default, PartialEq)]
pub struct Entry(Vec<String>);

impl Entry {
    pub fn set(&mut self, key: &str, value: impl Display) {
        self.0.push(format!("{key} = {value}"));
    }

    pub fn text(&mut self, key: &str, text: Option<impl AsRef<str>>) {
        if let Some(text) = text {
            self.set(key, quoted(text.as_ref()));
        }
    }

    pub fn texts(&mut self, key: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        let texts = Vec::from_iter(texts.into_iter().map(|text| quoted(text.as_ref())));
        self.set(key, format!("[{}]", texts.join(", ")));
    }

    /// Leaves the property out if it has its default value.
    pub fn set_unless<Value: Display + PartialEq>(&mut self, key: &str, value: Value, default: Value) {
        if value != default {
            self.set(key, value);
        }
    }

    pub fn flag(&mut self, key: &str, is_set: bool) {
        self.set_unless(key, is_set, false);
    }

    /// Leaves the property out if it is `[0, 0]`.
    pub fn pair(&mut self, key: &str, pair: [f64; 2]) {
        if pair != [0.0; 2] {
            let [x, y] = pair.map(|value| if value.abs() > Point::LIMIT { value % Point::LIMIT } else { value });
            self.set(key, format!("[{x}, {y}]"));
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    pub fn to_lines(&self) -> String {
        self.0.join("\n") + "\n"
    }

    pub fn to_table(&self, name: &str) -> String {
        format!("\n[[{name}]]\n{}", self.to_lines())
    }

    pub fn to_inline_table(&self) -> String {
        format!("{{ {} }}", self.0.join(", "))
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            _ if letter.is_control() => quoted += &format!("\\u{:04X}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

pub fn point_text(point: Point) -> String {
    let [x, y] = point.units();
    format!("[{x}, {y}]")
}

/// A list of points. A long list is broken into lines that begin with `indent` and two more spaces.
pub fn path_text(points: &[Point], indent: &str) -> String {
    let row = |points: &[Point]| Vec::from_iter(points.iter().copied().map(point_text)).join(", ");
    if points.len() <= POINTS_PER_LINE {
        return format!("[{}]", row(points));
    }
    let rows = String::from_iter(points.chunks(POINTS_PER_LINE).map(|points| format!("{indent}  {},\n", row(points))));
    format!("[\n{rows}{indent}]")
}

/// Sets `points` to the first ring, and `holes` to the others.
pub fn set_rings(entry: &mut Entry, rings: &[Vec<Point>]) {
    let Some((outline, holes)) = rings.split_first() else { return };
    entry.set("points", path_text(outline, ""));
    if !holes.is_empty() {
        let holes = String::from_iter(holes.iter().map(|hole| format!("  {},\n", path_text(hole, "  "))));
        entry.set("holes", format!("[\n{holes}]"));
    }
}
