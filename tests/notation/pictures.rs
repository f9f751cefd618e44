//! SVG and HTML, the latter in a browser.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const MARKUP: &str = "<script>document.title='run'</script> & \"題\"";

/// What `check` writes for `option`, given a diagram with markup for its title.
fn picture(folder: &Path, option: &str, position: &str) -> String {
    let path = folder.join("picture");
    feed(
        &["check", option, path.to_str().unwrap()],
        format!("{MARKUP}\n{}", bod(position)),
    );
    fs::read_to_string(path).unwrap()
}

#[test]
fn an_image_has_the_pieces_and_the_marks() {
    let folder = tempfile::tempdir().unwrap();
    let image = picture(folder.path(), "--svg", TWO_KNIGHTS);
    // Four pieces on the board, and seven kinds in gote's hand.
    assert_eq!(image.matches("<use ").count(), 4 + 7);
    assert_eq!(image.matches("class=\"fault\"").count(), 3);
    assert!(image.contains(">桂<") && image.contains(">18<"));
    assert!(image.contains("&lt;script&gt;") && !image.contains("<script"));

    let image = picture(folder.path(), "--svg", AFTER_7G7F);
    assert_eq!(image.matches("class=\"moved\"").count(), 2);
    assert!(image.contains("7g7f") && !image.contains("class=\"fault\""));
}

/// Presses buttons and keys, and leaves what it saw after each in the page.
const DRIVER: &str = r#"<script>
const seen = [document.title];
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const click = (selector) => document.querySelector(selector).click();
for (const act of [() => click("[id=next]"), () => press("ArrowRight"), () => press("ArrowLeft"),
  () => press("End"), () => press("ArrowRight"), () => click("[id=first]"), () => click("li + li")]) {
  act();
  const frames = [...document.querySelectorAll(".frame")];
  const shown = frames.flatMap((frame, index) => getComputedStyle(frame).display === "none" ? [] : [index]);
  seen.push(`${shown}=${document.querySelector("[id=sfen]").textContent}`);
}
document.body.textContent = ["", ...seen.map(encodeURIComponent), ""].join("@@");
</script>"#;

fn drive(folder: &Path, page: &str) -> Option<Vec<String>> {
    let path = folder.join("page.html");
    fs::write(&path, page.replace("</body>", &format!("{DRIVER}</body>"))).unwrap();
    let is_root = Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
            "--dump-dom",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            folder.join("profile").display()
        ))
        .arg(&path)
        .output()
        .ok()?;
    let dom = String::from_utf8(output.stdout).unwrap();
    let parts: Vec<_> = dom.split("@@").collect();
    assert_eq!(
        parts.len(),
        10,
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let plain = |part: &&str| {
        part.replace("%3D", "=")
            .replace("%2F", "/")
            .replace("%20", " ")
            .replace("%2B", "+")
    };
    Some(parts[1..9].iter().map(plain).collect())
}

#[test]
fn a_page_steps_through_a_proof_or_a_refutation() {
    let folder = tempfile::tempdir().unwrap();
    let gote_first = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    for (position, last, own_step) in [(gote_first, 5, 4), (SHINODA_FIRST, 3, 6)] {
        let page = picture(folder.path(), "--html", position);
        assert!(!page.contains("http:") && !page.contains("src=") && !page.contains(MARKUP));
        let Some(seen) = drive(folder.path(), &page) else {
            return crate::reference::skipped("chromium is not on the PATH");
        };
        assert!(
            seen[0].starts_with("%3Cscript%3E"),
            "the title stays text: {}",
            seen[0]
        );
        let shown: Vec<_> = seen[1..]
            .iter()
            .map(|step| step.split_once('=').unwrap().0)
            .collect();
        assert_eq!(
            shown,
            [1, 2, 1, last, last, 0, 1].map(|index| index.to_string())
        );
        assert!(seen[own_step].ends_with(position), "{seen:?}");
    }
}
