#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/KindName.h"

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>

namespace walkerscope {

/// A registry of one layer's data for each kind of entity. main() fills the tables through registerKind(), before any
/// other thread runs. After that they are read-only.
template <typename Part>
class KindTable {
public:
    struct Entry {
        std::string kind;
        Part part;
    };

    static void add(std::string kind, Part part) { entries().push_back({std::move(kind), std::move(part)}); }
    /// Returns the entries in order of registration.
    static const std::deque<Entry>& all() { return entries(); }
    /// Returns a kind's part, which is empty if the kind is not registered. An empty name means the default kind.
    static const Part& of(std::string_view kind)
    {
        static const Part none{};
        const auto found = std::ranges::find(all(), kindName(kind), &Entry::kind);
        return found == all().end() ? none : found->part;
    }
    static const Part& ofDefaultKind() { return of({}); }

private:
    static std::deque<Entry>& entries()
    {
        static std::deque<Entry> table;
        return table;
    }
};

} // namespace walkerscope
