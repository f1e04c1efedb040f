//! How a map looks where that differs from its plain sectors and lines. The simulation reads none of this.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapAppearance {}
