#pragma once

// Values as a game's script prints them.

#include "protocol/model/FieldTable.h"
#include "protocol/model/Value.h"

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
    /// While `open`, more is to come, so a watch of small whole numbers may yet turn out to be a float, and is one.
    explicit WatchTypes(bool open) : m_open(open) {}

    void learn(const Literal& watch);
    /// None for a rare value that is spoiled, such as "4x" among numbers.
    std::optional<Value> valueOf(const Literal& watch) const;

private:
    struct Seen {
        unsigned forms = 0; ///< Of the sound values, as bits.
        std::uint64_t sound = 0;
        std::uint64_t spoiled = 0;
    };

    bool m_open;
    std::map<std::string, Seen> m_seen;
};

} // namespace walkerscope::logs
