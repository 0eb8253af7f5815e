//! From bytes to plain text.

/// UTF-8, or what a byte-order mark names, with every line ended by `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // Copying a Windows file in text mode doubles its carriage returns.
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes what word processors, PDFs and input methods do to a character. `None` if it is invisible.
pub fn plain_character(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' => '-',
        '\u{2018}' | '\u{2019}' | '`' | '\u{b4}' => '\'',
        '\u{201c}'..='\u{201e}' => '"',
        '\u{d7}' | '\u{2715}' | '\u{2717}' => 'x',
        '\u{b7}' | '\u{2022}' | '\u{3002}' => '.',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\n' | '\t' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}
