#pragma once

// A hash table for the millions of look-ups that binding the game's scripts takes. std::unordered_map spends most of
// that time on allocations and cache misses.

#include "sim/enforce/names/KeyIndex.h"

#include <cstring>
#include <deque>
#include <string_view>

namespace walkerscope::enforce {

/// Mixes a word into a hash. The factor is 2^64 over the golden ratio.
inline std::uint64_t mixedHash(std::uint64_t hash, std::uint64_t word)
{
    const std::uint64_t product = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return product ^ (product >> 32);
}

inline std::uint64_t tableHashOf(std::string_view name)
{
    constexpr std::size_t wordBytes = sizeof(std::uint64_t);
    std::uint64_t hash = name.size();
    if (name.size() < wordBytes) {
        for (const char character : name)
            hash = hash << 8 | static_cast<unsigned char>(character);
        return mixedHash(hash, 0);
    }
    // The last word overlaps the one before it.
    for (std::size_t at = 0; at < name.size(); at += wordBytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, &name[std::min(at, name.size() - wordBytes)], wordBytes);
        hash = mixedHash(hash, word);
    }
    return hash;
}

template <typename T>
std::uint64_t tableHashOf(const T* pointer)
{
    return mixedHash(0, reinterpret_cast<std::uintptr_t>(pointer));
}

template <typename First, typename Second>
std::uint64_t tableHashOf(const std::pair<First, Second>& pair)
{
    return mixedHash(tableHashOf(pair.first), tableHashOf(pair.second));
}

/// A key is a name, a pointer, or a pair of those. Values never move, and are never removed.
template <typename Key, typename Value>
class HashTable {
public:
    /// Returns the key's value, or null.
    const Value* find(const Key& key) const
    {
        const auto index = indexOf(key);
        return index ? &m_entries[*index].second : nullptr;
    }
    Value* find(const Key& key)
    {
        const auto index = indexOf(key);
        return index ? &m_entries[*index].second : nullptr;
    }
    /// Returns the key's value, which is added if it is not there.
    Value& operator[](const Key& key)
    {
        Value* value = find(key);
        return value ? *value : add(key, Value());
    }
    /// The table must not have the key yet.
    Value& add(const Key& key, Value value)
    {
        m_index.append(static_cast<std::uint32_t>(tableHashOf(key)));
        return m_entries.emplace_back(key, std::move(value)).second;
    }
    std::size_t size() const { return m_entries.size(); }

private:
    std::optional<std::size_t> indexOf(const Key& key) const
    {
        return m_index.find(static_cast<std::uint32_t>(tableHashOf(key)),
                            [&](std::size_t index) { return m_entries[index].first == key; });
    }

    KeyIndex m_index;
    std::deque<std::pair<Key, Value>> m_entries;
};

} // namespace walkerscope::enforce
