//! A TOML array as a person sees it, where a comment at the end of a line belongs to what is before it.
//! toml_edit gives that comment to the next value.

use toml_edit::{Array, RawString, Value};

#[derive(Default)]
pub struct Rows {
    /// Each value with the space and comments above it.
    kept: Vec<(String, Value)>,
    /// The comment that is to end the line in hand, and what was above values that have gone.
    remark: String,
    above: String,
}

/// A value, what is above it, and the comment that follows it on its line.
pub struct Row {
    above: String,
    pub value: Value,
    remark: String,
    ends_line: bool,
}

pub fn raw_text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// A comment on the first line, and the rest.
fn parted(space: &str) -> (&str, &str) {
    space.find('\n').filter(|&end| space[..end].contains('#')).map_or(("", space), |end| space.split_at(end))
}

impl Rows {
    /// `edit` is given the old rows, and must keep or leave out each.
    pub fn rewrite(list: &mut Array, edit: impl FnOnce(&mut Self, Vec<Row>)) {
        let mut values = Vec::from_iter(list.iter().cloned());
        let mut end = raw_text(Some(list.trailing())).to_owned();
        if let Some(last) = values.last_mut().filter(|_| !list.trailing_comma()) {
            end.insert_str(0, raw_text(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        let spaces =
            Vec::from_iter(values.iter().map(|value| raw_text(value.decor().prefix()).to_owned()).chain([end]));
        let row = |(value, around): (Value, &[String])| Row {
            above: parted(&around[0]).1.into(),
            value,
            remark: parted(&around[1]).0.into(),
            ends_line: around[1].contains('\n'),
        };
        let mut rows = Self { remark: parted(&spaces[0]).0.into(), ..Self::default() };
        edit(&mut rows, values.into_iter().zip(spaces.windows(2)).map(row).collect());
        let end = parted(&spaces[spaces.len() - 1]).1;
        rows.above = if rows.above.contains('#') {
            rows.above.trim_end().to_owned() + if end.contains('\n') { "" } else { "\n" }
        } else {
            String::new()
        };
        list.clear();
        list.set_trailing(rows.remark + &rows.above + end);
        for (above, mut value) in rows.kept {
            value.decor_mut().set_prefix(above);
            list.push_formatted(value);
        }
    }

    pub fn keep(&mut self, Row { above, value, remark, .. }: Row) {
        let above = match std::mem::take(&mut self.above) {
            carried if carried.contains('#') && above.contains('\n') => carried.trim_end().to_owned() + &above,
            carried if !carried.is_empty() && !above.contains('\n') => carried,
            _ if self.kept.is_empty() && !above.contains('\n') => String::new(),
            _ => above,
        };
        // A comment waits for the end of its line.
        let ended = if above.contains('\n') { std::mem::take(&mut self.remark) } else { String::new() };
        self.kept.push((ended + &above, value));
        self.remark += &remark;
    }

    /// With `owns_remark`, its comment goes too if it had a line to itself.
    pub fn leave_out(&mut self, Row { above, remark, ends_line, .. }: Row, owns_remark: bool) {
        let is_alone = owns_remark && ends_line && (above.contains('\n') || self.above.contains('\n'));
        if above.contains('\n') {
            self.above = if self.above.contains('#') { self.above.trim_end().to_owned() + &above } else { above };
        }
        self.remark += if is_alone { "" } else { &remark };
    }

    /// On the line in hand, or on one of its own.
    pub fn add(&mut self, value: Value, begins_line: bool) {
        self.keep(Row {
            above: if begins_line { "\n  " } else { " " }.into(),
            value,
            remark: String::new(),
            ends_line: false,
        });
    }
}
