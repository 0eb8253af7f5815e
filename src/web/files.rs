//! The page's files. They are no secret, so they need no token.

use std::borrow::Cow;
use std::path::{Component, Path};

use include_dir::{Dir, include_dir};

use super::http::{Answer, StatusCode};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// Only these kinds of file are served.
const TYPES: [(&str, &str); 7] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("json", "application/json"),
    ("webmanifest", "application/manifest+json"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
];

/// A `folder` stands in for the embedded page.
pub fn serve(folder: Option<&Path>, path: &str) -> Answer {
    let path = Path::new(path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html"));
    let kind = TYPES.iter().find(|(extension, _)| path.extension().is_some_and(|own| own == *extension));
    let found = |&(_, kind)| Some(Answer { status: StatusCode::OK, kind, body: read(folder, path)? });
    kind.and_then(found).unwrap_or_else(|| Answer::refusal(StatusCode::NOT_FOUND, "There is no such file."))
}

fn read(folder: Option<&Path>, path: &Path) -> Option<Cow<'static, [u8]>> {
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    match folder {
        Some(folder) if stays_inside => std::fs::read(folder.join(path)).ok().map(Cow::Owned),
        _ => PAGE.get_file(path).map(|file| file.contents().into()),
    }
}
