//! The methods of a [`Game`] that read or write the protocol's text.

use std::fmt;

use super::{parse, record, source};
use crate::connect4::file::Settings;
use crate::error::{Error, refuse};
use crate::game::{Connect4, Game, Options, Position, Rules};
use crate::text::decode;
use crate::text::files::MAX_BOARD_BYTES;

impl<R: Rules> fmt::Debug for Game<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Game").field(&self.to_record()).finish()
    }
}

impl<R: Rules> Game<R> {
    /// Reads the contents of a board file or a record, in any spelling that `load` takes.
    ///
    /// ```
    /// use crossdrop::Connect4;
    ///
    /// assert_eq!(Connect4::read("[x,-,-,-,x].\n[x,1,2,-,x].\n[x,x,x,x,x].")?.size(), [3, 2]);
    /// assert_eq!(Connect4::read("[x,-,x].\n[x,?,x].\n[x,x,x].").unwrap_err().line(), Some(2));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn read(contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::read_with(contents.as_ref(), &Settings::default())
    }

    pub(crate) fn read_with(bytes: &[u8], settings: &Settings) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_BOARD_BYTES {
            refuse!(Limit, "the text is longer than {MAX_BOARD_BYTES} bytes");
        }
        let mut game = Self::default();
        game.load(&source::source(R::Position::KIND, &decode(bytes), settings)?).map(|()| game)
    }

    /// The whole game as a record, with its side lines and comments.
    ///
    /// ```
    /// let record = crossdrop::Connect4::from_moves("4453")?.to_record();
    /// assert_eq!(crossdrop::Connect4::read(record)?.moves(), [4, 4, 5, 3]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn to_record(&self) -> String {
        record::write(R::Position::KIND, &self.record_edits(&Options::default()), &[])
    }

    /// A legal move from any spelling that the protocol takes.
    ///
    /// ```
    /// let game = crossdrop::Isola::default();
    /// assert_eq!(game.parse_move("d1e2,e2d6")?.to_string(), "5 2 cross 4 6");
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<R::Move, Error> {
        let legal = self.position().check(&parse::lone_move(R::Position::KIND, text)?)?;
        Ok(R::spelt(self.position().named(legal)))
    }
}

impl Connect4 {
    /// As [`Self::read`], with the keys of `c4 load`.
    ///
    /// ```
    /// let game = crossdrop::Connect4::read_with_keys("[0,0,0,0,0,0,1,2]", "size=4x2 layout=rows players=3")?;
    /// assert_eq!((game.size(), game.players()), (vec![4, 2], 3));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn read_with_keys(contents: impl AsRef<[u8]>, keys: &str) -> Result<Self, Error> {
        Self::read_with(contents.as_ref(), &parse::load_settings(keys)?)
    }
}
