//! Converts the textures that are not in Doom's formats, and gives every texture its name in the WAD.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use codecs::picture::is_png_or_jpeg;
use pilaster_api::Palette;
use world::rules::TextureCycle;
use world::{Animation, MiddleFill, Picture, Rules, SKY_COLUMNS_PER_TURN, Surface, TextureName, TextureUse};

use super::resampling::{repeated, resized};
use crate::exchange::losses::Losses;
use crate::library::TextureSource;
use crate::wad::picture_writer::{self, TextureDefinition};
use crate::wad::{RawMap, WadArchive, colormap_lumps};
use crate::{FormatError, Library, PaletteMapper, Result, fold_name, without_accents};

const USES: [TextureUse; 2] = [TextureUse::Wall, TextureUse::Flat];
const FLAT_SIDE: usize = 64;
const SKY_HEIGHT: usize = 128;
/// Doom repeats a wall texture only at a power of two. A picture of another width is repeated to fill this width.
const WIDE_TEXTURE: usize = 2048;
const MAX_SIDE: f64 = 4096.0;
const MAX_FRAMES: usize = 100;
/// The limit on the pixels that are written. Each opening with a tiled texture may need a picture of its own.
const MAX_PIXELS: usize = 256 << 20;

/// A run of a texture's rows, which may be longer than the texture.
#[derive(Clone, Copy, PartialEq)]
pub struct Rows {
    pub first: i32,
    pub count: usize,
}

/// What must be done to a picture for the place where it is used.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Wall { scale: [f32; 2], rows: Option<Rows> },
    Sky,
}

impl Shape {
    pub const PLAIN: Self = Self::Wall { scale: [1.0; 2], rows: None };
}

/// The converted pictures, ready to be written.
#[derive(Default)]
pub struct OwnPictures {
    pub textures: Vec<TextureDefinition>,
    pub patches: Vec<(String, Vec<u8>)>,
    pub flats: Vec<(String, Vec<u8>)>,
    pub cycles: Vec<(TextureUse, TextureCycle)>,
    pub switches: Vec<[String; 2]>,
}

pub struct OwnArt<'a> {
    library: &'a Library,
    switches: &'a [[String; 2]],
    /// `None` if there is no base game, and so no palette.
    mapper: Option<PaletteMapper>,
    /// The pictures that may need converting, by folded name. Like the next two fields, it is indexed by `TextureUse`.
    pictures: [HashMap<String, Arc<Animation>>; 2],
    /// The folded names of the textures that the WAD uses as they are.
    pub kept_names: [BTreeSet<String>; 2],
    /// The folded names that a new texture must not get.
    taken_names: [HashSet<String>; 2],
    taken_lump_names: HashSet<String>,
    /// The folded names of the WADs' colormaps. On a wall, such a name does not mean a picture file of that name.
    colormap_names: HashSet<String>,
    /// The name in the WAD of each shape of a texture.
    names: HashMap<TextureName, Vec<(Shape, String)>>,
    pixels: usize,
    made: OwnPictures,
}

impl<'a> OwnArt<'a> {
    pub fn load(library: &'a Library, doom: &Library, records: &RawMap, rules: &'a Rules, place: &str) -> Result<Self> {
        let palette = doom.wad_colours.as_ref().map(|colours| colours.palette.clone());
        let wad_names = |used_as| [library, doom].into_iter().flat_map(move |own| own.texture_order(used_as)).cloned();
        let mut art = Self {
            library,
            switches: &rules.switches,
            mapper: palette.clone().map(PaletteMapper::new),
            pictures: Default::default(),
            kept_names: Default::default(),
            taken_names: USES.map(|used_as| wad_names(used_as).collect()),
            taken_lump_names: library.lumps.keys().chain(doom.lumps.keys()).cloned().collect(),
            colormap_names: colormap_lumps(library.wads()).into_keys().collect(),
            names: HashMap::new(),
            pixels: 0,
            made: OwnPictures::default(),
        };
        let wanted = art.textures_to_load(records);
        match palette {
            Some(palette) => art.load_pictures(&palette, wanted),
            None if records.doom_map.is_some() => {}
            None => {
                let message = "its art needs the palette of a base game; give doom2.wad or freedoom2.wad after the map";
                return Err(FormatError::new(place, message));
            }
        }
        Ok(art)
    }

