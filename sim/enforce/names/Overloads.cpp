#include "sim/enforce/names/Overloads.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

// How well an argument fits a parameter. The gaps leave room for the distance between a class and its base.
constexpr int exactFit = 4000;
constexpr int sameKindFit = 3000;
constexpr int wideningFit = 2000;
constexpr int convertingFit = 1000;
constexpr int noFit = 0;

int objectFit(const Type& given, const Type& wanted)
{
    if (given.kind == Type::FixedArray) {
        if (wanted.kind == Type::FixedArray)
            return given.isList() || given.arguments[0].type == wanted.arguments[0].type ? sameKindFit : convertingFit;
        return given.isList() && (wanted.kind == Type::Vector || wanted.isA("array")) ? wideningFit : noFit;
    }
    if (wanted.kind != Type::Reference)
        return wanted.kind == Type::Bool ? convertingFit - 1 : noFit;
    if (!given.isA(wanted))
        return given.declared == wanted.declared || wanted.isA(given) ? convertingFit : noFit;
    int distance = 0;
    for (const Class* layer = given.declared; layer && layer != wanted.declared; layer = layer->parent)
        ++distance;
    return sameKindFit - distance;
}

int fitOf(const Types& types, const Type& given, const Type& wanted)
{
    if (&given == &wanted && !given.isOpen())
        return exactFit;
    if (&given == &types.null())
        return wanted.isObject() || wanted.kind == Type::Function ? sameKindFit : noFit;
    if (given.isOpen() || wanted.isOpen())
        return convertingFit;
    if (given.isObject())
        return objectFit(given, wanted);
    if (given.kind == wanted.kind)
        return sameKindFit;
    if (given.isNumber() && wanted.isNumber())
        return wanted.kind == given.kind + 1 || wanted.kind == Type::Int ? wideningFit : convertingFit;
    return given.kind == Type::String && wanted.kind == Type::Vector ? convertingFit : noFit;
}

/// None if the callable does not take that many arguments, or lacks a parameter that one of them names. A native takes
/// any number beyond its own.
std::optional<int> totalFit(const Types& types, const Callable& callable, std::span<const ArgumentType> arguments)
{
    const List<Variable> parameters = callable.function->parameters;
    const bool takesMore = callable.scope.origin == Origin::Engine && !callable.function->body;
    if (arguments.size() > parameters.size() && !takesMore)
        return std::nullopt;
    int fit = 0;
    std::size_t required = std::ranges::count(parameters, nullptr, &Variable::value);
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        const auto index = parameterFor(callable, position, arguments[position].name);
        if (!index && !takesMore)
            return std::nullopt;
        if (!index || *index >= parameters.size())
            continue;
        fit += fitOf(types, *arguments[position].type, *callable.parameters[*index]);
        required -= !parameters[*index]->value && required > 0 ? 1 : 0;
    }
    return required == 0 ? std::optional(fit) : std::nullopt;
}

} // namespace

std::optional<std::size_t> parameterFor(const Callable& callable, std::size_t position, std::string_view name)
{
    if (name.empty())
        return position;
    const List<Variable> parameters = callable.function->parameters;
    const auto named = std::ranges::find(parameters, name, &Variable::name);
    return named == parameters.end() ? std::nullopt : std::optional<std::size_t>(named - parameters.begin());
}

Overload chooseOverload(const Types& types, std::span<const Callable* const> candidates,
                        std::span<const ArgumentType> arguments)
{
    Overload best;
    int bestFit = -1;
    for (const Callable* candidate : candidates) {
        const auto fit = totalFit(types, *candidate, arguments);
        if (!fit)
            continue;
        for (std::size_t i = 0; best.callable && i < std::min({arguments.size(), candidate->parameters.size(),
                                                               best.callable->parameters.size()});
             ++i) {
            const bool isOpen = arguments[i].type->kind == Type::Any && arguments[i].type != &types.null();
            best.dependsOnValues =
                best.dependsOnValues || (isOpen && candidate->parameters[i] != best.callable->parameters[i]);
        }
        if (*fit > bestFit) {
            best.callable = candidate;
            bestFit = *fit;
        }
    }
    return best;
}

const Callable* chooseByCount(const Types& types, std::span<const Callable* const> candidates, std::size_t count)
{
    return chooseOverload(types, candidates, std::vector<ArgumentType>(count, {&types.any()})).callable;
}

const Type& resultOf(const Types& types, Operator op, const Type& a, const Type& b, bool wantsFloat)
{
    if (isLogical(op) || isEquality(op) || isOrdering(op))
        return types.plain(Type::Bool);
    if (!isArithmetic(op))
        return types.plain(Type::Int);
    if (op == Operator::Add &&
        (a.kind == Type::String || (b.kind == Type::String && a.kind != Type::Vector && !a.isOpen())))
        return types.plain(Type::String);
    if (a.isNumber() && b.isNumber()) {
        const bool isFloat = a.kind == Type::Float || b.kind == Type::Float || (wantsFloat && op == Operator::Divide);
        return types.plain(isFloat ? Type::Float : Type::Int);
    }
    const bool isVector = a.kind == Type::Vector || (b.kind == Type::Vector && !a.isOpen());
    return isVector ? types.plain(Type::Vector) : types.any();
}

const Type& resultOf(const Types& types, Operator op, const Type& a)
{
    if (op == Operator::Not)
        return types.plain(Type::Bool);
    if (op == Operator::Complement || (op == Operator::Negate && a.kind == Type::Bool))
        return types.plain(Type::Int);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every Type lives as long as its Types.
    return op != Operator::Negate || a.isNumber() || a.kind == Type::Vector ? a : types.any();
}

} // namespace walkerscope::enforce
