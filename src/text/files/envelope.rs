//! What the binary formats share: a magic word, a version byte, the body, and a CRC-32 of all that.

use crate::error::{Error, Result, error, refuse};

pub struct Envelope {
    pub magic: &'static [u8; 8],
    pub version: u8,
    /// What a message calls the file.
    pub noun: &'static str,
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &[self.version][..], body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The body of a sound file.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let Self { magic, version, noun } = *self;
        let Some(rest) = bytes.strip_prefix(magic) else { refuse!(File, "this is not a Crossdrop {noun}") };
        if let Some(found) = rest.first().filter(|&&found| found != version) {
            refuse!(File, "the {noun} has format version {found}, and this release reads version {version}");
        }
        let Some(([_, body @ ..], checksum)) = rest.split_last_chunk() else {
            return Err(self.damaged("it is cut short"));
        };
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(self.damaged("its checksum does not match"));
        }
        Ok(body)
    }

    pub fn damaged(&self, why: &str) -> Error {
        error!(File, "the {} is damaged: {why}", self.noun)
    }
}
