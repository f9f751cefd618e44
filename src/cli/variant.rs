//! The `--variant` argument.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use shogi_reach::shogi::VariantName;
pub(crate) use shogi_reach::with_variant;

#[derive(Args)]
pub struct VariantArg {
    /// The game: standard shogi, or one on 5x5, 5x6 or 6x6
    #[arg(long = "variant", value_name = "GAME", default_value_t, value_parser = names())]
    pub name: VariantName,
}

fn names() -> impl TypedValueParser<Value = VariantName> {
    PossibleValuesParser::new(VariantName::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| name.parse::<VariantName>())
}
