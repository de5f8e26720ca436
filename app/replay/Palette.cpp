#include "app/replay/Palette.h"

namespace walkerscope::replay {

std::int32_t Palette::indexOf(const QColor& dark, const QColor& light)
{
    m_entries.push_back({dark.rgb() & RGB_MASK, light.rgb() & RGB_MASK});
    m_isLearned.push_back(true);
    return static_cast<std::int32_t>(m_entries.size() - 1);
}

std::int32_t Palette::indexOf(const QColor& dark)
{
    const QRgb rgb = dark.rgb() & RGB_MASK;
    const auto [entry, isNew] = m_indices.try_emplace(rgb, static_cast<std::int32_t>(m_entries.size()));
    if (isNew) {
        m_entries.push_back({rgb, rgb});
        m_isLearned.push_back(false);
    }
    return entry->second;
}

bool Palette::knows(const std::vector<QColor>& dark) const
{
    return std::ranges::all_of(dark, [this](const QColor& colour) {
        const auto found = m_indices.find(colour.rgb() & RGB_MASK);
        return found != m_indices.end() && m_isLearned[found->second];
    });
}

void Palette::learn(const std::vector<QColor>& dark, const std::vector<QColor>& light)
{
    // Pictures that differ in more than their colours cannot be paired. A later one may have the same colours.
    if (dark.size() != light.size())
        return;
    for (std::size_t at = 0; at < dark.size(); ++at) {
        const std::int32_t index = indexOf(dark[at]);
        if (!m_isLearned[index])
            m_entries[index].light = light[at].rgb() & RGB_MASK;
        m_isLearned[index] = true;
    }
}

} // namespace walkerscope::replay
