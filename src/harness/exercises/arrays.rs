//! Positions and their moves' values as NumPy's `.npz`, in the encoding of the learning environments.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::envs::{self, AnyEnv};
use crate::error::{Result, refuse};
use crate::game::Position;
use crate::game::batch::MoveValue;
use crate::platform::MEGABYTE;

const VERSION: u8 = 1;
/// The value of an illegal action. It is below every other, so `argmax` finds a best move.
const ILLEGAL: i8 = i8::MIN;
const MAX_MEGABYTES: usize = 2048;

pub struct Arrays {
    env: Arc<dyn AnyEnv>,
    observations: Vec<u8>,
    /// By position, then by action.
    values: Vec<i8>,
    players: Vec<u8>,
}

impl Arrays {
    pub fn new<P: Position>(start: &P, count: usize) -> Result<Self> {
        let env = envs::of(std::slice::from_ref(start));
        let most = (MAX_MEGABYTES / 2 * MEGABYTE) / (env.spaces().observation_bytes() + env.spaces().actions + 1) * 2;
        if count > most {
            refuse!(
                Limit,
                "{MAX_MEGABYTES} MB hold the arrays of {most} such positions; write several files, each with its --seed"
            );
        }
        Ok(Self { env, observations: Vec::new(), values: Vec::new(), players: Vec::new() })
    }

    pub fn push<P: Position>(&mut self, position: &P, values: &[MoveValue]) -> Result<()> {
        let spaces = self.env.spaces();
        let (mut observation, mut mask) = (vec![0; spaces.observation_bytes()], vec![0; spaces.actions]);
        self.env.view(position, position.mover(), &mut observation, &mut mask)?;
        let by_move: BTreeMap<_, _> = values.iter().map(|value| (value.played.word(), value.number() as i8)).collect();
        for (action, is_legal) in mask.into_iter().enumerate() {
            let played = if is_legal == 0 { None } else { self.env.move_of(position, action)? };
            self.values.push(played.map_or(ILLEGAL, |played| by_move[&played.word()]));
        }
        self.observations.extend(observation);
        self.players.push(position.mover() as u8);
        Ok(())
    }

    pub fn to_npz(&self) -> io::Result<Vec<u8>> {
        let (spaces, count) = (self.env.spaces(), self.players.len());
        let (mut archive, by_action) = (ZipWriter::new(Cursor::new(Vec::new())), [count, spaces.actions]);
        let mut add = |name: &str, kind: &str, shape: &[usize], bytes: &mut dyn Iterator<Item = u8>| {
            archive.start_file(format!("{name}.npy"), SimpleFileOptions::default())?;
            let mut out = io::BufWriter::new(&mut archive);
            out.write_all(&header(kind, shape))?;
            for byte in bytes {
                out.write_all(&[byte])?;
            }
            out.flush()
        };
        let rows = || self.values.chunks(spaces.actions).map(|row| (row, row.iter().copied().max().unwrap_or(ILLEGAL)));
        // The first name tells this kind of file from other archives.
        add("crossdrop", "i1", &[], &mut [VERSION].into_iter())?;
        add(
            "observation",
            "i1",
            &[&[count], &spaces.observation[..]].concat(),
            &mut self.observations.iter().copied(),
        )?;
        add("player", "i1", &[count], &mut self.players.iter().copied())?;
        add("mask", "b1", &by_action, &mut self.values.iter().map(|&value| (value != ILLEGAL).into()))?;
        add("values", "i1", &by_action, &mut self.values.iter().map(|value| value.cast_unsigned()))?;
        add("value", "i1", &[count], &mut rows().map(|(_, best)| best.cast_unsigned()))?;
        add(
            "best",
            "b1",
            &by_action,
            &mut rows().flat_map(|(row, best)| row.iter().map(move |&value| (value == best).into())),
        )?;
        Ok(archive.finish()?.into_inner())
    }
}

/// The start of a `.npy` file of version 1.0, which is padded to a multiple of 64 bytes.
fn header(kind: &str, shape: &[usize]) -> Vec<u8> {
    const BYTES: usize = 128;
    let shape: String = shape.iter().map(|side| format!("{side},")).collect();
    let fields = format!("{{'descr': '|{kind}', 'fortran_order': False, 'shape': ({shape})}}");
    [b"\x93NUMPY\x01\x00", &(BYTES as u16 - 10).to_le_bytes()[..], format!("{fields:0$}\n", BYTES - 11).as_bytes()]
        .concat()
}
