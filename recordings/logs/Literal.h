#pragma once

// Values as a game's script prints them.

#include "protocol/FieldTable.h"
#include "protocol/Value.h"

namespace walkerscope::logs {

/// One `key=value` of a record, or one part of a vector.
struct Literal {
    std::string name;
    std::string text;
    bool quoted = false;

    /// A flag, an integer or a real where it reads as one and is not in quotes; otherwise text.
    Value value() const;
};

/// With an exponent, or as a C library spells NaN and infinity.
std::optional<double> readReal(std::string_view text);

/// The value of one of the schema's fields, for any type but text. Throws Error.
Bits readField(const BuiltinField& field, std::string_view text);

/// Keeps each watch to one type, although a float prints as "7211" one moment and "7211.5" the next.
class WatchTypes {
public:
    void learn(const Literal& watch);
    /// A watch that was never learnt may yet turn out to be a float, so its small whole numbers are reals.
    Value valueOf(const Literal& watch) const;

private:
    std::map<std::string, unsigned> m_seen; ///< The forms that each has had, as bits.
};

} // namespace walkerscope::logs
