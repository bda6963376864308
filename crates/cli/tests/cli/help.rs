use crate::Folder;

#[test]
fn each_subcommand_s_help_starts_with_its_line_in_the_list() {
    let folder = Folder::with(&[]);
    for parent in ["", "card"] {
        let help = folder.mote(&format!("{parent} --help")).output;
        let list = help.split_once("Commands:\n").unwrap().1.split_once("\n  help ").unwrap().0;
        for line in list.lines() {
            let (name, summary) = line.trim().split_once(' ').unwrap();
            let help = folder.mote(&format!("{parent} {name} --help")).output;
            assert_eq!(help.lines().next(), Some(summary.trim()));
        }
    }
}
