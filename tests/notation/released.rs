//! The JSON of the first release: every key that it wrote is still written, with the same value.

use serde_json::Value;

use crate::support::*;

/// What a better search changes. Their types must stay.
const FREE: [&str; 3] = ["nodes", "proof", "shortest"];

/// What a better proof raises: the tight lower bound, and the family that it counts.
const RISING: [&str; 2] = ["fitting", "lower"];

fn assert_kept(old: &Value, new: &Value, case: &Value) {
    match old {
        Value::Object(keys) => keys.iter().for_each(|(key, old)| {
            let new = new
                .get(key)
                .unwrap_or_else(|| panic!("{key} is lost in {case}"));
            if FREE.contains(&&**key) {
                assert_eq!(
                    std::mem::discriminant(old),
                    std::mem::discriminant(new),
                    "{key} in {case}"
                );
            } else if RISING.contains(&&**key) && keys.contains_key("fitting") {
                let [old, new] = [old, new].map(|n| n.as_str().unwrap().parse::<u128>().unwrap());
                assert!(old <= new, "{key} in {case}");
            } else {
                assert_kept(old, new, case);
            }
        }),
        Value::Array(items) => {
            assert_eq!(items.len(), new.as_array().unwrap().len(), "{case}");
            (items.iter().zip(new.as_array().unwrap()))
                .for_each(|(old, new)| assert_kept(old, new, case));
        }
        _ => assert_eq!(old, new, "{case}"),
    }
}

#[test]
fn english_json_loses_no_key_and_changes_no_value() {
    for line in include_str!("released/3657878.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let args: Vec<_> = stored["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|arg| arg.as_str().unwrap())
            .collect();
        let now = feed(&args, stored["input"].as_str().unwrap());
        assert_eq!(now.code, stored["code"], "{args:?}");
        assert_kept(&stored["output"], &now.json().into(), &stored["args"]);
    }
}
