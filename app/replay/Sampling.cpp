#include "app/replay/Sampling.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::replay {

Sampling::Sampling(TickRange clip, Tick playhead, Limits limits)
    : m_clip(clip), m_dense(clip), m_playhead(playhead), m_farStride(limits.farStride)
{
    if (clip.length() > limits.denseTicks + limits.sparseTicks) {
        const Tick first = std::clamp(playhead - limits.denseTicks / 2, clip.first, clip.last - limits.denseTicks + 1);
        m_dense = {first, first + limits.denseTicks - 1};
        m_sparseStride = (clip.length() - limits.denseTicks + limits.sparseTicks - 1) / limits.sparseTicks;
    }
    for (Tick tick = clip.first; tick < m_dense.first; tick += m_sparseStride)
        m_ticks.push_back(tick);
    for (Tick tick = m_dense.first; tick <= m_dense.last; ++tick)
        m_ticks.push_back(tick);
    for (Tick tick = m_dense.last + m_sparseStride; tick < clip.last; tick += m_sparseStride)
        m_ticks.push_back(tick);
    if (m_ticks.back() != clip.last)
        m_ticks.push_back(clip.last);
}

bool Sampling::hasFar(Tick tick) const
{
    return tick <= m_dense.first || tick > m_dense.last || (tick - m_playhead) % m_farStride == 0;
}

std::vector<std::string> Sampling::remarks(const std::string& subject) const
{
    std::vector<std::string> sentences;
    if (m_dense != m_clip)
        sentences.push_back(
            fmt::format("To keep this page small, it has every tick from {} to {}, and one in {} of the "
                        "others. A bundle's clip has them all.",
                        m_dense.first, m_dense.last, m_sparseStride));
    if (thinsFar())
        sentences.push_back(
            fmt::format("To keep this page small, the 3D view moves what is far from {} only once in {} "
                        "ticks. What is near moves at every step.",
                        subject.empty() ? "its subject" : subject, m_farStride));
    return sentences;
}

} // namespace walkerscope::replay
