//! The map that the game's reader builds from a model.

use formats::{File, Library, ParsedMap};
use world::{Grid, Point, SectorId};

use super::model::{EntryId, EntryRole, MapModel};
use super::toml_source::TomlSource;

pub struct BuiltMap {
    /// The model that this map was built from.
    pub model: MapModel,
    /// The file that saving the model would write.
    pub file: File,
    pub reading: ParsedMap,
    pub grid: Grid,
    /// The entry for each of the map's sectors, in the same order.
    pub sectors: Vec<EntryId>,
    /// The entry for each of the map's things, in the same order.
    pub things: Vec<EntryId>,
}

impl BuiltMap {
    pub(super) fn new(name: &str, source: &TomlSource, model: &MapModel) -> formats::Result<Self> {
        let mut library = Library::default();
        let file = File::new(format!("{name}.toml"), source.render(model).into());
        library.add_map(name, file.clone());
        let reading = library.read_map(None)?;
        let sectors = model.of_role(EntryRole::Sector).map(|(id, _)| id).collect();
        let things = model.of_role(EntryRole::Thing).map(|(id, _)| id).collect();
        Ok(Self { model: model.clone(), file, grid: Grid::new(&reading.map.lines), reading, sectors, things })
    }

    pub fn sector_entry(&self, sector: SectorId) -> EntryId {
        self.sectors[sector.0 as usize]
    }

    pub fn sector_at(&self, point: Point) -> Option<EntryId> {
        self.reading.map.sector_at(&self.grid, point).map(|sector| self.sector_entry(sector))
    }
}
