//! `--junit`: the report that CI systems read.

use std::io;
use std::path::Path;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::error::{Error, Result, error, one_line};
use crate::text::files::{self, Kind};

pub enum Verdict<'a> {
    Passed,
    Failed {
        message: &'a str,
        text: &'a str,
    },
    /// The test could not be run to its end.
    Broken(&'a Error),
}

struct Test {
    name: String,
    time: Duration,
    fault: Option<Fault>,
}

struct Fault {
    tag: &'static str,
    kind: String,
    message: String,
    text: String,
}

pub struct Report<'a> {
    suite: &'a str,
    path: Option<&'a Path>,
    tests: Vec<Test>,
}

/// XML has no way to write control characters, or the two that are replaced here.
fn writable(text: &str) -> String {
    text.split('\n').map(one_line).collect::<Vec<_>>().join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl<'a> Report<'a> {
    /// Refuses a file that must stay. An earlier report is replaced at once by one that fails, so that a run which is
    /// cut short cannot be taken for the one before it. Without a path nothing is written.
    pub fn begin(suite: &'a str, path: Option<&'a Path>) -> Result<Self> {
        let empty = || Self { suite, path, tests: Vec::new() };
        path.map_or(Ok(()), |path| files::check_writable(path, &Kind::JunitReport))?;
        if path.is_some_and(Path::exists) {
            let mut unfinished = empty();
            unfinished.add(suite, Duration::ZERO, Verdict::Broken(&error!(State, "the run did not finish")));
            unfinished.save()?;
        }
        Ok(empty())
    }

    pub fn add(&mut self, name: &str, time: Duration, verdict: Verdict) {
        let fault = |tag, kind, message, text| Fault { tag, kind, message: writable(message), text: writable(text) };
        let fault = match verdict {
            Verdict::Passed => None,
            Verdict::Failed { message, text } => Some(fault("failure", "mismatch".into(), message, text)),
            Verdict::Broken(cause) => Some(fault("error", cause.code().to_string(), &cause.to_string(), "")),
        };
        self.tests.push(Test { name: writable(name), time, fault });
    }

    pub fn save(self) -> Result<()> {
        let Some(path) = self.path else { return Ok(()) };
        let mut xml = Writer::new(Vec::new());
        self.write(&mut xml).map_err(|cause| files::cannot("write", path, &cause))?;
        files::replace(files::here(), path, &xml.into_inner())
    }

    fn write(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let count = |tag| self.tests.iter().flat_map(|test| &test.fault).filter(|fault| fault.tag == tag).count();
        let [tests, failures, errors] = [self.tests.len(), count("failure"), count("error")].map(|n| n.to_string());
        let time = self.tests.iter().map(|test| test.time).sum::<Duration>().as_secs_f64().to_string();
        let figures = [("tests", &*tests), ("failures", &failures), ("errors", &errors), ("time", &time)];
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("utf-8"), None)))?;
        let suites = xml.create_element("testsuites").write_inner_content(|xml| {
            let suite = xml.create_element("testsuite").with_attribute(("name", self.suite)).with_attributes(figures);
            suite.write_inner_content(|xml| self.tests.iter().try_for_each(|test| test.write(self.suite, xml)))?;
            Ok(())
        });
        suites.map(drop)
    }
}

impl Test {
    fn write(&self, suite: &str, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let time = self.time.as_secs_f64().to_string();
        let facts = [("name", &*self.name), ("classname", suite), ("file", &self.name), ("time", &time)];
        let case = xml.create_element("testcase").with_attributes(facts).write_inner_content(|xml| {
            let Some(Fault { tag, kind, message, text }) = &self.fault else { return Ok(()) };
            let fault = xml.create_element(*tag).with_attributes([("type", &**kind), ("message", message)]);
            fault.write_text_content(BytesText::new(text)).map(drop)
        });
        case.map(drop)
    }
}
