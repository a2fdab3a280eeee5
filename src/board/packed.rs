//! The tiles as a pickle stores them: `ca[th]d.g`, with no rows and no separators.
//!
//! Each character is one tile, and a longer tile is in brackets. Unlike the reader for what people
//! type, this guesses nothing, so that reader can change without changing what is stored.

use super::{Board, Shape, Tile, TileWriter, check_shape};
use crate::{Deadline, Error, Result, memory};

impl Board {
    /// The tiles in the packed form.
    pub fn pack(&self, deadline: &Deadline) -> Result<String> {
        self.write("", "", 0, deadline)
    }

    /// The board of `shape` with these packed tiles, and no options.
    pub fn unpack(mut packed: &str, shape: Shape, deadline: &Deadline) -> Result<Self> {
        check_shape(shape)?;
        let misfit = || Error::Board("the tiles do not fit the shape".into());
        let mut writer = TileWriter::default();
        memory::grow(&mut writer.tiles.codes, packed.len().min(shape.0 * shape.1))?;
        for _ in 0..shape.0 * shape.1 {
            deadline.poll(4)?;
            let text;
            (text, packed) = match packed.chars().next().ok_or_else(misfit)? {
                '[' => packed[1..].split_once(']').ok_or_else(misfit)?,
                c => packed.split_at(c.len_utf8()),
            };
            writer.push(Tile::parse(text).map_err(Error::Board)?);
        }
        if packed.is_empty() { Ok(Self::new(writer.tiles, shape)) } else { Err(misfit()) }
    }
}
