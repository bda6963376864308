//! Counts instructions on the emulated Cortex-M4.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use mote_bench::firmware::Firmware;
use mote_bench::mote::Mote;
use mote_bench::process;
use mote_bench::workload::{HELLO, Workload};

use crate::comparison::{self, Comparison};
use crate::selection::Selection;

#[derive(clap::Args)]
pub struct Instructions {
    /// Mote's runner for mps2-an386 [default: the one with the default features]
    #[arg(long, value_name = "ELF")]
    firmware: Option<PathBuf>,
    /// MicroQuickJS, built for the same board (may be repeated)
    #[arg(long, value_name = "ELF", requires = "mquickjs")]
    mquickjs_firmware: Vec<PathBuf>,
    /// MicroQuickJS's mqjs, to compile the bytecode for its firmware
    #[arg(long, value_name = "PATH", requires = "mquickjs_firmware")]
    mquickjs: Option<PathBuf>,
    /// The buffer that each engine gets
    #[arg(long, value_name = "BYTES", default_value_t = 128 << 10)]
    firmware_memory: u32,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy)]
enum Compiler<'a> {
    Mote(&'a Mote),
    MicroQuickJs(&'a Path),
}

impl Compiler<'_> {
    /// Neither leaves in more for debugging than it must.
    fn compile(self, workload: &Workload, folder: &Path) -> Result<PathBuf> {
        match self {
            Compiler::Mote(mote) => workload.package(mote, folder),
            Compiler::MicroQuickJs(mqjs) => {
                let bytecode = folder.join(workload.name).with_extension("bin");
                let mut command = Command::new(mqjs);
                command.args(["--no-column", "-m32", "-o"]).args([&bytecode, &workload.script]);
                let errors = process::run(&mut command)?.succeeded()?.errors;
                // Its status is 0 even after a syntax error.
                ensure!(bytecode.is_file(), errors);
                Ok(bytecode)
            }
        }
    }
}

struct Engine<'a> {
    name: String,
    firmware: Firmware,
    compiler: Compiler<'a>,
    deepest_stack: u64,
}

impl<'a> Engine<'a> {
    fn new(name: String, firmware: Firmware, compiler: Compiler<'a>) -> Self {
        Engine { name, firmware, compiler, deepest_stack: 0 }
    }

    fn count(&mut self, workload: &Workload, memory: u32, folder: &Path) -> Result<f64> {
        let report = self.firmware.run(&self.compiler.compile(workload, folder)?, memory)?;
        workload.check(report.outcome)?;
        self.deepest_stack = self.deepest_stack.max(report.stack_bytes);
        Ok(report.instructions as f64)
    }
}

impl Instructions {
    fn engines<'a>(&'a self, mote: &'a Mote) -> Result<Vec<Engine<'a>>> {
        let firmware = self.firmware.clone().map_or_else(Firmware::built, Firmware::at)?;
        let mut engines = vec![Engine::new("Mote".to_owned(), firmware, Compiler::Mote(mote))];
        if let Some(mqjs) = &self.mquickjs {
            for elf in &self.mquickjs_firmware {
                let name = elf.file_name().unwrap_or_default().display().to_string();
                let firmware = Firmware::at(elf.clone())?;
                engines.push(Engine::new(name, firmware, Compiler::MicroQuickJs(mqjs)));
            }
        }
        Ok(engines)
    }

    pub fn report(&self, mote: &Mote) -> Result<()> {
        let (folder, memory) = (tempfile::tempdir()?, self.firmware_memory);
        let mut engines = self.engines(mote)?;
        let mut rows = Vec::new();
        for workload in self.selection.small(folder.path())? {
            let cell = |engine: &mut Engine| {
                let count = engine.count(&workload, memory, folder.path());
                comparison::cell(&engine.name, workload.name, count)
            };
            rows.push((workload.name, engines.iter_mut().map(cell).collect()));
        }
        // Hello world measures only the start, which has no place in the mean.
        let (start, rows) = rows.into_iter().partition(|(name, _)| *name == HELLO);

        println!("Instructions in {memory} bytes. A ratio is the peer's count over Mote's.\n");
        let print = |title, rows| {
            let engines = engines.iter().map(|engine| engine.name.clone()).collect();
            Comparison { engines, rows }.print(title, |count| count.to_string())
        };
        let printed = print("Starting", start).and(print("One iteration", rows));
        for Engine { name, firmware, deepest_stack, .. } in &engines {
            let flash = firmware.flash_bytes()?;
            println!("{name}: {flash} bytes of flash, and {deepest_stack} of native stack");
        }
        printed
    }
}
