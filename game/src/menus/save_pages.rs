//! Builds the rows that show saved games.

use chrono::{DateTime, Local};
use session::save::{ListedSave, SLOTS, SaveDirectory};
use ui::menu::RowWidget;

use super::rows::{MenuContext, MenuItem, MenuScreen, PageRow, heading, hinted_button, row};

/// When the save was made, in local time.
fn date(save: &ListedSave) -> String {
    let local = save.date.and_then(|date| date.duration_since(std::time::UNIX_EPOCH).ok());
    let local = local.and_then(|since| DateTime::from_timestamp(since.as_secs().try_into().ok()?, 0));
    local.map(|date| date.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string()).unwrap_or_default()
}

impl MenuContext<'_> {
    /// The row that loads the newest save that can be opened, if there is one.
    pub(super) fn continue_row(&self) -> Option<PageRow> {
        let save = self.saves?.latest(self.has_gameplay_for)?;
        let hint = format!("{}, saved {}", save.summary.title, date(&save));
        Some(hinted_button("Continue", &hint, MenuItem::Load(save.path)))
    }

    pub(super) fn slots(&self) -> Vec<PageRow> {
        (1..=SLOTS).map(|slot| self.slot_row(slot)).collect()
    }

    fn slot_row(&self, slot: u32) -> PageRow {
        match self.saves.and_then(|saves| saves.slot(slot)) {
            Some(old) => self.save_row(&old, MenuItem::Open(MenuScreen::Replace(slot))),
            None => row(&format!("Slot {slot}"), RowWidget::Text("(empty)".into()), "", MenuItem::Save(slot)),
        }
    }

    pub(super) fn replace_choices(&self, slot: u32) -> Vec<PageRow> {
        let old = self.saves.and_then(|saves| saves.slot(slot));
        let choice = |label: &str, item: MenuItem| {
            let mut choice = row(label, RowWidget::Button, "", item);
            if let Some(old) = &old {
                self.describe(&mut choice, old);
            }
            choice
        };
        vec![choice("Keep it", MenuItem::Back), choice("Replace it", MenuItem::Save(slot))]
    }

    pub(super) fn saved_games(&self) -> Vec<PageRow> {
        let saves = self.saves.map(SaveDirectory::list).unwrap_or_default();
        if saves.is_empty() {
            return vec![heading("Nothing has been saved yet")];
        }
        saves.iter().map(|save| self.save_row(save, MenuItem::Load(save.path.clone()))).collect()
    }

    fn save_row(&self, save: &ListedSave, item: MenuItem) -> PageRow {
        let mut save_row = row(&save.label, RowWidget::Text(save.summary.title.clone()), "", item);
        self.describe(&mut save_row, save);
        save_row
    }

    /// Gives a row a save's picture and details.
    fn describe(&self, row: &mut PageRow, save: &ListedSave) {
        let summary = &save.summary;
        row.shown.picture = summary.picture.as_ref().map(|picture| picture.in_palette(self.palette));
        row.shown.hint = if save.is_readable {
            format!("{}\n{}\n{}", summary.title, date(save), summary.details)
        } else {
            summary.details.clone()
        };
    }
}
