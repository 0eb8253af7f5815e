//! `docs/replies.schema.json`, generated from the types of the replies.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::render::json::{Failure, Progress, Success};
use crate::board::Point;
use crate::game::{ByName, Large, Reply, Score, ToldScore};
use crate::search::Level;

/// The schema of a type whose JSON form is written by hand.
macro_rules! schema {
    ($type:ty $(, $parameter:ident $(: $bound:path)?)*; $name:expr, |$generator:pat_param| $schema:expr) => {
        impl<$($parameter $(: $bound)?),*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

schema!(Point; "Square", |_| json_schema!({"type": "array", "items": {"type": "integer", "minimum": 1}, "minItems": 2, "maxItems": 3}));
schema!(Score; "Score", |generator| ToldScore::json_schema(generator));
schema!(Level; "Level", |_| json_schema!({"anyOf": [{"type": "integer", "minimum": 1, "maximum": 10}, {"const": "random"}]}));
schema!(Large<T>, T; "LargeNumber", |_| json_schema!({"type": "string", "pattern": "^[0-9]+$"}));
schema!(ByName<N, T>, N, T: JsonSchema; format!("{}ByName", T::schema_name()), |generator| BTreeMap::<String, T>::json_schema(generator));

/// One line of Crossdrop's JSON replies. Later releases may add keys.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum ReplyLine<'a> {
    Success(Success<Reply>),
    Failure(Failure),
    Progress(Progress<'a>),
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<ReplyLine>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/replies.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(text.lines()), "run the tests with UPDATE_SCHEMA=1");
}
