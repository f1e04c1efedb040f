//! Deep water, light transfers, translucent lines, colormaps, skies, scrolling and animations.