    /// The textures that need converting, and those on walls that may need a picture of their own. This also reserves
    /// the names of the textures that no file has, since they stay as they are.
    fn textures_to_load(&mut self, records: &RawMap) -> HashSet<TextureName> {
        let mut used = vec![(TextureName { name: records.map.sky.clone(), used_as: TextureUse::Wall }, false)];
        for (sector, _) in &records.sectors {
            let flats = [sector.floor_surface, sector.ceiling_surface].into_iter().filter_map(Surface::texture);
            used.extend(flats.map(|id| (records.names.get(id).clone(), false)));
        }
        for linedef in &records.lines {
            for side in records.sides_of(linedef).into_iter().flatten() {
                let is_reshaped = linedef.middle == MiddleFill::Tiled || side.scale != [1.0; 2];
                let textures = [side.upper, side.middle, side.lower].into_iter().flatten();
                used.extend(textures.map(|id| (records.names.get(id).clone(), is_reshaped)));
            }
        }
        let mut wanted = HashSet::new();
        for (TextureName { name, used_as }, is_reshaped) in HashSet::<_>::from_iter(used) {
            let name = fold_name(&name);
            if self.library.texture(&name, used_as).is_none() {
                self.taken_names[used_as as usize].insert(name);
            } else if is_reshaped || self.needs_converting(&name, used_as) {
                wanted.extend(self.switched_to(&name).map(|name| TextureName { name, used_as }));
                wanted.insert(TextureName { name, used_as });
            }
        }
        wanted
    }

    fn load_pictures(&mut self, palette: &Palette, wanted: HashSet<TextureName>) {
        for used_as in USES {
            let mut names = Vec::from_iter(wanted.iter().filter(|texture| texture.used_as == used_as).cloned());
            names.sort_by(|a, b| a.name.cmp(&b.name));
            self.pictures[used_as as usize].extend(self.library.load_textures(palette, &names));
        }
    }

    fn needs_converting(&self, name: &str, used_as: TextureUse) -> bool {
        let is_in_dooms_format = match (self.library.texture(name, used_as), used_as) {
            (_, TextureUse::Wall) if self.colormap_names.contains(name) => true,
            (Some(TextureSource::Flat(lump)), TextureUse::Flat) => !is_png_or_jpeg(lump.bytes()),
            (Some(TextureSource::Composite(texture)), TextureUse::Wall) => {
                let patches = texture.parse().patches;
                let mut lumps = patches.iter().filter_map(|(patch, _)| self.library.lumps.get(&fold_name(patch)));
                !lumps.any(|lump| is_png_or_jpeg(lump.bytes()))
            }
            _ => false,
        };
        !is_in_dooms_format || self.library.texture_scale(name) != [1.0; 2]
    }

    /// The texture that a switch changes to.
    fn switched_to(&self, name: &str) -> Option<String> {
        self.switches.iter().find(|[off, _]| off == name).map(|[_, on]| on.clone())
    }

    fn wall_picture(&self, name: &str) -> Option<&Picture> {
        Some(self.pictures[TextureUse::Wall as usize].get(&fold_name(name))?.frame(0))
    }

    /// Whether a wall texture has no transparent pixel.
    pub fn is_solid(&self, name: &str) -> bool {
        self.wall_picture(name).is_some_and(|picture| !picture.opaque.contains(&false))
    }

    /// A wall texture's height in the WAD, on a side with this scale.
    pub fn height_of(&self, name: &str, scale: f32) -> Option<f64> {
        Some(size_in_wad(self.wall_picture(name)?, [scale; 2])[1] as f64)
    }

