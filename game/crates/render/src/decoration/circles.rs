//! A list of circles that can be searched quickly for those that touch a rectangle.

use raster::{BLOCK_WIDTH, Lanes, lanes_where, set_lanes};

use crate::rounding::at_least;

/// Every test allows for this much rounding error, in map units.
pub const TOLERANCE: f32 = 0.125;

/// A rectangle on a surface, in map units.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub centre: [f32; 2],
    pub half_size: [f32; 2],
}

#[derive(Clone, Copy, Default)]
struct CircleBlock {
    x: Lanes<f32>,
    y: Lanes<f32>,
    /// This is zero in a lane that holds no circle.
    squared_radius: Lanes<f32>,
}

pub struct Circles {
    blocks: Vec<CircleBlock>,
    count: usize,
}

impl Circles {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { blocks: Vec::with_capacity(capacity.div_ceil(BLOCK_WIDTH)), count: 0 }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, [x, y]: [f32; 2], radius: f32) {
        let lane = self.count % BLOCK_WIDTH;
        if lane == 0 {
            self.blocks.push(CircleBlock::default());
        }
        let block = &mut self.blocks[self.count / BLOCK_WIDTH];
        block.x[lane] = x;
        block.y[lane] = y;
        block.squared_radius[lane] = (radius + TOLERANCE).powi(2);
        self.count += 1;
    }

    /// Calls `visit` with the index of each circle that touches the rectangle, in order.
    #[inline(always)]
    pub fn for_each_touching(&self, Rectangle { centre, half_size }: Rectangle, mut visit: impl FnMut(usize)) {
        for (index, block) in self.blocks.iter().enumerate() {
            let touching = lanes_where(
                #[inline(always)]
                |lane| {
                    let x = at_least((block.x[lane] - centre[0]).abs() - half_size[0], 0.0);
                    let y = at_least((block.y[lane] - centre[1]).abs() - half_size[1], 0.0);
                    x * x + y * y < block.squared_radius[lane]
                },
            );
            for lane in set_lanes(touching) {
                visit(index * BLOCK_WIDTH + lane);
            }
        }
    }
}
