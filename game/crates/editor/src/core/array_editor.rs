//! Edits a TOML array and keeps each comment with the right value. To a reader, a comment at the end of a line belongs
//! to the value before it, but toml_edit attaches that comment to the next value.

use toml_edit::{Array, RawString, Value};

#[derive(Default)]
pub struct ArrayEditor {
    /// Each value that is kept, with the whitespace and comments above it.
    kept: Vec<(String, Value)>,
    /// The comment that will end the current line.
    line_comment: String,
    /// The whitespace and comments that were above removed values.
    above: String,
}

/// An array's value, with the whitespace and comments above it and the comment that follows it on its line.
pub struct ArrayElement {
    above: String,
    pub value: Value,
    line_comment: String,
    ends_line: bool,
}

pub fn raw_text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Splits the text between two values into the comment on its first line, if any, and the rest.
fn split_line_comment(space: &str) -> (&str, &str) {
    space.find('\n').filter(|&end| space[..end].contains('#')).map_or(("", space), |end| space.split_at(end))
}

impl ArrayEditor {
    /// Rewrites an array. `edit` receives the old elements, and must pass each to [`Self::keep`] or
    /// [`Self::leave_out`].
    pub fn rewrite(list: &mut Array, edit: impl FnOnce(&mut Self, Vec<ArrayElement>)) {
        let mut values = Vec::from_iter(list.iter().cloned());
        let mut end = raw_text(Some(list.trailing())).to_owned();
        if let Some(last) = values.last_mut().filter(|_| !list.trailing_comma()) {
            end.insert_str(0, raw_text(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        let spaces =
            Vec::from_iter(values.iter().map(|value| raw_text(value.decor().prefix()).to_owned()).chain([end]));
        let element = |(value, around): (Value, &[String])| ArrayElement {
            above: split_line_comment(&around[0]).1.into(),
            value,
            line_comment: split_line_comment(&around[1]).0.into(),
            ends_line: around[1].contains('\n'),
        };
        let mut editor = Self { line_comment: split_line_comment(&spaces[0]).0.into(), ..Self::default() };
        edit(&mut editor, values.into_iter().zip(spaces.windows(2)).map(element).collect());
        let end = split_line_comment(&spaces[spaces.len() - 1]).1;
        editor.above = if editor.above.contains('#') {
            editor.above.trim_end().to_owned() + if end.contains('\n') { "" } else { "\n" }
        } else {
            String::new()
        };
        list.clear();
        list.set_trailing(editor.line_comment + &editor.above + end);
        for (above, mut value) in editor.kept {
            value.decor_mut().set_prefix(above);
            list.push_formatted(value);
        }
    }

    pub fn keep(&mut self, ArrayElement { above, value, line_comment, .. }: ArrayElement) {
        let above = match std::mem::take(&mut self.above) {
            carried if carried.contains('#') && above.contains('\n') => carried.trim_end().to_owned() + &above,
            carried if !carried.is_empty() && !above.contains('\n') => carried,
            _ if self.kept.is_empty() && !above.contains('\n') => String::new(),
            _ => above,
        };
        // A pending comment is written only where its line ends.
        let ended = if above.contains('\n') { std::mem::take(&mut self.line_comment) } else { String::new() };
        self.kept.push((ended + &above, value));
        self.line_comment += &line_comment;
    }

    /// Removes an element. With `owns_comment`, the element's comment is removed too if the element was alone on its
    /// line.
    pub fn leave_out(&mut self, ArrayElement { above, line_comment, ends_line, .. }: ArrayElement, owns_comment: bool) {
        let is_alone = owns_comment && ends_line && (above.contains('\n') || self.above.contains('\n'));
        if above.contains('\n') {
            self.above = if self.above.contains('#') { self.above.trim_end().to_owned() + &above } else { above };
        }
        self.line_comment += if is_alone { "" } else { &line_comment };
    }

    /// Appends a value to the current line, or on a new line if `begins_line` is true.
    pub fn add(&mut self, value: Value, begins_line: bool) {
        self.keep(ArrayElement {
            above: if begins_line { "\n  " } else { " " }.into(),
            value,
            line_comment: String::new(),
            ends_line: false,
        });
    }
}
