//! `-o`, with real processes, links and descriptors.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;

use crate::support::{BINARY, Run, Sandbox};

const PAIR: &str = "12345678. 123.46758\n";

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
}

/// The owner, group and mode of the file `out`.
fn access(sandbox: &Sandbox) -> (u32, u32, u32) {
    let metadata = fs::metadata(sandbox.path("out")).unwrap();
    (metadata.uid(), metadata.gid(), metadata.mode() & 0o7777)
}

/// A sandbox with a file `out` of that owner, group and mode.
fn sandbox_with_old_file(owner: u32, group: u32, mode: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    chown(sandbox.path("out"), Some(owner), Some(group)).expect("only root can give a file away");
    set_mode(&sandbox, "out", mode);
    set_mode(&sandbox, ".", 0o777);
    // Another user may be unable to reach the build folder. `fs::copy` won't do here: another
    // test's child could inherit the open copy, which then could not be run.
    Run::of(sandbox.program("cp").args([BINARY, "jiugong"]), b"").ok();
    sandbox
}

/// Runs `bulk -o out` as a user who is in just one group.
fn replace_as(sandbox: &Sandbox, user: u32, group: u32) -> Run {
    let mut command = sandbox.program("sh");
    command.args(["-c", "./jiugong bulk -o out"]).uid(user).gid(group);
    Run::of(&mut command, PAIR.as_bytes())
}

#[test]
fn a_descriptor_is_written_to_and_its_file_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "first\n");
    symlink("/dev/stdout", sandbox.path("link")).unwrap();
    for redirected in ["/dev/stdout >>log", "link >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"]
    {
        let script = format!("\"$0\" bulk -o {redirected}");
        Run::of(sandbox.program("sh").args(["-c", &script, BINARY]), PAIR.as_bytes()).ok();
    }
    assert_eq!(sandbox.read("log"), "first\n3\n3\n3\n3\n");
    assert!(sandbox.path("link").is_symlink());
}

#[test]
fn links_are_followed_even_if_they_dangle() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("folder")).unwrap();
    symlink("folder/inner", sandbox.path("outer")).unwrap();
    symlink("target", sandbox.path("folder/inner")).unwrap();
    sandbox.pipe("bulk -o outer", PAIR).ok();
    assert_eq!(sandbox.read("folder/target"), "3\n");
    assert!(sandbox.path("outer").is_symlink() && sandbox.path("folder/inner").is_symlink());

    symlink("loop", sandbox.path("loop")).unwrap();
    sandbox.pipe("bulk -o loop", PAIR).fails(&["cannot write"]);
    sandbox.pipe("bulk -o missing/", PAIR).fails(&["cannot write"]);
}

#[test]
fn a_name_that_is_too_long_fails_before_the_input_is_read() {
    let sandbox = Sandbox::new();
    // File systems take 255 bytes, and the temporary name needs 8 of them.
    for length in [248, 255, 256] {
        let command = format!("bulk -o {}", "a".repeat(length));
        sandbox.pipe(&command, "113456780 123456780\n").fails(&["cannot write", "too long"]);
    }
    let longest = "a".repeat(247);
    sandbox.pipe(&format!("bulk -o {longest}"), PAIR).ok();
    assert_eq!(sandbox.list("."), [longest]);
}

#[test]
fn the_new_file_has_the_old_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    set_mode(&sandbox, "out", 0o640);
    let before = access(&sandbox);
    sandbox.pipe("bulk -o out", PAIR).ok();
    assert_eq!(access(&sandbox), before);
    assert_eq!(sandbox.read("out"), "3\n");
}

#[test]
#[ignore = "needs root"]
fn root_keeps_the_old_owner() {
    let sandbox = sandbox_with_old_file(1234, 77, 0o640);
    replace_as(&sandbox, 0, 0).ok();
    assert_eq!(access(&sandbox), (1234, 77, 0o640));
}

#[test]
#[ignore = "needs root"]
fn a_member_of_the_old_group_keeps_that_group() {
    let sandbox = sandbox_with_old_file(1234, 77, 0o664);
    // With the set-group-ID bit, a new file starts with its folder's group.
    chown(sandbox.path("."), None, Some(88)).unwrap();
    set_mode(&sandbox, ".", 0o2777);
    replace_as(&sandbox, 4321, 77).ok();
    assert_eq!(access(&sandbox), (4321, 77, 0o664));
}

