use serde_json::{Value, json};

use crate::{Expect, Folder};

const APP: &str = "function scale(x) { return x * 2.5 + 1e999; }\nconsole.log('π is', scale(1));";

fn inspect(build_flags: &str) -> (Value, usize) {
    let folder = Folder::with(&[("app.js", APP)]);
    folder.mote(&format!("build app.js -o app.mote {build_flags}")).prints("");
    let json = folder.mote("inspect app.mote --json --code").succeeded().unwrap().output;
    (serde_json::from_str(&json).unwrap(), folder.read("app.mote").len())
}

#[test]
fn json_has_the_manifest_the_sizes_the_pools_and_the_code() {
    let (json, size) = inspect("--name sensor --memory 8k --storage 512");
    let manifest = json!({
        "name": "sensor", "version": "0.0.0", "engine": "js", "quota": 8192, "storage": 512,
        "capabilities": [], "parts": [], "natives": [],
    });
    assert_eq!(json["manifest"], manifest);
    let sections = json["sections"].as_object().unwrap().values();
    assert_eq!(sections.map(|size| size.as_u64().unwrap()).sum::<u64>(), size as u64);
    assert_eq!(json["size"], size);
    assert_ne!(json["sections"]["lines"], 0);
    assert!(json["strings"].as_array().unwrap().contains(&json!("π is")));
    assert_eq!(json["numbers"], json!([2.5, "Infinity"]));
    assert!(json["code"][0].as_str().unwrap().starts_with("function 0"));
}

#[test]
fn by_default_an_app_is_named_after_its_file_and_has_no_quota() {
    let (json, _) = inspect("--strip");
    assert_eq!(
        (&json["manifest"]["name"], &json["manifest"]["quota"]),
        (&json!("app"), &Value::Null)
    );
    assert_eq!(json["sections"]["lines"], 0);
}

#[test]
fn sizes_are_spelt_in_many_ways() {
    for (size, bytes) in [
        ("4096", 4096),
        ("8K", 8192),
        ("8KB", 8192),
        ("8KiB", 8192),
        ("64M", 64 << 20),
        ("1G", 1 << 30),
    ] {
        assert_eq!(inspect(&format!("--memory {size}")).0["manifest"]["quota"], bytes);
    }
}

#[test]
fn the_code_is_listed_on_request() {
    let folder = Folder::with_package(APP);
    let summary = folder.mote("inspect app.mote").succeeded().unwrap().output;
    for mention in ["name          app", "total", "\"π is\"", "2.5"] {
        assert!(summary.contains(mention), "{mention} is not in:\n{summary}");
    }
    let whole = folder.mote("inspect app.mote --code").succeeded().unwrap().output;
    let code = whole.strip_prefix(&summary).unwrap();
    assert!(code.contains("\"scale\": parameters 1") && code.contains("Return"), "{code}");
    folder.mote("inspect app.js").fails(3, &["not a Mote package"]);
}

#[test]
fn the_native_modules_that_a_package_needs_are_listed() {
    let folder =
        Folder::with_package("import { tune } from 'native:radio'; import 'native:led'; tune();");
    let output = folder.mote("inspect app.mote").output;
    assert!(output.contains("natives       led radio\n"), "{output}");
    folder.mote("run app.mote").fails(3, &["a native module that this runtime lacks: led"]);
}
