//! `pilaster import` and `pilaster export`.
