//! Keeps decoded sound effects, so that a new map or a reload decodes only the files that have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use formats::{File, Library, decode_sound, fold_name};
use world::SoundSamples;

/// The most memory that the decoded effects take together. It holds about 100 minutes at 44,100 samples a second.
const MAX_DECODED_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct EffectCache {
    /// Keyed by folded name.
    effects: BTreeMap<String, CachedEffect>,
}

struct CachedEffect {
    file: File,
    /// `None` if the file could not be decoded.
    samples: Option<Arc<SoundSamples>>,
}

impl EffectCache {
    /// Returns a sound, or `None` if it is missing or bad. A bad file adds a warning the first time.
    pub fn get(&mut self, library: &Library, name: &str, warnings: &mut Vec<String>) -> Option<Arc<SoundSamples>> {
        let file = library.sound(name)?;
        let name = fold_name(name);
        if let Some(cached) = self.effects.get(&name).filter(|cached| cached.file.bytes == file.bytes) {
            return cached.samples.clone();
        }
        self.effects.remove(&name);
        let samples = self.decode(&file).map_err(|warning| warnings.push(warning)).ok();
        self.effects.insert(name, CachedEffect { file, samples: samples.clone() });
        samples
    }

    fn decode(&self, file: &File) -> Result<Arc<SoundSamples>, String> {
        let decoded = self.effects.values().filter_map(|cached| cached.samples.as_ref());
        if decoded.map(|sound| size_of_val(&sound.samples[..])).sum::<usize>() >= MAX_DECODED_BYTES {
            let limit = MAX_DECODED_BYTES >> 30;
            return Err(format!(
                "{}: the decoded sound effects pass the limit of {limit} GiB; shorten some",
                file.name
            ));
        }
        decode_sound(file).map(Arc::new).map_err(|error| error.to_string())
    }
}
