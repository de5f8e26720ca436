#pragma once

#include "protocol/model/Frame.h"
#include "recordings/import/Prefetch.h"

#include <array>
#include <bit>
#include <memory>
#include <span>

namespace walkerscope::logs {

// A frame goes back and forth between two cores. These load the parts that logs use, and each needs the one before.

/// Loads a frame or an entity, but for the middle of its state, which has the fields that logs seldom set.
template <typename WithState>
void prefetchOwnParts(const WithState& object)
{
    constexpr std::size_t firstBytes = 128;
    const auto* end = reinterpret_cast<const char*>(&object + 1);
    const auto* known = reinterpret_cast<const char*>(&object.state.known());
    prefetch(&object, firstBytes);
    prefetch(known, end - known);
    prefetch(end - 1, 1);
}

inline std::span<const Entity> firstEntitiesOf(const Frame& frame)
{
    constexpr std::size_t mostPrefetched = 8;
    return {frame.entities.data(), std::min(frame.entities.size(), mostPrefetched)};
}

inline void prefetchEntities(const Frame& frame)
{
    for (const Entity& entity : firstEntitiesOf(frame))
        prefetchOwnParts(entity);
}

inline void prefetchWatches(const Frame& frame)
{
    for (const Entity& entity : firstEntitiesOf(frame)) {
        const Values& watches = entity.state.watches();
        prefetch(std::to_address(watches.begin()), watches.size() * sizeof(NamedValue));
    }
}

/// Frames that have been written. Overwriting one is much faster than making its entities and their watches anew.
class FramePool {
public:
    /// Returns a new frame, or a used one that has about that many entities and all its old contents.
    std::unique_ptr<Frame> take(std::size_t entities)
    {
        std::vector<std::unique_ptr<Frame>>& alike = m_frames[std::bit_width(entities)];
        if (alike.empty())
            return std::make_unique<Frame>();
        std::unique_ptr<Frame> frame = std::move(alike.back());
        alike.pop_back();
        m_load -= loadOf(*frame);
        return frame;
    }

    void give(std::unique_ptr<Frame> frame)
    {
        if (m_load + loadOf(*frame) > mostLoad)
            return;
        m_load += loadOf(*frame);
        m_frames[std::bit_width(frame->entities.size())].push_back(std::move(frame));
    }

private:
    /// About 20 MB.
    static constexpr std::size_t mostLoad = 12'000;

    static std::size_t loadOf(const Frame& frame) { return 1 + frame.entities.capacity() + frame.events.capacity(); }

    std::array<std::vector<std::unique_ptr<Frame>>, 65> m_frames; ///< By the bit width of the number of entities.
    std::size_t m_load = 0;
};

} // namespace walkerscope::logs
