#pragma once

#include "protocol/model/FieldTable.h"

#include <array>

namespace walkerscope::logs {

/// A name before an `=`, and all that follows from the name alone. A log has few, and repeats them millions of times.
struct Key {
    std::string name;
    std::size_t number = 0;              ///< Among those of its log.
    const BuiltinField* field = nullptr; ///< Null for a watch.
    bool isVector = false;               ///< The schema has its parts.
    bool isQuaternion = false;
    bool isReserved = false;

    // What Keys and splitPairs() remember of it.
    mutable std::array<const Key*, 4> parts{};
    mutable const Key* follower = nullptr;
    mutable std::uint64_t lastRecord = 0;
};

/// Holds each key once, and where it is. All functions throw Error past the limit.
class Keys {
public:
    const Key& operator[](std::string_view name);
    /// NAME.x, and so on up to NAME.w.
    const Key& partOf(const Key& vector, std::size_t part);

    /// A number that no record has had.
    std::uint64_t beginRecord() { return ++m_records; }
    /// Stands before each record's first key.
    const Key& start() const { return m_start; }

private:
    std::deque<Key> m_keys;
    std::unordered_map<std::string_view, const Key*> m_byName;
    Key m_start;
    std::uint64_t m_records = 0;
};

/// Remembers something about the keys that were asked for lately.
template <typename Fact>
class KeyCache {
public:
    /// `find` is called for a key that it does not have.
    template <typename Find>
    const Fact& get(const Key& key, Find find)
    {
        auto& [holder, fact] = m_entries[key.number % m_entries.size()];
        if (holder != &key) {
            fact = find();
            holder = &key;
        }
        return fact;
    }

private:
    std::array<std::pair<const Key*, Fact>, 128> m_entries{};
};

} // namespace walkerscope::logs
