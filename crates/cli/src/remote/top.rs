//! `mote top`.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use mote_link::DeviceReport;
use mote_link::client::{App, Client};

use super::list::state;
use super::{DeviceOptions, Remote, amount, table};
use crate::error::{Error, check_output};

const HOME_AND_CLEAR: &str = "\x1b[H\x1b[J";

#[derive(clap::Args)]
pub struct Top {
    /// Show one table and end, as it does when stdout is not a terminal
    #[arg(long)]
    once: bool,
    /// The time that each table covers
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "1s")]
    interval: Duration,
    #[command(flatten)]
    device: DeviceOptions,
}

struct Sample {
    apps: Vec<App>,
    device: DeviceReport,
}

impl Top {
    /// The device's times wrap round after 71 minutes.
    const LONGEST_INTERVAL: Duration = Duration::from_hours(1);

    pub fn execute(self) -> Result<(), Error> {
        if self.interval > Self::LONGEST_INTERVAL {
            return Err(Error::Usage("--interval is at most an hour".into()));
        }
        let mut remote = self.device.connect()?;
        let is_live = !self.once && io::stdout().is_terminal();
        let mut last = Sample::take(&mut remote)?;
        loop {
            thread::sleep(self.interval);
            let sample = Sample::take(&mut remote)?;
            let written = write!(
                io::stdout(),
                "{}{}",
                if is_live { HOME_AND_CLEAR } else { "" },
                sample.since(&last)
            );
            if !is_live || written.is_err() {
                return check_output(written);
            }
            last = sample;
        }
    }
}

impl Sample {
    fn take(remote: &mut Remote) -> Result<Self, Error> {
        Ok(Sample { apps: remote.ask(Client::apps)?, device: remote.ask(Client::device)? })
    }

    fn since(&self, earlier: &Sample) -> String {
        let elapsed = self.device.micros.wrapping_sub(earlier.device.micros).max(1);
        let mut rows = String::from("NAME\tSTATE\tPROCESSES\tRAM\tQUOTA\tCPU\n");
        for App { name, report, .. } in &self.apps {
            let before = earlier
                .apps
                .iter()
                .find(|app| app.name == *name)
                .map_or(0, |app| app.report.micros);
            let share = 100.0 * f64::from(report.micros.wrapping_sub(before).min(elapsed))
                / f64::from(elapsed);
            let (used, quota) = (amount(report.memory_used), amount(report.memory_quota));
            rows += &format!(
                "{name}\t{}\t{}\t{used}\t{quota}\t{share:.1}%\n",
                state(report),
                report.processes
            );
        }
        format!(
            "{}\nRAM: {} used of {}\n",
            table(&rows),
            amount(self.device.memory_used),
            amount(self.device.memory)
        )
    }
}
