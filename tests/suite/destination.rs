//! `-o`, with real processes, links and descriptors.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::support::{BINARY, Run, Sandbox};

const PAIR: &str = "12345678. 123.46758\n";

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
fn the_new_file_has_the_old_owner_and_mode() {
    let (sandbox, name) = (Sandbox::new(), "out");
    sandbox.write(name, "old");
    fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o640)).unwrap();
    // Only root may give a file away. For anyone else, the mode is what is tested.
    let _ = chown(sandbox.path(name), Some(1234), Some(1234));
    let access =
        || fs::metadata(sandbox.path(name)).map(|data| (data.uid(), data.gid(), data.mode()));
    let before = access().unwrap();
    sandbox.pipe("bulk -o out", PAIR).ok();
    assert_eq!((access().unwrap(), sandbox.read(name).as_str()), (before, "3\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_new_file_has_the_old_access_list() {
    const ACCESS: &str = "system.posix_acl_access";
    // Version 2, then a tag, permissions and an id for the owner, user 1234, the group, the mask
    // and the others.
    let entries = [(1, 6, !0), (2, 6, 1234), (4, 4, !0), (16, 6, !0), (32, 0, !0)];
    let words = entries.into_iter().flat_map(|(tag, allowed, id)| [tag | allowed << 16, id]);
    let list: Vec<u8> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    if xattr::set(sandbox.path("out"), ACCESS, &list).is_err() {
        return eprintln!("skipped: this file system has no access lists");
    }
    sandbox.pipe("bulk -o out", PAIR).ok();
    assert_eq!(xattr::get(sandbox.path("out"), ACCESS).unwrap(), Some(list));
}

#[test]
fn the_file_of_another_user_keeps_its_group_or_is_said_to_be_irreplaceable() {
    use std::os::unix::process::CommandExt;

    let sandbox = Sandbox::new();
    let set_mode =
        |name, mode| fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(mode));
    sandbox.write("out", "old");
    if chown(sandbox.path("out"), Some(1234), Some(77)).is_err() {
        return eprintln!("skipped: only root can act as two users");
    }
    // New files get the folder's group, which is not that of the old file.
    chown(sandbox.path("."), None, Some(88)).unwrap();
    set_mode("out", 0o664).unwrap();
    // The other user may not reach the binary. `cp` leaves no open descriptor for a child to inherit.
    Run::of(sandbox.program("cp").args([BINARY, "jiugong"]), b"").ok();
    let run_in_folder = |mode| {
        set_mode(".", mode).unwrap();
        Run::of(
            sandbox.program("sh").args(["-c", "./jiugong bulk -o out"]).uid(4321).gid(77),
            PAIR.as_bytes(),
        )
    };
    for mode in [0o1777, 0o755] {
        run_in_folder(mode).fails(&["can be written but not replaced"]);
        assert_eq!((sandbox.read("out").as_str(), sandbox.list(".").len()), ("old", 2));
    }
    run_in_folder(0o2777).ok();
    assert_eq!(fs::metadata(sandbox.path("out")).unwrap().gid(), 77);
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
    assert_eq!((sandbox.list("."), sandbox.read("out")), (vec!["out".into()], "old".into()));
}

/// util-linux's `script` gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_never_steered_however_it_is_named() {
    let sandbox = Sandbox::new();
    if sandbox.program("script").arg("--version").output().is_err() {
        return eprintln!("skipped: there is no `script`");
    }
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
