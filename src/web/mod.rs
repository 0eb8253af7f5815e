//! The loopback server, and the page that it embeds.
