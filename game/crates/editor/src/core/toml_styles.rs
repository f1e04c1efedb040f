//! Writes a model's styles into the map's TOML text. A renamed style keeps its place and its comments.

use formats::fold_name;
use toml_edit::{Decor, DocumentMut, InlineTable, Item, Key, Table, TableLike};

use super::array_editor::raw_text;
use super::model::{EntryRole, MapEntry, MapModel, StyleName};
use super::toml_table::{new_table, section_comments, update_table};

/// Changes the styles in `document` from those of `old` to those of `new`.
pub fn render_styles(document: &mut DocumentMut, old: &MapModel, new: &MapModel) {
    if old.styles == new.styles && old.style_names == new.style_names {
        return;
    }
    let styles = document.entry("styles").or_insert_with(|| {
        let mut table = Table::new();
        table.set_implicit(true);
        table.into()
    });
    let mut is_inline = styles.is_inline_table();
    let Some(styles) = styles.as_table_like_mut() else { return };
    let in_file = styles.iter().filter_map(|(name, style)| Some((styles.key(name)?.clone(), style.clone())));
    let in_file = Vec::from_iter(in_file);
    styles.clear();

    let mut kept_comments = String::new();
    for (mut key, mut style) in in_file {
        is_inline |= style.is_inline_table() && styles.is_empty();
        let was_this = |name: &&StyleName| name.in_file.as_deref() == Some(key.get());
        let Some(name) = new.style_names.values().find(was_this) else {
            // Of two styles whose names differ only in letter case, the model has one. The other stays while that does.
            let folded = fold_name(key.get());
            if new.style_names.get(&folded) == old.style_names.get(&folded) {
                insert(styles, &key, style);
            } else {
                kept_comments += section_comments(raw_text(decor_above(&mut key, &mut style).prefix()));
            }
            continue;
        };
        if let Some(table) = style.as_table_like_mut() {
            update_table(table, Some(&as_entry(old, key.get())), &as_entry(new, &name.written));
            // An empty table cannot be written with dotted keys.
            if table.is_dotted() && table.is_empty() {
                style = InlineTable::new().into();
            }
        }
        if name.written != key.get() {
            let renamed = Key::new(&name.written).with_dotted_decor(key.dotted_decor().clone());
            key = renamed.with_leaf_decor(key.leaf_decor().clone());
        }
        if !kept_comments.is_empty() {
            let decor = decor_above(&mut key, &mut style);
            decor.set_prefix(std::mem::take(&mut kept_comments) + raw_text(decor.prefix()));
        }
        insert(styles, &key, style);
    }
    for name in new.style_names.values().filter(|name| name.in_file.is_none()) {
        let entry = as_entry(new, &name.written);
        let style = if is_inline { new_table::<InlineTable>(&entry).into() } else { new_table::<Table>(&entry).into() };
        styles.insert(&name.written, style);
    }
    document.set_trailing(kept_comments + document.trailing().as_str().unwrap_or_default());
}

fn insert(styles: &mut dyn TableLike, key: &Key, style: Item) {
    styles.entry_format(key).or_insert(style);
}

/// The formatting that holds the comments above a style.
fn decor_above<'a>(key: &'a mut Key, style: &'a mut Item) -> &'a mut Decor {
    match style.as_table_mut() {
        Some(table) => table.decor_mut(),
        None => key.leaf_decor_mut(),
    }
}

/// A style has the same properties as the defaults, and is written in the same way.
fn as_entry(model: &MapModel, style: &str) -> MapEntry {
    let properties = model.styles.get(&fold_name(style)).cloned().unwrap_or_default();
    MapEntry { role: EntryRole::Defaults, paths: Vec::new(), properties }
}
