//! Entry points for the fuzzers in `tests/fuzz`. Whatever is accepted must also survive saving.

use crate::connect4::book::Book;
use crate::connect4::{self, file::Settings};
use crate::isola::{self, file::Format};
use crate::protocol::session::Intake;
use crate::text::decode;

/// The command parser, in every dialect.
pub fn command(bytes: &[u8]) {
    let mut intake = Intake::default();
    for line in String::from_utf8_lossy(bytes).lines().filter_map(|line| intake.line(line)) {
        assert!(line.request.command.err().is_none_or(|cause| !cause.to_string().contains(char::is_control)));
    }
}

/// Both games' FEN readers.
pub fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(game) = STANDARD.with(|standard| isola::fen::read(standard, &text, &[])) {
        assert_eq!(isola::fen::read(&game, &isola::fen::write(&game, true), &[]).unwrap().position(), game.position());
    }
    if let Ok(game) = connect4::fen::read(&text) {
        assert_eq!(connect4::fen::read(&connect4::fen::write(&game).unwrap()).unwrap().board(), game.board());
    }
}

/// Isola's loader.
pub fn isola_file(bytes: &[u8]) {
    if let Ok(game) = STANDARD.with(|standard| isola::file::read(standard, &decode(bytes))) {
        let format = [Format::Tuples, Format::Flat, Format::Rows, Format::Facts][bytes.len() % 4];
        assert_eq!(isola::file::read(&game, &isola::file::write(&game, format)).unwrap().position(), game.position());
    }
}

/// Connect Four's loader.
pub fn connect4_file(bytes: &[u8]) {
    if let Ok(game) = connect4::file::read(&decode(bytes), &Settings::default()) {
        let copy = connect4::file::read(&connect4::file::write(&game), &Settings::default()).unwrap();
        assert_eq!((copy.board(), copy.listed()), (game.board(), game.listed()));
        let _ = crate::game::History::new(game).replay(u64::MAX);
    }
}

/// The reader of game records.
pub fn record(bytes: &[u8]) {
    fn survives<R: crate::Rules>(bytes: &[u8]) {
        if let Ok(game) = crate::Game::<R>::read(bytes) {
            let copy = crate::Game::<R>::read(game.to_record()).unwrap();
            assert_eq!((copy.to_text(), copy.to_record()), (game.to_text(), game.to_record()));
        }
    }
    survives::<crate::IsolaRules>(bytes);
    survives::<crate::Connect4Rules>(bytes);
}

/// The book reader. A second try adds the right checksum, which no fuzzer would guess.
pub fn book(bytes: &[u8]) {
    for bytes in [bytes, &[bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()] {
        if let Ok(book) = Book::from_bytes(bytes) {
            assert_eq!(Book::from_bytes(&book.to_bytes()).as_ref(), Ok(&book));
            book.score(&connect4::Board::standard());
        }
    }
}

thread_local! {
    static STANDARD: isola::Game = isola::Game::standard();
}
