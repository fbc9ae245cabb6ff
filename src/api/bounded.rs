//! The limits on a request's JSON, in one adapter, so that the requests can be plain derives.
//!
//! Truncating a message afterwards would be too late: serde copies a misplaced string or an unknown
//! name into its error whole, at up to six times the size. So long strings and arrays are truncated
//! before a derive sees them. Only a grid or a list of moves gets the unbounded deserializer.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::integer::{Integer, MAX_INTEGER};
use super::level_fields::LevelFieldFilter;
use super::problem::{Code, Problem};

/// The most puzzles or attempts in a request. A longer array is truncated to one more than this.
pub const MAX_ENTRIES: u32 = 10_000;
/// Longer than any field's name.
const MAX_NAME_LENGTH: usize = 32;

pub fn check_entry_count(entry_count: usize, field_name: &str) -> Result<(), Problem> {
    (entry_count <= MAX_ENTRIES as usize).ok_or_else(|| {
        let detail = format!("a request may have at most {MAX_ENTRIES} {field_name}");
        Problem::new(Code::TooLarge, detail)
    })
}

/// Wraps a deserializer, and recursively those of nested values.
pub struct Bounded<Inner>(pub Inner);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Bounded<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(BoundedVisitor::new(inner))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(BoundedVisitor { accepts_array: true, ..BoundedVisitor::new(inner) })
    }

    fn deserialize_option<V: Visitor<'de>>(self, inner: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(BoundedVisitor::new(inner))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        inner: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(BoundedVisitor { fields, ..BoundedVisitor::new(inner) })
    }

    /// This is how [`Unbounded`] asks.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        inner: V,
    ) -> Result<V::Value, D::Error> {
        inner.visit_newtype_struct(self.0)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, grid: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_bytes(grid)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_ignored_any(visitor)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor
            .visit_u32(Integer::deserialize(self)?.to_u32(0, MAX_INTEGER).map_err(Error::custom)?)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u64 f32 f64 char str string byte_buf unit unit_struct
        tuple tuple_struct map enum identifier
    }
}

struct BoundedVisitor<V> {
    inner: V,
    /// A derive would also take an array for a struct's fields in order.
    accepts_array: bool,
    /// The fields that a struct declares.
    fields: &'static [&'static str],
}

impl<V> BoundedVisitor<V> {
    const fn new(inner: V) -> Self {
        Self { inner, accepts_array: false, fields: &[] }
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for BoundedVisitor<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(formatter)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        if text.len() <= MAX_NAME_LENGTH && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return self.inner.visit_str(text);
        }
        let is_visible =
            |character: char| matches!(character, ' '..='~') || character.is_alphanumeric();
        let mut sanitized = text
            .chars()
            .map(|character| if is_visible(character) { character } else { '\u{fffd}' });
        let prefix: String = sanitized.by_ref().take(MAX_NAME_LENGTH).collect();
        self.inner.visit_str(&if sanitized.next().is_some() { prefix + "…" } else { prefix })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<V::Value, A::Error> {
        if !self.accepts_array {
            return Err(Error::invalid_type(Unexpected::Other("array"), &self));
        }
        self.inner.visit_seq(BoundedArray { array, entry_count: 0 })
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<V::Value, A::Error> {
        if self.fields.contains(&"grid") {
            return self.inner.visit_map(LevelFieldFilter::new(Bounded(object), self.fields));
        }
        self.inner.visit_map(Bounded(object))
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(Bounded(value))
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<V::Value, E> {
        self.inner.visit_bool(flag)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<V::Value, E> {
        self.inner.visit_u64(number)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<V::Value, E> {
        self.inner.visit_i64(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        self.inner.visit_f64(number)
    }
}

struct BoundedArray<A> {
    array: A,
    entry_count: u32,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for BoundedArray<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        entry: T,
    ) -> Result<Option<T::Value>, A::Error> {
        if self.entry_count > MAX_ENTRIES {
            return IgnoredAny.visit_seq(&mut self.array).map(|_| None);
        }
        self.entry_count += 1;
        self.array.next_element_seed(Bounded(entry))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Bounded<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        name: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.0.next_key_seed(Bounded(name))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(Bounded(value))
    }
}

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for Bounded<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<T::Value, D::Error> {
        self.0.deserialize(Bounded(value))
    }
}

/// Gives a seed the deserializer inside a [`Bounded`].
pub struct Unbounded<Seed>(pub Seed);

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for Unbounded<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<T::Value, D::Error> {
        value.deserialize_newtype_struct("Unbounded", self)
    }
}

impl<'de, T: DeserializeSeed<'de>> Visitor<'de> for Unbounded<T> {
    type Value = T::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<T::Value, D::Error> {
        self.0.deserialize(value)
    }
}
