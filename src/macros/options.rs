//! What can be written in the attribute's brackets.

use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, Token};

const ALLOWED: &str = "the options are `label = ...`, `picture = ...` and `choice = ...`";

#[derive(Default)]
pub struct Options {
    pub label: Option<Expr>,
    pub choice: Option<Expr>,
    /// At each site, the first that can be drawn is used.
    pub pictures: Vec<Expr>,
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut options = Self::default();
        while !input.is_empty() {
            if !input.peek2(Token![=]) {
                return Err(input.error(format!("this needs a name: {ALLOWED}")));
            }
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            let value = input.parse()?;
            let earlier = match name.to_string().as_str() {
                "label" => options.label.replace(value),
                "choice" => options.choice.replace(value),
                "picture" => {
                    options.pictures.push(value);
                    None
                }
                _ => {
                    return Err(Error::new(
                        name.span(),
                        format!("there is no `{name}`: {ALLOWED}"),
                    ));
                }
            };
            if earlier.is_some() {
                return Err(Error::new(name.span(), format!("`{name}` may only be given once")));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(options)
    }
}
