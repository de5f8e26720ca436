#include "sim/enforce/lint/Sides.h"

#include "protocol/base/Text.h"
#include "sim/enforce/names/Attributes.h"

#include <algorithm>
#include <array>

namespace walkerscope::enforce {

namespace {

constexpr Side both(Side a, Side b)
{
    return static_cast<Side>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

constexpr std::pair serverOrClient{Side::Server, Side::Client};
constexpr std::pair clientOrServer{Side::Client, Side::Server};
constexpr std::pair undecided{Side::Any, Side::Any};

/// The engine's own tests, and the helpers and flags that mods name after them.
std::pair<Side, Side> splitByName(std::string_view name)
{
    const std::string lower = asciiLower(name);
    const auto endsWith = [&lower](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&lower](const char* word) { return lower.ends_with(word); });
    };
    if (endsWith({"isserver", "ismaster", "isauthority", "hasauthority"}))
        return serverOrClient;
    if (endsWith({"isownerproxy", "isremoteproxy"}))
        return {Side::Client, Side::Any};
    return endsWith({"isproxy", "isclient"}) ? clientOrServer : undecided;
}

/// The sides on which `x == value` holds and fails.
std::pair<Side, Side> splitByValue(const Expression& value)
{
    if (value.kind != Expression::Member || !(value.object().isName("RplMode") || value.object().isName("RplRole")))
        return undecided;
    if (value.text == "Client" || value.text == "Proxy")
        return clientOrServer;
    return value.text == "Authority" ? serverOrClient : std::pair(Side::Server, Side::Any);
}

} // namespace

Side declaredSideOf(Method method)
{
    constexpr std::array<std::string_view, 6> ofTheServer{
        "RplSave",           "OnPlayerConnected",      "OnPlayerAuditSuccess",
        "OnPlayerAuditFail", "OnPlayerAuditTimeouted", "OnPlayerAuditRevived"};
    const std::string_view name = method.function->name;
    if (const std::string_view receiver = receiverOf(method); !receiver.empty())
        return receiver == "Server" ? Side::Server : Side::Client;
    // The game's own scripts end a name with _S for that.
    if (std::ranges::count(ofTheServer, name) > 0 || name.ends_with("_S"))
        return Side::Server;
    const auto callsIt = [name](const Variable* field) {
        return callbackOf(*field) && callbackOf(*field)->text == name;
    };
    const auto hasCaller = [&](const Class& layer) { return std::ranges::any_of(layer.declaration->fields, callsIt); };
    return name == "RplLoad" || (method.owner && method.owner->inherits(hasCaller)) ? Side::Client : Side::Any;
}

Guards::Guards(const Function& function)
{
    if (function.body)
        follow(*function.body, Side::Any);
}

Side Guards::sideOf(const Expression& expression) const
{
    const auto found = m_sides.find(&expression);
    return found == m_sides.end() ? Side::Any : found->second;
}

void Guards::note(const Expression& expression, Side side)
{
    if (side != Side::Any)
        forEachExpression(expression, [&](const Expression& part) { m_sides[&part] = side; });
}

std::pair<Side, Side> Guards::split(const Expression& condition) const
{
    const auto swapped = [](std::pair<Side, Side> sides) { return std::pair(sides.second, sides.first); };
    if (condition.op == Operator::Not)
        return swapped(split(condition.operand()));
    if (const auto flag = m_flags.find(condition.text); condition.kind == Expression::Name && flag != m_flags.end())
        return flag->second;
    if (condition.kind != Expression::Binary)
        return splitByName(condition.kind == Expression::Call ? condition.calledName() : condition.text);
    const Expression& left = condition.left();
    const Expression& right = condition.right();
    if (isEquality(condition.op)) {
        const Expression& value = splitByValue(left) == undecided ? right : left;
        const auto sides = right.kind == Expression::Bool ? split(left) : splitByValue(value);
        return (condition.op == Operator::NotEqual) != right.isFalse() ? swapped(sides) : sides;
    }
    if (!isLogical(condition.op))
        return undecided;
    // In `rpl && rpl.IsProxy()`, the first operand only guards the second against null.
    const Expression& tested = left.kind == Expression::Prefix ? left.operand() : left;
    const Expression& asked = right.kind == Expression::Prefix ? right.operand() : right;
    const auto b = split(right);
    if (asked.kind == Expression::Call && asked.receiver() && tested.kind == Expression::Name &&
        asked.receiver()->isName(tested.text))
        return b;
    const auto a = split(left);
    return condition.op == Operator::And ? std::pair(both(a.first, b.first), either(a.second, b.second))
                                         : std::pair(either(a.first, b.first), both(a.second, b.second));
}

Side Guards::follow(const Statement& statement, Side side)
{
    if (statement.expression)
        note(*statement.expression, side);
    for (const Variable* variable : statement.variables) {
        if (!variable->value)
            continue;
        note(*variable->value, side);
        if (variable->type->name == "bool")
            m_flags[variable->name] = split(*variable->value);
    }
    if (statement.kind == Statement::Return || statement.kind == Statement::Break ||
        statement.kind == Statement::Continue)
        return Side::Nowhere;
    if (statement.kind == Statement::If) {
        const auto [holds, fails] = split(*statement.expression);
        const Side otherwise =
            statement.elseBranch() ? follow(*statement.elseBranch(), both(side, fails)) : both(side, fails);
        return either(follow(statement.thenBranch(), both(side, holds)), otherwise);
    }
    Side now = side;
    for (const Statement* inner : statement.statements)
        now = follow(*inner, inner->kind == Statement::Case ? side : now);
    return statement.kind == Statement::Block ? now : side;
}

} // namespace walkerscope::enforce
