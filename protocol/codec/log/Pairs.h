#pragma once

#include "protocol/codec/log/Keys.h"
#include "protocol/codec/log/Literal.h"

namespace walkerscope::logs {

// The key=value pairs of a record. All that read throw Error with the cause.

inline constexpr std::string_view recordBlanks = " \t";
inline constexpr std::size_t mostValues = 500;
inline constexpr std::string_view expectedVector = "a vector like <1, 2.5, 3>";

/// One key=value as it stands in the line.
struct Pair {
    Literal literal;
    bool isVector = false; ///< Its text has the brackets.
    const Key* key = nullptr;
};

/// Up to the first blank.
std::string_view wordOf(std::string_view text);
/// The length of the value that starts the text, with its quotes or brackets; npos if they are not closed.
std::size_t valueLength(std::string_view text);
/// Replaces the pairs with those of the text, which they view.
void splitPairs(std::string_view text, Keys& keys, std::vector<Pair>& pairs);

struct VectorParts {
    std::array<std::string_view, 4> texts;
    std::array<double, 4> numbers{};
    std::size_t count = 0; ///< Three or four.
};
VectorParts partsOf(const Literal& vector);
/// `expectation` is for the message, like "a whole number from 0".
std::int64_t readCount(const Literal& literal, std::int64_t least, std::int64_t most, const char* expectation);
std::string_view readName(const Literal& literal);

} // namespace walkerscope::logs
