//! `--profile`.

use motevm::Profile;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Full,
    Lean,
}

#[derive(clap::Args)]
pub struct ProfileOption {
    /// How much of the library the chip has
    #[arg(long, value_name = "NAME", default_value = "full")]
    profile: Name,
}

impl ProfileOption {
    pub fn get(&self) -> Profile {
        match self.profile {
            Name::Full => Profile::Full,
            Name::Lean => Profile::Lean,
        }
    }
}
