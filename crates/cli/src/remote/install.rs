//! `mote install`.

use indicatif::{ProgressBar, ProgressStyle};
use mote_link::client::{self, Client};
use mote_link::{Cause, Refusal};
use mote_package::{Names, Package, Version};

use super::{DeviceOptions, Remote};
use crate::error::{Error, tell};
use crate::packaging::Packaging;
use crate::program;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("A package, or sources or a project to build one from")))]
pub struct Install {
    #[command(flatten)]
    packaging: Packaging,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Install {
    pub fn execute(self) -> Result<(), Error> {
        let mut remote = self.device.connect()?;
        // Asking takes a proof, which takes a small chip seconds, so it is done only if it matters.
        let is_built = self.packaging.program.lone_package()?.is_some();
        let profile = if is_built { Default::default() } else { remote.profile()? };
        let package = self.packaging.build_or_read(profile, remote.key.as_ref())?.package;
        remote.install(&self.packaging.program.path().display().to_string(), &package)?;
        if let Ok(manifest) = Package::parse(&package).and_then(|it| it.manifest()) {
            tell(format_args!(
                "mote: installed {} {} ({} bytes)\n",
                manifest.name,
                manifest.version,
                package.len()
            ));
        }
        Ok(())
    }
}

impl Remote {
    /// Gives the app's slot. `label` is what a refusal calls the package.
    pub fn install(&mut self, label: &str, package: &[u8]) -> Result<u8, Error> {
        let style = ProgressStyle::with_template("{bar:40} {bytes}/{total_bytes} {msg}");
        let bar = ProgressBar::new(package.len() as u64)
            .with_style(style.expect("the template is sound"));
        let outcome = self.client.install(package, |sent| {
            bar.set_position(sent as u64);
            if sent == package.len() {
                bar.set_message("checking on the device");
            }
        });
        bar.finish_and_clear();
        match outcome {
            Err(client::Error::Refused(refusal))
                if !matches!(refusal.cause, Cause::Unproven | Cause::NotGreeted) =>
            {
                let detail = self.detail(refusal, package).unwrap_or_default();
                Err(Error::Refused(format!("{label} was refused: {refusal}{detail}")))
            }
            outcome => outcome.map_err(|error| self.explain(error)),
        }
    }

    /// What the device's figure means. It has no room for words, but the package is here.
    fn detail(&mut self, Refusal { cause, figure }: Refusal, package: &[u8]) -> Option<String> {
        let manifest = Package::parse(package).and_then(|it| it.manifest()).ok();
        let item = |list: Names| Some(format!(": {}", list.iter().nth(figure as usize)?));
        let (length, mut apps) = (package.len(), || self.ask(Client::apps).ok());
        match cause {
            Cause::Malformed | Cause::Unsound => Some(match program::verify(package) {
                Err(error) => format!(": {error}"),
                Ok(_) => ": its firmware may be older than this command".into(),
            }),
            Cause::Unsigned => Some(": build it with --key".into()),
            Cause::MissingEngine => Some(format!(": {}", manifest?.engine.name())),
            Cause::MissingPart => item(manifest?.parts),
            Cause::MissingNative => item(manifest?.natives),
            Cause::Forbidden => item(manifest?.capabilities),
            Cause::TooLarge => Some(format!(": it has {length} bytes, and the most is {figure}")),
            Cause::TooMuchMemory | Cause::TooMuchStorage => {
                Some(format!(", which is {figure} bytes"))
            }
            Cause::Layout => Some(format!(". `mote remove {}` deletes those", manifest?.name)),
            Cause::TooManyApps => Some(format!(", which is {figure}")),
            Cause::Older => {
                let installed = apps()?.into_iter().find(|app| u32::from(app.slot) == figure)?;
                Some(format!(
                    ": {} is before {}",
                    manifest?.version,
                    Version::from(installed.report.version)
                ))
            }
            Cause::FlashFull => {
                let updated = apps().into_iter().flatten().find(|app| app.report.has_previous != 0);
                let advice = updated.map(|app| {
                    format!(". `mote keep {}` frees that app's previous version", app.name)
                });
                Some(format!(
                    ": it has {length} bytes, and {figure} are free{}",
                    advice.unwrap_or_default()
                ))
            }
            _ => None,
        }
    }
}