    /// A texture's name in the WAD. The texture is converted if that is needed, and has not been done yet.
    pub fn name_for(&mut self, name: &str, used_as: TextureUse, shape: Shape, losses: &mut Losses) -> String {
        let key = TextureName { name: name.to_owned(), used_as };
        if let Some((_, known)) = self.names.get(&key).into_iter().flatten().find(|(own, _)| *own == shape) {
            return known.clone();
        }
        let folded = fold_name(name);
        let is_reshaped = shape != Shape::PLAIN && shape != Shape::Sky;
        let animation = self.pictures[used_as as usize].get(&folded).cloned();
        let in_wad = match animation.filter(|_| is_reshaped || self.needs_converting(&folded, used_as)) {
            Some(animation) => self.convert(&folded, used_as, &animation, shape, losses),
            None => self.keep(name, used_as, losses),
        };
        self.names.entry(key).or_default().push((shape, in_wad.clone()));
        let is_converted_wall = used_as == TextureUse::Wall && self.needs_converting(&folded, used_as);
        if let Some(on) = self.switched_to(&folded).filter(|_| is_converted_wall) {
            let on = self.name_for(&on, used_as, shape, losses);
            self.made.switches.push([in_wad.clone(), on]);
        }
        in_wad
    }

    fn keep(&mut self, name: &str, used_as: TextureUse, losses: &mut Losses) -> String {
        let folded = fold_name(name);
        if self.mapper.is_some()
            && self.library.texture(&folded, used_as).is_some()
            && self.needs_converting(&folded, used_as)
        {
            losses.add_named("pictures that cannot be read", &folded);
        }
        if name.chars().count() > 8 || name.chars().any(|letter| u8::try_from(letter).is_err()) {
            losses.add_named("missing textures (give the WAD that has them, or ports may refuse the map)", &folded);
            return self.free_names(&folded, used_as, 1).remove(0);
        }
        self.kept_names[used_as as usize].insert(folded);
        name.to_ascii_uppercase()
    }

    /// Adds a picture for each frame, and returns the name of the first.
    fn convert(
        &mut self,
        name: &str,
        used_as: TextureUse,
        animation: &Animation,
        shape: Shape,
        losses: &mut Losses,
    ) -> String {
        let frames = animation.starting_at(0).into_timed_frames();
        let count = frames.len().min(MAX_FRAMES);
        if count < frames.len() {
            losses.add_named("animations that were cut to 100 frames", name);
        }
        let is_file = matches!(self.library.texture(name, used_as), Some(TextureSource::File(_)));
        let names = match shape {
            Shape::PLAIN if !is_file && count == 1 && name.len() <= 8 && name.is_ascii() => {
                vec![name.to_ascii_uppercase()]
            }
            _ => self.free_names(name, used_as, count),
        };
        for ((frame, _), frame_name) in frames.iter().zip(&names) {
            let Some(mapper) = self.mapper.as_mut().filter(|_| self.pixels < MAX_PIXELS) else {
                losses.add_named("the pictures past the limit of 256 Mi pixels", name);
                break;
            };
            if frame.scale != [1.0; 2] {
                losses.add_named("scaled textures that were resampled to one pixel for each map unit", name);
            }
            let picture = match (used_as, shape) {
                (TextureUse::Flat, _) => flat_picture(frame, mapper, name, losses),
                (_, Shape::Sky) => sky_picture(frame, is_file, mapper),
                (_, Shape::Wall { scale, rows }) => {
                    let picture = resized(frame, size_in_wad(frame, scale), mapper);
                    rows.map(|rows| repeated(&picture, [picture.width, rows.count], rows.first)).unwrap_or(picture)
                }
            };
            self.pixels += picture.indices.len();
            match used_as {
                TextureUse::Flat => self.made.flats.push((frame_name.clone(), picture.indices)),
                TextureUse::Wall => self.add_wall_texture(frame_name, &picture, name, losses),
            }
        }
        if count > 1 {
            let milliseconds = frames[count - 1].1 as f64 / count as f64;
            let ticks = (milliseconds * 0.035).round().max(1.0) as u16;
            let ends = [&names[0], &names[count - 1]].map(|name| fold_name(name));
            self.made.cycles.push((used_as, TextureCycle { ends, ticks }));
        }
        names[0].clone()
    }

