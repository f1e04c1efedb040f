//! Changes the sizes of pictures.

use world::Picture;

use crate::PaletteMapper;

/// Stretches or shrinks a picture. Each new pixel has the average colour of the pixels that it covers.
pub fn resized(picture: &Picture, [width, height]: [usize; 2], mapper: &mut PaletteMapper) -> Picture {
    if [picture.width, picture.height] == [width, height] {
        return picture.clone();
    }
    let colours = *mapper.palette().colours();
    let covered = |at: usize, new_size: usize, old_size: usize| {
        let first = at * old_size / new_size;
        first..((at + 1) * old_size / new_size).max(first + 1)
    };
    let mut new = Picture::empty(width, height, mapper.index([0; 3]));
    for index in 0..width * height {
        let columns = covered(index % width, width, picture.width);
        let rows = covered(index / width, height, picture.height);
        let area = columns.len() * rows.len();
        let mut sum = [0; 3];
        let mut count = 0;
        for old in rows.flat_map(|y| columns.clone().map(move |x| y * picture.width + x)) {
            if picture.opaque[old] {
                let colour = colours[usize::from(picture.indices[old])];
                sum = [0, 1, 2].map(|channel| sum[channel] + usize::from(colour[channel]));
                count += 1;
            }
        }
        if 2 * count >= area {
            new.indices[index] = mapper.index(sum.map(|channel| (channel / count) as u8));
            new.opaque[index] = true;
        }
    }
    new
}

/// Fills a size with repeats of a picture. `first_row` is the picture's row that comes at the top.
pub fn repeated(picture: &Picture, [width, height]: [usize; 2], first_row: i32) -> Picture {
    let first_row = first_row.rem_euclid(picture.height as i32) as usize;
    let old = |x: usize, y: usize| (y + first_row) % picture.height * picture.width + x % picture.width;
    let mut new = Picture::from_fn(width, height, |x, y| picture.indices[old(x, y)]);
    for (index, opaque) in new.opaque.iter_mut().enumerate() {
        *opaque = picture.opaque[old(index % width, index / width)];
    }
    new
}
