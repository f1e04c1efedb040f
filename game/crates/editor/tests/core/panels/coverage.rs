//! The panels have a row for every property of the map format.

use std::collections::BTreeSet;

use formats::{File, validate_toml_map};
use pilaster_editor::core::{EntryRole, NameList, Property, PropertyKind, property_groups};

const FORMAT_SOURCE: &str = include_str!("../../../../formats/src/toml_map/file.rs");

/// The fields of one of the structs into which a map file is read.
fn fields_of(name: &str) -> BTreeSet<&'static str> {
    let (_, body) = FORMAT_SOURCE.split_once(&format!("pub struct {name} {{")).expect("the struct has moved");
    let lines =
        body.lines().map(str::trim).take_while(|&line| line != "}").filter(|line| !line.starts_with(['/', '#']));
    lines.filter_map(|line| Some(line.trim_start_matches("pub ").split_once(':')?.0)).collect()
}

fn rows(role: EntryRole) -> impl Iterator<Item = &'static Property> {
    property_groups(role).iter().flat_map(|group| group.properties)
}

#[test]
fn every_property_of_the_format_has_a_row() {
    // The last list has what is drawn in the 2D view, has a panel of its own, or is never changed.
    let structs: [(&str, EntryRole, &[&str]); 5] = [
        ("MapFile", EntryRole::Header, &["version", "start", "defaults", "styles", "sector", "wall", "thing"]),
        ("StartEntry", EntryRole::Start, &[]),
        ("SectorEntry", EntryRole::Sector, &["points", "holes"]),
        ("WallEntry", EntryRole::Wall, &["points"]),
        ("ThingEntry", EntryRole::Thing, &[]),
    ];
    for (name, role, without_row) in structs {
        let in_panel = BTreeSet::from_iter(rows(role).map(|row| row.key).chain(without_row.iter().copied()));
        assert_eq!(in_panel, fields_of(name), "change editor/src/core/property_table.rs to match {name}");
    }
}

/// A value such as the row's field writes.
fn sample(row: &Property) -> String {
    match row.kind {
        PropertyKind::Number | PropertyKind::OptionalNumber | PropertyKind::Count => "8".into(),
        PropertyKind::Pair(_) | PropertyKind::Position => "[2, 0.5]".into(),
        PropertyKind::Flag(_) => "true".into(),
        PropertyKind::Subset(words) => format!("{words:?}"),
        PropertyKind::Name(NameList::Words(words)) => format!("{:?}", words[words.len() - 1]),
        PropertyKind::TextPair | PropertyKind::ReadOnlyList => "['a', 'b']".into(),
        PropertyKind::Text | PropertyKind::ReadOnly | PropertyKind::Texture | PropertyKind::Name(_) => "'a'".into(),
    }
}

#[test]
fn the_format_takes_the_value_that_each_row_writes() {
    let mut text = String::new();
    for (heading, role) in [
        ("", EntryRole::Header),
        ("[start]", EntryRole::Start),
        ("[[sector]]", EntryRole::Sector),
        ("[[wall]]\npoints = []", EntryRole::Wall),
        ("[[thing]]", EntryRole::Thing),
    ] {
        text += &format!("{heading}\n");
        text.extend(rows(role).map(|row| format!("{} = {}\n", row.key, sample(row))));
    }
    if let Err(error) = validate_toml_map(&File::new("a.toml", text.into())) {
        panic!("{error}");
    }
}

#[test]
fn styles_and_the_defaults_have_a_row_for_just_what_they_can_hold() {
    for row in rows(EntryRole::Sector) {
        let mut library = formats::Library::default();
        let text = format!("[styles.a]\n{} = {}", row.key, sample(row));
        library.add_map("a", File::new("a.toml", text.into()));
        let has_row = rows(EntryRole::Defaults).any(|shared| shared.key == row.key);
        assert_eq!(has_row, library.read_map(None).is_ok(), "{}", row.key);
    }
}