    fn add_wall_texture(&mut self, name: &str, picture: &Picture, source: &str, losses: &mut Losses) {
        let mut number = self.made.patches.len();
        while !self.taken_lump_names.insert(format!("pp{number:06}")) {
            number += 1;
        }
        let patch = format!("PP{number:06}");
        let mut width = picture.width;
        if !width.is_power_of_two() {
            losses.add_named("textures that show a seam every 2048 units (their width is not a power of two)", source);
            width = width.next_power_of_two().max(WIDE_TEXTURE);
        }
        let patches = (0..width).step_by(picture.width).map(|left| (patch.clone(), [left as isize, 0])).collect();
        self.made.textures.push(TextureDefinition { name: name.to_owned(), size: [width, picture.height], patches });
        self.made.patches.push((patch, picture_writer::patch(picture)));
    }

    /// Finds unused names of up to eight letters for the frames of a texture. They are as like its own as they can be.
    fn free_names(&mut self, name: &str, used_as: TextureUse, count: usize) -> Vec<String> {
        let fits_whole = name.len() <= 8 && !name.starts_with('-');
        let is_kept = |letter: &char| letter.is_ascii_alphanumeric() || (fits_whole && "-_".contains(*letter));
        let letters = String::from_iter(without_accents(name).to_ascii_uppercase().chars().filter(is_kept));
        let letters = if letters.is_empty() { "TEXTURE" } else { &letters };
        let taken = &mut self.taken_names[used_as as usize];
        let mut attempt = 0;
        loop {
            let variant = if attempt == 0 { String::new() } else { format!("_{attempt}") };
            let frame_name = |frame: usize| {
                let suffix = if count > 1 { format!("{variant}{frame:02}") } else { variant.clone() };
                format!("{}{suffix}", &letters[..letters.len().min(8_usize.saturating_sub(suffix.len()))])
            };
            let names = Vec::from_iter((0..count).map(frame_name));
            // A flat is a lump, so its name must not be one that readers take for a marker or a part of a map.
            let is_special = |name: &str| {
                !WadArchive::can_be_marker(name)
                    || name.ends_with("_START")
                    || name.ends_with("_END")
                    || name.starts_with("F_SKY")
            };
            if names.iter().all(|name| !taken.contains(&fold_name(name)) && !is_special(name)) {
                taken.extend(names.iter().map(|name| fold_name(name)));
                return names;
            }
            attempt += 1;
        }
    }

    pub fn into_pictures(self) -> OwnPictures {
        self.made
    }
}

/// A picture's size with one pixel to a map unit, on a side with this scale.
fn size_in_wad(picture: &Picture, scale: [f32; 2]) -> [usize; 2] {
    let units = picture.size_in_units();
    [0, 1].map(|axis| (units[axis] / f64::from(scale[axis])).round().clamp(1.0, MAX_SIDE) as usize)
}

/// A flat is always 64 by 64. A picture that fits a whole number of times is repeated, and any other is resized.
fn flat_picture(picture: &Picture, mapper: &mut PaletteMapper, name: &str, losses: &mut Losses) -> Picture {
    let own_size = size_in_wad(picture, [1.0; 2]);
    let size = own_size.map(|side| side.next_power_of_two().min(FLAT_SIDE));
    if size != own_size {
        losses.add_named("flats that were resized to 64 by 64", name);
    }
    repeated(&resized(picture, size, mapper), [FLAT_SIDE; 2], 0)
}

/// Doom wraps its sky the other way round from a picture file.
fn sky_picture(picture: &Picture, is_file: bool, mapper: &mut PaletteMapper) -> Picture {
    let width = picture.width.next_power_of_two().min(SKY_COLUMNS_PER_TURN);
    let height = if picture.width > width { (picture.height * width).div_ceil(picture.width) } else { picture.height };
    let sky = repeated(&resized(picture, [width, height], mapper), [width, SKY_HEIGHT], 0);
    if is_file { sky.mirrored() } else { sky }
}
