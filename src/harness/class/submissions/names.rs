//! What the name of a downloaded file says: whose it is, and which version.

const MAX_NAME_BYTES: usize = 150;

/// A name that Canvas or Moodle has put its student before.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tagged<'a> {
    pub student: String,
    /// Tells apart students of the same name.
    pub id: &'a str,
    pub is_canvas: bool,
    pub is_late: bool,
    /// Canvas numbers its uploads in order.
    pub upload: u64,
    /// The name that the student gave the file. Moodle's folders have none.
    pub original: &'a str,
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_PARTICIPANT_assignsubmission_file`, as a folder or before `_` and a file's name.
pub fn moodle(name: &str) -> Option<Tagged<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    let original = rest.split_once('_').map_or("", |(_, original)| original);
    Some(Tagged { student: student.into(), id, original, ..Tagged::default() })
}

/// `lastfirst[_LATE]_USER_UPLOAD_original`. A typed answer or a link has no upload, and a hidden student is `anon_CODE`.
pub fn canvas(name: &str) -> Option<Tagged<'_>> {
    let words: Vec<&str> = name.split('_').collect();
    let is_typed = |rest: &[&str]| matches!(rest, ["text.html" | "link.html"]);
    let is_id = |at: &usize| {
        let rest = &words[at + 1..];
        (is_number(words[*at]) || words[at - 1] == "anon") && (is_typed(rest) || (rest.len() > 1 && is_number(rest[0])))
    };
    let at = (1..words.len()).find(is_id)?;
    let (student, is_hidden) = (words[..at].iter().copied().filter(|word| *word != "LATE"), words[at - 1] == "anon");
    Some(Tagged {
        student: Vec::from_iter(student.chain(is_hidden.then_some(words[at]))).join("_"),
        id: words[at],
        is_canvas: !is_hidden,
        is_late: words[..at].contains(&"LATE"),
        upload: words[at + 1].parse().unwrap_or(0),
        original: name.splitn(at + 3, '_').last()?,
    })
}

/// A file's name without what Canvas (`-2`), a browser (` (2)`) or Notepad (`.txt`) added, and the added numbers.
pub fn unversioned(name: &str) -> (String, Vec<u64>) {
    let bare = name.rsplit_once('.').filter(|(rest, ending)| ending.eq_ignore_ascii_case("txt") && rest.contains('.'));
    let name = bare.map_or(name, |(rest, _)| rest);
    let Some((mut stem, ending)) = name.rsplit_once('.') else { return (name.into(), Vec::new()) };
    let mut version = Vec::new();
    while let Some((rest, number)) = stem.strip_suffix(')').map_or(stem.rsplit_once('-'), |stem| stem.rsplit_once('('))
        && let Ok(number) = number.parse()
    {
        stem = rest.trim_end();
        version.insert(0, number);
    }
    (format!("{stem}.{ending}"), version)
}

/// A name that any system takes for one ordinary file.
pub fn plain_name(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn downloads_name_their_students() {
        let told =
            |tagged: Option<Tagged>| tagged.map(|t| format!("{}|{}|{}|{}", t.student, t.id, t.is_late, t.original));
        assert_eq!(told(canvas("doejo_12_345_my_1_2_a.pl")).unwrap(), "doejo|12|false|my_1_2_a.pl");
        assert_eq!(told(canvas("de_la_o_LATE_12_345_a.pl")).unwrap(), "de_la_o|12|true|a.pl");
        assert_eq!(told(canvas("doejo_12_text.html")).unwrap(), "doejo|12|false|text.html");
        assert_eq!(told(canvas("LATE_anon_x9Kq2_345_a.pl")).unwrap(), "anon_x9Kq2|x9Kq2|true|a.pl");
        assert_eq!([canvas("notes_1.txt"), canvas("a_1_2"), canvas("_"), moodle("Jo Doe")], [None, None, None, None]);
        assert_eq!(told(moodle("Jo Doe_7_assignsubmission_file")).unwrap(), "Jo Doe|7|false|");
        assert_eq!(told(moodle("Jo Doe_7_assignsubmission_file_my_a.pl")).unwrap(), "Jo Doe|7|false|my_a.pl");
    }

    #[test]
    fn added_numbers_are_a_version() {
        assert_eq!(unversioned("Isola (2)-1.PL.txt"), ("Isola.PL".into(), vec![2, 1]));
        for name in ["part01.pl", "my-game.pl", "notes.txt", "Makefile"] {
            assert_eq!(unversioned(name), (name.into(), vec![]));
        }
    }
}
