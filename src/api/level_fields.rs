//! Lets each request that has a `grid` be a generated level, as it is.
//!
//! A level also has `steps`, `moves` and `seed`. Together they are skipped, except those that the
//! request declares. Without the others, each is more likely a mistake, such as `steps` for
//! `max_steps`, and so is an error.

use serde::de::value::StringDeserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess};

const LEVEL_FIELDS: [&str; 3] = ["steps", "moves", "seed"];

/// The fields of a JSON object, without those of a generated level.
pub struct LevelFieldFilter<A> {
    object: A,
    declared_fields: &'static [&'static str],
    is_present: [bool; LEVEL_FIELDS.len()],
}

impl<A> LevelFieldFilter<A> {
    pub fn new(object: A, declared_fields: &'static [&'static str]) -> Self {
        Self { object, declared_fields, is_present: Default::default() }
    }

    fn check_all_or_none<E: Error>(&self) -> Result<(), E> {
        // A replay has `moves` of its own.
        let is_own = |name| name == "moves" && self.declared_fields.contains(&name);
        let mut fields = LEVEL_FIELDS.into_iter().zip(self.is_present);
        match fields.find(|&(name, is_present)| is_present && !is_own(name)) {
            Some((name, _)) if self.is_present.contains(&false) => Err(E::custom(format!(
                "unknown field `{name}`, except in a generated level, which has all of `steps`, \
                 `moves` and `seed`"
            ))),
            _ => Ok(()),
        }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for LevelFieldFilter<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        key: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(name) = self.object.next_key::<String>()? {
            if let Some(index) = LEVEL_FIELDS.iter().position(|&field| field == name) {
                self.is_present[index] = true;
                if !self.declared_fields.contains(&LEVEL_FIELDS[index]) {
                    self.object.next_value::<IgnoredAny>()?;
                    continue;
                }
            }
            return key.deserialize(StringDeserializer::new(name)).map(Some);
        }
        self.check_all_or_none().map(|()| None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.object.next_value_seed(value)
    }
}
