//! Pictures as makers have them: JPEG, subfolders, scales, and a palette built from them.
