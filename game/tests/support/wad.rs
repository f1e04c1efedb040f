//! Writes small WADs, from the format's published description.

pub type Lump = (&'static str, Vec<u8>);

pub fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as i16).to_le_bytes()).collect()
}

fn long(value: usize) -> Vec<u8> {
    (value as u32).to_le_bytes().into()
}

pub fn name(text: &str) -> Vec<u8> {
    text.bytes().chain([0; 8]).take(8).collect()
}

/// A table of each part's offset from `base`, and then the parts.
fn indexed(base: usize, parts: &[Vec<u8>]) -> Vec<u8> {
    let offsets =
        parts.iter().scan(base + 4 * parts.len(), |at, part| Some(long(std::mem::replace(at, *at + part.len()))));
    offsets.flatten().chain(parts.concat()).collect()
}

pub fn wad(lumps: &[Lump]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (lump, bytes) in lumps {
        directory.extend([long(12 + body.len()), long(bytes.len()), name(lump)].concat());
        body.extend(bytes);
    }
    [b"PWAD".to_vec(), long(lumps.len()), long(12 + body.len()), body, directory].concat()
}

pub fn iwad(lumps: &[Lump]) -> Vec<u8> {
    [b"I", &wad(lumps)[1..]].concat()
}

/// A picture in Doom's patch format, anchored at the middle of its bottom edge, with a post for each pixel.
pub fn patch(width: i32, height: i32, pixel: impl Fn(i32, i32) -> Option<u8>) -> Vec<u8> {
    let column =
        |x| (0..height).filter_map(|y| Some([y as u8, 1, 0, pixel(x, y)?, 0])).flatten().chain([255]).collect();
    [shorts(&[width, height, width / 2, height]), indexed(8, &(0..width).map(column).collect::<Vec<_>>())].concat()
}

/// A name, a size, and patches as `[x, y, number]`.
pub type Texture<'a> = (&'a str, [i32; 2], &'a [[i32; 3]]);

pub fn textures(patch_names: &[&str], textures: &[Texture<'_>]) -> [Lump; 2] {
    let definition = |(texture, [width, height], patches): &Texture<'_>| {
        let placements = patches.iter().flat_map(|&[x, y, number]| shorts(&[x, y, number, 1, 0])).collect();
        [name(texture), shorts(&[0, 0, *width, *height, 0, 0, patches.len() as i32]), placements].concat()
    };
    [
        (
            "PNAMES",
            long(patch_names.len()).into_iter().chain(patch_names.iter().flat_map(|patch| name(patch))).collect(),
        ),
        ("TEXTURE1", [long(textures.len()), indexed(4, &textures.iter().map(definition).collect::<Vec<_>>())].concat()),
    ]
}

/// A palette of greys in which each index is its own level, and light tables that change nothing.
pub fn greys() -> [Lump; 2] {
    [
        ("PLAYPAL", (0..=255).flat_map(|level| [level; 3]).collect()),
        ("COLORMAP", (0..34).flat_map(|_| 0..=255).collect()),
    ]
}

/// A room 256 wide with the start at its middle, facing east, and a thing of type 9 ahead.
pub fn room(map: &'static str, wall: &str, flat: &str) -> [Lump; 6] {
    [
        (map, vec![]),
        ("THINGS", shorts(&[0, 0, 0, 1, 7, 100, 0, 0, 9, 7])),
        ("LINEDEFS", (0..4).flat_map(|line| shorts(&[line, (line + 1) % 4, 1, 0, 0, 0, -1])).collect()),
        ("SIDEDEFS", [shorts(&[0, 0]), name("-"), name("-"), name(wall), shorts(&[0])].concat()),
        ("VERTEXES", shorts(&[-128, -128, -128, 128, 128, 128, 128, -128])),
        ("SECTORS", [shorts(&[0, 128]), name(flat), name(flat), shorts(&[255, 0, 0])].concat()),
    ]
}

/// The lumps of a whole small game, whose walls have colour 50 and whose flats have colour 60.
pub fn base() -> Vec<Lump> {
    let art = [
        ("BRICKS", patch(8, 8, |_, _| Some(50))),
        ("F_START", vec![]),
        ("STONE", vec![60; 4096]),
        ("F_END", vec![]),
        ("S_START", vec![]),
        ("SPOSA0B0", patch(8, 8, |_, _| Some(70))),
        ("S_END", vec![]),
    ];
    [&greys()[..], &textures(&["BRICKS"], &[("STONE", [8, 8], &[[0, 0, 0]])]), &art, &room("MAP01", "STONE", "STONE")]
        .concat()
}
