//! Sprites and see-through walls, drawn over the solid world from back to front.
//!
//! Each face that narrowed a window is remembered with the window it left. In each column, a sprite
//! is clipped to the window of the last face in front of it.

use pilaster_api::host::SOLID;
use raster::{Blit, Brush, Column};
use world::Edge;

use crate::billboard::Billboard;
use crate::clip::Clip;
use crate::depth;
use crate::lighting::{UNLIT, shimmer};
use crate::painter::{Sheet, Stage};
use crate::rounding::{row, rows_within};
use crate::view::{Columns, View};
use crate::wall::{Projection, Skin};

/// A face that may hide sprites, in a run of columns.
struct Screen {
    edge: Edge,
    projection: Projection,
    columns: Columns,
    /// Where its windows begin in `Foreground::windows`; `None` for a solid wall.
    windows: Option<usize>,
}

/// The middle texture of an opening.
struct SeeThrough {
    screen: usize,
    skin: Skin,
    /// Its top and bottom, above the eye.
    heights: [f64; 2],
    /// Where its columns' flags begin in `Foreground::undrawn`.
    flags: usize,
}

/// How much of a sprite faces may hide.
#[derive(PartialEq, Eq)]
enum Cover {
    None,
    Some,
    All,
}

pub struct Foreground {
    /// Within any one column, nearest first.
    screens: Vec<Screen>,
    windows: Vec<[u16; 2]>,
    see_through: Vec<SeeThrough>,
    undrawn: Vec<bool>,
    billboards: Vec<Billboard>,
    /// Scratch: by frame column, the rows left to the sprite in hand.
    sprite_windows: Vec<[u16; 2]>,
    batch: Vec<Column>,
}

impl Foreground {
    pub fn new(view: &View, columns: usize) -> Self {
        Self {
            screens: Vec::with_capacity(4 * columns),
            windows: Vec::with_capacity(64 * columns),
            see_through: Vec::with_capacity(columns),
            undrawn: Vec::with_capacity(16 * columns),
            billboards: Vec::new(),
            sprite_windows: vec![[0; 2]; view.width],
            batch: Vec::with_capacity(columns),
        }
    }

    pub fn add_wall(&mut self, edge: Edge, projection: Projection, columns: Columns) {
        self.screens.push(Screen { edge, projection, columns, windows: None });
    }

    pub fn add_opening(
        &mut self,
        edge: Edge,
        projection: Projection,
        columns: Columns,
        clip: &Clip,
        middle: Option<(Skin, [f64; 2])>,
    ) {
        if let Some((skin, heights)) = middle {
            self.see_through.push(SeeThrough { screen: self.screens.len(), skin, heights, flags: self.undrawn.len() });
            self.undrawn.resize(self.undrawn.len() + columns.len(), true);
        }
        self.screens.push(Screen { edge, projection, columns: columns.clone(), windows: Some(self.windows.len()) });
        let windows = clip.top[columns.clone()].iter().zip(&clip.bottom[columns]);
        self.windows.extend(windows.map(|(&top, &bottom)| [row(top), row(bottom)]));
    }

    /// Draws the scene's sprites with all that was added, and forgets it.
    pub fn draw(&mut self, stage: &Stage<'_>, brush: &mut Brush, sheet: &mut Sheet<'_>) {
        let mut billboards = std::mem::take(&mut self.billboards);
        Billboard::gather(stage, sheet.strip.columns(), &mut billboards);
        for billboard in billboards.drain(..) {
            // Even a hidden sprite takes its turn, or what it brings forward would depend on the strip.
            self.draw_see_through(stage, Some(&billboard), brush, sheet);
            let Some(mut blit) = billboard.blit(stage) else { continue };
            match self.clip_sprite(&stage.view, &billboard) {
                Cover::None => {}
                Cover::Some => blit.windows = Some(&self.sprite_windows),
                Cover::All => continue,
            }
            if billboard.is_shadow {
                let (colours, milliseconds) = (&stage.materials.colours, stage.scene.milliseconds);
                let blit = Blit { light: UNLIT, ..blit };
                brush.translucent_blit(&mut sheet.strip, &blit, |texel| shimmer(colours, texel, milliseconds));
            } else if billboard.opacity < SOLID {
                brush.translucent_blit(&mut sheet.strip, &blit, stage.materials.colours.veils(billboard.opacity));
            } else {
                brush.blit(&mut sheet.strip, &blit);
                if let Some(depths) = &mut sheet.depths {
                    brush.blit_depth(depths, &blit, depth::stored(billboard.depth));
                }
            }
        }
        self.draw_see_through(stage, None, brush, sheet);
        self.billboards = billboards;
        self.screens.clear();
        self.windows.clear();
        self.see_through.clear();
        self.undrawn.clear();
    }

