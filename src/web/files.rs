//! The page's files. They are no secret, so they need no token.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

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

pub async fn serve(State(folder): State<Option<PathBuf>>, uri: Uri) -> Response {
    let path = Path::new(uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html"));
    let kind = TYPES.iter().find(|(extension, _)| path.extension().is_some_and(|own| own == *extension));
    match kind.zip(read(folder.as_deref(), path)) {
        Some(((_, kind), bytes)) => ([(header::CONTENT_TYPE, *kind)], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such file.").into_response(),
    }
}

fn read(folder: Option<&Path>, path: &Path) -> Option<Cow<'static, [u8]>> {
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    match folder {
        Some(folder) if stays_inside => std::fs::read(folder.join(path)).ok().map(Cow::Owned),
        _ => PAGE.get_file(path).map(|file| file.contents().into()),
    }
}
