//! `mote list`.

use std::io::{self, Write};

use mote_link::client::{App, Client, LastCrash};
use mote_link::{AppReport, Phase};
use mote_package::Version;
use serde_json::json;

use super::{DeviceOptions, amount, table};
use crate::error::{Error, check_output};

#[derive(clap::Args)]
pub struct List {
    /// Write a JSON array, with an object for each app
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceOptions,
}

impl List {
    pub fn execute(self) -> Result<(), Error> {
        let mut remote = self.device.connect()?;
        let mut apps = Vec::new();
        for app in remote.ask(Client::apps)? {
            apps.push((remote.ask(|client| client.last_crash(app.slot))?, app));
        }
        apps.sort_by(|one, other| one.1.name.cmp(&other.1.name));
        let text = if self.json {
            format!(
                "{:#}\n",
                serde_json::Value::from_iter(apps.iter().map(|(crash, app)| to_json(app, crash)))
            )
        } else {
            let device = remote.ask(Client::device)?;
            let rows = String::from_iter(apps.iter().map(|(crash, app)| to_row(app, crash)));
            let rows =
                table(&format!("NAME\tVERSION\tSTATE\tSIZE\tDATA\tPREVIOUS\tLAST CRASH\n{rows}"));
            format!(
                "{rows}\nFlash: {} free of {}\n",
                amount(device.flash_free),
                amount(device.flash)
            )
        };
        check_output(io::stdout().write_all(text.as_bytes()))
    }
}

pub fn state(report: &AppReport) -> &'static str {
    match report.phase {
        Phase::RUNNING => "running",
        Phase::STARTING if report.crashes > 0 => "restarting",
        Phase::STARTING => "starting",
        Phase::FINISHED => "finished",
        _ => "stopped",
    }
}

fn previous(report: &AppReport) -> Option<String> {
    (report.has_previous != 0).then(|| Version::from(report.previous_version).to_string())
}

fn to_row(App { name, report, .. }: &App, crash: &Option<LastCrash>) -> String {
    let crash = crash
        .as_ref()
        .map(|it| format!("{}: {}", it.version, it.reason.replace(char::is_control, " ")));
    format!(
        "{name}\t{}\t{}\t{}\t{}\t{}\t{}\n",
        Version::from(report.version),
        state(report),
        amount(report.length),
        amount(report.storage_used),
        previous(report).as_deref().unwrap_or("-"),
        crash.as_deref().unwrap_or("-"),
    )
}

fn to_json(App { name, report, .. }: &App, crash: &Option<LastCrash>) -> serde_json::Value {
    json!({
        "name": name,
        "version": Version::from(report.version).to_string(),
        "state": state(report),
        "size": report.length,
        "previous": previous(report),
        "processes": report.processes,
        "memory": { "used": report.memory_used, "quota": report.memory_quota },
        "storage": { "used": report.storage_used, "quota": report.storage_quota },
        "crashes": report.crashes,
        "last_crash": crash.as_ref().map(|it| json!({ "version": it.version.to_string(), "reason": it.reason })),
    })
}
