//! The capacity of a simulated device.

use crate::error::{Error, Result};

const MAX_TILES: usize = 65_536;

/// How many tiles a simulated device has, and how much memory each. The default is 4 tiles of
/// 256 MiB. Host memory is taken only as far as a program uses it.
///
/// ```
/// use tensorcase::DeviceSpec;
///
/// assert_eq!(DeviceSpec::preset("ipu-mk2"), Some(DeviceSpec::new(1472, 624 << 10)?));
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeviceSpec {
    tiles: usize,
    tile_memory: usize,
}

impl Default for DeviceSpec {
    fn default() -> Self {
        Self { tiles: 4, tile_memory: 256 << 20 }
    }
}

impl DeviceSpec {
    pub(crate) const PRESETS: [&str; 2] = ["ipu-mk1", "ipu-mk2"];

    /// A device of 1 to 65,536 tiles, each with `tile_memory` bytes.
    pub fn new(tiles: usize, tile_memory: usize) -> Result<Self> {
        if !(1..=MAX_TILES).contains(&tiles) {
            return Err(Error::invalid(format!(
                "a device has 1 to {MAX_TILES} tiles, not {tiles}"
            )));
        } else if tile_memory == 0 {
            return Err(Error::invalid("a tile needs at least one byte of memory"));
        }
        Ok(Self { tiles, tile_memory })
    }

    /// For a program that must not fail for want of room, however large its model.
    pub(crate) fn roomy(tiles: usize) -> Self {
        Self { tiles, tile_memory: 1 << 31 }
    }

    /// `ipu-mk1` (1,216 tiles of 256 KiB) or `ipu-mk2` (1,472 tiles of 624 KiB).
    pub fn preset(name: &str) -> Option<Self> {
        match name {
            "ipu-mk1" => Some(Self { tiles: 1216, tile_memory: 256 << 10 }),
            "ipu-mk2" => Some(Self { tiles: 1472, tile_memory: 624 << 10 }),
            _ => None,
        }
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.tiles
    }

    /// The bytes of memory on each tile.
    pub fn tile_memory(&self) -> usize {
        self.tile_memory
    }
}
