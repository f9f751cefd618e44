//! What users of Windows do. Only wildcards and open files are particular to it.

use std::fs;

use encoding_rs::SHIFT_JIS;

use crate::support::*;

#[test]
fn japanese_names_and_shift_jis_go_in_and_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    // The second byte of 表 and of 十 is a backslash.
    let (game, saved) = (
        SHIFT_JIS.encode("表題：十番\r\n▲７六歩\r\n").0,
        path("手順 表.kif"),
    );
    let piped = feed(&["check", "--json", "-o", &saved], &game);
    assert_eq!(
        (piped.column("sfen"), piped.column("title")),
        (vec![AFTER_7G7F.to_owned()], vec!["十番".to_owned()])
    );
    assert!(
        SHIFT_JIS
            .decode(&fs::read(&saved).unwrap())
            .0
            .contains("７六歩(77)")
    );
    assert_eq!(run(&["convert", &saved]).out.trim_end(), AFTER_7G7F);
}

#[cfg(windows)]
#[test]
fn a_wildcard_is_expanded_and_a_drop_is_not() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["一.kif", "二.KIF", "三.txt"] {
        fs::write(folder.path().join(name), "▲７六歩").unwrap();
    }
    let pattern = folder.path().join("*.kif");
    assert_eq!(
        run(&["check", "--json", pattern.to_str().unwrap()])
            .json()
            .len(),
        2
    );
    let words = "check --brief startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e";
    assert_eq!(run(&Vec::from_iter(words.split(' '))).code, 0);
}

#[cfg(windows)]
#[test]
fn saving_waits_for_a_reader_but_not_for_ever() {
    use std::os::windows::fs::OpenOptionsExt;
    use std::{thread, time::Duration};

    use shogi_reach::runs::files::write;

    const SHARE_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state");
    write(&path, b"old").unwrap();
    let reader = (fs::File::options().read(true).share_mode(SHARE_READ))
        .open(&path)
        .unwrap();
    assert!(write(&path, b"new").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        drop(reader);
    });
    write(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
