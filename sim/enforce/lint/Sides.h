#pragma once

// Which machines run a piece of code, as far as the script itself tells.

#include "sim/enforce/names/Program.h"

namespace walkerscope::enforce {

/// Server and Client are bits, so Any is both.
enum class Side { Nowhere, Server, Client, Any };

constexpr Side either(Side a, Side b)
{
    return static_cast<Side>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// The side that follows from what calls the method: an RPC, a property's callback, saving, or an event that only the
/// server has.
Side declaredSideOf(Method method);

/// What conditions like `if (IsProxy()) return;` make of the expressions in one function.
class Guards {
public:
    explicit Guards(const Function& function);

    Side sideOf(const Expression& expression) const;

private:
    /// Returns the side that continues after the statement.
    Side follow(const Statement& statement, Side side);
    /// Returns the sides on which a condition holds, and on which it fails.
    std::pair<Side, Side> split(const Expression& condition) const;
    void note(const Expression& expression, Side side);

    std::unordered_map<const Expression*, Side> m_sides; ///< Only for expressions whose side is not Any.
    std::unordered_map<std::string_view, std::pair<Side, Side>> m_flags; ///< Locals that hold such a condition.
};

} // namespace walkerscope::enforce
