//! Tests from the outside: the library's public face and the real binary.

mod books;
mod cases;
mod check;
mod command_line;
mod conformance;
mod exercises;
mod files;
mod foreign;
mod game_texts;
mod golden;
mod guis;
mod json;
mod levels;
mod limits;
mod live;
mod marking;
mod oracles;
mod proofs;
mod random_commands;
mod records;
mod review_command;
mod saving;
mod support;
mod terminal;
mod tournaments;
mod web;
