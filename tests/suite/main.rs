//! Tests from the outside: the library's public face and the real binary.

mod books;
mod cases;
mod command_line;
mod files;
mod golden;
mod guis;
mod limits;
mod live;
mod random_commands;
mod support;
mod terminal;
