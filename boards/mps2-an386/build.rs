/// They make small code smaller, but the fast loop slower and larger.
const FOR_SIZE: [&str; 8] = [
    "-disable-machine-cse",
    "-disable-machine-licm",
    "-disable-phi-elim-edge-splitting",
    "-disable-post-ra",
    "-enable-shrink-wrap=false",
    "-greedy-reverse-local-assignment",
    "-pre-RA-sched=source",
    "-split-spill-mode=size",
];

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    if cfg!(all(feature = "lean", not(feature = "fast"), not(feature = "full"))) {
        FOR_SIZE.iter().for_each(|option| println!("cargo::rustc-link-arg=-mllvm={option}"));
    }
    mote_trust::write_keys();
}
