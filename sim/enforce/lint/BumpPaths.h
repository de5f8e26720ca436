#pragma once

#include "sim/enforce/names/Bindings.h"

namespace walkerscope::enforce {

/// Follows the paths through a function, to find one that writes and never bumps. A bump may also come before the
/// write, since the values are taken later.
struct BumpPaths {
    using Test = std::function<bool(const Expression&)>;

    const Bindings& bindings;
    Test writes;
    Test bumps;

    /// The first write on such a path; null if there is none.
    const Expression* unbumpedWrite() const;
};

} // namespace walkerscope::enforce
