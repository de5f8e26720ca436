#pragma once

// Parses values as a game's script prints them.

#include "protocol/model/FieldTable.h"
#include "protocol/model/Value.h"

namespace walkerscope::logs {

/// What a literal is: a flag, an integer or a real with its bits, or else a text.
struct Reading {
    FieldType type = FieldType::Text;
    Bits bits = 0;
};

/// One `key=value` of a record, or one component of a vector. It does not own its strings.
struct Literal {
    std::string_view name;
    std::string_view text;
    bool quoted = false;
    bool isPart = false; ///< True for a vector component, which is always floating point.

    /// Returns a boolean, integer or real if the text is unquoted and parses as one; otherwise returns the text.
    Value value() const;
    /// Does the same without copying a text.
    Reading reading() const;
};

/// Throws Error for an invalid value. `expectation` completes "must be", as in "a whole number from 0".
[[noreturn]] void mustBe(const Literal& literal, std::string_view expectation);

/// Parses a number like -12.5 of up to 15 characters at the start of the text. Returns its length, or 0 if there is
/// none.
std::size_t readShortDecimal(std::string_view text, double& real);

/// Parses a real number. Accepts exponents, and the C library spellings of NaN and infinity.
std::optional<double> readReal(std::string_view text);

/// Parses the value of a schema field of any type except text. Throws Error.
Bits readField(const BuiltinField& field, std::string_view text);
/// Returns the bits for a float field whose `text` was already parsed as `real`. Throws Error.
Bits realField(const BuiltinField& field, double real, std::string_view text);

/// Infers one numeric type for each watch, although a float may print as "7211" and later as "7211.5". Text among the
/// numbers, such as "n/a", stays text.
class WatchTypes {
public:
    /// `open` means that more records may arrive. A watch with only small integers is then treated as a float, because
    /// it may turn out to be one.
    explicit WatchTypes(bool open) : m_open(open) {}

    /// What one watch's values have been.
    struct Seen {
        unsigned forms = 0; ///< Bit mask of the forms of the valid values.
        std::uint64_t valid = 0;
        std::uint64_t corrupt = 0;
        mutable bool mixReported = false;

        void learn(const Literal& watch, Reading reading);
    };

    /// Finds or creates the watch's entry; null if there are too many watches. It lasts until another takes it.
    Seen* seenOf(std::string_view name);
    /// Returns the watch's entry, or null.
    const Seen* find(std::string_view name) const;

    void learn(const Literal& watch);
    /// Merges in everything that `other` has learned, and clears `other`.
    void takeFrom(WatchTypes& other);
    /// Returns the value in the watch's inferred type, or nullopt for a rare corrupt value such as "4x" among numbers.
    std::optional<Value> valueOf(const Literal& watch) const
    {
        return valueOf(watch, watch.reading(), find(watch.name));
    }
    /// Does the same for a caller that has kept the reading and the result of find().
    std::optional<Value> valueOf(const Literal& watch, Reading reading, const Seen* entry) const;
    /// Returns true only for the first text value of a watch that also has numbers. `value` is the result of valueOf().
    bool isFirstTextAmongNumbers(const Literal& watch, const Value& value) const;

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming)
    };

    bool m_open;
    std::unordered_map<std::string, Seen, Hash, std::equal_to<>> m_seen;
};

} // namespace walkerscope::logs
