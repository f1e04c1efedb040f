//! Finds the frames of the WADs' animated textures. An animation is named by its ends, and has every texture that the
//! WADs list between them.

use std::collections::HashMap;

use world::rules::TextureCycle;
use world::{Rules, TextureName, TextureUse};

use crate::{FormatError, Library, fold_name};

const MAX_FRAMES: usize = 1024;
const MAX_WARNINGS: usize = 8;
const MAX_FRAMES_IN_ALL: usize = 32768;

#[derive(Clone, Copy)]
pub struct Cycle<'a> {
    pub names: &'a [String],
    pub ticks: u16,
}

/// One texture's place in an animation.
#[derive(Clone, Copy)]
pub struct CycleFrame {
    /// An index into [`Cycles::list`].
    pub cycle: usize,
    pub frame: usize,
}

#[derive(Default)]
pub struct Cycles<'a> {
    pub list: Vec<Cycle<'a>>,
    /// Indexed by `TextureUse`.
    frames: [HashMap<&'a str, CycleFrame>; 2],
    pub warnings: Vec<FormatError>,
}

impl<'a> Cycles<'a> {
    pub fn new(library: &'a Library, rules: &Rules) -> Self {
        const USES: [TextureUse; 2] = [TextureUse::Wall, TextureUse::Flat];
        let mut cycles = Self::default();
        let (records, place) = match library.animated_lump() {
            Some(list) => {
                cycles.warnings.extend(list.warning);
                (list.records, library.lumps["animated"].place())
            }
            // The rules list the last file's animations first, and here a later animation replaces an earlier one.
            None => {
                let both = |cycle: &TextureCycle| USES.map(|used_as| (used_as, cycle.clone()));
                (rules.texture_cycles.iter().rev().flat_map(both).collect(), "`animations` in the rules".into())
            }
        };
        let places = USES.map(|used_as| places_by_name(library.texture_order(used_as)));
        let mut frames_left = MAX_FRAMES_IN_ALL;
        for (used_as, TextureCycle { ends: [first, last], ticks }) in records {
            // A list has the animations of several base games, so names that no WAD has are usual.
            let places = &places[used_as as usize];
            let Some((firsts, lasts)) = places.get(first.as_str()).zip(places.get(last.as_str())) else { continue };
            let fault = match ends(firsts, lasts) {
                None => "its last frame comes before its first; swap them".into(),
                Some([start, end]) if end - start >= MAX_FRAMES.min(frames_left) => {
                    format!("it passes the limit of {MAX_FRAMES} frames, or of {MAX_FRAMES_IN_ALL} in all; shorten it")
                }
                Some([start, end]) => {
                    frames_left -= end + 1 - start;
                    cycles.add(used_as, Cycle { names: &library.texture_order(used_as)[start..=end], ticks });
                    continue;
                }
            };
            if cycles.warnings.len() < MAX_WARNINGS {
                let message = format!("the animation from {first:?} to {last:?} stays still, because {fault}");
                cycles.warnings.push(FormatError::new(&place, message));
            }
        }
        cycles
    }

    fn add(&mut self, used_as: TextureUse, cycle: Cycle<'a>) {
        for (frame, name) in cycle.names.iter().enumerate() {
            self.frames[used_as as usize].insert(name, CycleFrame { cycle: self.list.len(), frame });
        }
        self.list.push(cycle);
    }

    pub fn find(&self, texture: &TextureName) -> Option<CycleFrame> {
        self.frames[texture.used_as as usize].get(fold_name(&texture.name).as_str()).copied()
    }
}

/// Returns the places in a list at which each name is found, in order.
fn places_by_name(names: &[String]) -> HashMap<&str, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for (place, name) in names.iter().enumerate() {
        places.entry(name.as_str()).or_default().push(place);
    }
    places
}

/// Chooses among the places of an animation's ends: the latest first frame that has a last frame after it, and the
/// nearest such last frame. So a WAD that replaces only one end does not stretch the animation over other textures.
fn ends(firsts: &[usize], lasts: &[usize]) -> Option<[usize; 2]> {
    let latest = *lasts.last()?;
    let start = *firsts[..firsts.partition_point(|&first| first <= latest)].last()?;
    Some([start, lasts[lasts.partition_point(|&last| last < start)]])
}
