//! Reads and validates a plugin library's descriptor.

use crate::abi::{self, Descriptor, Entry, PILASTER_ABI_VERSION, read_sized};
use crate::plugin_types::Layer;

/// A loaded plugin's validated descriptor. The callbacks stay valid until the process ends.
#[derive(Clone)]
pub struct PluginCode {
    pub name: String,
    pub description: String,
    pub layer: Layer,
    pub order: i32,
    pub is_exclusive: bool,
    pub is_renderer: bool,
    /// A hash of the library's file, which tells a rebuild from a restart.
    pub library_hash: u64,
    pub(super) callbacks: Descriptor,
}

/// Whether `name` can be written as a bare (unquoted) key in config.toml.
pub fn is_valid_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}

impl PluginCode {
    /// # Safety
    /// `entry` must be a plugin's entry point, in a library that is never unloaded.
    pub unsafe fn from_entry(entry: Entry) -> Result<Self, String> {
        // SAFETY: every version of the ABI has this function, and a descriptor that starts with its size and version.
        let (descriptor, head) = unsafe {
            let descriptor = entry(PILASTER_ABI_VERSION);
            (descriptor, descriptor.cast::<[u32; 2]>().as_ref())
        };
        let wanted = format!("this Pilaster has version {PILASTER_ABI_VERSION}");
        match head {
            None => Err(format!("it declines this plugin ABI; {wanted}, so rebuild it with this SDK")),
            Some([_, PILASTER_ABI_VERSION]) => {
                // SAFETY: the descriptor has this ABI version, and zeroed fields are empty strings and absent
                // callbacks.
                Self::new(unsafe { read_sized(descriptor) }.ok_or("it has no descriptor")?)
            }
            Some([_, version]) => Err(format!(
                "it is built for plugin ABI version {version}, and {wanted}; \
                 rebuild it with this SDK, or update Pilaster"
            )),
        }
    }

    pub(crate) fn new(callbacks: Descriptor) -> Result<Self, String> {
        if (callbacks.size as usize) < std::mem::offset_of!(Descriptor, description) {
            return Err(format!("its `size` is {}; set it to sizeof(PilasterPlugin)", callbacks.size));
        }
        if callbacks.least_host_size as usize > size_of::<abi::Host>() {
            return Err(
                "it is built with a newer SDK than this game's; update Pilaster, or rebuild it with this SDK".into()
            );
        }
        let name = callbacks.name.lossy();
        let name = ["pilaster-", "pilaster_"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
        if !is_valid_name(name) {
            return Err(format!("it calls itself {name:?}; give it a name of letters, digits, - and _"));
        }
        Ok(Self {
            name: name.to_owned(),
            description: callbacks.description.lossy().into_owned(),
            layer: if callbacks.layer == abi::PILASTER_OVER_HUD { Layer::OverHud } else { Layer::UnderHud },
            order: callbacks.order,
            is_exclusive: callbacks.flags & abi::PILASTER_EXCLUSIVE != 0,
            is_renderer: callbacks.render_world.is_some(),
            library_hash: 0,
            callbacks,
        })
    }
}
