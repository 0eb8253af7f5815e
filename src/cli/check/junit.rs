//! `--junit`: the report that CI systems read.

use std::path::Path;
use std::time::Duration;

use junit_report::{ReportBuilder, TestCaseBuilder, TestSuite};

use super::Differences;
use crate::error::{Result, error};
use crate::text::files;

const SUITE: &str = "crossdrop check";
/// A test's diff is cut short near here.
const MAX_EXCERPT_BYTES: usize = 1 << 16;

pub struct Report(TestSuite);

/// XML has no way to write these two. Control characters have been escaped already.
fn writable(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn extend_excerpt(excerpt: &mut String, coloured: &str) {
    let room = MAX_EXCERPT_BYTES.saturating_sub(excerpt.len());
    excerpt.extend(anstream::adapter::strip_str(coloured).flat_map(str::chars).take(room));
}

impl Report {
    pub fn new() -> Self {
        Self(TestSuite::new(SUITE))
    }

    pub(super) fn add(&mut self, name: &str, time: Duration, outcome: &Result<Differences>) {
        let (name, time) = (&writable(name), time.try_into().unwrap_or_default());
        let mut case = match outcome {
            Ok(Differences { count: 0, .. }) => TestCaseBuilder::success(name, time),
            Ok(Differences { count, excerpt }) => {
                let mut case =
                    TestCaseBuilder::failure(name, time, "mismatch", &format!("{count} of its replies differ"));
                // The text goes into a CDATA section, which must be split where the text would end it.
                case.set_trace(&writable(excerpt).replace("]]>", "]]]]><![CDATA[>"));
                case
            }
            Err(cause) => TestCaseBuilder::error(name, time, &cause.code().to_string(), &writable(&cause.to_string())),
        };
        self.0.add_testcase(case.set_classname(SUITE).set_filepath(name).build());
    }

    pub fn save(self, path: &Path) -> Result<()> {
        let (report, mut xml) = (ReportBuilder::new().add_testsuite(self.0).build(), Vec::new());
        report.write_xml(&mut xml).map_err(|cause| error!(File, "cannot write {}: {cause}", files::name(path)))?;
        files::replace(files::here(), path, &xml)
    }
}
