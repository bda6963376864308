//! Give it the package that `mote build examples/embed/app.js -o app.mote` makes.

use motevm::{Board, Module, Options, Stream, Vm, native};

struct Desktop(std::time::Instant);

impl Board for Desktop {
    fn write(&mut self, _: Stream, text: &str) {
        print!("{text}");
    }
    fn micros(&mut self) -> u64 {
        self.0.elapsed().as_micros() as u64
    }
    fn entropy(&mut self) -> u32 {
        self.0.elapsed().subsec_nanos()
    }
}

static NATIVES: [Module<Desktop>; 2] = [
    Module::new("led", &[native!("set", |_: &mut Desktop, on: bool| println!("led: {on}"))]),
    Module::globals(&[native!("greet", |_: &mut Desktop, name: &str| println!("Hello, {name}!"))]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = std::fs::read(std::env::args_os().nth(1).ok_or("usage: embed APP.mote")?)?;
    let (mut memory, board) = ([0; 1024], &mut Desktop(std::time::Instant::now()));
    let mut vm = Vm::new(&mut memory, Options::default())?;
    vm.set_natives(&NATIVES);
    let app = vm.load(&package).map_err(|error| error.to_string())?;

    let sum: i32 = vm.call(board, app, "add", (2, 3), 10_000)?;
    println!("add(2, 3) = {sum}");
    if vm.call::<()>(board, app, "fail", (), 10_000).is_err() {
        println!("fail() threw {}", vm.error());
    }
    Ok(())
}
