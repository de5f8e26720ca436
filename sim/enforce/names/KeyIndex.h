#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace walkerscope::enforce {

/// Finds a table's entry by the hash of its key. Entries are numbered from 0, and stay in the table's lists. It keeps
/// their hashes, since a key that is an object may be destroyed while it is in a script's map.
class KeyIndex {
public:
    template <typename Matches>
    [[gnu::always_inline]] std::optional<std::size_t> find(std::uint32_t hash, const Matches& matches) const
    {
        for (std::size_t slot = homeOf(hash); m_slots[slot].entry != free; slot = after(slot)) {
            if (m_slots[slot].hash == hash && matches(m_slots[slot].entry))
                return m_slots[slot].entry;
        }
        return std::nullopt;
    }
    /// Adds an entry after the last.
    void append(std::uint32_t hash);
    /// Removes the entry. The last entry takes its number.
    void remove(std::size_t entry);

private:
    static constexpr std::uint32_t free = UINT32_MAX;
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = free;
    };

    /// Fibonacci hashing, so that keys in steps of a power of two spread out.
    std::size_t homeOf(std::uint32_t hash) const { return (std::uint64_t{hash * 0x9E3779B9U} * m_slots.size()) >> 32; }
    std::size_t after(std::size_t slot) const { return (slot + 1) & (m_slots.size() - 1); }
    std::size_t slotOf(std::size_t entry) const;
    void insert(std::size_t entry);

    std::vector<Slot> m_slots{8}; ///< Linear probing. Their number is a power of two, and at least half are free.
    std::vector<std::uint32_t> m_hashes; ///< By entry.
};

} // namespace walkerscope::enforce
