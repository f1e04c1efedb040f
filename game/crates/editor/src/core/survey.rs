//! What the game makes of a plan.

use formats::{File, Library, Reading};
use world::{Grid, Point, SectorId};

use super::plan::{ItemId, Plan, Role};
use super::source::Source;

pub struct Survey {
    /// As it was when this was made, and as a save would write it.
    pub plan: Plan,
    pub file: File,
    pub reading: Reading,
    pub grid: Grid,
    /// In step with the map's own lists.
    pub sectors: Vec<ItemId>,
    pub things: Vec<ItemId>,
}

impl Survey {
    pub(super) fn new(name: &str, source: &Source, plan: &Plan) -> formats::Result<Self> {
        let (mut library, file) = (Library::default(), File::new(format!("{name}.toml"), source.render(plan).into()));
        library.add_map(name, file.clone());
        let reading = library.read_map(None)?;
        let [sectors, things] = [Role::Sector, Role::Thing].map(|role| plan.of_role(role).map(|(id, _)| id).collect());
        Ok(Self { plan: plan.clone(), file, grid: Grid::new(&reading.map.lines), reading, sectors, things })
    }

    pub fn item(&self, sector: SectorId) -> ItemId {
        self.sectors[sector.0 as usize]
    }

    pub fn sector_at(&self, point: Point) -> Option<ItemId> {
        self.reading.map.sector_at(&self.grid, point).map(|sector| self.item(sector))
    }
}
