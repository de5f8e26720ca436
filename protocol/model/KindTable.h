#pragma once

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
    /// The empty name stands for the default kind, which is the first. Null for a kind that is not registered.
    static const Part* find(std::string_view kind)
    {
        const auto found = kind.empty() ? all().begin() : std::ranges::find(all(), kind, &Entry::kind);
        return found == all().end() ? nullptr : &found->part;
    }

private:
    static std::deque<Entry>& entries()
    {
        static std::deque<Entry> table;
        return table;
    }
};

} // namespace walkerscope
