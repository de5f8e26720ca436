#pragma once

// Inline operations on texts that are mostly a few bytes long, such as names and numbers. For those, a call of memcmp()
// or memcpy() takes several times as long as the work. Any length is allowed.

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace walkerscope {

template <typename Word>
Word wordAt(const char* bytes)
{
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Calls `visit(offset, Word())` for words that together cover `size` bytes. They may overlap.
template <typename Visit>
[[gnu::always_inline]] inline void forEachWord(std::size_t size, Visit visit)
{
    if (size >= sizeof(std::uint64_t)) {
        const std::size_t last = size - sizeof(std::uint64_t);
        for (std::size_t offset = 0; offset < last; offset += sizeof(std::uint64_t))
            visit(offset, std::uint64_t());
        visit(last, std::uint64_t());
    } else if (size >= sizeof(std::uint32_t)) {
        visit(0, std::uint32_t());
        visit(size - sizeof(std::uint32_t), std::uint32_t());
    } else if (size > 0) {
        visit(0, std::uint8_t());
        visit(size / 2, std::uint8_t());
        visit(size - 1, std::uint8_t());
    }
}

[[gnu::always_inline]] inline bool sameText(std::string_view a, std::string_view b)
{
    if (a.size() != b.size())
        return false;
    std::uint64_t differences = 0;
    forEachWord(a.size(), [&]<typename Word>(std::size_t offset, Word) {
        differences |= wordAt<Word>(a.data() + offset) ^ wordAt<Word>(b.data() + offset);
    });
    return differences == 0;
}

[[gnu::always_inline]] inline void copyText(std::string_view text, char* to)
{
    forEachWord(text.size(), [to, from = text.data()](std::size_t offset, auto word) {
        std::memcpy(to + offset, from + offset, sizeof word);
    });
}

/// Assigns the text, which must not be a part of `old`. It is quick if the length stays the same.
[[gnu::always_inline]] inline void overwrite(std::string& old, std::string_view text)
{
    if (old.size() == text.size()) {
        copyText(text, old.data());
    } else {
        old.clear();
        old += text;
    }
}

/// A hash for tables in memory. Its values may differ between builds.
[[gnu::always_inline]] inline std::uint64_t quickHash(std::string_view text)
{
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    std::uint64_t hash = text.size() * odd;
    forEachWord(text.size(), [&]<typename Word>(std::size_t offset, Word) {
        hash = (hash ^ wordAt<Word>(text.data() + offset)) * odd;
        hash ^= hash >> 32;
    });
    return hash;
}

/// With these two, a std::unordered_map finds a name without a call, and without a std::string for it.
struct QuickHash {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view text) const { return quickHash(text); }
};

struct SameText {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
    bool operator()(std::string_view a, std::string_view b) const { return sameText(a, b); }
};

} // namespace walkerscope
