//! Pictures as makers have them: JPEG, subfolders, scales, and a palette built from them.

mod jpeg;
mod palette;
mod scales;
mod subfolders;
