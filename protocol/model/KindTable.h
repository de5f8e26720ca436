#pragma once

#include "protocol/base/EntityId.h"

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>

namespace walkerscope {

/// One layer's part of each registered kind of entity. main() fills the tables through registerKind(), before any other
/// thread runs; from then on they are only read.
template <typename Part>
class KindTable {
public:
    struct Entry {
        std::string kind;
        Part part;
    };

    static void add(std::string kind, Part part) { entries().push_back({std::move(kind), std::move(part)}); }
    /// In the order of registration.
    static const std::deque<Entry>& all() { return entries(); }
    /// The empty name stands for the default kind. A kind that is not registered has an empty part.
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