    /// Works out the sprite's windows, if anything is in front of it.
    fn clip_sprite(&mut self, view: &View, sprite: &Billboard) -> Cover {
        let (mut cover, mut unhidden) = (Cover::None, sprite.columns.len());
        for screen in &self.screens {
            let Some(hidden) = screen.columns_in_front(sprite).filter(|_| screen.may_hide(view, sprite)) else {
                continue;
            };
            if std::mem::replace(&mut cover, Cover::Some) == Cover::None {
                self.sprite_windows[sprite.columns.clone()].fill([0, view.height as u16]);
            }
            let left = &mut self.sprite_windows[hidden.clone()];
            match screen.windows {
                Some(first) => {
                    left.copy_from_slice(&self.windows[first + hidden.start - screen.columns.start..][..hidden.len()])
                }
                None => left.fill([0, 0]),
            }
            unhidden -= left.iter().filter(|[top, bottom]| top >= bottom).count();
            if unhidden == 0 {
                return Cover::All;
            }
        }
        cover
    }

    /// Draws the undrawn columns of see-through walls behind a sprite, or with none, all of them.
    fn draw_see_through(
        &mut self,
        stage: &Stage<'_>,
        sprite: Option<&Billboard>,
        brush: &mut Brush,
        sheet: &mut Sheet<'_>,
    ) {
        let view = &stage.view;
        for wall in self.see_through.iter().rev() {
            let screen = &self.screens[wall.screen];
            let columns = overlap(&screen.columns, sprite.map_or(&screen.columns, |sprite| &sprite.columns));
            let is_all_in_front =
                || sprite.and_then(|sprite| screen.columns_in_front(sprite)).as_ref() == Some(&columns);
            let Some(windows) = screen.windows.filter(|_| !columns.is_empty() && !is_all_in_front()) else { continue };
            let texture = stage.materials.texture(wall.skin.paint);
            self.batch.clear();
            for x in columns.filter(|&x| sprite.is_none_or(|sprite| !screen.is_nearer(x, sprite))) {
                let index = x - screen.columns.start;
                if std::mem::take(&mut self.undrawn[wall.flags + index]) {
                    let scale = view.focal[1] * screen.projection.inverse_depth(x);
                    let edges = wall.heights.map(|height| view.horizon - height * scale);
                    if let Some([top, bottom]) = rows_within(edges, self.windows[windows + index]) {
                        self.batch.push(wall.skin.column(view, texture, x, top, bottom));
                    }
                }
            }
            brush.masked_columns(&mut sheet.strip, &stage.materials.paints, &self.batch);
            if let Some(depths) = &mut sheet.depths {
                brush
                    .masked_depths(depths, &stage.materials.paints, &self.batch, |column| depth::of_wall(view, column));
            }
        }
    }
}

impl Screen {
    /// A sprite is flat and turns to the eye, so its edge may poke into a wall that it stands
    /// beside. That wall must not cut it.
    fn may_hide(&self, view: &View, sprite: &Billboard) -> bool {
        self.edge.side(sprite.at) < 0
            || [self.edge.start, self.edge.end].iter().all(|&end| view.ahead_and_right(end)[0] < sprite.depth)
    }

    /// Depth changes one way along a face, so they are one run, which reaches an end of the columns that both have.
    #[inline]
    fn columns_in_front(&self, sprite: &Billboard) -> Option<Columns> {
        let shared = Some(overlap(&self.columns, &sprite.columns)).filter(|shared| !shared.is_empty())?;
        let is_nearer = |x: &usize| self.is_nearer(*x, sprite);
        match (is_nearer(&shared.start), is_nearer(&(shared.end - 1))) {
            (false, false) => None,
            (true, true) => Some(shared),
            (true, false) => Some(shared.start..shared.start + shared.take_while(is_nearer).count()),
            (false, true) => Some(shared.end - shared.clone().rev().take_while(is_nearer).count()..shared.end),
        }
    }

    #[inline]
    fn is_nearer(&self, x: usize, sprite: &Billboard) -> bool {
        self.projection.inverse_depth(x) * sprite.depth > 1.0
    }
}

fn overlap(a: &Columns, b: &Columns) -> Columns {
    a.start.max(b.start)..a.end.min(b.end)
}
