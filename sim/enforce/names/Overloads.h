#pragma once

// Choosing among the methods of one name, and the types that operators give.

#include "sim/enforce/names/Types.h"

namespace walkerscope::enforce {

/// One argument of a call, as far as it decides the overload.
struct ArgumentType {
    const Type* type = nullptr;
    std::string_view name{}; ///< Of the parameter, if the call names it.
};

struct Overload {
    const Callable* callable = nullptr; ///< Null if none takes these arguments.
    bool dependsOnValues = false;       ///< An argument's type is not known, and could make another one fit better.
};

/// The best fit. Among equals, the first candidate wins.
Overload chooseOverload(const Types& types, std::span<const Callable* const> candidates,
                        std::span<const ArgumentType> arguments);

/// The first candidate that takes that many arguments; null if none does.
const Callable* chooseByCount(const Types& types, std::span<const Callable* const> candidates, std::size_t count);

/// The index of the parameter that the argument at `position` is for; none if it names one that the callable lacks.
std::optional<std::size_t> parameterFor(const Callable& callable, std::size_t position, std::string_view name);

/// The type of `a op b`. With `wantsFloat`, integers are divided exactly.
const Type& resultOf(const Types& types, Operator op, const Type& a, const Type& b, bool wantsFloat = false);
/// The type of `op a`.
const Type& resultOf(const Types& types, Operator op, const Type& a);

} // namespace walkerscope::enforce
