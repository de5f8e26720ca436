#pragma once

#include "recordings/import/merge/HeldValues.h"

#include <set>

namespace walkerscope::logs {

/// One machine's entities, as its records have told of them. A frame lists only those that have changed, where that
/// saves much.
class LoggedCopies {
public:
    struct Copy {
        std::string name;
        std::string kind;
        EntityId parent = noEntity;
        HeldValues values{};
        Tick changesAt = maxTick; ///< When the frames must list it again, without a record.
    };

    /// How a growing log samples its values is still being learnt, and only a whole frame shows that for all copies.
    explicit LoggedCopies(bool growing) : m_fewCopies(growing ? 64 : 8) {}

    bool has(EntityId id) const { return m_copies.contains(id); }
    /// It was streamed out, so that an event alone does not bring it back.
    bool isGone(EntityId id) const { return m_gone.contains(id); }
    /// Makes it if it is new. Throws Error past a limit.
    Copy& change(EntityId id, const std::string& name, const std::string& kind);
    /// None if there was none.
    std::optional<Copy> remove(EntityId id);
    /// After a lost record.
    void forgetValues();

    /// With `backed` false, no record vouches for anything in the frame.
    void fill(Frame& frame, bool backed);
    /// For a frame that it did not fill.
    void skipFrame() { m_lastTick.reset(); }

private:
    void list(EntityId id, Copy& copy, Frame& frame, bool backed);

    std::size_t m_fewCopies; ///< Up to so many, every frame is whole.
    std::map<EntityId, Copy> m_copies;
    std::size_t m_walkerCount = 0;
    std::set<EntityId> m_gone;
    std::set<std::pair<Tick, EntityId>> m_due; ///< By each copy's changesAt.
    std::vector<EntityId> m_removed;           ///< Since the last frame.
    std::optional<Tick> m_lastTick;            ///< None where the next frame must be whole.
    int m_sinceWhole = 0;
};

} // namespace walkerscope::logs
