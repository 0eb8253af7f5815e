//! The engine as WebAssembly. `package/` holds the JavaScript that runs it in a worker.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use crate::connect4::book::Book;
use crate::game::{self, Setting};
use crate::platform::listen_to_host;
use crate::protocol::command::{Command, Dialect, Request};
use crate::protocol::{Executor, Out, messages};
use crate::search::Signal;

/// A table is paid for at once here, and phones have little to give.
const HASH_MB: usize = 64;

#[wasm_bindgen(raw_module = "./outlet.js")]
extern "C" {
    /// Takes whole lines of a reply.
    fn say(lines: &str);
    #[wasm_bindgen(js_name = wantsStop)]
    fn wants_stop() -> bool;
    /// Throws if the file cannot be had.
    fn fetch(name: &str) -> Vec<u8>;
}

#[wasm_bindgen]
pub struct Engine(Executor);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: Option<u64>) -> Result<Self, JsError> {
        // A panic would otherwise be a bare "unreachable".
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        listen_to_host(wants_stop, fetch);
        let mut engine = Self(messages::executor(seed));
        engine.set(Setting::HashMegabytes(HASH_MB))?;
        Ok(engine)
    }

    pub fn execute(&mut self, message: &str) {
        let (request, out) = (messages::request(message), Out(&|lines| say(&lines.to_string())));
        let result = self.0.execute(&request, &Signal::default(), out);
        self.0.close(&request, &result, out);
    }

    #[wasm_bindgen(js_name = useBook)]
    pub fn use_book(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.set(Setting::Book(Some(Arc::new(Book::from_bytes(bytes)?))))
    }

    fn set(&mut self, setting: Setting) -> Result<(), JsError> {
        let request = Request { command: Ok(Command::Engine(game::Request::Set(setting))), dialect: Dialect::Native };
        Ok(self.0.execute(&request, &Signal::default(), Out(&|_| ())).map(drop)?)
    }
}
