//! Makes a fuzzer of a [`Target`].

use std::fs;
use std::path::Path;

use targets::Target;

#[macro_export]
macro_rules! fuzz {
    ($target:path) => {
        libfuzzer_sys::fuzz_target!(init: $crate::sow(&$target, env!("CARGO_BIN_NAME")), |bytes: &[u8]| {
            ($target.run)(bytes);
        });
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
            $crate::mutate(&$target, buffer, length, most, seed)
        });
    };
}

/// Writes the seeds where cargo-fuzz keeps the corpus, before libFuzzer reads it.
pub fn sow(target: &Target, name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&folder).unwrap();
    for (index, seed) in (target.seeds)().iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// libFuzzer's own changes seldom leave a text well formed, so most are the target's.
pub fn mutate(target: &Target, buffer: &mut [u8], length: usize, most: usize, seed: u32) -> usize {
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed.into()), buffer[..length].to_vec());
    if length == 0 || random.u8(..3) == 0 {
        return libfuzzer_sys::fuzzer_mutate(buffer, length, most);
    }
    target.mutate(&mut bytes, &mut random);
    bytes.truncate(most);
    buffer[..bytes.len()].copy_from_slice(&bytes);
    bytes.len()
}
