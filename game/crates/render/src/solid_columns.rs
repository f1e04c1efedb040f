//! The queue of solid wall and sky columns.

use raster::{ColumnBlock, FrameStrip, TILE_WIDTH};

use crate::clip::WindowPart;
use crate::context::DrawContext;
use crate::decoration::{DecoratedWallId, WallPart};
use crate::painter::Painter;

/// Room for this many blocks is made in each list, so that a steady frame allocates nothing.
const USUAL_MOST_BLOCKS: usize = 256;

struct QueuedBlock {
    columns: ColumnBlock,
    /// An index into `SolidColumns::walls`, or `None` for the sky and the void.
    wall: Option<u32>,
}

/// The blocks of one tile, in the order in which they were cut from the clip windows.
struct TileQueue {
    from_top: Vec<QueuedBlock>,
    from_bottom: Vec<QueuedBlock>,
}

impl TileQueue {
    /// Yields the blocks so that each frame column is drawn from top to bottom, as the rasterizer requires.
    fn blocks(&self) -> impl Iterator<Item = &QueuedBlock> {
        self.from_top.iter().chain(self.from_bottom.iter().rev())
    }
}

/// Solid columns that are waiting to be drawn, grouped by tile.
pub struct SolidColumns {
    tiles: Vec<TileQueue>,
    walls: Vec<WallPart>,
    /// Scratch buffer: what the decorator found on each of `walls`.
    decorations: Vec<Option<DecoratedWallId>>,
}

impl SolidColumns {
    pub fn new(width: usize) -> Self {
        let new_queue = |_| TileQueue {
            from_top: Vec::with_capacity(USUAL_MOST_BLOCKS),
            from_bottom: Vec::with_capacity(USUAL_MOST_BLOCKS),
        };
        Self {
            tiles: (0..width.div_ceil(TILE_WIDTH)).map(new_queue).collect(),
            walls: Vec::with_capacity(4 * width),
            decorations: Vec::with_capacity(4 * width),
        }
    }

    /// Adds a wall, and returns the index to pass with its columns.
    #[inline]
    pub fn add_wall(&mut self, wall: WallPart) -> u32 {
        self.walls.push(wall);
        self.walls.len() as u32 - 1
    }

    /// Adds columns that fill one part of the clip windows.
    #[inline(always)]
    pub fn push(&mut self, part: WindowPart, columns: ColumnBlock, wall: Option<u32>) {
        let tile = &mut self.tiles[usize::from(columns.left) / TILE_WIDTH];
        let is_from_bottom = matches!(part, WindowPart::Lower | WindowPart::Floor);
        let blocks = if is_from_bottom { &mut tile.from_bottom } else { &mut tile.from_top };
        blocks.push(QueuedBlock { columns, wall });
    }

    /// Yields each block, with its texels per map unit of height.
    pub fn blocks(&self) -> impl Iterator<Item = (&ColumnBlock, f64)> {
        let scale_of = |wall: u32| self.walls[wall as usize].placed.scale[1];
        self.tiles
            .iter()
            .flat_map(TileQueue::blocks)
            .map(move |block| (&block.columns, block.wall.map_or(1.0, scale_of)))
    }

    /// Draws all the columns, and empties the queue.
    pub fn draw(&mut self, context: &DrawContext<'_>, painter: &mut Painter, strip: &mut FrameStrip<'_>) {
        let Painter { rasterizer, decorator } = painter;
        self.decorations.clear();
        self.decorations.extend(self.walls.drain(..).map(|wall| decorator.add_wall(context, &wall)));
        for tile in &mut self.tiles {
            for block in tile.blocks() {
                let decoration = block.wall.and_then(|wall| self.decorations[wall as usize]);
                decorator.draw_columns(context, decoration, &block.columns, rasterizer);
            }
            rasterizer.copy_tile(strip, tile.blocks().map(|block| &block.columns));
            tile.from_top.clear();
            tile.from_bottom.clear();
        }
    }
}