#[test]
#[ignore = "needs root"]
fn another_group_does_not_get_the_permissions_of_the_old_one() {
    for (old_mode, new_mode) in [(0o660, 0o600), (0o664, 0o604), (0o604, 0o600)] {
        let sandbox = sandbox_with_old_file(4321, 77, old_mode);
        replace_as(&sandbox, 4321, 88).ok();
        assert_eq!(access(&sandbox), (4321, 88, new_mode), "from {old_mode:o}");
    }
}

#[test]
#[ignore = "needs root"]
fn a_file_that_cannot_be_replaced_is_left_as_it_was() {
    // One folder is sticky, and the other is read-only.
    for folder_mode in [0o1777, 0o755] {
        let sandbox = sandbox_with_old_file(1234, 77, 0o664);
        set_mode(&sandbox, ".", folder_mode);
        replace_as(&sandbox, 4321, 77).fails(&["can be written but not replaced"]);
        assert_eq!(sandbox.read("out"), "old");
        assert_eq!(sandbox.list("."), ["jiugong", "out"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs root, and a file system with access control lists"]
fn an_access_control_list_is_kept_only_with_its_group() {
    const ATTRIBUTE: &str = "system.posix_acl_access";
    const VERSION: u32 = 2;
    const NO_ID: u32 = u32::MAX;
    // Each entry is a tag, permissions and an id.
    let entries: [(u16, u16, u32); 5] = [
        (1, 0o6, NO_ID),  // user::rw-
        (2, 0o6, 1234),   // user:1234:rw-
        (4, 0o4, NO_ID),  // group::r--
        (16, 0o6, NO_ID), // mask::rw-
        (32, 0o0, NO_ID), // other::---
    ];
    let mut list = VERSION.to_le_bytes().to_vec();
    for (tag, permissions, id) in entries {
        list.extend(tag.to_le_bytes());
        list.extend(permissions.to_le_bytes());
        list.extend(id.to_le_bytes());
    }
    let sandbox = sandbox_with_old_file(4321, 77, 0o600);
    xattr::set(sandbox.path("out"), ATTRIBUTE, &list).unwrap();

    replace_as(&sandbox, 4321, 77).ok();
    assert_eq!(xattr::get(sandbox.path("out"), ATTRIBUTE).unwrap(), Some(list));

    replace_as(&sandbox, 4321, 88).ok();
    assert_eq!(xattr::get(sandbox.path("out"), ATTRIBUTE).unwrap(), None);
    assert_eq!(access(&sandbox), (4321, 88, 0o600));
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_leaves_the_old_file_and_nothing_else() {
    use std::io::Write;

    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    let mut child = sandbox.command("bulk -o out").spawn().unwrap();
    // This is more than a pipe holds, so the run is under way once it is written.
    child.stdin.as_ref().unwrap().write_all(PAIR.repeat(100_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.list("."), ["out"]);
    assert_eq!(sandbox.read("out"), "old");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs util-linux's `script`, which gives the command a terminal"]
fn control_characters_are_escaped_for_a_terminal_however_it_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "note,start\n\u{1b}[2J\u{202e},1234567.8\n");
    for output in ["", "-o /dev/stdout", "-o /dev/tty"] {
        let command = format!("'{BINARY}' bulk -q in.csv --format csv {output}");
        let shown = Run::of(sandbox.program("script").args(["-qec", &command, "log"]), b"").ok();
        assert!(shown.contains("\\u{1b}[2J\\u{202e},"), "{output}: {shown:?}");
    }
}

#[test]
fn a_name_may_begin_with_a_dash() {
    let sandbox = Sandbox::new();
    sandbox.pipe("bulk -o -2025", PAIR).ok();
    sandbox.write("-2026", PAIR);
    sandbox.run("bulk -qo -12-25 -- -2026").ok();
    assert_eq!(sandbox.list("."), ["-12-25", "-2025", "-2026"]);
    assert_eq!(sandbox.run("solve --goal -12345678 1-2345678").ok(), "l\n");
    assert_eq!(sandbox.run("solve -q -12345678 1-2345678").ok(), "r\n");
}

#[test]
fn plain_output_under_a_tables_name_gets_a_note() {
    let sandbox = Sandbox::new();
    assert!(sandbox.pipe("bulk -o out.CSV", PAIR).err.contains("--format csv"));
    assert!(sandbox.pipe("bulk -o out.jsonl", PAIR).err.contains("--format jsonl"));
    assert_eq!(sandbox.pipe("bulk -o out.csv --format plain", PAIR).err, "");
}
