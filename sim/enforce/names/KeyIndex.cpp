#include "sim/enforce/names/KeyIndex.h"

namespace walkerscope::enforce {

void KeyIndex::insert(std::size_t entry)
{
    std::size_t slot = homeOf(m_hashes[entry]);
    while (m_slots[slot].entry != free)
        slot = after(slot);
    m_slots[slot] = {m_hashes[entry], static_cast<std::uint32_t>(entry)};
}

void KeyIndex::append(std::uint32_t hash)
{
    if (2 * (m_hashes.size() + 1) > m_slots.size()) {
        m_slots.assign(2 * m_slots.size(), {});
        for (std::size_t entry = 0; entry < m_hashes.size(); ++entry)
            insert(entry);
    }
    m_hashes.push_back(hash);
    insert(m_hashes.size() - 1);
}

std::size_t KeyIndex::slotOf(std::size_t entry) const
{
    std::size_t slot = homeOf(m_hashes[entry]);
    while (m_slots[slot].entry != entry)
        slot = after(slot);
    return slot;
}

void KeyIndex::remove(std::size_t entry)
{
    // Later slots of the same run move up into the hole, unless that would put them before their home.
    const std::size_t mask = m_slots.size() - 1;
    std::size_t hole = slotOf(entry);
    for (std::size_t slot = after(hole); m_slots[slot].entry != free; slot = after(slot)) {
        if (((slot - homeOf(m_slots[slot].hash)) & mask) >= ((slot - hole) & mask)) {
            m_slots[hole] = m_slots[slot];
            hole = slot;
        }
    }
    m_slots[hole] = {};
    if (const std::size_t last = m_hashes.size() - 1; entry != last) {
        m_slots[slotOf(last)].entry = static_cast<std::uint32_t>(entry);
        m_hashes[entry] = m_hashes[last];
    }
    m_hashes.pop_back();
}

} // namespace walkerscope::enforce
