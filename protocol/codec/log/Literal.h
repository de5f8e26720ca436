#pragma once

// Values as a game's script prints them.

#include "protocol/model/FieldTable.h"
#include "protocol/model/Value.h"

namespace walkerscope::logs {

/// One `key=value` of a record, or one part of a vector. It only views its texts.
struct Literal {
    std::string_view name;
    std::string_view text;
    bool quoted = false;
    bool isPart = false; ///< So it is a real, however it prints.

    /// A flag, an integer or a real where it reads as one and is not in quotes; otherwise text.
    Value value() const;
};

/// Throws Error. `expectation` is like "a whole number from 0".
[[noreturn]] void mustBe(const Literal& literal, std::string_view expectation);

/// With an exponent, or as a C library spells NaN and infinity.
std::optional<double> readReal(std::string_view text);

/// The value of one of the schema's fields, for any type but text. Throws Error.
Bits readField(const BuiltinField& field, std::string_view text);
/// The same for a float field, whose text has been read as `real`.
Bits realField(const BuiltinField& field, double real, std::string_view text);

/// Keeps each watch's numbers to one type, although a float prints as "7211" one moment and "7211.5" the next. Text
/// among them, such as "n/a", stays text.
class WatchTypes {
public:
    /// While `open`, more is to come, so a watch of small whole numbers may yet turn out to be a float, and is one.
    explicit WatchTypes(bool open) : m_open(open) {}

    void learn(const Literal& watch);
    /// Learns all that the other has, which forgets it.
    void takeFrom(WatchTypes& other);
    /// None for a rare value that is spoiled, such as "4x" among numbers.
    std::optional<Value> valueOf(const Literal& watch) const;
    /// True once for each watch that has numbers: for its first text. `value` is what valueOf() gave.
    bool isFirstOfAMix(const Literal& watch, const Value& value) const;

private:
    struct Seen {
        unsigned forms = 0; ///< Of the sound values, as bits.
        std::uint64_t sound = 0;
        std::uint64_t spoiled = 0;
        mutable bool hasToldOfMix = false;
    };

    struct Hash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming)
    };

    /// Null past the limit.
    Seen* seenOf(std::string_view name);

    bool m_open;
    std::unordered_map<std::string, Seen, Hash, std::equal_to<>> m_seen;
};

} // namespace walkerscope::logs
