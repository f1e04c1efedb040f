//! Editing styles.

use pilaster_editor::core::{Document, EntryId, EntryRole};
use proptest::prelude::*;

use crate::support::{HEADER, open};

const SECTORS: &str = "
[[sector]]
points = [[0, 0], [64, 0], [64, 64], [0, 64]]
style = 'HALL'
light = 100

[[sector]]
points = [[64, 0], [128, 0], [128, 64], [64, 64]]
style = 'pit'
light = 100
tag = 'pit'
";

const TABLES: &str = "
# ---- Styles

# The first.
[styles.pit] # deep
floor = -32 # a fall

# The second.
[styles.Hall]
ceiling = 256
light = 200
";

/// Each way in which TOML can write the same two styles.
const FORMS: [&str; 5] = [
    TABLES,
    "\n[styles]\n# The first.\npit = { floor = -32 } # deep\nHall = { ceiling = 256, light = 200 }\n",
    "\n[styles]\npit.floor = -32\nHall.ceiling = 256\nHall.light = 200\n",
    "styles = { pit = { floor = -32 }, Hall = { ceiling = 256, light = 200 } }\n",
    "styles.pit.floor = -32\nstyles.Hall = { ceiling = 256, light = 200 }\n",
];

fn map_with(styles: &str) -> Document {
    open(&format!("{HEADER}{styles}{SECTORS}"))
}

fn sector_ids(document: &Document) -> Vec<EntryId> {
    document.model.of_role(EntryRole::Sector).map(|(id, _)| id).collect()
}

/// The sectors as the game reads them from the saved text.
fn in_game(document: &Document) -> Vec<world::Sector> {
    let built = document.build_map().unwrap_or_else(|error| panic!("{error}\n{}", document.text()));
    built.reading.map.sectors
}

#[test]
fn a_renamed_style_keeps_its_place_its_comments_and_its_sectors() {
    let mut document = map_with(TABLES);
    let before = document.text();
    document.model.rename_style("PIT", " Deep \"pit\" ").unwrap();
    document.model.set_in_style("deep \"pit\"", "floor", Some((-64).into()));
    let expected = before
        .replace("styles.pit]", "styles.'Deep \"pit\"']")
        .replace("style = 'pit'", "style = 'Deep \"pit\"'")
        .replace("-32", "-64");
    assert_eq!(document.text(), expected);
    assert_eq!(in_game(&document)[1].floor, -64.0);
}

#[test]
fn a_style_cannot_take_an_empty_name_or_that_of_another() {
    let mut document = map_with(TABLES);
    assert!(document.model.rename_style("pit", " ").is_err());
    assert!(document.model.rename_style("pit", "hALL").unwrap_err().contains("already"));
    assert!(!document.has_changes());
}

#[test]
fn a_deleted_style_leaves_its_look_and_the_comment_about_all_styles() {
    let mut document = map_with(TABLES);
    let before = in_game(&document);
    document.model.delete_style("pit");
    let text = document.text();
    assert!(text.contains("# ---- Styles\n\n# The second.\n[styles.Hall]") && !text.contains("deep"), "{text}");
    document.model.delete_style("hall");
    assert_eq!(in_game(&document), before);
    assert!(!document.text().contains("style"), "{}", document.text());
}

#[test]
fn a_style_made_from_sectors_has_what_they_share() {
    let mut document = map_with(TABLES);
    let before = in_game(&document);
    let sectors = sector_ids(&document);
    let name = document.model.create_style(&sectors);
    assert_eq!(in_game(&document), before);
    assert!(document.text().contains("light = 200\n\n[styles.style-1]\nlight = 100\n"), "{}", document.text());
    document.model.set_in_style(&name, "light", Some(50.into()));
    assert!(in_game(&document).iter().all(|sector| sector.light == 50));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: proptest::test_runner::RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_of_styles_are_saved_and_undone_however_the_file_writes_them(
        form in 0..FORMS.len(),
        edits in prop::collection::vec((0..6_u8, any::<usize>(), "(pit|hall|[a-bÉ. #'\"]{1,3})"), 1..8),
    ) {
        let mut document = map_with(FORMS[form]);
        let mut texts = vec![document.text()];
        for (operation, pick, new_name) in edits {
            let looks = in_game(&document);
            let sectors = sector_ids(&document);
            let model = &mut document.model;
            let before = model.clone();
            let style = model.styles.keys().nth(pick % model.styles.len().max(1)).cloned().unwrap_or_default();
            match operation {
                0 => _ = model.create_style(&sectors[..pick % 3]),
                1 | 2 => _ = model.rename_style(&style, &new_name),
                3 => model.delete_style(&style),
                4 => model.set_in_style(&style, "light", Some(((pick % 256) as i64).into())),
                _ => model.set_in_style(&style, "floor", None),
            }
            if operation < 4 {
                prop_assert_eq!(in_game(&document), looks);
            }
            prop_assert_eq!(&open(&document.text()).model.styles, &document.model.styles, "{}", document.text());
            document.commit();
            if document.model != before {
                texts.push(document.text());
            }
        }
        for text in texts.iter().rev().skip(1) {
            prop_assert!(document.undo());
            prop_assert_eq!(&document.text(), text);
        }
        for text in &texts[1..] {
            prop_assert!(document.redo());
            prop_assert_eq!(&document.text(), text);
        }
    }
}
